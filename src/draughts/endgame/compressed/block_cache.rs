//! The decoded blocks that lookups have used lately, within a budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};
use rustc_hash::FxBuildHasher;

/// A decoded block. An empty one has only its table's commonest value.
pub(super) type Block = Arc<[u8]>;

/// The number of a table in this process, and of a block in that table.
pub(super) type BlockKey = (u64, usize);

/// A number that no other table of this process has had.
pub(super) fn new_table_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<BlockKey, Block> for ByBytes {
    fn weight(&self, _: &BlockKey, block: &Block) -> u64 {
        /// The cache's own records of a block, and the allocator's.
        const OVERHEAD: u64 = 256;
        block.len() as u64 + OVERHEAD
    }
}

/// Any number of threads may share it.
pub(crate) struct BlockCache {
    blocks: Cache<BlockKey, Block, ByBytes, FxBuildHasher>,
    /// The size that the user has chosen.
    budget: AtomicU64,
}

impl BlockCache {
    pub(crate) fn new(budget: u64) -> Self {
        // Each shard has its own lock and an equal part of the budget.
        const SHARDS: usize = 16;
        let options =
            OptionsBuilder::new().shards(SHARDS).estimated_items_capacity(1 << 12).weight_capacity(budget).build();
        let options = options.expect("both capacities are given");
        Self {
            blocks: Cache::with_options(options, ByBytes, FxBuildHasher, DefaultLifecycle::default()),
            budget: budget.into(),
        }
    }

    /// Changes the budget, and drops what no longer fits.
    pub(crate) fn set_budget(&self, bytes: u64) {
        self.budget.store(bytes, Relaxed);
        self.blocks.set_capacity(bytes);
    }

    /// Keeps to the `room` that a job has, as well as to the budget, until the next call.
    pub(crate) fn keep_within(&self, room: u64) {
        self.blocks.set_capacity(room.min(self.budget.load(Relaxed)));
    }

    /// The memory that the blocks take.
    pub(crate) fn bytes(&self) -> u64 {
        self.blocks.weight()
    }

    pub(crate) fn clear(&self) {
        self.blocks.clear();
    }

    #[inline]
    pub(super) fn get(&self, key: BlockKey) -> Option<Block> {
        self.blocks.get(&key)
    }

    pub(super) fn insert(&self, key: BlockKey, block: Block) {
        self.blocks.insert(key, block);
    }
}
