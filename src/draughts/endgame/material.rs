//! Materials: how many men and kings each side has. Each material has one table of each kind.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::movegen::BitPosition;
use crate::draughts::{Colour, Goal, Piece};
use crate::error::{error, quoted};
use crate::{Error, Result};

/// A kind of piece, from 0: White's men, White's kings, Black's men or Black's kings.
pub(super) type Kind = usize;

pub(super) const KINDS: usize = 4;

/// The same kind of piece in the other colour.
#[inline(always)]
pub(super) fn other_colour(kind: Kind) -> Kind {
    kind ^ 2
}

#[inline(always)]
pub(super) fn men_of(side: Colour) -> Kind {
    2 * side as usize
}

#[inline(always)]
pub(super) fn kings_of(side: Colour) -> Kind {
    men_of(side) + 1
}

#[inline(always)]
pub(super) fn piece_of(kind: Kind) -> Piece {
    Piece { colour: if kind < 2 { Colour::White } else { Colour::Black }, is_king: kind % 2 == 1 }
}

/// The pieces of `position` by kind.
#[inline(always)]
pub(super) fn by_kind<const N: usize>(position: &BitPosition<N>) -> [Bitboard<N>; KINDS] {
    let (white, black, kings) = (position.pieces(Colour::White), position.pieces(Colour::Black), position.kings);
    [white - kings, white & kings, black - kings, black & kings]
}

/// `pieces` with one more of `kind`, on `square`.
#[inline(always)]
pub(super) fn with_piece<const N: usize>(
    mut pieces: [Bitboard<N>; KINDS],
    kind: Kind,
    square: Bit,
) -> [Bitboard<N>; KINDS] {
    // With constant indices, the array stays in registers.
    for (each, set) in pieces.iter_mut().enumerate() {
        *set |= Bitboard::single(square).when(each == kind);
    }
    pieces
}

/// The position that has `pieces` of each kind, and no king move count.
#[inline(always)]
pub(super) fn position_of<const N: usize>(pieces: &[Bitboard<N>; KINDS], mover: Colour) -> BitPosition<N> {
    let (white, black) = (pieces[0] | pieces[1], pieces[2] | pieces[3]);
    let (own, opponent) = if mover == Colour::White { (white, black) } else { (black, white) };
    BitPosition { own, opponent, kings: pieces[1] | pieces[3], ..BitPosition::empty(mover) }
}

/// How many men and kings each side has. It reads and prints as White, `v`, Black, with `K` a king and `M` a man.
///
/// ```
/// use boardcount::draughts::Colour;
/// use boardcount::draughts::endgame::Material;
/// let material: Material = "mk v 2M".parse()?;
/// assert_eq!(material.to_string(), "KMvMM");
/// assert_eq!(material.men(Colour::Black), 2);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material(pub(super) [u16; KINDS]);

impl Material {
    /// The most pieces that one side has in a table.
    pub const MAX_PIECES_A_SIDE: usize = 12;

    /// The number of men of `side`.
    pub fn men(self, side: Colour) -> usize {
        self.0[men_of(side)].into()
    }

    /// The number of kings of `side`.
    pub fn kings(self, side: Colour) -> usize {
        self.0[kings_of(side)].into()
    }

    /// The number of pieces of both sides.
    pub fn pieces(self) -> usize {
        self.pieces_of(Colour::White) + self.pieces_of(Colour::Black)
    }

    /// The same pieces with the colours exchanged.
    #[inline]
    pub fn swapped(self) -> Self {
        Self(std::array::from_fn(|kind| self.0[other_colour(kind)]))
    }

    #[inline]
    pub(super) fn of<const N: usize>(position: &BitPosition<N>) -> Self {
        Self(by_kind(position).map(|pieces| pieces.count() as u16))
    }

    #[inline]
    pub(super) fn pieces_of(self, side: Colour) -> usize {
        self.men(side) + self.kings(side)
    }

