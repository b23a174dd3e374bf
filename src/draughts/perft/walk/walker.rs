//! One thread's walk over a tree, a block of nodes at a time.
//!
//! Each ply has a stack of waiting nodes. The deepest stack that holds a whole block is served first, so that the
//! vectors are full and all stacks together stay in the cache. A stack then holds little more than the successors of
//! one block, so smaller blocks fit a deep or wide tree into less memory.

use std::ops::Range;

use fearless_simd::{Level, Simd};

use super::buckets::Buckets;
use super::expand::{Successors, expand};
use super::last_ply::count_moves;
use super::node::{Node, NodeStack};
use super::stack::MAX_LANES;
use crate::Result;
use crate::draughts::bits::Vector;
use crate::draughts::movegen::constants::with_constants;
use crate::draughts::movegen::{Budget, Generator, Spec};
use crate::draughts::variant::Duplicates;
use crate::runtime::{Job, dispatch_wide};

/// The nodes that are expanded together, if memory allows.
const LARGEST_BLOCK: usize = 256;
/// Counting moves stores nothing, so the last ply takes this many blocks at once.
const BLOCKS_OF_LAST_PLY: usize = 4;
/// The buckets and the routes take about as much memory as this many blocks.
const BLOCKS_OF_BUCKETS: usize = 64;
/// A stack has spare room, and holds its old storage while it grows.
const STACK_SLACK: usize = 3;
const BLOCKS_BETWEEN_CHECKS: u32 = 64;

pub(crate) struct Walker<'a, const N: usize> {
    spec: &'a Spec<N>,
    duplicates: Duplicates,
    job: &'a Job<'a>,
    level: Level,
    plies: Vec<NodeStack<'a, N>>,
    buckets: Buckets<'a, N>,
    /// The bytes that the stacks should stay within.
    memory: u64,
    /// The most successors that the nodes of one block have had on average. It starts as a guess.
    branching: usize,
    block_size: usize,
    blocks_done: u32,
}

impl<'a, const N: usize> Walker<'a, N> {
    /// A walker that chooses its blocks to fit into `memory` bytes.
    pub(crate) fn new(spec: &'a Spec<N>, duplicates: Duplicates, job: &'a Job<'a>, memory: u64) -> Self {
        Self {
            spec,
            duplicates,
            job,
            level: job.control().simd().token(),
            plies: Vec::new(),
            buckets: Buckets::new(job),
            memory,
            branching: guess_branching(spec),
            block_size: LARGEST_BLOCK,
            blocks_done: 0,
        }
    }

    /// The memory that a walk of `depth` plies is likely to need with the smallest blocks.
    pub(crate) fn least_memory(spec: &Spec<N>, depth: usize) -> u64 {
        // A block starts on a whole vector, so it can be nearly twice as large as was asked.
        2 * MAX_LANES as u64 * Self::bytes_per_block_node(depth, guess_branching(spec))
    }

    /// The memory that each node of the block size costs, over all plies.
    fn bytes_per_block_node(depth: usize, branching: usize) -> u64 {
        (depth as u64 * branching as u64 + BLOCKS_OF_BUCKETS as u64)
            * (STACK_SLACK * NodeStack::<N>::BYTES_PER_RECORD) as u64
    }

    /// The leaves `depth` plies below `roots`, each counted as often as its root's weight says. `depth` is at least 1.
    pub(crate) fn count(&mut self, roots: impl ExactSizeIterator<Item = Node<N>>, depth: usize) -> Result<u128> {
        self.start(roots, depth)?;
        let last = depth - 1;
        // All plies above `shallowest` are finished.
        let (mut total, mut shallowest, mut ply) = (0, 0, 0);
        loop {
            let waiting = self.plies[ply].len();
            let block_size = self.block_size * if ply == last { BLOCKS_OF_LAST_PLY } else { 1 };
            if waiting == 0 && ply == shallowest {
                if ply == last {
                    return Ok(total);
                }
                (shallowest, ply) = (ply + 1, ply + 1);
            } else if ply > shallowest && waiting < block_size {
                ply -= 1;
            } else if ply == last {
                total += self.count_block(ply, block_size)?;
            } else {
                let successors = if ply + 1 == last { Successors::Counted } else { Successors::Made };
                total += u128::from(self.expand_block(ply, successors)?);
                ply += 1;
            }
        }
    }

