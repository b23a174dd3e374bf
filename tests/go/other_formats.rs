//! The diagrams of Sensei's Library, and the boards that Go programs print.

use boardcount::Size;
use boardcount::go::{Board, Format, Point};

use crate::diagrams::{assert_reads, assert_refused, read};

/// A diagram with a whole frame around `rows`.
fn framed(title: &str, rows: &[&str]) -> String {
    format!("$${title}\n$$ +---+\n{}$$ +---+\n", rows.iter().map(|row| format!("$$ | {row} |\n")).collect::<String>())
}

#[test]
fn every_symbol_of_a_sensei_diagram_is_read() {
    assert_reads(framed(" Marks", &["X B # Y Z", "O W @ Q P", ", C S T M", ". b o x ?"]), "XXXXX/OOOOO/...../....?");
    assert_reads("Some prose.\n[go]$$Bc\n$$---\n$$|X.a|\n$$|,O.|\n$$---\n$$ [a|Link]\n$$ {AR A1 B2}[/go]", "X../.O.");
    assert_reads("$$ -----\r\n\r\n$$ | X . |\r\n\r\n$$ | . O |\r\n\r\n$$ -----", "X./.O");
}

#[test]
fn numbered_moves_are_played_with_their_captures() {
    let rows = ["1 2 .", "4 . 3", ". 0 ."];
    assert_reads(framed("", &rows), ".O./O.X/.O.");
    assert_reads(framed(" 3x3", &rows), ".O./O.X/.O.");
    assert_reads(framed("W White first", &rows), ".X./X.O/.X.");
    assert_reads(framed("White first", &rows), ".X./X.O/.X.");
    assert_eq!(read(framed("B", &rows), |options| options.move_number = Some(3)).unwrap(), "XO./..X/...");
    assert_eq!(read(framed("Bm51", &rows), |options| options.move_number = Some(51)).unwrap(), "X../.../...");
    assert_reads(framed(" Ko (2 at a, 5 at 1)", &["1 a .", "4 . 3", ". . 12"]), "XO./O.X/..O");
    assert_reads(framed("", &["1 O .", "O . ."]), "XO./O..");
}

#[test]
fn a_side_without_a_frame_goes_on() {
    let dead = |text: &str| {
        let board: Board = text.parse().unwrap();
        assert_eq!((board.size(), board.free_points()), (Size::new(19, 19), 0));
        board.dead_groups().map(|group| board.point_name(group.stones[0]).unwrap()).collect::<Vec<_>>()
    };
    assert!(dead("$$ +----\n$$ | . . O\n$$ | . O X\n$$ | . . O").is_empty());
    assert!(dead("$$ X O\n$$ O X").is_empty());
    assert_eq!(dead("$$ +----\n$$ | X O\n$$ | O X"), ["A19"]);
    assert_eq!(dead("$$ X O |\n$$ O X |\n$$ ----+"), ["T1"]);
    assert_reads("$$4\n$$ | X O\n$$ ----", "..../..../..../XO..");
    assert_reads("$$ -----\n$$ | X O . |", "XO./.../...");
}

#[test]
fn a_blank_line_parts_two_diagrams_that_are_open_at_the_bottom() {
    for start in ["$$ The second\n$$ ---", "$$ ---"] {
        let two = format!("$$ ---\n$$ | X . |\n\n{start}\n$$ | . O |");
        assert_refused(&two, 4, "option `game`");
        for (game, rows) in [(1, "X./.."), (2, ".O/..")] {
            assert_eq!(read(&two, |options| options.game = Some(game)).unwrap(), rows);
        }
    }
}

