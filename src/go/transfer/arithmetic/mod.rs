//! Arithmetic in a residue number system, on many residues at once.
//!
//! Each SIMD lane holds one residue, and may have a prime of its own. A *pack* is the 4 to 64 lanes that a kernel
//! treats as one number.

mod base_extension;
mod lanes;
mod modulus;
mod packs;

pub use base_extension::BaseExtension;
pub(super) use lanes::with_lanes;
pub use lanes::{NARROWEST_PACK, PackKernel, VECTOR_LANES, Vector, WIDEST_PACK, pack_width, run_kernel, transpose};
pub use modulus::Modulus;
pub use packs::{LaneModuli, Packs};
