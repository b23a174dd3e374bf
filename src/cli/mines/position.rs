//! The arguments that name a position or a cell.

use std::path::{Path, PathBuf};

use boardcount::mines::{Board, Format, ReadOptions, Replay, Symbols};
use boardcount::{Coordinates, Error, ErrorKind, Result};

use crate::cli::files;
use crate::cli::session::Session;

pub const POSITION_HELP: &str = "\
A position is a line WxHxM (width, height, mines), then rows of 0 to 8, H (covered) and F (flag):
  4x3x2
  01HH
  01HH
  01HH
Typed grids, minesweepr's text and our own printed grid are read too, and so are replays
(.avf, .rmv, .mvf, .evf) and game IDs of Simon Tatham's Mines.
Cells are (x,y), from (0,0) at the top left.
The time limit is 30 seconds unless --time-limit sets another.";

#[derive(clap::Args)]
pub struct PositionArguments {
    /// The position, or a replay or a game ID; - is stdin
    file: PathBuf,
    /// In a replay, take the position just before this click, from 1 [default: the last position]
    #[arg(long, value_name = "N")]
    click: Option<usize>,
    #[command(flatten)]
    reading: Reading,
    /// Take flags as mines, not as covered cells
    #[arg(long)]
    trust_flags: bool,
}

/// How to read a grid.
#[derive(clap::Args)]
pub struct Reading {
    /// The mine total, flagged mines included, in place of the header's
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// The game's counter, which is the mine total less the flags
    #[arg(long, value_name = "N", conflicts_with = "mines", allow_negative_numbers = true)]
    mines_left: Option<isize>,
    /// mine, minesweepr, grid or printed [default: recognised from the text]
    #[arg(long, value_name = "FORMAT")]
    format: Option<Format>,
    /// Your own symbols, like '.=covered,x=flag,blank=0'. A meaning is covered, flag, mine or 0 to 8
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    symbols: Vec<String>,
}

impl Reading {
    pub fn options(&self) -> Result<ReadOptions> {
        let symbols: Symbols = self.symbols.join(",").parse().map_err(|error: Error| error.at("--symbols"))?;
        Ok(ReadOptions { format: self.format, symbols, mines: self.mines, mines_left: self.mines_left })
    }
}

impl PositionArguments {
    pub fn read(&self, session: &Session) -> Result<Board> {
        let options = self.reading.options()?;
        let bytes = session.read_bytes(&self.file)?;
        let mut board = if Replay::recognises(&bytes) {
            let replay = read_replay(&self.file, &bytes, &options, session)?;
            options.with_total(replay.position(self.click).map_err(|error| error.at(self.file.display()))?)?
        } else if self.click.is_some() {
            let message = "--click needs a replay or a game ID, but this is a position";
            return Err(Error::new(ErrorKind::InvalidArgument, message).at(self.file.display()));
        } else {
            let text = files::into_text(bytes, &self.file)?;
            // Parsing does not check the time.
            let parsed = session.watchdog().wait_on(|| Board::parse(&text, options));
            parsed.map_err(|error| error.at(self.file.display()))?
        };
        if self.trust_flags {
            board.trust_flags();
        }
        Ok(board)
    }
}

/// Reads the `bytes` of `file` as a replay or a layout, and passes its warnings on.
pub fn read_replay(file: &Path, bytes: &[u8], options: &ReadOptions, session: &Session) -> Result<Replay> {
    let replay = session.watchdog().wait_on(|| Replay::read_with(bytes, options));
    let replay = replay.map_err(|error| error.at(file.display()))?;
    replay.warnings().iter().for_each(|warning| session.tell(format_args!("warning: {}: {warning}", file.display())));
    Ok(replay)
}

pub fn parse_place(text: &str) -> Result<Coordinates, &'static str> {
    let numbers = text.trim_matches(['(', ')', ' ']).split_once(',');
    let place = numbers.and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    place.ok_or("write a cell as X,Y, like 3,0")
}
