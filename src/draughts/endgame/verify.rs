//! Verifying finished tables: each value must be the best that the position's moves lead to.
//!
//! It takes one position at a time, with the move generator and the lookups that users have, and shares none of the
//! solver's work on rows. With distances that proves a table right, and with conversion distances its wins under the
//! draw rules. Results alone are only shown to be consistent, for wins that lead to each other in a circle would pass.

use super::build::{Materials, Selection, goals};
use super::move_limits::MoveLimits;
use super::positions::Positions;
use super::prober::value_without_table;
use super::referee::{Referee, legal_moves};
use super::tables::Renewal;
use super::{GameResult, Material, Prober, TableKind, Tables, Wdl};
use crate::draughts::game::DrawClock;
use crate::draughts::movegen::{BitPosition, Spec, with_spec};
use crate::draughts::{Board, Colour, Variant};
use crate::error::{bail, error};
use crate::random::Rng;
use crate::runtime::Job;
use crate::{Control, Result};

/// How much of the tables [`Tables::verify`] checks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The share of each table's positions, above 0 and at most 1. They are drawn in runs of some thousands.
    pub share: f64,
    /// Chooses the runs.
    pub seed: u64,
}

impl Default for Sample {
    /// Every position.
    fn default() -> Self {
        Self { share: 1.0, seed: 0 }
    }
}

impl Tables {
    /// Checks the selected tables against the move generator, and returns the number of positions checked. A wrong value
    /// is an error of the kind [`Failed`](crate::ErrorKind::Failed) that names its position.
    pub fn verify(&self, variant: Variant, selection: Selection, sample: Sample, control: &Control<'_>) -> Result<u64> {
        if !(sample.share > 0.0 && sample.share <= 1.0) {
            bail!(InvalidArgument, "the share of positions to verify is above 0 and at most 1, not {}", sample.share);
        }
        let (job, board, kind) = (&Job::new(control), &Board::new(variant)?, selection.kind);
        let prober = self.renew(&board.game.compiled, Renewal::ReadAllAgain)?;
        let _open_memory = job.reserve(prober.memory_to_open(), "opening the endgame tables")?;
        let cache_memory = job.reserve(job.memory_left() / 4 * 3, "the tables")?;
        let prober = &prober.within(cache_memory.bytes()).only(kind.with_prerequisites())?;
        let (cache, mut random, mut checked) = (prober.cache(kind), Rng::new(sample.seed), 0);
        let (geometry, materials) = (&*cache.geometry, goals(&cache.geometry, selection.materials)?);
        if let Some(missing) =
            materials.iter().map(|each| geometry.stored(*each)).find(|each| cache.table_len(*each).is_none())
        {
            bail!(InvalidArgument, "there is no table {} to verify", cache.identity.file_name(missing));
        }
        for material in materials {
            let positions = &Positions::new(geometry, material);
            let movers = if selection.materials == Materials::One(material) {
                &Colour::BOTH
            } else {
                geometry.stored_sides(material)
            };
            // Every table gets at least one run, at a random place.
            let (step, start) = ((1.0 / sample.share).min(positions.part_count() as f64), random.fraction());
            let count_before = |number: usize| (number as f64 / step + start) as u64;
            let parts =
                positions.parts().enumerate().filter(|(number, _)| count_before(number + 1) > count_before(*number));
            job.stage(format_args!("verifying {material}"), (positions.part_count() as f64 / step) as u64);
            let counts = job.fold_tasks(control.threads(), parts, |_| Ok(0), |count, (_, part)| {
                with_spec!(geometry.compiled, spec => {
                    let lookup = |position: &_, clock, attacker| prober.prospect((job, spec), position, clock, attacker);
                    let referee = &mut Referee::new((job, spec), prober, &lookup, u64::MAX);
                    for (&mover, layer) in itertools::iproduct!(movers, 0..positions.index.layers.len()) {
                        positions.visit(part, (mover, layer), &mut |position| {
                            *count += 1;
                            let Some(fault) = find_fault((job, spec), (prober, kind), referee, position)? else { return Ok(()) };
                            let (mut wrong, name) = (board.clone(), cache.identity.file_name(geometry.stored(material)));
                            wrong.set_position(&geometry.compiled.public_position(&position.resized()))?;
                            bail!(Failed, "{name}: {} {fault}", wrong.fen())
                        })?;
                    }
                });
                job.advance(1)
            })?;
            checked += counts.into_iter().sum::<u64>();
        }
        Ok(checked)
    }
}

