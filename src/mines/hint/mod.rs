//! The next certain cell of a position, with its proof.

mod no_proof;

use std::fmt::{self, Display};

use super::board::{Board, Cell};
use super::budget::run_job;
use super::deduction::{DeduceOptions, Edges, PaddedBoard, deduce};
use super::proof::{PositionClues, Proof, Prover};
use super::solution::solve;
use crate::runtime::Meter;
use crate::{Control, Coordinates, Result};

/// What a hint is to be about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HintOptions {
    /// The covered cell to prove. By default it is the easiest, leaving out mines that have their flag.
    pub cell: Option<Coordinates>,
    /// Whether to choose only among the safe cells, as a player who places no flags would want.
    pub safe_only: bool,
    /// The open edges, as in [`DeduceOptions`]. With an open edge the mine total is not used.
    pub edges: Option<Edges>,
}

/// A proof, or the reason why there is none. It prints as its steps, one on each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    board: Board,
    /// Whether the board may go on beyond an edge.
    pub(super) is_cut: bool,
    outcome: Result<Proof, String>,
    wrong_flags: Vec<Coordinates>,
}

impl Hint {
    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The proof; `None` if the cell that was asked about, or else every cell that could be chosen, is uncertain.
    pub fn proof(&self) -> Option<&Proof> {
        self.outcome.as_ref().ok()
    }

    /// The steps of the proof, or one that says why there is none.
    pub fn steps(&self) -> &[String] {
        self.outcome.as_ref().map_or_else(std::slice::from_ref, |proof| &proof.steps)
    }

    /// The flags on safe cells, in reading order.
    pub fn wrong_flags(&self) -> &[Coordinates] {
        &self.wrong_flags
    }
}

impl Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps().iter().try_for_each(|step| writeln!(f, "{step}"))
    }
}

/// Proves the easiest certain cell of `board`, or the one that `options` name, from as few numbers as it can.
///
/// A flag proves nothing, so a proof shows again each mine that it needs, unless that is a [`Cell::Mine`]. The mine
/// total is used only if the numbers do not suffice. It fails if the position is impossible.
///
/// ```
/// use boardcount::{Control, mines::{self, Difficulty, HintOptions}};
/// let hint = mines::hint(&"3x2x2\nHHH\n121".parse()?, &HintOptions::default(), &Control::new())?;
/// let proof = hint.proof().unwrap();
/// assert_eq!((proof.cell, proof.is_mine, proof.difficulty), ((0, 0), true, Difficulty::Pair));
/// assert_eq!(proof.numbers, [(1, 1), (2, 1)]);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn hint(board: &Board, options: &HintOptions, control: &Control) -> Result<Hint> {
    let edges = Edges::stated_for(board, options.edges).unwrap_or(Edges::OPEN);
    options.cell.map(|place| board.covered(place)).transpose()?;
    let is_cut = edges != Edges::CLOSED;
    let hint = run_job(control, "proving", 0, |meter| {
        let clues = clues_of(board, edges, board.mines().filter(|_| !is_cut), options, meter)?;
        let Some(mut prover) = Prover::new(&clues.system, &clues, meter)? else { return Ok(None) };
        let eligible: Vec<usize> = eligible_cells(board, &clues, &prover, options).map(|(index, _)| index).collect();
        let proof = prover.easiest(eligible.iter().copied(), meter)?.map(|proof| clues.located(proof));
        let risks = eligible.iter().map(|&cell| prover.odds[cell].risk());
        let lowest_risk = risks.min_by(f64::total_cmp).map(|risk| clues.system.total.map(|_| risk));
        let mut outcome = proof.ok_or_else(|| no_proof::reason(board, is_cut, options, lowest_risk));
        if let Err(reason) = &mut outcome
            && is_cut
            && let Some(assumption) = no_proof::assumption(board, options, meter)?
        {
            *reason = format!("{reason} {assumption}");
        }
        Ok(Some(Hint { board: board.clone(), is_cut, outcome, wrong_flags: wrong_flags(board, &clues, &prover) }))
    })?;
    match hint {
        Some(hint) => Ok(hint),
        // These name the numbers that disagree.
        None if !is_cut && board.mines().is_some() => Err(solve(board, control).unwrap_err()),
        None => Err(deduce(board, &DeduceOptions { edges: Some(edges), density: None }, control).unwrap_err()),
    }
}

/// The clues of `board`, with the cells beyond its open `edges`, and with `total` in place of its own.
fn clues_of(
    board: &Board,
    edges: Edges,
    total: Option<usize>,
    options: &HintOptions,
    meter: &mut Meter,
) -> Result<PositionClues> {
    let mut padded = PaddedBoard::new(board, edges, meter)?;
    padded.board.set_mines(total);
    let mut wanted = board.first_free_cells();
    wanted.extend(options.cell);
    Ok(PositionClues::new(&padded.board, padded.origin, &wanted, meter)?.showing(board.size()))
}

/// The cells that the hint may be about, each with its index in the system.
fn eligible_cells(
    board: &Board,
    clues: &PositionClues,
    prover: &Prover,
    options: &HintOptions,
) -> impl Iterator<Item = (usize, Coordinates)> {
    let is_eligible = move |&(index, place, cell): &(usize, Coordinates, Cell)| match options.cell {
        Some(asked) => place == asked,
        None => prover.verdict(index) != Some(true) || !options.safe_only && cell != Cell::Flag,
    };
    clues.cells_on(board).filter(is_eligible).map(|(index, place, _)| (index, place))
}

fn wrong_flags(board: &Board, clues: &PositionClues, prover: &Prover) -> Vec<Coordinates> {
    // The cells that touch no number are all alike, so one that has an index stands for those that have none.
    let free = clues.system.clues_of.iter().position(|numbers| numbers.is_empty());
    let is_safe = |place| clues.index_of(place).or(free).is_some_and(|cell| prover.verdict(cell) == Some(false));
    let flags = board.places().zip(board.cells()).filter(|(_, cell)| **cell == Cell::Flag);
    flags.map(|(place, _)| place).filter(|&place| is_safe(place)).collect()
}
