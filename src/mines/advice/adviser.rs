//! Picks the method for a guess: one that cannot be avoided, a search of the whole endgame, or else a look ahead.

use super::endgame::{self, BestPlay, Breadth, EndgameSearch};
use super::first_look::ScoredGuess;
use super::lookahead::{self, Lookahead};
use super::pseudo_fifty_fifty;
use crate::Result;
use crate::mines::count::{Component, LayoutList, ModelCounter};
use crate::mines::view::{CellIndex, View};
use crate::runtime::Meter;

/// A move in a position that has no certain cell.
pub(crate) struct Guess {
    pub cell: CellIndex,
    pub rationale: Rationale,
}

impl From<ScoredGuess> for Guess {
    fn from(scored: ScoredGuess) -> Self {
        Self { cell: scored.cell, rationale: Rationale::Lookahead(scored) }
    }
}

/// Why a guess was chosen.
pub(crate) enum Rationale {
    /// It is in a 50/50 of this many cells.
    FiftyFifty(usize),
    /// If it is a mine, it is in a 50/50 with this cell.
    PseudoFiftyFifty(CellIndex),
    /// Nothing outside its component can ever give information about it, so the component was searched alone.
    Enclosed(BestPlay),
    /// A search of all layouts found it best.
    Endgame(BestPlay),
    /// A selective search of all layouts found it best.
    SelectiveEndgame(BestPlay),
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
        match self.guess_without_lookahead(f64::MAX, counter, view, meter)? {
            Some(guess) => Ok(guess),
            None => self.lookahead.best_guess(counter, view, meter).map(Guess::from),
        }
    }

    /// As [`guess`](Self::guess), in a fraction of the time: with only small searches, and only first looks.
    pub fn quick_guess(&mut self, counter: &mut ModelCounter, view: &mut View, meter: &mut Meter) -> Result<Guess> {
        match self.guess_without_lookahead(endgame::FEW_LAYOUTS, counter, view, meter)? {
            Some(guess) => Ok(guess),
            None => self.lookahead.quick_guess(counter, view, meter).map(Guess::from),
        }
    }

    /// An unavoidable guess, or one from a search of at most `most_layouts`.
    fn guess_without_lookahead(
        &mut self,
        most_layouts: f64,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<Option<Guess>> {
        let layouts = counter.layouts.to_f64();
        // A part that can be played alone goes first, because its layouts would multiply those of any larger search.
        if !(Breadth::Exhaustive.reaches(view.unknown, layouts) && layouts <= endgame::FEW_LAYOUTS)
            && let Some(guess) = self.unavoidable(most_layouts, counter, view, meter)?
        {
            return Ok(Some(guess));
        }
        for breadth in breadths(counter, view).filter(|_| layouts <= most_layouts) {
            if let Some((cell, best_play)) = self.search(all_layouts(counter, view), breadth, view, meter)? {
                let rationale =
                    if breadth == Breadth::Selective { Rationale::SelectiveEndgame } else { Rationale::Endgame };
                return Ok(Some(Guess { cell, rationale: rationale(best_play) }));
            }
        }
        Ok(None)
    }

    /// The values of the unknown cells `required`, in order, and then of about `more` other good guesses. They are
    /// exact chances of winning if the flag is set, and else estimates on a common scale.
    pub(super) fn values(
        &mut self,
        required: &[CellIndex],
        more: usize,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<(Vec<(CellIndex, f64)>, bool)> {
        for breadth in breadths(counter, view) {
            if let Some(layouts) = all_layouts(counter, view)
                && let Some(chances) = self.search.win_chances(view, layouts, breadth, required, more, meter)?
            {
                return Ok((chances, breadth == Breadth::Exhaustive));
            }
        }
        Ok((self.lookahead.scores(required, more, counter, view, meter)?, false))
    }

    /// A guess whose risk no other move can reduce: in a 50/50, an enclosed component or a pseudo 50/50.
    fn unavoidable(
        &mut self,
        most_layouts: f64,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<Option<Guess>> {
        if let Some(set) = counter.fifty_fifties(view, meter)?.first() {
            let cells: Vec<CellIndex> = set.iter().map(|&(cell, _)| cell).collect();
            let cell = lookahead::best_of(&cells, counter, view, meter)?;
            return Ok(Some(Guess { cell, rationale: Rationale::FiftyFifty(set.len()) }));
        }
        for component in counter.components.iter().filter(|component| is_enclosed(counter, view, component)) {
            let cells = counter.frontier.cells(component.boxes.clone()).len();
            let layouts = counter.component_layouts(component).to_f64();
            if layouts > most_layouts || !Breadth::Exhaustive.reaches(cells, layouts) {
                continue;
            }
            let layouts =
                counter.list_layouts(std::slice::from_ref(component), &[], counter.mine_counts(component).start);
            if let Some((cell, best_play)) = self.search(layouts, Breadth::Exhaustive, view, meter)? {
                return Ok(Some(Guess { cell, rationale: Rationale::Enclosed(best_play) }));
            }
        }
        let Some(pair) = pseudo_fifty_fifty::find_pair(counter, view, meter)? else { return Ok(None) };
        let cell = lookahead::best_of(&pair, counter, view, meter)?;
        let partner = if cell == pair[0] { pair[1] } else { pair[0] };
        Ok(Some(Guess { cell, rationale: Rationale::PseudoFiftyFifty(partner) }))
    }

    /// The best move, if the `layouts` could be listed and the search ends within its allowance.
    fn search(
        &mut self,
        layouts: Option<LayoutList>,
        breadth: Breadth,
        view: &View,
        meter: &mut Meter,
    ) -> Result<Option<(CellIndex, BestPlay)>> {
        layouts.map_or(Ok(None), |layouts| self.search.best_move(view, layouts, breadth, meter))
    }
}

/// The searches that may reach the whole position, the better first.
fn breadths(counter: &ModelCounter, view: &View) -> impl Iterator<Item = Breadth> + use<> {
    let (cells, layouts) = (view.unknown, counter.layouts.to_f64());
    [Breadth::Exhaustive, Breadth::Selective].into_iter().filter(move |breadth| breadth.reaches(cells, layouts))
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
