//! The arguments that choose a variant and a position.

use boardcount::draughts::{Board, Colouring, Duplicates, Variant};
use boardcount::{Result, Size};

use crate::cli::session::Session;

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct VariantArguments {
    /// A name from `boardcount draughts variants`, or a PDN GameType
    #[arg(long, value_name = "NAME", default_value = "international")]
    variant: Variant,
    /// The board, width first [default: the variant's]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The played squares: standard or opposite
    #[arg(long, alias = "coloring", value_name = "WHICH", default_value = "standard")]
    colouring: Colouring,
}

impl VariantArguments {
    pub fn variant(&self) -> Variant {
        self.variant.with_size(self.size.unwrap_or(self.variant.size)).with_colouring(self.colouring)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArguments {
    #[command(flatten)]
    variant: VariantArguments,
    /// The position, like W:W31,32,K45:B1-5 [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, like "32-28 19-23", or a PDN game
    #[arg(long)]
    moves: Option<String>,
}

impl PositionArguments {
    /// The position, whose move lists keep to the session's budgets.
    pub fn board(&self, session: &Session) -> Result<Board> {
        self.board_with_ghosts(0, session)
    }

    pub fn board_with_ghosts(&self, ghosts: usize, session: &Session) -> Result<Board> {
        let mut board = Board::with_ghosts(self.variant.variant(), ghosts)?;
        board.set_control(session.control().without_progress());
        if let Some(fen) = &self.fen {
            board.set_fen(fen)?;
        }
        if let Some(moves) = &self.moves {
            board.play_text(moves)?;
        }
        Ok(board)
    }
}

#[derive(clap::Args)]
pub struct DuplicatesArgument {
    /// Count each route of a capture, also when start, end and captured pieces agree
    #[arg(long)]
    keep_duplicates: bool,
}

impl DuplicatesArgument {
    pub fn get(&self) -> Duplicates {
        if self.keep_duplicates { Duplicates::Keep } else { Duplicates::Drop }
    }
}
