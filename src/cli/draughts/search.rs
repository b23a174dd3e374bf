//! `boardcount draughts search`.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::Duration;

use boardcount::Result;
use boardcount::draughts::Board;
use boardcount::draughts::search::{Limits, Line, Score, SearchResult};
use itertools::Itertools;
use serde_json::json;

use super::position::PositionArguments;
use crate::cli::engine::EngineArguments;
use crate::cli::options::parse_seconds;
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Arguments {
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Limits::MAX_DEPTH.into()))]
    depth: Option<u32>,
    /// Search for this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Search this many positions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Give this many of the best moves, each with its score and line
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    multipv: u32,
    /// Choose only among these moves, like "32-28 33-29"
    #[arg(long, value_name = "MOVES")]
    root_moves: Option<String>,
    #[command(flatten)]
    engine: EngineArguments,
    #[command(flatten)]
    position: PositionArguments,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<()> {
    let &Arguments { depth, nodes, time, .. } = arguments;
    let board = arguments.position.board(session)?;
    let root_moves = arguments.root_moves.as_ref().map_or(Ok(Vec::new()), |text| board.parse_alternatives(text))?;
    let multipv = arguments.multipv as usize;
    let limits =
        Limits { depth, nodes, time, analyse: true, multipv, root_moves, ..Limits::default() }.or_default_time();
    let shows_iterations = io::stderr().is_terminal();
    let found = arguments.engine.engine(0)?.search_with(&board, &limits, &session.control(), &mut |found| {
        for Line { moves, score, .. } in found.lines.iter().filter(|_| shows_iterations) {
            let texts = board.line_texts(moves).unwrap_or_default();
            session.tell(format_args!("{:>2}  {score:>6}  {}", found.depth, texts.join(" ")));
        }
        ControlFlow::Continue(())
    })?;
    report(&board, &found, session)
}

fn report(board: &Board, found: &SearchResult, session: &Session) -> Result<()> {
    let SearchResult { score, depth, nodes, time, .. } = found;
    let named = |line: &Line| board.line_texts(&line.moves).map(|texts| (line.score, texts));
    let lines: Vec<_> = found.lines.iter().map(named).try_collect()?;
    let json = || {
        let object = |score: Score, line: &[String]| json!({ "move": line.first(), "score": score.men(), "pv": line, "plies": score.plies_to_end() });
        let mut all = object(*score, lines.first().map_or(&[], |(_, line)| line));
        (all["depth"], all["nodes"], all["seconds"]) = (json!(depth), json!(nodes), json!(time.as_secs_f64()));
        all["lines"] = lines.iter().map(|(score, line)| object(*score, line)).collect();
        all
    };
    let text = |(score, line): &(Score, Vec<String>)| {
        format!("move   {}\nscore  {score}\nline   {}\n", line[0], line.join(" "))
    };
    session.report(json, || match board.outcome().filter(|_| lines.is_empty()) {
        Some(outcome) => format!("no move: {outcome}"),
        None => format!("{}depth  {depth}, {nodes} nodes in {time:.2?}", lines.iter().map(text).join("\n")),
    })
}
