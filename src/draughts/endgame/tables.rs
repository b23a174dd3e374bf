//! The public handle to a set of tables.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use parking_lot::Mutex;

use super::analysis::{Analysis, known_value, value_without_table};
use super::build::{BuildPlan, Estimate, Materials, Selection};
use super::cache::TableCache;
use super::compressed::BlockCache;
use super::identity::Identity;
use super::material::Material;
use super::numbering::TableGeometry;
use super::report::Report;
use super::table::Table;
use super::value::Value;
use super::{Prober, TableKind};
use crate::draughts::movegen::{CompiledKey, CompiledVariant};
use crate::draughts::{Board, Variant};
use crate::runtime::storage::{absolute_path, create_folder, existing_folder};
use crate::runtime::{Job, Reservation};
use crate::{Bytes, Control, ErrorKind, Result};

/// The most entries that a probe solves by itself: enough for any five pieces on 10x10.
pub(super) const MOST_ENTRIES_ON_DEMAND: u64 = 2_000_000_000;

/// Endgame tables of any variants and boards, in a folder or in memory.
///
/// Each part of a file is checked as it is read. So one that is damaged, or changes while it is in use, gives an error
/// and never a wrong value. Clones share their tables, also between threads.
///
/// ```
/// use boardcount::Control;
/// use boardcount::draughts::endgame::Tables;
/// let report = Tables::in_memory().build("english".parse()?, "KKvK".parse()?, &Control::new())?;
/// assert_eq!((report.white_to_move.wins, report.white_to_move.draws), (14846, 34));
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Tables {
    folder: Option<PathBuf>,
    /// A prober for each variant and bit layout that has been asked about. The layouts of a variant share their caches.
    probers: Arc<Mutex<Vec<KeyedProber>>>,
    blocks: Arc<BlockCache>,
}

/// A prober, with the variant and bit layout that it serves.
type KeyedProber = (CompiledKey, Arc<Prober>);

impl Tables {
    /// The memory for decoded blocks at first, or a quarter of the default budget if that is less.
    pub const DEFAULT_CACHE_SIZE: Bytes = Bytes(1 << 30);

    /// No tables yet. Those that get built last as long as this value and its clones. It needs no file system.
    pub fn in_memory() -> Self {
        let cache_size = Self::DEFAULT_CACHE_SIZE.0.min(Control::new().memory().0 / 4);
        Self { folder: None, probers: Arc::default(), blocks: Arc::new(BlockCache::new(cache_size)) }
    }

