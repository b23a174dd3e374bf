//! The sum over all pairs of partitions, one from each side of a border, without a loop over pairs.
//!
//! The walk follows the prefix tree of the lower part's partitions and carries the upper part's span, capped to match
//! the nodes read so far. At a leaf one row is left, which is multiplied by the lower part's row for that partition.
//! Spans shrink as the tree widens, so the cost is a small multiple of the partitions, not their square.

use fearless_simd::Simd;

use crate::go::sweep::arithmetic::{LaneConstants, RowKernel, Rows, Vector, write};
use crate::go::sweep::states::{PartitionTree, ReadingId, Table, TableId, TableOrders, Word};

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

    /// The moves of the walk from `root`, whose word has `partitions` partitions.
    pub fn moves(&self, tree: &PartitionTree, tables: &[Table], root: ReadingId, partitions: usize) -> Vec<Move> {
        let mut recorder = Recorder { walks: self, tree, tables, moves: Vec::new() };
        recorder.visit(root, Position { span: 0, free: 2 * partitions as u32 });
        recorder.moves
    }
}

/// The first row of the span that a walk carries, and the first row from which on none is in use.
#[derive(Clone, Copy)]
struct Position {
    span: u32,
    free: u32,
}

/// Writes down a walk, so that it can be replayed for many batches.
struct Recorder<'a> {
    walks: &'a Walks,
    tree: &'a PartitionTree,
    tables: &'a [Table],
    moves: Vec<Move>,
}

impl Recorder<'_> {
    fn visit(&mut self, id: ReadingId, at: Position) {
        let reading = &self.tree.readings[id as usize];
        if reading.word == Word::EMPTY {
            return self.moves.push(Move::Leaf(at.span));
        }
        let ([alone, first, middle, last], caps) = (reading.next, self.walks.0[id as usize].unwrap_or_default());
        if let Some(next) = alone {
            let deleted = self.cap(caps.alone, true, at);
            self.visit(next, deleted);
        }
        if let Some(next) = first {
            self.visit(next, at);
        }
        if middle.or(last).is_some() {
            let fused = self.cap(caps.fuse, false, at);
            if let Some(next) = middle {
                self.visit(next, fused);
            }
            if let Some(next) = last {
                let closed = self.cap(caps.close, true, fused);
                self.visit(next, closed);
            }
        }
    }

    fn cap(&mut self, table: TableId, deletes: bool, at: Position) -> Position {
        self.moves.push(Move::Cap { table, deletes, target: at.free, source: at.span });
        Position { span: at.free, free: at.free + self.tables[table as usize].first.len() as u32 }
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