#[test]
fn a_faulty_sensei_diagram_is_refused_with_its_line() {
    assert_refused("$$ . N .\n$$ . . .", 1, "'N' is not a point");
    assert_refused("$$B\n$$ | . . .\n$$ | . .", 3, "has 2 points");
    assert_refused("$$ | . . |\n$$ | . .", 2, "frame is not the same");
    assert_refused("$$ | . . |\n| X O |\n$$ | . . |", 2, "does not start with $$");
    assert_refused("$$ | . . | _ | . . |", 1, "several boards");
    assert_refused("$$B . X O\n$$ . . .", 2, "but line 1 has 4");
    assert_refused(&format!("$$ {}", ". ".repeat(53)), 1, "at most 52");
    let two = framed(" One", &["X ."]) + &framed(" Two", &[". O"]);
    assert_refused(&two, 5, "option `game`");
    assert_eq!(read(&two, |options| options.game = Some(2)).unwrap(), ".O");
    assert_eq!(read("---\n|1 . 2|\n---", |options| options.format = Some(Format::Sensei)).unwrap(), "X.O");
}

const GNU_GO: &str = "= \n   A B C\n 3 . X . 3\n 2 . + O 2     WHITE (O) has captured 0 stones\n \
    1 X . . 1     BLACK (X) has captured 2 stones\n   A B C\n\n";
const LEELA_ZERO: &str = "\nPasses: 0            Black (X) Prisoners: 0\nWhite (O) to move    White (O) Prisoners: 0\n\n   \
    a b c \n 3 . X .  3\n 2 . + O  2\n 1(X). .  1\n   a b c \n\nHash: 1A2B Ko-Hash: 3C4D\n\nBlack time: 01:00:00\n";
const KATAGO: &str = "= MoveNum: 3 HASH: 0123ABCD\n   A B C\n 3 . X1.\n 2 . . O2\n 1 X3. .\nNext player: White\n\
    Rules: {\"ko\":\"POSITIONAL\",\"komi\":7.5}\nB stones captured: 0\nW stones captured: 0\n";
const SGFMILL: &str = "3  .  #  .\n2  .  .  o\n1  #  .  .\n   A  B  C";

#[test]
fn the_boards_of_go_programs_are_read() {
    let formats = [Format::GnuGo, Format::LeelaZero, Format::KataGo, Format::Sgfmill];
    for (text, format) in [GNU_GO, LEELA_ZERO, KATAGO, SGFMILL].into_iter().zip(formats) {
        assert_eq!(read(text, |options| options.format = Some(format)).unwrap(), ".X./..O/X..");
        assert_eq!(format.to_string().parse(), Ok(format));
    }
    for text in [GNU_GO, LEELA_ZERO, KATAGO, KATAGO.split_once('\n').unwrap().1] {
        assert_reads(text, ".X./..O/X..");
        assert_reads(text.replace('\n', "\r\n"), ".X./..O/X..");
        assert_reads(text.replace(' ', "\u{a0}"), ".X./..O/X..");
    }
}

/// Leela Zero leaves no space between a bracket and a number of two digits.
#[test]
fn a_last_move_beside_a_long_row_number_is_read() {
    let row = |number| if number == 10 { "10 . .(O)10\n".into() } else { format!("{number:2} . . . {number:2}\n") };
    let board: Board = (1..=11).rev().map(row).collect::<String>().parse().unwrap();
    assert_eq!((board.size(), board.get((2, 1))), (Size::new(3, 11), Some(Point::White)));
}

#[test]
fn a_printed_board_that_is_cut_or_doubled_is_refused() {
    assert_refused(&KATAGO.replace(" 2 . . O2\n", ""), 4, "row 2 is missing");
    assert_refused(&KATAGO.replace(" 1 X3. .\n", ""), 5, "row 1 is missing");
    assert_refused(&KATAGO.replace(" 3 . X1.", ". X ."), 3, "has no number");
    assert_refused(&KATAGO.replace("B C", "B C D"), 2, "4 column letters");
    assert_refused(&GNU_GO.replace('+', "#"), 4, "point 2: '#'");
    let two = GNU_GO.to_owned() + &GNU_GO.replace('+', "O");
    assert_refused(&two, 9, "option `game`");
    assert_eq!(read(&two, |options| options.game = Some(2)).unwrap(), ".X./.OO/X..");
}
