//! Counts by number of empty points: the weighted total at enough weights, interpolated modulo each prime.

use num_bigint::BigUint;

use super::array::Channel;
use super::modular::{Basis, Prime, primes_for_points};
use super::route::Question;
use super::schedule::{Schedule, announce, forecast, on_all_ranks, plans};
use super::workers::{map_in_parallel, threads_for};
use crate::Result;
use crate::go::Board;
use crate::runtime::Job;

/// The cost of one scalar modular product, in steps of one value.
const WORK_PER_PRODUCT: u64 = 20;
/// Residues, coefficients and results each take about four bytes for a channel.
const BYTES_PER_CHANNEL: u64 = 16;

/// The numbers of legal positions in which 0, 1, 2, ... of the free points are empty.
pub(in crate::go) fn count_by_empty_points(job: &Job, board: &Board) -> Result<Vec<BigUint>> {
    on_all_ranks(job, board, || count_regions(job, board))
}

fn count_regions(job: &Job, board: &Board) -> Result<Vec<BigUint>> {
    let terms = |points: usize| points + 1;
    let channels = |points: usize| terms(points) * primes_for_points(points);
    if !board.is_legal() {
        return Ok(vec![BigUint::ZERO; terms(board.free_points())]);
    }
    let _results = job.reserve(channels(board.free_points()) as u64 * BYTES_PER_CHANNEL, "the table of counts")?;
    let plans = plans(job, board, Question::WeightedTotal)?;
    let schedules = plans.iter().map(|plan| Schedule::new(job, plan, channels(plan.region.free_points())));
    let schedules: Vec<_> = schedules.collect::<Result<_>>()?;
    announce(job, &schedules, forecast(&schedules))?;

    let primes: Vec<_> = Prime::all().take(primes_for_points(board.free_points())).collect();
    let mut product = vec![BigUint::from(1u8)];
    for schedule in &schedules {
        let terms = terms(schedule.plan.region.free_points());
        let primes = &primes[..schedule.channels / terms];
        let mut values = Vec::new();
        let channel = |index: usize| Channel::new(primes[index / terms], (index % terms) as u32);
        schedule.run(job, channel, |_, glued| values.extend(glued.totals.into_iter().flatten()))?;

        let threads = threads_for(job, (schedule.channels * terms) as u64 * WORK_PER_PRODUCT);
        let interpolate = |index: usize| interpolate_at_squares(primes[index], &values[index * terms..][..terms]);
        let residues = map_in_parallel(job, threads, primes.len(), interpolate)?;
        let counts = Basis::new(primes).combine((0..terms).map(|term| residues.iter().map(move |list| list[term])));
        product = multiply(job, &product, &counts)?;
    }
    Ok(product)
}

/// The coefficients of the polynomial that takes `values` at 0, 1, 4, 9, ..., by Newton's divided differences.
fn interpolate_at_squares(prime: Prime, values: &[u32]) -> Vec<u32> {
    let terms = values.len();
    let inverses: Vec<_> = (0..2 * terms as u32).map(|number| prime.invert(number)).collect();
    // The difference of the squares of i and j is (i - j)(i + j). The first factor is the same for a whole order.
    let (mut differences, mut scale) = (values.to_vec(), 1);
    for order in 1..terms {
        for index in (order..terms).rev() {
            let difference = prime.sub(differences[index], differences[index - 1]);
            differences[index] = prime.mul(difference, inverses[2 * index - order]);
        }
    }
    for order in 1..terms {
        scale = prime.mul(scale, inverses[order]);
        differences[order] = prime.mul(differences[order], scale);
    }
    for node in (0..terms - 1).rev() {
        let square = prime.mul(node as u32, node as u32);
        for index in node..terms - 1 {
            differences[index] = prime.sub(differences[index], prime.mul(differences[index + 1], square));
        }
    }
    differences
}

fn multiply(job: &Job, first: &[BigUint], second: &[BigUint]) -> Result<Vec<BigUint>> {
    let mut product = vec![BigUint::ZERO; first.len() + second.len() - 1];
    for (shift, factor) in first.iter().enumerate() {
        job.check()?;
        product[shift..].iter_mut().zip(second).for_each(|(sum, term)| *sum += factor * term);
    }
    Ok(product)
}
