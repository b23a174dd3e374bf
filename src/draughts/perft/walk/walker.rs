//! One thread's walk over a tree, a block of positions at a time.
//!
//! Each ply has a stack of waiting positions. The deepest stack that holds a whole block is served first, so that the
//! vectors are full and all stacks together stay in the cache.

use fearless_simd::Level;

use super::expand::expand;
use super::last_ply::count_moves;
use super::queue::Queue;
use super::sorted::Sorted;
use crate::Result;
use crate::draughts::movegen::Generator;
use crate::draughts::position::Position;
use crate::draughts::rules::Duplicates;
use crate::draughts::spec::Spec;
use crate::runtime::{Job, dispatch_wide};

/// The positions that are expanded together.
const INNER_BLOCK: usize = 256;
/// The positions whose moves are counted together.
const LAST_BLOCK: usize = 1024;
const BLOCKS_BETWEEN_CHECKS: u32 = 64;

pub(crate) struct Walker<'a, const N: usize> {
    generator: Generator<'a, N>,
    job: &'a Job<'a>,
    level: Level,
    plies: Vec<Queue<N>>,
    sorted: Sorted<N>,
    blocks: u32,
}

impl<'a, const N: usize> Walker<'a, N> {
    pub(crate) fn new(spec: &'a Spec<N>, duplicates: Duplicates, job: &'a Job<'a>) -> Self {
        Self {
            generator: Generator { spec, duplicates, watch: job },
            job,
            level: job.control().simd().token(),
            plies: Vec::new(),
            sorted: Sorted::new(),
            blocks: 0,
        }
    }

    /// The leaves `depth` plies below `roots`, each counted as often as its root's tag says. `depth` is at least 1.
    pub(crate) fn count(&mut self, roots: impl ExactSizeIterator<Item = Position<N>>, depth: usize) -> Result<u128> {
        self.start(roots, depth)?;
        let last = depth - 1;
        let (mut total, mut shallowest, mut ply) = (0, 0, 0);
        loop {
            let waiting = self.plies[ply].len();
            if waiting == 0 && ply == shallowest {
                if ply == last {
                    return Ok(total);
                }
                (shallowest, ply) = (ply + 1, ply + 1);
            } else if ply > shallowest && waiting < if ply == last { LAST_BLOCK } else { INNER_BLOCK } {
                ply -= 1;
            } else if ply == last {
                total += self.count_block(ply)?;
            } else {
                self.expand_block(ply)?;
                ply += 1;
            }
        }
    }

    /// Visits the successors of `roots`, which have their root's tag.
    pub(crate) fn successors(
        &mut self,
        roots: impl ExactSizeIterator<Item = Position<N>>,
        mut visit: impl FnMut(Position<N>) -> Result<()>,
    ) -> Result<()> {
        self.start(roots, 2)?;
        while self.plies[0].len() > 0 {
            self.expand_block(0)?;
            let successors = &mut self.plies[1];
            (0..successors.len()).try_for_each(|index| visit(successors.get(index)))?;
            successors.truncate(0);
        }
        Ok(())
    }

    fn start(&mut self, roots: impl ExactSizeIterator<Item = Position<N>>, plies: usize) -> Result<()> {
        self.plies.resize_with(plies.max(self.plies.len()), Queue::new);
        let first = &mut self.plies[0];
        let mut roots = roots.peekable();
        first.mover = roots.peek().map_or(first.mover, |root| root.mover);
        first.reserve(roots.len())?;
        let mut first = first.writer();
        roots.for_each(|root| first.push(root));
        Ok(())
    }

    fn count_block(&mut self, ply: usize) -> Result<u128> {
        self.tick()?;
        let queue = &mut self.plies[ply];
        let block = queue.top(LAST_BLOCK);
        let rest = block.start;
        let count =
            dispatch_wide!(self.level, simd => count_moves(simd, &self.generator, (queue, block), &mut self.sorted));
        queue.truncate(rest);
        count
    }

    fn expand_block(&mut self, ply: usize) -> Result<()> {
        self.tick()?;
        let [queue, next, ..] = &mut self.plies[ply..] else { unreachable!("an inner ply has a next one") };
        let block = queue.top(INNER_BLOCK);
        let rest = block.start;
        dispatch_wide!(self.level, simd => expand(simd, &self.generator, (queue, block), next, &mut self.sorted))?;
        queue.truncate(rest);
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.blocks = self.blocks.wrapping_add(1);
        if self.blocks.is_multiple_of(BLOCKS_BETWEEN_CHECKS) { self.job.check() } else { Ok(()) }
    }
}
