//! The engine: its settings, and what it remembers from one search to the next.

use std::ops::ControlFlow;
use std::time::Instant;

use parking_lot::Mutex;

use super::analysis::Analysis;
use super::budget::Budget;
use super::evaluation::{Evaluation, Weights};
use super::history::History;
use super::limits::Limits;
use super::request::Request;
use super::shared::{Noise, Shared};
use super::table::Table;
use crate::draughts::Board;
use crate::draughts::endgame::Tables;
use crate::draughts::game::with_spec;
use crate::error::bail;
use crate::runtime::Job;
use crate::{Bytes, Control, Result};

/// A player for every variant and board.
///
/// ```
/// use boardcount::Control;
/// use boardcount::draughts::search::{Engine, Limits};
/// use boardcount::draughts::{Board, Variant};
/// let board = Board::from_fen(Variant::default(), "W:WK4:B13,20,32,37")?;
/// let analysis = Engine::new().search(&board, &Limits::depth(8), &Control::new().with_threads(1))?;
/// assert_eq!(analysis.score.to_string(), "win in 5 plies");
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Default)]
pub struct Engine {
    table_size: Option<Bytes>,
    /// The levels below full skill.
    handicap: u32,
    seed: u64,
    tables: Option<Tables>,
    table: Option<Table>,
    evaluation: Option<Evaluation>,
    /// By thread.
    histories: Vec<Mutex<History>>,
}

impl Engine {
    /// The size of the transposition table, unless it is set or the memory budget is less than twice as much.
    pub const DEFAULT_TABLE_SIZE: Bytes = Bytes(64 << 20);
    /// The skill of an engine that plays as well as it can.
    pub const FULL_SKILL: u32 = 20;

    /// An engine at full skill. It allocates nothing until it first meets a board.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most memory that the transposition table takes.
    pub fn table_size(&self) -> Bytes {
        self.table_size.unwrap_or(Self::DEFAULT_TABLE_SIZE)
    }

    /// Sets the size of the transposition table.
    pub fn set_table_size(&mut self, size: Bytes) {
        if self.table_size.replace(size) != Some(size) {
            self.table = None;
        }
    }

    /// The skill, from 1 to [`FULL_SKILL`](Self::FULL_SKILL).
    pub fn skill(&self) -> u32 {
        Self::FULL_SKILL - self.handicap
    }

    /// Sets the skill, from 1 to [`FULL_SKILL`](Self::FULL_SKILL). Below that the engine looks at most `skill` plies
    /// ahead, and misjudges positions in a way that the [seed](Self::set_seed) decides.
    pub fn set_skill(&mut self, skill: u32) -> Result<()> {
        if !(1..=Self::FULL_SKILL).contains(&skill) {
            bail!(InvalidArgument, "the skill is 1 to {}, not {skill}", Self::FULL_SKILL);
        }
        self.handicap = Self::FULL_SKILL - skill;
        self.new_game();
        Ok(())
    }

    /// Sets the seed of the errors at a lower skill.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.new_game();
    }

    /// The endgame tables in use.
    pub fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    /// Plays the endings that `tables` hold perfectly, and steers by them before that. The engine builds none.
    pub fn set_tables(&mut self, tables: Option<Tables>) {
        self.tables = tables;
        self.new_game();
    }

    /// Plays with `evaluation` in place of the embedded one, until a board of another variant comes.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluation = Some(evaluation);
        self.new_game();
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.histories.clear();
        if let Some(table) = &mut self.table {
            table.clear();
        }
    }

    /// Loads what a search of `board` needs and checks the endgame tables, so that no search loses time on that.
    pub fn prepare(&mut self, board: &Board, control: &Control<'_>) -> Result<()> {
        self.load(board, control)?;
        self.tables.iter().try_for_each(|tables| tables.check(*board.variant(), control).map(drop))
    }

    fn load(&mut self, board: &Board, control: &Control<'_>) -> Result<()> {
        if !self.evaluation.as_ref().is_some_and(|evaluation| evaluation.fits(&board.game)) {
            self.set_evaluation(Evaluation::for_game(&board.game, Weights::embedded(board.variant())?)?);
        }
        self.histories.truncate(control.threads());
        if self.table.is_some() && self.histories.len() == control.threads() {
            return Ok(());
        }
        let job = Job::new(control);
        let threads = control.threads();
        let histories = (threads * History::bytes(board.bits())) as u64;
        let _histories = job.reserve(histories, format_args!("a search on {threads} threads"))?;
        if self.table.is_none() {
            let size = self.table_size.unwrap_or(Self::DEFAULT_TABLE_SIZE.min(Bytes(job.memory_left() / 2)));
            drop(job.reserve(size.0, "the transposition table")?);
            self.table = Some(Table::new(size)?);
        }
        while self.histories.len() < threads {
            self.histories.push(Mutex::new(History::new(board.bits())?));
        }
        Ok(())
    }

    /// Searches `board` within `limits`.
    ///
    /// Cancelling through `control`, or its time limit, ends the search with the best move so far. On one thread,
    /// a search that is limited only by depth or nodes always gives the same result, whatever was searched before.
    pub fn search(&mut self, board: &Board, limits: &Limits, control: &Control<'_>) -> Result<Analysis> {
        self.search_with(board, limits, control, &mut |_| ControlFlow::Continue(()))
    }

    /// As [`search`](Self::search), and calls `listener` on this thread after each iteration. `Break` ends the search.
    pub fn search_with(
        &mut self,
        board: &Board,
        limits: &Limits,
        control: &Control<'_>,
        listener: &mut (dyn FnMut(&Analysis) -> ControlFlow<()> + Send),
    ) -> Result<Analysis> {
        let started = Instant::now();
        self.load(board, control)?;
        let deepest = if self.handicap == 0 { Limits::MAX_DEPTH } else { self.skill() };
        let last_depth = limits.depth.unwrap_or(deepest).clamp(1, deepest) as i32;
        let (Some(table), Some(evaluation)) = (&mut self.table, &self.evaluation) else { unreachable!("just loaded") };
        let is_repeatable = !limits.is_timed() && limits.is_bounded();
        table.start_search(limits.expected_entries(self.histories.len()), is_repeatable);
        if is_repeatable {
            self.histories.iter_mut().for_each(|history| history.get_mut().clear());
        }
        let rows_to_go = Evaluation::rows_to_go(&evaluation.tally(&board.state.position));
        let job = Job::new(control);
        job.stage("searching", 0);
        let shared = Shared {
            job: &job,
            table,
            evaluation,
            prober: self.tables.as_ref().map(|tables| tables.prober(&board.game)).transpose()?,
            noise: Noise::new(self.handicap, self.seed),
            budget: Budget::new(limits, started, rows_to_go),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: 0.into(),
            is_over: false.into(),
            failure: Mutex::new(None),
        };
        let request = Request { board, limits, last_depth, histories: &self.histories, shared: &shared };
        with_spec!(board.game, spec => request.run(spec, listener))
    }
}
