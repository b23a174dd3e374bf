//! Looking up the positions that captures and crownings lead to, in materials that are solved already.

use itertools::Itertools;

use super::planes::{KeyFormat, set_number};
use super::slice::SolvedMaterial;
use crate::Result;
use crate::draughts::bits::{Bit, Bitboard};
use crate::draughts::endgame::distance::LoadedTable;
use crate::draughts::endgame::material::{KINDS, Kind, Material, piece_of};
use crate::draughts::endgame::numbering::{BitMap, RowIndex, TableGeometry, rank};
use crate::draughts::endgame::value::{Coding, GAME_OVER};
use crate::draughts::movegen::king_moves::BitKingMoveCount;
use crate::draughts::{Colour, Goal};
use crate::runtime::{Job, Pages};

/// A capture, a crowning or both, by what it does to the material.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Conversion {
    pub men: u16,
    pub kings: u16,
    pub crowns: bool,
}

impl Conversion {
    pub(super) const CROWNING: Self = Self { men: 0, kings: 0, crowns: true };

    /// All that `mover` might have in `material`, and some that change nothing, in the order of their numbers.
    pub(super) fn all(material: Material, mover: Colour) -> impl Iterator<Item = Self> {
        let (men, kings) = (material.men(mover.opponent()) as u16, material.kings(mover.opponent()) as u16);
        itertools::iproduct!(0..=men, 0..=kings, [false, true]).map(|(men, kings, crowns)| Self { men, kings, crowns })
    }

    #[inline(always)]
    pub(super) fn number(self, material: Material, mover: Colour) -> usize {
        2 * (usize::from(self.men) * (material.kings(mover.opponent()) + 1) + usize::from(self.kings))
            + usize::from(self.crowns)
    }

    /// The material that it leaves, unless it ends the game or changes nothing.
    pub(super) fn leaves(self, goal: Goal, material: Material, mover: Colour) -> Option<Material> {
        let left = material.after_conversion(mover, self.men, self.kings, self.crowns);
        (left != material && left.pieces_of(mover.opponent()) > 0 && left.needs_table(goal)).then_some(left)
    }
}

/// The materials, as they are stored, that one move leads to from `material`.
pub(crate) fn subtable_materials(geometry: &TableGeometry, material: Material) -> impl Iterator<Item = Material> {
    let goal = geometry.compiled.variant.rules.goal;
    let of = move |mover| Conversion::all(material, mover).filter_map(move |each| each.leaves(goal, material, mover));
    Colour::BOTH.into_iter().flat_map(of).map(|left| geometry.stored(left)).unique()
}

/// Where the values of a solved material are.
pub(crate) enum Source<'a> {
    Rows(SolvedMaterial),
    Distances(LoadedTable<'a>),
}

/// The positions that one side's conversions of one sort lead to.
#[derive(Clone, Copy)]
pub(super) struct Subtable<'a> {
    geometry: &'a TableGeometry,
    format: KeyFormat,
    /// `None` if the game is over.
    source: Option<&'a Source<'a>>,
    /// Takes those positions to the source's.
    map: &'a BitMap,
    /// The side to move in the source.
    mover: Colour,
    /// Whether the count of plies goes on there.
    goes_on: bool,
}

