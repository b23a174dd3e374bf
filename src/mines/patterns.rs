//! Cells that hang together: linked cells, unavoidable 50/50s and dead cells.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Point;
use super::count::{Census, FREE, Pin};
use super::field::{BORDER, Field, Spot};
use super::meter::Meter;
use super::solution::{Claim, Solution};
use crate::{Control, Result};

/// Probabilities further apart than this differ by more than rounding. It only saves exact tests.
const ROUNDING: f64 = 1e-9;

/// Two sides that are each all mines or all safe, and never the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkedSet {
    /// The side with the first cell, in reading order.
    pub together: Vec<Point>,
    /// The other side, which may be empty.
    pub opposite: Vec<Point>,
}

/// What one uncertain cell would settle among the other uncertain cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    /// Mines exactly when it is one.
    pub together: Vec<Point>,
    /// Mines exactly when it is not.
    pub opposite: Vec<Point>,
    /// Never mines when it is one, though both may be safe.
    pub excluded: Vec<Point>,
}

/// A [`LinkedSet`] as spots, each with whether it is on the first side.
pub(super) type Sides = Vec<(Spot, bool)>;

impl Solution {
    /// The cells that go with, or exclude, the covered cell at `point`. A certain cell has none.
    pub fn links(&self, point: Point, control: &Control) -> Result<Links> {
        let mut links = Links::default();
        if self.census.odds_at(&self.field, self.covered(point)?).is_certain() {
            return Ok(links);
        }
        let if_mine = self.assume(&[Claim::Mine(point)], control)?;
        let if_safe = self.assume(&[Claim::Safe(point)], control)?;
        for other in self.board.points().filter(|&other| other != point) {
            match (if_mine.probability(other), if_safe.probability(other)) {
                (Some(1.0), Some(0.0)) => links.together.push(other),
                (Some(0.0), Some(1.0)) => links.opposite.push(other),
                (Some(0.0), Some(risk)) if risk > 0.0 => links.excluded.push(other),
                _ => {}
            }
        }
        Ok(links)
    }

    /// All sets of two or more uncertain cells in which one cell decides the rest.
    pub fn linked_sets(&mut self, control: &Control) -> Result<Vec<LinkedSet>> {
        self.metered(control, "linking cells", |Self { field, census, .. }, meter| {
            let uncertain = field.unknown_spots().filter(|&spot| !census.odds_at(field, spot).is_certain()).collect();
            Ok(to_points(field, link(census, field, uncertain, meter)?))
        })
    }

    /// The linked sets whose two sides no number and no mine count can ever tell apart, so that each is a coin toss.
    pub fn fifty_fifties(&mut self, control: &Control) -> Result<Vec<LinkedSet>> {
        self.metered(control, "finding 50/50s", |Self { field, census, .. }, meter| {
            Ok(to_points(field, fifty_fifties(census, field, meter)?))
        })
    }

    /// The uncertain cells that can show only one number, so that surviving a click there teaches nothing else.
    pub fn dead_cells(&mut self, control: &Control) -> Result<Vec<Point>> {
        self.metered(control, "finding dead cells", |Self { field, census, .. }, meter| {
            let (slack, mut dead) = (census.total_is_slack(), Vec::new());
            let uncertain = field.unknown_spots().filter(|&spot| !census.odds_at(field, spot).is_certain());
            for spot in uncertain.collect_vec() {
                if slack && field.unknown_around(spot).any(|near| census.frontier.group_of(near) == FREE) {
                    continue;
                }
                let varies = census.probe(field, spot, meter, |probe, meter| {
                    Ok(probe.local_numbers() > 1 && (slack || probe.next(meter)?.and(probe.next(meter)?).is_some()))
                })?;
                dead.extend((!varies).then(|| field.point(spot)));
            }
            Ok(dead)
        })
    }
}

fn to_points(field: &Field, sets: Vec<Sides>) -> Vec<LinkedSet> {
    let side = |set: &Sides, first| set.iter().filter(|cell| cell.1 == first).map(|cell| field.point(cell.0)).collect();
    sets.iter().map(|set| LinkedSet { together: side(set, true), opposite: side(set, false) }).collect()
}

