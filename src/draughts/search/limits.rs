//! What a search looks for, and when it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::draughts::Move;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left for this move and the following ones.
    pub time: Duration,
    /// What each later move adds.
    pub increment: Duration,
    /// The moves, this one included, until the clock is filled again. `None` if it never is.
    pub moves: Option<u32>,
}

/// Lets a search think on the opponent's time: its time limits wait for [`hit`](Self::hit).
#[derive(Clone, Debug, Default)]
pub struct Ponder(Arc<AtomicBool>);

impl Ponder {
    /// Tells the search, from any thread, that the opponent played the expected move and the clock is running.
    pub fn hit(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`hit`](Self::hit) was called.
    pub fn is_hit(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// When a search ends: at the first limit that it meets. With none, it runs until it is cancelled or sees the end.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The depth of the last iteration, up to [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub depth: Option<u32>,
    /// The number of positions to visit.
    pub nodes: Option<u64>,
    /// The time to spend.
    pub time: Option<Duration>,
    /// A clock, from which the search takes a fitting share.
    pub clock: Option<Clock>,
    /// Set to think on the opponent's time.
    pub ponder: Option<Ponder>,
    /// Whether a timed search spends its time on a forced move too.
    pub analyse: bool,
    /// The number of best moves that each get a line and a score. 0 counts as 1.
    pub multipv: usize,
    /// The moves to choose from, or none for all. One that is not legal is refused.
    pub root_moves: Vec<Move>,
}

impl Limits {
    /// The deepest iteration.
    pub const MAX_DEPTH: u32 = 99;

    /// A search to `depth` plies.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A search of `nodes` positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search that takes `time`.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// These limits, or one second if there are none.
    pub fn or_default_time(self) -> Self {
        if self.has_limit() { self } else { Self { time: Some(Duration::from_secs(1)), ..self } }
    }

    fn has_limit(&self) -> bool {
        self.is_timed() || self.depth.is_some() || self.nodes.is_some()
    }

    /// Whether the search ends by itself in a foreseeable time.
    pub fn is_bounded(&self) -> bool {
        self.has_limit() && self.ponder.as_ref().is_none_or(Ponder::is_hit)
    }

    /// A generous guess at the nodes that the search will visit on `threads`.
    pub(super) fn expected_nodes(&self, threads: usize) -> u64 {
        const NODES_PER_SECOND: f64 = 8e6;
        const MOST_MOVES: u32 = 20;
        let share = |clock: Clock| {
            let moves = clock.moves.unwrap_or(MOST_MOVES).clamp(1, MOST_MOVES);
            (clock.time / moves).saturating_add(clock.increment.min(clock.time))
        };
        let time = self.time.or(self.clock.map(share));
        let by_time = time.map(|time| (time.as_secs_f64() * NODES_PER_SECOND * threads as f64) as u64);
        let by_depth = self.depth.map(|depth| 1 << (8 + depth.min(50)));
        [by_time, by_depth, self.nodes].into_iter().flatten().min().unwrap_or(u64::MAX)
    }

    /// The table lookups that may be spent on proving a win at the root. One takes about as long as a node.
    pub(super) fn root_probes(&self) -> u64 {
        // The engine should play endgames well even at depth 1, and should not take much longer over them at depth 30.
        const FEWEST: u64 = 1 << 22;
        const MOST_BY_DEPTH: u64 = 1 << 25;
        let by_depth = self.depth.map(|depth| Self::depth(depth).expected_nodes(1).min(MOST_BY_DEPTH));
        [by_depth, self.nodes].into_iter().flatten().min().unwrap_or(u64::MAX).max(FEWEST)
    }

    /// The table lookups that may be spent on proving wins below the root, before the search has earned more.
    pub(super) fn first_proof_credit(&self) -> u64 {
        const MOST: u64 = 1 << 19;
        if self.is_timed() { MOST.min(self.expected_nodes(1) / 16) } else { MOST }
    }

    /// The most memory that is spent on remembering proofs. A short search gets little, so that no resizing is slow.
    pub(super) fn most_proof_bytes(&self) -> u64 {
        const MOST: u64 = 256 << 20;
        const BYTES_OF_A_NODE: u64 = 64;
        let by_time = self.expected_nodes(1).saturating_mul(BYTES_OF_A_NODE);
        if self.is_timed() { by_time.clamp(MOST / 16, MOST) } else { MOST }
    }

    /// The nodes that proof-number search may have when alpha-beta has had `nodes`.
    pub(super) fn proof_number_nodes(&self, nodes: u64) -> u64 {
        /// A search that is shorter than this is left to alpha-beta.
        const FIRST: u64 = 1 << 15;
        // A game is seldom decided by a long forced win, and a search to a given depth should not take longer for one.
        let is_thorough = self.depth.is_none() && (self.analyse || !self.is_timed());
        nodes.saturating_sub(FIRST) / if is_thorough { 3 } else { 64 }
    }

    /// Whether the search must give the same result on one thread, whatever was searched before.
    pub(super) fn is_repeatable(&self) -> bool {
        !self.is_timed() && self.is_bounded()
    }

    /// Whether the search is for a move to play against a clock, with no other question to answer.
    pub(super) fn is_for_play(&self) -> bool {
        self.is_timed() && !self.analyse && self.ponder.is_none() && self.multipv <= 1 && self.root_moves.is_empty()
    }

    pub(super) fn is_timed(&self) -> bool {
        self.time.is_some() || self.clock.is_some()
    }
}