/// What is wrong with the value of `position` in the tables of `kind`, if anything is.
fn find_fault<const N: usize>(
    (job, spec): (&Job<'_>, &Spec<N>),
    (prober, kind): (&Prober, TableKind),
    referee: &mut Referee<'_, N>,
    position: &BitPosition<N>,
) -> Result<Option<String>> {
    let missing = || error!(InvalidArgument, "a table that {} depends on is missing", Material::of(position));
    let differ = |stored: &dyn ToString, found: &dyn ToString| {
        Some(format!("has {}, but its moves give {}", stored.to_string(), found.to_string()))
    };
    let (moves, finished) =
        (legal_moves(job, spec, position)?, || value_without_table(spec, position).ok_or_else(missing));
    if kind == TableKind::Distance {
        let value = |position: &BitPosition<N>| prober.value(job, spec, position)?.ok_or_else(missing);
        let values = moves.iter().map(|played| value(&spec.play(position, played)).map(|reply| reply.before_move()));
        let (stored, best) =
            (value(position)?, itertools::process_results(values, |values| values.max())?.map_or_else(finished, Ok)?);
        return Ok(if stored == best { None } else { differ(&stored, &best) });
    }

    let wdl = |position: &BitPosition<N>| prober.wdl(job, spec, position)?.ok_or_else(missing);
    let (stored, clock) = (wdl(position)?, DrawClock::after_capture(spec, position));
    // A move that lets a count run on is worth at most what it would be with a fresh one, and at least a cursed result.
    let (mut least, mut most) = (Wdl::Loss, Wdl::Loss);
    for played in moves.iter() {
        let next = &spec.play(position, played);
        let (value, next_clock) = (-wdl(next)?, clock.after(spec, played, next));
        let is_exact = next_clock == DrawClock::after_capture(spec, next) && clock.draw(spec).is_none();
        let cursed = if is_exact { value } else { value.clamp(Wdl::BlessedLoss, Wdl::CursedWin) };
        (least, most) = (least.max(value.min(cursed)), most.max(value.max(cursed)));
        if stored == Wdl::Win && most == Wdl::Win {
            break;
        }
    }
    if moves.is_empty() {
        (least, most) = (finished()?.game_result().into(), finished()?.game_result().into());
    }
    if !(least..=most).contains(&stored) {
        return Ok(differ(&stored, if stored < least { &least } else { &most }));
    }
    if kind == TableKind::Results || stored == Wdl::Draw || moves.is_empty() {
        return Ok(None);
    }

    let result = referee.result_of_root(position, clock)?.ok_or_else(missing)?;
    if result != stored.result() {
        return Ok(differ(&stored, &result));
    }
    let limits = MoveLimits::new(spec, Material::of(position));
    let has_one_count =
        !limits.depends_on_diagonal() && limits.ending().zip(limits.idle).is_none_or(|(ending, idle)| ending <= idle);
    if result == GameResult::Draw || !has_one_count {
        return Ok(None);
    }
    let mut lengths = Vec::new();
    for played in moves.iter() {
        let next = &spec.play(position, played);
        if wdl(next)?.result() == -result {
            let is_idle = !played.captured.any() && position.kings.has(played.from);
            let goes_on = is_idle || next.own.any() && limits.goes_on_in(&MoveLimits::new(spec, Material::of(next)));
            lengths
                .push(1 + if goes_on { prober.conversion_distance(job, spec, next)?.ok_or_else(missing)? } else { 0 });
        }
    }
    let best =
        if result == GameResult::Win { lengths.into_iter().min() } else { lengths.into_iter().max() }.unwrap_or(0);
    let stored = prober.conversion_distance(job, spec, position)?.ok_or_else(missing)?;
    Ok(if stored == best { None } else { differ(&format!("the conversion distance {stored}"), &best) })
}
