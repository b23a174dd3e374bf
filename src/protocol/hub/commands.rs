//! The commands that take time: the search, and the counts that boardcount adds to the protocol.

use std::fmt;

use super::output::Output;
use super::position::HubPosition;
use super::syntax::{Arguments, Reply, word_list};
use crate::draughts::search::{Engine, Limits, SearchResult};
use crate::draughts::{Duplicates, Outcome, PerftOptions};
use crate::error::error;
use crate::{Control, ErrorKind, Result, go, mines};

/// Searches, with an `info` line for each iteration, and returns the `done` line.
pub(super) fn search(
    engine: &mut Engine,
    position: &HubPosition,
    limits: &Limits,
    control: &Control<'_>,
    output: &Output<'_>,
) -> Result<Reply> {
    let send_info = |found: &SearchResult| {
        let (nodes, seconds) = (found.nodes, found.time.as_secs_f64());
        let speed = (seconds >= 0.001).then(|| format!("{:.1}", nodes as f64 / seconds / 1e6));
        for (rank, line) in (1..).zip(&found.lines) {
            let info = Reply::new("info").with("depth", found.depth);
            let info = info.with_optional("multipv", (limits.multipv > 1).then_some(rank));
            let info = info.with("score", format_args!("{:.2}", line.score.men())).with("nodes", nodes);
            let info = info.with("time", format_args!("{seconds:.3}")).with_optional("nps", speed.as_ref());
            output.send(info.with("pv", position.line_texts(&line.moves)?.join(" ")));
        }
        Result::Ok(())
    };
    let mut listener = |found: &SearchResult| {
        // The last line is written below, where a failure to name its moves is reported.
        let _ = send_info(found);
        output.flow()
    };
    let mut last_error = None;
    let found = loop {
        match engine.search_with(&position.board, limits, control, &mut listener) {
            // An endgame table that cannot be read counts as missing from then on, so the game need not be lost over
            // it.
            Err(error)
                if matches!(error.kind(), ErrorKind::CorruptFile | ErrorKind::Io)
                    && last_error.as_ref() != Some(&error) =>
            {
                output.send_error(last_error.insert(error));
            }
            searched => break searched?,
        }
    };
    if found.line.is_empty() {
        let outcome = position.board.outcome().map(|outcome| format!(": {outcome}"));
        return Err(error!(Illegal, "there is no legal move{}", outcome.unwrap_or_default()));
    }
    send_info(&found)?;
    let line = position.line_texts(&found.line)?;
    // A client would ask for a search after the expected reply, and some fail if that has ended the game.
    let mut after = position.board.clone();
    found.line.iter().take(2).try_for_each(|played| after.play(played))?;
    let ponder = line.get(1).filter(|_| !matches!(after.outcome(), Some(Outcome::Win(_))));
    Ok(Reply::new("done").with("move", &line[0]).with_optional("ponder", ponder))
}

fn duplicates(arguments: Arguments<'_>) -> Result<Duplicates> {
    Ok(if arguments.flag("keep-duplicates")? { Duplicates::Keep } else { Duplicates::Drop })
}

pub(super) fn moves(
    position: &HubPosition,
    arguments: Arguments<'_>,
    control: &Control<'_>,
    output: &Output<'_>,
) -> Result<()> {
    let mut board = position.board.clone();
    board.set_control(control.without_progress());
    let moves = board.named_moves(duplicates(arguments)?)?;
    let outcome = board.outcome().map(|outcome| match outcome {
        Outcome::Win(side) => side.to_string().to_lowercase(),
        Outcome::Draw(_) => "draw".to_owned(),
    });
    let list = word_list(|| moves.iter().map(|(legal, pdn)| position.move_text(legal, pdn)));
    let rest = Reply::new("").with("fen", board.fen()).with_optional("outcome", outcome);
    output.send_last(format_args!("moves count={} list={list}{rest}", moves.len()));
    Ok(())
}

fn perft_request(arguments: Arguments<'_>) -> Result<(u32, PerftOptions)> {
    let depth = super::syntax::number("depth", arguments.required("depth")?)?;
    let table = arguments.get("hash").map(str::parse).transpose()?;
    Ok((depth, PerftOptions { duplicates: duplicates(arguments)?, table, checkpoint: None }))
}

pub(super) fn perft(
    position: &HubPosition,
    arguments: Arguments<'_>,
    control: &Control<'_>,
    output: &Output<'_>,
) -> Result<()> {
    let (depth, options) = perft_request(arguments)?;
    let leaves = position.board.perft(depth, &options, control)?;
    output.send_last(Reply::new("perft").with("depth", depth).with("leaves", leaves));
    Ok(())
}

pub(super) fn divide(
    position: &HubPosition,
    arguments: Arguments<'_>,
    control: &Control<'_>,
    output: &Output<'_>,
) -> Result<()> {
    let (depth, options) = perft_request(arguments)?;
    let leaves = position.board.divide(depth, &options, control, |branch| {
        let text = position.move_text(&branch.first, &branch.text);
        output.send(Reply::new("branch").with("move", text).with("leaves", &branch.leaves));
        output.flow()
    })?;
    output.send_last(Reply::new("divide").with("depth", depth).with("leaves", leaves));
    Ok(())
}

pub(super) fn go_count(arguments: Arguments<'_>, control: &Control<'_>, output: &Output<'_>) -> Result<()> {
    let size = arguments.required("size")?.parse()?;
    let count = go::count(&go::Board::new(size)?, control)?;
    let line = Reply::new("go-count").with("size", size).with("legal", &count.legal).with("illegal", &count.illegal);
    output.send_last(line.with("fraction", count.fraction()));
    Ok(())
}

pub(super) fn mines(arguments: Arguments<'_>, control: &Control<'_>, output: &Output<'_>) -> Result<()> {
    // The stages of one question share one time limit.
    let control = &match control.time_limit() {
        Some(_) => control.clone(),
        None => control.clone().with_shared_time_limit(mines::DEFAULT_TIME_LIMIT),
    };
    let mut board = mines::Board::parse(&arguments.required("board")?.replace('/', "\n"), arguments.number("mines")?)?;
    if arguments.flag("trust-flags")? {
        board.trust_flags();
    }
    let solution = mines::solve(&board, control)?;
    let layouts = match solution.layouts(control) {
        Err(error) if error.is_over_budget() => None,
        layouts => Some(layouts?),
    };
    let text = |chance: Option<f64>| {
        fmt::from_fn(move |f| match chance {
            Some(chance) => write!(f, "{chance:?}"),
            None => f.write_str("-"),
        })
    };
    let line = Reply::new("mines").with("size", board.size()).with_optional("layouts", layouts);
    output.send_last(format_args!("{line} probabilities={}", word_list(|| solution.probabilities().map(text))));
    Ok(())
}
