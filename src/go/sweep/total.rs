//! The exact count: each region's residues, lap by lap, with checkpoints in between.

use num_bigint::BigUint;

use super::array::Channel;
use super::checkpoint::{Checkpoint, Ledger};
use super::modular::{Basis, Prime, primes_for_points};
use super::plan::Plan;
use super::route::Question;
use super::runner::Runner;
use super::schedule::{self, Schedule, announce, on_all_ranks, plans};
use crate::Result;
use crate::error::bail;
use crate::go::{Board, CountOptions, Forecast};
use crate::runtime::Job;

/// One schedule for each region's count and then, if asked for, one for each region's check.
fn schedules<'a>(job: &Job, plans: &'a [Plan], options: &CountOptions) -> Result<(Vec<Schedule<'a>>, Forecast)> {
    let counts = plans.iter().map(|plan| Schedule::new(job, plan, primes_for_points(plan.region.free_points())));
    let checks = plans.iter().filter(|_| options.verify).map(|plan| Schedule::new(job, plan, 1));
    let schedules: Vec<_> = counts.chain(checks).collect::<Result<_>>()?;
    let mut forecast = schedule::forecast(&schedules);
    forecast.sweeps += usize::from(options.verify);
    Ok((schedules, forecast))
}

pub(in crate::go) fn forecast(job: &Job, board: &Board, options: &CountOptions) -> Result<Forecast> {
    on_all_ranks(job, (board, options.verify), || Ok(schedules(job, &plans(job, board, Question::Total)?, options)?.1))
}

pub(in crate::go) fn count(job: &Job, board: &Board, options: &CountOptions) -> Result<BigUint> {
    on_all_ranks(job, (board, options.verify, options.checkpoint.is_some()), || count_regions(job, board, options))
}

fn count_regions(job: &Job, board: &Board, options: &CountOptions) -> Result<BigUint> {
    if !board.is_legal() {
        return Ok(BigUint::ZERO);
    }
    let plans = plans(job, board, Question::Total)?;
    let (schedules, forecast) = schedules(job, &plans, options)?;
    let opened = options.checkpoint.as_deref().map(|folder| Checkpoint::open(job, folder, board));
    let (mut checkpoint, ledger) = opened.transpose()?.unzip();
    let mut ledger = ledger.unwrap_or_default();
    let has_spare_residues =
        schedules.get(ledger.results.len()).is_some_and(|next| ledger.residues.len() > next.channels);
    if let Some(checkpoint) = checkpoint.as_ref().filter(|_| has_spare_residues) {
        return Err(checkpoint.implausible());
    }
    announce(job, &schedules, forecast)?;

    let most_primes = schedules.iter().map(|schedule| schedule.channels).max().unwrap_or(0);
    let primes: Vec<_> = Prime::all().take(most_primes + 1).collect();
    for (task, schedule) in schedules.iter().enumerate() {
        if task < ledger.results.len() {
            job.advance(schedule.work_after(0) as u64)?;
            continue;
        }
        let primes = if task < plans.len() { &primes[..schedule.channels] } else { &primes[most_primes..] };
        find_residues(job, schedule, primes, &mut ledger, &mut checkpoint)?;
        ledger.results.extend(Basis::new(primes).combine([std::mem::take(&mut ledger.residues)]));
    }
    if let Some(checkpoint) = checkpoint {
        let positions = |plan: &Plan| BigUint::from(3u8).pow(plan.region.free_points() as u32);
        if plans.iter().zip(&ledger.results).any(|(plan, count)| *count > positions(plan)) {
            return Err(checkpoint.implausible());
        }
        checkpoint.finish(&ledger)?;
    }

    let (counts, checks) = ledger.results.split_at(plans.len());
    let prime = primes[most_primes];
    if counts.iter().zip(checks).any(|(count, check)| prime.remainder(count) != prime.remainder(check)) {
        bail!(Failed, "the count differs from its check modulo {}: suspect this machine's memory", prime.0);
    }
    Ok(counts.iter().product())
}

/// Completes the ledger's residues.
fn find_residues(
    job: &Job,
    schedule: &Schedule,
    primes: &[Prime],
    ledger: &mut Ledger,
    checkpoint: &mut Option<Checkpoint>,
) -> Result<()> {
    let (sweep, _reservation) = schedule.prepare(job)?;
    let channels: Vec<_> = primes.iter().map(|prime| Channel::new(*prime, 1)).collect();
    job.advance((schedule.work_after(0) - schedule.work_after(ledger.residues.len())).max(0.0) as u64)?;
    while ledger.residues.len() < channels.len() {
        let planned = schedule.lap_after(ledger.residues.len());
        let saved = checkpoint.as_mut().map_or(Ok(None), |checkpoint| checkpoint.take_lap(&sweep, planned))?;
        let lap = saved.as_ref().map_or(planned, |saved| saved.lap);
        let mut runner = Runner::new(&sweep, &channels[ledger.residues.len()..][..lap.channels], lap.planes);
        if let Some(saved) = saved {
            runner.resume(saved.done, saved.stack)?;
        }
        let glued = loop {
            match runner.step()? {
                Some(glued) => break glued,
                None => {
                    checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.save_if_due(ledger, Some(&runner)))?
                }
            }
        };
        ledger.residues.extend(glued.totals.into_iter().flatten());
        checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.save_if_due(ledger, None))?;
    }
    Ok(())
}
