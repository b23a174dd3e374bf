//! `mines patterns`.

use std::collections::HashSet;

use boardcount::Result;
use boardcount::mines::{self, LinkedSet, Point, Points};
use itertools::Itertools;
use serde::Serialize;

use super::position::Position;
use super::report::listed;
use crate::cli::session::Session;

#[derive(Serialize)]
struct PatternsJson<'a> {
    fifty_fifties: Vec<SetJson<'a>>,
    linked: Vec<SetJson<'a>>,
    dead: &'a [Point],
}

#[derive(Serialize)]
struct SetJson<'a> {
    together: &'a [Point],
    opposite: &'a [Point],
}

fn sets_json(sets: &[LinkedSet]) -> Vec<SetJson<'_>> {
    sets.iter().map(|set| SetJson { together: &set.together, opposite: &set.opposite }).collect()
}

pub fn patterns(position: &Position, session: &Session) -> Result<()> {
    let control = session.control();
    let mut solution = mines::solve(&position.read()?, &control)?;
    let fifty_fifties = solution.fifty_fifties(&control)?;
    let linked = solution.linked_sets(&control)?;
    let dead = solution.dead_cells(&control)?;
    session.report(
        || PatternsJson { fifty_fifties: sets_json(&fifty_fifties), linked: sets_json(&linked), dead: &dead },
        || patterns_text(&fifty_fifties, &linked, &dead),
    )
}

fn patterns_text(fifty_fifties: &[LinkedSet], linked: &[LinkedSet], dead: &[Point]) -> String {
    let line = |title: &str, set: &LinkedSet| match set.opposite[..] {
        [] => format!("{title}: {} are all mines or all safe", Points(&set.together)),
        _ => format!("{title}: either {} or {}", Points(&set.together), Points(&set.opposite)),
    };
    // Sets share no cell, so the first one names its set.
    let unavoidable: HashSet<Point> = fifty_fifties.iter().map(|set| set.together[0]).collect();
    let avoidable = linked.iter().filter(|set| !unavoidable.contains(&set.together[0]));
    let mut lines = fifty_fifties.iter().map(|set| line("Unavoidable 50/50", set)).collect_vec();
    lines.extend(avoidable.map(|set| line("Linked", set)));
    lines.extend(listed("Dead cells, which can show only one number", dead));
    if lines.is_empty() { "No 50/50s, linked cells or dead cells.".into() } else { lines.join("\n") }
}
