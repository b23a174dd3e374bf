//! What the numbers prove without a mine total, on a board that may be part of a larger one.
//!
//! Each open edge gets one more line of covered cells, which is as far as its numbers can see. The components of that
//! padded board are counted as usual. With no total they are independent, so a cell is certain exactly if it is the
//! same in all solutions of its own component. A closed edge is the special case in which the padding has no mine, so
//! what is certain with all edges open is certain whichever of them are cut.
//!
//! With a density `p`, each covered cell is a mine with that chance before the numbers are seen. A solution with `k`
//! mines then has the weight `(p / (1 - p))^k`, as in minesweepr's `mine_prob`.

mod edges;

use std::fmt;

use super::board::{Board, Cell};
use super::budget::{run_job, with_memory};
use super::count::{Impossible, ModelCounter};
use super::solution::{Finding, wrong_numbers};
use super::view::{CellIndex, MINE, SAFE, UNKNOWN, View, Violation};
use crate::error::bail;
use crate::runtime::Meter;
use crate::{Control, Coordinates, Result, Size};
pub use edges::Edges;

/// What is known of the board around a position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeduceOptions {
    /// The open edges. By default any may be open, unless the board has a mine total, which says that it is whole.
    pub edges: Option<Edges>,
    /// The share of the cells that are mines, between 0 and 1; about 0.2 in an expert game. It gives probabilities.
    pub density: Option<f64>,
}

/// Finds what the numbers of `board` prove whatever the mine total. It does not use the board's total, if it has one.
///
/// ```
/// use boardcount::{Control, mines::{self, DeduceOptions, Finding}};
/// let deduction = mines::deduce(&"HHH\n111\n000".parse()?, &DeduceOptions::default(), &Control::new())?;
/// assert_eq!(deduction.safe_cells(), []);
/// assert!(deduction.find_if_whole_board(Finding::CertainMine).eq([(1, 0)]));
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn deduce(board: &Board, options: &DeduceOptions, control: &Control) -> Result<Deduction> {
    check_density(options.density)?;
    let stated_edges = Edges::stated_for(board, options.edges);
    let edges = stated_edges.unwrap_or(Edges::OPEN);
    run_job(control, "deducing", 0, |meter| {
        let (mut risks, mut if_whole_board) = (Vec::new(), Vec::new());
        let padded = PaddedBoard::new(board, edges, meter)?;
        meter.reserve(&mut risks, board.size().area())?;
        let mut counter = ModelCounter::default();
        if let Err(suspect) = padded.visit_risks(options.density, &mut counter, meter, |risk| risks.push(risk))? {
            return Err(wrong_numbers(&padded.board, suspect, padded.origin, meter));
        }
        drop((padded, counter));
        meter.release(meter.held() - size_of::<f64>() * risks.capacity());

        let mut can_be_whole_board = true;
        if edges != Edges::CLOSED {
            let whole = PaddedBoard::new(board, Edges::CLOSED, meter)?;
            meter.reserve(&mut if_whole_board, risks.len())?;
            let record = |risk: f64| {
                let is_new = is_certain(risk) && !is_certain(risks[if_whole_board.len()]);
                if_whole_board.push(is_new.then_some(risk == 1.0));
            };
            can_be_whole_board = whole.visit_risks(None, &mut ModelCounter::default(), meter, record)?.is_ok();
        }
        let (board, density) = (board.clone(), options.density);
        Ok(Deduction { board, stated_edges, density, risks, if_whole_board, can_be_whole_board })
    })
}

pub(super) fn check_density(density: Option<f64>) -> Result<()> {
    if let Some(density) = density.filter(|density| !(*density > 0.0 && *density < 1.0)) {
        bail!(InvalidArgument, "the density is {density}, but must be above 0 and below 1, like 0.2");
    }
    Ok(())
}

fn is_certain(risk: f64) -> bool {
    risk == 0.0 || risk == 1.0
}

/// A position with a line of covered cells beyond each open edge.
pub(super) struct PaddedBoard {
    pub board: Board,
    /// Where the position's top left cell is, and the position's size.
    pub origin: Coordinates,
    size: Size,
}

impl PaddedBoard {
    pub fn new(board: &Board, edges: Edges, meter: &mut Meter) -> Result<Self> {
        let [left, top, right, bottom] = [edges.left, edges.top, edges.right, edges.bottom].map(usize::from);
        let size = board.size();
        let padded_size = Size::new(left + size.width + right, top + size.height + bottom);
        meter.hold(View::footprint(padded_size))?;
        Ok(Self { board: board.placed_in(padded_size, (left, top)), origin: (left, top), size })
    }

