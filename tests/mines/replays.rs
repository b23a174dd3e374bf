//! Reading replays and boards, and reviewing games.

use boardcount::mines::{self, Board, Cell, Claim, LayoutFormat, Replay, Review, ReviewOptions, State, Verdict};
use boardcount::{Control, ErrorKind};
use itertools::Itertools;

use crate::recordings::{self as write, *};
use crate::{assert_close, solve};

const BBBV: u8 = 20;

/// An opening, a flag and a chord by each method, a needless guess, and a click on a certain mine.
pub fn game() -> Vec<Event> {
    let both_buttons = [(LEFT_DOWN, (2, 0)), (RIGHT_DOWN, (2, 0)), (RIGHT_UP, (2, 0)), (LEFT_UP, (7, 7))];
    let middle = [(MIDDLE_DOWN, (2, 2)), (MIDDLE_UP, (2, 2))];
    let idle = [click((0, 0)), click((9, 3)), click((3, 0))].concat();
    let start = [&click((0, 0))[..], &right_click((3, 0)), &idle, &both_buttons].concat();
    [start, [right_click((3, 2)), middle, click((7, 0)), right_click((3, 2)), click((3, 2))].concat()].concat()
}

fn files() -> Vec<Vec<u8>> {
    let game = game();
    let evfs = (0..=4).map(|version| write::evf(&game, version, 0, BBBV));
    let mvfs = [write::mvf(&game, false, BBBV), write::mvf(&game, true, BBBV), write::old_mvf(&game)];
    [write::avf(&game, false), write::rmv(&game, 1, BBBV), write::rmv(&game, 2, BBBV)]
        .into_iter()
        .chain(evfs)
        .chain(mvfs)
        .collect()
}

fn review(file: &[u8], advice: bool) -> Review {
    mines::review(&Replay::read(file).unwrap(), &ReviewOptions { advice }, &Control::new()).unwrap()
}

#[test]
fn every_format_gives_the_same_game() {
    let expected = review(&files()[0], false);
    let moves = expected.clicks.iter().map(|click| (click.cell, click.is_chord, click.seconds, click.verdict));
    assert_eq!(
        moves.collect_vec(),
        [
            ((0, 0), false, 0.0, Verdict::First),
            ((2, 0), true, 1.1, Verdict::Safe),
            ((2, 2), true, 1.6, Verdict::Safe),
            ((7, 0), false, 1.8, Verdict::Needless),
            ((3, 2), false, 2.2, Verdict::Blunder)
        ]
    );
    assert_eq!((expected.state, expected.mines, expected.bbbv, expected.luck), (State::Lost, 10, BBBV.into(), 0.0));
    for file in files() {
        let replay = Replay::read(&file).unwrap();
        assert!(Replay::recognises(&file) && replay.warnings().is_empty(), "{replay:?}");
        assert_eq!(replay.layout(), Replay::read(&write::board(0)).unwrap().layout());
        assert_eq!(review(&file, false), expected);
    }
}

#[test]
fn a_position_is_what_the_player_saw_before_the_click() {
    let replay = Replay::read(&files()[0]).unwrap();
    let top = |click| replay.position(click).unwrap().to_string().lines().skip(1).take(4).join("/");
    assert_eq!(top(Some(1)), "HHHHHHHH/HHHHHHHH/HHHHHHHH/HHHHHHHH");
    assert_eq!(top(Some(2)), "001FHHHH/002HHHHH/001HHHHH/111HHHHH");
    assert_eq!(top(None), top(Some(5)));
    for click in [0, 6, usize::MAX] {
        assert!(replay.position(Some(click)).unwrap_err().to_string().contains("the game has 5"));
    }
}

#[test]
fn risks_are_those_of_the_position_and_luck_is_their_product() {
    // The flag counts as a covered cell, and the chord opens several cells at once.
    let chord = [(MIDDLE_DOWN, (4, 0)), (MIDDLE_UP, (4, 0))];
    let file = write::avf(&[click((4, 0)), right_click((3, 0)), chord, click((6, 6))].concat(), false);
    let (replay, reviewed) = (Replay::read(&file).unwrap(), review(&file, false));
    let [_, chord, guess] = reviewed.clicks[..] else { panic!("{reviewed:#}") };
    let opened = [(5, 0), (3, 1), (4, 1), (5, 1)].map(Claim::Safe);
    let before = |click| solve(&replay.position(Some(click)).unwrap().to_string());
    assert_close(1.0 - chord.risk, before(2).chance(&opened, &[], &Control::new()).unwrap());
    assert_close(guess.risk, before(3).probability((6, 6)).unwrap());
    assert_close(reviewed.luck, 0.2 * (1.0 - guess.risk));
    assert_eq!((chord.verdict, reviewed.state), (Verdict::Forced, State::Playing));
    assert_close(chord.better.unwrap().1, 9.0 / 58.0);
    let advised = mines::advise(&replay.position(Some(2)).unwrap(), &Control::new()).unwrap().cell;
    assert_eq!(review(&file, true).clicks[1].better.unwrap().0, advised);
}

