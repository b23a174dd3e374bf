//! `boardcount mines`.

mod games;
mod grid;
mod questions;
mod solve;

use std::path::PathBuf;

use boardcount::Result;
use boardcount::mines::{Board, Point};

use super::files;
use super::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    /// The chance of a mine on each cell, and the exact number of layouts
    #[command(after_help = POSITION_HELP)]
    Solve(solve::Solve),
    /// All safe cells, or else the guess that best wins the game
    #[command(after_help = POSITION_HELP)]
    Advise(Position),
    /// How the layouts add up, region by region, and where the naive odds mislead
    #[command(after_help = POSITION_HELP)]
    Explain(Position),
    /// Joint and conditional odds: if this is a mine, what of that?
    #[command(after_help = "Example:\n  boardcount mines odds position.mine --mine 4,2 --if-mine 2,4")]
    Odds(questions::Odds),
    /// The numbers that one cell could show, and the cells that go with it or exclude it
    Cell(questions::OneCell),
    /// Unavoidable 50/50s, dead cells, and cells that always go together
    Patterns(Position),
    /// Play seeded games by the solver's advice, and report the win rate
    #[command(after_help = "Example:\n  boardcount mines play 30x16x99 --games 10000")]
    Play(games::Play),
    /// Make a board that needs no guess
    Generate(games::Generate),
}

const POSITION_HELP: &str = "\
A position is a line WxHxM (width, height, mines), then rows of 0 to 8, H (covered) and F (flag):
  4x3x2
  01HH
  01HH
  01HH
Typed grids and minesweepr's text are read too. Cells are (x,y), from (0,0) at the top left.
The time limit is 30 seconds unless --time-limit sets another.";

#[derive(clap::Args)]
pub struct Position {
    /// The position; - is stdin
    file: PathBuf,
    /// The mine total, flagged mines included, in place of the header's
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// Take flags as mines, not as covered cells
    #[arg(long)]
    trust_flags: bool,
}

impl Position {
    fn read(&self) -> Result<Board> {
        let text = files::read_text(&self.file)?;
        let mut board = Board::parse(&text, self.mines).map_err(|error| error.at(self.file.display()))?;
        if self.trust_flags {
            board.trust_flags();
        }
        Ok(board)
    }
}

fn parse_point(text: &str) -> Result<Point, &'static str> {
    let numbers = text.trim_matches(['(', ')', ' ']).split_once(',');
    let point = numbers.and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    point.ok_or("write a cell as X,Y, like 3,0")
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::Solve(arguments) => solve::solve(&arguments, session),
        Command::Advise(position) => solve::advise(&position, session),
        Command::Explain(position) => solve::explain(&position, session),
        Command::Odds(arguments) => questions::odds(&arguments, session),
        Command::Cell(arguments) => questions::cell(&arguments, session),
        Command::Patterns(position) => questions::patterns(&position, session),
        Command::Play(arguments) => games::play(&arguments, session),
        Command::Generate(arguments) => games::generate(&arguments, session),
    }
}
