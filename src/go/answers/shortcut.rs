//! Telling whether a region is better counted point by point, by a [`Frontier`], than by a sweep.
//!
//! The sweep is judged by its rows' patterns alone: a plan could take longer to make than the frontier's whole count.

use crate::go::board::neighbours;
use crate::go::frontier::{Choice, Frontier, MOST_VERTICES, Vertex};
use crate::go::modular::primes_for_points;
use crate::go::question::Question;
use crate::go::sweep::{Alphabet, Letter, Region, count_patterns};
use crate::runtime::Job;
use crate::{Result, Size};

/// Rows suit a wider open rectangle as well as any order.
const WIDEST_OPEN: usize = 4;

// A sweep takes about one step for each pattern of a row, point and prime. The rest is measured.
const START_STEPS: f64 = 4e5;
/// To prepare a row, for each pattern of one of its halves.
const PREPARING_STEPS: f64 = 2e4;
/// Handling a row's tiles costs as much as this many more patterns.
const SPARE_PATTERNS: f64 = 40.0;
/// The steps of an occupancy over those of a total.
const OCCUPANCY_FACTOR: f64 = 10.0;

/// Finds the frontier that takes the place of a region's sweep, if any does.
pub(super) type Shortcut = for<'a> fn(&'a Job<'a>, &Region, Question) -> Result<Option<Frontier<'a>>>;

pub(super) fn no_frontier<'a>(_: &'a Job<'a>, _: &Region, _: Question) -> Result<Option<Frontier<'a>>> {
    Ok(None)
}

/// A frontier that is faster than the sweep, unless only the sweep may fit in memory.
pub(super) fn faster_frontier<'a>(
    job: &'a Job<'a>,
    region: &Region,
    question: Question,
) -> Result<Option<Frontier<'a>>> {
    let points = region.alphabets.iter().filter(|alphabet| **alphabet != Alphabet::OFF).count();
    if points > MOST_VERTICES || region.open_width().is_some_and(|width| width > WIDEST_OPEN) {
        return Ok(None);
    }
    let Some(frontier) = Frontier::find(job, &vertices(region), question, sweep_work(region, question))? else {
        return Ok(None);
    };
    // All ranks must go the same way.
    let fits = job.control().cluster().gather(&[u32::from(frontier.bytes <= job.memory_left() as f64)])?;
    let least_for_sweep = region.difficulty() * size_of::<u32>() as f64;
    Ok((!fits.concat().contains(&0) || frontier.bytes <= least_for_sweep).then_some(frontier))
}

/// About how many steps a sweep takes.
pub(super) fn sweep_work(region: &Region, question: Question) -> f64 {
    let factor = match question {
        Question::Total => 1.0,
        // Every weight has all primes from the first row on.
        Question::WeightedTotal => 2.0 * (region.free_points() + 1) as f64,
        Question::Occupancy => OCCUPANCY_FACTOR,
    };
    let preparing: f64 = region.distinct_rows().into_iter().map(|row| count_patterns(row).sqrt()).sum();
    let patterns: f64 = region.alphabets.chunks(region.columns).map(|row| count_patterns(row) + SPARE_PATTERNS).sum();
    let per_pattern = (region.columns * primes_for_points(region.free_points())) as f64 * factor;
    START_STEPS + preparing * PREPARING_STEPS + patterns * per_pattern
}

/// The region's points, numbered by their places in it.
pub(super) fn vertices(region: &Region) -> Vec<Vertex> {
    let (alphabets, size) = (&region.alphabets, Size::new(region.columns, region.rows()));
    let points: Vec<_> = (0..alphabets.len()).filter(|point| alphabets[*point] != Alphabet::OFF).collect();
    let vertex = |&point: &usize| {
        let linked = neighbours(size, point).filter(|neighbour| alphabets[point].constrains(alphabets[*neighbour]));
        let links = linked.filter_map(|neighbour| points.binary_search(&neighbour).ok()).collect();
        Vertex { point, choices: choices(alphabets[point]), links }
    };
    points.iter().map(vertex).collect()
}

/// A stone can lack a liberty just if it can be marked.
fn choices(alphabet: Alphabet) -> [Choice; 3] {
    let choice = |plain: Letter, marked: Option<Letter>| match marked {
        _ if !alphabet.contains(plain) => Choice::Forbidden,
        Some(marked) if alphabet.contains(marked) => Choice::Needy,
        _ => Choice::Alive,
    };
    [
        choice(Letter::Empty, None),
        choice(Letter::Black, Some(Letter::MarkedBlack)),
        choice(Letter::White, Some(Letter::MarkedWhite)),
    ]
}
