//! Each free point's shares of the legal positions in which it is empty, black and white.
//!
//! In a sweep, a gluing at each row gives the three counts for each of its points. That costs a few times as much as a count.
//!
//! A share needs only the leading digits of two exact counts. A count over the product of the primes is the fractional
//! part of the sum of its digits over their primes (see [`Basis`]), which adds up in fixed point one prime at a time.
//! With no more primes than the total needs, over 70 of the 128 bits are right. So the total is counted first.

use itertools::iproduct;

use super::method::Method;
use super::ranks::on_all_ranks;
use super::shortcut::{Shortcut, faster_frontier};
use crate::Result;
use crate::go::modular::{Basis, Prime, primes_for_bits, primes_for_points};
use crate::go::question::Question;
use crate::go::sweep::{Channel, Division, Glued, Plan, Region, Schedule, announce};
use crate::go::{Board, Point};
use crate::runtime::Job;

const COLOURS: usize = Point::COLOURS.len();
const BYTES_PER_POINT: usize = size_of::<[u128; COLOURS]>() + size_of::<[f64; COLOURS]>();

/// The shares of every point, row by row, for a board that has a legal position.
pub fn occupancy(job: &Job, board: &Board) -> Result<Vec<[f64; COLOURS]>> {
    on_all_ranks(job, board, || share_regions(job, board, faster_frontier))
}

/// The tally doubles every total, which one more point's worth of primes allows for.
fn most_primes(region: &Region) -> usize {
    primes_for_points(region.free_points() + 1)
}

pub(super) fn share_regions(job: &Job, board: &Board, shortcut: Shortcut) -> Result<Vec<[f64; COLOURS]>> {
    let division = Division::new(job, board)?;
    let points: usize = division.regions.iter().map(|region| region.alphabets.len()).sum();
    let _tables = job.reserve((points * BYTES_PER_POINT) as u64, "the table of shares")?;
    let methods = division.regions.iter().map(|region| Method::new(job, region, Question::Occupancy, shortcut));
    let methods: Vec<_> = methods.collect::<Result<_>>()?;
    let costs = methods.iter().zip(&division.regions).map(|(method, region)| method.cost(job, most_primes(region)));
    announce(job, &costs.collect::<Result<Vec<_>>>()?)?;

    let tables = methods.iter().zip(&division.regions).map(|(method, region)| match method {
        Method::Sweep(plan) => sweep_region(job, plan),
        Method::Frontier(frontier) => {
            let mut table = vec![[0.0; COLOURS]; region.alphabets.len()];
            frontier.shares(|point, shares| table[point] = shares).map(|()| table)
        }
    });
    Ok(spread_over_board(board, &division, &tables.collect::<Result<Vec<_>>>()?))
}

/// The fewest primes that determine the region's doubled total.
fn fewest_primes(job: &Job, region: &Region) -> Result<Vec<Prime>> {
    let plan = Plan::new(job, region, Question::Total)?;
    let mut primes: Vec<_> = Prime::all().take(most_primes(region)).collect();
    let residues = Schedule::new(job, &plan, primes.len())?.totals(|index| Channel::plain(primes[index]))?;
    let doubled_total = Basis::new(job, &primes)?.combine(job, residues)? * 2u8;
    primes.truncate(primes_for_bits(doubled_total.bits() as f64));
    Ok(primes)
}

/// The shares of each point of a region.
fn sweep_region(job: &Job, plan: &Plan) -> Result<Vec<[f64; COLOURS]>> {
    let (region, primes) = (plan.region, fewest_primes(job, plan.region)?);
    let basis = Basis::new(job, &primes)?;
    let mut fractions = vec![[0; COLOURS]; region.alphabets.len()];
    let add_row = |first_channel: usize, glued: Glued| {
        let row = fractions[glued.row * region.columns..].as_flattened_mut();
        for (channel, totals) in (first_channel..).zip(&glued.totals) {
            add_digits(row, totals, primes[channel], basis.digit_factors[channel]);
        }
    };
    Schedule::new(job, plan, primes.len())?.run(|index| Channel::plain(primes[index]), add_row)?;

    let is_halved = region.is_same_upside_down();
    let shares = iproduct!(0..region.rows(), 0..region.columns).map(|(row, column)| {
        let glued_row = if is_halved { row.min(region.rows() - 1 - row) } else { row };
        let parts = fractions[glued_row * region.columns + column];
        parts.map(|part| part as f64 / parts.iter().sum::<u128>() as f64)
    });
    Ok(shares.collect())
}

/// Adds each total's digit over `prime` to its fraction, in units of 2^-128.
fn add_digits(fractions: &mut [u128], totals: &[u32], prime: Prime, digit_factor: u32) {
    // 2^128 is `quotient` times the prime, plus `remainder`.
    let (quotient, remainder) = (u128::MAX / u128::from(prime.0), (u128::MAX % u128::from(prime.0)) as u64 + 1);
    for (fraction, total) in fractions.iter_mut().zip(totals) {
        let digit = u64::from(prime.mul(*total, digit_factor));
        let part = u128::from(digit) * quotient + u128::from(digit * remainder / u64::from(prime.0));
        *fraction = fraction.wrapping_add(part);
    }
}

/// The shares of the board's points, from the `tables` of its regions.
fn spread_over_board(board: &Board, division: &Division, tables: &[Vec<[f64; COLOURS]>]) -> Vec<[f64; COLOURS]> {
    let fixed = |point: &Point| Point::COLOURS.map(|colour| f64::from(*point == colour));
    let mut shares: Vec<_> = board.points().iter().map(fixed).collect();
    for placement in &division.placements {
        let (region, table) = (&division.regions[placement.region], &tables[placement.region]);
        for point in (0..table.len()).filter(|point| region.alphabets[*point].is_free()) {
            shares[placement.board_index(point % region.columns, point / region.columns)] = table[point];
        }
    }
    shares
}
