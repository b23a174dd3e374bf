//! Running one search on several threads, by Lazy SMP (as in Stockfish).
//!
//! Every thread searches the whole tree from the root. They help each other only through the transposition table, where
//! each finds what the others have finished. The result is that of the first thread, which is the caller's.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use parking_lot::Mutex;

use super::deepening::{Deepening, Listener};
use super::limits::Limits;
use super::result::SearchResult;
use super::score::{Score, WIN};
use super::shared::Shared;
use super::worker::{ThreadMemory, Worker};
use crate::Result;
use crate::draughts::movegen::{BitMove, Budget, Generator, MoveList, Spec};
use crate::draughts::notation::refusal;
use crate::draughts::{Board, Outcome};

/// Without the root's moves there is no answer at all, so listing them may take this long even in a shorter search.
const LEAST_TIME_FOR_ROOT_MOVES: Duration = Duration::from_millis(250);

/// The inputs of one search.
pub(super) struct Search<'a> {
    pub board: &'a Board,
    pub limits: &'a Limits,
    /// One for each thread.
    pub threads: &'a [Mutex<ThreadMemory>],
    pub shared: &'a Shared<'a>,
}

impl Search<'_> {
    pub(super) fn run<const N: usize>(&self, spec: &Spec<N>, listener: &mut Listener<'_>) -> Result<SearchResult> {
        let Self { board, shared, .. } = *self;
        let moves = self.root_moves(spec)?;
        if moves.is_empty() {
            let has_won = board.outcome() == Some(Outcome::Win(board.mover()));
            return Ok(SearchResult { score: Score(if has_won { WIN } else { -WIN }), ..SearchResult::default() });
        }
        let result = self.find_lines(spec, moves, listener);
        match shared.failure.lock().take() {
            Some(failure) => Err(failure),
            None => Ok(SearchResult { nodes: shared.nodes.load(Relaxed), ..result? }),
        }
    }

    /// Takes the best lines from the tables for as long as they give one, and searches for the rest.
    fn find_lines<const N: usize>(
        &self,
        spec: &Spec<N>,
        mut moves: Vec<BitMove<N>>,
        listener: &mut Listener<'_>,
    ) -> Result<SearchResult> {
        let mut from_tables = Vec::new();
        let wanted = self.limits.multipv.clamp(1, moves.len());
        loop {
            let listener = &mut |found: &SearchResult| listener(&found.clone().after(&from_tables));
            let Some(found) = self.play_from_tables(spec, &moves, listener) else {
                let found = self.search_on_all_threads(spec, &moves, wanted - from_tables.len(), listener)?;
                return Ok(found.after(&from_tables));
            };
            if from_tables.len() + 1 == wanted {
                return Ok(found.after(&from_tables));
            }
            moves.retain(|legal| Some(self.board.game.compiled.public_move(legal)) != found.best_move());
            from_tables.extend(found.lines);
        }
    }

    /// Not inlined, so that its large list has left the stack when the search starts. The caller's stack may be small.
    #[inline(never)]
    fn root_moves<const N: usize>(&self, spec: &Spec<N>) -> Result<Vec<BitMove<N>>> {
        let Self { board, shared, .. } = *self;
        let mut moves = MoveList::new();
        let time_limit = shared.time.running_limit().map(|limit| limit.max(LEAST_TIME_FOR_ROOT_MOVES));
        let control = shared.job.control();
        let call_limit = control.time_left().unwrap_or(Budget::DEFAULT_TIME_LIMIT);
        let timed = time_limit.map(|limit| control.clone().with_time_limit(limit.min(call_limit)));
        Generator::new(spec, Budget::Call(timed.as_ref().unwrap_or(control)))
            .generate(&board.game.bit_position(spec), &mut moves)?;
        let (chosen, public) = (&self.limits.root_moves, |legal: &BitMove<N>| board.game.compiled.public_move(legal));
        if let Some(illegal) = chosen.iter().find(|chosen| !moves.iter().any(|legal| public(legal) == **chosen)) {
            return Err(refusal(&board.game, illegal.from, illegal.to));
        }
        Ok(moves.iter().filter(|legal| chosen.is_empty() || chosen.contains(&public(legal))).copied().collect())
    }

    /// One thread's search, on the heap. It is not inlined either, because a worker holds such a list too.
    #[inline(never)]
    fn deepening<'a, const N: usize>(
        &'a self,
        spec: &'a Spec<N>,
        moves: &[BitMove<N>],
        wanted: usize,
        memory: &'a mut ThreadMemory,
    ) -> Box<Deepening<'a, N>> {
        Box::new(Deepening::new(Worker::new(self.shared, self.board, spec, memory), self.board, moves, wanted))
    }

    /// The result, if the endgame tables have the root. That needs only one thread.
    fn play_from_tables<const N: usize>(
        &self,
        spec: &Spec<N>,
        moves: &[BitMove<N>],
        listener: &mut Listener<'_>,
    ) -> Option<SearchResult> {
        self.shared.prober.as_ref()?;
        let memory = &mut *self.threads[0].lock();
        self.deepening(spec, moves, 1, memory).play_from_tables(self.limits, listener)
    }

    fn search_on_all_threads<const N: usize>(
        &self,
        spec: &Spec<N>,
        moves: &[BitMove<N>],
        wanted: usize,
        listener: &mut Listener<'_>,
    ) -> Result<SearchResult> {
        let Self { limits, threads, shared, .. } = *self;
        let first_thread = Mutex::new((listener, None));
        let outcome = shared.job.parallel(threads.len(), |thread| {
            let memory = &mut *threads[thread].lock();
            let mut deepening = self.deepening(spec, moves, wanted, memory);
            if thread == 0 {
                let (listener, result) = &mut *first_thread.lock();
                *result = Some(deepening.run_main(limits, listener));
                shared.is_over.store(true, Relaxed);
            } else {
                deepening.run_helper(thread);
            }
            Ok(())
        });
        // A job that was cancelled has failed, but its search still has a result.
        first_thread.into_inner().1.ok_or_else(|| outcome.expect_err("the first thread runs unless the job fails"))
    }
}
