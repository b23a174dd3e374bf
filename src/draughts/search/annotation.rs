//! Annotating a game: a score for each move, and a mark and a better line for each mistake.
//!
//! A mistake is measured by the expected score that it gives away, so a man matters little in a game that is decided.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::engine::Engine;
use super::evaluation::Trainer;
use super::limits::Limits;
use super::result::SearchResult;
use super::score::Score;
use crate::draughts::endgame::Tables;
use crate::draughts::pdn::{Correction, GameRecord, Mistake, Note};
use crate::draughts::{Board, Colour, Move};
use crate::error::bail;
use crate::runtime::Job;
use crate::{Bytes, Control, Progress, Result, VERSION};

/// By default the moves of a game share so many nodes, on a board that fits in one word.
const NODES_OF_A_GAME: u64 = 12_000_000;
const FEWEST_NODES: u64 = 2_000;
const MOST_NODES: u64 = 500_000;
/// With this, a lead of one man is an expected score of 82%.
const LOGITS_PER_MAN: f32 = 1.5;
/// Each mark, with the least loss of expected score that earns it.
const MARKS: [(&str, f32); 3] = [("??", 0.3), ("?", 0.17), ("?!", 0.1)];
/// A better line ends at the first quiet move after so many plies, unless it is a forced win.
const LINE_PLIES: usize = 8;
/// The least memory for which a thread is started.
const BYTES_OF_A_THREAD: u64 = 32 << 20;

/// How to [`annotate`] a game.
#[derive(Clone, Default)]
pub struct AnnotateOptions {
    /// The nodes to search in each position. By default a game gets the same work in all, however long it is.
    pub nodes: Option<u64>,
    /// Endgame tables for the searches.
    pub tables: Option<Tables>,
}

/// `record` with a score after each move of its main line, and a mark and a better line on each mistake.
///
/// A score is White's lead in men, written as `{[%eval 0.25]}`. The game's own tags, comments, marks and variations
/// stay. The result does not depend on the number of threads.
///
/// ```
/// use boardcount::Control;
/// use boardcount::draughts::Board;
/// use boardcount::draughts::pdn::GameRecord;
/// use boardcount::draughts::search::{AnnotateOptions, annotate};
/// let mut board: Board = "W:W32:B19".parse()?;
/// board.play_text("32-28 19-23 28x19")?;
/// let annotated = annotate(&GameRecord::from_board(&board)?, &AnnotateOptions::default(), &Control::new())?;
/// assert_eq!(annotated.moves().nth(1).unwrap().mark(), "??");
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn annotate(record: &GameRecord, options: &AnnotateOptions, control: &Control<'_>) -> Result<GameRecord> {
    let mut annotated = record.with_notes(&judge_moves(record, options, control)?)?;
    if annotated.tag("Annotator").is_none() {
        annotated.set_tag("Annotator", format!("boardcount {VERSION}"))?;
    }
    Ok(annotated)
}

/// The moves that [`annotate`] would give a better line, in their order.
pub fn find_mistakes(record: &GameRecord, options: &AnnotateOptions, control: &Control<'_>) -> Result<Vec<Mistake>> {
    record.mistakes_in(&judge_moves(record, options, control)?)
}

/// A note on each move of the main line.
fn judge_moves(record: &GameRecord, options: &AnnotateOptions, control: &Control<'_>) -> Result<Vec<Note>> {
    if options.nodes == Some(0) {
        bail!(InvalidArgument, "annotating needs at least one node for each position");
    }
    let (job, plies) = (Job::new(control), record.plies());
    let words = record.board_at(0)?.bits().div_ceil(64);
    let share = NODES_OF_A_GAME / (plies.max(1) * words * words) as u64;
    let nodes = options.nodes.unwrap_or(share.clamp(FEWEST_NODES, MOST_NODES));
    let table_size = Bytes(nodes.saturating_mul(16)).min(Engine::DEFAULT_TABLE_SIZE).min(Bytes(control.memory().0 / 2));
    let affordable = control.memory().0 / (2 * table_size.0).max(BYTES_OF_A_THREAD);
    let threads = (control.threads() as u64).min(affordable).min(plies as u64).max(1);

    job.stage("annotating", plies as u64);
    let start = |_| {
        let mut engine = Engine::new();
        engine.set_table_size(table_size);
        engine.set_tables(options.tables.clone());
        Ok((engine, Vec::new()))
    };
    // This reports the job's progress during a long search, and ends that when the job fails.
    let poll = |_: &Progress<'_>| job.check().map_or(ControlFlow::Break(()), ControlFlow::Continue);
    let own_share: Control<'_> = control.without_progress();
    let own_share = own_share.with_threads(1).with_memory(Bytes(control.memory().0 / threads)).with_progress(poll);
    let by_thread =
        job.fold_tasks(threads as usize, record.turns().enumerate(), start, |(engine, notes), (ply, turn)| {
            let (board, played) = turn?;
            notes.push((ply, judge(engine, &board, played, nodes, &own_share)?));
            job.advance(1)
        })?;
    let notes = by_thread.into_iter().flat_map(|(_, notes)| notes).sorted_by_key(|(ply, _)| *ply);
    Ok(notes.map(|(_, note)| note).collect())
}

/// The note on `played`, by a search of `nodes` for the best move and, if that is another, a search of `played` alone.
fn judge(engine: &mut Engine, board: &Board, played: Move, nodes: u64, control: &Control<'_>) -> Result<Note> {
    // Subtracting from 0 gives no -0, which would print with its sign.
    let for_white = |score: Score| if board.mover() == Colour::White { score.men() } else { 0.0 - score.men() };
    let best = engine.search(board, &Limits::nodes(nodes), control)?;
    if best.best_move() == Some(played) {
        return Ok(Note { score: for_white(best.score), correction: None });
    }
    // The best move took about half of the nodes, so both moves are searched to about the same depth.
    let alone = Limits { root_moves: vec![played], ..Limits::nodes(nodes.div_ceil(2)) };
    let score = engine.search(board, &alone, control)?.score;
    let expected = |score: Score| Trainer::expected_score(score.men() as f32 * LOGITS_PER_MAN);
    let mark = MARKS.into_iter().find(|(_, least)| expected(best.score) - expected(score) >= *least);
    let better_score = for_white(best.score);
    let correction = mark.map(|(mark, _)| Correction { mark, better_line: shortened(best), better_score });
    Ok(Note { score: for_white(score), correction })
}

/// As much of the best line as is worth reading.
fn shortened(SearchResult { mut line, score, .. }: SearchResult) -> Vec<Move> {
    let quiet = (LINE_PLIES..line.len()).find(|ply| !line[*ply].is_capture());
    line.truncate(quiet.filter(|_| score.plies_to_end().is_none()).unwrap_or(line.len()));
    line
}
