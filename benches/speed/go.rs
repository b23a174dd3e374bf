//! Go. Peer: `golegal`, which counts a `{width}` by `{height}` board modulo one 64-bit number.

use boardcount::go::{self, Board, Point, Sampler};
use boardcount::{Control, Size};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::bench::{Bench, duration, fastest, heading, row, time, time_command, versus};

/// golegal needs minutes for one modulus from here on.
const LARGEST_PEER_SIDE: usize = 11;

pub fn run(bench: &Bench) {
    squares(bench);
    other_questions(bench);
}

fn open(width: usize, height: usize) -> Board {
    Board::new(Size::new(width, height)).expect("a size within the limit")
}

fn squares(bench: &Bench) {
    heading("Go: exact count", &["Board", "One thread", "Two threads", "Command, one thread", "golegal, all moduli"]);
    for side in [5, 8, 9, 10, 11, 12, 13] {
        let board = open(side, side);
        let count = |threads| go::count(&board, &bench.control(threads)).expect("a count");
        let (legal, first) = time(|| count(1).legal);
        let [one, two] = [first.min(fastest(|| count(1))), fastest(|| count(2))];
        let (output, command) =
            time_command(bench.executable().args(["go", "count", "--threads=1", &side.to_string()]));
        assert!(output.contains(&legal.to_string()));

        let peer = bench.peer("golegal", &[("width", &side), ("height", &side)]).filter(|_| side <= LARGEST_PEER_SIDE);
        let peer = peer.map(|mut peer| time_command(&mut peer).1 * legal.bits().div_ceil(64) as f64);
        row(&[&board.size(), &duration(one), &duration(two), &duration(command), &versus(peer, one)]);
    }
}

fn other_questions(bench: &Bench) {
    heading("Go: other questions, one thread", &["Question", "Board", "Time"]);
    let control = bench.control(1);
    let show = |question: &str, board: &Board, work: &dyn Fn(&Board, &Control) -> boardcount::Result<()>| {
        row(&[&question, &board.size(), &duration(fastest(|| work(board, &control).expect("an answer")))]);
    };
    let count = |board: &Board, control: &Control| go::count(board, control).map(drop);
    for (width, height) in [(3, 10_000), (3000, 5), (9, 200)] {
        show("count", &open(width, height), &count);
    }
    show("count, 10 points fixed", &with_fixed_points(open(11, 11), 10, bench.seed), &count);
    show("count, 200 points fixed", &with_fixed_points(open(19, 19), 200, bench.seed), &count);
    for (width, height) in [(9, 9), (3, 200)] {
        show("count by stones", &open(width, height), &|board, control| go::count_by_stones(board, control).map(drop));
    }
    for (width, height) in [(9, 9), (11, 11), (3, 1000)] {
        show("occupancy", &open(width, height), &|board, control| go::occupancy(board, control).map(drop));
    }
    for (width, height) in [(19, 19), (3, 10_000), (19, 1000)] {
        show("10 samples", &open(width, height), &|board, control| {
            let mut sampler = Sampler::new(board, bench.seed)?;
            (0..10).try_for_each(|_| sampler.draw(control).map(drop))
        });
    }
    show("border states", &open(9, 9), &|board, control| go::border_states(board.size(), control).map(drop));
}

/// Fixes `count` points as they are in a random legal position.
fn with_fixed_points(board: Board, count: usize, seed: u64) -> Board {
    let mut position =
        Sampler::new(&board, seed).and_then(|mut sampler| sampler.draw(&Control::new())).expect("a position");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    while position.free_points() + count < board.size().area() {
        position.points_mut()[random.random_range(0..board.size().area())] = Point::Free;
    }
    position
}
