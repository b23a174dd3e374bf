//! Cells that hang together: linked cells, unavoidable 50/50s and dead cells.

use super::{COUNTING, Claim, Solution};
use crate::mines::board::Point;
use crate::mines::count::{Census, Sides};
use crate::mines::field::{Field, Spot};
use crate::mines::meter::Meter;
use crate::{Control, Result};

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

impl Solution {
    /// The cells that go with, or exclude, the covered cell at `point`. A certain cell has none.
    pub fn links(&self, point: Point, control: &Control) -> Result<Links> {
        let mut links = Links::default();
        if self.census.odds_at(&self.field, self.covered(point)?).is_certain() {
            return Ok(links);
        }
        let (if_mine, if_safe) = self.ask(control, COUNTING, |meter| {
            Ok((self.assuming(&[Claim::Mine(point)], meter)?, self.assuming(&[Claim::Safe(point)], meter)?))
        })?;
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
        self.ask_census(control, "linking cells", |census, field, meter| {
            Ok(to_points(field, &census.linked_sets(&census.uncertain_cells(field), meter)?))
        })
    }

    /// The linked sets whose two sides no number and no mine count can ever tell apart, so that each is a coin toss.
    pub fn fifty_fifties(&mut self, control: &Control) -> Result<Vec<LinkedSet>> {
        self.ask_census(control, "finding 50/50s", |census, field, meter| {
            Ok(to_points(field, &census.fifty_fifties(field, meter)?))
        })
    }

    /// The uncertain cells that can show only one number, so that surviving a click there teaches nothing else.
    pub fn dead_cells(&mut self, control: &Control) -> Result<Vec<Point>> {
        self.ask_census(control, "finding dead cells", |census, field, meter| {
            let (total_is_slack, mut dead) = (census.total_is_slack(), Vec::new());
            for spot in census.uncertain_cells(field) {
                if !can_vary(census, field, spot, total_is_slack, meter)? {
                    dead.push(field.point(spot));
                }
            }
            Ok(dead)
        })
    }
}

/// Whether the cell at `spot` can show more than one number.
fn can_vary(
    census: &mut Census,
    field: &mut Field,
    spot: Spot,
    total_is_slack: bool,
    meter: &mut Meter,
) -> Result<bool> {
    if total_is_slack && field.unknown_around(spot).any(|near| census.frontier.is_free(near)) {
        return Ok(true);
    }
    census.probe(field, spot, meter, |probe, meter| {
        Ok(probe.local_numbers() > 1
            && (total_is_slack || probe.next(meter)?.is_some() && probe.next(meter)?.is_some()))
    })
}

fn to_points(field: &Field, sets: &[Sides]) -> Vec<LinkedSet> {
    let side = |set: &Sides, wanted: bool| {
        set.iter().filter(|&&(_, is_first)| is_first == wanted).map(|&(spot, _)| field.point(spot)).collect()
    };
    sets.iter().map(|set| LinkedSet { together: side(set, true), opposite: side(set, false) }).collect()
}
