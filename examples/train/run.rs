//! One run of training: rounds of self-play, each followed by a fit to all games so far.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use boardcount::Result;
use boardcount::draughts::endgame::Tables;
use boardcount::draughts::search::{Evaluation, Weights};
use boardcount::draughts::{Board, Variant};
use rand::SeedableRng;

use crate::Random;
use crate::folder::{Batch, Folder};
use crate::games::{SelfPlay, engine};

const GAMES_OF_A_BATCH: usize = 100;

pub struct Run<'a> {
    pub variant: Variant,
    /// The hidden units of the network that is fitted, or `None` to fit the linear weights.
    pub units: Option<usize>,
    pub folder: Folder,
    /// The games of the first round. Round n has n times as many, so the poorer early games count for less and less.
    pub games: usize,
    pub depth: u32,
    pub tables: Option<&'a Tables>,
    pub threads: usize,
}

impl Run<'_> {
    /// The weights after so many `rounds` from `start`. What the folder has already is not done again, and the result
    /// depends neither on that nor on the threads.
    pub fn train(&self, start: Weights, rounds: usize) -> Result<Weights> {
        let first_weights = self.folder.weights(0, || Ok(start))?;
        (1..=rounds).try_fold(first_weights.clone(), |weights, round| {
            self.folder.weights(round, || {
                self.play_round(round, &Evaluation::new(self.variant, weights.clone())?)?;
                eprintln!("{}: fitting after round {round} of {rounds}", self.variant.name);
                match self.units {
                    Some(units) => self.fit_network(&weights, units, round),
                    None => self.fit_patterns(&first_weights, round),
                }
            })
        })
    }

    fn play_round(&self, round: usize, evaluation: &Evaluation) -> Result<()> {
        let all = (0..(round * self.games).div_ceil(GAMES_OF_A_BATCH)).map(|number| Batch { round, number });
        let missing: Vec<_> = all.clone().filter(|batch| !self.folder.has_games(*batch)).collect();
        let verb = if missing.len() < all.len() { "resuming" } else { "playing" };
        eprintln!("{}: {verb} round {round}, with {} games to go", self.variant.name, missing.len() * GAMES_OF_A_BATCH);
        let play_batch = |batch: &Batch| {
            let mut player = SelfPlay { engine: engine(evaluation), depth: self.depth, tables: self.tables };
            let (mut board, seed) = (Board::new(self.variant)?, (round as u64) << 32 | batch.number as u64);
            let mut random = Random::seed_from_u64(seed);
            let games = (0..GAMES_OF_A_BATCH).map(|_| player.play(&mut board, &mut random));
            self.folder.save_games(*batch, &games.collect::<Result<Vec<_>>>()?)
        };
        self.map(&missing, play_batch).map(drop)
    }

    /// The result of `work` for each of `batches`, in their order, from all threads.
    pub fn map<B: Sync, T: Send>(&self, batches: &[B], work: impl Fn(&B) -> Result<T> + Sync) -> Result<Vec<T>> {
        let next = AtomicUsize::new(0);
        let worker = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let done = indices.map_while(|index| Some(work(batches.get(index)?).map(|result| (index, result))));
            done.collect::<Result<Vec<_>>>().inspect_err(|_| next.store(batches.len(), Relaxed))
        };
        let by_thread = thread::scope(|scope| {
            let threads: Vec<_> = (0..self.threads).map(|_| scope.spawn(worker)).collect();
            threads.into_iter().map(|thread| thread.join().expect("a thread panicked")).collect::<Result<Vec<_>>>()
        })?;
        let mut results: Vec<_> = by_thread.into_iter().flatten().collect();
        results.sort_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

#[test]
fn a_run_that_is_resumed_on_other_threads_gives_the_same_weights() {
    let variant = "english".parse::<Variant>().unwrap();
    for units in [None, Some(128)] {
        let train = |path: &std::path::Path, threads, rounds| {
            let folder = Folder::create(path.into()).unwrap();
            let run = Run { variant, units, folder, games: 100, depth: 1, tables: None, threads };
            let material = Weights::material(boardcount::draughts::search::Patterns::Rectangles, &variant.rules);
            run.train(material, rounds).unwrap()
        };
        let [whole, stopped] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let expected = train(whole.path(), 1, 2);
        assert!(train(stopped.path(), 3, 1) != expected);
        let batch = "games-02-00001.bin";
        std::fs::copy(whole.path().join(batch), stopped.path().join(batch)).unwrap();
        assert!(train(stopped.path(), 2, 2) == expected);
    }
}
