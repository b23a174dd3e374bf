//! Says why a position has no proof, and on part of a board, what else would give one.

use itertools::Itertools;

use super::{HintOptions, clues_of, eligible_cells};
use crate::Result;
use crate::mines::board::{Board, Cell};
use crate::mines::deduction::Edges;
use crate::mines::proof::Prover;
use crate::mines::wording::{CellList, Percent};
use crate::runtime::Meter;

/// Each assumption takes another count, so they are tried only up to this many cells, and this much work for the first.
const MOST_ASSUMING_CELLS: usize = 10_000;
const MOST_ASSUMING_WORK: u64 = 10_000_000;

/// Where a part of a board may end, from the weakest assumption to the strongest.
const ENDS: [(&str, Edges); 9] = [
    ("on the left", Edges { left: false, ..Edges::OPEN }),
    ("at the top", Edges { top: false, ..Edges::OPEN }),
    ("on the right", Edges { right: false, ..Edges::OPEN }),
    ("at the bottom", Edges { bottom: false, ..Edges::OPEN }),
    ("at the top left corner", Edges { top: false, left: false, ..Edges::OPEN }),
    ("at the top right corner", Edges { top: false, right: false, ..Edges::OPEN }),
    ("at the bottom left corner", Edges { bottom: false, left: false, ..Edges::OPEN }),
    ("at the bottom right corner", Edges { bottom: false, right: false, ..Edges::OPEN }),
    ("on all sides", Edges::CLOSED),
];

/// `lowest_risk` is `None` if no cell could be chosen, and holds `None` if there is no total to give a risk.
pub(super) fn reason(board: &Board, is_cut: bool, options: &HintOptions, lowest_risk: Option<Option<f64>>) -> String {
    let kinds = if options.safe_only { "No cell is safe" } else { "No cell is safe, and no further cell is a mine," };
    let is_unopened = || !is_cut && !board.cells().iter().any(|cell| matches!(cell, Cell::Revealed(_)));
    let evidence = if is_cut { "from these numbers" } else { "without the mine total" };
    match (options.cell, lowest_risk) {
        (Some(place), None) => format!("{} is a mine that is taken on trust.", CellList(&[place])),
        (None, None) if is_cut => "Every covered cell of this part of the board is a mine.".into(),
        (None, None) => "The game is won: every covered cell is a mine.".into(),
        _ if is_unopened() => "No cell is open yet. Most games make the first click safe, wherever it is.".into(),
        (Some(place), Some(Some(risk))) => {
            format!("{} is not certain: it is a mine in {} of the layouts.", CellList(&[place]), Percent(risk))
        }
        (Some(place), Some(None)) => format!("{} is not certain {evidence}.", CellList(&[place])),
        (None, Some(Some(risk))) => {
            format!("{kinds} for certain. The next move is a guess, with a risk of at least {}.", Percent(risk))
        }
        (None, Some(None)) => format!("{kinds} for certain {evidence}."),
    }
}

/// A sentence with the weakest assumption that makes a cell of the cut `board` certain. Its flags may rest on numbers
/// that were cut off, and unless the options give its edges, some of them may be the real ones.
pub(super) fn assumption(board: &Board, options: &HintOptions, meter: &mut Meter) -> Result<Option<String>> {
    if board.size().area() > MOST_ASSUMING_CELLS || meter.spent() > MOST_ASSUMING_WORK {
        return Ok(None);
    }
    let mut trusting = board.clone();
    trusting.trust_flags();
    let flags = (trusting != *board).then_some(Some("the flags are right".to_string()));
    let ends = ENDS.iter().filter(|_| options.edges.is_none());
    let ends = ends.map(|&(place, edges)| (Some(format!("the board ends {place}")), edges));
    let ends = [(None, options.edges.unwrap_or(Edges::OPEN))].into_iter().chain(ends);
    let assumptions = ends.cartesian_product([None].into_iter().chain(flags)).skip(1);
    for ((end, edges), flags) in assumptions.sorted_by_key(|((end, _), flags)| end.is_some() && flags.is_some()) {
        let held = meter.held();
        let finding = certain_cell(if flags.is_some() { &trusting } else { board }, edges, options, meter)?;
        meter.release(meter.held() - held);
        if let Some(finding) = finding {
            return Ok(Some(format!("If {}, {finding}.", end.iter().chain(&flags).format(" and "))));
        }
    }
    Ok(None)
}

/// A clause like "(2,0) is safe", about a cell that a hint could prove with these `edges`. A safe cell comes first.
fn certain_cell(board: &Board, edges: Edges, options: &HintOptions, meter: &mut Meter) -> Result<Option<String>> {
    let clues = clues_of(board, edges, None, options, meter)?;
    let Some(prover) = Prover::new(&clues.system, &clues, meter)? else { return Ok(None) };
    let cells = eligible_cells(board, &clues, &prover, options);
    let verdicts = cells.filter_map(|(index, place)| Some((prover.verdict(index)?, place)));
    Ok(verdicts
        .min_by_key(|&(is_mine, _)| is_mine)
        .map(|(is_mine, place)| format!("{} is {}", CellList(&[place]), if is_mine { "a mine" } else { "safe" })))
}
