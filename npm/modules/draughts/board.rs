//! Variants, boards and moves.

use boardcount::Size;
use boardcount::draughts::{self, Colour, Duplicates, Square, Variant};
use boardcount_npm::{Control, Result, argument, big_integer, decode, decode_or_default, encode, run};
use js_sys::{BigInt, Reflect};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The names of the variants.
#[wasm_bindgen]
pub fn variants() -> Vec<String> {
    Variant::all().map(|variant| variant.name.to_owned()).collect()
}

/// A side. White sits at the bottom.
#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Colour> for Side {
    fn from(colour: Colour) -> Self {
        [Self::White, Self::Black][colour as usize]
    }
}

impl From<Side> for Colour {
    fn from(side: Side) -> Self {
        Self::BOTH[side as usize]
    }
}

/// Which game a board starts with.
#[derive(Default, Deserialize, Serialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct BoardOptions {
    /// One of `variants()`, or a PDN GameType. By default it is international.
    pub(crate) variant: Option<String>,
    /// Another size than the variant's, like `12x12`.
    pub(crate) size: Option<String>,
    /// By default it is the start position.
    pub(crate) fen: Option<String>,
}

/// A man or a king.
#[derive(Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Piece {
    side: Side,
    is_king: bool,
}

/// A played square, and what stands on it.
#[derive(Serialize, Tsify)]
pub struct SquareView {
    /// Its number, from 1.
    square: u16,
    /// As moves write it, such as `32` or `c3`.
    name: String,
    /// Its column and row as White sees them, from 0 at the top left.
    x: usize,
    y: usize,
    #[tsify(optional)]
    piece: Option<Piece>,
}

/// A legal move.
#[derive(Serialize, Tsify)]
pub struct Move {
    /// Its PDN, which `play` takes.
    text: String,
    from: u16,
    to: u16,
    /// The squares on which the piece lands, `to` last.
    route: Vec<u16>,
    captured: Vec<u16>,
    crowns: bool,
}

/// How a game has ended.
#[derive(Serialize, Tsify)]
pub struct Outcome {
    /// There is none in a draw.
    #[tsify(optional)]
    winner: Option<Side>,
    /// Such as `White has won` or `drawn by repetition`.
    text: String,
}

/// A game of any variant and size: a position, the moves that led to it, and the counts toward a draw.
#[wasm_bindgen]
pub struct Board(pub(crate) draughts::Board);

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<Ts<BoardOptions>>) -> Result<Self> {
        let BoardOptions { variant, size, fen } = decode_or_default("options", options)?;
        let variant = variant.map_or(Ok(Variant::default()), |name| name.parse())?;
        let variant = variant.with_size(size.map_or(Ok(variant.size), |size| size.parse::<Size>())?);
        Ok(Self(fen.map_or_else(|| draughts::Board::new(variant), |fen| draughts::Board::from_fen(variant, &fen))?))
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.0.grid().size().width
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.0.grid().size().height
    }

    /// The position, with the counters that matter to its moves or to a draw.
    #[wasm_bindgen(getter)]
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// The side to move.
    #[wasm_bindgen(getter)]
    pub fn mover(&self) -> Result<Ts<Side>> {
        encode(self.0.mover().into())
    }

    /// How the game has ended, if it has.
    #[wasm_bindgen(getter)]
    pub fn outcome(&self) -> Result<Option<Ts<Outcome>>> {
        let describe = |outcome: draughts::Outcome| {
            let winner = if let draughts::Outcome::Win(side) = outcome { Some(side.into()) } else { None };
            encode(Outcome { winner, text: outcome.to_string() })
        };
        self.0.outcome().map(describe).transpose()
    }

    /// Every played square, in order.
    pub fn squares(&self) -> Result<Vec<Ts<SquareView>>> {
        let grid = self.0.grid();
        let view = |square: Square| {
            let ((x, y), name) = (grid.coordinates(square), grid.name(square).to_string());
            let piece = self.0.get(square).map(|piece| Piece { side: piece.colour.into(), is_king: piece.is_king });
            encode(SquareView { square: square.number(), name, x, y, piece })
        };
        grid.squares().map(view).collect()
    }

    /// Puts `piece` on `square`, or empties it, and starts a new game from there.
    pub fn set(&mut self, square: f64, piece: Option<Ts<Piece>>) -> Result<()> {
        let piece = piece.map(|piece| decode("piece", &piece)).transpose()?;
        let piece = piece.map(|Piece { side, is_king }| draughts::Piece { colour: side.into(), is_king });
        Ok(self.0.set(self.0.grid().check(argument("square", square)?)?, piece)?)
    }

    /// Gives the move to `side`, and starts a new game from there.
    #[wasm_bindgen(js_name = setMover)]
    pub fn set_mover(&mut self, side: Ts<Side>) -> Result<()> {
        self.0.set_mover(decode("side", &side)?.into());
        Ok(())
    }

    /// The legal moves.
    pub fn moves(&self) -> Result<Vec<Ts<Move>>> {
        let moves = self.0.routes(Duplicates::Drop)?.into_iter().zip(self.0.move_texts(Duplicates::Drop)?);
        moves
            .map(|((legal, route), text)| {
                let (from, to, crowns) = (legal.from.number(), legal.to.number(), legal.crowns);
                let (route, captured) =
                    (route.into_iter().map(Square::number), legal.captured.iter().map(Square::number));
                encode(Move { text, from, to, route: route.collect(), captured: captured.collect(), crowns })
            })
            .collect()
    }

    /// Plays a `Move`, or one move or several as people write them. If one is illegal, the board stays as it was.
    pub fn play(&mut self, #[wasm_bindgen(unchecked_param_type = "string | Move")] moves: JsValue) -> Result<()> {
        let text = Reflect::get(&moves, &"text".into()).unwrap_or(moves);
        Ok(self.0.play_text(&argument::<String>("moves", text)?)?)
    }

    /// Takes back the last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    /// The moves played since the game started.
    pub fn history(&self) -> Result<Vec<String>> {
        Ok(self.0.history_texts()?)
    }

    /// The game so far as PDN.
    pub fn pdn(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&draughts::pdn::GameRecord::from_board(&self.0)?.to_pdn()).into_owned())
    }

    /// The number of sequences of exactly `depth` legal moves. Draw rules are ignored.
    pub fn perft(&self, depth: f64, options: Option<Ts<PerftOptions>>, control: Option<Ts<Control>>) -> Result<BigInt> {
        let (depth, PerftOptions { hash, keep_duplicates }) =
            (argument("depth", depth)?, decode_or_default("options", options)?);
        let duplicates = if keep_duplicates { Duplicates::Keep } else { Duplicates::Drop };
        let options = draughts::PerftOptions { duplicates, table: hash.map(boardcount::Bytes), checkpoint: None };
        Ok(big_integer(&run(control, |control| self.0.perft(depth, &options, control))?))
    }
}

/// How perft counts.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct PerftOptions {
    /// The most bytes for merging equal positions, or 0 for no merging. The count is exact at any size.
    hash: Option<u64>,
    /// Whether captures that differ only in their route count once for each route.
    keep_duplicates: bool,
}
