//! `boardcount draughts annotate`.

use std::path::PathBuf;

use boardcount::draughts::endgame::Tables;
use boardcount::draughts::pdn::{Entry, Reader};
use boardcount::draughts::search::{AnnotateOptions, annotate};
use boardcount::{Error, ErrorKind, Result};
use serde_json::json;

use super::position::VariantArguments;
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Arguments {
    /// The PDN file, or - for stdin
    file: PathBuf,
    /// Only this game of the file, from 1 [default: all]
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Search this many positions for each move [default: what takes a few seconds for a game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// A folder of endgame tables, from `boardcount draughts endgame build`
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArguments,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<()> {
    let tables = arguments.tables.as_ref().map(Tables::open).transpose()?;
    let options = AnnotateOptions { nodes: arguments.nodes, tables };
    let mut reader = Reader::new(session.open(&arguments.file)?, &arguments.variant.read_options(), session.control());
    let (mut games, mut bad_games, mut for_json) = (0, 0, Vec::new());
    let mut write = |entry: Entry| {
        games += 1;
        let pdn = match &entry.record {
            Ok(record) => annotate(record, &options, &session.control())?.to_pdn(),
            Err(error) => {
                bad_games += 1;
                session.tell(error);
                entry.to_pdn()?
            }
        };
        if session.wants_json() {
            for_json.extend(pdn);
            return Ok(());
        }
        session.write_stdout(|stdout| stdout.write_all(&pdn))
    };
    match arguments.game {
        Some(number) => write(reader.game(number).map_err(|error| error.at(arguments.file.display()))?.into())?,
        None => reader.try_for_each(|entry| write(entry?))?,
    }
    if games == 0 {
        return Err(Error::new(ErrorKind::InvalidArgument, "the file holds no game").at(arguments.file.display()));
    }
    if session.wants_json() {
        session.print_json(&json!({ "games": games, "pdn": String::from_utf8_lossy(&for_json) }))?;
    }
    super::games::require_no_bad_games(bad_games, games)
}
