//! Probing: looking up a position that is given as bitboards, in tables of any kind.

use std::sync::Arc;

use super::cache::TableCache;
use super::clock_search::Prospect;
use super::compressed::{BlockCache, CompressedTable, Reader};
use super::distance::PageBudget;
use super::material::{Material, by_kind};
use super::move_limits::MoveLimits;
use super::numbering::{BitMap, TableGeometry};
use super::table::Table;
use super::value::{Coding, GAME_OVER, Value};
use super::{GameResult, TableKind, Wdl};
use crate::draughts::Colour;
use crate::draughts::game::DrawClock;
use crate::draughts::movegen::{BitPosition, Budget, CompiledVariant, Generator, MoveList, Spec};
use crate::runtime::Job;
use crate::{Control, ErrorKind, Result};

/// The tables of one variant, as one bit layout reads them. Any number of threads may share it.
#[derive(Clone)]
pub(crate) struct Prober {
    /// By kind of table.
    pub(super) caches: [Arc<TableCache>; 3],
    /// From this layout to the tables': as it is, and flipped.
    maps: Arc<[BitMap; 2]>,
    blocks: Arc<BlockCache>,
    /// Pages that are read from distance tables stay in memory while there are fewer bytes of them than this.
    pub(super) page_limit: u64,
    /// Whether a table that cannot be read counts as missing after the first error, so that an engine can report it and
    /// play on.
    pub(super) forgets_damaged_tables: bool,
}

impl Prober {
    pub(super) fn new(compiled: &CompiledVariant, caches: [Arc<TableCache>; 3], blocks: Arc<BlockCache>) -> Self {
        let maps = Arc::new([false, true].map(|flips| caches[0].geometry.map_from(compiled, flips)));
        // This is the limit for a lookup that has no budget of its own.
        Self { caches, maps, blocks, page_limit: Control::new().memory().0 / 2, forgets_damaged_tables: false }
    }

    /// The same tables, with pages and blocks that take at most `room` bytes together.
    pub(super) fn within(&self, room: u64) -> Self {
        let has = |kind| self.cache(kind).most_pieces() > 0;
        let has_pages = has(TableKind::Distance) && self.cache(TableKind::Distance).folder.is_some();
        let each = if has_pages && has(TableKind::Results) { room / 2 } else { room };
        if has(TableKind::Results) {
            self.blocks.keep_within(each);
        }
        Self { page_limit: each, ..self.clone() }
    }

    /// The same without the tables of other `kinds`.
    pub(super) fn only(mut self, kinds: &[TableKind]) -> Result<Self> {
        for cache in self.caches.iter_mut().filter(|cache| !kinds.contains(&cache.identity.kind)) {
            *cache = Arc::new(TableCache::new(cache.identity.clone(), cache.geometry.clone(), None)?);
        }
        Ok(self)
    }

    #[inline(always)]
    pub(super) fn cache(&self, kind: TableKind) -> &TableCache {
        &self.caches[kind as usize]
    }

    #[inline(always)]
    pub(super) fn geometry(&self) -> &TableGeometry {
        &self.caches[0].geometry
    }

    /// Every table, by kind and then smallest first.
    pub(super) fn tables(&self) -> impl Iterator<Item = (&TableCache, Material)> {
        self.caches.iter().flat_map(|cache| cache.materials().into_iter().map(move |material| (&**cache, material)))
    }

    /// The memory that all files take when they are open, pages and blocks aside.
    pub(super) fn memory_to_open(&self) -> u64 {
        self.caches.iter().map(|cache| cache.memory_to_open(cache.materials())).sum()
    }

    /// The memory that the open files take, with their pages.
    pub(super) fn memory_for_files(&self) -> u64 {
        self.caches.iter().map(|cache| cache.memory_for_files()).sum()
    }

    pub(super) fn shares_a_cache_with(&self, other: &Self) -> bool {
        self.caches.iter().zip(&other.caches).any(|(own, other)| Arc::ptr_eq(own, other))
    }

    /// The most pieces of any table, or 0 if there is none.
    pub(crate) fn most_pieces(&self) -> u32 {
        self.caches.iter().map(|cache| cache.most_pieces()).max().unwrap_or(0)
    }

    pub(crate) fn has_results(&self) -> bool {
        self.cache(TableKind::Results).most_pieces() > 0
    }

