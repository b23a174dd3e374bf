//! `boardcount draughts endgame list`.

use std::io::{self, Write};
use std::ops::ControlFlow;

use boardcount::Result;
use boardcount::draughts::Colour;
use boardcount::draughts::endgame::{ListOptions, Listed, Material, Property, TableKind, Wdl};
use serde_json::json;

use super::Folder;
use crate::cli::draughts::position::VariantArguments;
use crate::cli::session::Session;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("property").required(true))]
pub struct Arguments {
    /// White, v, Black, with K for a king and M for a man: KKKvK, KMvMM
    material: Material,
    /// The positions with this value for the side to move: win, cursed-win, draw, blessed-loss or loss
    ///
    /// A cursed win is one that a draw rule takes away, and a blessed loss is the same for the other side.
    #[arg(long, group = "property")]
    value: Option<Wdl>,
    /// The longest wins of each side to move
    #[arg(long, group = "property")]
    longest: bool,
    /// The mutual zugzwangs, in which each side would do better if the other had to move
    #[arg(long, group = "property", conflicts_with = "to_move")]
    zugzwangs: bool,
    /// The tables that judge: results, conversion or distance [default: results, or distance with --longest]
    #[arg(long)]
    kind: Option<TableKind>,
    /// Only the positions with this side to move
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    to_move: Option<Side>,
    /// Leave out the positions with a capture pending
    #[arg(long)]
    no_captures: bool,
    /// Stop after N positions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    variant: VariantArguments,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<()> {
    let property = if arguments.longest { Property::LongestWin } else { Property::MutualZugzwang };
    let mut options = ListOptions::new(arguments.value.map_or(property, Property::Value));
    (options.kind, options.only_quiet) = (arguments.kind.unwrap_or(options.kind), arguments.no_captures);
    options.mover = arguments.to_move.map(|side| Colour::BOTH[side as usize]);
    let (tables, is_json) = (arguments.folder.tables()?, session.wants_json());
    session.write_stdout(|stdout| {
        let (mut count, mut written) = (0, Ok(()));
        let receiver = &mut |listed| {
            written = if is_json { write_json(stdout, &listed, count == 0) } else { write_line(stdout, &listed) };
            count += 1;
            if written.is_err() || Some(count) == arguments.limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        tables
            .list(arguments.variant.variant(), arguments.material, &options, &session.control(), receiver)
            .map_err(io::Error::other)?;
        written?;
        match is_json {
            true => writeln!(stdout, r#"{}],"count":"{count}"}}"#, if count == 0 { JSON_START } else { "" }),
            false => Ok(()),
        }
    })
}

/// The list is written as it is found, so its object is begun by hand.
const JSON_START: &str = r#"{"positions":["#;

fn write_json(stdout: &mut dyn Write, listed: &Listed, is_first: bool) -> io::Result<()> {
    let mut object = json!({ "fen": listed.fen, "value": listed.value.to_string(), "plies": listed.plies });
    listed.value_of_black.inspect(|value| object["black_to_move"] = value.to_string().into());
    write!(stdout, "{}{object}", if is_first { JSON_START } else { "," })
}

fn write_line(stdout: &mut dyn Write, listed: &Listed) -> io::Result<()> {
    write!(stdout, "{} {}", listed.fen, listed.value)?;
    listed.plies.map_or(Ok(()), |plies| write!(stdout, " {plies}"))?;
    listed.value_of_black.map_or(Ok(()), |value| write!(stdout, ", and for Black to move: {value}"))?;
    writeln!(stdout)
}
