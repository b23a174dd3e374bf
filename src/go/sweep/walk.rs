//! The sum over all pairs of partitions, one from each side of a border, without a loop over pairs.
//!
//! The walk follows the prefix tree of the lower part's partitions and carries the upper part's span, capped to match
//! the nodes read so far. At a leaf one row is left, which is multiplied by the lower part's row for that partition.

use fearless_simd::Simd;

use super::lanes::{RowKernel, Vector};
use super::partition::{PartitionTree, ReadingId};
use super::rows::{LaneConstants, Rows, write};
use super::tables::{Table, TableId, TableOrders};
use super::word::Word;

/// The tables for the next node of a reading.
#[derive(Clone, Copy, Default)]
struct Caps {
    /// Deletes the node.
    alone: TableId,
    /// Fuses it with the last open block.
    fuse: TableId,
    /// Deletes that block after the fusion.
    close: TableId,
}

/// The caps of every reading that a gluing visits.
#[derive(Default)]
pub(super) struct Walks(Vec<Option<Caps>>);

/// One instruction of a walk. Rows are counted from the start of the upper part's span.
pub(super) enum Move {
    Cap {
        table: TableId,
        deletes: bool,
        target: u32,
        source: u32,
    },
    /// Multiplies this row by the lower part's next one.
    Leaf(u32),
}

impl Walks {
    /// Orders the tables that the walk of `word` needs, and returns its root.
    pub fn add(&mut self, word: Word, orders: &mut TableOrders) -> ReadingId {
        let root = orders.tree.add(word);
        self.0.resize(orders.tree.readings.len(), None);
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            if self.0[id as usize].is_none() {
                let reading = &orders.tree.readings[id as usize];
                let (word, open, next @ [alone, _, middle, last]) = (reading.word, reading.open, reading.next);
                self.0[id as usize] = Some(Caps {
                    alone: alone.map_or(0, |_| orders.cap(word, 2 * open)),
                    fuse: middle.or(last).map_or(0, |_| orders.cap(word, 2 * open - 1)),
                    close: last.map_or(0, |_| orders.cap(word.remove(open), 2 * open - 2)),
                });
                pending.extend(next.into_iter().flatten());
            }
        }
        root
    }

    /// Appends the moves below a reading whose span is at `source`. The rows from `free` on are unused.
    pub fn record(
        &self,
        tree: &PartitionTree,
        tables: &[Table],
        id: ReadingId,
        [source, free]: [u32; 2],
        moves: &mut Vec<Move>,
    ) {
        let reading = &tree.readings[id as usize];
        if reading.word == Word::EMPTY {
            return moves.push(Move::Leaf(source));
        }
        let ([alone, first, middle, last], caps) = (reading.next, self.0[id as usize].unwrap_or_default());
        let cap = |moves: &mut Vec<Move>, table: TableId, deletes: bool, [source, target]: [u32; 2]| {
            moves.push(Move::Cap { table, deletes, target, source });
            [target, target + tables[table as usize].first.len() as u32]
        };
        if let Some(next) = alone {
            self.record(tree, tables, next, cap(moves, caps.alone, true, [source, free]), moves);
        }
        if let Some(next) = first {
            self.record(tree, tables, next, [source, free], moves);
        }
        if middle.or(last).is_some() {
            let fused = cap(moves, caps.fuse, false, [source, free]);
            if let Some(next) = middle {
                self.record(tree, tables, next, fused, moves);
            }
            if let Some(next) = last {
                self.record(tree, tables, next, cap(moves, caps.close, true, fused), moves);
            }
        }
    }
}

/// A bound on the rows that the walk of a word with `partitions` partitions needs beyond its spans:
/// each cap takes away a node, and adds no partitions.
pub(super) fn working_rows(nodes: u32, partitions: usize) -> usize {
    nodes as usize * partitions
}

/// Runs a walk with patterns as lanes.
pub(super) struct Replay<'a> {
    pub moves: &'a [Move],
    pub tables: &'a [Table],
    pub constants: &'a LaneConstants,
    pub scratch: &'a mut [u32],
    /// The rows of both spans, and the working rows.
    pub rows: usize,
    /// The first row of the lower part's span.
    pub partner: usize,
    /// Receives each lane's sum, divided by 2^32.
    pub totals: &'a mut [u32],
}

impl RowKernel for Replay<'_> {
    #[inline(always)]
    fn run<S: Simd, V: Vector<S>, const N: usize>(self, simd: S) {
        // SAFETY: the moves stay within the two spans and the working rows.
        let mut rows = unsafe { Rows::<S, V, N>::new(simd, self.scratch, self.rows, self.constants) };
        let (mut total, partner, mut rank) = (rows.zero(), rows.span(self.partner), 0);
        for next in self.moves {
            match *next {
                Move::Cap { table, deletes, target, source } => {
                    let (table, target, source) =
                        (&self.tables[table as usize], rows.span(target as usize), rows.span(source as usize));
                    if deletes {
                        rows.cap::<true>(table, target, source, None)
                    } else {
                        rows.cap::<false>(table, target, source, None)
                    }
                }
                Move::Leaf(row) => {
                    let (upper, lower) = (rows.get(rows.span(row as usize), 0), rows.get(partner, rank));
                    total = rows.add(total, rows.mul(upper, lower));
                    rank += 1;
                }
            }
        }
        write(total, self.totals);
    }
}
