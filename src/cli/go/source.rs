//! The board that a command is asked about.

use std::path::{Path, PathBuf};

use boardcount::go::{Board, Format, ReadOptions, Sizes};
use boardcount::{Error, ErrorKind, Result, Size};

use crate::cli::session::Session;

/// A board by its size, or from a file.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("board").args(["size", "diagram"]).required(true))]
pub struct BoardSource {
    /// The size of a board with no fixed points, like 9x9; `count` also takes a range, like 9x1..400
    #[arg(value_name = "WxH", value_parser = parse_size, conflicts_with_all = ["format", "game", "move_number"])]
    size: Option<OpenBoards>,
    /// A file with a board: a diagram (? free, . empty, X black, O white, # off the board), SGF, or any other --format
    #[arg(long, value_name = "FILE")]
    diagram: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone)]
enum OpenBoards {
    One(Size),
    Range(Sizes),
}

impl BoardSource {
    pub fn size(&self) -> Option<Size> {
        if let Some(OpenBoards::One(size)) = self.size { Some(size) } else { None }
    }

    pub fn range(&self) -> Option<&Sizes> {
        if let Some(OpenBoards::Range(sizes)) = &self.size { Some(sizes) } else { None }
    }

    pub fn read(&self, session: &Session) -> Result<Board> {
        match (&self.diagram, self.size()) {
            (Some(path), _) => self.reading.read(path, session),
            (None, Some(size)) => Board::new(size),
            (None, None) => Err(Error::new(ErrorKind::InvalidArgument, "only `go count` takes a range of sizes")),
        }
    }
}

/// How a file is read.
#[derive(clap::Args)]
pub struct Reading {
    /// The file's format: plain, csv, sgf, sensei, gnugo, leela, katago or sgfmill [default: told by its marks]
    #[arg(long)]
    format: Option<Format>,
    /// Which game or diagram of the file to read, from 1 [default: the first game, or the only diagram]
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Take the position after move N, or with 0 that before the first move [default: after the last]
    #[arg(long = "move", value_name = "N")]
    move_number: Option<usize>,
}

impl Reading {
    pub fn read(&self, path: &Path, session: &Session) -> Result<Board> {
        let mut options = ReadOptions::default();
        (options.format, options.game, options.move_number) = (self.format, self.game, self.move_number);
        let text = session.read_bytes(path)?;
        session.watchdog().wait_on(|| Board::parse(text, &options)).map_err(|error| error.at(path.display()))
    }
}

fn parse_size(text: &str) -> Result<OpenBoards, String> {
    let parsed =
        if Sizes::is_range(text) { text.parse().map(OpenBoards::Range) } else { text.parse().map(OpenBoards::One) };
    let is_file = || Path::new(text).is_file();
    parsed.map_err(|error: Error| match text.split_once(['x', 'X']) {
        _ if is_file() => "a file goes after --diagram".into(),
        Some((width, "n" | "N")) => format!("for a table of counts, give the range of heights, like {width}x1..100"),
        _ => error.to_string(),
    })
}
