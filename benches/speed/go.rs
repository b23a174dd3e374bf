//! Go. Peer: `golegal`, which counts a `{width}` by `{height}` board modulo one 64-bit number.

use boardcount::Size;
use boardcount::go::{self, Board};

use crate::bench::{Bench, duration, fastest, heading, row, time, time_command, versus};

/// golegal needs minutes for one modulus from here on.
const LARGEST_PEER_SIDE: usize = 11;

pub fn run(bench: &Bench) {
    heading("Go: exact count", &["Board", "One thread", "Two threads", "Command, one thread", "golegal, all moduli"]);
    for side in [5, 8, 9, 10, 11, 12, 13] {
        let board = Board::new(Size::new(side, side)).unwrap();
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
