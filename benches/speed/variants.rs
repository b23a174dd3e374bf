//! How fast each variant and board is counted and searched, to show any that falls off the fast path.

use boardcount::Bytes;
use boardcount::draughts::search::{Engine, Limits};
use boardcount::draughts::{PerftOptions, Variant};
use num_traits::ToPrimitive;
use rand::SeedableRng;

use crate::bench::{Bench, duration, heading, row, time};
use crate::inputs::{Random, depth_with, middle_game};

const SIZES: [(&str, &str); 10] = [
    ("international", "6x6"),
    ("international", "12x10"),
    ("international", "16x16"),
    ("international", "20x20"),
    ("international", "26x26"),
    ("frisian", "14x14"),
    ("russian", "12x12"),
    ("english", "16x16"),
    ("turkish", "10x10"),
    ("turkish", "20x20"),
];
const POSITIONS: usize = 4;
const LEAVES: u64 = 2_000_000;
const NODES: u64 = 200_000;

pub fn run(bench: &Bench) {
    heading("Middle games, one thread", &["variant", "board", "bits", "a leaf of perft, no table", "a node of search"]);
    let (control, mut random) = (bench.control(1), Random::seed_from_u64(bench.seed));
    let others = SIZES.map(|(name, size)| name.parse::<Variant>().unwrap().with_size(size.parse().unwrap()));
    for variant in Variant::all().chain(others) {
        let (mut leaves, mut counting, mut nodes, mut searching) = (0.0, 0.0, 0, 0.0);
        let (boards, mut engine) = ([(); POSITIONS].map(|()| middle_game(variant, 0, &mut random)), Engine::new());
        engine.prepare(&boards[0], &control).unwrap();
        for board in &boards {
            let (depth, options) =
                (depth_with(board, LEAVES), PerftOptions { table: Some(Bytes(0)), ..Default::default() });
            let (count, seconds) = time(|| board.perft(depth, &options, &control).unwrap());
            (leaves, counting) = (leaves + count.to_f64().unwrap(), counting + seconds);
            let analysis = engine.search(board, &Limits::nodes(NODES), &control).unwrap();
            (nodes, searching) = (nodes + analysis.nodes, searching + analysis.time.as_secs_f64());
        }
        let [leaf, node] = [counting / leaves, searching / nodes as f64].map(duration);
        row(&[&variant.name, &variant.size, &boards[0].bits(), &leaf, &node]);
    }
}
