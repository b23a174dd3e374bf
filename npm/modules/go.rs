//! `boardcount/go`: legal Go positions.

use boardcount::{Coordinates as Place, Size, go};
use boardcount_npm::{
    Control, Result, Source, Thrown, big_integer, decode, decode_or_default, encode, run, seed_or_fresh,
};
use js_sys::BigInt;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

fn main() {
    boardcount_npm::start();
}

#[wasm_bindgen(typescript_custom_section)]
const PLACE_TYPE: &str = "/** A point, from 0 at the top left. */\nexport type Place = [x: number, y: number];";

/// A set of Go positions: a grid whose points are free or fixed. With no free point it is one position.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Board {
    width: usize,
    height: usize,
    /// A character for each point, row by row: `?` free, `.` empty, `X` black, `O` white, `#` off the board. By
    /// default all are free.
    #[tsify(optional)]
    points: Option<String>,
}

impl From<&go::Board> for Board {
    fn from(board: &go::Board) -> Self {
        let Size { width, height } = board.size();
        Self { width, height, points: Some(board.points().iter().map(|point| point.symbol()).collect()) }
    }
}

fn library_board(board: &Ts<Board>) -> Result<go::Board> {
    use go::Point::{Black, Empty, Free, Off, White};
    let Board { width, height, points } = decode("board", board)?;
    let Some(points) = points else { return Ok(go::Board::new(Size::new(width, height))?) };
    let point = |symbol| {
        let point = [Free, Empty, Black, White, Off].into_iter().find(|point| point.symbol() == symbol);
        point.ok_or_else(|| Thrown::invalid("points", format_args!("'{symbol}' is none of ? . X O #")))
    };
    Ok(go::Board::from_points(Size::new(width, height), points.chars().map(point).collect::<Result<_>>()?)?)
}

/// How to read a board.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ReadOptions {
    /// By default the format is recognised.
    #[tsify(type = r#""plain" | "csv" | "sgf" | "sensei" | "gnugo" | "leela" | "katago" | "sgfmill""#)]
    format: Option<String>,
    /// Which game or diagram to read, from 1.
    game: Option<usize>,
    /// The last move to play. By default all are played.
    move_number: Option<usize>,
}

/// Reads a diagram or an SGF file.
#[wasm_bindgen]
pub fn parse(source: &Source, options: Option<Ts<ReadOptions>>) -> Result<Ts<Board>> {
    let (given, mut options) = (decode_or_default("options", options)?, go::ReadOptions::default());
    options.format = given.format.map(|format| format.parse()).transpose()?;
    (options.game, options.move_number) = (given.game, given.move_number);
    encode(Board::from(&go::Board::parse(source.bytes()?, &options)?))
}

/// The board as a diagram.
#[wasm_bindgen]
pub fn format(board: Ts<Board>) -> Result<String> {
    Ok(library_board(&board)?.to_string())
}

/// The exact numbers of legal and illegal positions.
#[derive(Serialize, Tsify)]
pub struct Count {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "bigint")]
    legal: BigInt,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "bigint")]
    illegal: BigInt,
    /// The share that is legal, like `2.34354851472781e-1`. It is a string, as it may be too small for a number.
    fraction: String,
}

/// Counts the positions in which every group has a liberty. A board that does not fit in memory is refused at once.
#[wasm_bindgen]
pub fn count(board: Ts<Board>, control: Option<Ts<Control>>) -> Result<Ts<Count>> {
    let board = library_board(&board)?;
    let count = run(control, |control| go::count(&board, control))?;
    let fraction = count.fraction().to_string();
    encode(Count { legal: big_integer(&count.legal), illegal: big_integer(&count.illegal), fraction })
}

/// The legal positions with 0, 1, 2, ... stones.
#[wasm_bindgen(js_name = countByStones)]
pub fn count_by_stones(board: Ts<Board>, control: Option<Ts<Control>>) -> Result<Vec<BigInt>> {
    let board = library_board(&board)?;
    Ok(run(control, |control| go::count_by_stones(&board, control))?.counts().iter().map(big_integer).collect())
}

/// For each point, row by row, three chances over all legal positions: that it is empty, black and white.
#[wasm_bindgen]
pub fn occupancy(board: Ts<Board>, control: Option<Ts<Control>>) -> Result<Vec<f64>> {
    let board = library_board(&board)?;
    Ok(run(control, |control| go::occupancy(&board, control))?.probabilities().concat())
}

/// Which positions to draw.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct SampleOptions {
    /// How many; by default 1.
    count: Option<u32>,
    /// A seed gives the same positions as on the command line. By default it is fresh.
    seed: Option<u64>,
}

/// Draws legal positions, each exactly as likely as any other.
#[wasm_bindgen]
pub fn sample(
    board: Ts<Board>,
    options: Option<Ts<SampleOptions>>,
    control: Option<Ts<Control>>,
) -> Result<Vec<Ts<Board>>> {
    let SampleOptions { count, seed } = decode_or_default("options", options)?;
    let (mut sampler, mut all) = (go::Sampler::new(&library_board(&board)?, seed_or_fresh(seed))?, Vec::new());
    run(control, |control| {
        sampler.draw_many(count.unwrap_or(1).into(), control, |drawn| {
            all.push(encode(Board::from(&drawn)));
            Ok(())
        })
    })?;
    all.into_iter().collect()
}

/// Connected stones of one colour.
#[derive(Serialize, Tsify)]
pub struct Group {
    #[tsify(type = r#""X" | "O""#)]
    colour: char,
    stones: Vec<Place>,
}

/// The groups that touch no empty or free point. A position is legal if there are none.
#[wasm_bindgen(js_name = deadGroups)]
pub fn dead_groups(board: Ts<Board>) -> Result<Vec<Ts<Group>>> {
    let board = library_board(&board)?;
    board.dead_groups().map(|group| encode(Group { colour: group.colour.symbol(), stones: group.stones })).collect()
}
