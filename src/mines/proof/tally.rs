//! Compares the mine total with the fewest and the most mines that a partial assignment allows.

use super::step::Tally;
use crate::Result;
use crate::mines::count::{Assignment, SystemCounter};
use crate::runtime::Meter;

/// The count that shows that `assignment` cannot meet its system's total, if a count shows that.
pub(super) fn missed_total(
    assignment: &Assignment,
    counter: &mut SystemCounter,
    meter: &mut Meter,
) -> Result<Option<Tally>> {
    let system = assignment.system;
    let Some(total) = system.total else { return Ok(None) };
    let undecided = assignment.rest();

    let (mut groups, mut is_grouped) = (Vec::new(), vec![false; system.clues.len()]);
    for seed in 0..system.clues.len() {
        let Some(cell) = assignment.undecided(seed).next().filter(|_| !is_grouped[seed]) else { continue };
        let clues = undecided.connected(&[seed], &mut is_grouped);
        if !counter.count_clues(&undecided.part(cell, &clues, None).0, meter)? {
            return Ok(None);
        }
        groups.push((clues, counter.mine_range(0)));
    }
    let is_free = |cell: &usize| assignment.values[*cell].is_none() && system.clues_of[*cell].is_empty();
    let free = (system.other_cells + (0..system.cells()).filter(is_free).count()) as isize;
    let placed = assignment.mines() as isize;
    let fewest = placed + groups.iter().map(|(_, range)| range.start()).sum::<isize>();
    let most = placed + free + groups.iter().map(|(_, range)| range.end()).sum::<isize>();
    let is_too_high = fewest > total;
    let groups =
        groups.into_iter().map(|(clues, range)| (clues, *if is_too_high { range.start() } else { range.end() }));
    Ok((is_too_high || most < total).then(|| Tally { is_too_high, placed, groups: groups.collect(), free }))
}
