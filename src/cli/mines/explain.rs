//! `mines explain`.

use boardcount::Result;
use boardcount::mines::{self, CellOdds, Combination, Configuration, Explanation, RegionReport};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::position::Position;
use crate::cli::session::Session;

pub fn explain(position: &Position, session: &Session) -> Result<()> {
    let control = session.control();
    let explanation = mines::solve(&position.read()?, &control)?.explain(&control)?;
    session.report(|| explanation_json(&explanation), || explanation.to_string().trim_end().to_owned())
}

/// A list whose items are made one at a time, as they are written.
struct Streamed<'a, T>(&'a [T], fn(&T) -> Value);

impl<T> Serialize for Streamed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(self.1))
    }
}

#[derive(Serialize)]
struct ExplanationJson<'a> {
    layouts: String,
    mines_left: usize,
    free_cells: usize,
    free_probability: f64,
    regions: Streamed<'a, RegionReport>,
    combinations: Streamed<'a, Combination>,
    cells: Streamed<'a, CellOdds>,
}

fn explanation_json(explanation: &Explanation) -> ExplanationJson<'_> {
    ExplanationJson {
        layouts: explanation.layouts.to_string(),
        mines_left: explanation.mines_left,
        free_cells: explanation.free_cells,
        free_probability: explanation.free_probability,
        regions: Streamed(&explanation.regions, region_json),
        combinations: Streamed(&explanation.combinations, combination_json),
        cells: Streamed(&explanation.cells, cell_json),
    }
}

fn combination_json(combination: &Combination) -> Value {
    json!({
        "configurations": combination.configurations,
        "ways": combination.ways.to_string(),
        "free_mines": combination.free_mines,
        "free_ways": combination.free_ways.to_string(),
    })
}

fn cell_json(odds: &CellOdds) -> Value {
    let numbers =
        odds.numbers_alone.iter().map(|(at, mines, cells)| json!({ "at": at, "mines": mines, "cells": cells }));
    json!({
        "cell": odds.cell,
        "probability": odds.probability,
        "region_alone": odds.region_alone,
        "numbers_alone": numbers.collect::<Value>(),
    })
}

fn region_json(region: &RegionReport) -> Value {
    let rows = region
        .rows
        .iter()
        .map(|row| json!({ "mines": row.mines, "ways": row.ways.to_string(), "weight": row.weight.to_string() }));
    let configurations = region.configurations.iter().map(|Configuration { mines, ways, layouts }| {
        json!({ "mines": mines, "ways": ways.to_string(), "layouts": layouts.to_string() })
    });
    json!({
        "groups": region.groups,
        "rows": rows.collect::<Value>(),
        "configurations": configurations.collect::<Value>(),
    })
}
