//! Our own diagrams, as people type and save them.

use boardcount::go::{Board, Format, ReadOptions};
use boardcount::{ErrorKind, Result};

use crate::brute_force::random_board;
use crate::common::seeded;

/// Reads `text`, and gives the board's rows without spaces, separated by slashes.
pub fn read(text: impl AsRef<[u8]>, set: impl FnOnce(&mut ReadOptions)) -> Result<String> {
    let mut options = ReadOptions::default();
    set(&mut options);
    Ok(Board::parse(text, &options)?.to_string().replace(' ', "").replace('\n', "/"))
}

#[track_caller]
pub fn assert_reads(text: impl AsRef<[u8]>, rows: &str) {
    assert_eq!(read(&text, |_| ()).as_deref(), Ok(rows), "{}", String::from_utf8_lossy(text.as_ref()));
}

#[track_caller]
pub fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = read(text, |_| ()).expect_err(text);
    assert!(error.line() == Some(line) && error.to_string().contains(cause), "{text:?}: {error}");
}

#[test]
fn a_printed_board_reads_back() {
    let mut random = seeded(6);
    for board in (0..300).map(|_| random_board(&mut random, 7, 20)) {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn diagrams_are_read_as_people_write_them() {
    for text in [
        "X?O\n.#?",
        "\u{feff}x ? o\r\n\r\n. # ?\r\n\r\n",
        "X?O\r.#?\r",
        "B,?,W\n+,#,?\n,,\n",
        "X?O,,\n.#?,,",
        "X ? O\n, # ?",
        "\"X\";\"?\";\"O\"\n\".\";\"#\";\"?\"",
        "My corner problem, 2024\nX\t?\tO\n\n.\t#\t?\nBlack to live",
        "```\nX?O\n.#?\n```",
        "Ko\nX?O\n.#?",
        "Problem 12\n2024\nX?O\n.#?",
        "+-------+\n| X ? O |\n| . # ? |\n+-------+",
        "+---+---+---+\n| X | ? | O |\n+---+---+---+\n| . | # | ? |\n+---+---+---+",
    ] {
        assert_reads(text, "X?O/.#?");
    }
    for text in ["   A B C\n 2 X ? O 2\n 1 . . ? 1\n   A B C", "  0 1 2\n0 X ? O\n1 . . ?", ",0,1,2\n0,X,?,O\n1,.,.,?"]
    {
        assert_reads(text, "X?O/..?");
    }
}

#[test]
fn a_faulty_diagram_is_refused_with_its_place() {
    for (text, line, cause) in [
        ("", 1, "no row of points"),
        ("9x9", 1, "no row of points found, as line 1 is \"9x9\""),
        ("???\n??", 2, "line 2 has 2 points, but line 1 has 3"),
        ("???\r\n?Z?\r\n", 2, "line 2, point 2: 'Z'"),
        ("ZZ?\n???", 1, "line 1, point 1: 'Z'"),
        ("???\n@ @ @", 2, "line 2, point 1: '@'"),
        ("???\nsome words\n???", 2, "line 2, point 1: 's'"),
        ("0 X .\n0 X .", 2, "line 2: the numbers at the ends"),
        ("X . 0\n0 . X", 2, "line 2: the numbers at the ends"),
        ("???\n???\n???  <- the edge", 3, "line 3: a remark stands beside"),
        ("top edge: ? ? ?\n? ? ?\n? ? ?", 1, "line 1: a remark stands beside"),
        ("Box\n???\n???", 1, "line 1: \"Box\" could be a caption"),
        ("X 0 X\nX . X", 1, "line 1, point 2: '0'"),
    ] {
        assert_refused(text, line, cause);
        assert_eq!(read(text, |_| ()).unwrap_err().kind(), ErrorKind::Parse);
    }
    let error = read(b"X.\n\xfc.", |_| ()).unwrap_err();
    assert_eq!((error.line(), error.offset()), (Some(2), Some(3)));
}

#[test]
fn a_line_that_could_be_a_row_is_never_dropped() {
    assert_refused("1 2 .\nX O .\n. . .", 1, "`format` to sensei");
    assert_refused("X O .\n. . .\n3 1 2", 3, "`format` to sensei");
    assert_refused("a . c d\nX O .\n. . .", 1, "`format` to sensei");
    assert_refused("XO.\n---\n...", 2, "'-' is not a point");
    for text in ["?,?,?\n,,\n?,?,?", "?;?\n;\n?;?", "?\t?\n\t\n?\t?", "| ? ? |\n|     |\n| ? ? |"] {
        assert_refused(text, 2, "only blank cells");
    }
}

#[test]
fn a_comma_is_a_star_point_or_a_separator_but_never_a_guess() {
    assert_reads(". . .\nX , O\n. . .", ".../X.O/...");
    assert_reads("X , O .", "X.O.");
    for (text, as_plain, as_csv) in [("X , O", "X.O", "XO"), ("X.,.O", "X...O", "X..O")] {
        assert_refused(text, 1, "`format` to plain if commas are star points, or to csv");
        assert_eq!(read(text, |options| options.format = Some(Format::Plain)).unwrap(), as_plain);
        assert_eq!(read(text, |options| options.format = Some(Format::Csv)).unwrap(), as_csv);
    }
    assert_refused("...\n.,.\n...", 2, "`format` to plain");
}

#[test]
fn a_hash_beside_coordinates_needs_a_format() {
    for text in ["2  .  #\n1  o  .\n   A  B", "  A B\n2 . #\n1 O ."] {
        assert!(read(text, |_| ()).unwrap_err().to_string().contains("`format` to sgfmill"));
        assert_eq!(read(text, |options| options.format = Some(Format::Sgfmill)).unwrap(), ".X/O.");
        assert_eq!(read(text, |options| options.format = Some(Format::Plain)).unwrap(), ".#/O.");
    }
}

#[test]
fn two_boards_are_never_merged() {
    let text = "X .\n. .\n\nSecond\n\n. O\n. .\n";
    assert_refused("X .\n. .\n\n. O\n. .\n", 4, "option `game`");
    assert_refused("+--+\n|X.|\n|..|\n+---+\n+---+\n|.O|\n|..|\n+--+", 6, "option `game`");
    assert_eq!(read(text, |options| options.game = Some(2)).unwrap(), ".O/..");
    assert!(read(text, |options| options.game = Some(3)).unwrap_err().to_string().contains("last diagram is number 2"));
    assert_eq!(read("X.\n..\n\n.O\n..", |options| options.format = Some(Format::Plain)).unwrap(), "X./../.O/..");
    assert_reads("X.\n\n..\n.O", "X./../.O");
}

#[test]
fn blank_cells_at_the_edge_are_left_out_only_if_they_cannot_be_empty_points() {
    for (text, line) in [(",X,O\n,O,X", 1), ("X,O,\nO,X,", 1), ("| |X|O|\n| |O|X|", 1), ("X\tO\nO\tX\n\t\n", 3)] {
        assert_refused(text, line, "`format` to csv");
        assert_eq!(read(text, |options| options.format = Some(Format::Csv)).as_deref(), Ok("XO/OX"));
    }
    assert_reads(",X,O\n,O,.", "XO/O.");
}

#[test]
fn boards_of_unequal_height_are_not_merged() {
    assert_refused("X O\nO .\n\n. .\n. .\n. .", 4, "option `game`");
    assert_reads("X O .\n\nO . .\n. . .", "XO./O../...");
}
