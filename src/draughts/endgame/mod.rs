//! Endgame tables, for any material, variant and board. Start from [`Tables`].
//!
//! One solver gives three [kinds](TableKind) of table. Those of results and of conversion distances honour the draw
//! rules that count moves. Distance tables know no draw rules, and hold the plies until the game ends, when the winner
//! takes the fastest way and the loser the slowest.
//!
//! ```
//! use boardcount::Control;
//! use boardcount::draughts::endgame::{GameResult, Tables};
//! use boardcount::draughts::{Board, Variant};
//! let board = Board::from_fen(Variant::default(), "W:W23:B5,6")?;
//! let found = Tables::in_memory().adjudicate(&board, &Control::new())?;
//! assert_eq!((found.ruling.result, found.line.len()), (Some(GameResult::Win), 29));
//! # Ok::<(), boardcount::Error>(())
//! ```

// What tables are about.
mod counts;
mod kind;
mod material;
mod move_limits;
mod numbering;
mod row_captures;
mod value;
mod wdl;

// Solving, and storing the solution.
mod clock_search;
mod compressed;
mod distance;
mod header;
mod identity;
mod retrograde;
mod solution;
mod summary;

// Looking positions up.
mod adjudicator;
mod cache;
mod positions;
mod prober;
mod repetitions;
mod table;

// Building what is missing, which reads the tables that are there.
mod build;

// The public handle, and its answers.
mod adjudication;
mod analysis;
mod auto_tables;
mod database;
mod list;
mod report;
mod tables;
mod verify;

pub use adjudication::{Adjudication, RuledMove, Ruling};
pub(crate) use adjudicator::Adjudicator;
pub use analysis::Analysis;
pub(crate) use auto_tables::AutoTables;
pub use build::{Estimate, Materials, Selection};
pub(crate) use clock_search::Prospect;
pub use counts::{PieceCount, positions_by_pieces};
pub use database::Database;
pub use kind::TableKind;
pub use list::{ListOptions, Listed, Property};
pub use material::Material;
pub(crate) use prober::Prober;
pub(crate) use repetitions::GameLookup;
pub use report::{DrawRuleEffect, LongestWin, Report, ResultCounts, Statistics};
pub use tables::Tables;
pub use value::Value;
pub use verify::Sample;
pub use wdl::{GameResult, Wdl};
