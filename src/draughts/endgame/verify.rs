//! Verifying finished tables: each value must be the best that the position's moves lead to.
//!
//! It takes one position at a time, with the move generator and the lookups that users have, and shares none of the
//! solver's work on rows. With distances that proves a table right, and with conversion distances its wins under the
//! draw rules. Results alone are only shown to be consistent, for wins that lead to each other in a circle would pass.

use std::fmt::Display;

use super::adjudicator::Adjudicator;
use super::build::{Materials, Selection, goals};
use super::move_limits::MoveLimits;
use super::positions::{Part, Positions};
use super::prober::{legal_moves, value_without_table};
use super::tables::Renewal;
use super::{GameResult, Material, Prober, TableKind, Tables, Value, Wdl};
use crate::draughts::game::DrawClock;
use crate::draughts::movegen::{BitMove, BitPosition, Spec, with_spec};
use crate::draughts::{Board, Colour, Variant};
use crate::error::{bail, error};
use crate::random::Rng;
use crate::runtime::Job;
use crate::{Control, Result};

/// How much of the tables [`Tables::verify`] checks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The share of each table's positions, above 0 and at most 1. They are drawn in runs of some thousands, and each
    /// table gets at least one.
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
    /// Checks the selected tables against the move generator, and returns the number of positions checked. A wrong
    /// value is an error of the kind [`Failed`](crate::ErrorKind::Failed) that names its position.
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
        let needed = materials
            .iter()
            .flat_map(|each| std::iter::once(*each).chain(each.descendants()))
            .filter(|each| materials.contains(each) || each.needs_table(variant.rules.goal));
        for (material, kind) in
            itertools::iproduct!(needed.map(|each| geometry.stored(each)), kind.with_prerequisites())
        {
            if prober.cache(*kind).table_len(material).is_none() {
                bail!(
                    InvalidArgument,
                    "there is no table {}: build it first",
                    prober.cache(*kind).identity.file_name(material)
                );
            }
        }
        for &material in &materials {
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
            let verify = |count: &mut u64, (_, part)| {
                let run = Run { prober, kind, board, positions, part, movers };
                *count += with_spec!(geometry.compiled, spec => run.verify(job, spec))?;
                job.advance(1)
            };
            let counts = job.fold_tasks(control.threads(), parts, |_| Ok(0), verify)?;
            checked += counts.into_iter().sum::<u64>();
        }
        Ok(checked)
    }
}

/// Some positions that are verified together.
struct Run<'a> {
    prober: &'a Prober,
    kind: TableKind,
    /// Any board of the variant.
    board: &'a Board,
    positions: &'a Positions<'a>,
    part: Part,
    movers: &'a [Colour],
}

impl Run<'_> {
    /// Returns the number of positions.
    fn verify<const N: usize>(&self, job: &Job<'_>, spec: &Spec<N>) -> Result<u64> {
        let Self { prober, kind, board, positions, part, movers } = *self;
        let lookup = |position: &_, clock, attacker| prober.prospect((job, spec), position, clock, attacker);
        let (adjudicator, mut count) = (&mut Adjudicator::new((job, spec), prober, &lookup, u64::MAX), 0);
        for (&mover, layer) in itertools::iproduct!(movers, 0..positions.index.layers.len()) {
            positions.visit(part, (mover, layer), &mut |position| {
                count += 1;
                let Some(fault) = find_fault((job, spec), (prober, kind), adjudicator, position)? else {
                    return Ok(());
                };
                let (mut wrong, cache) = (board.clone(), prober.cache(kind));
                wrong.set_position(&cache.geometry.compiled.public_position(&position.resized()))?;
                bail!(Failed, "{}: {} {fault}", cache.identity.file_name(positions.index.material), wrong.fen())
            })?;
        }
        Ok(count)
    }
}

/// What is wrong with the value of `position` in the tables of `kind`, if anything is.
fn find_fault<const N: usize>(
    (job, spec): (&Job<'_>, &Spec<N>),
    (prober, kind): (&Prober, TableKind),
    adjudicator: &mut Adjudicator<'_, N>,
    position: &BitPosition<N>,
) -> Result<Option<String>> {
    let moves = &legal_moves(job, spec, position)?;
    let check = Check { job, spec, prober, position, moves };
    match kind {
        TableKind::Distance => check.distance(),
        TableKind::Results => check.result(),
        TableKind::Conversion => check.result()?.map_or_else(|| check.conversion(adjudicator), |fault| Ok(Some(fault))),
    }
}

/// The checks of one position. Each tells what is wrong, if anything is.
struct Check<'a, const N: usize> {
    job: &'a Job<'a>,
    spec: &'a Spec<N>,
    prober: &'a Prober,
    position: &'a BitPosition<N>,
    moves: &'a [BitMove<N>],
}

