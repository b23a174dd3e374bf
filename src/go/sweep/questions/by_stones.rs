//! Counts by number of empty points: the weighted total at enough weights, interpolated modulo each prime.
//!
//! A region of n free points takes n + 1 weights for each prime, so it costs about n counts.

use num_bigint::BigUint;

use super::ranks::on_all_ranks;
use crate::Result;
use crate::go::Board;
use crate::go::modular::{Basis, Prime, interpolate_at_squares, primes_for_points};
use crate::go::sweep::arithmetic::Channel;
use crate::go::sweep::plan::{Division, Plan, Question};
use crate::go::sweep::run::{Schedule, announce};
use crate::go::workers::{map_in_parallel, threads_for};
use crate::runtime::Job;

/// The cost of one scalar modular product, in steps of one value.
const WORK_PER_PRODUCT: u64 = 20;
/// Residues, coefficients and results each take about four bytes for a channel.
const BYTES_PER_CHANNEL: u64 = 16;

/// The numbers of legal positions in which 0, 1, 2, ... of the free points are empty.
pub fn count_by_empty_points(job: &Job, board: &Board) -> Result<Vec<BigUint>> {
    on_all_ranks(job, board, || count_regions(job, board))
}

/// One for each coefficient and prime.
fn channels_for(free_points: usize) -> usize {
    (free_points + 1) * primes_for_points(free_points)
}

fn count_regions(job: &Job, board: &Board) -> Result<Vec<BigUint>> {
    if !board.is_legal() {
        return Ok(vec![BigUint::ZERO; board.free_points() + 1]);
    }
    let _results = job.reserve(channels_for(board.free_points()) as u64 * BYTES_PER_CHANNEL, "the table of counts")?;
    let division = Division::new(job, board)?;
    let plans = Plan::for_each(job, &division.regions, Question::WeightedTotal)?;
    let schedules = plans.iter().map(|plan| Schedule::new(job, plan, channels_for(plan.region.free_points())));
    let schedules: Vec<_> = schedules.collect::<Result<_>>()?;
    announce(job, &schedules.iter().map(Schedule::cost).collect::<Vec<_>>())?;

    let primes: Vec<_> = Prime::all().take(primes_for_points(board.free_points())).collect();
    let tables: Vec<_> =
        schedules.iter().map(|schedule| count_region(job, schedule, &primes)).collect::<Result<_>>()?;
    let mut factors = division.placements.iter().map(|placement| &tables[placement.region]);
    factors.try_fold(vec![BigUint::from(1u8)], |product, factor| multiply(job, &product, factor))
}

/// The counts of one region, from as many of `primes` as it needs.
fn count_region(job: &Job, schedule: &Schedule, primes: &[Prime]) -> Result<Vec<BigUint>> {
    let terms = schedule.plan.region.free_points() + 1;
    let primes = &primes[..schedule.channels / terms];
    let values = schedule.totals(|index| Channel::weighted(primes[index / terms], (index % terms) as u32))?;

    // The sweep gives an empty point the square of its weight.
    let threads = threads_for(job, (schedule.channels * terms) as u64 * WORK_PER_PRODUCT);
    let interpolate = |index: usize| interpolate_at_squares(primes[index], &values[index * terms..][..terms]);
    let by_prime = map_in_parallel(job, threads, primes.len(), interpolate)?;
    let basis = Basis::new(job, primes)?;
    (0..terms).map(|term| basis.combine(job, by_prime.iter().map(|coefficients| coefficients[term]))).collect()
}

/// The product of two polynomials.
fn multiply(job: &Job, first: &[BigUint], second: &[BigUint]) -> Result<Vec<BigUint>> {
    let mut product = vec![BigUint::ZERO; first.len() + second.len() - 1];
    for (shift, factor) in first.iter().enumerate() {
        job.check()?;
        product[shift..].iter_mut().zip(second).for_each(|(sum, term)| *sum += factor * term);
    }
    Ok(product)
}
