//! Going down the tree a whole ply at a time, and merging the positions that are equal.
//!
//! Each position carries the number of ways to reach it, so the count is exact and of any size. A ply that does not fit
//! in the table is taken in parts, each followed to the end before the next is made. The last plies are walked.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::frontier::{Frontier, digits_for};
use super::post::Post;
use super::shard::Shard;
use crate::draughts::perft::options::PerftOptions;
use crate::draughts::perft::walk::Walker;
use crate::draughts::position::Position;
use crate::draughts::rules::Duplicates;
use crate::draughts::spec::Spec;
use crate::runtime::{Job, Reservation};
use crate::{Bytes, Result};

/// Nearer to the leaves than this, walking a position again is cheaper than looking it up.
const WALKED_PLIES: usize = 3;
/// With no table, plies are listed until every thread has this many positions to share out evenly.
const POSITIONS_PER_THREAD: usize = 4096;
/// The memory for listing those.
const LISTING_MEMORY: u64 = 256 << 20;
/// A smaller table would merge too little to pay for itself.
const SMALLEST_CAPACITY: usize = 1 << 12;
const MOST_SHARDS: usize = 64;
/// The successors that a thread makes before they are merged, if memory allows.
const SUCCESSORS_PER_ROUND: usize = 1 << 17;
/// A round fills at most this fraction of a table.
const FEWEST_ROUNDS: usize = 4;
/// A ply leaves memory for up to this many in all, itself included.
const MOST_TABLES_AT_ONCE: usize = 3;
/// Less work than this, in positions, is not worth starting a thread for.
const WORK_PER_THREAD: usize = 1 << 13;

pub(crate) struct Descent<'a, const N: usize> {
    spec: &'a Spec<N>,
    duplicates: Duplicates,
    job: &'a Job<'a>,
    merges: bool,
    memory: u64,
    _table: Reservation<'a>,
}

/// What a frontier's subtrees may use, and how much of the whole count they are.
#[derive(Clone, Copy)]
struct Share {
    memory: u64,
    progress: u64,
}

impl<'a, const N: usize> Descent<'a, N> {
    pub(crate) fn new(spec: &'a Spec<N>, options: &PerftOptions, job: &'a Job<'a>) -> Result<Self> {
        let Bytes(table) = options.table.unwrap_or(Bytes(job.memory_left() / 4));
        let memory = if table == 0 { LISTING_MEMORY.min(job.memory_left() / 4) } else { table };
        Ok(Self {
            spec,
            duplicates: options.duplicates,
            job,
            merges: table != 0,
            memory,
            _table: job.reserve(memory, "the table")?,
        })
    }

    /// The weighted leaves `depth` plies, at least 1, below `frontier`. They are `progress` units of the job.
    pub(crate) fn count(&self, frontier: &Frontier<N>, depth: usize, progress: u64) -> Result<BigUint> {
        self.descend(frontier, depth, Share { memory: self.memory, progress })
    }

    /// The deepest ply below `root` that is worth listing, and whose `most` positions or fewer fit in memory together.
    /// Returns it with the depth that remains.
    pub(crate) fn split(&self, root: &Position<N>, mut depth: usize, most: usize) -> Result<(Frontier<N>, usize)> {
        let mut frontier = Frontier::root(root)?;
        while let Some((mut next, successors)) = self.plan(&frontier, depth, self.memory / 2)? {
            if successors > next.shards.iter().map(Shard::room).sum::<usize>().min(most) {
                break;
            }
            // One shard can fill before the others, and what it then counts would be missing from the list.
            let mut counted = BigUint::ZERO;
            self.fill(&frontier, successors, &mut next, (depth - 1, Share { memory: 0, progress: 0 }), &mut counted)?;
            if counted != BigUint::ZERO {
                break;
            }
            (frontier, depth) = (next, depth - 1);
        }
        Ok((frontier, depth))
    }