    /// Runs `look_up` on the table of `kind` for `position`, if there is one.
    #[inline(always)]
    fn with_table<const N: usize, T>(
        &self,
        (job, kind): (&Job<'_>, TableKind),
        position: &BitPosition<N>,
        look_up: impl FnOnce(&Table, &BitMap) -> Option<Result<T>>,
    ) -> Result<Option<T>> {
        let (cache, material) = (self.cache(kind), Material::of(position));
        let (stored, is_flipped) =
            (cache.geometry.stored(material), cache.geometry.is_stored_flipped(material, position.mover));
        let found = cache
            .find(job, stored)
            .and_then(|table| table.and_then(|table| look_up(table, &self.maps[usize::from(is_flipped)])).transpose());
        found.inspect_err(|error| {
            if self.forgets_damaged_tables && matches!(error.kind(), ErrorKind::CorruptFile | ErrorKind::Io) {
                cache.forget(stored);
            }
        })
    }

    /// The value of `position` without draw rules, or `None` if it has no distance table. `job` can stop the opening of
    /// a large file.
    pub(crate) fn value<const N: usize>(
        &self,
        job: &Job<'_>,
        spec: &Spec<N>,
        position: &BitPosition<N>,
    ) -> Result<Option<Value>> {
        if has_no_material(spec, position) {
            return Ok(value_without_table(spec, position));
        }
        self.with_table((job, TableKind::Distance), position, |table, map| {
            let (table, cache) = (table.distances()?, self.cache(TableKind::Distance));
            let (index, ordinals, pieces) =
                (&table.index, &cache.geometry.for_entries, &map.pieces(&by_kind(position)));
            let layer = index.layers.of_counts(ordinals, (pieces, None), || map.counts(position));
            let entry = index.first_entry(map.colour(position.mover), layer) + index.entry(ordinals, pieces, None);
            let code = table.code(entry, PageBudget { used: &cache.page_bytes, limit: self.page_limit });
            Some(code.map(|code| Coding::new(spec.rules.goal).value(code)))
        })
    }

    /// The value of `position` if a capture had just led to it, or `None` if a table of results is missing.
    pub(crate) fn wdl<const N: usize>(
        &self,
        job: &Job<'_>,
        spec: &Spec<N>,
        position: &BitPosition<N>,
    ) -> Result<Option<Wdl>> {
        if has_no_material(spec, position) {
            return Ok(value_without_table(spec, position).map(|value| value.game_result().into()));
        }
        let stored = self.with_table((job, TableKind::Results), position, |table, map| {
            let table = table.compressed()?;
            let is_stored = table.stores_captures || !spec.capturers(position).any();
            Some(is_stored.then(|| table.wdl(self.reader(map), position)).transpose())
        });
        match stored? {
            Some(None) => self.wdl_of_captures(job, spec, position),
            stored => Ok(stored.flatten()),
        }
    }

    #[inline(never)]
    fn wdl_of_captures<const N: usize>(
        &self,
        job: &Job<'_>,
        spec: &Spec<N>,
        position: &BitPosition<N>,
    ) -> Result<Option<Wdl>> {
        let (mut moves, mut best) = (MoveList::new(), Wdl::Loss);
        Generator::new(spec, Budget::Job(job)).generate(position, &mut moves)?;
        for capture in &moves {
            let Some(reply) = self.wdl(job, spec, &spec.play(position, capture))? else { return Ok(None) };
            best = best.max(-reply);
            if best == Wdl::Win {
                break;
            }
        }
        Ok(Some(best))
    }

    /// The conversion distance of `position`, which has a move but no capture, and is won or lost under the draw rules.
    /// `None` if it has no table of those.
    pub(super) fn conversion_plies<const N: usize>(
        &self,
        job: &Job<'_>,
        limits: &MoveLimits,
        position: &BitPosition<N>,
    ) -> Result<Option<u16>> {
        if limits.every_move_restarts() {
            return Ok(Some(1));
        }
        let look_up = |table: &CompressedTable, map: &BitMap| table.plies(self.reader(map), position);
        self.with_table((job, TableKind::Conversion), position, |table, map| Some(look_up(table.compressed()?, map)))
    }

    /// As [`Database::conversion_distance`](super::Database::conversion_distance).
    pub(super) fn conversion_distance<const N: usize>(
        &self,
        job: &Job<'_>,
        spec: &Spec<N>,
        position: &BitPosition<N>,
    ) -> Result<Option<u32>> {
        let Some(result) = self.wdl(job, spec, position)?.map(Wdl::result).filter(|result| *result != GameResult::Draw)
        else {
            return Ok(None);
        };
        if let Some(value) = value_without_table(spec, position) {
            return Ok(value.plies());
        }
        let limits = MoveLimits::new(spec, Material::of(position));
        if !spec.capturers(position).any() {
            return Ok(self.conversion_plies(job, &limits, position)?.map(u32::from));
        }
        let mut after_captures = Vec::new();
        for played in legal_moves(job, spec, position)?.iter() {
            let next = &spec.play(position, played);
            if self.wdl(job, spec, next)?.map(Wdl::result) == Some(-result) {
                let goes_on = next.own.any() && limits.goes_on_in(&MoveLimits::new(spec, Material::of(next)));
                after_captures.push(if goes_on { self.conversion_distance(job, spec, next)? } else { Some(0) });
            }
        }
        let Some(plies) = after_captures.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };
        Ok(if result == GameResult::Win { plies.iter().min() } else { plies.iter().max() }.map(|plies| plies + 1))
    }

