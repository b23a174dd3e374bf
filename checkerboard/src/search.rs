//! The work of `getmove`.

use std::ffi::c_int;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Duration;

use boardcount::draughts::Board;
use boardcount::draughts::endgame::Tables;
use boardcount::draughts::search::{Clock, Engine, Limits, SearchResult};
use boardcount::{Bytes, Control, Error, ErrorKind, Result};
use itertools::Itertools;
use parking_lot::Mutex;

use crate::board::{CbMove, Cells, from_cells, routed_moves, to_cells};
use crate::commands::HISTORY;
use crate::settings::{SETTINGS, Settings};

/// The status bar has room for about so many moves of a line.
const SHOWN_PLIES: usize = 10;

static ENGINE: LazyLock<Mutex<Engine>> = LazyLock::new(|| {
    let mut engine = Engine::new();
    engine.set_seed(RandomState::new().hash_one(()));
    Mutex::new(engine)
});

/// What the engine says of the game. A claim of a draw would end a match's game at once, so it makes none.
pub enum Claim {
    Win = 1,
    Loss = 2,
    Unknown = 3,
}

/// The arguments of `getmove`.
pub struct Request {
    pub cells: Cells,
    pub colour: c_int,
    pub seconds: f64,
    pub info: c_int,
    pub more_info: c_int,
}

pub struct Answer {
    /// The board after the move.
    pub cells: Cells,
    pub played: CbMove,
    pub claim: Claim,
}

impl Request {
    /// Bits 2 and 3 of `info` give the unit of a Fischer clock, whose two times are the halves of `more_info`.
    fn limits(&self) -> Limits {
        let unit = match self.info >> 2 & 3 {
            0 => return Limits::time(Duration::try_from_secs_f64(self.seconds.clamp(0.0, 1e9)).unwrap_or_default()),
            code => Duration::from_millis(10u64.pow(code as u32 - 1)),
        };
        let [time, increment] = [self.more_info >> 16, self.more_info].map(|half| unit * u32::from(half as u16));
        Limits { clock: Some(Clock { time, increment, moves: None }), ..Limits::default() }
    }

    /// Searches until the time is up or the user `wants_move`, and lets `show` tell how it goes.
    pub fn answer(
        &self,
        wants_move: &(dyn Fn() -> bool + Sync),
        show: &mut (dyn FnMut(&str) + Send),
    ) -> Result<Answer> {
        let given = from_cells(&self.cells, self.colour)?;
        let mut board = HISTORY.lock().take().filter(|game| game.position() == given.position()).unwrap_or(given);
        let (settings, mut engine, moves) = (SETTINGS.lock().clone(), ENGINE.lock(), routed_moves(&board)?);
        let all_scores = settings.all_scores != 0;
        let limits = Limits { multipv: if all_scores { moves.len() } else { 1 }, ..self.limits() };
        let flow = || if wants_move() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let control = Control::new().with_threads(settings.threads as usize).with_progress(|_| flow());
        let mut search = |engine: &mut Engine, remark: &str| {
            let mut show = |found: &_| show(&format!("{remark}{}", status(&board, found, all_scores)));
            let found = engine.search_with(&board, &limits, &control, &mut |found| {
                show(found);
                flow()
            });
            found.inspect(show)
        };
        // A game is not lost over a folder of tables that is missing or damaged.
        let found = configure(&mut engine, &settings).and_then(|()| search(&mut engine, "")).or_else(|error| {
            engine.set_tables(None);
            search(&mut engine, &format!("without tables ({error})  "))
        })?;
        let chosen = moves.iter().find(|routed| Some(routed.legal) == found.best_move());
        let chosen = chosen.ok_or_else(|| Error::new(ErrorKind::Illegal, "there is no legal move"))?;
        let (legal, played) = (chosen.legal, chosen.to_struct());
        let claim = match found.score.plies_to_end() {
            None => Claim::Unknown,
            Some(_) if found.score.men() > 0.0 => Claim::Win,
            Some(_) => Claim::Loss,
        };
        board.play(&legal)?;
        Ok(Answer { cells: to_cells(&board), played, claim })
    }
}

fn configure(engine: &mut Engine, settings: &Settings) -> Result<()> {
    let (hash, uses_tables) = (Bytes(settings.hash_mebibytes << 20), settings.uses_tables != 0);
    if engine.table_size() != hash {
        engine.set_table_size(hash);
    }
    engine.set_book(settings.book != 0);
    engine.set_auto_tables(uses_tables);
    let folder = (uses_tables && !settings.table_folder.is_empty()).then(|| settings.table_folder.as_ref());
    if engine.tables().and_then(Tables::folder) != folder {
        engine.set_tables(folder.map(Tables::open).transpose()?);
    }
    engine.tables().iter().for_each(|tables| tables.set_cache_size(Bytes(settings.cache_mebibytes << 20)));
    Ok(())
}

/// The line for the status bar.
fn status(board: &Board, found: &SearchResult, all_scores: bool) -> String {
    let text = |moves: &[_], plies| board.line_texts(&moves[..moves.len().min(plies)]).unwrap_or_default().join(" ");
    let (depth, seconds) = (found.depth, found.time.as_secs_f64());
    if depth == 0 {
        format!("book move {}", text(&found.line, 1))
    } else if all_scores {
        let scores = found.lines.iter().map(|line| format!("{} ({})", text(&line.moves, 1), line.score));
        format!("depth {depth}  {}", scores.format("  "))
    } else {
        let speed = found.nodes as f64 / seconds.max(1e-3) / 1000.0;
        format!("{}  depth {depth}  {seconds:.1} s  {speed:.0} kN/s  {}", found.score, text(&found.line, SHOWN_PLIES))
    }
}
