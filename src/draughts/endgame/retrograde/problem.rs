//! What is known about solving a material before any row is touched: its planes, its subtables and its memory.

use super::planes::{KeyFormat, MOST_PLY_BITS, Planes};
use super::subtables::Conversion;
use super::{Slice, passes, placement, quiet_moves};
use crate::draughts::endgame::TableKind;
use crate::draughts::endgame::material::{KINDS, Kind, Material, men_of, piece_of};
use crate::draughts::endgame::move_limits::MoveLimits;
use crate::draughts::endgame::numbering::{RowIndex, TableGeometry};
use crate::draughts::movegen::Spec;
use crate::draughts::{Colour, Endings};

/// One material, and how it is solved for a kind of table.
#[derive(Clone)]
pub(crate) struct Problem {
    pub index: RowIndex,
    /// `None` for distances, which know no limits.
    pub limits: Option<MoveLimits>,
    pub planes: Planes,
    /// Whether some exit lets the count of plies go on.
    pub(super) exits_have_plies: bool,
}

impl Problem {
    /// The longest win that can be solved. The solver needs two more numbers, to tell that a win is too long.
    pub(crate) const MOST_PLIES: u16 = (1 << MOST_PLY_BITS) - 3;

    pub(crate) fn new<const N: usize>(
        geometry: &TableGeometry,
        spec: &Spec<N>,
        kind: TableKind,
        material: Material,
    ) -> Self {
        let (draws, limits) =
            (spec.rules.draws, (kind != TableKind::Distance).then(|| MoveLimits::new(spec, material)));
        let exits_have_plies = limits.is_none_or(|limits| limits.goes_on_in(&limits));
        let tiers =
            limits.map_or(0, |_| if draws.endings == Endings::None { usize::from(draws.idle_plies > 0) } else { 2 });
        let ply_bits = match limits {
            Some(limits) if limits.every_move_restarts() => 0,
            Some(limits) if kind == TableKind::Results && !exits_have_plies && !limits.depends_on_diagonal() => 0,
            // Plies that go on in a subtable need the same planes there, so those without a limit cannot widen later.
            Some(limits) if exits_have_plies && limits.main().is_none() => MOST_PLY_BITS,
            _ => limits.and_then(|limits| limits.main()).map_or(Planes::USUAL_PLY_BITS, |limit| {
                ((u32::from(limit) + 1).ilog2() as usize + 1).min(MOST_PLY_BITS)
            }),
        };
        Self { index: RowIndex::new(geometry, material), limits, planes: Planes { tiers, ply_bits }, exits_have_plies }
    }

    /// The same with the most bits for plies, unless it has them or has none.
    pub(crate) fn widened(&self) -> Option<Self> {
        let planes = Planes { ply_bits: MOST_PLY_BITS, ..self.planes };
        (1..MOST_PLY_BITS).contains(&self.planes.ply_bits).then(|| Self { planes, ..self.clone() })
    }

    pub(crate) fn depends_on_diagonal(&self) -> bool {
        self.limits.is_some_and(|limits| limits.depends_on_diagonal())
    }

    pub(super) fn format(&self) -> KeyFormat {
        KeyFormat(Planes { ply_bits: if self.exits_have_plies { self.planes.ply_bits } else { 0 }, ..self.planes })
    }

    /// The subtables that the captures of `mover` read in rows: each as its conversion and the kind that is free there.
    /// That is the free piece's, or the capturer's if the free piece is among the victims.
    pub(super) fn subtables_in_rows(&self, mover: Colour) -> impl Iterator<Item = (Conversion, Kind)> {
        let (index, free) = (&self.index, piece_of(self.index.free));
        let is_read = move |&(Conversion { men, kings, crowns }, kind): &(Conversion, Kind)| {
            let may_take_free_piece = free.colour != mover && if free.is_king { kings } else { men } > 0;
            let is_free_there = kind == index.free || may_take_free_piece && piece_of(kind).colour == mover;
            men + kings > 0
                && !crowns
                && is_free_there
                && index.material.after_conversion(mover, men, kings, false).0[kind] > 0
        };
        Conversion::all(index.material, mover)
            .flat_map(|conversion| (0..KINDS).map(move |kind| (conversion, kind)))
            .filter(is_read)
    }

    /// The material that `mover` leaves by a crowning, unless that ends the game.
    pub(crate) fn crowned(&self, geometry: &TableGeometry, mover: Colour) -> Option<Material> {
        Conversion::CROWNING.leaves(geometry.compiled.variant.rules.goal, self.index.material, mover)
    }

    /// Whether `mover` may have a crowning in `slice`.
    pub(crate) fn may_crown(&self, slice: usize, mover: Colour) -> bool {
        let index = &self.index;
        index.material.men(mover) > 0 && (index.free == men_of(mover) || index.slice_ahead(slice, mover).is_none())
    }

    /// Whether the crownings of `mover` in `slice` can lead to the slice `other` of `crowned`, which is as it is
    /// stored.
    pub(crate) fn crowns_into(&self, (slice, mover): (usize, Colour), crowned: &RowIndex, other: usize) -> bool {
        let (side, is_flipped) =
            (mover.opponent(), crowned.material != self.index.material.after_conversion(mover, 0, 0, true));
        let band_there = crowned.bands_of(other)[side as usize ^ usize::from(is_flipped)];
        // The opponent's men stay in their band, unless one of them is the free piece here and so not part of it.
        self.index.free == men_of(side) || band_there == self.index.bands_of(slice)[side as usize]
    }

    /// The bytes that a solver takes on `threads` threads, besides slices and sources.
    pub(crate) fn solver_memory(&self, geometry: &TableGeometry, threads: usize) -> u64 {
        /// A placement is in several lists while its slice is solved.
        const BYTES_OF_A_PLACEMENT: u64 = 160;
        let (index, goal, limbs) = (&self.index, geometry.compiled.variant.rules.goal, geometry.limbs());
        let key_rows = Colour::BOTH.into_iter().flat_map(|mover| {
            self.subtables_in_rows(mover).filter_map(move |(conversion, free)| {
                Some(index.for_subtable(geometry, conversion.leaves(goal, index.material, mover)?, free).rows())
            })
        });
        let keys = key_rows
            .fold(0, u64::saturating_add)
            .saturating_mul((self.format().len() * limbs * size_of::<u64>()) as u64);
        let placements = (0..index.slices()).map(|slice| index.shape(slice).placements()).max().unwrap_or(1);
        let copies = if self.limits.is_some_and(|limits| limits.ending().is_some()) {
            placement::COPIES_FOR_AN_ENDING
        } else {
            0
        };
        let rows = (index.rows_of_a_placement as u64).saturating_mul(2 * index.layers.len() as u64);
        let of_a_thread = rows
            .saturating_mul(passes::bytes_of_a_row(limbs))
            .saturating_add(Slice::bytes_of_a_placement(index, self.planes, limbs).saturating_mul(copies));
        [
            keys,
            of_a_thread.saturating_mul(threads.min(placements) as u64),
            placements as u64 * BYTES_OF_A_PLACEMENT,
            quiet_moves::memory(geometry, index, limbs),
        ]
        .into_iter()
        .fold(0, u64::saturating_add)
    }
}
