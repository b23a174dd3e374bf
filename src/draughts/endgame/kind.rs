//! The three kinds of table.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{error, quoted};
use crate::{Error, Result};

/// What a table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TableKind {
    /// The plies to the end of the game, without draw rules.
    #[default]
    Distance,
    /// The [`Wdl`](super::Wdl) of each position under the draw rules. These tables are by far the smallest.
    Results,
    /// The plies that a win takes of the count toward a draw. Building them also builds the results.
    Conversion,
}

impl TableKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Distance, Self::Results, Self::Conversion];

    fn name(self) -> &'static str {
        ["distance", "results", "conversion"][self as usize]
    }

    /// How the name of a file ends.
    pub(super) fn extension(self) -> &'static str {
        if self == Self::Distance { "table" } else { self.name() }
    }

    /// The kinds that a build of this kind writes.
    pub(super) fn with_prerequisites(self) -> &'static [Self] {
        match self {
            Self::Distance => &[Self::Distance],
            Self::Results => &[Self::Results],
            Self::Conversion => &[Self::Results, Self::Conversion],
        }
    }
}

impl FromStr for TableKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let singular = |name: &str| name.trim().to_ascii_lowercase().trim_end_matches('s').to_owned();
        let found = Self::ALL.into_iter().find(|kind| singular(kind.name()) == singular(text));
        found.ok_or_else(|| {
            error!(Parse, "{} is not a kind of table: use results, conversion or distance", quoted(text))
        })
    }
}

impl Display for TableKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