    /// Visits the successors of `roots`, each with its root's weight.
    pub(crate) fn successors(
        &mut self,
        roots: impl ExactSizeIterator<Item = Node<N>>,
        mut visit: impl FnMut(Node<N>) -> Result<()>,
    ) -> Result<()> {
        self.start(roots, 2)?;
        while self.plies[0].len() > 0 {
            self.expand_block(0, Successors::Made)?;
            let successors = &mut self.plies[1];
            (0..successors.len()).try_for_each(|index| visit(successors.get(index)))?;
            successors.clear();
        }
        Ok(())
    }

    fn start(&mut self, roots: impl ExactSizeIterator<Item = Node<N>>, plies: usize) -> Result<()> {
        self.plies.resize_with(plies.max(self.plies.len()), || NodeStack::new(self.job));
        self.fit_block_size();
        let first = &mut self.plies[0];
        let mut roots = roots.peekable();
        first.mover = roots.peek().map_or(first.mover, |root| root.position.mover);
        first.reserve(roots.len())?;
        let mut first = first.writer();
        roots.for_each(|root| first.push(root));
        Ok(())
    }

    fn generator(&self) -> Generator<'a, N> {
        Generator { spec: self.spec, duplicates: self.duplicates, budget: Budget::Job(self.job) }
    }

    fn fit_block_size(&mut self) {
        let affordable = self.memory / Self::bytes_per_block_node(self.plies.len(), self.branching);
        self.block_size = affordable.clamp(MAX_LANES as u64, LARGEST_BLOCK as u64) as usize;
        self.buckets.limit_routes(self.memory);
    }

    fn count_block(&mut self, ply: usize, size: usize) -> Result<u128> {
        self.check_now_and_then()?;
        let generator = &self.generator();
        let stack = &mut self.plies[ply];
        let block = stack.top(size);
        let rest = block.start;
        let count = dispatch_wide!(self.level, simd => count_with_constants(simd, generator, (stack, block), &mut self.buckets));
        stack.truncate(rest);
        count
    }

    /// Returns the leaves below the successors that were counted and not made.
    fn expand_block(&mut self, ply: usize, successors: Successors) -> Result<u64> {
        self.check_now_and_then()?;
        let generator = &self.generator();
        let [stack, next, ..] = &mut self.plies[ply..] else { unreachable!("an inner ply has a next one") };
        let block = stack.top(self.block_size);
        let (rest, parents, waiting) = (block.start, block.len(), next.len());
        let (block, buckets) = ((&*stack, block), &mut self.buckets);
        let leaves = dispatch_wide!(self.level, simd => expand_with_constants(simd, generator, block, (next, successors), buckets))?;
        stack.truncate(rest);
        let successors = next.len() - waiting;
        if successors > parents.saturating_mul(self.branching) {
            self.branching = successors.div_ceil(parents);
            self.fit_block_size();
        }
        Ok(leaves)
    }

    fn check_now_and_then(&mut self) -> Result<()> {
        self.blocks_done = self.blocks_done.wrapping_add(1);
        if self.blocks_done.is_multiple_of(BLOCKS_BETWEEN_CHECKS) { self.job.check() } else { Ok(()) }
    }
}

/// Whether kernels are compiled with constants. The x86-64 CPUs with two lanes are too few to be worth that code.
const fn is_worth_constants<const N: usize, S: Simd>() -> bool {
    N == 1 && (Vector::<S>::LANES > 2 || !cfg!(target_arch = "x86_64"))
}

/// [`count_moves`], as compiled for this variant and mover.
fn count_with_constants<'a, const N: usize, S: Simd>(
    simd: S,
    generator: &Generator<'_, N>,
    block: (&NodeStack<'a, N>, Range<usize>),
    buckets: &mut Buckets<'a, N>,
) -> Result<u128> {
    with_constants!(is_worth_constants::<N, S>(), generator.spec, block.0.mover, C => {
        count_moves::<N, S, C>(simd, generator, block, buckets)
    })
}

/// [`expand`], as compiled for this variant and mover.
fn expand_with_constants<'a, const N: usize, S: Simd>(
    simd: S,
    generator: &Generator<'_, N>,
    block: (&NodeStack<'a, N>, Range<usize>),
    next: (&mut NodeStack<'a, N>, Successors),
    buckets: &mut Buckets<'a, N>,
) -> Result<u64> {
    with_constants!(is_worth_constants::<N, S>(), generator.spec, block.0.mover, C => {
        expand::<N, S, C>(simd, generator, block, next, buckets)
    })
}

/// More moves than a position of this board usually has.
fn guess_branching<const N: usize>(spec: &Spec<N>) -> usize {
    spec.squares.count() as usize / 2
}
