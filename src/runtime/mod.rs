//! What every job shares, and the only place where the library meets the operating system.
//!
//! A caller describes a job's limits in a [`Control`]. The library runs the job as a [`Job`], which keeps the time
//! limit (`deadline`) and the memory budget (`budget`), reports progress, and hands tasks to threads (`tasks`).
//! `platform` and `storage` hold the clock, threads, large arrays and files, each in a form that WebAssembly can run.

mod budget;
mod bytes;
mod cluster;
mod control;
mod deadline;
mod job;
mod meter;
mod platform;
pub(crate) mod storage;
mod tasks;
mod workers;

pub(crate) use budget::Reservation;
pub use bytes::Bytes;
pub use cluster::Cluster;
pub use control::{CancelToken, Control, Progress};
pub(crate) use job::Job;
pub(crate) use meter::Meter;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use platform::clock::set_clock;
pub(crate) use platform::clock::{Instant, require_clock, sleep};
#[cfg(feature = "capi")]
pub(crate) use platform::pages::has_room_for_small_allocations;
pub(crate) use platform::pages::{Pages, require_room};
pub use platform::simd::SimdLevel;
pub(crate) use platform::simd::{BitDeposit, dispatch_wide, prefetch, vectorized, with_bit_instructions};
pub(crate) use platform::threads::{beside, spawn_detached};
