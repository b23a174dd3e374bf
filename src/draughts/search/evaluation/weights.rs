//! The numbers of an evaluation, and their stored form.

use crate::draughts::{Goal, Kings, Rules};
use crate::error::error;
use crate::{Error, Result};

const MAGIC: &[u8] = b"BCEW\x01";
/// Stands before a number that takes two bytes.
const ESCAPE: u8 = i8::MIN as u8;

/// The terms that every evaluation has, each the index of its weight.
#[derive(Clone, Copy)]
pub(super) enum Plain {
    Men,
    Kings,
    HasKing,
    MorePieces,
    Turn,
    Imbalance,
    Advance,
    Centre,
    KingCentre,
    KingOnEdge,
    KingOnLongDiagonal,
    SafeKingMoves,
    UnsafeKingMoves,
    DistanceToPrey,
}

/// The patterns that an evaluation looks up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each man's row and four neighbours. It fits any board.
    Neighbours,
    /// The men in windows of four columns and four rows, on the squares of one colour of 8x8 or 10x10.
    Windows,
    /// As `Windows`, with five rows.
    TallWindows,
}

impl Shape {
    /// The weights that come before the first pattern table.
    pub const PLAIN_WEIGHTS: usize = Plain::DistanceToPrey as usize + 1;
    pub(super) const WINDOW_TABLES: usize = 8;
    pub(super) const ROW_CLASSES: usize = 6;

    /// The weights in one pattern table. A window's index has a base-3 digit for each square, the top row's lowest.
    pub const fn table_length(self) -> usize {
        match self {
            Self::Neighbours => 4usize.pow(4),
            Self::Windows => 3usize.pow(8),
            Self::TallWindows => 3usize.pow(10),
        }
    }

    fn weights(self) -> usize {
        let tables = if self == Self::Neighbours { Self::ROW_CLASSES } else { Self::WINDOW_TABLES };
        Self::PLAIN_WEIGHTS + tables * self.table_length()
    }
}

/// The numbers of an evaluation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub(super) shape: Shape,
    pub(super) pairs: Vec<[i16; 2]>,
    pub(super) scales: Vec<i16>,
}

impl Weights {
    /// The weight that is worth one man.
    pub const MAN: i16 = 256;
    /// The scale that changes nothing.
    pub const UNIT_SCALE: i16 = 32;
    pub(super) const SCALES: usize = 1 << 10;

    /// Weights that count pieces and nothing else.
    pub fn material(shape: Shape, rules: &Rules) -> Self {
        let mut pairs = vec![[0; 2]; shape.weights()];
        let man = if rules.goal == Goal::NoMove { -Self::MAN } else { Self::MAN };
        pairs[Plain::Men as usize] = [man; 2];
        pairs[Plain::Kings as usize] = [if rules.kings == Kings::Short { man / 3 * 4 } else { man * 3 }; 2];
        Self { shape, pairs, scales: vec![Self::UNIT_SCALE; Self::SCALES] }
    }

    /// The patterns that these weights are for.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Each term's weight in the opening and in the endgame.
    pub fn pairs_mut(&mut self) -> &mut [[i16; 2]] {
        &mut self.pairs
    }

    /// For each balance of material, the factor by which a lead counts.
    pub fn scales_mut(&mut self) -> &mut [i16] {
        &mut self.scales
    }

    /// The stored form: a header, then each number in one byte, or in three if it does not fit.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &[self.shape as u8]].concat();
        for &number in self.pairs.as_flattened().iter().chain(&self.scales) {
            match i8::try_from(number) {
                Ok(small @ -127..) => bytes.push(small as u8),
                _ => bytes.extend([ESCAPE].into_iter().chain(number.to_le_bytes())),
            }
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = || error!(CorruptFile, "these are not whole evaluation weights");
        let (shape, mut rest) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or_else(damaged)?;
        let shapes = [Shape::Neighbours, Shape::Windows, Shape::TallWindows];
        let shape = *shapes.get(usize::from(*shape)).ok_or_else(damaged)?;
        let (mut pairs, mut scales) = (Vec::new(), vec![0; Self::SCALES]);
        pairs.try_reserve_exact(shape.weights()).map_err(|_| Error::no_memory("the evaluation weights"))?;
        pairs.resize(shape.weights(), [0; 2]);
        for numbers in [pairs.as_flattened_mut(), &mut scales] {
            rest = decode(rest, numbers).ok_or_else(damaged)?;
        }
        if rest.is_empty() { Ok(Self { shape, pairs, scales }) } else { Err(damaged()) }
    }
}

/// Fills `numbers` from the start of `bytes`, and returns the rest of those.
fn decode<'a>(mut bytes: &'a [u8], mut numbers: &mut [i16]) -> Option<&'a [u8]> {
    loop {
        let available = &bytes[..numbers.len().min(bytes.len())];
        let small = bytes.split_off(..memchr::memchr(ESCAPE, available).unwrap_or(available.len()))?;
        for (number, byte) in numbers.split_off_mut(..small.len())?.iter_mut().zip(small) {
            *number = byte.cast_signed().into();
        }
        let Some(number) = numbers.split_off_first_mut() else { return Some(bytes) };
        let &[_, low, high] = bytes.split_off(..3)? else { return None };
        *number = i16::from_le_bytes([low, high]);
    }
}
