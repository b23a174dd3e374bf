//! `mines generate`.

use std::path::{Path, PathBuf};

use boardcount::mines::{self, Cell, Difficulty, Game, GenerateOptions, GradedPuzzle, LayoutFormat};
use boardcount::{Coordinates, Error, ErrorKind, Result};
use serde::Serialize;

use super::games::FirstClick;
use super::position::parse_place;
use crate::cli::json::{List, object};
use crate::cli::options::fresh_seed;
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Generate {
    /// Width, height and mines, like 30x16x99; or beginner, intermediate or expert
    #[arg(value_name = "WxHxM")]
    game: Game,
    /// How many boards to make
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    boards: Option<u32>,
    /// The hardest reasoning that a board must need: single, pair, chain, cases or total [default: any]
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Difficulty>,
    /// The cell to click first [default: the middle]
    #[arg(long, value_name = "X,Y", value_parser = parse_place)]
    first: Option<Coordinates>,
    /// The same seed gives the same boards [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The rule for the first click
    #[arg(long, value_name = "RULE", default_value = "opening")]
    start: FirstClick,
    /// Save each board as a game that JSMinesweeper loads, in FILE.mine or FILE.mbf. With -n, the files are numbered
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    /// hill, jsminesweeper, mbf or tatham [default: hill; with --write, mbf or jsminesweeper by the file's name]
    #[arg(long, value_name = "FORMAT")]
    format: Option<LayoutFormat>,
}

impl Generate {
    fn format(&self) -> LayoutFormat {
        let ending = self.write.as_ref().map(|path| path.extension().unwrap_or_default().to_ascii_lowercase());
        self.format.unwrap_or(match ending {
            Some(ending) if ending == "mbf" || ending == "abf" => LayoutFormat::Mbf,
            Some(_) => LayoutFormat::JsMinesweeper,
            None => LayoutFormat::Hill,
        })
    }

    /// The file for board `number`, from 1. With -n, `board.mbf` becomes `board-01.mbf` and so on.
    fn numbered(&self, path: &Path, number: usize) -> PathBuf {
        let Some(boards) = self.boards else { return path.into() };
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:0digits$}", digits = boards.to_string().len()));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    }
}

pub fn generate(arguments: &Generate, session: &Session) -> Result<()> {
    let (format, path) = (arguments.format(), arguments.write.as_deref().filter(|path| *path != "-"));
    if format == LayoutFormat::Mbf && path.is_none() && (session.wants_json() || arguments.boards > Some(1)) {
        return Err(Error::new(ErrorKind::InvalidArgument, "MBF is binary and holds one board: give --write FILE"));
    }
    let options = GenerateOptions {
        first_click: arguments.first,
        difficulty: arguments.difficulty,
        boards: arguments.boards.unwrap_or(1) as usize,
        seed: arguments.seed.unwrap_or_else(fresh_seed),
    };
    let boards = mines::generate_series(&arguments.start.apply(arguments.game), &options, &session.control())?;
    for (number, GradedPuzzle { puzzle, difficulty, seed, .. }) in (1..).zip(&boards) {
        let (bytes, (x, y)) = (|| format.write(&puzzle.layout, puzzle.first_click), puzzle.first_click);
        let remark = format_args!("No guess is needed after ({x},{y})");
        if let Some(path) = path.map(|path| arguments.numbered(path, number)) {
            bytes().and_then(|bytes| session.write_file(&path, |file| file.write_all(&bytes)))?;
            let line = format_args!("{}: {remark}. Difficulty {difficulty}, seed {seed}.", path.display());
            session.ignore_closed_output(session.print_unless_json(line))?;
        } else if !session.wants_json() {
            bytes().and_then(|bytes| session.write_stdout(|stdout| stdout.write_all(&bytes)))?;
            match format {
                LayoutFormat::Hill => {
                    session.print(format_args!("{remark}; m marks the hidden mines. Seed {seed}."))?
                }
                _ => session.tell(format_args!("{remark}. Seed {seed}.")),
            }
        }
    }
    if !session.wants_json() {
        return Ok(());
    }
    let text_format = if format == LayoutFormat::Mbf { LayoutFormat::Hill } else { format };
    match arguments.boards {
        None => session.print_json(&board_json(&boards[0], text_format)),
        Some(_) => session.print_json(&object! {
            boards: List(|| boards.iter().map(|board| board_json(board, text_format))),
            seed: options.seed,
        }),
    }
}

fn board_json(GradedPuzzle { puzzle, difficulty, seed, .. }: &GradedPuzzle, format: LayoutFormat) -> impl Serialize {
    let layout = &puzzle.layout;
    object! {
        board: format.write(layout, puzzle.first_click).ok().and_then(|bytes| String::from_utf8(bytes).ok()),
        first_click: puzzle.first_click,
        mines: List(|| layout.places().filter(|&place| layout.get(place) == Some(Cell::Mine))),
        seed: seed,
        difficulty: difficulty.to_string(),
    }
}
