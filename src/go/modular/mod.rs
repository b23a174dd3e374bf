//! Exact results from arithmetic modulo primes.

mod basis;
mod interpolation;
mod prime;
mod recurrence;

pub(super) use basis::Basis;
pub(super) use interpolation::interpolate_at_squares;
pub(super) use prime::{Prime, primes_for_bits, primes_for_points};
pub(super) use recurrence::Recurrence;
