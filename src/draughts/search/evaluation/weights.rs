//! The weights of an evaluation, and their stored form.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::SCALED_MATERIALS;
use super::network::{Dimensions, Network};
use crate::draughts::{Goal, Kings, Rules};
use crate::error::error;
use crate::{Error, Result};

const MAGIC: &[u8] = b"BCEW\x01";
/// In the stored form, this stands before a number that takes two bytes.
const ESCAPE: u8 = i8::MIN as u8;

/// The features that are not patterns. Each is the index of its weight, and counts White's share less Black's.
#[derive(Clone, Copy)]
pub(super) enum Scalar {
    Men,
    Kings,
    HasKing,
    MorePieces,
    /// Having the move.
    Turn,
    /// Having more men on one wing than on the other.
    Imbalance,
    /// How far the men have come.
    Advance,
    /// How near the men are to the central columns.
    Centre,
    /// How near the kings are to the centre.
    KingCentre,
    KingOnEdge,
    KingOnLongDiagonal,
    /// King moves to squares where no man could capture the king.
    SafeKingMoves,
    UnsafeKingMoves,
    /// The steps from each short king to the nearest piece of a side that is behind and has few left.
    DistanceToOpponent,
}

/// The patterns that an evaluation looks up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patterns {
    /// Each man's row and four neighbours. It fits any board.
    Neighbours,
    /// The men in rectangles of four columns and four rows, on the squares of one colour of 8x8, 10x10 or 12x12.
    Rectangles,
    /// As `Rectangles`, with five rows.
    TallRectangles,
}

impl Patterns {
    /// The number of weights that come before the first pattern table.
    pub(super) const SCALAR_WEIGHTS: usize = Scalar::DistanceToOpponent as usize + 1;
    /// The number of tables for rectangles, which both sides share.
    pub(super) const RECTANGLE_TABLES: usize = 8;
    /// `Neighbours` has a table for each class of row.
    pub(super) const ROW_CLASSES: usize = 6;

    /// The number of weights in one pattern table. A rectangle's index has a base-3 digit for each square, the top
    /// row's lowest.
    pub(super) const fn table_length(self) -> usize {
        match self {
            Self::Neighbours => 4usize.pow(4),
            Self::Rectangles => 3usize.pow(8),
            Self::TallRectangles => 3usize.pow(10),
        }
    }

    pub(super) fn weight_count(self) -> usize {
        let tables = if self == Self::Neighbours { Self::ROW_CLASSES } else { Self::RECTANGLE_TABLES };
        Self::SCALAR_WEIGHTS + tables * self.table_length()
    }
}

/// The trained numbers of an evaluation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub(super) patterns: Patterns,
    /// Each feature's weight in the opening and in the endgame.
    pub(super) pairs: Vec<[i16; 2]>,
    /// The scale factor for each balance of material.
    pub(super) scales: Vec<i16>,
    pub(super) network: Option<Network>,
}

impl Weights {
    /// The weight that is worth one man.
    pub(super) const MAN: i16 = 256;
    /// The scale factor that changes nothing.
    pub(super) const UNIT_SCALE: i16 = 32;
    pub(super) const SCALES: usize = SCALED_MATERIALS.pow(2);

    /// Weights that count pieces and nothing else.
    pub fn material(patterns: Patterns, rules: &Rules) -> Self {
        let mut pairs = vec![[0; 2]; patterns.weight_count()];
        let man = match rules.goal {
            Goal::LastMove | Goal::FirstKing => Self::MAN,
            Goal::NoMove => -Self::MAN,
        };
        let king = match rules.kings {
            Kings::Short => man / 3 * 4,
            Kings::Flying | Kings::Killer | Kings::Halting => man * 3,
        };
        pairs[Scalar::Men as usize] = [man; 2];
        pairs[Scalar::Kings as usize] = [king; 2];
        Self { patterns, pairs, scales: vec![Self::UNIT_SCALE; Self::SCALES], network: None }
    }

    /// The patterns that these weights are for.
    pub fn patterns(&self) -> Patterns {
        self.patterns
    }

    /// The linear weights alone, which fit more boards than a network does.
    pub fn without_network(&self) -> Self {
        Self { patterns: self.patterns, pairs: self.pairs.clone(), scales: self.scales.clone(), network: None }
    }

    /// The stored form: a header, then each number in one byte, or in three if it does not fit. Those of any network
    /// come last.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &[self.patterns as u8]].concat();
        let network = self.network.iter().flat_map(|Network { dimensions, hidden, output, buckets }| {
            [cast_slice(std::slice::from_ref(dimensions)), cast_slice(hidden), cast_slice(output), cast_slice(buckets)]
        });
        for &number in self.pairs.as_flattened().iter().chain(&self.scales).chain(network.flatten()) {
            match i8::try_from(number) {
                Ok(small @ -127..) => bytes.push(small as u8),
                _ => bytes.extend([ESCAPE].into_iter().chain(number.to_le_bytes())),
            }
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged_at = |offset| error!(CorruptFile, "these are not whole evaluation weights").with_offset(offset);
        let (patterns, mut rest) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or_else(|| damaged_at(0))?;
        let choices = [Patterns::Neighbours, Patterns::Rectangles, Patterns::TallRectangles];
        let patterns = *choices.get(usize::from(*patterns)).ok_or_else(|| damaged_at(MAGIC.len()))?;
        let (mut pairs, mut scales) = (Vec::new(), vec![0; Self::SCALES]);
        pairs.try_reserve_exact(patterns.weight_count()).map_err(|_| Error::no_memory("the evaluation weights"))?;
        pairs.resize(patterns.weight_count(), [0; 2]);
        for numbers in [pairs.as_flattened_mut(), &mut scales] {
            rest = decode(rest, numbers).ok_or_else(|| damaged_at(bytes.len()))?;
        }
        let network =
            (!rest.is_empty()).then(|| decode_network(rest).ok_or_else(|| damaged_at(bytes.len() - rest.len())));
        Ok(Self { patterns, pairs, scales, network: network.transpose()? })
    }
}

/// The network that `bytes` hold, with nothing after it.
fn decode_network(mut bytes: &[u8]) -> Option<Network> {
    let mut dimensions = [Dimensions::zeroed()];
    bytes = decode(bytes, cast_slice_mut(&mut dimensions))?;
    let mut network = dimensions[0].are_valid().then(|| Network::zeroed(dimensions[0]))?;
    let Network { hidden, output, buckets, .. } = &mut network;
    for numbers in [cast_slice_mut(hidden), cast_slice_mut(output), cast_slice_mut(buckets)] {
        bytes = decode(bytes, numbers)?;
    }
    bytes.is_empty().then_some(network)
}

/// Fills `numbers` from the start of `bytes`, and returns the bytes that are left.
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
