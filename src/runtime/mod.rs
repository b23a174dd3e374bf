//! What every job shares: cancelling, progress, threads, memory, the SIMD level and stored files.

mod bytes;
mod cluster;
mod control;
mod crew;
pub(crate) mod files;
mod job;
mod machine;
mod pages;
pub(crate) mod sections;
mod simd;

pub use bytes::Bytes;
pub use cluster::Cluster;
pub use control::{CancelToken, Control, Progress};
pub(crate) use job::{Job, Reservation};
pub(crate) use pages::{Pages, prefetch, require_room};
pub use simd::SimdLevel;
pub(crate) use simd::dispatch_wide;
