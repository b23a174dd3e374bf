//! Positions as tools save them and people type them.

use boardcount::Control;
use boardcount::mines::{self, Board, Cell, DeduceOptions, Format, GridStyle, ReadOptions};

use crate::brute;
use crate::common::seeded;
use crate::corpus::{board_of, records};

const CLEAN: &str = "4x3x3\n01HH\n02FH\n01HH\n";

#[track_caller]
fn assert_refused(text: &str, mines: Option<usize>, cause: &str) {
    let error = Board::parse(text, mines).expect_err(text);
    let message = error.to_string();
    assert!(message.contains(cause), "{message}");
    if let Some(line) = message.strip_prefix("line ").and_then(|rest| rest.split([':', ',', ' ']).next()) {
        assert_eq!(error.line(), line.parse().ok());
    }
}

#[track_caller]
fn read(text: &str, format: Option<Format>, symbols: &str) -> String {
    let options = ReadOptions { format, symbols: symbols.parse().unwrap(), ..ReadOptions::default() };
    Board::parse(text, &options).unwrap().to_string()
}

#[test]
fn spellings_of_one_position() {
    for (text, mines) in [
        ("\u{feff}4x3x3\r\n01HH\r\n02FH\r\n01HH\r\n\r\n", None),
        ("4X3X3\r01hh\r02fh\r01hh", None),
        ("4x3x3\n01mh\n02Mh\n01hm\nGame created by Minesweeper coach vsn 1.05\n", None),
        ("4x3x3\n01?H\n02OH\n01HH", None),
        ("My hard game, move 12\n\n 4 x 3 x 3\n0 1 # #\n\n0 2 ! #\n0 1 # #  ", None),
        ("4x3x3,,,\n0,1,?,?\n0,2,F,?\n0,1,?,?\n,,,\n", None),
        ("\"0\";\"1\";\"U\";\"U\"\n0;2;F;U\n0;1;U;U", Some(3)),
        ("# Game\n0\t1\tH\tH\n0\t2\tF\tH\n0\t1\tH\tH\nwhat now?", Some(3)),
        ("Expert\n|0|1|■|■|\n|0|2|🚩|■|\n|0|1|■|■|", Some(3)),
        ("Game of 2027\n01HH\n02FH\n01HH", Some(3)),
        ("4x3x3\n,0,1,H,H,\n,0,2,F,H,\n,0,1,H,H,", None),
        ("```\n01HH\n02FH\n01HH\n```", Some(3)),
        ("4x3x9\n01xx\n02Fx\n01xx", Some(3)),
        ("4x3\n01xx\n02Fx\n01xx", Some(3)),
        ("01..\n02!?\n01..\n\n", Some(3)),
        ("0 1 _ _\n\n0 2 F _\n\n0 1 _ _", Some(3)),
        ("0️⃣1️⃣⬜⬜\n0️⃣2️⃣🚩⬜\n0️⃣1️⃣⬜⬜", Some(3)),
        ("0️⃣ 1️⃣ ⬛ ⬛\n0️⃣ 2️⃣ 🚩 ⬛\n0️⃣ 1️⃣ ⬛ ⬛", Some(3)),
        ("| 0 | 1 | H | H |\n|---|---|---|---|\n| 0 | 2 | F | H |\n| 0 | 1 | H | H |", Some(3)),
        ("Hmm?\n4x3x3\n01HH\n02FH\n01HH\nHmm", None),
    ] {
        assert_eq!(Board::parse(text, mines).map(|board| board.to_string()).as_deref(), Ok(CLEAN), "{text}");
    }
}

#[test]
fn minesweepr_text() {
    let mut expected: Board = CLEAN.parse().unwrap();
    expected.trust_flags();
    assert_eq!(expected.get((2, 1)), Some(Cell::Mine));
    assert_eq!(expected.to_string().parse().as_ref(), Ok(&expected));
    for text in [".1xx\n.2*x\n01xx\n", ".1xx .2*x .1xx"] {
        assert_eq!(Board::parse(text, Some(3)).as_ref(), Ok(&expected));
    }
    assert_eq!(Board::parse("1x2x1\nxxxxx", Some(2)).unwrap().to_string(), "5x2x2\n1H2H1\nHHHHH\n");
}

