//! A thread's scratch memory as packs of SIMD lanes, and the caps and cups that the kernels apply to spans of them.
//!
//! A span holds one pack for each partition of a colour word. The lanes of a pack belong to different patterns or
//! primes, which all undergo the same arithmetic.

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Primes, Vector, WIDEST_PACK};
use super::modulus::Modulus;
use crate::go::transfer::states::MapLists;

/// The modulus of each lane of a pack, with each of its constants in an array of its own.
pub struct LaneModuli {
    primes: [u32; WIDEST_PACK],
    inverses: [u32; WIDEST_PACK],
    weights: [[u32; WIDEST_PACK]; 2],
}

impl LaneModuli {
    /// Gives all lanes the same modulus.
    pub fn new(modulus: Modulus) -> Self {
        let Modulus { prime, inverse, weights } = modulus;
        Self {
            primes: [prime.0; WIDEST_PACK],
            inverses: [inverse; WIDEST_PACK],
            weights: weights.map(|weight| [weight; WIDEST_PACK]),
        }
    }

    /// Gives `lanes` the moduli of one `plane`, in turn. It has `depth` of `moduli`, and the last of those fills it up.
    pub fn set(&mut self, lanes: Range<usize>, moduli: &[Modulus], plane: usize, depth: usize) {
        for (lane, index) in lanes.zip((plane * depth..(plane + 1) * depth).cycle()) {
            let modulus = moduli[index.min(moduli.len() - 1)];
            self.primes[lane] = modulus.prime.0;
            self.inverses[lane] = modulus.inverse;
            [self.weights[0][lane], self.weights[1][lane]] = modulus.weights;
        }
    }
}

/// Consecutive packs of scratch memory, as the address of the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span(*mut u32);

/// Scratch memory as packs of `N` vectors.
///
/// Checking the bounds of each access would take a third of a count's time, so only debug builds do. Instead, the
/// programs and maps that supply the indexes are checked when they are built.
pub struct Packs<'a, S, V, const N: usize> {
    simd: S,
    memory: Range<*mut u32>,
    primes: [V; N],
    moduli: &'a LaneModuli,
    scratch: PhantomData<&'a mut [u32]>,
}

impl<'a, S: Simd, V: Vector<S>, const N: usize> Packs<'a, S, V, N> {
    const LANES: usize = N * V::LEN;

    /// # Safety
    /// Every pack that is then read or written must be one of the first `count`.
    #[inline(always)]
    pub unsafe fn new(simd: S, scratch: &'a mut [u32], count: usize, moduli: &'a LaneModuli) -> Self {
        let mut primes = [V::splat(simd, 0); N];
        for (vector, primes) in primes.iter_mut().enumerate() {
            *primes = V::from_slice(simd, &moduli.primes[vector * V::LEN..][..V::LEN]);
        }
        let memory = scratch[..count.saturating_mul(Self::LANES)].as_mut_ptr_range();
        Self { simd, memory, primes, moduli, scratch: PhantomData }
    }

    #[inline(always)]
    pub fn span(&self, first_pack: usize) -> Span {
        Span(self.memory.start.wrapping_add(first_pack * Self::LANES))
    }

    /// The part of `span` that starts at its pack `index`.
    #[inline(always)]
    pub fn at(&self, span: Span, index: u32) -> Span {
        Span(span.0.wrapping_add(index as usize * Self::LANES))
    }

    /// The address of one `vector` of the first pack of `span`. A slice of it would be tested for null at each use.
    #[inline(always)]
    fn lanes(&self, span: Span, vector: usize) -> *mut V::Array {
        let start = span.0.wrapping_add(vector * V::LEN);
        debug_assert!(self.memory.contains(&start));
        start.cast()
    }

    #[inline(always)]
    fn get(&self, span: Span, vector: usize) -> V {
        // SAFETY: the pack is within the borrowed scratch memory, by the promise made to `new`.
        V::load_array(self.simd, unsafe { self.lanes(span, vector).read() })
    }

    #[inline(always)]
    fn set(&mut self, span: Span, vector: usize, value: V) {
        // SAFETY: as in `get`.
        unsafe { self.lanes(span, vector).write(value.to_array()) };
    }

    #[inline(always)]
    fn constant(&self, lanes: &[u32; WIDEST_PACK], vector: usize) -> V {
        V::from_slice(self.simd, &lanes[vector * V::LEN..][..V::LEN])
    }

    #[inline(always)]
    fn primes(&self, vector: usize) -> Primes<V> {
        Primes { primes: self.primes[vector], inverses: self.constant(&self.moduli.inverses, vector) }
    }

