//! The Russian and Spanish rules about a lone king against three, which count by who stands on the long diagonal.
//!
//! The passes leave these rules out, so they find too many wins, and their plies are lower bounds. A search then tries
//! each win with all counts, and takes it away if it fails. These endings have four pieces, so that is affordable.

use rustc_hash::FxHashMap;

use super::planes::{LOSS, MAGNITUDE, WIN, number_at, set_number};
use super::{Problem, Slice, SolvedMaterial};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::Wdl;
use crate::draughts::endgame::clock_search::{ClockSearch, Prospect};
use crate::draughts::endgame::material::{Material, position_of, with_piece};
use crate::draughts::endgame::move_limits::MoveLimits;
use crate::draughts::endgame::numbering::TableGeometry;
use crate::draughts::game::DrawClock;
use crate::draughts::movegen::{BitPosition, Spec};
use crate::error::{bail, error};
use crate::runtime::Job;

/// The slices of `problem` under these rules. `solved` has its material and all that can follow, as they are stored.
pub(crate) fn apply_long_diagonal_rules<const N: usize>(
    job: &Job<'_>,
    (geometry, spec): (&TableGeometry, &Spec<N>),
    problem: &Problem,
    solved: &FxHashMap<Material, SolvedMaterial>,
) -> Result<Vec<Slice>> {
    let (index, planes) = (&problem.index, problem.planes);
    if index.layers.len() > 1 {
        bail!(Unsupported, "tables cannot hold both the king move limit and a rule about the long diagonal");
    }
    let tables: FxHashMap<_, _> =
        solved.iter().map(|(material, table)| (*material, (table, MoveLimits::new(spec, *material)))).collect();
    let lookup = |position: &BitPosition<N>, clock, attacker| {
        let material = Material::of(position);
        let (table, limits) = &tables[&geometry.stored(material)];
        let (row, square) = table.find(geometry, geometry.flip_if(geometry.stored(material) != material), position);
        let planes = table.planes();
        let wdl = if position.mover == attacker { planes.wdl(row, square) } else { -planes.wdl(row, square) };
        Ok(match wdl {
            // Only a capture leaves these endings, and it restarts every count.
            Wdl::Win if !limits.depends_on_diagonal() => Prospect::Won,
            Wdl::Win => {
                Prospect::of_conversion_distance(spec, limits, clock, number_at(planes.plies(row), square) as u16)
            }
            _ => Prospect::NotWon,
        })
    };
    let mut search = ClockSearch::new(job, spec, &lookup, u64::MAX);
    let corrected = |(number, slice): (usize, &Option<_>)| {
        let (uncorrected, mut slice): (&Slice, _) =
            (slice.as_deref().expect("every slice is loaded"), Slice::zeroed(index, number, planes, N)?);
        slice.words.copy_from_slice(&uncorrected.words);
        let shape = index.shape(number);
        let mut cursor = index.cursor::<N>(&geometry.for_rows, &shape, 0);
        for (placement, row) in itertools::iproduct!(0..shape.placements(), 0..index.rows_of_a_placement) {
            for mover in Colour::BOTH {
                let row = slice.row_mut::<N>(placement, (mover, 0), row);
                for square in ((row[WIN] | row[LOSS]) - planes.above_tier(row, 0)).bits() {
                    let pieces = with_piece(cursor.pieces, index.free, square);
                    let (position, attacker) =
                        (&position_of(&pieces, mover), if row[WIN].has(square) { mover } else { mover.opponent() });
                    let too_long =
                        || error!(Unsupported, "a win of {} is too long to try under the draw rules", index.material);
                    if !search
                        .wins(position, DrawClock::after_capture(spec, position), attacker)?
                        .ok_or_else(too_long)?
                    {
                        set_number(
                            &mut row[MAGNITUDE..],
                            Bitboard::single(square),
                            ((1 << planes.tiers) - 1) << planes.ply_bits,
                        );
                    }
                }
            }
            cursor.advance();
        }
        job.check().map(|()| slice)
    };
    // A search ends soonest where the men are furthest on, and what it learns there shortens the others.
    let mut slices =
        solved[&index.material].slices.iter().enumerate().rev().map(corrected).collect::<Result<Vec<_>>>()?;
    slices.reverse();
    Ok(slices)
}