#[test]
fn disputed_symbols_are_refused_by_name() {
    assert_refused("4x2x1\n11..\n11..", None, "line 2, cell 3: '.' is ambiguous");
    assert_refused("11..\n11..", Some(1), "name it with the option `symbols`, like '.=covered'");
    assert_refused("01x..\n012..", Some(2), "`format` to minesweepr, or `symbols`");
    assert_refused("⬛1⬜\n⬛1⬜", Some(1), "line 1, cell 1");
    assert_refused("01HX\n01HH", Some(1), "'X' is ambiguous");
    assert_refused("4x2x1\n01*H\n01HH", None, "'*' is ambiguous");
    assert_refused("O1HH\nO1HH", Some(1), "'O' is ambiguous");
    assert_refused("0 1 10 10\n0 1 10 10", Some(1), "line 1: \"10\" is not one cell");
    assert_refused("0,1,,H\n0,1,H,H", Some(1), "line 1: cell 3 is empty");
}

#[test]
fn what_could_be_part_of_the_grid_is_never_dropped() {
    for text in ["H,1,,\nH,1,,", ",1,\n,H,", ",1,H,H\r\n,1,H,H\r\n", "0\t1\t\n0\t1\t"] {
        assert_refused(text, Some(1), "line 1 begins or ends with an empty cell");
    }
    for (text, line) in [
        ("01HH\n01HH\n01HH  <- here", 3),
        ("0 1 H H top row\n0 1 H H\n0 1 H H", 1),
        ("01HH\nnext -> 01HH\n01HH", 2),
        ("4x2x2\n01HH is the top\n01HH", 2),
    ] {
        assert_refused(text, Some(2), &format!("line {line}: a remark stands beside the cells"));
    }
    assert_refused("  A B C\n1 1 H H\n2 H H H", Some(2), "line 1: row numbers would pass for cells");
}

#[test]
fn a_header_in_another_form_is_named_as_the_cause() {
    for header in ["4 3 2", "3,4"] {
        assert_refused(&format!("{header}\n01HH\n02FH\n01HH"), Some(3), "line 1: write a header as");
    }
    assert_refused("3x4x3\n01HH\n02FH\n01HH", None, "the width comes first");
}

#[test]
fn a_damaged_grid_is_refused_at_its_line() {
    assert_refused("4x2x2\n 1HH\n01HH", None, "4 wide. If a space is a cell, say what that means, with blank=0");
    assert_refused("4x3x3\n01HH\n02F\n01HH", None, "line 3: the row has 3 cells, but the board is 4 wide");
    assert_refused("01H\n02FH\n01HH", Some(3), "line 1: the row has 3 cells");
    assert_refused("01HZ\n02FH\n01HH", Some(3), "line 1, cell 4: 'Z' is not a known symbol");
    assert_refused("0,#N/A,H,H\n0,2,F,H\n0,1,H,H", Some(3), "line 1: \"#N/A\" is not one cell");
    assert_refused("01HH\n02FH\n01ab", Some(3), "line 3, cell 3");
    assert_refused("4x3x3\n01HH\n02FH", None, "line 1: the header says 4x3, but 2 rows follow");
    assert_refused("4x2x3\n01HH\n02FH\n01HH", None, "line 4: one row too many");

    assert_refused("", None, "holds no grid");
    assert_refused("99999999999x99999999999x1\nH", None, "1 to 4000000 cells");
    assert_refused(&"?\n".repeat(5_000_000), Some(1), "the text is too long");
    assert_refused("0x3x1\n", None, "1 to 4000000 cells");
}

