//! Boards as text.

use boardcount::ErrorKind;
use boardcount::go::Board;

use crate::brute_force::random_board;
use crate::common::seeded;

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
        "\"X\";\"?\";\"O\"\n\".\";\"#\";\"?\"",
        "My corner problem, 2024\nX\t?\tO\n.\t#\t?\nBlack to live",
        "```\nX?O\n.#?\n```",
        "Ko\nX?O\n.#?",
        "   A B C\n 2 X ? O 2\n 1 . # ? 1\n   A B C",
        "  0 1 2\n0 X ? O\n1 . # ?",
        "+-------+\n| X ? O |\n| . # ? |\n+-------+",
    ] {
        assert_eq!(text.parse::<Board>().map(|board| board.to_string()), Ok("X ? O\n. # ?".into()), "{text:?}");
    }
}

#[test]
fn a_faulty_diagram_is_refused_with_its_place() {
    for (text, cause) in [
        ("", "no row of points"),
        ("9x9", "no row of points found, as line 1 is \"9x9\""),
        ("???\n??", "line 2 has 2 points, but line 1 has 3"),
        ("???\r\n?Z?\r\n", "line 2, point 2: 'Z'"),
        ("ZZ?\n???", "line 1, point 1: 'Z'"),
        ("???\n@ @ @", "line 2, point 1: '@'"),
        ("???\nsome words\n???", "line 2, point 1: 's'"),
        ("0 X .\n0 X .", "line 2: the numbers at the ends"),
        ("X . 0\n0 . X", "line 2: the numbers at the ends"),
        ("???\n???\n???  <- the edge", "line 3: a remark stands beside"),
        ("top edge: ? ? ?\n? ? ?\n? ? ?", "line 1: a remark stands beside"),
        ("Box\n???\n???", "line 1: \"Box\" could be a caption"),
        (". . . .\n. , X .", "write . for a star point"),
        ("X 0 X\nX . X", "line 1, point 2: '0'"),
    ] {
        let error = text.parse::<Board>().unwrap_err();
        assert!(error.kind() == ErrorKind::Parse && error.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn sgf_names_the_size_and_the_stones() {
    assert_eq!("X.#\n.XO".parse::<Board>().unwrap().to_sgf().unwrap(), "(;FF[4]GM[1]SZ[3:2]AB[aa][bb]AW[cb]DD[ca])");
    assert!((".".repeat(26) + "X").parse::<Board>().unwrap().to_sgf().unwrap().contains("AB[Aa]"));
    assert_eq!(".".repeat(53).parse::<Board>().unwrap().to_sgf().unwrap_err().kind(), ErrorKind::InvalidArgument);
}
