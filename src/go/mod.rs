//! Legal Go positions: those in which every group of stones touches an empty point.
//!
//! Most questions are asked of a [`Board`], whose points are free or fixed. [`Board::parse`] reads one from a file.
//!
//! | Question | Call |
//! |---|---|
//! | How many positions are legal? | [`count()`], [`count_with`]; [`estimate()`] where that is out of reach |
//! | How many for each of many sizes? | [`count_table`] |
//! | What recurrence do the counts of one width follow? | [`recurrence()`] |
//! | How many with each number of stones? | [`count_by_stones`], [`count_by_colours`] |
//! | How often is each point empty, black or white? | [`occupancy()`] |
//! | What does a random one look like? | [`Sampler`] |
//! | Is this one legal? | [`Board::is_legal`], [`Board::dead_groups`] |
//!
//! ```
//! use boardcount::{Control, Size, go};
//! let mut board = go::Board::new(Size::new(3, 3))?;
//! assert_eq!(go::count(&board, &Control::new())?.legal, 12675u32.into());
//! board.set((1, 1), go::Point::Off)?;
//! assert!(go::count(&board, &Control::new())?.legal < 6561u32.into());
//! # Ok::<(), boardcount::Error>(())
//! ```

// Each folder uses only those that come before it in this list.
//
// board       The board, its points and its groups.
// text        Reading and writing boards.
// pictures    SVG pictures of boards and results.
// problem     What every counting method is given: a board cut into components, and a question.
// modular     The residue number system, interpolation and linear recurrences.
// classic     The border states of Tromp and Farnebäck, and the methods that use them.
// transfer    The transfer-matrix method, which is the main counter.
// checkpoint  Saving and resuming a count.
// questions   The public questions. Each chooses a method for every component.
// sample      Uniform random positions.
mod board;
mod checkpoint;
mod classic;
mod modular;
mod pictures;
mod problem;
mod questions;
mod sample;
mod text;
mod transfer;

pub use board::{Board, Group, Point};
pub use classic::border_states;
pub use questions::{
    ColourCounts, Count, CountOptions, Estimate, Forecast, Occupancy, Recurrence, RecurrenceOptions, Scientific, Sizes,
    StoneCounts, TableEntry, count, count_by_colours, count_by_stones, count_table, count_with, dry_run, dry_run_table,
    estimate, forecast, occupancy, recurrence,
};
pub use sample::Sampler;
pub use text::{Format, ReadOptions};

/// A set that numbers its values in the order of their first insertion.
type FxIndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
