//! Positions stored word by word, so that a vector of them loads and stores at once.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use crate::draughts::bits::{Bitboard, Vector};
use crate::draughts::position::Position;
use crate::draughts::rules::Colour;
use crate::{Error, Result};

/// The most lanes of any vector.
const MAX_LANES: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u64; MAX_LANES]);

pub(super) type Positions<const N: usize, S> = Position<N, Vector<S>>;

/// A stack of positions with one mover: a plane of `stride` words for each word of a position.
pub(super) struct Queue<const N: usize> {
    lines: Vec<CacheLine>,
    stride: usize,
    len: usize,
    pub mover: Colour,
}

/// Runs `$body` for each word of `$position`, with the index of its plane.
macro_rules! for_each_word {
    ($position:expr, $word:ident, $plane:ident => $body:expr) => {{
        for limb in 0..N {
            let ($word, $plane) = (&mut $position.own.0[limb], limb);
            $body;
            let ($word, $plane) = (&mut $position.opponent.0[limb], N + limb);
            $body;
            let ($word, $plane) = (&mut $position.kings.0[limb], 2 * N + limb);
            $body;
        }
        let ($word, $plane) = (&mut $position.streaks, 3 * N);
        $body;
    }};
}

impl<const N: usize> Queue<N> {
    const PLANES: usize = 3 * N + 1;
    pub(super) const BYTES_PER_POSITION: usize = Self::PLANES * size_of::<u64>();

    pub(super) fn new() -> Self {
        Self { lines: Vec::new(), stride: 0, len: 0, mover: Colour::White }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Makes room for `extra` more positions. Pushing past that is a fault, which panics.
    #[inline]
    pub(super) fn reserve(&mut self, extra: usize) -> Result<()> {
        // A vector is stored whole even if only some of its lanes are kept.
        let needed = self.len + extra + MAX_LANES;
        if needed > self.stride { self.grow(needed) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<()> {
        // An odd number of lines in a plane spreads the planes over the cache's sets.
        let plane_lines = (needed + needed / 2).div_ceil(MAX_LANES) | 1;
        let mut lines = Vec::new();
        lines.try_reserve_exact(plane_lines * Self::PLANES).map_err(|_| Error::no_memory("a ply"))?;
        for plane in 0..Self::PLANES {
            lines.extend_from_slice(&self.lines[plane * self.stride / MAX_LANES..][..self.len.div_ceil(MAX_LANES)]);
            lines.resize((plane + 1) * plane_lines, CacheLine::zeroed());
        }
        (self.lines, self.stride) = (lines, plane_lines * MAX_LANES);
        Ok(())
    }

    /// Moves the positions of `other` here.
    pub(super) fn append(&mut self, other: &mut Self) -> Result<()> {
        if other.len > 0 {
            self.reserve(other.len)?;
            let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.lines);
            let planes = bytemuck::cast_slice::<_, u64>(&other.lines).chunks(other.stride);
            for (plane, source) in words.chunks_mut(self.stride).zip(planes) {
                plane[self.len..][..other.len].copy_from_slice(&source[..other.len]);
            }
            self.len += std::mem::take(&mut other.len);
        }
        Ok(())
    }

    /// Borrows the storage for a run of pushes, which then keeps its place in registers.
    #[inline(always)]
    pub(super) fn writer(&mut self) -> Writer<'_, N> {
        Writer {
            words: bytemuck::cast_slice_mut(&mut self.lines),
            stride: self.stride,
            len: self.len,
            home: &mut self.len,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Position<N> {
        let words: &[u64] = bytemuck::cast_slice(&self.lines);
        let mut position = Position::empty(self.mover);
        for_each_word!(position, word, plane => *word = words[plane * self.stride + index]);
        position
    }

    pub(super) fn streaks(&self) -> &[u64] {
        &bytemuck::cast_slice(&self.lines)[3 * N * self.stride..][..self.len]
    }

    /// The last `count` positions or a few more, starting on a whole vector.
    ///
    /// The vector that holds the last one is filled up with positions that have no pieces to move.
    pub(super) fn top(&mut self, count: usize) -> Range<usize> {
        if self.len > 0 {
            let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.lines);
            for plane in 0..N {
                words[plane * self.stride + self.len..][..MAX_LANES].fill(0);
            }
        }
        self.len.saturating_sub(count) / MAX_LANES * MAX_LANES..self.len
    }

    /// The vector of positions that starts at `index`.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, index: usize) -> Positions<N, S> {
        let lanes = Vector::<S>::LANES;
        let words: &[u64] = bytemuck::cast_slice(&self.lines);
        assert!(index < self.stride && lanes <= self.stride - index);
        let zero = Vector::new(simd, 0);
        let none = Bitboard([zero; N]);
        let mut positions = Position { own: none, opponent: none, kings: none, streaks: zero, mover: self.mover };
        for_each_word!(positions, word, plane => {
            let start = plane * self.stride + index;
            // SAFETY: there are `PLANES` planes of `stride` words, and the vector lies within one, as asserted.
            word.0 = S::u64s::from_slice(simd, unsafe { words.get_unchecked(start..start + lanes) });
        });
        positions
    }
}

/// Appends to a [`Queue`].
pub(super) struct Writer<'a, const N: usize> {
    words: &'a mut [u64],
    stride: usize,
    len: usize,
    home: &'a mut usize,
}

impl<const N: usize> Writer<'_, N> {
    #[inline(always)]
    pub(super) fn push(&mut self, mut position: Position<N>) {
        assert!(self.len < self.stride);
        for_each_word!(position, word, plane => self.words[plane * self.stride + self.len] = *word);
        self.len += 1;
    }

    /// Appends the positions in the lanes of `kept`.
    #[inline(always)]
    pub(super) fn push_lanes<S: Simd>(&mut self, mut positions: Positions<N, S>, kept: S::mask64s) {
        let lanes = Vector::<S>::LANES;
        assert!(self.len + lanes <= self.stride);
        for_each_word!(positions, word, plane => {
            let start = plane * self.stride + self.len;
            // SAFETY: there are `PLANES` planes of `stride` words, and the vector lies within one, as asserted.
            word.0.compress(kept).store_slice(unsafe { self.words.get_unchecked_mut(start..start + lanes) });
        });
        self.len += kept.to_bitmask().count_ones() as usize;
    }
}

impl<const N: usize> Drop for Writer<'_, N> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.home = self.len;
    }
}
