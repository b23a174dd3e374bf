//! The options of a count.

use std::path::PathBuf;

/// What a large count may ask for besides its [`Control`](crate::Control).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// A folder in which the count saves its state, and from which it resumes.
    pub checkpoint: Option<PathBuf>,
    /// Whether to confirm the count by another sweep, modulo a further prime.
    pub verify: bool,
}
