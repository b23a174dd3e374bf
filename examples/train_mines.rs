//! Fits the network of the Minesweeper advice to self-play. Run `cargo run --release --example train_mines -- --help`.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use boardcount::mines::training::{Samples, fit};
use boardcount::{Control, Error, Result};
use clap::Parser;

/// The games of one batch: mostly expert ones, and others so that the network serves any size and density.
const MIX: [(&str, u64); 5] =
    [("expert", 8000), ("16x16x50", 1000), ("intermediate", 750), ("beginner", 400), ("50x50x450", 150)];
/// Win rates are measured on seeds below this one.
const FIRST_SEED: u64 = 1000;

/// Plays batches of games by the embedded network, and fits a new one to them. Rebuild to embed it
#[derive(Parser)]
struct Arguments {
    /// The batches, of about 14,000 positions and 25 MB each. A run that has ended goes on if it is given more
    #[arg(long, default_value_t = 200)]
    batches: u64,
    /// The passes over all positions
    #[arg(long, default_value_t = 4)]
    epochs: usize,
    /// Where the batches are kept, so that a run which is stopped can go on
    #[arg(long, value_name = "DIR", default_value = "target/training/mines")]
    folder: PathBuf,
    /// The file for the new network
    #[arg(long, value_name = "FILE", default_value = "src/mines/advice/network.bin")]
    output: PathBuf,
}

impl Arguments {
    fn path(&self, batch: u64) -> PathBuf {
        self.folder.join(format!("samples-{batch:04}.bin"))
    }

    fn play(&self, batch: u64) -> Result<()> {
        let mut bytes = Vec::new();
        for (game, games) in MIX {
            bytes.extend(Samples::play(&game.parse()?, games, FIRST_SEED + batch, &Control::new())?.to_bytes());
        }
        // A run that is killed must leave no batch half written.
        let (path, partial) = (self.path(batch), self.path(batch).with_extension("partial"));
        fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, &path)).map_err(|cause| Error::io(&path, cause))
    }

    fn play_missing_batches(&self) -> Result<()> {
        let next = AtomicU64::new(0);
        let work = || {
            let batches = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&it| it < self.batches);
            batches.filter(|&batch| !self.path(batch).exists()).try_for_each(|batch| {
                eprintln!("playing batch {} of {}", batch + 1, self.batches);
                self.play(batch)
            })
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..Control::new().threads()).map(|_| scope.spawn(work)).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("no panic"))
        })
    }

    fn read(&self, batch: u64) -> Result<Samples> {
        let path = self.path(batch);
        let bytes = fs::read(&path).map_err(|cause| Error::io(&path, cause))?;
        Samples::from_bytes(&bytes).map_err(|error| error.at(path.display()))
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    fs::create_dir_all(&arguments.folder).map_err(|cause| Error::io(&arguments.folder, cause))?;
    arguments.play_missing_batches()?;
    let samples = (0..arguments.batches).map(|batch| arguments.read(batch)).collect::<Result<Vec<_>>>()?;
    eprintln!("fitting to {} positions", samples.iter().map(Samples::count).sum::<usize>());
    let network = fit(&samples, arguments.epochs, &Control::new())?;
    fs::write(&arguments.output, network).map_err(|cause| Error::io(&arguments.output, cause))
}
