//! What the solver remembers: a hash table of whole positions, which grows with the search and then forgets the least.

use crate::draughts::game::DrawClock;
use crate::draughts::movegen::BitPosition;
use crate::runtime::{Job, Reservation};

const FEWEST_BUCKETS: usize = 1 << 8;
/// A larger table gains little, because most of its positions are never met again.
const MOST_BYTES: usize = 512 << 20;

/// What is known of the plies that the attacker needs to win.
#[derive(Clone, Copy)]
pub(super) struct Distances {
    pub more_than: u8,
    pub at_most: u8,
}

impl Distances {
    const UNKNOWN: Self = Self { more_than: 0, at_most: u8::MAX };

    /// Whether the attacker wins within `plies`, if that is known.
    pub(super) fn wins_within(self, plies: u8) -> Option<bool> {
        (plies <= self.more_than || plies >= self.at_most).then_some(plies >= self.at_most)
    }

    /// The depth of the search that it would take to find this out again.
    fn worth(self) -> u8 {
        if self.at_most == u8::MAX { self.more_than } else { self.at_most }
    }
}

#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    hash: u64,
    position: BitPosition<N>,
    clock: Option<DrawClock>,
    distances: Distances,
}

/// The more valuable of two entries, and the latest.
type Bucket<const N: usize> = [Option<Entry<N>>; 2];

pub(super) struct Table<'a, const N: usize> {
    /// Their number is a power of two.
    buckets: Vec<Bucket<N>>,
    /// The insertions since the table last tried to grow.
    insertions: usize,
    memory: Reservation<'a>,
}

impl<'a, const N: usize> Table<'a, N> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        Self { buckets: vec![[None; 2]; FEWEST_BUCKETS], insertions: 0, memory: job.empty_reservation() }
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    pub(super) fn get(&self, hash: u64, position: &BitPosition<N>, clock: Option<DrawClock>) -> Distances {
        let mut entries = self.buckets[self.index(hash)].iter().flatten();
        let found = entries.find(|entry| entry.hash == hash && entry.position == *position && entry.clock == clock);
        found.map_or(Distances::UNKNOWN, |entry| entry.distances)
    }

    pub(super) fn insert(&mut self, hash: u64, position: &BitPosition<N>, clock: Option<DrawClock>, known: Distances) {
        self.insertions += 1;
        if self.insertions > 2 * self.buckets.len() {
            self.insertions = 0;
            self.grow();
        }
        self.place(Entry { hash, position: *position, clock, distances: known });
    }

    fn place(&mut self, entry: Entry<N>) {
        let index = self.index(entry.hash);
        let [valuable, latest] = &mut self.buckets[index];
        match valuable {
            Some(old) if old.hash == entry.hash => *old = entry,
            Some(old) if old.distances.worth() > entry.distances.worth() => *latest = Some(entry),
            _ => *latest = valuable.replace(entry),
        }
    }

    /// Doubles the table if the budget allows it. If not, the search only gets slower.
    fn grow(&mut self) {
        let (old_bytes, bytes, mut larger) = (self.memory.bytes(), 2 * size_of_val(&*self.buckets), Vec::new());
        if bytes > MOST_BYTES || self.memory.grow(bytes as u64, "the solver").is_err() {
            return;
        }
        if larger.try_reserve_exact(2 * self.buckets.len()).is_err() {
            return self.memory.shrink(bytes as u64);
        }
        larger.resize(2 * self.buckets.len(), [None; 2]);
        std::mem::replace(&mut self.buckets, larger)
            .into_iter()
            .flatten()
            .flatten()
            .for_each(|entry| self.place(entry));
        self.memory.shrink(old_bytes);
    }
}
