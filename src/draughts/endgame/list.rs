//! Listing the positions of a material that have some property.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::build::BuildPlan;
use super::positions::{Part, Positions};
use super::report::Report;
use super::tables::{MOST_ENTRIES_ON_DEMAND, Renewal};
use super::{GameResult, Material, Prober, TableKind, Tables, Wdl};
use crate::draughts::movegen::{BitPosition, Spec, with_spec};
use crate::draughts::{Board, Colour, Position, Variant};
use crate::error::{bail, error};
use crate::runtime::Job;
use crate::{Control, Result};

/// What the positions of a list have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// This value for the side to move.
    Value(Wdl),
    /// A win that is as long as any for that side to move.
    LongestWin,
    /// Each side would get a better result if the other had to move. Such a position is listed with White to move.
    MutualZugzwang,
}

/// Which positions [`Tables::list`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListOptions {
    /// What they have in common.
    pub property: Property,
    /// The tables that judge them. Distance tables know no draw rules, and those of results no lengths. By default it
    /// is distances for the longest wins, and results otherwise.
    pub kind: TableKind,
    /// The side to move. By default White's positions come first, and then Black's.
    pub mover: Option<Colour>,
    /// Whether positions with a capture for the side to move are left out, and zugzwangs with one for either side.
    pub only_quiet: bool,
}

impl ListOptions {
    /// All positions with `property`.
    pub fn new(property: Property) -> Self {
        let kind = if property == Property::LongestWin { TableKind::Distance } else { TableKind::Results };
        Self { property, kind, mover: None, only_quiet: false }
    }
}

/// One position of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listed {
    /// The position.
    pub fen: String,
    /// Its value for the side to move.
    pub value: Wdl,
    /// Its distance to win or its conversion distance, if it is won or lost and the tables have those.
    pub plies: Option<u32>,
    /// For a zugzwang, Black's value with Black to move.
    pub value_of_black: Option<Wdl>,
}

/// The value, the plies and Black's value of a [`Listed`].
type Values = (Wdl, Option<u32>, Option<Wdl>);

impl Tables {
    /// Gives `receiver` each position of `material` that `options` ask for, until it breaks. The order is the same for
    /// any number of threads. Missing tables are built as [`probe`](Self::probe) builds them.
    pub fn list(
        &self,
        variant: Variant,
        material: Material,
        options: &ListOptions,
        control: &Control<'_>,
        receiver: &mut dyn FnMut(Listed) -> ControlFlow<()>,
    ) -> Result<()> {
        const PARTS_OF_A_THREAD: usize = 2;
        let ListOptions { property, kind, mover, .. } = *options;
        match (property, kind) {
            (Property::LongestWin, TableKind::Results) => {
                bail!(InvalidArgument, "tables of results have no lengths: use distance or conversion")
            }
            (Property::Value(wdl @ (Wdl::CursedWin | Wdl::BlessedLoss)), TableKind::Distance) => {
                bail!(InvalidArgument, "distance tables know no draw rules, and so no {wdl}: use results")
            }
            _ => {}
        }
        let (job, mut board) = (&Job::new(control), Board::new(variant)?);
        let prober = self.renew(&board.game.compiled, Renewal::KeepUnchanged)?;
        let _tables_memory = BuildPlan::run_on_demand(job, &prober, (material, kind), MOST_ENTRIES_ON_DEMAND)?;
        let (report, geometry) =
            (Report::read(job, prober.cache(kind), &board, material)?, &*prober.cache(kind).geometry);
        let (positions, within_budget) = (Positions::new(geometry, material), &prober.within(job.memory_left() / 2));
        let movers = Colour::BOTH.into_iter().filter(|side| {
            if property == Property::MutualZugzwang {
                *side == Colour::White
            } else {
                mover.is_none_or(|mover| mover == *side)
            }
        });
        job.stage(format_args!("listing {material}"), movers.clone().count() as u64 * positions.part_count());
        for mover in movers {
            let longest = [&report.white_to_move, &report.black_to_move][mover as usize]
                .longest
                .as_ref()
                .map(|longest| longest.plies);
            let search = |part: Part| {
                let mut found = Vec::new();
                with_spec!(geometry.compiled, spec => positions.visit(part, (mover, 0), &mut |position| {
                    let values = examine((job, spec), within_budget, (options, longest), position)?;
                    found.extend(values.map(|values| (geometry.compiled.public_position(&position.resized()), values)));
                    Ok(())
                }))?;
                job.advance(1).map(|()| found)
            };
            // Each thread holds the positions of its parts until they are handed on.
            let threads = control.threads().min(1 + (job.memory_left() >> 26) as usize);
            for batch in &positions.parts().chunks(threads * PARTS_OF_A_THREAD) {
                let by_part: Vec<Vec<(Position, Values)>> =
                    job.map_tasks(threads, batch.collect_vec().into_iter(), search)?;
                for (position, (value, plies, value_of_black)) in by_part.into_iter().flatten() {
                    board.set_position(&position)?;
                    if receiver(Listed { fen: board.fen(), value, plies, value_of_black }).is_break() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}

/// The values of a [`Listed`], if `position` belongs in the list. `longest` is the longest win of its side to move.
fn examine<const N: usize>(
    (job, spec): (&Job<'_>, &Spec<N>),
    prober: &Prober,
    (options, longest): (&ListOptions, Option<u32>),
    position: &BitPosition<N>,
) -> Result<Option<Values>> {
    let is_left_out = |position| options.only_quiet && spec.capturers(position).any();
    let look_up = |position: &BitPosition<N>| {
        let found = match options.kind {
            TableKind::Distance => prober.value(job, spec, position)?.map(|value| value.game_result().into()),
            TableKind::Results | TableKind::Conversion => prober.wdl(job, spec, position)?,
        };
        found.ok_or_else(|| error!(Failed, "a table that {} needs is missing", Material::of(position)))
    };
    let plies = || match options.kind {
        TableKind::Distance => prober.value(job, spec, position).map(|value| value.and_then(|value| value.plies())),
        TableKind::Results => Ok(None),
        TableKind::Conversion => prober.conversion_distance(job, spec, position),
    };
    if is_left_out(position) {
        return Ok(None);
    }
    let (value, passed, mut value_of_black) = (look_up(position)?, &position.passed(), None);
    let belongs = match options.property {
        Property::Value(wanted) => value == wanted,
        Property::LongestWin => value == Wdl::Win && longest.is_some() && plies()? == longest,
        Property::MutualZugzwang if value.result() == GameResult::Win || is_left_out(passed) => false,
        Property::MutualZugzwang => value.result() < -value_of_black.insert(look_up(passed)?).result(),
    };
    belongs.then(|| Ok((value, plies()?, value_of_black))).transpose()
}
