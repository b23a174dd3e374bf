//! The lines that a search or a solution has found.

use std::ffi::{CString, c_char};

use super::moves::boardcount_draughts_move;
use crate::Result;
use crate::capi::boundary::c_string;
use crate::draughts::search::{Score, SearchResult};
use crate::draughts::{Board, Move};

/// One line that a search has found.
#[repr(C)]
pub struct boardcount_draughts_search_info {
    /// The mover's lead in men, within 89 either way. A win in n plies is 100 - n / 100, and always more than 90.
    pub score: f64,
    /// The time since the search began.
    pub seconds: f64,
    /// The positions that all threads have visited.
    pub nodes: u64,
    /// The iteration in which the line was found.
    pub depth: u32,
    /// The plies within which the game ends if a win or loss is forced, else -1.
    pub plies_to_end: i32,
    /// The number of moves in line. It is 0 only if there is no legal move.
    pub line_length: usize,
    /// The principal variation, which starts with the best move.
    pub line: *const boardcount_draughts_move,
    /// The same moves in PDN, separated by spaces.
    pub line_text: *const c_char,
}

/// One line, with what its `info` points to.
struct OwnedLine {
    info: boardcount_draughts_search_info,
    _moves: Vec<boardcount_draughts_move>,
    _text: CString,
}

impl OwnedLine {
    fn new(board: &Board, searched: &SearchResult, line: &[Move], score: Score) -> Result<Self> {
        let moves: Vec<_> = line.iter().map(|played| (*played).into()).collect();
        let text = c_string(&board.line_texts(line)?.join(" "));
        let info = boardcount_draughts_search_info {
            score: score.men(),
            seconds: searched.time.as_secs_f64(),
            nodes: searched.nodes,
            depth: searched.depth,
            plies_to_end: score.plies_to_end().map_or(-1, |plies| plies as i32),
            line_length: moves.len(),
            line: moves.as_ptr(),
            line_text: text.as_ptr(),
        };
        Ok(Self { info, _moves: moves, _text: text })
    }
}

/// The result of a search: its best lines.
pub struct boardcount_draughts_search_result {
    best: OwnedLine,
    others: Vec<OwnedLine>,
}

impl boardcount_draughts_search_result {
    pub(super) fn new(board: &Board, searched: &SearchResult) -> Result<Self> {
        let others = searched.lines.iter().skip(1).map(|line| OwnedLine::new(board, searched, &line.moves, line.score));
        let best = OwnedLine::new(board, searched, &searched.line, searched.score)?;
        Ok(Self { best, others: others.collect::<Result<_>>()? })
    }

    /// The lines that have a move, the best first.
    pub(super) fn lines(&self) -> impl Iterator<Item = &boardcount_draughts_search_info> {
        std::iter::once(&self.best).chain(&self.others).map(|line| &line.info).filter(|info| info.line_length != 0)
    }
}

/// The best line of a search, with its score.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_search_result_info(
    result: Option<&boardcount_draughts_search_result>,
) -> *const boardcount_draughts_search_info {
    result.map_or(std::ptr::null(), |result| &result.best.info)
}

/// The number of lines, each of which has a first move of its own.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_search_result_line_count(
    result: Option<&boardcount_draughts_search_result>,
) -> usize {
    result.map_or(0, |result| result.lines().count())
}

/// The line with this index, from 0 for the best, or NULL past the last.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_search_result_line(
    result: Option<&boardcount_draughts_search_result>,
    index: usize,
) -> *const boardcount_draughts_search_info {
    result.and_then(|result| result.lines().nth(index)).map_or(std::ptr::null(), std::ptr::from_ref)
}

/// Frees the result of a search.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_search_result_free(result: Option<Box<boardcount_draughts_search_result>>) {
    drop(result);
}
