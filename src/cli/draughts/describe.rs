//! The commands that only look: `moves`, `show`, `layout` and `variants`.

use std::path::PathBuf;

use boardcount::Result;
use boardcount::draughts::{Board, Duplicates, Grid, Layout, Orientation, PictureOptions, Variant};
use itertools::Itertools;
use serde_json::json;

use super::position::{DuplicatesArgument, PositionArguments, VariantArguments};
use crate::cli::files::write_picture;
use crate::cli::json::object;
use crate::cli::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the legal moves
    Moves {
        #[command(flatten)]
        duplicates: DuplicatesArgument,
        #[command(flatten)]
        position: PositionArguments,
    },
    /// Draw a position, and say whether the game is over
    Show(ShowArguments),
    /// Draw a numbering of the squares as bits, for a bitboard of your own
    Layout {
        /// The number of unused columns that stop shifts from wrapping round
        #[arg(long, value_name = "N", default_value_t = 1)]
        ghosts: usize,
        /// Turn the board clockwise by 0, 90, 180 or 270 [default: the turn with the fewest bits]
        #[arg(long, value_name = "DEGREES")]
        rotation: Option<u32>,
        #[command(flatten)]
        variant: VariantArguments,
    },
    /// List the variants and their other names
    Variants,
}

#[derive(clap::Args)]
pub struct ShowArguments {
    /// Also write the board as an SVG picture
    #[arg(long, value_name = "FILE", value_parser = crate::cli::files::svg_path)]
    svg: Option<PathBuf>,
    /// Show the squares' numbers or names
    #[arg(long)]
    numbers: bool,
    /// Show the board as Black sees it
    #[arg(long)]
    flip: bool,
    /// Draw this legal move's route in the picture, in place of the last move's
    #[arg(long, value_name = "MOVE", requires = "svg")]
    route: Option<String>,
    #[command(flatten)]
    position: PositionArguments,
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::Moves { duplicates, position } => moves(&position.board(session)?, duplicates.get(), session),
        Command::Show(arguments) => show(&arguments, session),
        Command::Layout { ghosts, rotation, variant } => {
            layout(&Grid::new(&variant.variant())?, ghosts, rotation, session)
        }
        Command::Variants => variants(session),
    }
}

fn moves(board: &Board, duplicates: Duplicates, session: &Session) -> Result<()> {
    let moves = board.move_texts(duplicates)?;
    if moves.is_empty() && !session.wants_json() {
        session.tell(format_args!("{} has no move", board.mover()));
        return Ok(());
    }
    session.report(|| object! { moves: &moves, fen: board.fen() }, || moves.iter().format("\n"))
}

fn show(arguments: &ShowArguments, session: &Session) -> Result<()> {
    let board = arguments.position.board(session)?;
    let route = arguments.route.as_ref().map(|text| board.parse_move(text)).transpose()?;
    let picture = board.picture(&PictureOptions { with_names: arguments.numbers, flipped: arguments.flip, route })?;
    if write_picture(arguments.svg.as_deref(), session, || &picture)? {
        return Ok(());
    }
    let outcome = board.outcome().map(|outcome| outcome.to_string());
    let state = outcome.clone().unwrap_or(format!("{} to move", board.mover()));
    session.report(
        || json!({ "fen": board.fen(), "outcome": outcome }),
        || format!("{}\n{}\n{state}", picture.diagram(), board.fen()),
    )
}

fn layout(grid: &Grid, ghosts: usize, rotation: Option<u32>, session: &Session) -> Result<()> {
    let layout = match rotation {
        Some(degrees) => Layout::new(grid, ghosts, Orientation::turned(degrees)?)?,
        None => Layout::narrowest(grid, ghosts, false)?,
    };
    let (bits, rotation, pitch) = (layout.bits(), layout.orientation().degrees(), layout.pitch());
    let squares = grid.squares().map(|square| layout.bit(square));
    session.report(
        || json!({ "bits": bits, "rotation": rotation, "pitch": pitch, "bit_of_square": squares.collect_vec() }),
        || format!("{layout}\n{bits} bits, rotation {rotation}, pitch {pitch}"),
    )
}

fn variants(session: &Session) -> Result<()> {
    let object = |variant: Variant| {
        let (size, aliases) = (variant.size.to_string(), variant.aliases());
        json!({ "name": variant.name, "size": size, "game_type": variant.game_type, "aliases": aliases })
    };
    let line = |variant: Variant| {
        let number = variant.game_type.map(|number| number.to_string());
        let others = number.as_deref().into_iter().chain(variant.aliases().iter().copied()).join(", ");
        format!("{:<14} {:<6} {others}", variant.name, variant.size.to_string()).trim_end().to_owned()
    };
    session.report(
        || json!({ "variants": Variant::all().map(object).collect_vec() }),
        || Variant::all().map(line).join("\n"),
    )
}
