//! Move ordering: the hash move first, then the others by what they capture or crown and by their history.
//!
//! A move's *sort key* has its priority in the upper half and its index in the node's list in the lower half. The keys
//! are sorted lazily, one step of selection sort for each move that is tried, because most nodes end after a few.

use super::worker::{Node, Worker};

/// What a captured man or a crowning adds to the priority of a move. A captured king counts twice.
const PRIORITY_OF_A_MAN: i32 = 1 << 14;

impl<const N: usize> Worker<'_, N> {
    /// Appends the sort keys of the moves from `first` on to `sort_keys`, with the hash move in front.
    pub(super) fn push_sort_keys(&mut self, node: &Node<N>, first: usize, hash_move: Option<usize>) {
        let (base, history) = (self.sort_keys.len(), &*self.history);
        self.sort_keys.extend(self.moves[first..].iter().enumerate().map(|(index, legal)| {
            let mut priority = history.rate(history.slots((&node.position, node.previous), legal));
            if legal.captured.any() {
                priority += (legal.captured.count() + (legal.captured & node.position.kings).count()) as i32
                    * PRIORITY_OF_A_MAN;
            }
            i64::from(priority + i32::from(legal.crowns) * PRIORITY_OF_A_MAN) << 32 | index as i64
        }));
        if let Some(hash_move) = hash_move {
            self.sort_keys.swap(base, base + hash_move);
        }
    }

    /// Brings the greatest of the sort keys from `slot` on to `slot`, and returns the index of its move.
    #[inline(always)]
    pub(super) fn next_best(&mut self, slot: usize) -> usize {
        let (best, rest) = self.sort_keys[slot..].split_first_mut().expect("a move is left");
        let mut greatest = *best;
        for other in rest {
            (greatest, *other) = (greatest.max(*other), greatest.min(*other));
        }
        *best = greatest;
        greatest as u32 as usize
    }

    /// The priority of the sort key in `slot`. That of a quiet move is its rate of success.
    #[inline(always)]
    pub(super) fn priority(&self, slot: usize) -> i32 {
        (self.sort_keys[slot] >> 32) as i32
    }

    /// Records a success for the move with index `best`, and a failure for those that were tried before it.
    /// The node's moves start at `first`, and their sort keys at `base`.
    pub(super) fn update_history(&mut self, node: &Node<N>, first: usize, base: usize, best: usize) {
        let failures = self.sort_keys[base..].iter().map(|key| *key as u32 as usize).take_while(|index| *index != best);
        for index in failures.chain([best]) {
            let slots = self.history.slots((&node.position, node.previous), &self.moves[first + index]);
            self.history.record(slots, index == best);
        }
    }
}
