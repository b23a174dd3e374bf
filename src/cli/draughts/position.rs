//! The arguments that choose a variant and a position.

use std::ffi::OsString;
use std::io::Read;
use std::path::PathBuf;

use boardcount::draughts::pdn::{self, Entry, GameRecord, Reader};
use boardcount::draughts::{Board, Colouring, Duplicates, ReadOptions, Variant};
use boardcount::{Result, Size};

use crate::cli::session::Session;

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct VariantArguments {
    /// A name from `boardcount draughts variants`, or a PDN GameType [default: international, or as a game's tags say]
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// The board, width first [default: the variant's]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The played squares: standard or opposite
    #[arg(long, alias = "coloring", value_name = "WHICH", default_value = "standard")]
    colouring: Colouring,
}

impl VariantArguments {
    pub fn variant(&self) -> Variant {
        let variant = self.variant.unwrap_or_default();
        variant.with_size(self.size.unwrap_or(variant.size)).with_colouring(self.colouring)
    }

    /// How to read games: their tags choose the variant unless one of these arguments is given.
    pub fn read_options(&self) -> ReadOptions {
        let is_given = self.variant.is_some() || self.size.is_some() || self.colouring != Colouring::Standard;
        ReadOptions { variant: is_given.then(|| self.variant()) }
    }

    /// A function that warns of the first of the games given to it that may be meant for another board.
    pub fn doubt_teller(&self, session: &Session) -> impl FnMut(&Entry) {
        let mut is_settled = self.read_options().variant.is_some();
        move |entry| {
            if !is_settled && entry.record.as_ref().is_ok_and(GameRecord::may_be_for_8x8) {
                is_settled = true;
                session.tell(format_args!(
                    "warning: game {} is read as international, but uses no square past 32: for 8x8, give --variant",
                    entry.number
                ));
            }
        }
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
    /// Take the position from a game of this PDN file, or of stdin for -
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    game_file: Option<PathBuf>,
    /// Which game of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "game_file")]
    game: Option<usize>,
    /// The position after so many moves of the game's main line [default: all]
    #[arg(long, value_name = "N", requires = "game_file")]
    ply: Option<usize>,
    /// Moves to play first, like "32-28 19-23", or a PDN game
    #[arg(long)]
    moves: Option<OsString>,
}

impl PositionArguments {
    /// These arguments, with `fen` if they have none.
    pub fn or_fen(self, fen: Option<String>) -> Self {
        Self { fen: self.fen.or(fen), ..self }
    }

    /// The position, whose move lists keep to the session's budgets.
    pub fn board(&self, session: &Session) -> Result<Board> {
        self.board_with_ghosts(0, session)
    }

    pub fn board_with_ghosts(&self, ghosts: usize, session: &Session) -> Result<Board> {
        let mut board = match self.board_of_game_file(session)? {
            Some(board) if ghosts == 0 => board,
            Some(board) => new_board(*board.variant(), ghosts, Some(&board.fen()))?,
            None => new_board(self.variant_of_moves(session)?, ghosts, self.fen.as_deref())?,
        };
        board.set_control(session.control().without_progress());
        if let Some(moves) = &self.moves {
            board.play_text(&moves.to_string_lossy())?;
        }
        Ok(board)
    }

    fn board_of_game_file(&self, session: &Session) -> Result<Option<Board>> {
        let Some(path) = &self.game_file else { return Ok(None) };
        let reader = Reader::new(session.open(path)?, &self.variant.read_options(), session.control());
        let board = self.record(reader, session).and_then(|record| record.board_at(self.ply.unwrap_or(record.plies())));
        board.map(Some).map_err(|error| error.at(path.display()))
    }

    /// The chosen game. Of a bad one, it is the part before the fault, if that has the chosen ply.
    fn record(&self, mut reader: Reader<'_, impl Read>, session: &Session) -> Result<GameRecord> {
        let entry = reader.entry(self.game.unwrap_or(1))?;
        self.variant.doubt_teller(session)(&entry);
        let Err(fault) = &entry.record else { return entry.record };
        let start = entry.before_fault(&self.variant.read_options(), session.control());
        let start = start.filter(|start| self.ply.is_some_and(|ply| ply <= start.plies())).ok_or(fault.clone())?;
        session.tell(format_args!("warning: the game goes wrong later: {fault}"));
        Ok(start)
    }

    /// The variant that was given, or else the one that the tags of `--moves` name.
    fn variant_of_moves(&self, session: &Session) -> Result<Variant> {
        let options = self.variant.read_options();
        let tagged = self
            .moves
            .as_ref()
            .map(|moves| moves.as_encoded_bytes())
            .filter(|moves| options.variant.is_none() && moves.contains(&b'['));
        let first_game = tagged.and_then(|moves| Reader::new(moves, &options, session.control()).next());
        let named = first_game.transpose()?.map_or(Ok(None), |entry| pdn::variant_of(entry.tags()))?;
        Ok(named.unwrap_or(self.variant.variant()))
    }
}

fn new_board(variant: Variant, ghosts: usize, fen: Option<&str>) -> Result<Board> {
    let mut board = Board::with_ghosts(variant, ghosts)?;
    fen.map_or(Ok(()), |fen| board.set_fen(fen)).map(|()| board)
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