    fn walker(&self) -> Walker<'a, N> {
        Walker::new(self.spec, self.duplicates, self.job)
    }

    fn threads_for(&self, work: usize) -> usize {
        if work < 2 * WORK_PER_THREAD { 1 } else { self.job.control().threads().min(work / WORK_PER_THREAD) }
    }

    fn descend(&self, frontier: &Frontier<N>, mut depth: usize, mut share: Share) -> Result<BigUint> {
        let mut total = BigUint::ZERO;
        let mut deeper = None;
        loop {
            let frontier = deeper.as_ref().unwrap_or(frontier);
            let left =
                Share { memory: share.memory.saturating_sub(deeper.as_ref().map_or(0, Frontier::bytes)), ..share };
            let Some((mut next, successors)) = self.plan(frontier, depth, left.memory)? else {
                return Ok(total + self.walk(frontier, depth, share.progress)?);
            };
            share.progress = self.fill(frontier, successors, &mut next, (depth - 1, left), &mut total)?;
            (deeper, depth) = (Some(next), depth - 1);
        }
    }

    /// An empty frontier for the next ply and the number of successors, unless it is better to walk from here.
    fn plan(&self, frontier: &Frontier<N>, depth: usize, memory: u64) -> Result<Option<(Frontier<N>, usize)>> {
        let threads = self.job.control().threads() * self.job.control().cluster().ranks();
        if depth <= WALKED_PLIES
            || frontier.len() == 0
            || (!self.merges && frontier.len() >= threads * POSITIONS_PER_THREAD)
        {
            return Ok(None);
        }
        // Counting the next ply is cheap, and bounds both the number of entries and every weight.
        let successors = self.walk_digit(frontier, 1, 0, None)?.try_into().unwrap_or(usize::MAX);
        let digits = digits_for(&self.walk(frontier, 1, 0)?);

        let tables = (depth - WALKED_PLIES).min(MOST_TABLES_AT_ONCE) as u64;
        let memory = usize::try_from(memory / tables).unwrap_or(usize::MAX);
        let in_the_post = self.threads_for(successors) * SUCCESSORS_PER_ROUND * Post::<N>::bytes_per_entry(digits);
        let capacity = (memory - in_the_post.min(memory / (1 + FEWEST_ROUNDS))) / Shard::<N>::bytes_per_entry(digits);
        if capacity < SMALLEST_CAPACITY.min(successors) {
            return Ok(None);
        }
        let shards = if self.merges { self.threads_for(successors.min(capacity)).min(MOST_SHARDS) } else { 1 };
        // Hashes do not divide the successors exactly evenly.
        let wanted = successors.saturating_add(if shards == 1 { 0 } else { successors / 8 });
        let capacity = (wanted.min(capacity) / shards).clamp(1, Shard::<N>::MAX_CAPACITY);
        Ok(Some((Frontier::new(frontier.mover.opponent(), shards, capacity, digits, self.merges)?, successors)))
    }

    /// Adds the successors of `frontier` to `next`. Whenever that is full, its leaves go to `total` and it is emptied.
    ///
    /// Returns the share of the progress that falls to what is left in `next`.
    fn fill(
        &self,
        frontier: &Frontier<N>,
        successors: usize,
        next: &mut Frontier<N>,
        (depth, share): (usize, Share),
        total: &mut BigUint,
    ) -> Result<u64> {
        let shards = next.shards.len();
        let per_thread = SUCCESSORS_PER_ROUND.min(next.shards[0].room().div_ceil(FEWEST_ROUNDS).max(SMALLEST_CAPACITY));
        let slices = frontier.slices((per_thread / successors.div_ceil(frontier.len()).max(1)).max(1));
        let (mut post, mut reported) = (Post::new(self.job, shards), 0);
        for (round, batch) in slices.chunks(shards).enumerate() {
            post.collect(frontier, batch, || self.walker())?;
            while !post.deliver(next)? {
                let reached = (share.progress as f64 * (round * shards) as f64 / slices.len() as f64) as u64;
                let memory = share.memory.saturating_sub(next.bytes() + post.bytes());
                *total += self.descend(next, depth, Share { memory, progress: reached - reported })?;
                next.shards.iter_mut().for_each(Shard::clear);
                reported = reached;
            }
            self.job.check()?;
        }
        next.shards.iter_mut().try_for_each(Shard::seal)?;
        Ok(share.progress - reported)
    }

    /// The weighted leaves below `frontier`, with no more merging. The walker takes one digit of the weights at a time.
    fn walk(&self, frontier: &Frontier<N>, depth: usize, progress: u64) -> Result<BigUint> {
        let mut total = BigUint::ZERO;
        for digit in 0..frontier.digits {
            let progress = progress / frontier.digits as u64;
            total += BigUint::from(self.walk_digit(frontier, depth, progress, Some(digit))?) << (32 * digit);
        }
        Ok(total)
    }

    /// The leaves below `frontier`, weighted by one `digit` of the weights or not at all.
    fn walk_digit(&self, frontier: &Frontier<N>, depth: usize, progress: u64, digit: Option<usize>) -> Result<u128> {
        const LARGEST_SLICE: usize = 2048;
        const SLICES_PER_THREAD: usize = 128;
        const TYPICAL_BRANCHING: usize = 6;
        let work =
            frontier.len().saturating_mul(TYPICAL_BRANCHING.saturating_pow(depth as u32 - 1)) / TYPICAL_BRANCHING;
        let threads = self.threads_for(work);
        let parts = (work / WORK_PER_THREAD).clamp(1, threads * SLICES_PER_THREAD);
        let slices = frontier.slices((frontier.len() / parts).clamp(1, LARGEST_SLICE));
        let claimed = AtomicUsize::new(0);
        let totals = self.job.parallel(threads, |_| {
            let (mut walker, mut total) = (self.walker(), 0);
            while let Some(slice) = slices.get(claimed.fetch_add(1, Relaxed)) {
                let roots =
                    frontier.positions(slice, |shard, index| digit.map_or(1, |digit| shard.digit(index, digit)));
                total += walker.count(roots, depth)?;
                self.job.advance(progress / slices.len() as u64)?;
            }
            Ok(total)
        })?;
        Ok(totals.into_iter().sum())
    }
}
