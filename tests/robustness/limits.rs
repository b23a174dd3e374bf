//! Each row of the table in `docs/limits.md`.

use std::ffi::CStr;
use std::io::Cursor;
use std::mem::MaybeUninit;
use std::ptr::null;

use boardcount::Control;
use boardcount::capi::draughts::batch::{boardcount_draughts_board_playouts, boardcount_draughts_play_options};
use boardcount::capi::draughts::board::boardcount_draughts_board_new;
use boardcount::capi::status::boardcount_last_error;
use boardcount::draughts::search::{Engine, Limits};
use boardcount::draughts::{BitboardGenerator, Duplicates, Variant};
use boardcount::protocol::dxp::{Link, Player};

use crate::run_capped;

/// Rows, each with a command that goes just past its limit.
const REFUSALS: [(&str, &str); 23] = [
    ("Threads", "draughts perft 1 --threads 1025"),
    ("Input file", "mines solve /dev/zero"),
    ("Side of a draughts board", "draughts perft 1 --size 27x26"),
    ("Side of a Turkish board", "draughts perft 1 --variant turkish --size 20x21"),
    ("Ghost columns in `layout`", "draughts layout --ghosts 101"),
    ("Bits of a board in `perft --ghosts`", "draughts perft 1 --size 26 --ghosts 8"),
    ("Perft depth", "draughts perft 1001"),
    ("Search depth", "draughts search --depth 100"),
    ("Plies of a problem to solve", "draughts solve --plies 200"),
    ("A time in a match", "draughts match --engine cat --engine cat --clock 1000001"),
    ("`verify` depth", "draughts verify 101 --engine cat"),
    ("Pieces a side in an endgame table", "draughts endgame build 13KvK --size 4x7"),
    ("Entries that a probe builds by itself", "draughts endgame probe --fen W:WK31-33:BK1-2 --size 16 --memory 1T"),
    ("Moves of a DXP game", "dxp --listen 0 --initiate --moves 1000"),
    ("Minutes of a DXP game", "dxp --listen 0 --initiate --minutes 1000"),
    ("Points of a Go board", "go count 1x1000001"),
    ("Shorter side of a Go count", "go count 32"),
    ("Width of a Go recurrence", "go recurrence 32"),
    ("Digits of a growth constant", "go recurrence 1 --digits 1000001"),
    ("Side of a Go board in SGF", "go sample 1x53 --sgf"),
    ("Width for `--border-states`", "go count 33x1 --border-states"),
    ("Cells of a Minesweeper board", "mines play 1x4000001x1 --games 1"),
    ("Characters of a named Minesweeper symbol", "mines solve - --symbols abcdefghijklmnopq=0"),
];

/// The name and the limit of each row.
fn rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("../../docs/limits.md").lines().skip_while(|line| !line.starts_with("|--")).skip(1);
    lines
        .map_while(|line| line.strip_prefix("| ")?.split_once(" | "))
        .map(|(name, rest)| (name, rest.split(" |").next().unwrap()))
}

fn refusal(command: &str) -> String {
    let run = run_capped(command, "");
    assert!(run.status == 2 && run.stdout.is_empty(), "{command}: {run:?}");
    run.stderr
}

fn go_refusal(file: &str) -> String {
    let run = run_capped("go legal -", file);
    assert!(run.status == 2 && run.stdout.is_empty(), "{run:?}");
    run.stderr
}

fn failure(command: &str) -> String {
    let run = run_capped(command, "");
    assert!(run.status == 1 && run.stdout.is_empty(), "{command}: {run:?}");
    run.stderr
}

/// Only the C API can be given too many plies.
fn playouts_error(max_plies: u32) -> String {
    let options = boardcount_draughts_play_options {
        size: size_of::<boardcount_draughts_play_options>() as u32,
        max_plies,
        seed: 0,
    };
    let (mut board, mut results) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: the calls follow the header's rules.
    unsafe {
        assert_eq!(boardcount_draughts_board_new(None, null(), Some(&mut board)), 0);
        let board = Box::from_raw(board.assume_init());
        assert_ne!(boardcount_draughts_board_playouts(&*board, 1, &options, null(), Some(&mut results)), 0);
        CStr::from_ptr(boardcount_last_error()).to_string_lossy().into_owned()
    }
}

fn hub_error(line: &str) -> String {
    let answers = run_capped("hub", &format!("{line}\nperft depth=1\n")).text();
    assert!(answers.starts_with("error ") && answers.ends_with("leaves=9\n"), "{answers}");
    answers
}

fn dxp_error(message: &str) -> String {
    let mut player = Player::new(Variant::default(), Engine::new(), Limits::depth(1), &Control::new()).unwrap();
    let (input, mut output) = (Cursor::new(format!("{message}\0B001W\0")), Vec::new());
    player.follow(&mut Link::new(input, &mut output, &mut |_| Ok(())).unwrap()).unwrap();
    assert!(output.starts_with(b"Cerror") && output.ends_with(b"K2\0"));
    String::from_utf8(output).unwrap()
}

#[test]
fn input_past_each_limit_is_refused_with_its_figure() {
    for (name, limit) in rows() {
        let (message, figure) = match name {
            "Memory" => (refusal("go count 14 --memory 100M"), "the budget is 100M"),
            "Time" => (failure("draughts perft 30 --hash 0 --time-limit 0.05"), "time limit of 50ms"),
            "A generator's answer to `verify`" => (failure("draughts verify 1 --engine cat</dev/zero"), limit),
            "A generator's time for an answer" => (failure("draughts verify 1 --engine sort --patience 0.05"), "50ms"),
            "A game of a PDN file" => (run_capped("draughts show --game-file -", &"{} ".repeat(2 << 20)).stderr, limit),
            "Side of a Go board in another program's diagram" => (go_refusal(&format!("$$ {}", ".".repeat(53))), limit),
            "Moves and set-up points of an SGF game" => (go_refusal(&format!("({})", ";B[]".repeat(20_001))), limit),
            "File of Go diagrams" => (go_refusal(&".".repeat((16 << 20) + 1)), limit),
            "Squares of a board for plain values" => {
                (BitboardGenerator::new("canadian".parse().unwrap(), Duplicates::Drop).unwrap_err().to_string(), limit)
            }
            "Plies of a game in a batch or a playout" => (playouts_error(65536), limit),
            "Hub line" => (hub_error(&"x".repeat((4 << 20) + 1)), limit),
            "Hub `tt-size`" => (hub_error("set-param name=tt-size value=35"), limit),
            "DXP message" => (dxp_error(&"C".repeat(128)), limit),
            _ => (refusal(REFUSALS.iter().find(|(row, _)| *row == name).expect(name).1), limit),
        };
        assert!(message.contains(figure), "{name}: no {figure:?} in {message:?}");
    }
    assert!(REFUSALS.iter().all(|(name, _)| rows().any(|(row, _)| row == *name)));
}

#[test]
fn input_at_a_limit_is_served() {
    for command in [
        "draughts perft 2 --size 26 --threads 1024",
        "draughts perft 2 --size 2",
        "draughts perft 2 --size 20 --variant turkish",
        "draughts perft 1 --size 26 --ghosts 7",
        "draughts layout --ghosts 100",
        "draughts perft 1000 --size 4 --fen W:WK7:BK1",
        "draughts search --depth 99 --fen W:W28:B23",
        "go sample 1x52 --sgf",
        "go sample 1000",
        "go estimate 1000",
    ] {
        assert!(!run_capped(command, "").text().is_empty(), "{command}");
    }
}
