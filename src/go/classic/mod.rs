//! The method of Tromp and Farnebäck, whose border states record which stones still need a liberty.
//!
//! The sweep is faster, but here every legal position has one path through the states, with no signs.
//! That serves to count those states, to start the sequence of a narrow board's counts, and to guide a random draw.

mod border_states;
mod long_board;
mod state;

pub use border_states::border_states;
pub(super) use long_board::LongBoard;
pub(super) use state::{Site, State};