    #[inline(always)]
    fn reader<'a>(&'a self, map: &'a BitMap) -> Reader<'a> {
        Reader { geometry: self.geometry(), map, cache: &self.blocks }
    }

    /// What all kinds of table say about a win of `attacker`, in a `position` that a move has led to. It must have a
    /// move itself, and not be drawn yet under `clock`.
    pub(crate) fn prospect<const N: usize>(
        &self,
        (job, spec): (&Job<'_>, &Spec<N>),
        position: &BitPosition<N>,
        clock: DrawClock,
        attacker: Colour,
    ) -> Result<Prospect> {
        let (wanted, mut prospect) =
            (if position.mover == attacker { GameResult::Win } else { GameResult::Loss }, Prospect::Unknown);
        if let Some(value) = self.value(job, spec, position)? {
            match value.plies().filter(|_| value.game_result() == wanted) {
                None => return Ok(Prospect::NotWon),
                Some(plies) if plies <= clock.safe_plies(spec).into() => return Ok(Prospect::Won),
                Some(plies) => prospect = Prospect::Open { plies },
            }
        }
        let Some(wdl) = self.wdl(job, spec, position)? else { return Ok(prospect) };
        if wdl.result() != wanted {
            return Ok(Prospect::NotWon);
        }
        let limits = &MoveLimits::new(spec, Material::of(position));
        if limits.main().is_none() && !limits.depends_on_diagonal()
            || clock.is_no_later_than(DrawClock::after_capture(spec, position))
        {
            return Ok(Prospect::Won);
        }
        if spec.capturers(position).any() {
            return Ok(Prospect::Open { plies: 1 });
        }
        Ok(match self.conversion_plies(job, limits, position)? {
            Some(plies) => Prospect::of_conversion_distance(spec, limits, clock, plies),
            None => prospect,
        })
    }
}

/// The legal moves of `position`.
#[inline(always)]
pub(super) fn legal_moves<const N: usize>(
    job: &Job<'_>,
    spec: &Spec<N>,
    position: &BitPosition<N>,
) -> Result<MoveList<N>> {
    let mut moves = MoveList::new();
    Generator::new(spec, Budget::Job(job)).generate(position, &mut moves).map(|()| moves)
}

/// Whether `position` belongs to no material that has a table.
#[inline(always)]
fn has_no_material<const N: usize>(spec: &Spec<N>, position: &BitPosition<N>) -> bool {
    spec.rules.goal.ends_at_first_king() && position.kings.any() || !position.own.any() || !position.opponent.any()
}

/// The value of a position in which the game is over, or will be after any move.
pub(super) fn value_without_table<const N: usize>(spec: &Spec<N>, position: &BitPosition<N>) -> Option<Value> {
    let game_over = Coding::new(spec.rules.goal).value(GAME_OVER);
    if spec.has_move(position) {
        return (!position.opponent.any()).then(|| game_over.before_move());
    }
    let only_mover_has_kings = position.own_kings().any() && position.own_kings() == position.kings;
    Some(if spec.rules.goal.ends_at_first_king() && only_mover_has_kings { Value::Win(0) } else { game_over })
}
