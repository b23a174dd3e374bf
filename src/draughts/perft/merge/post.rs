//! Taking successors from the threads that make them to the shards that merge them, so that no table needs a lock.

use parking_lot::Mutex;

use super::frontier::{Frontier, Slice};
use super::shard::{Entry, Shard};
use crate::draughts::perft::walk::Walker;
use crate::draughts::position::Position;
use crate::runtime::Job;
use crate::{Error, Result};

/// How many entries early a slot is asked for. The entry that the slot leads to is asked for half as early.
const PREFETCH_DISTANCE: usize = 32;

/// The successors that one thread has made for one shard.
#[derive(Default)]
struct Parcel<const N: usize> {
    /// Each with its hash, and the lowest digit of its weight as its tag.
    entries: Vec<(Entry<N>, u32)>,
    high_digits: Vec<u32>,
}

/// The successors of one round.
pub(super) struct Post<'a, const N: usize> {
    job: &'a Job<'a>,
    /// By the thread that made them, then by shard.
    parcels: Vec<Vec<Parcel<N>>>,
    /// Of each weight.
    digits: usize,
    /// By shard: the entries that it has taken.
    delivered: Vec<usize>,
}

impl<'a, const N: usize> Post<'a, N> {
    pub(super) const fn bytes_per_entry(digits: usize) -> usize {
        size_of::<(Entry<N>, u32)>() + size_of::<u32>() * (digits - 1)
    }

    /// A post for so many `shards`, each of which has a thread.
    pub(super) fn new(job: &'a Job<'a>, shards: usize) -> Self {
        let parcels = (0..shards).map(|_| (0..shards).map(|_| Parcel::default()).collect()).collect();
        Self { job, parcels, digits: 1, delivered: vec![0; shards] }
    }

    /// The memory in use.
    pub(super) fn bytes(&self) -> u64 {
        let entries: usize = self.parcels.iter().flatten().map(|parcel| parcel.entries.len()).sum();
        (entries * Self::bytes_per_entry(self.digits)) as u64
    }

    /// Starts a round with the successors of `slices` of `frontier`, of which each thread takes one.
    pub(super) fn collect<'w>(
        &mut self,
        frontier: &Frontier<N>,
        slices: &[Slice],
        walker: impl Fn() -> Walker<'w, N> + Sync,
    ) -> Result<()> {
        self.digits = frontier.digits;
        self.delivered.fill(0);
        for parcel in self.parcels.iter_mut().flatten() {
            parcel.entries.clear();
            parcel.high_digits.clear();
        }
        let outboxes: Vec<_> = self.parcels.iter_mut().map(Mutex::new).collect();
        let pack = |thread: usize| pack(walker(), frontier, &slices[thread], &mut outboxes[thread].lock());
        self.job.parallel(slices.len(), pack).map(drop)
    }

    /// Gives each shard of `next` what it has yet to take, as far as it has room. Returns whether all had.
    pub(super) fn deliver(&mut self, next: &mut Frontier<N>) -> Result<bool> {
        let shards: Vec<_> = next.shards.iter_mut().zip(&mut self.delivered).map(Mutex::new).collect();
        let had_room = self.job.parallel(shards.len(), |thread| {
            let (shard, delivered) = &mut *shards[thread].lock();
            let mut earlier = 0;
            for parcel in self.parcels.iter().map(|outbox| &outbox[thread]) {
                let taken = parcel.unpack(delivered.saturating_sub(earlier), self.digits - 1, shard);
                earlier += taken;
                if taken < parcel.entries.len() {
                    **delivered = earlier;
                    return Ok(false);
                }
            }
            **delivered = earlier;
            Ok(true)
        })?;
        Ok(had_room.into_iter().all(|had_room| had_room))
    }
}

impl<const N: usize> Parcel<N> {
    /// Adds the entries from `first` on to `shard`, and returns the index of the first that found no room.
    fn unpack(&self, first: usize, high_digits: usize, shard: &mut Shard<N>) -> usize {
        for (index, (entry, hash)) in self.entries.iter().enumerate().skip(first) {
            if shard.room() == 0 {
                return index;
            }
            if let Some([.., (_, later)]) = self.entries.get(index..=index + PREFETCH_DISTANCE) {
                shard.prefetch_slot(*later);
                shard.prefetch_entry(self.entries[index + PREFETCH_DISTANCE / 2].1);
            }
            shard.add(entry, *hash, &self.high_digits[index * high_digits..][..high_digits]);
        }
        self.entries.len()
    }
}

/// Puts each successor of `slice` into the parcel for its shard.
fn pack<const N: usize>(
    mut walker: Walker<'_, N>,
    frontier: &Frontier<N>,
    slice: &Slice,
    parcels: &mut [Parcel<N>],
) -> Result<()> {
    let parents = &frontier.shards[slice.shard];
    // Neighbouring parcels may share a cache line, so each thread fills its own on the side.
    let mut own: Vec<_> = parcels.iter_mut().map(std::mem::take).collect();
    walker.successors(frontier.positions(slice, |_, index| index as u32), |successor| {
        let (parent, parcel) = (successor.tag() as usize, &mut own[shard_of(&successor, parcels.len())]);
        parcel.entries.try_reserve(1).map_err(|_| Error::no_memory("a ply"))?;
        parcel.entries.push((Entry::new(&successor.tagged(parents.digit(parent, 0))), successor.key() as u32));
        if frontier.digits > 1 {
            parcel.high_digits.extend_from_slice(parents.high_digits(parent));
        }
        Ok(())
    })?;
    parcels.swap_with_slice(&mut own);
    Ok(())
}

/// Which of so many `shards` holds `position`. Only the mover's pieces decide, and no quiet move to here has changed
/// those, so that siblings stay together.
#[inline(always)]
fn shard_of<const N: usize>(position: &Position<N>, shards: usize) -> usize {
    let hash = position.own.0.iter().fold(0, |hash: u64, limb| (hash ^ limb).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    (((hash >> 32) * shards as u64) >> 32) as usize
}
