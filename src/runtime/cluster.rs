//! The processes of an MPI job. Without the `mpi` feature a cluster is always this one process.
//!
//! Ranks never wait for one that has failed: a job runs inside [`Cluster::together`], and every collective call starts
//! by asking whether all ranks are well. A rank that dies is left to the MPI launcher, which ends the others.

use std::sync::Arc;

use crate::Result;
use world::World;

/// The processes that share a job. The default is this process alone.
///
/// Every rank must make the same calls with the same inputs, and all get the same result or the same error.
#[derive(Clone, Default)]
pub struct Cluster(Option<Arc<World>>);

impl Cluster {
    /// Starts MPI, which ends when the last clone is dropped. A process can do so only once.
    pub fn join() -> Result<Self> {
        Ok(Self(Some(Arc::new(World::join()?))))
    }

    /// This process's number, from 0.
    pub fn rank(&self) -> usize {
        self.0.as_ref().map_or(0, |world| world.rank)
    }

    /// The number of processes.
    pub fn ranks(&self) -> usize {
        self.0.as_ref().map_or(1, |world| world.ranks)
    }

    /// The number of processes that share this one's machine, itself included.
    pub fn ranks_on_machine(&self) -> usize {
        self.0.as_ref().map_or(1, |world| world.ranks_on_machine)
    }

    /// Runs `work` on every rank. If it fails on one, it fails on all, with that rank's error.
    pub fn together<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        match &self.0 {
            Some(world) => world.conclude(work()),
            None => work(),
        }
    }

    /// Every rank's `words`, by rank. All must give equally many.
    pub(crate) fn gather(&self, words: &[u32]) -> Result<Vec<Vec<u32>>> {
        self.0.as_ref().map_or(Ok(vec![words.to_vec()]), |world| world.gather(words))
    }

    /// Sends `words` to another rank, which must [`receive`](Self::receive) them whatever fails meanwhile.
    pub(crate) fn send(&self, rank: usize, words: &[u32]) {
        self.0.as_ref().expect("there are other ranks").send(rank, words);
    }

    /// Whether [`receive`](Self::receive) would return at once.
    pub(crate) fn has_message(&self) -> bool {
        self.0.as_ref().is_some_and(|world| world.sender().is_some())
    }

    /// Waits for the next message that any rank [`send`](Self::send)s, and returns that rank with it.
    pub(crate) fn receive(&self) -> (usize, Vec<u32>) {
        self.0.as_ref().expect("there are other ranks").receive()
    }

    /// Trades `buffers` in place with every other rank. For each peer, `slot` gives a buffer's part for that peer.
    pub(crate) fn trade<'a>(
        &self,
        buffers: impl Iterator<Item = &'a mut [u32]>,
        slot: impl Fn(usize) -> std::ops::Range<usize>,
    ) -> Result<()> {
        let Some(world) = &self.0 else { return Ok(()) };
        let mut buffers: Vec<_> = buffers.collect();
        world.gather(&[])?;
        // In each round the ranks pair off: if a is b's peer, b is a's.
        for peer in (0..world.ranks).map(|round| (round + world.ranks - world.rank) % world.ranks) {
            if peer != world.rank {
                buffers.iter_mut().for_each(|buffer| world.swap(peer, &mut buffer[slot(peer)]));
            }
        }
        Ok(())
    }
}

#[cfg(feature = "mpi")]
mod world {
    use std::time::Duration;

