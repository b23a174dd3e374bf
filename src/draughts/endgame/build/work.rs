//! The solved slices that a build still needs.
//!
//! With a folder, those of a large material are *work files* beside the tables, and a build that was stopped goes on
//! from them. Small materials stay in memory, as solving them again takes only seconds. A work file is a series of
//! chunks: a length, a checksum, and LZ4's code for a part of the slice. Only the release that wrote it reads it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::draughts::endgame::Material;
use crate::draughts::endgame::cache::TableCache;
use crate::draughts::endgame::retrograde::{Problem, Slice, threads_for};
use crate::error::error;
use crate::runtime::Job;
use crate::runtime::storage::{FileStamp, StoredFile, list_folder, remove_file, write_atomically};

/// A material of at least so many bytes goes to work files.
const FEWEST_BYTES_ON_DISK: u64 = 48 << 20;
const CHUNK_BYTES: usize = 1 << 20;
const CHUNKS_OF_A_THREAD: usize = 4;
/// The memory that each thread takes to write or read a work file.
pub(super) const CHUNK_MEMORY: u64 = ((CHUNKS_OF_A_THREAD + 1) * CHUNK_BYTES) as u64;

pub(super) struct WorkStore<'a> {
    job: &'a Job<'a>,
    /// That of the kind which is being built.
    cache: &'a TableCache,
    in_memory: FxHashMap<(Material, usize), Arc<Slice>>,
}

impl<'a> WorkStore<'a> {
    pub(super) fn new(job: &'a Job<'a>, cache: &'a TableCache) -> Self {
        Self { job, cache, in_memory: FxHashMap::default() }
    }

    pub(super) fn is_on_disk(&self, problem: &Problem) -> bool {
        let index = &problem.index;
        let placements = index.rows() / index.rows_of_a_placement as u64;
        let bytes =
            placements.saturating_mul(Slice::bytes_of_a_placement(index, problem.planes, self.cache.geometry.limbs()));
        // The rules about the long diagonal change slices that are solved already.
        self.cache.folder.is_some() && bytes >= FEWEST_BYTES_ON_DISK && !problem.depends_on_diagonal()
    }

    /// The work file of `slice`, if it has one.
    fn path(&self, problem: &Problem, slice: usize) -> Option<PathBuf> {
        let name = self.cache.identity.file_name(problem.index.material);
        let folder = self.cache.folder.as_ref().filter(|_| self.is_on_disk(problem))?;
        Some(folder.join(format!("{name}.{}-{slice}.work", problem.planes.len())))
    }

    /// What the checksums of a slice start from, so that no other file passes for it.
    fn seed(&self, problem: &Problem, slice: usize) -> crc32fast::Hasher {
        let mut hasher = crc32fast::Hasher::new_with_initial(slice as u32);
        hasher.update(crate::VERSION.as_bytes());
        hasher.update(self.cache.identity.description(problem.index.material).as_bytes());
        hasher
    }

    pub(super) fn has(&self, problem: &Problem, slice: usize) -> bool {
        self.path(problem, slice).is_some_and(|path| FileStamp::of(&path).is_ok_and(|stamp| stamp.is_some()))
    }

    pub(super) fn has_begun(&self, problem: &Problem) -> bool {
        self.has(problem, problem.index.slices() - 1)
    }

    pub(super) fn has_all(&self, problem: &Problem) -> bool {
        (0..problem.index.slices()).all(|slice| self.has(problem, slice))
    }

    pub(super) fn save(&mut self, problem: &Problem, number: usize, slice: &Arc<Slice>) -> Result<()> {
        let Some(path) = self.path(problem, number) else {
            self.in_memory.insert((problem.index.material, number), slice.clone());
            return Ok(());
        };
        let (job, seed, bytes) = (self.job, self.seed(problem, number), bytemuck::cast_slice(&slice.words));
        let encode = |chunk| {
            let (code, mut hasher) = (lz4_flex::block::compress(chunk), seed.clone());
            hasher.update(&code);
            Ok((hasher.finalize(), code))
        };
        write_atomically(&path, |file| {
            for batch in bytes.chunks(CHUNK_BYTES * CHUNKS_OF_A_THREAD * job.control().threads()) {
                let chunks = batch.chunks(CHUNK_BYTES);
                for (checksum, code) in
                    job.map_tasks(threads_for(job, chunks.len()), chunks, encode).map_err(io::Error::other)?
                {
                    file.write_all(bytemuck::cast_slice(&[code.len() as u32, checksum]))?;
                    file.write_all(&code)?;
                }
            }
            Ok(())
        })
    }

    pub(super) fn load(&self, problem: &Problem, number: usize) -> Result<Arc<Slice>> {
        let Some(path) = self.path(problem, number) else {
            return Ok(self.in_memory[&(problem.index.material, number)].clone());
        };
        let damaged = || {
            let cause = "this file of an unfinished build is damaged or from another release";
            // Nothing is lost with it, and the next run solves the slice again.
            let _ = remove_file(&path);
            error!(CorruptFile, "{}: {cause}, and has been deleted: run the build again", path.display())
        };
        let (file, seed) = (StoredFile::open(&path)?.ok_or_else(damaged)?, self.seed(problem, number));
        let mut slice = Slice::zeroed(&problem.index, number, problem.planes, self.cache.geometry.limbs())?;
        let (chunks, mut offset) = (bytemuck::cast_slice_mut(&mut slice.words).chunks_mut(CHUNK_BYTES), 0);
        let place = |chunk| {
            let mut header = [0u32; 2];
            file.read_at(offset, bytemuck::cast_slice_mut(&mut header)).ok()?;
            let start = offset + size_of_val(&header) as u64;
            offset = start + u64::from(header[0]);
            (header[0] as usize <= 2 * CHUNK_BYTES && offset <= file.stamp().len).then_some((chunk, start, header))
        };
        let chunks =
            chunks.map(place).map(|place| place.ok_or_else(damaged)).try_collect::<_, Vec<(&mut [u8], _, _)>, _>()?;
        self.job.for_each_task(
            threads_for(self.job, chunks.len()),
            chunks.into_iter(),
            |(chunk, start, [len, checksum])| {
                let (mut code, mut hasher) = (vec![0; len as usize], seed.clone());
                file.read_at(start, &mut code)?;
                hasher.update(&code);
                let is_sound = hasher.finalize() == checksum
                    && lz4_flex::block::decompress_into(&code, chunk).ok() == Some(chunk.len());
                is_sound.then_some(()).ok_or_else(damaged)
            },
        )?;
        Ok(Arc::new(slice))
    }

    /// Deletes any work files of `materials`. A build that was stopped can leave some that the next one does not read.
    pub(super) fn discard_leftovers(&self, materials: &[Material]) -> Result<()> {
        let Some(folder) = &self.cache.folder else { return Ok(()) };
        let table_of = |path: &PathBuf| {
            let name = path.file_name()?.to_str()?.trim_end_matches(".partial").strip_suffix(".work")?;
            self.cache.identity.material_of(name.rsplit_once('.')?.0)
        };
        let is_leftover = |path: &PathBuf| table_of(path).is_some_and(|material| materials.contains(&material));
        list_folder(folder)?.into_iter().filter(is_leftover).try_for_each(|path| remove_file(&path))
    }

    pub(super) fn discard(&mut self, problem: &Problem) -> Result<()> {
        for slice in 0..problem.index.slices() {
            self.in_memory.remove(&(problem.index.material, slice));
            self.path(problem, slice).map_or(Ok(()), |path| remove_file(&path))?;
        }
        Ok(())
    }
}
