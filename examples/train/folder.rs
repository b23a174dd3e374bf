//! The folder of a run. It holds every batch of games and the weights of every round, so a run can go on where it stopped.

use std::fs;
use std::path::{Path, PathBuf};

use boardcount::draughts::search::Weights;
use boardcount::{Error, ErrorKind, Result};

use crate::games::Game;

/// The games that one thread plays and saves together.
#[derive(Clone, Copy)]
pub struct Batch {
    pub round: usize,
    pub number: usize,
}

pub struct Folder(PathBuf);

/// Writes a file under another name first, so that a run which is killed leaves none half written.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path)).map_err(|cause| Error::io(path, cause))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|cause| Error::io(path, cause))
}

impl Folder {
    pub fn create(path: PathBuf) -> Result<Self> {
        fs::create_dir_all(&path).map_err(|cause| Error::io(&path, cause)).map(|()| Self(path))
    }

    fn games_path(&self, Batch { round, number }: Batch) -> PathBuf {
        self.0.join(format!("games-{round:02}-{number:05}.bin"))
    }

    /// The file of the weights after `round`. Those that the run started from are round 0.
    pub fn weights_path(&self, round: usize) -> PathBuf {
        self.0.join(format!("weights-{round:02}.bin"))
    }

    pub fn book_searches_path(&self) -> PathBuf {
        self.0.join("book-searches.txt")
    }

    pub fn has_games(&self, batch: Batch) -> bool {
        self.games_path(batch).exists()
    }

    /// The batches of a round that is finished.
    pub fn batches(&self, round: usize) -> impl Iterator<Item = Batch> {
        (0..).map(move |number| Batch { round, number }).take_while(|batch| self.has_games(*batch))
    }

    pub fn games(&self, batch: Batch) -> Result<Vec<Game>> {
        let path = self.games_path(batch);
        let damaged = || Error::new(ErrorKind::CorruptFile, "these are not whole games").at(path.display());
        Game::read_all(&read(&path)?).ok_or_else(damaged)
    }

    pub fn save_games(&self, batch: Batch, games: &[Game]) -> Result<()> {
        let mut bytes = Vec::new();
        games.iter().for_each(|game| game.write(&mut bytes));
        write_whole(&self.games_path(batch), &bytes)
    }

    /// The weights after `round`. If the folder does not have them yet, they come from `make`.
    pub fn weights(&self, round: usize, make: impl FnOnce() -> Result<Weights>) -> Result<Weights> {
        let path = self.weights_path(round);
        if !path.exists() {
            write_whole(&path, &make()?.to_bytes())?;
        }
        Weights::from_bytes(&read(&path)?).map_err(|error| error.at(path.display()))
    }
}