    /// Sets the first pack of `result` to the sum of those of `terms`, less that of `subtracted`.
    ///
    /// Each vector is finished before the next is read, which leaves enough CPU registers for the primes.
    #[inline(always)]
    pub fn sum<const TERMS: usize>(&mut self, result: Span, terms: [Span; TERMS], subtracted: Option<Span>) {
        for vector in 0..N {
            let (primes, mut sum) = (self.primes(vector), V::splat(self.simd, 0));
            for (index, term) in terms.into_iter().enumerate() {
                let term = self.get(term, vector);
                sum = if index == 0 { term } else { primes.add(sum, term) };
            }
            if let Some(subtracted) = subtracted {
                sum = primes.sub(sum, self.get(subtracted, vector));
            }
            self.set(result, vector, sum);
        }
    }

    /// Sets the first pack of `result` to that of `input` times one `weight` of each lane.
    #[inline(always)]
    pub fn weigh(&mut self, result: Span, input: Span, weight: u8) {
        let weights = &self.moduli.weights[usize::from(weight)];
        for vector in 0..N {
            let product = self.primes(vector).mul(self.get(input, vector), self.constant(weights, vector));
            self.set(result, vector, product);
        }
    }

    /// Gives each lane's dot product of the first `len` packs of two spans, divided by 2^32, to `totals`.
    #[inline(always)]
    pub fn dot(&mut self, [first, second]: [Span; 2], len: u32, totals: &mut [u32]) {
        for vector in 0..N {
            let (primes, mut sums) = (self.primes(vector), [V::Wide::splat(self.simd, 0); 2]);
            for index in 0..len {
                let [a, b] = [self.get(self.at(first, index), vector), self.get(self.at(second, index), vector)];
                sums = primes.add_product(sums, a, b);
            }
            primes.reduce(sums[0], sums[1]).store_slice(&mut totals[vector * V::LEN..][..V::LEN]);
        }
    }

    /// Sets `output` to `input` with the cap of `map` applied, plus `addend`. `DELETES` says that the cap deletes a
    /// node.
    ///
    /// `input` has a pack for each source of the map, and the other two have one for each target.
    #[inline(always)]
    pub fn cap<const DELETES: bool>(&mut self, map: &MapLists, output: Span, input: Span, addend: Option<Span>) {
        for &[target, main, second] in map.pairs {
            let (result, main, second) = (self.at(output, target), self.at(input, main), self.at(input, second));
            match addend {
                Some(addend) if DELETES => self.sum(result, [self.at(addend, target), second], Some(main)),
                Some(addend) => self.sum(result, [self.at(addend, target), second, main], None),
                None if DELETES => self.sum(result, [second], Some(main)),
                None => self.sum(result, [second, main], None),
            }
        }
        for &[target, main] in map.singles {
            let (result, main) = (self.at(output, target), self.at(input, main));
            match addend {
                Some(addend) if DELETES => self.sum(result, [self.at(addend, target)], Some(main)),
                Some(addend) => self.sum(result, [self.at(addend, target), main], None),
                None if DELETES => self.sum(result, [], Some(main)),
                None => self.sum(result, [main], None),
            }
        }
        for &[target, source] in map.further_sources {
            let result = self.at(output, target);
            self.sum(result, [result, self.at(input, source)], None);
        }
    }

    /// Sets `output` to `input` with a cup put in, plus `addend`. `map` is that of the cap which removes the cup.
    ///
    /// `input` has a pack for each target of the map, and the other two have one for each source.
    #[inline(always)]
    pub fn cup(&mut self, map: &MapLists, output: Span, input: Span, addend: Option<Span>) {
        // The partitions that lack the cup get nothing from the input.
        if addend != Some(output) {
            for &[.., source] in map.pairs {
                self.copy_or_clear(output, addend, source);
            }
            for &[_, source] in map.further_sources {
                self.copy_or_clear(output, addend, source);
            }
        }
        for &[target, main, _] in map.pairs {
            self.add_at(output, addend, main, self.at(input, target));
        }
        for &[target, main] in map.singles {
            self.add_at(output, addend, main, self.at(input, target));
        }
    }

    /// Sets pack `index` of `output` to that of `addend`.
    #[inline(always)]
    fn copy_or_clear(&mut self, output: Span, addend: Option<Span>, index: u32) {
        match addend {
            Some(addend) => self.sum(self.at(output, index), [self.at(addend, index)], None),
            None => self.sum(self.at(output, index), [], None),
        }
    }

    /// Sets pack `index` of `output` to that of `addend`, plus the first pack of `term`.
    #[inline(always)]
    fn add_at(&mut self, output: Span, addend: Option<Span>, index: u32, term: Span) {
        match addend {
            Some(addend) => self.sum(self.at(output, index), [self.at(addend, index), term], None),
            None => self.sum(self.at(output, index), [term], None),
        }
    }
}