/// The linked sets among `cells`, which are uncertain.
fn link(census: &mut Census, field: &Field, cells: Vec<Spot>, meter: &mut Meter) -> Result<Vec<Sides>> {
    let slack = census.total_is_slack();
    // Only the mine total can link cells of different regions, and only where it binds.
    let pool = |spot: Spot| match census.frontier.group_of(spot) {
        FREE => (!slack).then_some(usize::MAX),
        group => {
            let region = census.region_of(group);
            Some(if slack || census.mine_counts(&census.regions[region]).len() == 1 { region } else { usize::MAX })
        }
    };
    let lesser = |spot: Spot| {
        let odds = census.odds_at(field, spot);
        odds.mine.min(odds.safe)
    };
    let mut cells = cells.into_iter().filter_map(|spot| Some((pool(spot)?, lesser(spot), spot))).collect_vec();
    cells.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

    let mut sets = Vec::new();
    for alike in cells.chunk_by(|a, b| a.0 == b.0 && b.1 - a.1 <= ROUNDING * b.1) {
        let mut never = |census: &mut Census, pins: [Pin; 2]| -> Result<bool> {
            Ok(census.numbers_rule_out(&pins, meter)?
                || alike[0].0 == usize::MAX && census.layouts_with(&pins, meter)?.is_zero())
        };
        let mut waiting = alike.iter().map(|cell| cell.2).sorted().collect_vec();
        while let [anchor, ref others @ ..] = waiting[..] {
            let (mut set, mut rest) = (vec![(anchor, true)], Vec::new());
            // Cells of one group are interchangeable, so they all stand to the anchor in the same way.
            let mut by_group = FxHashMap::default();
            for &other in others {
                let group = census.frontier.group_of(other);
                if let Entry::Vacant(entry) = by_group.entry(group) {
                    let mut side = None;
                    for same in [true, false] {
                        if never(census, [(anchor, true), (other, !same)])?
                            && never(census, [(anchor, false), (other, same)])?
                        {
                            side = Some(same);
                        }
                    }
                    entry.insert(side);
                }
                match by_group[&group] {
                    Some(same) => set.push((other, same)),
                    None => rest.push(other),
                }
            }
            rest.retain(|&other| census.frontier.group_of(other) != census.frontier.group_of(anchor));
            sets.extend((set.len() > 1).then_some(set));
            waiting = rest;
        }
    }
    sets.sort_unstable();
    Ok(sets)
}

/// The unavoidable 50/50s: linked sets with equal sides, of which every cell that may be opened touches equally many.
pub(super) fn fifty_fifties(census: &mut Census, field: &Field, meter: &mut Meter) -> Result<Vec<Sides>> {
    let is_even = |group: usize| (census.odds[group].mine - 0.5).abs() < ROUNDING;
    let mut even: FxHashSet<Spot> = (1..census.odds.len())
        .filter(|&group| is_even(group))
        .flat_map(|group| census.frontier.group(group))
        .copied()
        .collect();
    if is_even(FREE) {
        even.extend(field.unknown_spots().filter(|&spot| census.frontier.group_of(spot) == FREE));
    }
    let may_open = |census: &Census, spot: Spot| field.marks[spot] != BORDER && census.odds_at(field, spot).safe > 0.0;
    // A cell that some onlooker sees alone is in none. This cheap test leaves few for the exact ones.
    let seen_alone = |spot: Spot| {
        let mut onlookers =
            field.around(spot).into_iter().filter(|&near| may_open(census, near) && !even.contains(&near));
        onlookers.any(|onlooker| field.unknown_around(onlooker).all(|near| near == spot || !even.contains(&near)))
    };
    let candidates = even.iter().copied().filter(|&spot| !seen_alone(spot)).collect();
    let mut sets = link(census, field, candidates, meter)?;
    sets.retain(|set| {
        let mut balance = FxHashMap::default();
        for &(spot, first) in set {
            for near in field.around(spot).into_iter().filter(|&near| may_open(census, near)) {
                *balance.entry(near).or_insert(0) += if first { 1 } else { -1 };
            }
        }
        set.iter().for_each(|(spot, _)| _ = balance.remove(spot));
        2 * set.iter().filter(|cell| cell.1).count() == set.len() && balance.values().all(|&sum| sum == 0)
    });
    Ok(sets)
}
