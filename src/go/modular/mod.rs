//! Exact results from arithmetic modulo primes.
//!
//! In a residue number system a large integer is held as its remainders, or *residues*, modulo several primes. Sums and
//! products need no carries, and the Chinese remainder theorem gives the integer back (Knuth, "The Art of Computer
//! Programming", section 4.3.2).

mod basis;
mod interpolation;
mod prime;
mod recurrence;
mod supply;

pub(super) use basis::Basis;
pub(super) use interpolation::interpolate_at_squares;
pub(super) use prime::{Prime, PrimeSize, primes_for_bits, primes_for_points};
pub(super) use recurrence::Recurrence;
pub(super) use supply::PrimeSupply;
