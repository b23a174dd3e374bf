//! Legal Go positions: those in which every group of stones touches an empty point.
//!
//! Every question is asked of a [`Board`], whose points are free or fixed.
//!
//! | Question | Call |
//! |---|---|
//! | How many positions are legal? | [`count()`], [`count_with`]; [`estimate()`] where that is out of reach |
//! | How many with each number of stones? | [`count_by_stones`] |
//! | How often is each point empty, black or white? | [`occupancy()`] |
//! | What does a random one look like? | [`Sampler`] |
//! | Is this one legal? | [`Board::is_legal`] |
//!
//! ```
//! use boardcount::{Control, Size, go};
//! let mut board = go::Board::new(Size::new(3, 3))?;
//! assert_eq!(go::count(&board, &Control::new())?.legal, 12675u32.into());
//! board.set(1, 1, go::Point::Off)?;
//! assert!(go::count(&board, &Control::new())?.legal < 6561u32.into());
//! # Ok::<(), boardcount::Error>(())
//! ```

mod answers;
mod board;
mod budget;
mod classic;
mod count;
mod diagram;
mod estimate;
mod forecast;
mod frontier;
mod interner;
mod modular;
mod occupancy;
mod options;
mod pictures;
mod question;
mod sample;
mod scientific;
mod sgf;
mod stones;
mod sweep;
mod workers;

pub use board::{Board, Point};
pub use classic::border_states;
pub use count::{Count, count, count_with, forecast};
pub use estimate::{Estimate, estimate};
pub use forecast::Forecast;
pub use occupancy::{Occupancy, occupancy};
pub use options::CountOptions;
pub use sample::Sampler;
pub use scientific::Scientific;
pub use stones::{StoneCounts, count_by_stones};
