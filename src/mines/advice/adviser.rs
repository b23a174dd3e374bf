//! Picks the method for a guess: one that cannot be avoided, a search of the whole endgame, or else a look ahead.

use super::endgame::{self, BestPlay, EndgameSearch};
use super::lookahead::{Lookahead, ScoredGuess};
use super::pseudo_fifty_fifty;
use crate::Result;
use crate::mines::count::{Component, LayoutList, ModelCounter};
use crate::mines::view::{CellIndex, View};
use crate::runtime::Meter;

/// A move in a position that has no certain cell.
pub(crate) struct Guess {
    pub cell: CellIndex,
    pub(super) rationale: Rationale,
}

/// Why a guess was chosen.
pub(super) enum Rationale {
    /// It is in a 50/50 of this many cells.
    FiftyFifty(usize),
    /// If it is a mine, it is in a 50/50 with this cell.
    PseudoFiftyFifty(CellIndex),
    /// Nothing outside its component can ever give information about it, so the component was searched alone.
    Enclosed(BestPlay),
    /// A search of all layouts found it best.
    Endgame(BestPlay),
    /// It has the best estimate after a look ahead.
    Lookahead(ScoredGuess),
}

/// Chooses guesses. It only holds the searches' buffers, so that a game can reuse them.
#[derive(Default)]
pub(crate) struct Adviser {
    search: EndgameSearch,
    lookahead: Lookahead,
}

impl Adviser {
    /// The best guess in `view`, which `counter` has counted, and which has unknown cells but no certain ones.
    pub fn guess(&mut self, counter: &mut ModelCounter, view: &mut View, meter: &mut Meter) -> Result<Guess> {
        let layouts = counter.layouts.to_f64();
        let searchable = endgame::is_in_reach(view.unknown, layouts);
        // A part that can be played alone goes first, because its layouts would multiply those of any larger search.
        if !(searchable && layouts <= endgame::FEW_LAYOUTS)
            && let Some(guess) = self.unavoidable(counter, view, meter)?
        {
            return Ok(guess);
        }
        if searchable && let Some((cell, best_play)) = self.search(all_layouts(counter, view), view, meter)? {
            return Ok(Guess { cell, rationale: Rationale::Endgame(best_play) });
        }
        let scored = self.lookahead.best_guess(counter, view, meter)?;
        Ok(Guess { cell: scored.cell, rationale: Rationale::Lookahead(scored) })
    }

    /// The values of the unknown cells `required`, in order, and then of about `more` other good guesses. They are
    /// chances of winning if the flag is set, and else scores of the look-ahead.
    pub(super) fn values(
        &mut self,
        required: &[CellIndex],
        more: usize,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<(Vec<(CellIndex, f64)>, bool)> {
        if endgame::is_in_reach(view.unknown, counter.layouts.to_f64())
            && let Some(layouts) = all_layouts(counter, view)
            && let Some(chances) = self.search.win_chances(view, layouts, required, more, meter)?
        {
            return Ok((chances, true));
        }
        Ok((self.lookahead.scores(required, more, counter, view, meter)?, false))
    }

    /// A guess whose risk no other move can reduce: in a 50/50, an enclosed component or a pseudo 50/50.
    fn unavoidable(&mut self, counter: &mut ModelCounter, view: &mut View, meter: &mut Meter) -> Result<Option<Guess>> {
        if let Some(set) = counter.fifty_fifties(view, meter)?.first() {
            let cells: Vec<CellIndex> = set.iter().map(|&(cell, _)| cell).collect();
            let cell = self.lookahead.best_of(&cells, counter, view, meter)?;
            return Ok(Some(Guess { cell, rationale: Rationale::FiftyFifty(set.len()) }));
        }
        for component in counter.components.iter().filter(|component| is_enclosed(counter, view, component)) {
            let cells = counter.frontier.cells(component.boxes.clone()).len();
            if !endgame::is_in_reach(cells, counter.component_layouts(component).to_f64()) {
                continue;
            }
            let layouts =
                counter.list_layouts(std::slice::from_ref(component), &[], counter.mine_counts(component).start);
            if let Some((cell, best_play)) = self.search(layouts, view, meter)? {
                return Ok(Some(Guess { cell, rationale: Rationale::Enclosed(best_play) }));
            }
        }
        let Some(pair) = pseudo_fifty_fifty::find_pair(counter, view, meter)? else { return Ok(None) };
        let cell = self.lookahead.best_of(&pair, counter, view, meter)?;
        let partner = if cell == pair[0] { pair[1] } else { pair[0] };
        Ok(Some(Guess { cell, rationale: Rationale::PseudoFiftyFifty(partner) }))
    }

    /// The best move, if the `layouts` could be listed and the search ends within its allowance.
    fn search(
        &mut self,
        layouts: Option<LayoutList>,
        view: &View,
        meter: &mut Meter,
    ) -> Result<Option<(CellIndex, BestPlay)>> {
        layouts.map_or(Ok(None), |layouts| self.search.best_move(view, layouts, meter))
    }
}

fn all_layouts(counter: &ModelCounter, view: &View) -> Option<LayoutList> {
    let free: Vec<CellIndex> = counter.free_cells(view).collect();
    counter.list_layouts(&counter.components, &free, counter.mines as usize)
}

/// Whether `component` has a fixed number of mines and no unknown cell beside it.
fn is_enclosed(counter: &ModelCounter, view: &View, component: &Component) -> bool {
    let mut neighbours =
        counter.frontier.cells(component.boxes.clone()).iter().flat_map(|&cell| view.unknown_around(cell));
    counter.mine_counts(component).len() == 1
        && neighbours.all(|near| component.boxes.contains(&counter.frontier.box_of(near)))
}
