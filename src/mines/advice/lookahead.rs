//! Chooses a guess by looking at each number that the likelier cells could show.

use std::fmt::{self, Display};

use super::{Guess, Why, twins};
use crate::Result;
use crate::mines::count::{Census, FREE, Probe};
use crate::mines::field::{Field, Spot};
use crate::mines::meter::Meter;
use crate::mines::wording::Percent;

/// How much of an owed risk is forgiven.
const OWED_SHARE: f64 = 0.9;
/// The free cells that are looked at.
const FREE_CANDIDATES: f64 = 10.0;
/// The weight of the second safest cell in the worth of a position.
const SECOND_BEST_SHARE: f64 = 0.2;
/// Breaks ties in favour of more safe cells.
const PROGRESS_BONUS: f64 = 0.001;

/// The work after which no further cell is looked at: well under a second.
const WORK_LIMIT: u64 = 200_000_000;

/// What a guess leads to.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The worth of the guess, on a scale where a safe move is worth 1.
    score: f64,
    /// The chance that it is safe and shows a useful safe cell.
    progress: f64,
    /// The chance of surviving both it and the next move.
    two_moves: f64,
    /// The part of its risk that a 50/50 would bring anyway.
    owed: f64,
}

impl Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [progress, two_moves] = [self.progress, self.two_moves].map(|chance| Percent(chance.min(1f64.next_down())));
        write!(
            f,
            "It has the best outlook: {progress} to uncover a safe cell, and {two_moves} to survive both this move and the next."
        )?;
        if self.owed >= 0.005 {
            write!(f, " It also heads off a possible 50/50.")?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    spot: Spot,
    safety: f64,
    owed: f64,
}

impl Candidate {
    /// The most that it could score.
    fn ceiling(&self) -> f64 {
        self.safety + OWED_SHARE * self.owed
    }
}

pub(super) fn best_guess(census: &mut Census, field: &mut Field, meter: &mut Meter) -> Result<Guess> {
    let work_limit = meter.spent + WORK_LIMIT;
    let mut candidates = candidates(census, field);
    if census.work < WORK_LIMIT / 16 {
        let owed = twins::owed_risks(census, field, meter.spent + WORK_LIMIT / 4, meter)?;
        for candidate in &mut candidates {
            if let Ok(index) = owed.binary_search_by_key(&candidate.spot, |risk| risk.0) {
                candidate.owed = owed[index].1.min(candidate.safety).min(1.0 - candidate.safety);
            }
        }
    }
    candidates.sort_by(|a, b| b.ceiling().total_cmp(&a.ceiling()));
    Ok(match choose(census, field, &candidates, work_limit, meter)? {
        Some((spot, outlook)) => Guess { spot, why: Why::Lookahead(outlook) },
        None => Guess { spot: candidates[0].spot, why: Why::Safest },
    })
}

/// The most useful of `cells`, which are equally safe.
pub(super) fn best_of(
    census: &mut Census,
    field: &mut Field,
    cells: impl Iterator<Item = Spot>,
    meter: &mut Meter,
) -> Result<Spot> {
    let candidates: Vec<_> =
        cells.map(|spot| Candidate { spot, safety: census.odds_at(field, spot).safe, owed: 0.0 }).collect();
    let best = choose(census, field, &candidates, meter.spent + WORK_LIMIT, meter)?;
    Ok(best.map_or(candidates[0].spot, |(spot, _)| spot))
}

/// Every cell beside a number, and the free cells that are likeliest to show something useful.
fn candidates(census: &Census, field: &Field) -> Vec<Candidate> {
    let is_free = |spot: &Spot| census.frontier.group_of(*spot) == FREE;
    let mut free: Vec<(u8, u8, Spot)> = Vec::new();
    let mut lone_kinds = 0u16;
    for spot in census.free_cells(field) {
        let room = field.room(spot);
        let free_room = field.unknown_around(spot).filter(is_free).count() as u8;
        // Away from the frontier, cells with as many neighbours are much alike.
        if free_room < room || room <= 3 || lone_kinds >> room & 1 == 0 {
            lone_kinds |= u16::from(free_room == room) << room;
            free.push((if room == 0 { 9 } else { free_room }, room, spot));
        }
    }
    free.sort_unstable();
    let free = free.iter().take(FREE_CANDIDATES as usize).map(|cell| &cell.2);
    let spots = census.frontier.cells(0..census.odds.len()).iter().chain(free);
    spots.map(|&spot| Candidate { spot, safety: census.odds_at(field, spot).safe, owed: 0.0 }).collect()
}

