//! `boardcount go`.

mod count;
mod legal;
mod sample;
mod source;
mod statistics;
mod table;

use std::path::PathBuf;

use boardcount::go::RecurrenceOptions;
use boardcount::{Result, Size};

use super::files::svg_path;
use super::session::Session;
use source::BoardSource;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the legal positions exactly, for one board or for a range of sizes
    #[command(after_help = "Examples:\n  boardcount go count 13x13\n  boardcount go count --diagram corner.txt\n  \
        boardcount go count 9x1..400 --b-file\n  boardcount go count 15x15 --memory 16G --checkpoint run15")]
    Count(count::Arguments),
    /// Find the shortest linear recurrence for the counts of one width, and its growth constant
    #[command(
        after_help = "Examples:\n  boardcount go recurrence 3\n  boardcount go recurrence 5 --digits 1000 --json"
    )]
    Recurrence {
        /// The width of the boards
        #[arg(value_name = "W", value_parser = |text: &str| text.parse::<usize>().or(Err("give one width, like 3")))]
        width: usize,
        /// The digits of the growth constant after the point
        #[arg(long, value_name = "N", default_value_t = RecurrenceOptions::default().digits)]
        digits: usize,
    },
    /// Estimate the legal positions of a board too large to count
    Estimate {
        /// The board's size, like 19x19
        #[arg(value_name = "WxH")]
        size: Size,
    },
    /// Count the legal positions by number of stones
    Stones {
        #[command(flatten)]
        board: BoardSource,
        /// Count by the numbers of black and of white stones together
        #[arg(long, visible_alias = "by-color", conflicts_with = "svg")]
        by_colour: bool,
        /// Also draw a bar chart
        #[arg(long, value_name = "FILE", value_parser = svg_path)]
        svg: Option<PathBuf>,
    },
    /// Each point's probability of being empty, black or white
    Occupancy {
        #[command(flatten)]
        board: BoardSource,
        /// Also draw heat maps
        #[arg(long, value_name = "FILE", value_parser = svg_path)]
        svg: Option<PathBuf>,
    },
    /// Draw legal positions, exactly uniformly
    Sample(sample::Arguments),
    /// Tell whether a position is legal, and name its dead groups
    #[command(after_help = "Examples:\n  boardcount go legal diagram.txt\n  boardcount go legal game.sgf --move 50")]
    Legal(legal::Arguments),
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::Count(arguments) => count::run(arguments, session),
        Command::Estimate { size } => count::estimate(size, session),
        Command::Recurrence { width, digits } => table::recurrence(width, digits, session),
        Command::Stones { board, by_colour: true, .. } => statistics::colours(&board.read(session)?, session),
        Command::Stones { board, svg, .. } => statistics::stones(&board.read(session)?, svg, session),
        Command::Occupancy { board, svg } => statistics::occupancy(&board.read(session)?, svg, session),
        Command::Sample(arguments) => sample::run(arguments, session),
        Command::Legal(arguments) => legal::run(arguments, session),
    }
}
