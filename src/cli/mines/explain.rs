//! `mines explain`.

use boardcount::Result;
use boardcount::mines::{self, Configuration, Explanation, RegionReport};
use serde_json::{Value, json};

use super::position::Position;
use crate::cli::session::Session;

pub fn explain(position: &Position, session: &Session) -> Result<()> {
    let control = session.control();
    let explanation = mines::solve(&position.read()?, &control)?.explain(&control)?;
    session.report(|| explanation_json(&explanation), || explanation.to_string().trim_end().to_owned())
}

fn explanation_json(explanation: &Explanation) -> Value {
    let combinations = explanation.combinations.iter().map(|combination| {
        json!({
            "configurations": combination.configurations,
            "ways": combination.ways.to_string(),
            "free_mines": combination.free_mines,
            "free_ways": combination.free_ways.to_string(),
        })
    });
    let cells = explanation.cells.iter().map(|odds| {
        let numbers =
            odds.numbers_alone.iter().map(|(at, mines, cells)| json!({ "at": at, "mines": mines, "cells": cells }));
        json!({
            "cell": odds.cell,
            "probability": odds.probability,
            "region_alone": odds.region_alone,
            "numbers_alone": numbers.collect::<Value>(),
        })
    });
    json!({
        "layouts": explanation.layouts.to_string(),
        "mines_left": explanation.mines_left,
        "free_cells": explanation.free_cells,
        "free_probability": explanation.free_probability,
        "regions": explanation.regions.iter().map(region_json).collect::<Value>(),
        "combinations": combinations.collect::<Value>(),
        "cells": cells.collect::<Value>(),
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
