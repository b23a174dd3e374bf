//! Partial sums packed four bits each, and the test that merges two sets of them.

use crate::mines::count::web::{Rule, Stub, Web};

const PLACE_BITS: usize = 4;
pub(super) const PLACES_PER_WORD: usize = u64::BITS as usize / PLACE_BITS;
/// The top bit of a place, and all its bits.
const TOP_BIT: u8 = 0b1000;
const ALL_BITS: u8 = 0b1111;
/// 2^64 over the golden ratio, for Fibonacci hashing.
const HASH_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

/// One sum per place. A sum is at most 8, so adding two parts of it never carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key<const N: usize>(pub [u64; N]);

impl<const N: usize> Key<N> {
    pub const ZERO: Self = Self([0; N]);

    #[inline]
    pub fn put(&mut self, place: u8, value: u8) {
        let place = place as usize;
        self.0[place / PLACES_PER_WORD % N] |= u64::from(value) << (place % PLACES_PER_WORD * PLACE_BITS);
    }

    #[inline]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    /// Its high bits are the well-mixed ones.
    #[inline]
    pub fn hash(self) -> u64 {
        self.0.iter().fold(0, |hash: u64, word| (hash.rotate_left(29) ^ word).wrapping_mul(HASH_FACTOR))
    }
}

/// The bounds on the rules that both sides of a merge touch.
pub(super) struct Test<const N: usize> {
    /// Adding this sets the top bit of each sum that is too high.
    to_ceiling: Key<N>,
    /// Adding this sets the top bit of each sum that is high enough.
    to_floor: Key<N>,
    top_bits: Key<N>,
    /// All bits of the places whose rules this merge completes.
    pub completed: Key<N>,
    /// What those rules need.
    needs: Key<N>,
}

impl<const N: usize> Test<N> {
    #[inline]
    pub fn new(web: &Web, shared: &[Stub], places: &[u8]) -> Self {
        let zero = Key::ZERO;
        let mut test = Self { to_ceiling: zero, to_floor: zero, top_bits: zero, completed: zero, needs: zero };
        for stub in shared {
            let (rule, place) = (web.rules[stub.rule as usize], places[stub.rule as usize]);
            // A rule that needs 8 is a probe, or leaves its groups no choice.
            if rule.need < Rule::MOST_NEED {
                test.to_ceiling.put(place, TOP_BIT - 1 - rule.need);
                test.to_floor.put(place, TOP_BIT - rule.sums(stub.room).start());
                test.top_bits.put(place, TOP_BIT);
            }
            let completed = u8::from(stub.room == rule.room);
            test.completed.put(place, ALL_BITS * completed);
            test.needs.put(place, rule.need * completed);
        }
        test
    }

    /// The sums that complete the rules of this merge together with `key`.
    #[inline]
    pub fn complement(&self, key: Key<N>) -> Key<N> {
        self.needs.zip(key.and(self.completed), u64::wrapping_sub)
    }

    /// The state that two states make, if they keep the rules.
    #[inline]
    pub fn merge(&self, a: Key<N>, b: Key<N>) -> Option<Key<N>> {
        let sum = a.zip(b, u64::wrapping_add);
        let too_high = sum.zip(self.to_ceiling, u64::wrapping_add);
        let high_enough = sum.zip(self.to_floor, u64::wrapping_add);
        let broken = too_high.zip(high_enough, |high, enough| high | !enough).and(self.top_bits);
        (broken == Key::ZERO).then(|| sum.zip(self.completed, |sum, completed| sum & !completed))
    }
}
