//! Playing from the tables that know the draw rules: those of results, and of conversion distances.

use std::cmp::Reverse;

use crate::Result;
use crate::draughts::endgame::{Adjudicator, GameLookup, GameResult, Prober, Prospect, TableKind, Wdl};
use crate::draughts::movegen::{BitMove, BitPosition, Spec};
use crate::draughts::search::deepening::{Deepening, Listener};
use crate::draughts::search::limits::Limits;
use crate::draughts::search::result::SearchResult;
use crate::draughts::search::score::{TABLE_WIN, is_decided};
use crate::draughts::search::shared::Shared;
use crate::draughts::search::worker::Node;

/// Only two counts that run at once need a search at the root, and a short one.
const ROOT_PROBES: u64 = 1 << 22;

/// The best moves of the root, which all have one result.
struct BestMoves<const N: usize> {
    result: GameResult,
    moves: Vec<BitMove<N>>,
    /// Whether the first move gets on with a win, or holds out longest in a loss.
    are_ranked: bool,
}

/// The score of `node` for its mover if the tables of results settle it, or else whether that side would win but for
/// the count. `None` if they do not have it.
pub(super) fn score_by_results<const N: usize>(
    (shared, spec): (&Shared<'_>, &Spec<N>),
    prober: &Prober,
    node: &Node<N>,
) -> Result<Option<Result<i32, bool>>> {
    let Some(result) = prober.wdl(shared.job, spec, &node.position)?.map(Wdl::result) else { return Ok(None) };
    if result == GameResult::Draw {
        return Ok(Some(Ok(0)));
    }
    let (mover, mover_wins) = (node.position.mover, result == GameResult::Win);
    let prospect = match spec.has_move(&node.position) {
        true => prober.prospect(
            (shared.job, spec),
            &node.position,
            node.clock,
            if mover_wins { mover } else { mover.opponent() },
        )?,
        false => return Ok(None),
    };
    // Where no count runs, every move that keeps a win would do. The search must still look for one that gets on with
    // it.
    let is_idle_for_free = spec.rules.draws.idle_plies == 0 && node.clock.idle_plies > 0;
    Ok(Some(match prospect {
        Prospect::Won if is_idle_for_free => Err(mover_wins),
        Prospect::Won => Ok((TABLE_WIN - node.ply as i32) * if mover_wins { 1 } else { -1 }),
        Prospect::NotWon => Ok(0),
        Prospect::Open { .. } | Prospect::Unknown => Err(mover_wins),
    }))
}

impl<const N: usize> Deepening<'_, N> {
    /// The result of the search, if the tables settle the root.
    pub(crate) fn play_from_tables(&mut self, limits: &Limits, listener: &mut Listener<'_>) -> Option<SearchResult> {
        let best = self.best_by_results().unwrap_or_else(|error| {
            self.worker.shared.stop(error);
            None
        });
        let Some(BestMoves { result, moves, are_ranked }) = best else {
            return self.play_by_distances(limits, listener);
        };
        self.moves = moves.clone();
        if result == GameResult::Draw {
            return Some(self.hold_draw(listener));
        }
        // Distance tables can find the fastest of these moves, and tell how long it takes.
        let by_distances = self.play_by_distances(limits, &mut |_| std::ops::ControlFlow::Continue(()));
        let found = match by_distances.filter(|found| is_decided(found.score.0)) {
            Some(found) => found,
            None if are_ranked => {
                self.conclude(moves[0], if result == GameResult::Win { TABLE_WIN } else { -TABLE_WIN })
            }
            None => return None,
        };
        let _ = listener(&found);
        Some(found)
    }

    /// Chooses among moves that all draw.
    pub(super) fn hold_draw(&mut self, listener: &mut Listener<'_>) -> SearchResult {
        // A search that is stopped has lost nothing.
        let _ = self.break_ties();
        let result = self.conclude(self.moves[0], 0);
        let _ = listener(&result);
        result
    }

    /// `None` unless the tables of results show which moves are best.
    fn best_by_results(&self) -> Result<Option<BestMoves<N>>> {
        let (shared, spec, root) = (self.worker.shared, self.worker.spec, &self.root);
        let Some(prober) = shared.prober.as_ref().filter(|prober| prober.has_results()) else { return Ok(None) };
        let tables = GameLookup::new((shared.job, spec), prober, &shared.positions_that_draw)?;
        let lookup = |position: &BitPosition<N>, clock, attacker| tables.prospect(position, clock, attacker);
        let (mut adjudicator, mut moves) =
            (Adjudicator::new((shared.job, spec), prober, &lookup, ROOT_PROBES), Vec::new());
        for played in &self.moves {
            let next = spec.play(&root.position, played);
            let Some(wdl) = prober.wdl(shared.job, spec, &next)? else { return Ok(None) };
            let clock = root.clock.after(spec, played, &next);
            let reply = adjudicator.result(&next, clock)?;
            let remoteness = reply
                .filter(|reply| *reply != GameResult::Draw)
                .map(|_| adjudicator.remoteness(&next, clock, TableKind::Conversion));
            moves.push((*played, reply.map(|reply| -reply), -wdl, remoteness.transpose()?.flatten()));
        }
        let Some(result) = moves.iter().filter_map(|(_, result, ..)| *result).max() else { return Ok(None) };
        // A move that is not settled is a draw or what it would be with fresh counts.
        if moves.iter().any(|(_, found, wdl, _)| found.is_none() && wdl.result().max(GameResult::Draw) > result) {
            return Ok(None);
        }
        moves.retain(|(_, found, ..)| *found == Some(result));
        match result {
            GameResult::Win => moves.sort_by_key(|(.., remoteness)| remoteness.unwrap_or([u32::MAX; 3])),
            GameResult::Loss => moves.sort_by_key(|(.., remoteness)| Reverse(*remoteness)),
            // The nearer a draw is to a win, the more can the opponent do wrong.
            GameResult::Draw => {
                let best = moves.iter().map(|(_, _, wdl, _)| *wdl).max();
                moves.retain(|(_, _, wdl, _)| Some(*wdl) == best);
            }
        }
        // Without conversion distances, a win is settled only by a move that restarts the counts, which gets on with
        // it.
        let are_ranked = result == GameResult::Win && spec.rules.draws.idle_plies > 0 || moves[0].3.is_some();
        Ok(Some(BestMoves { result, moves: moves.into_iter().map(|(played, ..)| played).collect(), are_ranked }))
    }
}
