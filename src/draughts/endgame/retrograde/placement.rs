//! Solving one placement whose exits are known: which passes the move limits call for.
//!
//! With one count, passes up to its limit find the wins that the rules leave, and further passes find the other tiers.
//!
//! In a small ending the count of idle plies can run beside the ending's. Within a placement both fall together, so
//! their difference stays the same, and each difference gets a run of passes of its own. The run that starts after pass
//! d and has as many passes as there may be idle plies finds the wins for which the ending has d plies more. The stored
//! plies are the fewest of the ending that suffice when no idle ply has been played.

use super::Solver;
use super::passes::{self, PassMemory, Stage, with_move_to};
use super::planes::{LOSS, MAGNITUDE, WIN, extreme, keep_least};
use super::quiet_moves::{Row, filled};
use crate::Result;
use crate::draughts::bits::Bitboard;
use crate::draughts::{Colour, Goal};

/// The copies of a placement's values that an ending takes.
pub(super) const COPIES_FOR_AN_ENDING: u64 = 2;

impl<const N: usize> Solver<'_, N> {
    /// Turns the best exits in `values` into the values of the placement of `men`.
    pub(super) fn solve_placement(
        &self,
        men: &Row<N>,
        values: &mut [Bitboard<N>],
        memory: &mut PassMemory<N>,
    ) -> Result<()> {
        self.copy_to_counted_layers(values);
        let (finished, planes) = (&self.find_finished_games(men, values), self.planes);
        let counted = |tier, first, last| Stage { tier, plies: Some((first, last)) };
        let uncounted = |tier| Stage { tier, plies: None };
        let mut run =
            |values: &mut [Bitboard<N>], stages: &[Stage]| passes::run((self, men), (values, memory), finished, stages);
        let (idle, ending) = self.limits.map_or((None, None), |limits| (limits.idle, limits.ending()));
        let Some(ending) = ending else {
            let stages = [counted(0, 1, idle.unwrap_or(u16::MAX).min(u16::MAX - 1)), uncounted(1), uncounted(2)];
            return run(values, &stages[..=planes.tiers]);
        };

        let (mut exits, mut other) = (filled(Bitboard::EMPTY, values.len())?, Vec::new());
        exits.copy_from_slice(values);
        let idle = idle.map_or(ending, |idle| idle.min(ending));
        run(values, &[counted(0, 1, idle), uncounted(planes.tiers)])?;
        let with_tier = |values: &[Bitboard<N>], tier| {
            let has = |row| (planes.above_tier(row, tier - 1) - planes.above_tier(row, tier)).any();
            values.chunks_exact(planes.len()).any(has)
        };
        let mut improve = |values: &mut [Bitboard<N>], stage| {
            other.clone_from(&exits);
            run(&mut other, &[stage, uncounted(planes.tiers)])?;
            for (row, other) in values.chunks_exact_mut(planes.len()).zip(other.chunks_exact(planes.len())) {
                keep_least(&mut row[MAGNITUDE..], &other[MAGNITUDE..], Bitboard::FULL);
            }
            Ok(())
        };
        if (idle < ending || with_tier(&exits, 1)) && with_tier(values, 2) {
            improve(values, counted(1, 1, ending))?;
        }
        let longest = |row: &[Bitboard<N>]| extreme(planes.plies(row), row[WIN] | row[LOSS], true).0 as u16;
        let longest_exit = exits.chunks_exact(planes.len()).map(longest).max().unwrap_or(0);
        for difference in 1..=(ending - idle).min(longest_exit.saturating_sub(1)) {
            if !with_tier(values, 1) {
                break;
            }
            improve(values, counted(0, difference + 1, difference + idle))?;
        }
        Ok(())
    }

    /// An exit ends the mover's own king move count, so exits were only found for the layers without one.
    fn copy_to_counted_layers(&self, values: &mut [Bitboard<N>]) {
        let (layers, len) = (self.index.layers, self.index.rows_of_a_placement * self.planes.len());
        for (mover, layer) in itertools::iproduct!(Colour::BOTH, 1..layers.len()) {
            let start = |layer| (mover as usize * layers.len() + layer) * len;
            let source = start(layers.layer(mover, 0, layers.states_in(layer, mover).1));
            values.copy_within(source..source + len, start(layer));
        }
    }

    /// Returns the rows and positions that have no move at all, and gives them their result. Other positions without an
    /// exit get a loss of magnitude 0, which any move improves on.
    fn find_finished_games(&self, men: &Row<N>, values: &mut [Bitboard<N>]) -> Vec<(usize, Bitboard<N>)> {
        let (layers, rows, mut finished) = (self.index.layers.len(), self.index.rows_of_a_placement, Vec::new());
        for (part, planes) in values.chunks_exact_mut(rows * self.planes.len()).enumerate() {
            let (mover, layer) = (Colour::BOTH[usize::from(part >= layers)], part % layers);
            for (number, planes) in planes.chunks_exact_mut(self.planes.len()).enumerate() {
                let without_exit = planes[WIN] & planes[LOSS];
                if without_exit.any() {
                    let row = &self.quiet_moves.row(men, number);
                    let blocked =
                        without_exit - with_move_to(self, (row, mover, layer), without_exit, |_| Bitboard::FULL);
                    let won = blocked.when(self.spec.rules.goal == Goal::NoMove);
                    (planes[WIN], planes[LOSS]) = (planes[WIN] ^ without_exit ^ won, planes[LOSS] ^ won);
                    finished.extend(blocked.any().then_some((part * rows + number, blocked)));
                }
            }
        }
        finished
    }
}
