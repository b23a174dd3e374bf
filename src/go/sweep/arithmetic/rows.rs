//! Scratch memory as rows of lanes, and what the tables do to spans of rows.

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::Simd;

use super::channel::Channel;
use super::lanes::{Moduli, Vector, WIDEST_ROW};
use crate::go::sweep::states::Table;

/// The constants of each lane of a row.
pub struct LaneConstants {
    primes: [u32; WIDEST_ROW],
    inverses: [u32; WIDEST_ROW],
    weights: [u32; WIDEST_ROW],
}

impl LaneConstants {
    /// All lanes in one channel.
    pub fn new(channel: Channel) -> Self {
        let Channel { prime, inverse, weight } = channel;
        Self { primes: [prime.0; WIDEST_ROW], inverses: [inverse; WIDEST_ROW], weights: [weight; WIDEST_ROW] }
    }

    pub fn set(&mut self, lanes: Range<usize>, channel: Channel) {
        for lane in lanes {
            self.primes[lane] = channel.prime.0;
            self.inverses[lane] = channel.inverse;
            self.weights[lane] = channel.weight;
        }
    }
}

/// Builds a row from an expression for each vector. A closure might not be inlined, and would lose the SIMD level.
macro_rules! each_vector {
    ($start:expr, |$index:ident| $vector:expr) => {{
        let mut row = [$start; N];
        #[allow(clippy::needless_range_loop)]
        for $index in 0..N {
            row[$index] = $vector;
        }
        row
    }};
}

#[inline(always)]
fn read<S: Simd, V: Vector<S>, const N: usize>(simd: S, values: &[u32]) -> [V; N] {
    each_vector!(V::splat(simd, 0), |index| V::from_slice(simd, &values[index * V::LEN..][..V::LEN]))
}

#[inline(always)]
pub fn write<S: Simd, V: Vector<S>, const N: usize>(row: [V; N], values: &mut [u32]) {
    for (index, vector) in row.iter().enumerate() {
        vector.store_slice(&mut values[index * V::LEN..][..V::LEN]);
    }
}

/// Consecutive rows of scratch memory, known by the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span(*mut u32);

/// Scratch memory as rows of `N` vectors. Checking each access would take a third of the sweep's time,
/// so only debug builds do.
pub struct Rows<'a, S, V, const N: usize> {
    simd: S,
    memory: Range<*mut u32>,
    moduli: [Moduli<V>; N],
    constants: &'a LaneConstants,
    scratch: PhantomData<&'a mut [u32]>,
}

impl<'a, S: Simd, V: Vector<S>, const N: usize> Rows<'a, S, V, N> {
    const LANES: usize = N * V::LEN;

    /// # Safety
    /// Every row that is then read or written must be one of the first `rows`.
    #[inline(always)]
    pub unsafe fn new(simd: S, scratch: &'a mut [u32], rows: usize, constants: &'a LaneConstants) -> Self {
        let [primes, inverses]: [[V; N]; 2] = [read(simd, &constants.primes), read(simd, &constants.inverses)];
        let any = Moduli { primes: primes[0], inverses: inverses[0] };
        let moduli = each_vector!(any, |index| Moduli { primes: primes[index], inverses: inverses[index] });
        let memory = scratch[..rows * Self::LANES].as_mut_ptr_range();
        Self { simd, memory, moduli, constants, scratch: PhantomData }
    }

    #[inline(always)]
    pub fn span(&self, first_row: usize) -> Span {
        Span(self.memory.start.wrapping_add(first_row * Self::LANES))
    }

    #[inline(always)]
    fn row(&mut self, span: Span, rank: usize) -> &mut [u32] {
        let start = span.0.wrapping_add(rank * Self::LANES);
        debug_assert!(self.memory.contains(&start));
        // SAFETY: the row is within the borrowed scratch memory, by the promise made to `new`.
        unsafe { std::slice::from_raw_parts_mut(start, Self::LANES) }
    }

    #[inline(always)]
    pub fn get(&mut self, span: Span, rank: usize) -> [V; N] {
        read(self.simd, self.row(span, rank))
    }

    #[inline(always)]
    pub fn set(&mut self, span: Span, rank: usize, value: [V; N]) {
        write(value, self.row(span, rank));
    }

    #[inline(always)]
    pub fn zero(&self) -> [V; N] {
        [V::splat(self.simd, 0); N]
    }

    #[inline(always)]
    pub fn weights(&self) -> [V; N] {
        read(self.simd, &self.constants.weights)
    }

    #[inline(always)]
    pub fn add(&self, a: [V; N], b: [V; N]) -> [V; N] {
        each_vector!(a[0], |index| self.moduli[index].add(a[index], b[index]))
    }

    #[inline(always)]
    fn sub(&self, a: [V; N], b: [V; N]) -> [V; N] {
        each_vector!(a[0], |index| self.moduli[index].sub(a[index], b[index]))
    }

    #[inline(always)]
    pub fn mul(&self, a: [V; N], b: [V; N]) -> [V; N] {
        each_vector!(a[0], |index| self.moduli[index].mul(a[index], b[index]))
    }

    /// Sets `target` to `source` capped, plus `base`. `NEGATIVE` says that the cap deletes a node.
    #[inline(always)]
    pub fn cap<const NEGATIVE: bool>(&mut self, table: &Table, target: Span, source: Span, base: Option<Span>) {
        let (first, rest) = (&*table.first, &*table.rest);
        for (rank, from) in first.iter().enumerate() {
            let term = self.get(source, *from as usize);
            let start = if let Some(base) = base { self.get(base, rank) } else { self.zero() };
            let value = match base {
                _ if NEGATIVE => self.sub(start, term),
                Some(_) => self.add(start, term),
                None => term,
            };
            self.set(target, rank, value);
        }
        for &[from, rank] in rest {
            let (sum, term) = (self.get(target, rank as usize), self.get(source, from as usize));
            self.set(target, rank as usize, self.add(sum, term));
        }
    }

    /// Sets `target` to `source` with a cup put in, plus `base`.
    #[inline(always)]
    pub fn cup(&mut self, table: &Table, target: Span, source: Span, base: Option<Span>) {
        let (first, rest) = (&*table.first, &*table.rest);
        if base != Some(target) {
            for &[rank, _] in rest {
                let value = if let Some(base) = base { self.get(base, rank as usize) } else { self.zero() };
                self.set(target, rank as usize, value);
            }
        }
        for (from, &rank) in first.iter().enumerate() {
            let mut value = self.get(source, from);
            if let Some(base) = base {
                let term = self.get(base, rank as usize);
                value = self.add(value, term);
            }
            self.set(target, rank as usize, value);
        }
    }
}