#[test]
fn named_symbols_and_formats_settle_any_doubt() {
    assert_eq!(read("_1x?\n_12?", None, "_=0, x=flag"), "4x2\n01FH\n012H\n");
    assert_eq!(read("0 1 10 -1\n0 1 10 10", None, "10=covered,-1=mine"), "4x2\n01HI\n01HH\n");
    assert_eq!(read("🟦1️⃣🟩\n🟦1️⃣🟩", None, "🟦=0,🟩=covered"), "3x2\n01H\n01H\n");
    assert_eq!(read(",,\n,1,1\n,1,H\n", None, "blank=0"), "3x3\n000\n011\n01H\n");
    assert_eq!(read("| |1| |\n|1|1| |", None, "blank=covered"), "3x2\nH1H\n11H\n");
    assert_eq!(read("  1#\n  1#\n", None, "blank=0"), "4x2\n001H\n001H\n");
    assert_eq!(read("0.x\n0.x", Some(Format::Minesweepr), ""), "3x2\n00H\n00H\n");
    assert_eq!(read("Hmm\n1HH\n\n1HH", Some(Format::Grid), ""), "3x3\nHHH\n1HH\n1HH\n");
    for (text, format) in [("1HH", Format::Mine), ("1HH", Format::Minesweepr), ("1 H H", Format::Printed)] {
        let error = Board::parse(text, ReadOptions { format: Some(format), ..ReadOptions::default() }).unwrap_err();
        assert_eq!(error.line(), Some(1), "{error}");
    }
    for symbols in ["x", "x=9", "x=flag,x=0", "a b=0"] {
        assert!(symbols.parse::<mines::Symbols>().is_err(), "{symbols}");
    }
}

#[test]
fn empty_rows_and_cells_are_refused() {
    assert_refused("3x2x1\n,,\n1,H,H", None, "and line 2 is empty: say what that means, with blank=0");
    assert_refused("3x1x1\n,1,H", None, "line 2: the row begins or ends with an empty cell");
    assert_refused("1,H,H\n,,\n1,H,H", Some(1), "line 2: all cells of this row are empty");
    assert_refused(",,\n1,H,H", Some(1), "line 1: all cells of this row are empty");
    assert_refused("1\tH\n\t\n", Some(1), "line 2: all cells of this row are empty");
    for text in ["| |1|H|\n| |1|H|", "|H|1||\n|H|1||", " |1|H\n |1|H", "| 1H|\n| 1H|"] {
        assert_refused(text, Some(1), "line 1 begins or ends with an empty cell");
    }
}

#[test]
fn a_word_is_not_taken_for_a_row() {
    assert_refused("Hmm\n1HH\nHHH", Some(1), "line 1: this may be a row or a title");
    assert_refused("1??\n???\nHuh", Some(1), "line 3: this may be a row or a title");
    assert_eq!(read("....\n????\n1221\n0000", None, ""), "4x4\nHHHH\nHHHH\n1221\n0000\n");
}

#[test]
fn a_word_of_any_length_gets_the_blame() {
    for word in ["Hmm", "Hmmm", "Hmmmm"] {
        let rows = "01HH\n01HH\n01HH\n";
        assert_refused(&format!("{word}\n{rows}"), Some(2), "line 1: this may be a row or a title");
        assert_refused(&format!("{rows}{word}"), Some(2), "line 4: this may be a row or a title");
        assert_refused(&format!("4x3x2\n{word}\n{rows}"), None, "line 2: this may be a row or a title");
    }
    assert_refused("4x2x2\nHHH\n01HH\n01HH", None, "line 2: the row has 3 cells");
}

#[test]
fn a_square_that_may_be_the_zero_is_refused() {
    for row in ["⬜1️⃣❓❓", "□1??", "⬜️1️⃣⬛️⬛️", "■1##", "□1■■"] {
        let (text, square) = ([row; 2].join("\n"), row.chars().next().unwrap());
        assert_refused(&text, Some(1), &format!("line 1, cell 1: '{square}' may be the zero"));
        assert_refused(&format!("4x2x1\n{text}"), None, "`symbols`");
        assert_eq!(read(&text, None, &format!("{square}=0")), "4x2\n01HH\n01HH\n");
    }
    let options = ReadOptions { symbols: "x=covered".parse().unwrap(), ..ReadOptions::default() };
    assert!(Board::parse("□1xx", options).unwrap_err().to_string().contains("may be the zero"));
    for (text, symbols) in [("□1□□", ""), ("H1??", ""), ("□1??", "□=covered")] {
        assert_eq!(read(text, None, symbols), "4x1\nH1HH\n");
    }
    assert_eq!(read("01□?", None, ""), "4x1\n01HH\n");
}

