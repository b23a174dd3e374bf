//! Saving a count between steps, and resuming it.
//!
//! Each rank has one file: [`MAGIC`] and these [sections](crate::runtime::sections).
//!
//! 1. The format's version.
//! 2. The board: width, height, and each point.
//! 3. The number of ranks, this rank, the number of this save, and the number of finished results.
//!    Then a section for each result, with its digits in base 2^32.
//! 4. The finished residues of the next result.
//! 5. The lap under way, if any: channels, planes, steps done, and for each array its planes and the low and high half
//!    of their length. Then a section for each plane.
//!
//! The primes, the route and the order of values in a plane are all part of the format.
//!
//! Several ranks cannot replace their files at one instant. So each first writes its save beside its file, and moves
//! it there only when all have. If a run ends in between, the next one finishes the moving.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::prepared::Sweep;
use super::runner::Runner;
use crate::error::{bail, error};
use crate::go::Board;
use crate::go::sweep::memory::Array;
use crate::go::sweep::plan::{Border, Lap, Step};
use crate::go::sweep::workspace::Workspace;
use crate::runtime::Job;
use crate::runtime::files::{CheckpointFolder, write_atomically};
use crate::runtime::sections::{SectionReader, write_section};
use crate::{Error, Result};

const MAGIC: [u8; 16] = *b"boardcount go\r\n\x1a";
const VERSION: u32 = 1;
/// No section but a plane has more words.
const LONGEST_SECTION: usize = Board::MAX_POINTS + 2;
/// The words that describe an array: its planes, and the two halves of their length.
const WORDS_PER_ARRAY: usize = 3;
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

/// A file that has been read as far as its lap.
struct Found {
    file: SectionReader,
    save: u32,
    ledger: Ledger,
}

/// One rank's checkpoint.
pub(super) struct Checkpoint<'a> {
    job: &'a Job<'a>,
    path: PathBuf,
    board: Vec<u32>,
    saves: u32,
    due: Instant,
    /// The file that this run resumed from, until its lap is read.
    unread: Option<SectionReader>,
    /// The first rank claims the folder for all.
    _lock: Option<CheckpointFolder>,
}

impl<'a> Checkpoint<'a> {
    /// Reads what `folder` holds of this board's count, or starts a file there.
    pub fn open(job: &'a Job<'a>, folder: &Path, board: &Board) -> Result<(Self, Ledger)> {
        let (rank, size) = (job.control().cluster().rank(), board.size());
        fs::create_dir_all(folder).map_err(|cause| Error::io(folder, cause))?;
        let lock = (rank == 0).then(|| CheckpointFolder::claim(folder)).transpose()?;
        let name = if rank == 0 { "go-count.checkpoint".into() } else { format!("go-count.{rank}.checkpoint") };
        let path = folder.join(name);
        let points = board.points().iter().map(|point| *point as u32);
        let board = [size.width as u32, size.height as u32].into_iter().chain(points).collect();
        let due = Instant::now() + SHORTEST_INTERVAL;
        let mut checkpoint = Self { job, path, board, saves: 0, due, unread: None, _lock: lock };

        let Some(Found { file, save, ledger }) = checkpoint.find_latest()? else {
            // A folder that cannot be written should fail now, not after the first long pass.
            checkpoint.save(&Ledger::default(), None)?;
            return Ok((checkpoint, Ledger::default()));
        };
        job.note(format_args!("resuming from {}", checkpoint.path.display()))?;
        (checkpoint.saves, checkpoint.unread) = (save, Some(file));
        Ok((checkpoint, ledger))
    }

    /// This rank's part of the latest save that any rank has moved into place.
    fn find_latest(&self) -> Result<Option<Found>> {
        let found = self.read(&self.path)?;
        let save = found.as_ref().map_or(0, |found| found.save);
        let latest = self.job.control().cluster().gather(&[save])?.concat().into_iter().fold(save, u32::max);
        if save == latest {
            return Ok(found);
        }
        if self.read(&self.waiting_path())?.is_none_or(|waiting| waiting.save != latest) {
            bail!(CorruptFile, "{}: the checkpoint is missing, or older than the other ranks'", self.path.display());
        }
        drop(found);
        self.move_into_place()?;
        self.read(&self.path)
    }

    fn read(&self, path: &Path) -> Result<Option<Found>> {
        let (job, cluster) = (self.job, self.job.control().cluster());
        let Some(mut file) = SectionReader::open(path)? else { return Ok(None) };
        file.expect_format(job, &MAGIC, VERSION, "a Go count")?;
        let board = file.section(job, LONGEST_SECTION)?;
        let (&[width, height, ..], &[ranks, rank, save, results]) = (&board[..], &file.section(job, 4)?[..]) else {
            return Err(file.damaged());
        };
        if board != self.board {
            return Err(
                file.refusal(format_args!("the checkpoint belongs to another job, on a {width}x{height} board"))
            );
        }
        if [ranks as usize, rank as usize] != [cluster.ranks(), cluster.rank()] {
            return Err(file.refusal(format_args!("the checkpoint belongs to rank {rank} of a job of {ranks}")));
        }
        let results =
            (0..results).map(|_| file.section(job, LONGEST_SECTION).map(BigUint::new)).collect::<Result<_>>()?;
        let ledger = Ledger { results, residues: file.section(job, LONGEST_SECTION)? };
        Ok(Some(Found { file, save, ledger }))
    }