#[test]
fn a_question_mark_takes_a_third_right_click() {
    let events = [click((0, 0)), right_click((3, 0)), right_click((3, 0)), right_click((3, 0))].concat();
    let cell = |marks| Replay::read(&write::avf(&events, marks)).unwrap().position(None).unwrap().get((3, 0));
    assert_eq!([cell(false), cell(true)], [Some(Cell::Flag), Some(Cell::Covered)]);
}

#[test]
fn doubtful_files_come_with_a_warning() {
    for (mode, bbbv, warning) in [(6, BBBV, "random layout"), (11, BBBV, "other rules"), (0, 3, "a 3BV of 3")] {
        assert!(Replay::read(&write::evf(&game(), 4, mode, bbbv)).unwrap().warnings()[0].contains(warning));
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_and_no_damage_panics() {
    for file in files() {
        for len in 2..file.len() {
            // The oldest format is a board with more bytes after it, and may lose the unused ones at its end.
            let is_whole = |replay: &Replay| file.starts_with(&write::board(0)) && matches!(replay.clicks(), 0 | 5);
            let outcome = Replay::read(&file[..len]);
            assert!(
                outcome.as_ref().map_or_else(|error| error.kind() == ErrorKind::Parse, is_whole),
                "{len} {outcome:?}"
            );
            for change in [1, 0x80, 0xff] {
                let mut damaged = file.clone();
                damaged[len] ^= change;
                assert!(Replay::read(&damaged).map_or(true, |replay| replay.position(None).is_ok()));
            }
        }
    }
    let error = Replay::read(&files()[0][..70]).unwrap_err();
    assert_eq!(error.to_string(), "the AVF replay is damaged at byte 70: the file ends within its events");
    assert_eq!(error.offset(), Some(70));
}

#[test]
fn game_ids_are_read_masked_and_plain() {
    // The masked one is from Tatham's game.
    let position = "6x6x5\n001HHH\n002HHH\n001HHH\n112HHH\nHHHHHH\nHHHHHH\n";
    for text in
        ["6x6:0,0,m89db8d798\n", "Game ID\r\n 6x6n5:0,0,M89DB8D798", "puzzles/js/mines.html#6x6:0%2C0%2Cm89db8d798"]
    {
        assert_eq!(Replay::read(text.as_bytes()).unwrap().position(None).unwrap().to_string(), position);
    }
    assert_eq!(Replay::read(b"3x3:a00").unwrap().first_click(), None);
    for (text, cause) in [
        ("9x9n10#12345", "random seed"),
        ("9x9:r10,u,abc", "random seed"),
        ("3x3:0,2,ua0", "has 2 digits of layout, but 3x3 needs 3"),
        ("3x3:0,2,ua0z", "has 'z'"),
        ("3x3:0,0,ua00", "is on a mine"),
        ("3x3:0,3,ua00", "is not on the 3x3 board"),
        ("3x3:0,2,ua00\n3x3:0,2,ua00", "several"),
        ("3000x3000:0,0,u0", "4000000 cells"),
    ] {
        assert!(Replay::read(text.as_bytes()).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn written_boards_are_read_back() {
    let layout: Board = "3x3x2\nI2I\n121\n000".parse().unwrap();
    for (format, bytes) in [
        (LayoutFormat::Hill, &b"3x3x2\nmhm\nhhh\n0hh\n"[..]),
        (LayoutFormat::JsMinesweeper, b"3x3x2\nMHM\n121\n000\n"),
        (LayoutFormat::Mbf, &[3, 3, 0, 2, 0, 0, 2, 0]),
        (LayoutFormat::Tatham, b"3x3n2:0,2,ua00\n"),
    ] {
        assert_eq!(format.write(&layout, (0, 2)).unwrap(), bytes);
        let replay = Replay::read(bytes).unwrap();
        assert_eq!((replay.layout(), replay.first_click()), (&layout, (format != LayoutFormat::Mbf).then_some((0, 2))));
    }
    let wide = Board::new("256x1".parse().unwrap(), 0).unwrap();
    assert!(LayoutFormat::Mbf.write(&wide, (0, 0)).unwrap_err().to_string().contains("255x255"));
}

#[test]
fn grids_are_layouts_only_if_they_show_every_mine() {
    let layout: Board = "3x3x2\nI2I\n121\n000".parse().unwrap();
    for text in ["*.*\n...\n...", "x 2 x\n1 2 1\n0 0 0", "3x3x2\nFH?\n121\n000", "3x3x2\nI2I\n121\n000"] {
        assert_eq!(Replay::read(text.as_bytes()).unwrap().layout(), &layout, "{text}");
    }
    for (text, cause) in [
        ("3x3x2\nFHH\n121\n000", "shows 1 of its 2 mines"),
        ("*HH\n121\n000", "the 2 at (1,1) touches 1 mine"),
        ("F?F\n121\n000", "no flag or ?"),
        ("101\n000\n000", "`symbols`"),
    ] {
        assert!(Replay::read(text.as_bytes()).unwrap_err().to_string().contains(cause), "{text}");
    }
    assert!(![&b"3x3x2\nHHH\n121\n000"[..], b"\xff\xfe1\0H\0", b"1x2##"].into_iter().any(Replay::recognises));
}
