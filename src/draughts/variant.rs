//! A variant: rules, a board and the conventions for writing about it.

use std::str::FromStr;

use itertools::Itertools;

use super::catalogue::{ENTRIES, INTERNATIONAL};
use super::rules::{Colour, Rules};
use crate::error::{bail, error, quoted};
use crate::{Error, Result, Size};

/// A corner of the board, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Corner {
    BottomLeft,
    BottomRight,
    TopLeft,
    TopRight,
}

/// How squares are written. Both kinds are always read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Naming {
    /// The played squares count from 1, row by row from this corner.
    Numbers(Corner),
    /// A file letter and a rank, with a1 in this corner. The squares' numbers run from the top left.
    Letters(Corner),
}

/// Where each side's men start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// From the back row, leaving this many rows in the middle, or one more on an odd height.
    Leaving(u8),
    /// From the second row, leaving two rows in the middle, or three on an odd height.
    BeforeBackRow,
    /// On the back row alone.
    BackRow,
}

/// Which squares are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colouring {
    /// As the variant usually has it.
    #[default]
    Standard,
    /// The other colour's squares.
    Opposite,
}

impl FromStr for Colouring {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "standard" => Ok(Self::Standard),
            "opposite" => Ok(Self::Opposite),
            _ => bail!(Parse, "{} is not a colouring: use standard or opposite", quoted(text)),
        }
    }
}

/// A kind of draughts. Parse one from a name or a PDN GameType, then change any field.
///
/// ```
/// use boardcount::Size;
/// use boardcount::draughts::{Kings, Variant};
/// let mut variant = "checkers".parse::<Variant>()?.with_size(Size::new(10, 10));
/// assert_eq!(variant.name, "english");
/// variant.rules.kings = Kings::Flying;
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The main name of the variant that this one is, or was made from.
    pub name: &'static str,
    /// That variant's PDN GameType number, if it has one.
    pub game_type: Option<u8>,
    /// The rules of play.
    pub rules: Rules,
    /// The board. Sides are 2 to 26, or to 20 when every square is played.
    pub size: Size,
    /// Whether White's bottom-left square is played.
    pub corner_is_played: bool,
    /// The side that starts.
    pub first_mover: Colour,
    /// Where the men start.
    pub start: Start,
    /// How squares are written.
    pub naming: Naming,
    /// What is written between the squares of a capture.
    pub capture_mark: char,
}

impl Variant {
    /// The named variants.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        ENTRIES.iter().map(|(variant, _)| *variant)
    }

    /// The other names under which this variant is known.
    pub fn aliases(&self) -> &'static [&'static str] {
        ENTRIES.iter().find(|(variant, _)| variant.name == self.name).map_or(&[], |(_, aliases)| aliases)
    }

    /// The same game on another board.
    pub fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The same game, on the other colour's squares if `colouring` is `Opposite`.
    pub fn with_colouring(self, colouring: Colouring) -> Self {
        Self { corner_is_played: self.corner_is_played == (colouring == Colouring::Standard), ..self }
    }

    fn named(name: &str) -> Option<Self> {
        let plain: String = name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
        let short = plain.strip_suffix("draughts").or(plain.strip_suffix("checkers")).unwrap_or(&plain);
        Self::all().find(|variant| {
            let is_known = |name: &str| name == variant.name || variant.aliases().contains(&name);
            is_known(&plain) || is_known(short) || variant.game_type.is_some_and(|number| plain == number.to_string())
        })
    }

    /// Applies the fields that follow the number in a full GameType, such as `W,10,10,N2,0`.
    fn with_game_type_fields(self, fields: &str) -> Option<Self> {
        let fields = fields.to_ascii_uppercase();
        let (mover, width, height, notation, inverted) = fields.split(',').map(str::trim).collect_tuple()?;
        let size = Size::new(width.parse().ok()?, height.parse().ok()?);
        let first_mover = [Colour::White, Colour::Black][["W", "B"].iter().position(|known| *known == mover)?];
        let (kind, corner) = notation.split_at_checked(1)?;
        // The tag gives corners as the starter sees them.
        let mut corners = [Corner::BottomLeft, Corner::BottomRight, Corner::TopLeft, Corner::TopRight];
        if first_mover == Colour::Black {
            corners.reverse();
        }
        let corner = *corners.get(corner.parse::<usize>().ok()?)?;
        let naming = match kind {
            "N" => Naming::Numbers(corner),
            "A" | "S" => Naming::Letters(corner),
            _ => return None,
        };
        let starters_corner_is_played = ["1", "0"].iter().position(|known| *known == inverted)? == 1;
        let corners_differ = first_mover == Colour::Black && size.width % 2 != size.height % 2;
        Some(Self { size, first_mover, naming, corner_is_played: starters_corner_is_played != corners_differ, ..self })
    }
}

impl Default for Variant {
    fn default() -> Self {
        INTERNATIONAL
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let value = text.split('"').nth(1).unwrap_or(text);
        let (name, fields) = value.split_once(',').map_or((value, None), |(name, fields)| (name, Some(fields)));
        let Some(variant) = Self::named(name) else {
            let names = Self::all().map(|variant| variant.name).join(", ");
            bail!(Parse, "{} is not a variant: use one of {names}, or a PDN GameType", quoted(text));
        };
        fields
            .map_or(Some(variant), |fields| variant.with_game_type_fields(fields))
            .ok_or_else(|| error!(Parse, "{} is not a full GameType: write it like 20,W,10,10,N2,0", quoted(text)))
    }
}
