//! Minesweeper on any neighbourhood, given as bare constraints: "these cells hold this many mines".

mod answers;
mod text;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::board::Board;
use super::count::Clue;
use super::proof::Names;
use crate::Result;
use crate::error::{bail, quoted};
pub use answers::ConstraintOdds;

/// The most characters of a name.
const LONGEST_NAME: usize = 100;

/// Covered cells, numbered from 0, and constraints on how many mines some of them hold. There may be a mine total.
///
/// A constraint may have any cells, so this serves hexagonal, wrap-around, knight's-move and other games. It can also
/// be [parsed](str::parse) from lines like `a b c = 1`.
///
/// ```
/// use boardcount::{Control, mines::Constraints};
/// let mut constraints = Constraints::new(5)?;
/// constraints.add(&[0, 1], 1)?;
/// constraints.add(&[0, 1, 2], 1)?;
/// constraints.set_mines(2);
/// let odds = constraints.solve(None, &Control::new())?;
/// assert_eq!(odds.probabilities, [0.5, 0.5, 0.0, 0.5, 0.5].map(Some));
/// assert_eq!(constraints.hint(None, &Control::new())?.unwrap().numbers, [0, 1]);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Constraints {
    cells: usize,
    mines: Option<usize>,
    clues: Vec<Clue>,
    cell_names: FxHashMap<usize, String>,
    clue_names: FxHashMap<usize, String>,
}

impl Constraints {
    /// No constraints yet, on `cells` covered cells. Those that will be in no constraint count too.
    pub fn new(cells: usize) -> Result<Self> {
        if cells > Board::MAX_CELLS {
            bail!(InvalidArgument, "constraints can have at most {} cells, not {cells}", Board::MAX_CELLS);
        }
        Ok(Self { cells, ..Self::default() })
    }

    /// How many cells there are.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The mines on all cells, if that is known.
    pub fn mines(&self) -> Option<usize> {
        self.mines
    }

    /// Sets the mine total, or with `None` makes it unknown.
    pub fn set_mines(&mut self, mines: impl Into<Option<usize>>) {
        self.mines = mines.into();
    }

    /// Says that `cells` hold exactly `mines` mines. Returns the index of this constraint.
    pub fn add(&mut self, cells: &[usize], mines: usize) -> Result<usize> {
        cells.iter().try_for_each(|&cell| self.check_cell(cell))?;
        if let Some(&cell) = cells.iter().duplicates().next() {
            bail!(InvalidArgument, "{} is in the constraint twice", self.cell(cell));
        }
        self.clues.push(Clue { cells: cells.into(), mines: mines.min(Board::MAX_CELLS + 1) as isize });
        Ok(self.clues.len() - 1)
    }

    /// Gives `cell` a name for proofs and messages. Without one it is "cell 3", or whatever its index is.
    pub fn name_cell(&mut self, cell: usize, name: &str) -> Result<()> {
        self.check_cell(cell)?;
        self.cell_names.insert(cell, checked_name(name)?);
        Ok(())
    }

    /// Gives a constraint a name like "the 2 at c3". Without one it is "constraint 3", or whatever its index is.
    pub fn name_constraint(&mut self, constraint: usize, name: &str) -> Result<()> {
        if constraint >= self.clues.len() {
            bail!(InvalidArgument, "there is no constraint {constraint}: there are {}, from 0", self.clues.len());
        }
        self.clue_names.insert(constraint, checked_name(name)?);
        Ok(())
    }

    /// The name that `cell` was given.
    pub fn cell_name(&self, cell: usize) -> Option<&str> {
        self.cell_names.get(&cell).map(String::as_str)
    }

    /// The name that a constraint was given.
    pub fn constraint_name(&self, constraint: usize) -> Option<&str> {
        self.clue_names.get(&constraint).map(String::as_str)
    }

    /// The first cell that was given `name`. It fails if there is none.
    pub fn cell_named(&self, name: &str) -> Result<usize> {
        match self.cell_names.iter().filter(|(_, given)| *given == name).map(|(&cell, _)| cell).min() {
            Some(cell) => Ok(cell),
            None => bail!(InvalidArgument, "no cell is named {}", quoted(name)),
        }
    }

    fn check_cell(&self, cell: usize) -> Result<()> {
        if cell >= self.cells {
            bail!(InvalidArgument, "there is no cell {cell}: there are {}, from 0", self.cells);
        }
        Ok(())
    }
}

fn checked_name(name: &str) -> Result<String> {
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
        bail!(InvalidArgument, "{} is not a name: it takes 1 to {LONGEST_NAME} visible characters", quoted(name));
    }
    Ok(name.into())
}

impl Names for Constraints {
    fn cell(&self, cell: usize) -> String {
        self.cell_name(cell).map_or_else(|| format!("cell {cell}"), String::from)
    }

    fn clue(&self, clue: usize) -> String {
        self.constraint_name(clue).map_or_else(|| format!("constraint {clue}"), String::from)
    }
}
