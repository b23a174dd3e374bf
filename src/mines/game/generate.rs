//! Makes boards that can be cleared without a guess.
//!
//! A local search: play the deal by logic, move a mine out of each place where that gets stuck, and play it again.
//! Each try costs one game.

use std::fmt::{self, Display};

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::rules::Game;
use super::table::{Table, dealer};
use crate::error::error;
use crate::mines::board::{Board, Cell, Point};
use crate::mines::field::{Spot, UNKNOWN};
use crate::mines::meter::Meter;
use crate::mines::text::write_grid;
use crate::{Control, ErrorKind, Result};

/// The work after which the search gives up, unless the caller set a time limit: a few seconds' worth.
const PATIENCE: u64 = 2_000_000_000;
/// Large boards get this much more for each cell, or they would have too few tries.
const PATIENCE_PER_CELL: u64 = 5000;
/// The work of a try apart from its counting: once, and for each cell.
const TRY_WORK: usize = 2000;
const TRY_WORK_PER_CELL: usize = 100;
/// Repairs in a row that may fail to get further before a fresh deal.
const MOST_VAIN_REPAIRS: usize = 30;

/// A layout that logic alone clears from its first click.
///
/// It prints as `.mine` text with only that click revealed, in the letters with which Hill's Java solver saves a game:
/// `m` for a hidden mine and `h` for any other covered cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Where to click first.
    pub first_click: Point,
    /// The whole layout: each cell is a [`Cell::Mine`] or shows its number.
    pub layout: Board,
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, &self.layout, |point, cell| match cell {
            Cell::Revealed(number) if point == self.first_click => char::from(b'0' + number),
            Cell::Mine => 'm',
            _ => 'h',
        })
    }
}

/// Finds a layout that needs no guess after `first_click`, which defaults to the middle of the board.
///
/// It deals at random, and moves mines away from wherever logic gets stuck. Each result has been played through from
/// the start. If the search finds none it fails with [`Failed`](ErrorKind::Failed).
pub fn generate(game: &Game, first_click: Option<Point>, seed: u64, control: &Control) -> Result<Puzzle> {
    let first_click = first_click.unwrap_or((game.size.width / 2, game.size.height / 2));
    let patience = match control.time_limit() {
        Some(_) => u64::MAX,
        None => PATIENCE + PATIENCE_PER_CELL * game.size.area().min(Board::MAX_CELLS) as u64,
    };
    let mut tries = 0u64;
    let found = Meter::run(control, "looking for a board", 0, |meter| {
        let (mut table, mut random) = (Table::new(game, first_click, meter)?, dealer(seed, 0));
        let (mut fewest_unknown, mut vain_repairs) = (usize::MAX, 0);
        table.deal(&mut random);
        while meter.spent() < patience {
            tries += 1;
            meter.spend(TRY_WORK + TRY_WORK_PER_CELL * game.size.area())?;
            table.begin();
            if table.deduce(meter)? {
                return layout(game, &table).map(Some);
            }
            vain_repairs = if table.field.unknown < fewest_unknown { 0 } else { vain_repairs + 1 };
            fewest_unknown = fewest_unknown.min(table.field.unknown);
            if vain_repairs > MOST_VAIN_REPAIRS || !repair(&mut table, &mut random) {
                fewest_unknown = usize::MAX;
                table.deal(&mut random);
            }
        }
        Ok(None)
    });
    match found {
        Ok(Some(layout)) => Ok(Puzzle { first_click, layout }),
        Err(error) if error.kind() != ErrorKind::OutOfTime => Err(error),
        _ => Err(error!(
            Failed,
            "found no {game} board that needs no guess in {tries} tries: allow more time or fewer mines"
        )),
    }
}

/// Moves one mine out of each region where logic is stuck, if possible to a cell that no number has seen.
/// Returns whether any moved.
fn repair(table: &mut Table, random: &mut Xoshiro256PlusPlus) -> bool {
    let Table { field, census, order, mines, .. } = table;
    let (mines, empty) = order.split_at_mut(*mines);
    let is_unseen = |spot: Spot| field.marks[spot] == UNKNOWN && field.numbers_near[spot] == 0;
    let mut targets: Vec<usize> = (0..empty.len()).filter(|&index| is_unseen(empty[index])).collect();
    if targets.len() <= census.regions.len() {
        targets = (0..empty.len()).collect();
    }
    // The mines of each region. With no regions, the one list is of the mines that wall in the unknown cells.
    let mut stuck = vec![Vec::new(); census.regions.len().max(1)];
    for (index, &mine) in mines.iter().enumerate() {
        if field.marks[mine] == UNKNOWN && !is_unseen(mine) {
            stuck[census.region_of(census.frontier.group_of(mine))].push(index);
        } else if census.regions.is_empty() && field.marks[mine] != UNKNOWN && field.unknown_near[mine] != 0 {
            stuck[0].push(index);
        }
    }
    let mut pick = |len: usize| random.random_range(0..len as u32) as usize;
    let mut moved = false;
    for choices in stuck.iter().filter(|choices| !choices.is_empty()).take(targets.len()) {
        let target = targets.swap_remove(pick(targets.len()));
        let mine = choices[pick(choices.len())];
        std::mem::swap(&mut mines[mine], &mut empty[target]);
        moved = true;
    }
    moved
}

fn layout(game: &Game, table: &Table) -> Result<Board> {
    let cells = table.field.spots().map(|spot| table.answer(spot).map_or(Cell::Mine, Cell::Revealed));
    Board::from_cells(game.size, game.mines, cells.collect())
}
