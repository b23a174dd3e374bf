//! Exact results from arithmetic modulo primes.
//!
//! In a residue number system a large integer is held as its remainders, or *residues*, modulo several primes. Sums and
//! products need no carries, and the Chinese remainder theorem gives the integer back (Knuth, "The Art of Computer
//! Programming", section 4.3.2).

mod basis;
mod berlekamp_massey;
mod growth;
mod interpolation;
mod prime;
mod sequence;
mod supply;

pub(super) use basis::Basis;
pub(super) use berlekamp_massey::{LiftedFactors, shortest_recurrence};
pub(super) use growth::growth_constant;
pub(super) use interpolation::Interpolation;
pub(super) use prime::{Prime, PrimeSize, primes_for_bits, primes_for_points};
pub(super) use sequence::Sequence;
pub(super) use supply::PrimeSupply;
