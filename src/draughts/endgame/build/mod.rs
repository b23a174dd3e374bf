//! Building tables: `plan` finds the materials to solve, `cost` what that takes, and `run` solves them in order. Solved
//! slices wait in the `work` store until nothing needs them.

mod cost;
mod lock;
mod pack;
mod plan;
mod run;
mod work;

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use super::{Material, TableKind};
use crate::{Bytes, Error, Result};
pub(super) use plan::{BuildPlan, goals};

/// Some tables of one variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// Their materials.
    pub materials: Materials,
    /// What they hold.
    pub kind: TableKind,
}

/// The materials of a [`Selection`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Materials {
    /// This one.
    One(Material),
    /// All of up to so many pieces.
    UpTo(usize),
}

impl FromStr for Materials {
    type Err = Error;

    /// Reads a material, or a number of pieces.
    fn from_str(text: &str) -> Result<Self> {
        text.trim().parse().map(Self::UpTo).or_else(|_| text.parse().map(Self::One))
    }
}

impl Display for Materials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(material) => material.fmt(f),
            Self::UpTo(pieces) => write!(f, "up to {pieces} pieces"),
        }
    }
}

/// What a build would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of tables that are missing.
    pub tables: usize,
    /// The memory budget that is enough.
    pub memory: Bytes,
    /// The most disk space in use at any time, roughly, with the slices that are deleted at the end.
    pub disk: Bytes,
    /// The size of the missing tables, roughly.
    pub table_size: Bytes,
    /// The time on the job's threads, roughly.
    pub time: Duration,
}