#[test]
fn a_frame_is_no_part_of_the_board() {
    for text in [
        "+-+-+-+-+\n|0|1|H|H|\n+-+-+-+-+\n|0|2|F|H|\n+-+-+-+-+\n|0|1|H|H|\n+-+-+-+-+\n",
        "+----+\n|01HH|\n|02FH|\n|01HH|\n+----+",
        " +=========+\r\n | 0 1 - - |\r\n | 0 2 F - |\r\n | 0 1 - - |\r\n +=========+\r\n",
        "┌─┬─┬─┬─┐\n│0│1│H│H│\n├─┼─┼─┼─┤\n│0│2│F│H│\n├─┼─┼─┼─┤\n│0│1│H│H│\n└─┴─┴─┴─┘",
        "╔════╗\n║01■■║\n║02⚑■║\n║01■■║\n╚════╝",
    ] {
        assert_eq!(Board::parse(text, Some(3)).unwrap().to_string(), CLEAN);
        assert_eq!(read(&format!("4x3x3\n{text}"), None, ""), CLEAN);
        for gap in ["\n", "\n\n"] {
            assert_refused(&[text.trim_end(); 2].join(gap), Some(3), "a second board");
        }
    }
    assert_eq!(read("┌───┐\n│ 1#│\n│ 1#│\n└───┘", None, "blank=0"), "3x2\n01H\n01H\n");
    assert_refused("+--+\n1111\n0000", Some(2), "line 1, cell 1: '+'");
    assert_eq!(read("+--+\n1111\n0000", None, "+=flag"), "4x3\nFHHF\n1111\n0000\n");
}

#[test]
fn a_remark_of_digits_is_no_second_board() {
    for remark in ["\n50/50?", "50/50", "\n50-50?!"] {
        assert_eq!(read(&format!("01HH\n01HH\n{remark}\n"), None, ""), "4x2\n01HH\n01HH\n");
    }
    assert_refused("01HH\n01HH\n\n33/67?", Some(1), "line 4: this may be a remark or a damaged row");
    assert_eq!(read("4x2\n01HH\n01HH\n\n33/67?", None, ""), "4x2\n01HH\n01HH\n");
}

#[test]
fn a_second_board_is_refused() {
    for (text, line) in [
        ("1HH\nHHH\n\n2HH\nHHH", 4),
        ("1HH\n\nHHH\n\n\n2HH\n\nHHH", 6),
        ("3x2x1\n1HH\nHHH\n\n3x2x2\n2HH\nHHH", 5),
        ("3x2x1\n1HH\nHHH\nAnd then:\n2HH\nHHH", 5),
        ("3x2x1\n1HH\nHHH\n2HHH\nHHHH", 4),
        ("1HH\nHHH\n3x2x2\n2HH\nHHH", 3),
        ("1HH\nHHH\nAnd later on\n2HH\nHHH", 3),
    ] {
        assert_refused(text, Some(1), &format!("line {line}: "));
        assert_refused(text, Some(1), " board");
    }
}

#[test]
fn printed_marks_are_read_without_their_axes() {
    assert_eq!(read(" . 1 50%\n . 1 50%\n 1 2 ok\n * 1 <1%", None, ""), "3x4\n01H\n01H\n12H\nI1H\n");
    assert_refused("    0   1\n0   1 50%\n2   1 50%", Some(1), "line 3: row 1 should stand here");
}

#[test]
fn whatever_is_written_reads_back() {
    let (control, mut random) = (Control::new(), seeded(1));
    let small = std::iter::repeat_with(|| brute::random_board(&mut random, 16)).take(500);
    let wide = Board::new("1003x2".parse().unwrap(), 7).unwrap();
    for board in small.chain(records("typical.jsonl").iter().step_by(10).map(board_of)).chain([wide]) {
        let mut part = board.clone();
        part.set_mines(None);
        for board in [&board, &part] {
            assert_eq!(board.to_string().parse().as_ref(), Ok(board));
        }
        let solution = mines::solve(&board, &control).unwrap();
        let deduction = mines::deduce(&part, &DeduceOptions::default(), &control).unwrap();
        for style in [80, 12, 1].map(|columns| GridStyle { columns, ..GridStyle::default() }) {
            let read = mines::solve(&solution.grid(style).to_string().parse().unwrap(), &control).unwrap();
            assert_eq!(
                (read.layouts(&control), read.safe_cells()),
                (solution.layouts(&control), solution.safe_cells())
            );
            let read: Board = deduction.grid(style).to_string().parse().unwrap();
            let again = mines::deduce(&read, &DeduceOptions::default(), &control).unwrap();
            assert_eq!((read.mines(), again.safe_cells()), (None, deduction.safe_cells()));
        }
    }
}
