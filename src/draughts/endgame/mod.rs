//! Endgames solved exactly: win, draw or loss with distance, for any material, variant and board.
//!
//! A distance is the number of plies until the game ends, when the winner hurries and the loser delays.
//! **Draws by counting moves or by repetition are not applied**: a draw is a position that neither side can win.
//!
//! ```
//! use boardcount::Control;
//! use boardcount::draughts::endgame::{Tables, Value};
//! use boardcount::draughts::{Board, Variant};
//! let board = Board::from_fen(Variant::default(), "W:W23:B5,6")?;
//! let analysis = Tables::in_memory().probe(&board, &Control::new())?;
//! assert_eq!(analysis.value, Value::Win(29));
//! assert_eq!(analysis.line.len(), 29);
//! # Ok::<(), boardcount::Error>(())
//! ```

mod analysis;
mod build;
mod census;
mod file;
mod identity;
mod index;
mod material;
mod pack;
mod prober;
mod report;
mod shelf;
mod solve;
mod tables;
mod value;
mod workers;

pub use analysis::Analysis;
pub use census::{PieceCount, positions_by_pieces};
pub use material::Material;
pub(crate) use prober::Prober;
pub use report::{LongestWin, Report, Statistics};
pub use tables::Tables;
pub use value::Value;
