//! The contents of a checkpoint file: [`MAGIC`], and then these [sections](crate::runtime::storage::sections).
//!
//! 1. The format's version.
//! 2. The board: its width, its height and each point, as its place in the declaration of [`Point`](crate::go::Point).
//! 3. The number of ranks, this rank, the serial number of this save, and the number of finished results.
//! 4. The [fingerprints](super::fingerprint) of the build and of the board's components.
//! 5. A section for each finished result, with its digits in base 2^32.
//! 6. The finished residues of the next result.
//! 7. Nothing, or the sweep that is under way: the fingerprint of its plan, its numbers of moduli, planes and finished
//!    steps, and for each array its number of planes and the low and the high half of their length.
//! 8. A section for each plane of each array.
//!
//! The highest bit of a finished residue, or of a number of moduli, says that the prime is a short one.
//!
//! Version 1 has no short primes and no fingerprints, and repeats a component's result for each of its placements on
//! the board.

use std::io::{self, Write};
use std::path::Path;

use num_bigint::BigUint;

use super::fingerprint;
use crate::go::Board;
use crate::go::modular::PrimeSize;
use crate::go::problem::Components;
use crate::go::transfer::{ModulusBatch, PreparedSweep, RunningSweep, StateArray};
use crate::runtime::Job;
use crate::runtime::storage::sections::{SectionReader, write_section};
use crate::{Error, Result};

const MAGIC: [u8; 16] = *b"boardcount go\r\n\x1a";
const VERSION: u32 = 2;
const SHORT_MARK: u32 = 1 << 31;
/// No section but a plane has more numbers.
const LONGEST_SECTION: usize = Board::MAX_POINTS + 2;

/// The count that a file must belong to.
pub(super) struct Identity<'a> {
    pub job: &'a Job<'a>,
    pub board: &'a Board,
    pub components: &'a Components<'a>,
    /// The fingerprints of the build and of the components.
    pub fingerprints: [u32; 2],
}

/// The finished parts of a count.
#[derive(Default)]
pub(super) struct Finished {
    /// The count of each distinct component, and after those the check of each.
    pub results: Vec<BigUint>,
    /// The first residues of the next result, by the size of their primes.
    pub residues: [Vec<u32>; 2],
}

impl Finished {
    /// The number of residues of each size.
    pub fn known(&self) -> [usize; 2] {
        self.residues.each_ref().map(Vec::len)
    }
}

fn marked(number: u32, size: PrimeSize) -> u32 {
    if size == PrimeSize::Short { number | SHORT_MARK } else { number }
}

fn unmarked(number: u32) -> (u32, PrimeSize) {
    (number & !SHORT_MARK, if number & SHORT_MARK == 0 { PrimeSize::Long } else { PrimeSize::Short })
}

/// A file that has been read up to its arrays.
pub(super) struct Save {
    pub serial_number: u32,
    pub finished: Finished,
    pub sweep: Option<SavedSweep>,
}

/// A sweep that was under way. Its arrays are still in the file.
pub(super) struct SavedSweep {
    /// The fingerprint of its plan, which a file of version 1 does not have.
    plan_fingerprint: Option<u32>,
    pub batch: ModulusBatch,
    pub steps_done: usize,
    array_shapes: Vec<u32>,
    file: SectionReader,
}

