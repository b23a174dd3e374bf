//! `boardcount draughts solve`.

use boardcount::Result;
use boardcount::draughts::search::solve;
use itertools::Itertools;
use serde_json::json;

use super::position::PositionArguments;
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Arguments {
    /// The position as a FEN, in place of --fen
    #[arg(value_name = "POSITION", conflicts_with_all = ["fen", "game_file"])]
    problem: Option<String>,
    /// The game must be won within this many plies, the moves of both sides counted
    #[arg(long, value_name = "N")]
    plies: u32,
    #[command(flatten)]
    position: PositionArguments,
}

pub fn run(Arguments { problem, plies, position }: Arguments, session: &Session) -> Result<()> {
    let board = position.or_fen(problem).board(session)?;
    let wins = solve(&board, plies, &session.control())?;
    let lines: Vec<_> = wins.iter().map(|win| board.line_texts(&win.moves)).try_collect()?;
    let object = |line: &Vec<String>| json!({ "move": line[0], "plies": line.len(), "pv": line });
    let text = || match board.outcome() {
        Some(outcome) => format!("the game is over: {outcome}"),
        None if wins.is_empty() => format!("no forced win within {plies} {}", if plies == 1 { "ply" } else { "plies" }),
        None => wins.iter().zip(&lines).map(|(win, line)| format!("{}: {}", win.score, line.join(" "))).join("\n"),
    };
    session.report(|| json!({ "wins": lines.iter().map(object).collect_vec() }), text)
}
