//! The engine: its settings, and what it remembers from one search to the next.

use std::ops::ControlFlow;
use std::time::Duration;

use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use super::book;
use super::endgame_play::ProofRecords;
use super::evaluation::{Evaluation, Weights};
use super::history::History;
use super::lazy_smp::Search;
use super::limits::Limits;
use super::noise::Noise;
use super::result::SearchResult;
use super::shared::Shared;
use super::time_manager::TimeManager;
use super::transposition::TranspositionTable;
use super::worker::ThreadMemory;
use crate::draughts::Board;
use crate::draughts::bits::WIDEST;
use crate::draughts::endgame::{AutoTables, Prober, Tables};
use crate::draughts::game::{positions_that_draw, repetition_key};
use crate::draughts::movegen::BitPosition;
use crate::draughts::movegen::with_spec;
use crate::error::bail;
use crate::random::Rng;
use crate::runtime::{Instant, Job, Reservation, require_clock};
use crate::{Bytes, Control, Result};

/// What a thread needs beside its history and its stack, for move lists and lines.
const WORKER_BYTES: u64 = 128 << 10;

/// A player for every variant and board.
///
/// ```
/// use boardcount::Control;
/// use boardcount::draughts::search::{Engine, Limits};
/// use boardcount::draughts::{Board, Variant};
/// let board = Board::from_fen(Variant::default(), "W:WK4:B13,20,32,37")?;
/// let result = Engine::new().search(&board, &Limits::depth(8), &Control::new().with_threads(1))?;
/// assert_eq!(result.score.to_string(), "win in 5 plies");
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Default)]
pub struct Engine {
    /// The size of the transposition table, if the caller chose one.
    table_size: Option<Bytes>,
    /// The number of levels below full skill.
    handicap: u32,
    seed: u64,
    uses_book: bool,
    /// The number of times that the book has been asked, so that it gives other moves each time.
    book_lookups: u64,
    tables: Option<Tables>,
    builds_no_tables: bool,
    auto_tables: Option<AutoTables>,
    transpositions: Option<TranspositionTable>,
    evaluation: Option<Evaluation>,
    /// One for each thread.
    threads: Vec<Mutex<ThreadMemory>>,
    /// The keys of the positions that every remembered proof avoids, because they would have drawn by repetition.
    avoided_by_proofs: FxHashSet<u64>,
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
            self.transpositions = None;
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

    /// Sets the seed of the errors at a lower skill, and of the choices among the book's moves.
    pub fn set_seed(&mut self, seed: u64) {
        (self.seed, self.book_lookups) = (seed, 0);
        self.new_game();
    }

    /// Whether the opening book is in use. At first it is not.
    pub fn uses_book(&self) -> bool {
        self.uses_book
    }

    /// Plays the first moves of international and English games at once, from a small book that has several choices.
    ///
    /// Only a timed search at full skill takes a move from it, and not one that ponders, analyses, or is given
    /// [`multipv`](Limits::multipv) or [`root_moves`](Limits::root_moves). Its result has the depth 0.
    pub fn set_book(&mut self, is_used: bool) {
        self.uses_book = is_used;
    }

    /// Whether the engine builds small endgame tables for itself. At first it does.
    pub fn builds_tables(&self) -> bool {
        !self.builds_no_tables
    }

    /// Solves the endings of up to four pieces in memory as a game nears them, in at most half of a move's time.
    ///
    /// It does so only at full skill, and if it has been given no tables for the variant. A search that is limited only
    /// by depth or nodes neither builds nor reads them.
    pub fn set_auto_tables(&mut self, builds_tables: bool) {
        self.builds_no_tables = !builds_tables;
        if self.auto_tables.take_if(|_| !builds_tables).is_some() {
            self.new_game();
        }
    }