    /// Visits the chance of a mine on each cell of the position, row by row, with NaN for a revealed cell. Without a
    /// `density`, only the chances 0 and 1 have a meaning. If the numbers disagree, it gives one that is involved.
    fn visit_risks(
        &self,
        density: Option<f64>,
        counter: &mut ModelCounter,
        meter: &mut Meter,
        mut visit: impl FnMut(f64),
    ) -> Result<Result<(), CellIndex>> {
        let mut view = View::new(&self.board);
        if let Err(Violation(number)) = view.propagate_within(meter)? {
            return Ok(Err(number));
        }

        if let Err(Impossible::Component(number)) = counter.count_components(&mut view, meter)? {
            return Ok(Err(number));
        }
        let odds = counter.odds_at_density(density.unwrap_or(0.5), meter)?;
        with_memory(meter, size_of_val(&odds[..]), |meter| {
            let (left, top) = self.origin;
            for y in top..top + self.size.height {
                meter.spend(self.size.width)?;
                for cell in (left..left + self.size.width).map(|x| view.index((x, y))) {
                    visit(match view.marks[cell] {
                        UNKNOWN => odds[counter.frontier.box_of(cell)].risk(),
                        SAFE => 0.0,
                        MINE => 1.0,
                        _ => f64::NAN,
                    });
                }
            }
            Ok(Ok(()))
        })
    }
}

/// What [`deduce`] found. Its certain cells are so for every mine total, and whatever lies beyond the open edges.
#[derive(Clone)]
pub struct Deduction {
    board: Board,
    stated_edges: Option<Edges>,
    density: Option<f64>,
    /// See [`PaddedBoard::visit_risks`].
    risks: Vec<f64>,
    /// For each cell that is certain only on a whole board, whether it is then a mine. It is empty if there is none.
    if_whole_board: Vec<Option<bool>>,
    can_be_whole_board: bool,
}

impl Deduction {
    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The open edges, if the options or a mine total said which they are. If not, all were taken as open.
    pub fn edges(&self) -> Option<Edges> {
        self.stated_edges
    }

    /// The cells of which `finding` is true, in reading order.
    pub fn find(&self, finding: Finding) -> impl Iterator<Item = Coordinates> {
        finding.cells(&self.board, self.risks.iter().map(|&risk| Some(risk)))
    }

    /// The covered cells that are safe.
    pub fn safe_cells(&self) -> Vec<Coordinates> {
        self.find(Finding::Safe).collect()
    }

    /// The cells that are mines.
    pub fn certain_mines(&self) -> Vec<Coordinates> {
        self.find(Finding::CertainMine).collect()
    }

    /// Whether the numbers can all be right if no edge is open.
    pub fn can_be_whole_board(&self) -> bool {
        self.can_be_whole_board
    }

    /// As [`find`](Self::find), among the further cells that are certain only if no edge is open.
    pub fn find_if_whole_board(&self, finding: Finding) -> impl Iterator<Item = Coordinates> {
        finding.cells(&self.board, self.if_whole_board.iter().map(|is_mine| is_mine.map(f64::from)))
    }

    /// If a density was given, the chance of a mine on each cell, row by row, with NaN where revealed.
    pub fn probabilities(&self) -> Option<&[f64]> {
        self.density.map(|_| &self.risks[..])
    }

    /// The chance of a mine at `place`. It is `None` if the cell is revealed or off the board, and, unless a density
    /// was given, if the cell is uncertain.
    pub fn probability(&self, place: Coordinates) -> Option<f64> {
        let cell = self.board.get(place)?;
        let risk = self.risks[place.1 * self.board.size().width + place.0];
        (!matches!(cell, Cell::Revealed(_)) && (self.density.is_some() || is_certain(risk))).then_some(risk)
    }

    /// Whether the cell at `place` is a mine on a whole board, if it is certain only there and the edges are unknown.
    pub(super) fn is_mine_if_whole_board(&self, (x, y): Coordinates) -> Option<bool> {
        self.if_whole_board.get(y * self.board.size().width + x).filter(|_| self.stated_edges.is_none()).copied()?
    }
}

impl fmt::Debug for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deduction").field("board", &self.board).finish_non_exhaustive()
    }
}
