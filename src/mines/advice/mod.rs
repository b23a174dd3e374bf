//! Chooses a move: a safe cell, else a guess that cannot be avoided, else the guess that best wins the game.

mod endgame;
mod lookahead;
mod prospects;
mod twins;

use super::board::{Board, Point};
use super::count::{Census, FREE, Region};
use super::field::{Field, Spot};
use super::meter::Meter;
use super::patterns::fifty_fifties;
use super::solution::{Solution, solve};
use super::wording::{Percent, Points, counted};
use crate::error::bail;
use crate::{Control, Result};
use endgame::Search;
use lookahead::{Lookahead, Outlook};

/// What advice rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The cell is safe.
    Safe,
    /// The risk must be run sooner or later, and no other move does better.
    Unavoidable,
    /// A search of all play over all layouts found no better move.
    Exhaustive,
    /// The best estimate after looking at each number that the likelier cells could show.
    Lookahead,
    /// The safest cell, as the position is too large to look ahead.
    Safest,
}

/// The move to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The cell to open.
    pub cell: Point,
    /// The chance that it is safe; exactly 1 only if that is certain.
    pub safety: f64,
    /// All safe cells, in reading order. Empty if the move is a guess.
    pub safe_cells: Vec<Point>,
    /// What the choice rests on.
    pub ground: Ground,
    /// The chance of winning the game, where the ground is [`Ground::Exhaustive`].
    pub win_chance: Option<f64>,
    /// The reason, in a sentence or two.
    pub reason: String,
}

/// Finds the best move on `board`. It fails if the position is impossible, or if the game is won.
pub fn advise(board: &Board, control: &Control) -> Result<Advice> {
    let mut solution = solve(board, control)?;
    let safe_cells = solution.safe_cells();
    if let Some(&cell) = safe_cells.first() {
        let reason = match safe_cells.len() {
            1 => "It is safe in every layout.".into(),
            count => format!("It is one of {count} cells that are safe in every layout."),
        };
        return Ok(Advice { cell, safety: 1.0, safe_cells, ground: Ground::Safe, win_chance: None, reason });
    }
    solution.metered(control, "choosing a guess", |Solution { field, census, .. }, meter| {
        if settle_certain(census, field) {
            census.take(field, meter)?.expect("certain cells leave the same layouts");
        }
        if field.unknown == 0 {
            bail!(Illegal, "the game is won: every covered cell is a mine");
        }
        let guess = Adviser::default().guess(census, field, meter)?;
        Ok(guess.into_advice(census, field))
    })
}

/// Marks in `field` all that `census` proves. Returns whether there was anything.
pub(super) fn settle_certain(census: &Census, field: &mut Field) -> bool {
    let unknown = field.unknown;
    for (group, odds) in census.odds.iter().enumerate().filter(|(_, odds)| odds.is_certain()) {
        census.frontier.group(group).iter().for_each(|&spot| field.settle(spot, odds.safe == 0.0));
    }
    if census.free > 0 && census.odds[FREE].is_certain() {
        for spot in census.free_cells(field).collect::<Vec<_>>() {
            field.settle(spot, census.odds[FREE].safe == 0.0);
        }
    }
    field.propagate().expect("certain cells break no number");
    field.unknown < unknown
}

/// A move in a position that has no certain cell.
pub(super) struct Guess {
    pub spot: Spot,
    why: Why,
}

enum Why {
    /// It is in a 50/50 of this many cells.
    FiftyFifty(usize),
    /// If it is a mine, it is in a 50/50 with this cell.
    Twin(Spot),
    /// Nothing outside its region will ever bear on it.
    Enclosed(endgame::Verdict),
    Endgame(endgame::Verdict),
    Lookahead(Outlook),
}

/// The buffers of the searches.
#[derive(Default)]
pub(super) struct Adviser {
    search: Search,
    lookahead: Lookahead,
}

