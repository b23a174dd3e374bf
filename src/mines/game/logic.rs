//! Plays a game by logic alone, always with the easiest kind of reasoning that decides a cell.
//!
//! What one kind of reasoning can decide only grows as more is known. So the order of the steps does not matter, and
//! if play needs a kind at some point, every way of playing needs it or a harder one.

use super::hidden_board::HiddenBoard;
use crate::Result;
use crate::mines::budget::DEFAULT_TIME_LIMIT;
use crate::mines::proof::Difficulty;
use crate::mines::view::ChainSearch;
use crate::runtime::Meter;

/// The work of trying the pairs of one number, and the chains of its cells.
const PAIR_WORK: usize = 30;
const CHAIN_WORK: usize = 100;

/// One game's play by logic.
#[derive(Default)]
pub(super) struct Logic {
    /// The hardest reasoning that has led to a safe cell.
    hardest: Option<Difficulty>,
    chains: ChainSearch,
}

impl Logic {
    /// Covers the board and makes the first click.
    pub fn begin(&mut self, hidden: &mut HiddenBoard) {
        self.hardest = None;
        hidden.begin();
    }

    pub fn hardest(&self) -> Difficulty {
        self.hardest.unwrap_or(Difficulty::Single)
    }

    /// Opens every cell that reasoning up to `limit` proves safe. Returns true if that wins. If it does not and the
    /// limit is [`Difficulty::Total`], the counter holds the odds.
    pub fn play(&mut self, hidden: &mut HiddenBoard, limit: Difficulty, meter: &mut Meter) -> Result<bool> {
        let mut used = Difficulty::Single;
        loop {
            if !hidden.view.cleared.is_empty() {
                self.hardest = self.hardest.max(Some(used));
                hidden.open_cleared_cells();
            }
            if hidden.view.mines_left() == hidden.view.unknown as isize {
                return Ok(true);
            }
            let Some(difficulty) = self.decide_cells(hidden, limit, meter)? else {
                return Ok(false);
            };
            used = used.max(difficulty);
        }
    }

    /// The hardest reasoning up to `limit` that it takes to find a safe cell after the first click and what single
    /// numbers open; `None` if that finds none.
    pub fn first_step(
        &mut self,
        hidden: &mut HiddenBoard,
        limit: Difficulty,
        meter: &mut Meter,
    ) -> Result<Option<Difficulty>> {
        self.begin(hidden);
        hidden.open_cleared_cells();
        let mut used = None;
        while hidden.view.cleared.is_empty() {
            let Some(difficulty) = self.decide_cells(hidden, limit, meter)? else { return Ok(None) };
            used = used.max(Some(difficulty));
        }
        Ok(used)
    }

    /// Settles some cells, and returns the kind of reasoning that it took.
    fn decide_cells(
        &mut self,
        hidden: &mut HiddenBoard,
        limit: Difficulty,
        meter: &mut Meter,
    ) -> Result<Option<Difficulty>> {
        let HiddenBoard { view, counter, .. } = hidden;
        view.prune_active();
        if limit >= Difficulty::Pair {
            meter.spend(PAIR_WORK * view.active.len())?;
            if view.settle_by_pairs() {
                return Ok(Some(Difficulty::Pair));
            }
        }
        if limit >= Difficulty::Chain {
            meter.spend(CHAIN_WORK * view.active.len())?;
            if self.chains.settle(view) {
                return Ok(Some(Difficulty::Chain));
            }
        }
        if limit >= Difficulty::Cases {
            meter.start_step(DEFAULT_TIME_LIMIT);
            counter.count_components(view, meter)?.expect("the numbers of a real layout agree");
            if counter.settle_without_total(view) {
                return Ok(Some(Difficulty::Cases));
            }
        }
        if limit >= Difficulty::Total {
            counter.apply_total(view.unknown - counter.frontier.all_cells().len(), view.mines_left(), meter)?;
            if counter.settle_certain(view) {
                return Ok(Some(Difficulty::Total));
            }
        }
        Ok(None)
    }
}
