//! Reading and writing collections of games in PDN 3.0, the Portable Draughts Notation.
//!
//! A [`Reader`] streams any number of games in constant memory, and checks every move, those of variations too. Each
//! good game is a [`GameRecord`], which can be written again with nothing lost. A bad game does not stop the rest.
//!
//! ```
//! use boardcount::Control;
//! use boardcount::draughts::ReadOptions;
//! use boardcount::draughts::pdn::Reader;
//! let file = "[GameType \"25\"] 1. cd4 {solid} ba5 *  [Event \"?\"] 1. 32-29 *";
//! let mut games = Reader::new(file.as_bytes(), &ReadOptions::default(), Control::new());
//! let first = games.next().unwrap()?.record?;
//! assert_eq!(first.board()?.history_texts()?, ["c3-d4", "b6-a5"]);
//! assert_eq!(first.to_pdn(), b"[GameType \"25\"]\n\n1. c3-d4 {solid} 1... b6-a5 *\n\n");
//! assert!(games.next().unwrap()?.record.unwrap_err().to_string().starts_with("game 2, line 1"));
//! # Ok::<(), boardcount::Error>(())
//! ```

mod buffer;
mod notes;
mod reader;
mod record;
mod tags;
mod variants;
mod writer;

pub use super::notation::{Item, RecordedMove, Tag, game_type};
pub use buffer::MAX_GAME_SIZE;
pub use notes::Mistake;
pub(crate) use notes::{Correction, Note};
pub use reader::{Entry, Reader};
pub use record::GameRecord;
pub use tags::variant_of;
