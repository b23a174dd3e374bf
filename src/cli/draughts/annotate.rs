//! `boardcount draughts annotate`.

use std::path::PathBuf;

use boardcount::draughts::endgame::Tables;
use boardcount::draughts::pdn::{Entry, Mistake, Reader};
use boardcount::draughts::search::{AnnotateOptions, annotate, find_mistakes};
use boardcount::{Error, ErrorKind, Result};
use itertools::Itertools;
use serde_json::{Value, json};

use super::games;
use super::position::VariantArguments;
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Arguments {
    /// The PDN file, or - for stdin
    file: PathBuf,
    /// Only this game of the file, from 1 [default: all]
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// List only the mistakes, in place of the PDN
    #[arg(long)]
    mistakes: bool,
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
    let (mut games, mut bad_games, mut pdn_for_json, mut mistakes_for_json) = (0, 0, Vec::new(), Vec::new());
    let mut tell_doubt = arguments.variant.doubt_teller(session);
    let mut write = |entry: Entry| {
        games += 1;
        tell_doubt(&entry);
        let text = match &entry.record {
            Ok(record) if arguments.mistakes => {
                let mistakes = find_mistakes(record, &options, &session.control())?;
                if session.wants_json() {
                    mistakes_for_json.extend(mistakes.iter().map(|mistake| mistake_json(entry.number, mistake)));
                }
                mistakes_text(&entry, &mistakes).into()
            }
            Ok(record) => annotate(record, &options, &session.control())?.to_pdn(),
            Err(error) => {
                bad_games += 1;
                session.tell(error);
                if arguments.mistakes { Vec::new() } else { entry.to_pdn()? }
            }
        };
        if session.wants_json() {
            pdn_for_json.extend(text);
            return Ok(());
        }
        session.write_stdout(|stdout| stdout.write_all(&text))
    };
    match arguments.game {
        Some(number) => write(reader.entry(number).map_err(|error| error.at(arguments.file.display()))?)?,
        None => reader.try_for_each(|entry| write(entry?))?,
    }
    if games == 0 {
        return Err(Error::new(ErrorKind::InvalidArgument, "the file holds no game").at(arguments.file.display()));
    }
    if session.wants_json() {
        session.print_json(&match arguments.mistakes {
            true => json!({ "games": games, "mistakes": mistakes_for_json }),
            false => json!({ "games": games, "pdn": String::from_utf8_lossy(&pdn_for_json) }),
        })?;
    }
    games::require_no_bad_games(bad_games, games)
}

/// A line about the game, and one for each of its mistakes.
fn mistakes_text(entry: &Entry, mistakes: &[Mistake]) -> String {
    let line = |Mistake { ply, number, mover, played, mark, score, better_line, better_score, .. }: &Mistake| {
        let better = better_line.join(" ");
        format!(
            "  move {number} of {mover}, ply {ply}: {played}{mark} {score:+.2}; better is {better} {better_score:+.2}\n"
        )
    };
    let lines = if mistakes.is_empty() { "  no mistake found\n".into() } else { mistakes.iter().map(line).join("") };
    format!("{}\n{lines}", games::line(entry))
}

fn mistake_json(game: usize, mistake: &Mistake) -> Value {
    let Mistake { ply, number, mover, played, mark, score, better_line, better_score, .. } = mistake;
    json!({
        "game": game, "ply": ply, "number": number, "mover": mover.to_string().to_lowercase(), "move": played,
        "mark": mark, "score": score, "better_line": better_line, "better_score": better_score,
    })
}
