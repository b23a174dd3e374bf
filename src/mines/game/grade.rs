//! Says whether a layout needs a guess, and how hard its reasoning is.

use std::fmt::{self, Display};

use super::hidden_board::HiddenBoard;
use super::layout::{bbbv, with_safe_click};
use super::logic::Logic;
use crate::mines::board::{Board, Cell};
use crate::mines::budget::run_job;
use crate::mines::proof::Difficulty;
use crate::mines::view::is_number;
use crate::mines::wording::{CellList, Percent, counted};
use crate::runtime::Meter;
use crate::{Control, Coordinates, Result};

/// How a layout plays by logic. It prints as a few lines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The first click.
    pub first_click: Coordinates,
    /// The hardest reasoning that the game needs, up to its first guess if it has one.
    pub difficulty: Difficulty,
    /// The 3BV: the fewest left clicks that clear the board.
    pub bbbv: usize,
    /// Where logic ends, if the game needs a guess.
    pub guess: Option<ForcedGuess>,
}

/// A position in which no cell is safe for certain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ForcedGuess {
    /// The position, with every cell open that logic can open.
    pub position: Board,
    /// Its safest cell.
    pub cell: Coordinates,
    /// The chance that this cell is safe.
    pub safety: f64,
}

impl Grade {
    /// Whether logic alone fails to clear the board.
    pub fn needs_guess(&self) -> bool {
        self.guess.is_some()
    }
}

impl Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first_click = CellList(std::slice::from_ref(&self.first_click));
        match &self.guess {
            None => writeln!(f, "No guess is needed after {first_click}.")?,
            Some(ForcedGuess { position, cell, safety }) => {
                let covered = position.cells().iter().filter(|cell| **cell == Cell::Covered).count();
                let left = counted(covered - position.mines().unwrap_or(0), "safe cell");
                writeln!(f, "A guess is needed after {first_click}, with {left} still covered.")?;
                writeln!(f, "The safest is then {}, which is {} safe.", CellList(&[*cell]), Percent(*safety))?;
            }
        }
        let until = if self.needs_guess() { " until then" } else { "" };
        writeln!(f, "Difficulty{until}: {} ({})", self.difficulty, self.difficulty.description())?;
        writeln!(f, "3BV: {}", self.bbbv)
    }
}

/// Plays `layout` by logic from `first_click`. Its mines are the cells that are [`Cell::Mine`].
///
/// ```
/// use boardcount::{Control, mines::{self, Difficulty}};
/// let grade = mines::grade(&"3x3x2\nIHI\nHHH\nHHH".parse()?, (0, 2), &Control::new())?;
/// assert_eq!((grade.needs_guess(), grade.difficulty, grade.bbbv), (false, Difficulty::Pair, 2));
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn grade(layout: &Board, first_click: Coordinates, control: &Control) -> Result<Grade> {
    run_job(control, "grading", 0, |meter| grade_within(layout, first_click, meter))
}

/// [`grade`] as part of a larger job.
pub(super) fn grade_within(layout: &Board, first_click: Coordinates, meter: &mut Meter) -> Result<Grade> {
    let layout = with_safe_click(layout, first_click)?;
    let (mut hidden, mut logic) = (HiddenBoard::with_layout(&layout, first_click, meter)?, Logic::default());
    logic.begin(&mut hidden);
    let is_won = logic.play(&mut hidden, Difficulty::Total, meter)?;
    let guess = if is_won { None } else { Some(forced_guess(&hidden, &layout)?) };
    Ok(Grade { first_click, difficulty: logic.hardest(), bbbv: bbbv(&layout), guess })
}

fn forced_guess(HiddenBoard { view, counter, .. }: &HiddenBoard, layout: &Board) -> Result<ForcedGuess> {
    let shown = |cell| if is_number(view.marks[cell]) { Cell::Revealed(view.marks[cell]) } else { Cell::Covered };
    let position = Board::from_cells(layout.size(), layout.mines(), view.cells().map(shown).collect())?;
    let safest = counter.safest_cell(view).expect("a game that is not won has an unknown cell");
    Ok(ForcedGuess { position, cell: view.coordinates(safest), safety: counter.odds_at(view, safest).safety() })
}