fn fault_unless(is_right: bool, stored: impl Display, found: impl Display) -> Result<Option<String>> {
    Ok((!is_right).then(|| format!("has {stored}, but its moves give {found}")))
}

impl<const N: usize> Check<'_, N> {
    fn required<T>(&self, found: Option<T>) -> Result<T> {
        found.ok_or_else(|| {
            error!(InvalidArgument, "a table that {} depends on is missing", Material::of(self.position))
        })
    }

    fn wdl(&self, position: &BitPosition<N>) -> Result<Wdl> {
        self.required(self.prober.wdl(self.job, self.spec, position)?)
    }

    fn distance(&self) -> Result<Option<String>> {
        let value = |position: &BitPosition<N>| self.required(self.prober.value(self.job, self.spec, position)?);
        let values =
            self.moves.iter().map(|played| value(&self.spec.play(self.position, played)).map(Value::before_move));
        let best = itertools::process_results(values, |values| values.max())?;
        let (stored, best) =
            (value(self.position)?, self.required(best.or_else(|| value_without_table(self.spec, self.position)))?);
        fault_unless(stored == best, stored, best)
    }

    fn result(&self) -> Result<Option<String>> {
        let Self { spec, position, moves, .. } = *self;
        let (stored, clock) = (self.wdl(position)?, DrawClock::after_capture(spec, position));
        let without_move = if moves.is_empty() {
            self.required(value_without_table(spec, position))?.game_result().into()
        } else {
            Wdl::Loss
        };
        let (mut least, mut most) = (without_move, without_move);
        for played in moves {
            let next = &spec.play(position, played);
            let (value, next_clock) = (-self.wdl(next)?, clock.after(spec, played, next));
            // A move that lets a count run on is worth what it would be with a fresh one, or is cursed or blessed.
            let is_exact = next_clock == DrawClock::after_capture(spec, next) && clock.draw(spec).is_none();
            let too_late = if is_exact { value } else { value.clamp(Wdl::BlessedLoss, Wdl::CursedWin) };
            (least, most) = (least.max(value.min(too_late)), most.max(value.max(too_late)));
            if stored == Wdl::Win && most == Wdl::Win {
                break;
            }
        }
        fault_unless((least..=most).contains(&stored), stored, if stored < least { least } else { most })
    }

    fn conversion(&self, adjudicator: &mut Adjudicator<'_, N>) -> Result<Option<String>> {
        let Self { job, spec, prober, position, moves } = *self;
        let stored = self.wdl(position)?;
        if stored == Wdl::Draw {
            return Ok(None);
        }
        let result = self.required(adjudicator.result_of_root(position, DrawClock::after_capture(spec, position))?)?;
        let limits = MoveLimits::new(spec, Material::of(position));
        let has_two_counts = limits.ending().zip(limits.idle).is_some_and(|(ending, idle)| ending > idle);
        if result != stored.result() || result == GameResult::Draw || has_two_counts || limits.depends_on_diagonal() {
            return fault_unless(result == stored.result(), stored, result);
        }
        let (distance, mut lengths) =
            (|position: &_| self.required(prober.conversion_distance(job, spec, position)?), Vec::new());
        for played in moves {
            let next = &spec.play(position, played);
            if self.wdl(next)?.result() == -result {
                let is_idle = !played.captured.any() && position.kings.has(played.from);
                let goes_on =
                    is_idle || next.own.any() && limits.goes_on_in(&MoveLimits::new(spec, Material::of(next)));
                lengths.push(1 + if goes_on { distance(next)? } else { 0 });
            }
        }
        let best = if result == GameResult::Win { lengths.into_iter().min() } else { lengths.into_iter().max() };
        let (stored, best) = (distance(position)?, best.unwrap_or(0));
        fault_unless(stored == best, format_args!("the conversion distance {stored}"), best)
    }
}
