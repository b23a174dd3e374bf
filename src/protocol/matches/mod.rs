//! Matches between two engines, which may run in this process, speak Hub or speak DXP.
//!
//! A [`Referee`] plays a [`Match`] between two [`Contestant`]s. It keeps the clocks, checks each move, and adds the
//! games up to a [`MatchScore`].
//!
//! ```
//! use boardcount::Control;
//! use boardcount::draughts::search::{Engine, Limits};
//! use boardcount::draughts::{Board, Variant};
//! use boardcount::protocol::matches::{EngineContestant, Match, Openings, Referee};
//! let [mut deep, mut shallow] = [5, 1].map(|depth| EngineContestant::new(Engine::new(), Limits::depth(depth)));
//! let openings = Openings::generated(Board::new(Variant::default())?, 4, 1);
//! let referee = Referee::new(Match { games: 2, ..Match::default() }, openings, &|_, _| Ok(()))?;
//! referee.play([&mut deep, &mut shallow], &Control::new().with_threads(1))?;
//! assert!(referee.score().wins > 0);
//! # Ok::<(), boardcount::Error>(())
//! ```

// The design: `referee` hands out the games of a match, from its `openings` and on its `terms`. `game` plays one between
// two `contestant`s, and makes its `record`. The records add up to a `score`, on which an `sprt` decides.
mod contestant;
mod game;
mod openings;
mod record;
mod referee;
mod score;
mod sprt;
mod terms;

pub use contestant::{Answer, Contestant, EngineContestant, Fault, Restarting, Turn};
pub use openings::Openings;
pub use record::{Ply, Record, Termination};
pub use referee::Referee;
pub use score::MatchScore;
pub use sprt::Sprt;
pub use terms::{Match, TimeControl};