    use mpi::environment::Universe;
    use mpi::point_to_point::send_receive_replace_into;
    use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Root, Source};
    use parking_lot::Mutex;

    use crate::error::bail;
    use crate::{Error, ErrorKind, Result};

    /// Far below MPI's limit of 2^31 items, and small enough for its copy to stay in the cache.
    const WORDS_PER_MESSAGE: usize = 1 << 17;
    /// MPI waits by spinning, which would take a core from a rank that still works.
    const NAP: Duration = Duration::from_micros(50);
    const KINDS: [ErrorKind; 10] = {
        use ErrorKind::*;
        [Failed, InvalidArgument, Parse, Illegal, Unsupported, OutOfMemory, OutOfTime, Cancelled, Io, CorruptFile]
    };

    pub struct World {
        pub rank: usize,
        pub ranks: usize,
        pub ranks_on_machine: usize,
        universe: Mutex<Universe>,
        /// The failure that all ranks already know of, and that is on its way up from a collective call.
        shared_failure: Mutex<Option<Error>>,
    }

    impl World {
        pub fn join() -> Result<Self> {
            let Some((universe, _)) = mpi::initialize_with_threading(mpi::Threading::Serialized) else {
                bail!(Unsupported, "this process has already started MPI");
            };
            let world = universe.world();
            let (rank, ranks) = (world.rank() as usize, world.size() as usize);
            let ranks_on_machine = world.split_shared(0).size() as usize;
            Ok(Self { rank, ranks, ranks_on_machine, universe: Mutex::new(universe), shared_failure: Mutex::new(None) })
        }

        pub fn conclude<T>(&self, outcome: Result<T>) -> Result<T> {
            match self.shared_failure.lock().take() {
                Some(failure) => Err(failure),
                None => self.agree(outcome),
            }
        }

        pub fn gather(&self, words: &[u32]) -> Result<Vec<Vec<u32>>> {
            self.agree(Ok(())).inspect_err(|failure| *self.shared_failure.lock() = Some(failure.clone()))?;
            let mut all = vec![0; words.len() * self.ranks];
            self.universe.lock().world().all_gather_into(words, &mut all[..]);
            Ok((0..self.ranks).map(|rank| all[rank * words.len()..][..words.len()].to_vec()).collect())
        }

        pub fn swap(&self, peer: usize, words: &mut [u32]) {
            let universe = self.universe.lock();
            let world = universe.world();
            let peer = world.process_at_rank(peer as i32);
            for message in words.chunks_mut(WORDS_PER_MESSAGE) {
                send_receive_replace_into(message, &peer, &peer);
            }
        }

        /// A message is its length, and then its words in pieces.
        pub fn send(&self, rank: usize, words: &[u32]) {
            let universe = self.universe.lock();
            let world = universe.world();
            let peer = world.process_at_rank(rank as i32);
            peer.send(&(words.len() as u64));
            words.chunks(WORDS_PER_MESSAGE).for_each(|piece| peer.send(piece));
        }

        /// The rank whose message is waiting.
        pub fn sender(&self) -> Option<i32> {
            Some(self.universe.lock().world().any_process().immediate_probe()?.source_rank())
        }

        pub fn receive(&self) -> (usize, Vec<u32>) {
            let rank = loop {
                match self.sender() {
                    Some(rank) => break rank,
                    None => std::thread::sleep(NAP),
                }
            };
            let universe = self.universe.lock();
            let world = universe.world();
            let peer = world.process_at_rank(rank);
            let mut words = vec![0; peer.receive::<u64>().0 as usize];
            words.chunks_mut(WORDS_PER_MESSAGE).for_each(|piece| _ = peer.receive_into(piece));
            (rank as usize, words)
        }

        /// `outcome`, or the error of the lowest rank that has one.
        fn agree<T>(&self, outcome: Result<T>) -> Result<T> {
            let universe = self.universe.lock();
            let world = universe.world();
            let kind = |error: &Error| KINDS.iter().position(|kind| *kind == error.kind()).unwrap_or(0) as u8;
            let mut report = outcome
                .as_ref()
                .err()
                .map_or(Vec::new(), |error| [&[kind(error)], error.to_string().as_bytes()].concat());
            let (length, mut lengths) = (report.len() as u32, vec![0u32; self.ranks]);
            mpi::request::scope(|scope| {
                let mut request = world.immediate_all_gather_into(scope, &length, &mut lengths[..]);
                while let Err(pending) = request.test() {
                    request = pending;
                    std::thread::sleep(NAP);
                }
            });
            let Some(rank) = lengths.iter().position(|length| *length > 0) else { return outcome };
            report.resize(lengths[rank] as usize, 0);
            world.process_at_rank(rank as i32).broadcast_into(&mut report[..]);
            let error = Error::new(KINDS[usize::from(report[0])], String::from_utf8_lossy(&report[1..]));
            Err(if lengths.contains(&0) { error.at(format_args!("rank {rank}")) } else { error })
        }
    }

    impl Drop for World {
        fn drop(&mut self) {
            // Ending MPI in the usual way would wait for ranks that are waiting for this one.
            if std::thread::panicking() {
                self.universe.get_mut().world().abort(1);
            }
        }
    }
}

#[cfg(not(feature = "mpi"))]
mod world {
    use std::convert::Infallible;

    use crate::Result;
    use crate::error::bail;

    pub struct World {
        pub rank: usize,
        pub ranks: usize,
        pub ranks_on_machine: usize,
        never: Infallible,
    }

    impl World {
        pub fn join() -> Result<Self> {
            bail!(Unsupported, "this build has no MPI: build it with `cargo build --release --features mpi`")
        }

        pub fn conclude<T>(&self, _: Result<T>) -> Result<T> {
            match self.never {}
        }

        pub fn gather(&self, _: &[u32]) -> Result<Vec<Vec<u32>>> {
            match self.never {}
        }

        pub fn sender(&self) -> Option<i32> {
            match self.never {}
        }

        pub fn send(&self, _: usize, _: &[u32]) {
            match self.never {}
        }

        pub fn receive(&self) -> (usize, Vec<u32>) {
            match self.never {}
        }

        pub fn swap(&self, _: usize, _: &mut [u32]) {
            match self.never {}
        }
    }
}
