//! The limits of a search, as `level` lines give them.

use std::time::Duration;

use super::syntax::{Arguments, Reply};
use crate::Result;
use crate::draughts::search::{Clock, Limits};
use crate::error::error;

/// `limits` with the arguments of a `level` line added. A negative amount counts as 0, because clients let clocks
/// run below zero.
pub(super) fn add_level(limits: Limits, arguments: Arguments<'_>) -> Result<Limits> {
    const MOST_SECONDS: f64 = 1e9;
    let seconds = |name| match arguments.number::<f64>(name)? {
        Some(seconds) if seconds.is_nan() => Err(error!(Parse, "{name} is not a number of seconds")),
        seconds => Ok(seconds.map(|seconds| seconds.clamp(-MOST_SECONDS, MOST_SECONDS))),
    };
    let duration = |seconds: f64| Duration::try_from_secs_f64(seconds).unwrap_or_default();
    let count = |name, most: u64| {
        arguments.number::<i128>(name).map(|count| count.map(|count| count.clamp(0, most.into()) as u64))
    };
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

/// The `level` line that gives `limits`.
pub(super) fn level_line(Limits { depth, nodes, time, clock, .. }: &Limits) -> Reply {
    let seconds = |time: Duration| format!("{:.4}", time.as_secs_f64());
    let line = Reply::new("level").with_optional("depth", *depth).with_optional("nodes", *nodes);
    let line = line.with_optional("move-time", time.map(seconds));
    let Some(Clock { time, increment, moves }) = *clock else { return line };
    // The engine adds the increment to the time before it moves.
    let increment = increment.min(time);
    let line = line.with_optional("moves", moves).with("time", seconds(time - increment));
    line.with_optional("inc", (!increment.is_zero()).then(|| seconds(increment)))
}