impl Identity<'_> {
    fn board_section(&self) -> Vec<u32> {
        let (size, points) = (self.board.size(), self.board.points().iter().map(|point| *point as u32));
        [size.width as u32, size.height as u32].into_iter().chain(points).collect()
    }

    fn ranks_and_rank(&self) -> [u32; 2] {
        let cluster = self.job.control().cluster();
        [cluster.ranks() as u32, cluster.rank() as u32]
    }

    /// Writes a whole file. The `sweep` that is under way comes with the fingerprint of its plan.
    pub fn write(
        &self,
        file: &mut impl Write,
        serial_number: u32,
        finished: &Finished,
        sweep: Option<(&RunningSweep, u32)>,
    ) -> io::Result<()> {
        file.write_all(&MAGIC)?;
        let mut section = |numbers: &[u32]| write_section(self.job, file, numbers);
        section(&[VERSION])?;
        section(&self.board_section())?;
        section(&[self.ranks_and_rank(), [serial_number, finished.results.len() as u32]].concat())?;
        section(&self.fingerprints)?;
        finished.results.iter().try_for_each(|result| section(&result.to_u32_digits()))?;
        let by_size = finished.residues.iter().zip(PrimeSize::ALL);
        let residues = by_size.flat_map(|(residues, size)| residues.iter().map(move |residue| marked(*residue, size)));
        section(&residues.collect::<Vec<_>>())?;
        let Some((sweep, plan_fingerprint)) = sweep else { return section(&[]) };
        let ModulusBatch { moduli, planes, size } = sweep.batch;
        let progress = [marked(moduli as u32, size), planes as u32, sweep.steps_done as u32];
        let shapes = sweep.stack.iter().flat_map(|array| encode_shape(array.planes(), array.plane(0).len()));
        section(&[plan_fingerprint].into_iter().chain(progress).chain(shapes).collect::<Vec<_>>())?;
        sweep.stack.iter().try_for_each(|array| (0..array.planes()).try_for_each(|plane| section(array.plane(plane))))
    }

    /// Reads the file at `path`, if there is one, and refuses it unless it belongs to this count.
    pub fn read(&self, path: &Path) -> Result<Option<Save>> {
        let job = self.job;
        let Some(mut file) = SectionReader::open(path)? else { return Ok(None) };
        let is_version_1 = file.expect_format(job, &MAGIC, VERSION, "a Go count")? == 1;
        let (board, heading) = (file.section(job, LONGEST_SECTION)?, file.section(job, 4)?);
        let (&[width, height, ..], &[ranks, rank, serial_number, results]) = (&board[..], &heading[..]) else {
            return Err(file.damaged());
        };
        if board != self.board_section() {
            let cause = format_args!("the checkpoint belongs to another job, on a {width}x{height} board");
            return Err(file.refusal(cause));
        }
        if [ranks, rank] != self.ranks_and_rank() {
            return Err(file.refusal(format_args!("the checkpoint belongs to rank {rank} of a job of {ranks}")));
        }
        let has_same_order = match is_version_1 {
            true => self.fingerprints[0] == fingerprint::RELEASE_0_1,
            false => file.section(job, 2)? == self.fingerprints,
        };
        if !has_same_order {
            return Err(order_mismatch(&file));
        }
        let results = self.read_results(&mut file, results as usize, is_version_1)?;
        let mut finished = Finished { results, ..Finished::default() };
        for (residue, size) in file.section(job, LONGEST_SECTION)?.into_iter().map(unmarked) {
            finished.residues[size as usize].push(residue);
        }
        Ok(Some(Save { serial_number, finished, sweep: SavedSweep::read(job, file, is_version_1)? }))
    }

    /// Reads `sections` results, and leaves out those that version 1 repeats.
    fn read_results(&self, file: &mut SectionReader, sections: usize, is_version_1: bool) -> Result<Vec<BigUint>> {
        let Components { distinct, placements, .. } = self.components;
        // The first round has the counts, and the second their checks.
        let sections_per_round = if is_version_1 { placements.len() } else { distinct.len() };
        if sections > 2 * sections_per_round {
            return Err(file.damaged());
        }
        let mut results = Vec::new();
        for section in 0..sections {
            let (round, index) = (section / sections_per_round, section % sections_per_round);
            let component = if is_version_1 { placements[index].component() } else { index };
            let digits = file.section(self.job, LONGEST_SECTION)?;
            if round * distinct.len() + component == results.len() {
                results.push(BigUint::new(digits));
            }
        }
        Ok(results)
    }
}

impl SavedSweep {
    fn read(job: &Job, mut file: SectionReader, is_version_1: bool) -> Result<Option<Self>> {
        let section = file.section(job, LONGEST_SECTION)?;
        let (plan_fingerprint, rest) = match section.split_first() {
            None => return file.expect_end().map(|()| None),
            Some((first, rest)) if !is_version_1 => (Some(*first), rest),
            Some(_) => (None, &section[..]),
        };
        let [moduli, planes, steps_done, ref array_shapes @ ..] = *rest else { return Err(file.damaged()) };
        let (moduli, size) = unmarked(moduli);
        let batch = ModulusBatch { moduli: moduli as usize, planes: planes as usize, size };
        Ok(Some(Self {
            plan_fingerprint,
            batch,
            steps_done: steps_done as usize,
            array_shapes: array_shapes.into(),
            file,
        }))
    }

    /// Refuses the sweep unless it followed the plan that has `plan_fingerprint`.
    pub fn expect_plan(&self, plan_fingerprint: u32) -> Result<()> {
        if self.plan_fingerprint.is_none_or(|saved| saved == plan_fingerprint) {
            Ok(())
        } else {
            Err(order_mismatch(&self.file))
        }
    }

    /// Reads the arrays of the sweep, from the oldest to the current one. They must be those that its steps leave.
    pub fn read_arrays(mut self, job: &Job, prepared: &PreparedSweep) -> Result<Vec<StateArray>> {
        let shapes = prepared.arrays_after(self.batch, self.steps_done).ok_or_else(|| self.file.damaged())?;
        if !shapes.iter().flat_map(|shape| encode_shape(shape.planes, shape.plane_len)).eq(self.array_shapes) {
            return Err(self.file.damaged());
        }
        let mut stack = Vec::new();
        for shape in shapes {
            let mut array = StateArray::new(shape.plane_len, self.batch.size, shape.planes, self.batch.planes)?;
            array.planes_mut().try_for_each(|plane| self.file.section_into(job, plane))?;
            stack.push(array);
        }
        self.file.expect_end().map(|()| stack)
    }
}

fn encode_shape(planes: usize, plane_len: usize) -> [u32; 3] {
    [planes as u32, plane_len as u32, (plane_len as u64 >> u32::BITS) as u32]
}

fn order_mismatch(file: &SectionReader) -> Error {
    file.refusal(
        "only the build that wrote the checkpoint can resume it, because this one orders its values differently",
    )
}

#[test]
fn a_build_with_another_order_refuses_a_file_of_version_1() {
    let (control, board) = (crate::Control::new(), Board::new(crate::Size::new(7, 7)).unwrap());
    let job = &Job::new(&control);
    let components = &Components::new(job, &board).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/go/checkpoints/open/go-count.checkpoint");
    let read = |build| Identity { job, board: &board, components, fingerprints: [build, 0] }.read(&path);
    assert!(read(fingerprint::RELEASE_0_1).unwrap().unwrap().sweep.is_some());
    assert!(read(!fingerprint::RELEASE_0_1).is_err_and(|error| error.to_string().contains("orders its values")));
}