    /// The tables in `folder`, which must exist. Those that get built are saved there.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { folder: Some(existing_folder(folder.as_ref())?), ..Self::in_memory() })
    }

    /// As [`open`](Self::open), but makes the folder if need be.
    pub fn create(folder: impl AsRef<Path>) -> Result<Self> {
        create_folder(folder.as_ref())?;
        Self::open(folder)
    }

    /// As [`create`](Self::create), but leaves it to the first build to make the folder.
    pub fn in_folder(folder: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { folder: Some(absolute_path(folder.as_ref())?), ..Self::in_memory() })
    }

    /// Limits the memory for decoded blocks of results and conversion distances, for this value and its clones. A job
    /// that reads them may lower it further, to keep to its own budget.
    pub fn set_cache_size(&self, size: Bytes) {
        self.blocks.set_budget(size.0);
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Builds the distance table of `material`, as [`build_selection`](Self::build_selection) does.
    pub fn build(&self, variant: Variant, material: Material, control: &Control<'_>) -> Result<Report> {
        let selection = Selection { materials: Materials::One(material), kind: TableKind::Distance };
        self.build_selection(variant, selection, control).map(|mut reports| reports.remove(0))
    }

    /// Builds the distance tables of up to `pieces` pieces, as [`build_selection`](Self::build_selection) does.
    pub fn build_up_to(&self, variant: Variant, pieces: usize, control: &Control<'_>) -> Result<Vec<Report>> {
        self.build_selection(
            variant,
            Selection { materials: Materials::UpTo(pieces), kind: TableKind::Distance },
            control,
        )
    }

    /// Builds the selected tables and all that they depend on, and reports on the selected ones, smallest first.
    ///
    /// Tables that are there already are checked and kept. In a folder, a build that was stopped goes on from the last
    /// slice that it finished. A job beyond the memory budget is refused before it starts.
    pub fn build_selection(
        &self,
        variant: Variant,
        selection: Selection,
        control: &Control<'_>,
    ) -> Result<Vec<Report>> {
        let (job, board) = (&Job::new(control), &Board::new(variant)?);
        let prober = self.renew(&board.game.compiled, Renewal::KeepUnchanged)?;
        let mut plan = BuildPlan::new(job, &prober, selection)?;
        plan.require_memory()?;
        plan.check_present()?;
        plan.run()?;
        plan.goals.iter().map(|material| Report::read(job, prober.cache(selection.kind), board, *material)).collect()
    }

    /// What [`build_selection`](Self::build_selection) would take, whether or not that fits the budget.
    pub fn estimate(&self, variant: Variant, selection: Selection, control: &Control<'_>) -> Result<Estimate> {
        let prober = self.renew(&Board::new(variant)?.game.compiled, Renewal::KeepUnchanged)?;
        Ok(BuildPlan::new(&Job::new(control), &prober, selection)?.estimate())
    }

    /// Reads every table of `variant`, and reports on each, by kind and then smallest first. A bad file is an error
    /// that names it.
    pub fn check(&self, variant: Variant, control: &Control<'_>) -> Result<Vec<Report>> {
        let (job, board) = (&Job::new(control), &Board::new(variant)?);
        let prober = self.open_all(job, &board.game.compiled)?;
        job.stage("checking tables", prober.tables().count() as u64);
        let report = |(cache, material): (&TableCache, _)| {
            cache.get(job, material)?.check(job)?;
            job.advance(1).and_then(|()| Report::read(job, cache, board, material))
        };
        prober.tables().map(report).collect()
    }

    /// Opens every table of `compiled` afresh, so that no lookup loses time on that.
    pub(crate) fn open_all(&self, job: &Job<'_>, compiled: &CompiledVariant) -> Result<Arc<Prober>> {
        let prober = self.renew(compiled, Renewal::ReadAllAgain)?;
        job.require_memory(prober.memory_to_open(), "opening the endgame tables")?;
        job.stage("opening tables", prober.tables().count() as u64);
        prober
            .tables()
            .try_for_each(|(cache, material)| job.advance(1).and_then(|()| cache.get(job, material).map(drop)))?;
        Ok(prober)
    }

    /// The value of the position without draw rules, or `None` if its distance table has not been built.
    pub fn value(&self, board: &Board) -> Result<Option<Value>> {
        let control = &Control::new();
        self.with_current_files(board, &[TableKind::Distance], |prober| known_value(&Job::new(control), prober, board))
    }

    /// The value of the position and of each of its moves, and the line of best play, all without draw rules.
    /// [`adjudicate`](Self::adjudicate) applies them.
    ///
    /// Missing distance tables are built first, unless they have more than two billion entries in all: that much work
    /// must be asked for with [`build`](Self::build).
    pub fn probe(&self, board: &Board, control: &Control<'_>) -> Result<Analysis> {
        let job = &Job::new(control);
        self.with_current_files(board, &[TableKind::Distance], |prober| {
            let material = Material::of(&board.game.state.position);
            let build =
                || BuildPlan::run_on_demand(job, prober, (material, TableKind::Distance), MOST_ENTRIES_ON_DEMAND);
            let _memory = value_without_table(board).is_none().then(build).transpose()?;
            Analysis::new(job, &prober.within(job.memory_left()), board)
        })
    }

    /// The tables of `compiled` for a search, with the part of the job's memory that they may take.
    pub(crate) fn for_search<'a>(
        &self,
        job: &'a Job<'_>,
        compiled: &CompiledVariant,
    ) -> Result<(Prober, Reservation<'a>)> {
        let (mut prober, what) = (self.prober(compiled)?, "opening the endgame tables");
        if self.folder.is_none() && !prober.has_results() {
            return Ok((Prober::clone(&prober), job.empty_reservation()));
        }
        let mut memory = job.reserve(prober.memory_to_open(), what)?;
        let share = job.memory_left() / 2;
        memory.grow(share, what)?;
        // The files of other variants stay open only while they take a small part of that share.
        let other_variants = self.memory_for_files().saturating_sub(prober.memory_for_files() + self.blocks.bytes());
        let room = if other_variants <= share / 4 {
            share - other_variants
        } else {
            self.probers.lock().retain(|(_, other)| other.shares_a_cache_with(&prober));
            share
        };
        // Pages are never evicted one by one. When they fill their share, the next search starts with none.
        let is_full =
            prober.cache(TableKind::Distance).page_bytes.load(Relaxed) > prober.within(room).page_limit / 8 * 7;
        let has_changed =
            |(cache, material): (&TableCache, _)| cache.open_table(material).is_some_and(Table::has_changed_lately);
        if is_full || prober.tables().any(has_changed) {
            prober = self.renew(compiled, Renewal::KeepUnchanged)?;
        }
        let mut prober = prober.within(room);
        prober.forgets_damaged_tables = true;
        Ok((prober, memory))
    }

    /// The memory that the open files of all variants take, with their pages and blocks.
    pub(crate) fn memory_for_files(&self) -> u64 {
        let probers = self.probers.lock();
        let caches = probers.iter().flat_map(|(_, prober)| &prober.caches).unique_by(|cache| Arc::as_ptr(cache));
        caches.map(|cache| cache.memory_for_files()).sum::<u64>() + self.blocks.bytes()
    }

    /// Frees that memory. Each file is opened again when it is next needed.
    pub(crate) fn close_files(&self) {
        self.blocks.clear();
        if self.folder.is_some() {
            self.probers.lock().clear();
        }
    }

    /// Runs `work`. If the files of these `kinds` turn out to have changed since they were listed or opened, it runs on
    /// the new ones.
    pub(super) fn with_current_files<T>(
        &self,
        board: &Board,
        kinds: &[TableKind],
        work: impl Fn(&Prober) -> Result<T>,
    ) -> Result<T> {
        let prober = self.prober(&board.game.compiled)?;
        if self.folder.is_none() {
            return work(&prober);
        }
        let material = prober.geometry().stored(Material::of(&board.game.state.position));
        if !kinds.iter().any(|kind| prober.cache(*kind).open_table(material).is_some_and(Table::has_changed_lately)) {
            match work(&prober) {
                // A table that has gone missing is the failure of kind `Failed`.
                Err(error) if matches!(error.kind(), ErrorKind::CorruptFile | ErrorKind::Failed) => {}
                result => return result,
            }
        }
        work(&*self.renew(&board.game.compiled, Renewal::KeepUnchanged)?)
    }

    /// Whether there is a table of any kind for `variant`.
    pub(crate) fn has_any(&self, variant: Variant) -> Result<bool> {
        Ok(self.prober(&CompiledVariant::new(variant, 0)?)?.most_pieces() > 0)
    }

    /// The tables of `compiled`. The first call for a variant lists the folder.
    pub(super) fn prober(&self, compiled: &CompiledVariant) -> Result<Arc<Prober>> {
        let mut probers = self.probers.lock();
        if let Some((_, prober)) = probers.iter().find(|(key, _)| *key == compiled.key()) {
            return Ok(prober.clone());
        }
        let geometry = Arc::new(TableGeometry::new(compiled.variant)?);
        let cache = |kind| {
            let identity = Identity::new(&compiled.variant, kind);
            let alike = probers.iter().filter(|(key, _)| key.variant.naming == compiled.variant.naming);
            match alike.flat_map(|(_, prober)| &prober.caches).find(|cache| cache.identity == identity) {
                Some(cache) => Ok(cache.clone()),
                None => TableCache::new(identity, geometry.clone(), self.folder.clone()).map(Arc::new),
            }
        };
        let [distances, results, conversions] = TableKind::ALL.map(cache);
        let prober = Arc::new(Prober::new(compiled, [distances?, results?, conversions?], self.blocks.clone()));
        probers.push((compiled.key(), prober.clone()));
        Ok(prober)
    }

    /// Gives `compiled` new caches, which know the folder as it is and have no pages in memory.
    pub(super) fn renew(&self, compiled: &CompiledVariant, renewal: Renewal) -> Result<Arc<Prober>> {
        let mut renewed = self.prober(compiled)?;
        if self.folder.is_none() {
            return Ok(renewed);
        }
        for kind in TableKind::ALL.map(|kind| kind as usize) {
            let old = renewed.caches[kind].clone();
            let cache = Arc::new(TableCache::new(old.identity.clone(), old.geometry.clone(), self.folder.clone())?);
            match renewal {
                Renewal::KeepUnchanged => cache.inherit(&old)?,
                Renewal::ReadAllAgain => {}
            }
            for (_, prober) in
                self.probers.lock().iter_mut().filter(|(_, prober)| Arc::ptr_eq(&prober.caches[kind], &old))
            {
                Arc::make_mut(prober).caches[kind] = cache.clone();
            }
            Arc::make_mut(&mut renewed).caches[kind] = cache;
        }
        Ok(renewed)
    }
}

/// What a new cache does about the files that the old one has checked.
pub(super) enum Renewal {
    KeepUnchanged,
    ReadAllAgain,
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("folder", &self.folder).finish_non_exhaustive()
    }
}
