//! The features, each with its inputs and with how the executable and Hub are asked for it.
//!
//! Every interface must give the same *answer*, which is one number of the result.

use serde_json::Value;

use super::case::Case;
use super::cases::*;
use crate::inputs::Random;

/// The arguments of the executable, in which a `{field}` is one of the case, and what finds the answer in its output.
type CommandLine = (&'static str, fn(&str) -> u64);

pub struct Feature {
    pub name: &'static str,
    pub input: fn(Case, Scale, &mut Random) -> Case,
    pub command: Option<CommandLine>,
    /// The Hub commands, the word that starts their last line, and the name of the answer.
    pub hub: Option<[&'static str; 3]>,
}

/// The last nine digits of a count.
pub fn last_digits(count: &str) -> u64 {
    count[count.len().saturating_sub(9)..].parse().unwrap()
}

/// A JSON field as a number: the length of a list, or the last digits of a count.
fn field(output: &str, pointer: &str) -> u64 {
    match serde_json::from_str::<Value>(output).unwrap().pointer(pointer).unwrap() {
        Value::Array(items) => items.len() as u64,
        Value::String(count) => last_digits(count),
        Value::Bool(flag) => (*flag).into(),
        number => number.as_u64().unwrap(),
    }
}

fn length(output: &str) -> u64 {
    output.trim_end().len() as u64
}

pub const FEATURES: &[Feature] = &[
    Feature {
        name: "draughts-moves",
        input: any_board,
        command: Some(("draughts moves --size {size} --fen {text}", |output| field(output, "/moves"))),
        hub: Some(["pos fen={text}\nmoves", "moves", "count"]),
    },
    Feature {
        name: "draughts-game",
        input: game,
        command: Some(("draughts moves --size {size} --moves {text}", |output| field(output, "/moves"))),
        hub: Some(["pos fen=start moves=\"{text}\"\nmoves", "moves", "count"]),
    },
    Feature {
        name: "draughts-pdn",
        input: collection,
        command: Some(("draughts games -", |output| field(output, "/games"))),
        hub: None,
    },
    Feature {
        name: "draughts-picture",
        input: any_board,
        command: Some(("draughts show --size {size} --fen {text} --numbers --svg -", length)),
        hub: None,
    },
    Feature {
        name: "draughts-perft",
        input: perft,
        command: Some(("draughts perft {amount} --fen {text}", |output| field(output, "/leaves"))),
        hub: Some(["pos fen={text}\nperft depth={amount}", "perft", "leaves"]),
    },
    Feature {
        name: "draughts-verify",
        input: |case, scale, _| case.on(10, 10).of([10, 5000, 50_000][scale], "positions"),
        command: Some(("draughts verify 1 --generated {amount} --engine {generator}", |output| {
            field(output, "/positions")
        })),
        hub: None,
    },
    Feature {
        name: "draughts-search",
        input: |case, scale, random| {
            middle_game(case.on(10, 10), random).of([100, 1_000_000, 10_000_000][scale], "nodes")
        },
        command: Some(("draughts search --nodes {amount} --fen {text} --threads 1", |output| field(output, "/depth"))),
        hub: Some(["pos fen={text}\nlevel nodes={amount}\ngo think", "done", "depth"]),
    },
    Feature {
        name: "draughts-search",
        input: |case, scale, random| middle_game(square(case, [6, 16, 26], scale), random).of(200_000, "nodes"),
        command: Some(("draughts search --nodes {amount} --size {size} --fen {text} --threads 1", |output| {
            field(output, "/depth")
        })),
        hub: Some(["pos fen={text}\nlevel nodes={amount}\ngo think", "done", "depth"]),
    },
    Feature {
        name: "draughts-solve",
        input: |case, scale, random| middle_game(case.on(10, 10), random).of([3, 11, 15][scale], "plies"),
        command: Some(("draughts solve {text} --plies {amount}", |output| field(output, "/wins"))),
        hub: None,
    },
    Feature {
        name: "draughts-annotate",
        input: game_to_annotate,
        command: Some(("draughts annotate - --nodes {amount}", |output| output.matches("%eval").count() as u64)),
        hub: None,
    },
    Feature {
        name: "draughts-playouts",
        input: |case, scale, _| case.on(10, 10).of([1, 10_000, 100_000][scale], "games"),
        command: None,
        hub: None,
    },
    Feature {
        name: "draughts-batch",
        input: |case, scale, _| case.on(10, 10).of([1, 4096, 40_960][scale], "games, 20 steps"),
        command: None,
        hub: None,
    },
    Feature {
        name: "endgame-build",
        input: material,
        command: Some(("draughts endgame build {text} --size {size}", |output| field(output, "/wins"))),
        hub: None,
    },
    Feature {
        name: "endgame-results",
        input: material,
        command: Some(("draughts endgame build {text} --size {size} --kind results", |output| field(output, "/wins"))),
        hub: None,
    },
    Feature {
        name: "endgame-probe",
        input: ending,
        command: Some(("draughts endgame probe --fen {text} --tables {folder}", |output| field(output, "/line"))),
        hub: None,
    },
    Feature {
        name: "go-count",
        input: |case, scale, _| case.on([3, 11, 12][scale], [3, 11, 20][scale]),
        command: Some(("go count {size}", |output| field(output, "/legal"))),
        hub: Some(["go-count size={size}", "go-count", "legal"]),
    },
    Feature {
        name: "go-count",
        input: |case, scale, _| case.on(3, [10, 2000, 20_000][scale]),
        command: Some(("go count {size}", |output| field(output, "/legal"))),
        hub: Some(["go-count size={size}", "go-count", "legal"]),
    },
    Feature {
        name: "go-table",
        input: |case, scale, _| case.on([2, 6, 7][scale], [4, 100, 300][scale]),
        command: Some(("go count {width}x1..{height}", |output| field(output, "/counts"))),
        hub: None,
    },
    Feature {
        name: "go-recurrence",
        input: |case, scale, _| Case { label: format!("width {}", [1, 5, 6][scale]), width: [1, 5, 6][scale], ..case },
        command: Some(("go recurrence {width}", |output| field(output, "/order"))),
        hub: None,
    },
    Feature {
        name: "go-fixed-points",
        input: |case, scale, random| diagram(case, scale, 70, random),
        command: Some(("go count --diagram -", |output| field(output, "/legal"))),
        hub: None,
    },
    Feature {
        name: "go-legal",
        input: |case, scale, random| diagram(case, scale, 100, random),
        command: Some(("go legal -", |output| field(output, "/legal"))),
        hub: None,
    },
    Feature { name: "go-sgf", input: sgf, command: Some(("go legal -", |output| field(output, "/legal"))), hub: None },
    Feature {
        name: "go-stones",
        input: |case, scale, _| square(case, [3, 7, 9], scale),
        command: Some(("go stones {size}", |output| field(output, "/by_stones/5"))),
        hub: None,
    },
    Feature {
        name: "go-colours",
        input: |case, scale, _| square(case, [3, 6, 7], scale),
        command: Some(("go stones {size} --by-colour", |output| field(output, "/by_colour"))),
        hub: None,
    },
    Feature {
        name: "go-occupancy",
        input: |case, scale, _| square(case, [3, 9, 11], scale),
        command: Some(("go occupancy {size}", |output| {
            (serde_json::from_str::<Value>(output).unwrap()["empty"][0].as_f64().unwrap() * 1e6) as u64
        })),
        hub: None,
    },
    Feature {
        name: "go-sample",
        input: |case, scale, _| square(case, [3, 19, 19], scale).of([1, 10, 100][scale], "positions"),
        command: Some(("go sample {size} --count {amount} --seed {seed}", |output| field(output, "/samples"))),
        hub: None,
    },
    Feature {
        name: "go-border-states",
        input: |case, scale, _| square(case, [3, 7, 9], scale),
        command: Some(("go count {size} --border-states", |output| field(output, "/border_states"))),
        hub: None,
    },
    Feature {
        name: "mines-solve",
        input: minefield,
        command: Some(("mines solve -", |output| field(output, "/layouts"))),
        hub: Some(["mines board={line}", "mines", "layouts"]),
    },
    Feature { name: "mines-picture", input: minefield, command: Some(("mines solve - --svg -", length)), hub: None },
    Feature {
        name: "mines-advise",
        input: minefield,
        command: Some(("mines advise -", |output| field(output, "/cell/0"))),
        hub: None,
    },
    Feature {
        name: "mines-rank",
        input: minefield,
        command: Some(("mines advise -", |output| field(output, "/candidates"))),
        hub: None,
    },
    Feature {
        name: "mines-deduce",
        input: cropped_minefield,
        command: Some(("mines solve -", |output| field(output, "/certain_mines"))),
        hub: None,
    },
    Feature {
        name: "mines-hint",
        input: minefield,
        command: Some(("mines hint -", |output| field(output, "/steps"))),
        hub: None,
    },
    Feature {
        name: "mines-constraints",
        input: constraints,
        command: Some(("mines constraints -", |output| field(output, "/layouts"))),
        hub: None,
    },
    Feature {
        name: "mines-review",
        input: replay,
        command: Some(("mines review {folder}/game.evf", |output| field(output, "/clicks"))),
        hub: None,
    },
    Feature {
        name: "mines-grade",
        input: layout_to_grade,
        command: Some(("mines grade - --first 4,4", |output| field(output, "/bbbv"))),
        hub: None,
    },
    Feature {
        name: "mines-patterns",
        input: minefield,
        command: Some(("mines patterns -", |output| field(output, "/fifty_fifties") + field(output, "/dead"))),
        hub: None,
    },
    Feature {
        name: "mines-explain",
        input: minefield,
        command: Some(("mines explain -", |output| field(output, "/regions"))),
        hub: None,
    },
    Feature {
        name: "mines-play",
        input: |case, scale, _| mines_game(case, scale.min(1)).of([1, 200, 2000][scale], "games"),
        command: Some(("mines play {size}x{mines} --games {amount} --seed {seed}", |output| field(output, "/wins"))),
        hub: None,
    },
    Feature {
        name: "mines-generate",
        input: |case, scale, _| mines_game(case, scale),
        command: Some(("mines generate {size}x{mines} --first 4,4 --seed {seed}", |output| field(output, "/mines"))),
        hub: None,
    },
];
