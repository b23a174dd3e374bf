//! `boardcount mines`.

mod advise;
mod cell_list;
mod constraints;
mod deduce;
mod explain;
mod games;
mod generate;
mod hint;
mod patterns;
mod position;
mod questions;
mod replays;
mod solve;

use std::fmt::Display;

use boardcount::mines::{DEFAULT_TIME_LIMIT, GridStyle};
use boardcount::{Control, Result};

use super::session::Session;
use position::{POSITION_HELP, PositionArguments};

#[derive(clap::Subcommand)]
pub enum Command {
    /// The chance of a mine on each cell and the exact number of layouts; with no mine total, the certain cells
    #[command(after_help = POSITION_HELP)]
    Solve(solve::Solve),
    /// The easiest certain cell, or the one that you ask about, with a proof
    #[command(after_help = POSITION_HELP)]
    Hint(hint::Hint),
    /// All safe cells, or else the guess that best wins the game, and how other guesses compare
    #[command(after_help = POSITION_HELP)]
    Advise(advise::Advise),
    /// How the layouts add up, region by region, and where the naive odds mislead
    #[command(after_help = POSITION_HELP)]
    Explain(PositionArguments),
    /// Joint and conditional odds: if this is a mine, what of that?
    #[command(after_help = "Example:\n  boardcount mines odds position.mine --mine 4,2 --if-mine 2,4")]
    Odds(questions::OddsArguments),
    /// The numbers that one cell could show, and the cells that go with it or exclude it
    Cell(questions::OneCell),
    /// Unavoidable 50/50s, dead cells, and cells that always go together
    Patterns(PositionArguments),
    /// Play seeded games by the solver's advice, and report the win rate
    #[command(after_help = "Example:\n  boardcount mines play 30x16x99 --games 10000")]
    Play(games::Play),
    /// Make boards that need no guess, of any difficulty or a given one
    #[command(after_help = "Example:\n  boardcount mines generate expert -n 10 --difficulty chain --write board.mbf")]
    Generate(generate::Generate),
    /// Whether a layout needs a guess, where, and the hardest reasoning that it takes
    Grade(replays::Grade),
    /// The risk of each click of a replay, its needless guesses and better moves, and its luck
    Review(replays::Review),
    /// Odds and proofs for any neighbourhood, from constraints like "a b c = 1"
    #[command(after_help = constraints::HELP)]
    Constraints(constraints::Arguments),
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::Solve(arguments) => solve::solve(&arguments, session),
        Command::Hint(arguments) => hint::hint(&arguments, session),
        Command::Advise(arguments) => advise::advise(&arguments, session),
        Command::Explain(position) => explain::explain(&position, session),
        Command::Odds(arguments) => questions::odds(&arguments, session),
        Command::Cell(arguments) => questions::cell(&arguments, session),
        Command::Patterns(position) => patterns::patterns(&position, session),
        Command::Play(arguments) => games::play(&arguments, session),
        Command::Generate(arguments) => generate::generate(&arguments, session),
        Command::Grade(arguments) => replays::grade(&arguments, session),
        Command::Review(arguments) => replays::review(&arguments, session),
        Command::Constraints(arguments) => constraints::constraints(&arguments, session),
    }
}

/// The control for the jobs that answer one question. They share the default time limit, as they would the user's.
fn question_control(session: &Session) -> Control<'_> {
    let control = session.control();
    if control.time_limit().is_some() { control } else { control.with_shared_time_limit(DEFAULT_TIME_LIMIT) }
}

/// Streams a text that has its own line ends to stdout.
fn print_lines(session: &Session, text: impl Display) -> Result<()> {
    session.write_stdout(|stdout| write!(stdout, "{text}"))
}

/// Grids have colours on a terminal, and use its whole width.
fn grid_style() -> GridStyle {
    let columns = console::Term::stdout().size_checked().map_or(cell_list::COLUMNS, |(_, columns)| columns.into());
    GridStyle { columns, colour: console::colors_enabled(), chosen: None }
}
