//! The order in which a node's moves are tried.

use super::worker::{Node, Worker};

/// What a captured man or a crowning adds to the merit of a move. A captured king counts twice.
const MERIT_OF_A_MAN: i32 = 1 << 14;

impl<const N: usize> Worker<'_, N> {
    /// Appends the moves from `first` on to `order`, with the hint in front.
    pub(super) fn rank_moves(&mut self, node: &Node<N>, first: usize, hint: Option<usize>) {
        let (base, history) = (self.order.len(), &*self.history);
        self.order.extend(self.moves[first..].iter().enumerate().map(|(index, legal)| {
            let mut merit = history.merit(node.previous, history.key(node.position.mover, legal));
            if legal.captured.any() {
                merit +=
                    (legal.captured.count() + (legal.captured & node.position.kings).count()) as i32 * MERIT_OF_A_MAN;
            }
            i64::from(merit + i32::from(legal.crowns) * MERIT_OF_A_MAN) << 32 | index as i64
        }));
        if let Some(hint) = hint {
            self.order.swap(base, base + hint);
        }
    }

    /// Brings the best of the moves not yet tried to `slot` of `order`, and returns its place in its list.
    #[inline(always)]
    pub(super) fn next_best(&mut self, slot: usize) -> usize {
        let (best, rest) = self.order[slot..].split_first_mut().expect("a move is left");
        let mut greatest = *best;
        for other in rest {
            (greatest, *other) = (greatest.max(*other), greatest.min(*other));
        }
        *best = greatest;
        greatest as u32 as usize
    }

    /// Credits the move at `best`, and blames those that were tried before it.
    pub(super) fn learn(&mut self, node: &Node<N>, first: usize, base: usize, best: usize) {
        let failures = self.order[base..].iter().map(|rank| *rank as u32 as usize).take_while(|index| *index != best);
        for index in failures.chain([best]) {
            let key = self.history.key(node.position.mover, &self.moves[first + index]);
            self.history.record(node.previous, key, index == best);
        }
    }
}
