//! Building endgame tables, and looking up positions.

use boardcount::draughts::endgame::{Material, Materials, Selection, TableKind, Tables};
use boardcount::draughts::{Bitboards, Board, Colour, Piece, Variant};
use boardcount::{Bytes, Control};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::bench::{Bench, duration, fastest, heading, row, time, time_command, versus};

/// Variant, size and material.
const BUILDS: [(&str, &str, &str); 7] = [
    ("international", "10x10", "MMvMM"),
    ("international", "19x10", "KKKvK"),
    ("international", "10x10", "MvM"),
    ("international", "10x10", "KKKvKK"),
    ("killer", "12x12", "KMvKM"),
    ("english", "8x8", "KKKvKKK"),
    ("turkish", "8x8", "MMvKM"),
];

pub fn run(bench: &Bench) {
    builds(bench);
    lookups(bench);
    results(bench);
}

fn builds(bench: &Bench) {
    let columns = ["variant", "board", "material", "positions", "size", "one thread", "all threads", "peer"];
    heading("Endgame tables, with all that they depend on", &columns);
    for (name, size, text) in BUILDS {
        let variant = name.parse::<Variant>().unwrap().with_size(size.parse().unwrap());
        let build = |threads| {
            let tables = Tables::in_memory();
            tables.build(variant, text.parse().unwrap(), &bench.control(threads)).unwrap();
            tables
        };
        let (tables, one_thread) = time(|| build(1));
        let reports = tables.check(variant, &Control::new()).unwrap();
        let sides = |material: Material| if material == material.swapped() { 1 } else { 2 };
        let positions: u64 = reports.iter().map(|report| report.white_to_move.positions * sides(report.material)).sum();
        let bytes = Bytes(reports.iter().map(|report| report.bytes).sum());
        let peer = bench.peer("endgame", &[("variant", &name), ("size", &size), ("material", &text)]);
        let peer = versus(peer.map(|mut command| time_command(&mut command).1), one_thread);
        row(&[&name, &size, &text, &positions, &bytes, &duration(one_thread), &duration(fastest(|| build(0))), &peer]);
    }
}

fn lookups(bench: &Bench) {
    const SAMPLES: usize = 1000;
    let (tables, control) = (Tables::in_memory(), bench.control(0));
    tables.build(Variant::default(), "KMvKM".parse().unwrap(), &control).unwrap();
    let pieces = itertools::iproduct!([Colour::White, Colour::Black], [false, true]);
    let pieces = pieces.map(|(colour, is_king)| Piece { colour, is_king });
    let mut board = Board::new(Variant::default()).unwrap();
    let (mut squares, mut random) =
        (Vec::from_iter(board.grid().squares()), Xoshiro256PlusPlus::seed_from_u64(bench.seed));
    let mut boards = Vec::new();
    while boards.len() < SAMPLES {
        squares.shuffle(&mut random);
        if board.set_pieces(Colour::White, squares.iter().copied().zip(pieces.clone())).is_ok() {
            boards.push(board.clone());
        }
    }
    let each = |ask: &dyn Fn(&Board) -> bool| duration(fastest(|| assert!(boards.iter().all(ask))) / SAMPLES as f64);
    heading("Endgame lookups, random KMvKM positions on 10x10", &["question", "time"]);
    row(&[&"value", &each(&|board| tables.value(board).unwrap().is_some())]);
    row(&[&"value, moves and line", &each(&|board| tables.probe(board, &control).is_ok())]);
}

/// The positions of `board` and of all lines of up to `depth` plies, in the order of a search.
fn search_tree(board: &mut Board, depth: u32, positions: &mut Vec<Bitboards>) {
    positions.push(board.position().bitboards().unwrap());
    for legal in board.legal_moves().unwrap().iter().filter(|_| depth > 0) {
        board.play(legal).unwrap();
        search_tree(board, depth - 1, positions);
        board.undo();
    }
}

fn results(bench: &Bench) {
    let columns = ["variant", "material", "size", "one thread", "first lookups", "later lookups"];
    heading("Tables of results, and lookups in the order of a search", &columns);
    for (name, text, fen, depth) in
        [("international", "KMMvKM", "W:WK46,33,39:BK4,12", 5), ("english", "KKMvKKM", "W:WK14,K23,30:BK1,K8,3", 7)]
    {
        let (variant, tables): (Variant, _) = (name.parse().unwrap(), Tables::in_memory());
        let selection = Selection { materials: Materials::One(text.parse().unwrap()), kind: TableKind::Results };
        let (_, one_thread) = time(|| tables.build_selection(variant, selection, &bench.control(1)).unwrap());
        let bytes = Bytes(tables.check(variant, &Control::new()).unwrap().iter().map(|report| report.bytes).sum());
        let (database, mut positions) = (tables.database(variant).unwrap(), Vec::new());
        search_tree(&mut Board::from_fen(variant, fen).unwrap(), depth, &mut positions);
        let look_up = || assert!(positions.iter().all(|position| database.wdl(position).unwrap().is_some()));
        let [first, later] =
            [time(look_up).1, fastest(look_up)].map(|seconds| duration(seconds / positions.len() as f64));
        row(&[&name, &text, &bytes, &duration(one_thread), &first, &later]);
    }
}
