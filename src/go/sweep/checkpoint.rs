//! Saving a count between steps, and resuming it.
//!
//! The file is [`MAGIC`] and these [sections](super::sections):
//!
//! 1. The format's version.
//! 2. The board: width, height, and each point.
//! 3. The number of finished results; then a section for each, with its digits in base 2^32.
//! 4. The finished residues of the next result.
//! 5. The lap under way, if any: channels, planes, steps done, and for each array its planes and the low and high half
//!    of their length. Then a section for each plane.
//!
//! The primes, the route and the order of values in a plane are all part of the format.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::array::Array;
use super::plan::Lap;
use super::runner::Runner;
use super::sections::{SectionReader, write_section};
use crate::error::bail;
use crate::go::Board;
use crate::runtime::Job;
use crate::runtime::files::write_atomically;
use crate::{Error, Result};

const FILE_NAME: &str = "go-count.checkpoint";
const MAGIC: [u8; 16] = *b"boardcount go\r\n\x1a";
const VERSION: u32 = 1;
/// No section but a plane has more words.
const LONGEST_SECTION: usize = Board::MAX_POINTS + 2;
/// Saves are at least this far apart, and as far as the last one took.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(100);

/// The finished parts of a count.
#[derive(Default)]
pub(super) struct Ledger {
    /// Each region's count, and after those each region's check.
    pub results: Vec<BigUint>,
    /// The first residues of the next result.
    pub residues: Vec<u32>,
}

/// A lap as it was saved.
pub(super) struct SavedLap {
    pub lap: Lap,
    pub done: usize,
    pub stack: Vec<Array>,
}

/// A count's checkpoint file, if it has one.
pub(super) struct Checkpoint<'a> {
    job: &'a Job<'a>,
    file: Option<Destination>,
    /// The file that was found, read as far as its lap.
    found: Option<SectionReader>,
}

struct Destination {
    path: PathBuf,
    board: Vec<u32>,
    due: Instant,
    /// Keeps a second run out of the folder, where the system can lock one.
    _lock: Option<File>,
}

impl<'a> Checkpoint<'a> {
    /// Reads what `folder` holds of this board's count, or starts a file there.
    pub fn open(job: &'a Job<'a>, folder: Option<&Path>, board: &Board) -> Result<(Self, Ledger)> {
        let Some(folder) = folder else { return Ok((Self { job, file: None, found: None }, Ledger::default())) };
        fs::create_dir_all(folder).map_err(|cause| Error::io(folder, cause))?;
        let lock = File::open(folder).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            bail!(Io, "{}: another count is using this checkpoint folder", folder.display());
        }
        let (path, size) = (folder.join(FILE_NAME), board.size());
        let points = board.points().iter().map(|point| *point as u32);
        let board: Vec<_> = [size.width as u32, size.height as u32].into_iter().chain(points).collect();
        let mut found = SectionReader::open(&path)?;
        let ledger = found.as_mut().map(|file| read_ledger(job, file, &board)).transpose()?;
        let file = Destination { path, board, due: Instant::now() + SHORTEST_INTERVAL, _lock: lock };
        match ledger {
            Some(_) => job.note(format_args!("resuming from {}", file.path.display()))?,
            // A folder that cannot be written should fail now, not after the first long pass.
            None => file.write(job, &Ledger::default(), None)?,
        }
        Ok((Self { job, file: Some(file), found }, ledger.unwrap_or_default()))
    }

    /// The lap that was under way, once, unless it is larger than the budget now allows.
    pub fn take_lap(&mut self, largest: Lap) -> Result<Option<SavedLap>> {
        let Some(mut file) = self.found.take() else { return Ok(None) };
        let [channels, planes, done, ref arrays @ ..] = file.section(self.job, LONGEST_SECTION)?[..] else {
            return file.expect_end().map(|()| None);
        };
        let lap = Lap { channels: channels as usize, planes: planes as usize };
        if lap.planes > largest.planes || lap.channels > largest.channels {
            self.job.note("the saved sweep needs more memory than this run has, and starts again")?;
            return Ok(None);
        }
        let mut stack = Vec::new();
        for &[planes, low, high] in arrays.as_chunks().0 {
            let mut array = Array::new((u64::from(high) << 32 | u64::from(low)) as usize, planes as usize, lap.planes)?;
            array.planes_mut().try_for_each(|plane| file.section_into(self.job, plane))?;
            stack.push(array);
        }
        file.expect_end()?;
        Ok(Some(SavedLap { lap, done: done as usize, stack }))
    }

    pub fn save_if_due(&mut self, ledger: &Ledger, runner: Option<&Runner>) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let started = Instant::now();
        if started >= file.due {
            file.write(self.job, ledger, runner)?;
            file.due = Instant::now() + started.elapsed().max(SHORTEST_INTERVAL);
        }
        Ok(())
    }

    /// Leaves a small file from which a rerun gets the result at once.
    pub fn finish(mut self, ledger: &Ledger) -> Result<()> {
        match (&mut self.found, &self.file) {
            // This run had nothing to add, so the file stays: it may hold a check that is under way.
            (Some(file), _) => match file.section(self.job, LONGEST_SECTION)?[..] {
                [] => file.expect_end(),
                _ => Ok(()),
            },
            (None, Some(file)) => file.write(self.job, ledger, None),
            (None, None) => Ok(()),
        }
    }
}

fn read_ledger(job: &Job, file: &mut SectionReader, board: &[u32]) -> Result<Ledger> {
    if file.bytes()? != MAGIC {
        return Err(file.refusal("this is not a checkpoint of a Go count"));
    }
    if file.section(job, 1)? != [VERSION] {
        return Err(file.refusal("the checkpoint comes from a later release"));
    }
    match &file.section(job, LONGEST_SECTION)?[..] {
        saved if saved == board => {}
        [width, height, ..] => {
            return Err(
                file.refusal(format_args!("the checkpoint belongs to another job, on a {width}x{height} board"))
            );
        }
        _ => return Err(file.damaged()),
    }
    let mut results = [0];
    file.section_into(job, &mut results)?;
    let results = (0..results[0]).map(|_| file.section(job, LONGEST_SECTION).map(BigUint::new));
    Ok(Ledger { results: results.collect::<Result<_>>()?, residues: file.section(job, LONGEST_SECTION)? })
}

impl Destination {
    fn write(&self, job: &Job, ledger: &Ledger, runner: Option<&Runner>) -> Result<()> {
        let stack = runner.map_or(&[][..], |runner| &runner.stack);
        let position = runner.iter().flat_map(|runner| [runner.lap.channels, runner.lap.planes, runner.done]);
        let shapes = stack.iter().flat_map(|array| {
            let length = array.plane(0).len() as u64;
            [array.planes as u32, length as u32, (length >> 32) as u32]
        });
        let lap: Vec<_> = position.map(|number| number as u32).chain(shapes).collect();
        write_atomically(&self.path, |file| {
            file.write_all(&MAGIC)?;
            let mut section = |words: &[u32]| write_section(job, file, words);
            section(&[VERSION])?;
            section(&self.board)?;
            section(&[ledger.results.len() as u32])?;
            ledger.results.iter().try_for_each(|result| section(&result.to_u32_digits()))?;
            section(&ledger.residues)?;
            section(&lap)?;
            stack.iter().try_for_each(|array| (0..array.planes).try_for_each(|plane| section(array.plane(plane))))
        })
    }
}
