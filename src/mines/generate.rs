//! Makes boards that can be cleared without a guess.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::board::{Board, Cell, Point};
use super::field::{Spot, UNKNOWN};
use super::game::{Game, Table, dealer};
use super::meter::Meter;
use crate::error::error;
use crate::{Control, ErrorKind, Result};

/// The work after which the search gives up, unless the caller set a time limit: a few seconds' worth.
const PATIENCE: u64 = 2_000_000_000;
/// Repairs in a row that may fail to get further before a fresh deal.
const MOST_VAIN_REPAIRS: usize = 30;

/// A layout that logic alone clears from its first click.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Where to click first.
    pub first_click: Point,
    /// The whole layout: each cell is a [`Cell::Mine`] or shows its number.
    pub layout: Board,
}

/// Finds a layout that needs no guess after `first_click`, which defaults to the middle of the board.
///
/// It deals at random, and moves mines away from wherever logic gets stuck. Each result has been played through from
/// the start. If the search finds none it fails with [`Failed`](ErrorKind::Failed).
pub fn generate(game: &Game, first_click: Option<Point>, seed: u64, control: &Control) -> Result<Puzzle> {
    let first_click = first_click.unwrap_or((game.size.width / 2, game.size.height / 2));
    let mut table = Table::new(game, first_click)?;
    let mut tries = 0u64;
    let found = Meter::run(control, "looking for a board", 0, |meter| {
        meter.hold_board(game.size)?;
        let mut random = dealer(seed, 0);
        let patience = control.time_limit().map_or(PATIENCE + 5000 * game.size.area() as u64, |_| u64::MAX);
        let (mut fewest_unknown, mut vain_repairs) = (usize::MAX, 0);
        table.deal(&mut random);
        while meter.spent < patience {
            tries += 1;
            meter.spend(100 * game.size.area() + 2000)?;
            table.begin();
            if table.deduce(meter)? {
                return Ok(true);
            }
            vain_repairs = if table.field.unknown < fewest_unknown { 0 } else { vain_repairs + 1 };
            fewest_unknown = fewest_unknown.min(table.field.unknown);
            if vain_repairs > MOST_VAIN_REPAIRS || !repair(&mut table, &mut random) {
                fewest_unknown = usize::MAX;
                table.deal(&mut random);
            }
        }
        Ok(false)
    });
    match found {
        Ok(true) => Ok(Puzzle { first_click, layout: layout(game, &table)? }),
        Err(error) if error.kind() != ErrorKind::OutOfTime => Err(error),
        _ => Err(error!(
            Failed,
            "found no {game} board that needs no guess in {tries} tries: allow more time or fewer mines"
        )),
    }
}

/// Moves one mine out of each region where logic is stuck, if possible to a cell that no number has seen.
fn repair(table: &mut Table, random: &mut Xoshiro256PlusPlus) -> bool {
    let Table { field, census, order, mines, .. } = table;
    let (mines, empty) = order.split_at_mut(*mines);
    let is_unseen = |spot: Spot| field.marks[spot] == UNKNOWN && field.numbers_near[spot] == 0;
    let mut targets: Vec<usize> = (0..empty.len()).filter(|&index| is_unseen(empty[index])).collect();
    if targets.len() <= census.regions.len() {
        targets = (0..empty.len()).collect();
    }
    // The last list is of mines that wall in cells which touch no number.
    let mut stuck = vec![Vec::new(); census.regions.len() + 1];
    for (index, &mine) in mines.iter().enumerate() {
        if field.marks[mine] == UNKNOWN && !is_unseen(mine) {
            stuck[census.region_of(census.frontier.group_of(mine))].push(index);
        } else if census.regions.is_empty() && field.marks[mine] != UNKNOWN && field.unknown_near[mine] != 0 {
            stuck[0].push(index);
        }
    }
    let mut moved = false;
    for choices in stuck.iter().filter(|choices| !choices.is_empty()).take(targets.len()) {
        let target = targets.swap_remove(random.random_range(0..targets.len() as u32) as usize);
        std::mem::swap(&mut mines[choices[random.random_range(0..choices.len() as u32) as usize]], &mut empty[target]);
        moved = true;
    }
    moved
}

fn layout(game: &Game, table: &Table) -> Result<Board> {
    let cells = table.field.spots().map(|spot| table.answer(spot).map_or(Cell::Mine, Cell::Revealed));
    Board::from_cells(game.size, game.mines, cells.collect())
}