    /// Whether play goes on with this material. Where the first king wins, a position with a king needs no table.
    pub(super) fn needs_table(self, goal: Goal) -> bool {
        !goal.ends_at_first_king() || self.kings(Colour::White) + self.kings(Colour::Black) == 0
    }

    /// Whether each side has at most [`MAX_PIECES_A_SIDE`](Self::MAX_PIECES_A_SIDE).
    #[inline]
    pub(super) fn is_within_limit(self) -> bool {
        self.pieces_of(Colour::White).max(self.pieces_of(Colour::Black)) <= Self::MAX_PIECES_A_SIDE
    }

    /// The material after `mover` has captured `men` and `kings`, and has perhaps crowned a man, if it has one.
    pub(super) fn after_conversion(mut self, mover: Colour, men: u16, kings: u16, crowns: bool) -> Self {
        let crowned = u16::from(crowns && self.men(mover) > 0);
        self.0[men_of(mover.opponent())] -= men;
        self.0[kings_of(mover.opponent())] -= kings;
        self.0[men_of(mover)] -= crowned;
        self.0[kings_of(mover)] += crowned;
        self
    }

    /// Whether Black has more pieces, or as many and more kings.
    #[inline]
    pub(super) fn favours_black(self) -> bool {
        let strength = |side| (self.pieces_of(side), self.kings(side));
        strength(Colour::Black) > strength(Colour::White)
    }

    /// A key that sorts every material after those that its captures and crownings lead to.
    pub(super) fn build_order(self) -> impl Ord + use<> {
        (self.pieces(), self.men(Colour::White) + self.men(Colour::Black), self.0)
    }

    /// This material and all that captures and crownings lead to, while both sides have a piece.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        let reductions = move |side| {
            let (men, pieces) = (self.men(side) as u16, self.pieces_of(side) as u16);
            (0..=men).flat_map(move |men| (u16::from(men == 0)..=pieces - men).map(move |kings| [men, kings]))
        };
        itertools::iproduct!(reductions(Colour::White), reductions(Colour::Black))
            .map(|(white, black)| Self([white[0], white[1], black[0], black[1]]))
    }
}

/// Reads one side, such as `KMM` or `K2M`, as its men and kings.
fn parse_side(mut text: &str) -> Option<[u16; 2]> {
    let mut counts = [0u16; 2];
    while !text.is_empty() {
        let (number, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
        let count = &mut counts[['M', 'K'].iter().position(|letter| rest.starts_with(*letter))?];
        *count = count.checked_add(if number.is_empty() { 1 } else { number.parse().ok()? })?;
        text = &rest[1..];
    }
    Some(counts)
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '_'
}

impl FromStr for Material {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.replace(is_separator, "").to_ascii_uppercase();
        let sides = plain.split_once("VS").or(plain.split_once('V'));
        let (white, black) =
            sides.and_then(|(white, black)| parse_side(white).zip(parse_side(black))).ok_or_else(|| {
                let advice = "write White, v, Black, with K for a king and M for a man, like KKKvK or KMvMM";
                let is_foreign = |symbol: char| !is_separator(symbol) && !"0123456789KMVSkmvs".contains(symbol);
                error!(Parse, "{} is not a material: {advice}", quoted(text))
                    .with_offset(text.find(is_foreign).unwrap_or(0))
            })?;
        if white == [0, 0] || black == [0, 0] {
            let offset = if white == [0, 0] { 0 } else { text.len() };
            return Err(
                error!(Parse, "{} is not a material: each side needs a piece", quoted(text)).with_offset(offset)
            );
        }
        Ok(Self([white[0], white[1], black[0], black[1]]))
    }
}

impl Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |letter: &str, count| match count {
            0..=Self::MAX_PIECES_A_SIDE => letter.repeat(count),
            _ => format!("{count}{letter}"),
        };
        let side = |side| run("K", self.kings(side)) + &run("M", self.men(side));
        f.pad(&format!("{}v{}", side(Colour::White), side(Colour::Black)))
    }
}