    /// The endgame tables in use.
    pub fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    /// Plays from `tables`, and looks up the positions that its searches reach.
    ///
    /// With tables of conversion distances its play is exact under the draw rules. Distance tables ignore those rules,
    /// so it announces one of their wins only when it has proved that no rule draws first.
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
        self.threads.clear();
        self.auto_tables.iter_mut().for_each(AutoTables::new_game);
        if let Some(table) = &mut self.transpositions {
            table.clear();
        }
    }

    /// The memory that the engine keeps between searches.
    pub(crate) fn memory_held(&self) -> u64 {
        let threads = self
            .threads
            .iter()
            .map(Mutex::lock)
            .map(|thread| thread.history.bytes() + thread.proofs.bytes())
            .sum::<u64>();
        let transpositions = self.transpositions.as_ref().map_or(0, TranspositionTable::bytes);
        let auto_tables = self.auto_tables.as_ref().map_or(0, |built| built.bytes);
        threads + transpositions + auto_tables + self.tables.as_ref().map_or(0, Tables::memory_for_files)
    }

    /// Frees that memory, and so forgets all earlier searches.
    pub(crate) fn release_memory(&mut self) {
        (self.transpositions, self.auto_tables, self.threads) = (None, None, Vec::new());
        self.tables.iter().for_each(Tables::close_files);
    }

    /// Loads what a search of `board` needs and opens the endgame tables, so that no search loses time on that.
    pub fn prepare(&mut self, board: &Board, control: &Control<'_>) -> Result<()> {
        drop(self.load(board, &Job::new(control))?);
        self.tables.iter().try_for_each(|tables| tables.open_all(&Job::new(control), &board.game.compiled).map(drop))
    }

    /// Makes the evaluation, the transposition table and a history for each thread that the budget can pay for. What is
    /// there already is kept if it fits. Returns the charge for all that.
    fn load<'a>(&mut self, board: &Board, job: &'a Job<'_>) -> Result<Reservation<'a>> {
        if !self.evaluation.as_ref().is_some_and(|evaluation| evaluation.fits(&board.game.compiled)) {
            self.set_evaluation(Evaluation::for_compiled(&board.game.compiled, Weights::embedded(board.variant())?)?);
        }
        let most = self.table_size.map_or_else(|| Self::DEFAULT_TABLE_SIZE.0.min(job.memory_left() / 2), |size| size.0);
        self.transpositions.take_if(|table| self.table_size.is_none() && table.bytes() > most);
        let bytes = self.transpositions.as_ref().map_or(most, TranspositionTable::bytes);
        let mut memory = job.reserve(bytes, "the transposition table")?;
        if self.transpositions.is_none() {
            self.transpositions = Some(TranspositionTable::new(Bytes(most))?);
        }
        // The first thread's share is part of the constant by which any job may exceed its budget.
        let bytes_of_a_helper = History::bytes_for(board.bits()) as u64 + WORKER_BYTES;
        let helpers = (job.control().threads() as u64 - 1).min(job.memory_left() / 2 / bytes_of_a_helper);
        memory.grow(helpers * bytes_of_a_helper, "the threads of a search")?;
        let threads = helpers as usize + 1;
        self.threads.truncate(threads);
        while self.threads.len() < threads {
            let history = History::new(board)?;
            self.threads.push(Mutex::new(ThreadMemory { history, proofs: ProofRecords::default() }));
        }
        Ok(memory)
    }

    /// The endgame tables for a search of `board`, with the charge for them. `time` may go into building some.
    fn find_tables<'a>(
        &mut self,
        (board, limits): (&Board, &Limits),
        job: &'a Job<'_>,
        time: Duration,
    ) -> Result<Option<(Prober, Reservation<'a>)>> {
        let compiled = &board.game.compiled;
        let given = self.tables.as_ref().map(|tables| tables.for_search(job, compiled)).transpose()?;
        self.auto_tables.take_if(|built| !built.fit(board, job));
        let may_build = self.builds_tables() && self.handicap == 0 && !limits.is_repeatable();
        if !may_build || given.as_ref().is_some_and(|(prober, _)| prober.most_pieces() > 0) {
            return Ok(given);
        }
        drop(given);
        if AutoTables::is_near(board) {
            self.auto_tables.get_or_insert_with(|| AutoTables::new(board)).extend(board, job, time)?;
        }
        let Some(built) = self.auto_tables.as_ref().filter(|built| built.bytes > 0) else { return Ok(None) };
        let (prober, mut memory) = built.tables.for_search(job, compiled)?;
        memory.grow(built.bytes, "the engine's endgame tables").map(|()| Some((prober, memory)))
    }

    /// The result of a search that the book answers.
    fn look_up_book(&mut self, board: &Board, limits: &Limits) -> Option<SearchResult> {
        if !(self.uses_book && self.handicap == 0 && limits.is_for_play()) {
            return None;
        }
        self.book_lookups += 1;
        let line = book::choose(board, &mut Rng::for_item(self.seed, self.book_lookups))?;
        Some(SearchResult::default().after(&[line]))
    }

    /// Divides `memory` among the threads' proof records, and decides whether the wins that they hold are still valid.
    fn start_proofs(&mut self, memory: u64, is_repeatable: bool, positions_that_draw: &[&BitPosition<WIDEST>]) {
        let to_avoid: FxHashSet<_> = positions_that_draw.iter().map(|position| repetition_key(position)).collect();
        let keeps_wins = !is_repeatable && to_avoid.is_subset(&self.avoided_by_proofs);
        self.avoided_by_proofs = to_avoid;
        // The first thread works alone when the tables have the root, so it gets at least half.
        let share = memory / (2 * self.threads.len() as u64);
        for (number, thread) in self.threads.iter_mut().enumerate() {
            thread.get_mut().proofs.start_search(share + if number == 0 { memory / 2 } else { 0 }, keeps_wins);
        }
    }

    /// Searches `board` within `limits`.
    ///
    /// Cancelling through `control`, or its time limit, ends the search with the best move so far. On one thread,
    /// a search that is limited only by depth or nodes always gives the same result, whatever was searched before.
    pub fn search(&mut self, board: &Board, limits: &Limits, control: &Control<'_>) -> Result<SearchResult> {
        self.search_with(board, limits, control, &mut |_| ControlFlow::Continue(()))
    }

    /// As [`search`](Self::search), and calls `listener` on this thread after each iteration. `Break` ends the search.
    pub fn search_with(
        &mut self,
        board: &Board,
        limits: &Limits,
        control: &Control<'_>,
        listener: &mut (dyn FnMut(&SearchResult) -> ControlFlow<()> + Send),
    ) -> Result<SearchResult> {
        if limits.is_timed() {
            require_clock()?;
        }
        if let Some(found) = self.look_up_book(board, limits) {
            return Ok(found);
        }
        let (time, job) = (TimeManager::new(limits, Instant::now(), board), &Job::new(control));
        let mut memory = self.load(board, job)?;
        let (prober, _table_memory) = self.find_tables((board, limits), job, time.time_for_tables())?.unzip();
        let (is_repeatable, positions_that_draw) = (limits.is_repeatable(), positions_that_draw(&board.game));
        if prober.is_some() {
            let proof_memory = limits.most_proof_bytes().min(job.memory_left() / 2);
            memory.grow(proof_memory, "the proofs of a search")?;
            self.start_proofs(proof_memory, is_repeatable, &positions_that_draw);
        }

        let deepest = if self.handicap == 0 { Limits::MAX_DEPTH } else { self.skill() };
        let (Some(transpositions), Some(evaluation)) = (&mut self.transpositions, &self.evaluation) else {
            unreachable!("both have just been loaded")
        };
        // An earlier search may have found a win that passes through a position which would draw this time.
        let starts_afresh = is_repeatable || !positions_that_draw.is_empty();
        transpositions.start_search(limits.expected_nodes(self.threads.len()), starts_afresh);
        if is_repeatable {
            self.threads.iter_mut().for_each(|thread| thread.get_mut().history.clear());
        }
        job.stage("searching", 0);
        let shared = &Shared {
            job,
            transpositions,
            evaluation,
            noise: Noise::new(self.handicap, self.seed),
            prober,
            positions_that_draw,
            first_proof_credit: limits.first_proof_credit(),
            time,
            last_depth: limits.depth.unwrap_or(deepest).clamp(1, deepest) as i32,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: 0.into(),
            is_over: false.into(),
            failure: Mutex::new(None),
        };
        let search = Search { board, limits, threads: &self.threads, shared };
        with_spec!(board.game.compiled, spec => search.run(spec, listener))
    }
}
