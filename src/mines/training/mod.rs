//! Fits the network of the [advice](crate::mines::advise) to self-play. `examples/train_mines.rs` runs it.
//!
//! [`Samples::play`] tries each shortlisted guess of a position on one hidden layout, and plays it out. [`fit`] learns
//! which guesses then do better than the others.
//!
//! ```
//! use boardcount::{Control, mines::training};
//! let samples = training::Samples::play(&"intermediate".parse()?, 50, 1, &Control::new())?;
//! let network = training::fit(&[samples], 1, &Control::new())?;
//! # assert!(!network.is_empty());
//! # Ok::<(), boardcount::Error>(())
//! ```

mod fit;
mod rollouts;
mod samples;
#[cfg(test)]
mod tests;

pub use fit::fit;
pub use samples::Samples;
