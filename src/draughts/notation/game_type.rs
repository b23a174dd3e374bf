//! Variants as text: a name, or a PDN GameType such as `21` or `20,W,10,10,N2,0`.
//!
//! The fields of a full GameType are the number, the side that starts, the width, the height, the notation, and
//! optionally 1 if the starter's bottom-left square is not played. The notation is `N` for numbers or `A` for letters,
//! and the corner of the first square as the starter sees it.

use std::str::FromStr;

use itertools::Itertools;

use super::fen_writer::letter;
use super::tag::{Tag, known_tag};
use crate::draughts::variant::{Colour, Corner, Naming, Variant};
use crate::error::{bail, error, quoted};
use crate::{Error, Result, Size};

/// The number of international draughts, which also stands in for a variant that has none.
const INTERNATIONAL: u8 = 20;

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let value = text.split('"').nth(1).unwrap_or(text);
        let (name, fields) = value.split_once(',').map_or((value, None), |(name, fields)| (name, Some(fields)));
        let Some(variant) = named(name) else {
            let names = Self::all().map(|variant| variant.name).join(", ");
            bail!(Parse, "{} is not a variant: use one of {names}, or a PDN GameType", quoted(text));
        };
        fields
            .map_or(Some(variant), |fields| with_fields(variant, fields))
            .ok_or_else(|| error!(Parse, "{} is not a full GameType: write it like 20,W,10,10,N2,0", quoted(text)))
    }
}

/// The variant that a game's GameType tag names, or the Variant tag that lidraughts and others write.
///
/// Where they disagree the name decides, since some programs give every game on their board the same number.
pub(crate) fn tagged_variant(tags: &[Tag]) -> Result<Option<Variant>> {
    let unknown = |tag: &Tag| {
        error!(
            Unsupported,
            "the {} tag {} names no known variant: give the option `variant`",
            tag.name(),
            quoted(&tag.text())
        )
    };
    let game_type = known_tag(tags, "GameType").map(|tag| (tag, tag.text()));
    let by_number =
        game_type.as_ref().map(|(tag, text)| text.parse::<Variant>().map_err(|_| unknown(tag))).transpose()?;
    let Some(tag) = known_tag(tags, "Variant") else { return Ok(by_number) };
    let by_name = tag.text().split(['/', '(', ')']).find_map(named);
    match (by_name, by_number) {
        (None, None) => Err(unknown(tag)),
        (Some(variant), Some(numbered))
            if variant.game_type != Some(INTERNATIONAL) && variant.name != numbered.name =>
        {
            let fields = game_type.as_ref().and_then(|(_, text)| Some(text.split_once(',')?.1));
            let resized =
                fields.filter(|_| variant.game_type.is_none()).and_then(|fields| with_fields(variant, fields));
            Ok(resized.or(by_name))
        }
        _ => Ok(by_number.or(by_name)),
    }
}

/// The GameType of `variant`: its number alone, or the full form if its board or notation is not the usual one.
pub fn game_type(variant: &Variant) -> String {
    let number = variant.game_type.unwrap_or(INTERNATIONAL);
    let fields = |variant: &Variant| (variant.size, variant.first_mover, variant.naming, variant.corner_is_played);
    let (size, first_mover, naming, corner_is_played) = fields(variant);
    if fields(variant) == fields(&variant.namesake()) {
        return number.to_string();
    }
    let (kind, corner) = match naming {
        Naming::Numbers(corner) => ('N', corner),
        Naming::Letters(corner) => ('A', corner),
    };
    let corner = corners_for(first_mover).iter().position(|known| *known == corner).expect("all four are listed");
    let is_inverted = u8::from(corner_is_played == starters_corner_differs(first_mover, size));
    format!("{number},{},{},{},{kind}{corner},{is_inverted}", letter(first_mover), size.width, size.height)
}

/// The variant with this name, other name or number. Letter case, blanks and punctuation do not matter.
fn named(name: &str) -> Option<Variant> {
    if let Ok(number) = name.parse::<u8>()
        && let Some(variant) = Variant::all().find(|variant| variant.game_type == Some(number))
    {
        return Some(variant);
    }
    let plain: String = name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
    let short = plain.strip_suffix("draughts").or(plain.strip_suffix("checkers")).unwrap_or(&plain);
    Variant::all().find(|variant| {
        let is_known = |name: &str| name == variant.name || variant.aliases().contains(&name);
        is_known(&plain)
            || is_known(short)
            || plain.parse().ok().is_some_and(|number| variant.game_type == Some(number))
    })
}

/// Applies the fields that follow the number in a full GameType, such as `W,10,10,N2,0`.
fn with_fields(variant: Variant, fields: &str) -> Option<Variant> {
    let fields = fields.to_ascii_uppercase();
    let mut fields = fields.split(',').map(str::trim);
    let (mover, width, height, notation) = fields.next_tuple()?;
    let size = Size::new(width.parse().ok()?, height.parse().ok()?);
    let first_mover = Colour::BOTH.into_iter().find(|side| mover.chars().eq([letter(*side)]))?;
    let (kind, corner) = notation.split_at_checked(1)?;
    let corner = *corners_for(first_mover).get(corner.parse::<usize>().ok()?)?;
    let naming = match kind {
        "N" => Naming::Numbers(corner),
        "A" | "S" => Naming::Letters(corner),
        _ => return None,
    };
    let corner_is_played = match (fields.next(), fields.next()) {
        (None | Some(""), None) => variant.corner_is_played,
        (Some(flag @ ("0" | "1")), None) => (flag == "0") != starters_corner_differs(first_mover, size),
        _ => return None,
    };
    Some(Variant { size, first_mover, naming, corner_is_played, ..variant })
}

/// The corners that a GameType numbers 0 to 3, as White sees them.
fn corners_for(first_mover: Colour) -> [Corner; 4] {
    match first_mover {
        Colour::White => [Corner::BottomLeft, Corner::BottomRight, Corner::TopLeft, Corner::TopRight],
        Colour::Black => [Corner::TopRight, Corner::TopLeft, Corner::BottomRight, Corner::BottomLeft],
    }
}

/// Whether the starter's bottom-left square has another colour than White's.
fn starters_corner_differs(first_mover: Colour, size: Size) -> bool {
    first_mover == Colour::Black && size.width % 2 != size.height % 2
}