    /// The lap that was under way, once, unless it is larger than the budget now allows.
    pub fn take_lap(&mut self, sweep: &Sweep, largest: Lap) -> Result<Option<SavedLap>> {
        let Some(mut file) = self.unread.take() else { return Ok(None) };
        let [channels, planes, done, ref arrays @ ..] = file.section(self.job, LONGEST_SECTION)?[..] else {
            return file.expect_end().map(|()| None);
        };
        let lap = Lap { channels: channels as usize, planes: planes as usize };
        if lap.planes > largest.planes || lap.channels > largest.channels {
            self.job.note("the saved sweep needs more memory than this run has, and starts again")?;
            return Ok(None);
        }
        let shapes = shapes_after(&sweep.workspace, lap, done as usize);
        let Some(shapes) = shapes.filter(|shapes| WORDS_PER_ARRAY * shapes.len() == arrays.len()) else {
            return Err(file.damaged());
        };
        let mut stack = Vec::new();
        for (&[planes, low, high], shape) in arrays.as_chunks::<WORDS_PER_ARRAY>().0.iter().zip(shapes) {
            let len = u64::from(high) << 32 | u64::from(low);
            if planes as usize != shape.planes || len < shape.len as u64 || !file.has_words(len) {
                return Err(file.damaged());
            }
            let mut array = Array::new(len as usize, shape.planes, lap.planes)?;
            array.planes_mut().try_for_each(|plane| file.section_into(self.job, plane))?;
            stack.push(array);
        }
        file.expect_end()?;
        Ok(Some(SavedLap { lap, done: done as usize, stack }))
    }

    /// Passes over the lap that was under way, when its result has been found in another way.
    pub fn skip_lap(&mut self) {
        self.unread = None;
    }

    /// The error for a file whose checksums are right, but whose numbers no run has written.
    pub fn implausible(&self) -> Error {
        error!(CorruptFile, "{}: the checkpoint is damaged; delete it or choose another folder", self.path.display())
    }

    pub fn save_if_due(&mut self, ledger: &Ledger, runner: Option<&Runner>) -> Result<()> {
        let started = Instant::now();
        let due_by_rank = self.job.control().cluster().gather(&[u32::from(started >= self.due)])?;
        // The first rank's clock decides for all.
        if due_by_rank[0] == [1] {
            self.save(ledger, runner)?;
            self.due = Instant::now() + started.elapsed().max(SHORTEST_INTERVAL);
        }
        Ok(())
    }

    /// Leaves a small file from which a rerun gets the result at once.
    pub fn finish(mut self, ledger: &Ledger) -> Result<()> {
        let Some(file) = &mut self.unread else { return self.save(ledger, None) };
        // This run had nothing to add, so the file stays: it may hold a check that is under way.
        if file.section(self.job, LONGEST_SECTION)?.is_empty() { file.expect_end() } else { Ok(()) }
    }

    fn save(&mut self, ledger: &Ledger, runner: Option<&Runner>) -> Result<()> {
        let cluster = self.job.control().cluster();
        self.saves += 1;
        if cluster.ranks() == 1 {
            return self.write(&self.path, ledger, runner);
        }
        self.write(&self.waiting_path(), ledger, runner)?;
        cluster.gather(&[])?;
        self.move_into_place()
    }

    fn waiting_path(&self) -> PathBuf {
        self.path.with_extension("next")
    }

    fn move_into_place(&self) -> Result<()> {
        fs::rename(self.waiting_path(), &self.path).map_err(|cause| Error::io(&self.path, cause))
    }

    fn write(&self, path: &Path, ledger: &Ledger, runner: Option<&Runner>) -> Result<()> {
        let stack = runner.map_or(&[][..], |runner| &runner.stack);
        let position = runner.iter().flat_map(|runner| [runner.lap.channels, runner.lap.planes, runner.done]);
        let shapes = stack.iter().flat_map(|array| {
            let length = array.plane(0).len() as u64;
            [array.planes as u32, length as u32, (length >> 32) as u32]
        });
        let lap: Vec<_> = position.map(|number| number as u32).chain(shapes).collect();
        let cluster = self.job.control().cluster();
        write_atomically(path, |file| {
            file.write_all(&MAGIC)?;
            let mut section = |words: &[u32]| write_section(self.job, file, words);
            section(&[VERSION])?;
            section(&self.board)?;
            section(&[cluster.ranks() as u32, cluster.rank() as u32, self.saves, ledger.results.len() as u32])?;
            ledger.results.iter().try_for_each(|result| section(&result.to_u32_digits()))?;
            section(&ledger.residues)?;
            section(&lap)?;
            stack.iter().try_for_each(|array| (0..array.planes).try_for_each(|plane| section(array.plane(plane))))
        })
    }
}

/// The least length of an array's planes, and their number.
struct Shape {
    len: usize,
    planes: usize,
}

/// The stack of arrays after `done` steps of a lap with one gluing, or `None` if no such lap can be under way.
fn shapes_after(workspace: &Workspace, lap: Lap, done: usize) -> Option<Vec<Shape>> {
    let route = &workspace.plan.route;
    let planes = |behind| workspace.plan.planes_at(lap, behind);
    let len = |border: Border| workspace.layout(border).len;
    let mut stack = Vec::new();
    for step in route.steps.get(..done)? {
        match *step {
            Step::Start(border) => stack.push(Shape { len: len(border), planes: planes(0) }),
            Step::Pass { pass, keep, behind } => {
                let (source, planes) = (stack.pop()?, planes(behind));
                stack.extend(keep.then_some(Shape { planes, ..source }));
                stack.push(Shape { len: len(route.passes[pass].to), planes });
            }
            Step::Glue { .. } => return None,
        }
    }
    (1..=lap.channels).contains(&lap.planes).then_some(stack)
}