impl Adviser {
    /// `census` is of `field`, which has unknown cells and no certain ones.
    pub fn guess(&mut self, census: &mut Census, field: &mut Field, meter: &mut Meter) -> Result<Guess> {
        let layouts = census.layouts.to_f64();
        let searchable = endgame::is_in_reach(field.unknown, layouts);
        // A part that can be played alone is best played first, since it multiplies the search of the rest.
        if !(searchable && layouts <= endgame::FEW_LAYOUTS)
            && let Some(guess) = self.unavoidable(census, field, meter)?
        {
            return Ok(guess);
        }
        if searchable {
            let free: Vec<Spot> = census.free_cells(field).collect();
            if let Some((cells, layouts)) = census.list_layouts(&census.regions, &free, census.mines as usize)
                && let Some((spot, verdict)) = self.search.best_move(field, &cells, &layouts, meter)?
            {
                return Ok(Guess { spot, why: Why::Endgame(verdict) });
            }
        }
        let outlook = self.lookahead.best_guess(census, field, meter)?;
        Ok(Guess { spot: outlook.spot, why: Why::Lookahead(outlook) })
    }

    fn unavoidable(&mut self, census: &mut Census, field: &mut Field, meter: &mut Meter) -> Result<Option<Guess>> {
        if let Some(set) = fifty_fifties(census, field, meter)?.first() {
            let cells: Vec<Spot> = set.iter().map(|cell| cell.0).collect();
            let spot = self.lookahead.best_of(&cells, census, field, meter)?;
            return Ok(Some(Guess { spot, why: Why::FiftyFifty(set.len()) }));
        }
        for region in census.regions.iter().filter(|region| is_enclosed(census, field, region)) {
            let layouts = census.region_ways(region).map(|ways| ways.to_f64()).sum();
            if endgame::is_in_reach(census.frontier.cells(region.groups.clone()).len(), layouts)
                && let Some((cells, layouts)) =
                    census.list_layouts(std::slice::from_ref(region), &[], census.mine_counts(region).start)
                && let Some((spot, verdict)) = self.search.best_move(field, &cells, &layouts, meter)?
            {
                return Ok(Some(Guess { spot, why: Why::Enclosed(verdict) }));
            }
        }
        let Some(pair) = twins::forced_pair(census, field, meter)? else { return Ok(None) };
        let spot = self.lookahead.best_of(&pair, census, field, meter)?;
        Ok(Some(Guess { spot, why: Why::Twin(pair[0] + pair[1] - spot) }))
    }
}

/// Whether `region` has a fixed number of mines and no unknown cell beside it.
fn is_enclosed(census: &Census, field: &Field, region: &Region) -> bool {
    let mut neighbours =
        census.frontier.cells(region.groups.clone()).iter().flat_map(|&spot| field.unknown_around(spot));
    census.mine_counts(region).len() == 1
        && neighbours.all(|near| region.groups.contains(&census.frontier.group_of(near)))
}

impl Guess {
    fn into_advice(self, census: &Census, field: &Field) -> Advice {
        let safety = census.odds_at(field, self.spot).safety();
        let mut win_chance = None;
        let (ground, mut reason) = match self.why {
            Why::FiftyFifty(cells) => (
                Ground::Unavoidable,
                format!(
                    "It is in a 50/50 of {cells} cells that no number can ever settle, so the risk is best run now."
                ),
            ),
            Why::Twin(twin) => (
                Ground::Unavoidable,
                format!(
                    "It is either safe or in a 50/50 with {} that no number can ever settle, so waiting gains nothing.",
                    Points(&[field.point(twin)])
                ),
            ),
            Why::Enclosed(verdict) => (
                Ground::Unavoidable,
                format!(
                    "Nothing outside its region can ever help there, and this move clears the region in {} of its {} layouts.",
                    verdict.wins, verdict.layouts
                ),
            ),
            Why::Endgame(endgame::Verdict { wins, layouts }) => {
                let chance = *win_chance.insert(wins as f64 / layouts as f64);
                let outcome = format!("{wins} of the {} ({})", counted(layouts, "layout"), Percent(chance));
                (Ground::Exhaustive, format!("With best play it wins {outcome}, and no move wins more."))
            }
            Why::Lookahead(outlook) => {
                (outlook.progress.map_or(Ground::Safest, |_| Ground::Lookahead), outlook.to_string())
            }
        };
        let safest = field
            .unknown_spots()
            .map(|spot| (census.odds_at(field, spot).safety(), spot))
            .reduce(|a, b| if b.0 > a.0 { b } else { a });
        if let Some((most, spot)) = safest.filter(|(most, _)| most - safety > 1e-9) {
            reason += &format!(" {} is safer for this one move, at {}.", Points(&[field.point(spot)]), Percent(most));
        }
        Advice { cell: field.point(self.spot), safety, safe_cells: Vec::new(), ground, win_chance, reason }
    }
}