impl<'a> Subtable<'a> {
    /// `left` is the material that `mover` leaves, with its source, unless the game is over.
    pub(super) fn new(
        (geometry, format): (&'a TableGeometry, KeyFormat),
        mover: Colour,
        left: Option<(Material, &'a Source<'a>)>,
        goes_on: bool,
    ) -> Self {
        let map = geometry.flip_if(left.is_some_and(|(left, source)| match source {
            Source::Rows(_) => geometry.stored(left) != left,
            Source::Distances(_) => geometry.is_stored_flipped(left, mover.opponent()),
        }));
        Self {
            geometry,
            format,
            source: left.map(|(_, source)| source),
            map,
            mover: map.colour(mover.opponent()),
            goes_on,
        }
    }

    /// Adds a piece of `kind` to `pieces` on each of `squares`, and gives `each` that square and the position's key.
    /// `count` is that of the side to move there, whose king must be among `pieces`.
    #[inline(always)]
    pub(super) fn for_each_key<const N: usize>(
        &self,
        (pieces, count): (&[Bitboard<N>; KINDS], Option<BitKingMoveCount>),
        (kind, squares): (Kind, Bitboard<N>),
        mut each: impl FnMut(Bit, u32),
    ) {
        let Self { geometry, format, map, mover, goes_on, .. } = *self;
        let coding = Coding::new(geometry.compiled.variant.rules.goal);
        let (mut pieces, kind) = (map.pieces(pieces), map.kind(kind));
        let counts = || Colour::BOTH.map(|side| count.filter(|_| side == mover).map(|count| map.count(count)));
        match self.source {
            None => squares.bits().for_each(|square| each(square, format.of(coding.value(GAME_OVER)))),
            Some(Source::Distances(table)) => {
                let (index, ordinals, codes) = (&table.table.index, &geometry.for_entries, table.codes());
                let layer = index.layers.of_counts(ordinals, (&pieces, None), counts);
                let first = index.first_entry(mover, layer) + index.entry(ordinals, &pieces, Some(kind));
                for square in squares.bits() {
                    let term = index.term(ordinals, kind, pieces[kind] | Bitboard::single(map.bit(square)));
                    each(square, format.of(coding.value(codes.get(first + term))));
                }
            }
            Some(Source::Rows(solved)) => {
                let (free, ordinals) = (solved.index.free, &geometry.for_rows);
                // Any piece of the free kind can be the free one. The added piece is best, as it keeps to one row.
                let fixed = (kind != free).then(|| pieces[free].first());
                pieces[free] ^= fixed.map_or(Bitboard::EMPTY, Bitboard::single);
                let in_row = (&pieces, fixed.map(|square| (piece_of(free).colour, square)));
                let part = (mover, solved.index.layers.of_counts(ordinals, in_row, counts));
                let mut ranks = RowIndex::ranks(ordinals, &pieces);
                let Some(fixed) = fixed else {
                    let row = solved.row::<N>(ranks, part);
                    return squares.bits().for_each(|square| each(square, format.at(row, goes_on, map.bit(square))));
                };
                // A king leaves the placement as it is, which is then found only once.
                let of_placement = piece_of(kind).is_king.then(|| solved.rows_from::<N>(ranks, kind, part));
                for square in squares.bits() {
                    ranks[kind] = rank(pieces[kind] | Bitboard::single(map.bit(square)), ordinals.of(kind));
                    let row = match of_placement {
                        Some((planes, stride)) => &planes[ranks[kind] * stride..],
                        None => solved.row::<N>(ranks, part),
                    };
                    each(square, format.at(row, goes_on, fixed));
                }
            }
        }
    }

    /// The least of the keys that [`for_each_key`](Self::for_each_key) gives.
    #[inline(never)]
    pub(super) fn least_key<const N: usize>(
        &self,
        pieces: (&[Bitboard<N>; KINDS], Option<BitKingMoveCount>),
        added: (Kind, Bitboard<N>),
    ) -> u32 {
        let mut least = u32::MAX;
        self.for_each_key(pieces, added, |_, key| least = least.min(key));
        least
    }

    /// As [`for_each_key`](Self::for_each_key) with no count, but writes the planes of the keys to `keys`.
    #[inline(never)]
    pub(super) fn write_keys<const N: usize>(
        &self,
        pieces: &[Bitboard<N>; KINDS],
        (kind, squares): (Kind, Bitboard<N>),
        keys: &mut [Bitboard<N>],
    ) {
        match self.source {
            Some(Source::Rows(solved)) if self.map.changes_nothing() && solved.index.free == kind => {
                let row = solved.row(RowIndex::ranks(&self.geometry.for_rows, pieces), (self.mover, 0));
                self.format.write(row, self.goes_on, keys);
            }
            _ => self.for_each_key((pieces, None), (kind, squares), |square, key| {
                set_number(keys, Bitboard::single(square), key);
            }),
        }
    }
}

/// A subtable's keys in rows, for a free piece of a chosen kind. Captures look so many up that this copy pays.
pub(super) struct KeyRows {
    /// The weight of each kind's rank. All are 0 if the game is over, so that one row serves.
    strides: [usize; KINDS],
    words: Pages<u64>,
}

impl KeyRows {
    /// The rows of `index`, which is `None` if the game is over.
    pub(super) fn new<const N: usize>(job: &Job<'_>, subtable: &Subtable<'_>, index: Option<RowIndex>) -> Result<Self> {
        const ROWS_OF_A_TASK: usize = 2048;
        let len = subtable.format.len();
        let mut words = Pages::<u64>::zeroed(index.as_ref().map_or(1, |index| index.rows() as usize) * len * N)?;
        let planes: &mut [Bitboard<N>] = bytemuck::cast_slice_mut(&mut words);
        let Some(index) = index else {
            subtable.write_keys(&[Bitboard::EMPTY; KINDS], (0, Bitboard::FULL), planes);
            return Ok(Self { strides: [0; KINDS], words });
        };
        let tasks = planes.chunks_mut(ROWS_OF_A_TASK * len).enumerate();
        job.for_each_task(super::threads_for(job, tasks.len()), tasks, |(task, rows)| {
            let mut cursor = index.unsliced_cursor(&subtable.geometry.for_rows, task * ROWS_OF_A_TASK);
            for keys in rows.chunks_exact_mut(len) {
                if cursor.positions().any() {
                    subtable.write_keys(&cursor.pieces, (index.free, cursor.positions()), keys);
                }
                cursor.advance();
            }
            Ok(())
        })?;
        Ok(Self { strides: index.strides.map(|stride| stride * len), words })
    }

    /// Where the row with `ranks` starts.
    #[inline(always)]
    pub(super) fn start(&self, ranks: &[usize; KINDS]) -> usize {
        ranks[0] * self.strides[0]
            + ranks[1] * self.strides[1]
            + ranks[2] * self.strides[2]
            + ranks[3] * self.strides[3]
    }

    /// Where the row starts that differs from the one at `start` by the rank of `kind`.
    #[inline(always)]
    pub(super) fn changed(&self, start: usize, kind: Kind, [old_rank, new_rank]: [usize; 2]) -> usize {
        start - old_rank * self.strides[kind] + new_rank * self.strides[kind]
    }

    /// The planes from `start` on.
    #[inline(always)]
    pub(super) fn planes<const N: usize>(&self, start: usize) -> &[Bitboard<N>] {
        &bytemuck::cast_slice(&self.words)[start..]
    }
}
