//! The features, each with its inputs and with how the executable and Hub are asked for it.
//!
//! Every interface must give the same *answer*, which is one number of the result.

use boardcount::Control;
use boardcount::draughts::Variant;
use boardcount::draughts::endgame::Tables;
use serde_json::Value;

use super::case::Case;
use crate::inputs::{self, Random};

/// Tiny, usual, or ten times the usual.
pub type Scale = usize;

pub struct Feature {
    pub name: &'static str,
    pub input: fn(Case, Scale, &mut Random) -> Case,
    /// The arguments of the executable. A `{field}` is one of the case.
    pub command: &'static str,
    /// The answer in its output.
    pub answer: fn(&str) -> u64,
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

pub fn variant(case: &Case) -> Variant {
    Variant::default().with_size(case.size())
}

fn square(case: Case, sides: [usize; 3], scale: Scale) -> Case {
    case.on(sides[scale], sides[scale])
}

fn middle_game(case: Case, random: &mut Random) -> Case {
    Case { text: inputs::middle_game(variant(&case), 0, random).fen(), ..case }
}

fn any_board(case: Case, scale: Scale, random: &mut Random) -> Case {
    middle_game(square(case, [6, 10, 26], scale), random)
}

fn game(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = square(case, [10, 10, 26], scale).of([2, 80, 800][scale], "plies");
    Case { text: inputs::game(variant(&case), case.amount as usize, random), ..case }
}

fn perft(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = case.on(10, 10);
    let board = inputs::middle_game(variant(&case), 0, random);
    let depth = inputs::depth_with(&board, [100, 1_000_000_000, 10_000_000_000][scale]);
    Case { text: board.fen(), ..case.of(depth.into(), "plies") }
}

fn material(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = square(case, [8, 10, 13], scale);
    let text = inputs::material(&inputs::ending(variant(&case), [2, 4, 4][scale], random));
    Case { label: format!("{}, {text}", case.label), text, ..case }
}

fn ending(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = case.on(10, 10).of(2 + scale as u64, "pieces");
    let board = inputs::ending(variant(&case), case.amount as usize, random);
    Tables::open(&case.folder).unwrap().probe(&board, &Control::new()).unwrap();
    Case { text: board.fen(), ..case }
}

/// A Go diagram in which so many `percent` of the points are fixed.
fn diagram(case: Case, scale: Scale, percent: usize, random: &mut Random) -> Case {
    let case = case.on([3, 19, 50][scale], [3, 19, 72][scale]);
    Case { text: inputs::go_diagram(case.size(), case.size().area() * percent / 100, random).to_string(), ..case }
}

/// Beginner, expert, and ten times the cells and mines of expert.
fn mines_game(case: Case, scale: Scale) -> Case {
    Case { mines: [10, 99, 990][scale], ..case.on([9, 30, 96][scale], [9, 16, 50][scale]) }
}

fn minefield(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = mines_game(case, scale);
    Case { text: inputs::minefield(case.size(), case.mines, random).to_string(), ..case }
}

pub const FEATURES: &[Feature] = &[
    Feature {
        name: "draughts-moves",
        input: any_board,
        command: "draughts moves --size {size} --fen {text}",
        answer: |output| field(output, "/moves"),
        hub: Some(["pos fen={text}\nmoves", "moves", "count"]),
    },
    Feature {
        name: "draughts-game",
        input: game,
        command: "draughts moves --size {size} --moves {text}",
        answer: |output| field(output, "/moves"),
        hub: Some(["pos fen=start moves=\"{text}\"\nmoves", "moves", "count"]),
    },
    Feature {
        name: "draughts-picture",
        input: any_board,
        command: "draughts show --size {size} --fen {text} --numbers --svg -",
        answer: length,
        hub: None,
    },
    Feature {
        name: "draughts-perft",
        input: perft,
        command: "draughts perft {amount} --fen {text}",
        answer: |output| field(output, "/leaves"),
        hub: Some(["pos fen={text}\nperft depth={amount}", "perft", "leaves"]),
    },
    Feature {
        name: "draughts-verify",
        input: |case, scale, _| case.on(10, 10).of([10, 5000, 50_000][scale], "positions"),
        command: "draughts verify 1 --generated {amount} --engine {generator}",
        answer: |output| field(output, "/positions"),
        hub: None,
    },
    Feature {
        name: "draughts-search",
        input: |case, scale, random| {
            middle_game(case.on(10, 10), random).of([100, 1_000_000, 10_000_000][scale], "nodes")
        },
        command: "draughts search --nodes {amount} --fen {text} --threads 1",
        answer: |output| field(output, "/depth"),
        hub: Some(["pos fen={text}\nlevel nodes={amount}\ngo think", "done", "depth"]),
    },
    Feature {
        name: "endgame-build",
        input: material,
        command: "draughts endgame build {text} --size {size}",
        answer: |output| field(output, "/wins"),
        hub: None,
    },
    Feature {
        name: "endgame-probe",
        input: ending,
        command: "draughts endgame probe --fen {text} --tables {folder}",
        answer: |output| field(output, "/line"),
        hub: None,
    },
    Feature {
        name: "go-count",
        input: |case, scale, _| case.on([3, 11, 12][scale], [3, 11, 20][scale]),
        command: "go count {size}",
        answer: |output| field(output, "/legal"),
        hub: Some(["go-count size={size}", "go-count", "legal"]),
    },
    Feature {
        name: "go-count",
        input: |case, scale, _| case.on(3, [10, 2000, 20_000][scale]),
        command: "go count {size}",
        answer: |output| field(output, "/legal"),
        hub: Some(["go-count size={size}", "go-count", "legal"]),
    },
    Feature {
        name: "go-fixed-points",
        input: |case, scale, random| diagram(case, scale, 70, random),
        command: "go count --diagram -",
        answer: |output| field(output, "/legal"),
        hub: None,
    },
    Feature {
        name: "go-legal",
        input: |case, scale, random| diagram(case, scale, 100, random),
        command: "go legal -",
        answer: |output| field(output, "/legal"),
        hub: None,
    },
    Feature {
        name: "go-stones",
        input: |case, scale, _| square(case, [3, 7, 9], scale),
        command: "go stones {size}",
        answer: |output| field(output, "/by_stones/5"),
        hub: None,
    },
    Feature {
        name: "go-occupancy",
        input: |case, scale, _| square(case, [3, 9, 11], scale),
        command: "go occupancy {size}",
        answer: |output| (serde_json::from_str::<Value>(output).unwrap()["empty"][0].as_f64().unwrap() * 1e6) as u64,
        hub: None,
    },
    Feature {
        name: "go-sample",
        input: |case, scale, _| square(case, [3, 19, 19], scale).of([1, 10, 100][scale], "positions"),
        command: "go sample {size} --count {amount} --seed {seed}",
        answer: |output| field(output, "/samples"),
        hub: None,
    },
    Feature {
        name: "go-border-states",
        input: |case, scale, _| square(case, [3, 7, 9], scale),
        command: "go count {size} --border-states",
        answer: |output| field(output, "/border_states"),
        hub: None,
    },
    Feature {
        name: "mines-solve",
        input: minefield,
        command: "mines solve -",
        answer: |output| field(output, "/layouts"),
        hub: Some(["mines board={line}", "mines", "layouts"]),
    },
    Feature { name: "mines-picture", input: minefield, command: "mines solve - --svg -", answer: length, hub: None },
    Feature {
        name: "mines-advise",
        input: minefield,
        command: "mines advise -",
        answer: |output| field(output, "/cell/0"),
        hub: None,
    },
    Feature {
        name: "mines-patterns",
        input: minefield,
        command: "mines patterns -",
        answer: |output| field(output, "/fifty_fifties") + field(output, "/dead"),
        hub: None,
    },
    Feature {
        name: "mines-explain",
        input: minefield,
        command: "mines explain -",
        answer: |output| field(output, "/regions"),
        hub: None,
    },
    Feature {
        name: "mines-play",
        input: |case, scale, _| mines_game(case, scale.min(1)).of([1, 200, 2000][scale], "games"),
        command: "mines play {size}x{mines} --games {amount} --seed {seed}",
        answer: |output| field(output, "/wins"),
        hub: None,
    },
    Feature {
        name: "mines-generate",
        input: |case, scale, _| mines_game(case, scale),
        command: "mines generate {size}x{mines} --first 4,4 --seed {seed}",
        answer: |output| field(output, "/mines"),
        hub: None,
    },
];