/// The best of `candidates`, which come in falling order of their ceilings.
fn choose(
    census: &mut Census,
    field: &mut Field,
    candidates: &[Candidate],
    work_limit: u64,
    meter: &mut Meter,
) -> Result<Option<(Spot, Outlook)>> {
    let mut best: Option<(Spot, Outlook)> = None;
    for candidate in candidates {
        let to_beat = best.map_or(0.0, |(_, outlook)| outlook.score * (1.0 + 1e-9));
        if candidate.ceiling() <= to_beat || meter.spent + 4 * census.work > work_limit {
            break;
        }
        let outlook =
            census.probe(field, candidate.spot, meter, |probe, meter| look(probe, candidate, to_beat, meter))?;
        if outlook.score > to_beat {
            best = Some((candidate.spot, outlook));
        }
    }
    Ok(best)
}

/// The outlook of a guess, cut short once it cannot score more than `to_beat`.
fn look(probe: &mut Probe, candidate: &Candidate, to_beat: f64, meter: &mut Meter) -> Result<Outlook> {
    let bonus = candidate.ceiling() / candidate.safety;
    let mut outlook = Outlook { score: candidate.ceiling(), owed: candidate.owed, ..Outlook::default() };
    let mut numbers = 0;
    while let Some((_, chance)) = probe.next(meter)? {
        let next = Prospects::of(probe.census, probe.field);
        numbers += 1;
        outlook.score -= bonus * chance * (1.0 - next.worth());
        outlook.two_moves += chance * next.safest[0];
        outlook.progress += if next.safe_cells > 0 { chance } else { 0.0 };
        if outlook.score <= to_beat {
            return Ok(outlook);
        }
    }
    // A dead cell teaches nothing, and its risk may yet be avoided.
    if numbers == 1 {
        outlook.score *= 0.5;
    }
    Ok(outlook)
}

/// The moves on offer in a position.
struct Prospects {
    /// Safe cells that may show something new.
    safe_cells: usize,
    /// The safety of the two best living cells.
    safest: [f64; 2],
}

impl Prospects {
    fn of(census: &Census, field: &Field) -> Self {
        let free = if census.free > 0 { census.odds[FREE].safe } else { 0.0 };
        let mut prospects = Self { safe_cells: if free == 1.0 { census.free } else { 0 }, safest: [free; 2] };
        let mut riskiest_dead: f64 = 1.0;
        for group in census.regions.iter().filter(|region| !region.replaced).flat_map(|region| region.groups.clone()) {
            let odds = census.odds[group];
            if odds.safe <= prospects.safest[1] && odds.mine > 0.0 {
                continue;
            }
            for &spot in census.frontier.group(group) {
                if looks_dead(census, field, spot, odds.mine) {
                    riskiest_dead = riskiest_dead.min(odds.safe);
                    continue;
                }
                prospects.safe_cells += usize::from(odds.mine == 0.0);
                let [best, second] = prospects.safest;
                prospects.safest = [best.max(odds.safe), second.max(best.min(odds.safe))];
            }
        }
        if prospects.safest[0] == 0.0 {
            prospects.safest = [riskiest_dead; 2];
        } else if prospects.safest[1] == 0.0 {
            prospects.safest[1] = prospects.safest[0];
        }
        prospects
    }

    fn worth(&self) -> f64 {
        let blend = SECOND_BEST_SHARE;
        (1.0 - blend) * self.safest[0] + blend * self.safest[1] - PROGRESS_BONUS / (1 + self.safe_cells) as f64
    }
}

/// A quick test for a cell that can show only one number: the mines expected around it come to a whole number.
fn looks_dead(census: &Census, field: &Field, spot: Spot, risk: f64) -> bool {
    let is_whole = |mines: f64| (mines - f64::from((mines + 0.5) as u8)).abs() < 1e-9;
    let around: f64 = field.unknown_around(spot).map(|near| census.odds[census.frontier.group_of(near)].mine).sum();
    is_whole(around) || is_whole(around + risk)
}
