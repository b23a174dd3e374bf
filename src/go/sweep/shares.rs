//! Each free point's shares of the legal positions in which it is empty, black and white.

use super::array::Channel;
use super::modular::{Basis, Prime, primes_for_bits, primes_for_points};
use super::plan::Plan;
use super::route::Question;
use super::schedule::{Schedule, announce, forecast, on_all_ranks, plans};
use super::tally::COLOURS;
use crate::Result;
use crate::go::{Board, Point};
use crate::runtime::Job;

/// The shares of every point, row by row, for a board that has a legal position.
pub(in crate::go) fn occupancy(job: &Job, board: &Board) -> Result<Vec<[f64; COLOURS]>> {
    on_all_ranks(job, board, || share_regions(job, board))
}

fn share_regions(job: &Job, board: &Board) -> Result<Vec<[f64; COLOURS]>> {
    let (plans, totals) = (plans(job, board, Question::Occupancy)?, plans(job, board, Question::Total)?);
    let most_primes = |plan: &Plan| primes_for_points(plan.region.free_points() + 1);
    let schedules = totals.iter().chain(&plans).map(|plan| Schedule::new(job, plan, most_primes(plan)));
    let schedules: Vec<_> = schedules.collect::<Result<_>>()?;
    announce(job, &schedules, forecast(&schedules))?;

    let primes: Vec<_> = Prime::all().take(primes_for_points(board.free_points() + 1)).collect();
    let fixed = |point: &Point| Point::COLOURS.map(|colour| f64::from(*point == colour));
    let mut shares: Vec<_> = board.points().iter().map(fixed).collect();
    for (total, plan) in schedules.iter().zip(&plans) {
        let mut residues = Vec::new();
        total.run(job, |index| Channel::new(primes[index], 1), |_, glued| residues.extend(glued.totals.concat()))?;
        // The tally doubles every total.
        let bits = Basis::new(&primes[..total.channels]).combine([residues])[0].bits() + 1;
        add_region(job, plan, &primes[..primes_for_bits(bits as f64)], &mut shares)?;
    }
    Ok(shares)
}

/// A share needs only the leading digits of two exact counts. A count over the product of the primes is the fractional
/// part of the sum of its digits over their primes (see [`Basis`]), which adds up in fixed point one prime at a time.
/// With no more primes than the total needs, over 70 of the 128 bits are right.
fn add_region(job: &Job, plan: &Plan, primes: &[Prime], shares: &mut [[f64; COLOURS]]) -> Result<()> {
    let (region, factors) = (&plan.region, Basis::new(primes).digit_factors());
    let mut fractions = vec![0u128; region.alphabets.len() * COLOURS];
    let channel = |index: usize| Channel::new(primes[index], 1);
    Schedule::new(job, plan, primes.len())?.run(job, channel, |first, glued| {
        for ((totals, prime), factor) in glued.totals.iter().zip(&primes[first..]).zip(&factors[first..]) {
            let (quotient, remainder) = (u128::MAX / u128::from(prime.0), (u128::MAX % u128::from(prime.0)) as u64 + 1);
            for (fraction, total) in fractions[glued.row * region.columns * COLOURS..].iter_mut().zip(totals) {
                let digit = u64::from(prime.mul(*total, *factor));
                let part = u128::from(digit) * quotient + u128::from(digit * remainder / u64::from(prime.0));
                *fraction = fraction.wrapping_add(part);
            }
        }
    })?;
    let is_halved = region.is_same_upside_down();
    for row in 0..region.rows() {
        let glued_row = if is_halved { row.min(region.rows() - 1 - row) } else { row };
        for column in (0..region.columns).filter(|column| region.row(row)[*column].is_free()) {
            let parts = fractions.as_chunks::<COLOURS>().0[glued_row * region.columns + column];
            shares[region.board_index(column, row)] = parts.map(|part| part as f64 / parts.iter().sum::<u128>() as f64);
        }
    }
    Ok(())
}
