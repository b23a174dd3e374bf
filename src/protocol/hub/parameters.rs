//! What a client can set: parameters, and the limits of a search.

use std::ops::RangeInclusive;
use std::time::Duration;

use itertools::Itertools;

use super::line::{Arguments, Line, boolean, number};
use crate::draughts::endgame::Tables;
use crate::draughts::search::{Clock, Engine, Limits};
use crate::draughts::{Board, Colouring, Variant};
use crate::error::{bail, error};
use crate::{Bytes, Control, Result, Size};

/// The base-2 logarithms of the table's entries, as in Scan.
const TABLE_SIZES: RangeInclusive<u32> = 10..=34;
const ENTRY_BYTES: u64 = 8;
const THREADS: RangeInclusive<u32> = 1..=Control::MAX_THREADS as u32;
const SKILLS: RangeInclusive<u32> = 1..=Engine::FULL_SKILL;
const USUAL_SIZE: &str = "usual";

pub(super) struct Parameters {
    variant: Variant,
    size: Option<Size>,
    colouring: Colouring,
    /// The start position that the three above give.
    pub start: Board,
    /// Until it is set, a search uses one thread and a count uses all.
    pub threads: Option<usize>,
    ponder: bool,
    pub engine: Engine,
}

impl Parameters {
    pub(super) fn new(engine: Engine, threads: Option<usize>) -> Result<Self> {
        let variant = Variant::default();
        let start = Board::new(variant)?;
        Ok(Self { variant, size: None, colouring: Colouring::Standard, start, threads, ponder: false, engine })
    }

    pub(super) fn declarations(&self) -> Vec<Line> {
        let declare = |name, value: &dyn ToString, kind| {
            Line::new("param").with("name", name).with("value", value.to_string()).with("type", kind)
        };
        let integer = |name, value: u32, range: RangeInclusive<u32>| {
            declare(name, &value, "int").with("min", range.start()).with("max", range.end())
        };
        // Clients know two of the variants only by Scan's names.
        let variants = ["normal", "bt"].into_iter().chain(Variant::all().map(|variant| variant.name)).join(" ");
        let variant = if self.variant == Variant::default() { "normal" } else { self.variant.name };
        let colouring = if self.colouring == Colouring::Standard { "standard" } else { "opposite" };
        let folder = self.engine.tables().and_then(Tables::folder);
        vec![
            declare("variant", &variant, "enum").with("values", variants),
            declare("size", &self.size.map_or(USUAL_SIZE.to_owned(), |size| size.to_string()), "string"),
            declare("colouring", &colouring, "enum").with("values", "standard opposite"),
            integer("threads", self.threads.unwrap_or(1) as u32, THREADS),
            integer(
                "tt-size",
                (self.engine.table_size().0 / ENTRY_BYTES).max(1 << TABLE_SIZES.start()).ilog2(),
                TABLE_SIZES,
            ),
            declare("ponder", &self.ponder, "bool"),
            integer("skill", self.engine.skill(), SKILLS),
            declare("tables", &folder.map_or(String::new(), |folder| folder.display().to_string()), "string"),
        ]
    }

    /// Sets a parameter, or ignores one that is unknown. On failure nothing changes.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let within = |range: RangeInclusive<u32>| match number(name, value)? {
            given if range.contains(&given) => Ok(given),
            given => bail!(InvalidArgument, "{name} is {} to {}, not {given}", range.start(), range.end()),
        };
        match name {
            "variant" => self.set_board(value.parse()?, self.size, self.colouring)?,
            "size" if value.is_empty() || value == USUAL_SIZE => self.set_board(self.variant, None, self.colouring)?,
            "size" => self.set_board(self.variant, Some(value.parse()?), self.colouring)?,
            "colouring" => self.set_board(self.variant, self.size, value.parse()?)?,
            "threads" => self.threads = Some(within(THREADS)? as usize),
            "tt-size" => self.engine.set_table_size(Bytes(ENTRY_BYTES << within(TABLE_SIZES)?)),
            "ponder" => self.ponder = boolean(name, value)?,
            "skill" => self.engine.set_skill(within(SKILLS)?)?,
            "tables" if value.is_empty() => self.engine.set_tables(None),
            "tables" => self.engine.set_tables(Some(Tables::open(value)?)),
            _ => {}
        }
        Ok(())
    }

    fn set_board(&mut self, variant: Variant, size: Option<Size>, colouring: Colouring) -> Result<()> {
        self.start = Board::new(variant.with_size(size.unwrap_or(variant.size)).with_colouring(colouring))?;
        (self.variant, self.size, self.colouring) = (variant, size, colouring);
        Ok(())
    }
}

/// `limits` with the arguments of a `level` line added. Clients let clocks run below zero, so no amount is too small.
pub(super) fn add_level(limits: Limits, arguments: &Arguments) -> Result<Limits> {
    const LONGEST: f64 = 1e9;
    let seconds = |name| match arguments.number::<f64>(name)? {
        Some(seconds) if seconds.is_nan() => Err(error!(Parse, "{name} is not a number of seconds")),
        seconds => Ok(seconds.map(|seconds| seconds.clamp(-LONGEST, LONGEST))),
    };
    let duration = |seconds: f64| Duration::try_from_secs_f64(seconds).unwrap_or_default();
    let count = |name, most: u64| Ok(arguments.number::<i128>(name)?.map(|count| count.clamp(0, most.into()) as u64));
    let count: &dyn Fn(_, _) -> Result<_> = &count;
    if arguments.flag("infinite")? {
        return Ok(Limits::default());
    }
    let increment = seconds("inc")?.unwrap_or(0.0);
    let moves = count("moves", u32::MAX.into())?.filter(|moves| *moves > 0).map(|moves| moves as u32);
    let clock = |time| Clock { time: duration(time + increment), increment: duration(increment), moves };
    Ok(Limits {
        depth: count("depth", Limits::MAX_DEPTH.into())?.map(|depth| depth as u32).or(limits.depth),
        nodes: count("nodes", u64::MAX)?.or(limits.nodes),
        time: seconds("move-time")?.map(duration).or(limits.time),
        clock: seconds("time")?.map(clock).or(limits.clock),
        ..limits
    })
}
