//! SGF, read and written.

use boardcount::ErrorKind;
use boardcount::go::{Board, Point};
use rand::RngExt;

use crate::brute_force::{has_liberty, random_board};
use crate::common::seeded;
use crate::diagrams::{assert_reads, assert_refused, read};
use crate::open_board;

#[test]
fn sgf_names_the_size_and_the_stones() {
    assert_eq!("X.#\n.XO".parse::<Board>().unwrap().to_sgf().unwrap(), "(;FF[4]GM[1]SZ[3:2]AB[aa][bb]AW[cb]DD[ca])");
    assert!((".".repeat(26) + "X").parse::<Board>().unwrap().to_sgf().unwrap().contains("AB[Aa]"));
    assert_eq!(".".repeat(53).parse::<Board>().unwrap().to_sgf().unwrap_err().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn a_written_board_reads_back() {
    let mut random = seeded(10);
    for board in (0..300).map(|_| random_board(&mut random, 7, 20)).chain([open_board(52, 52)]) {
        assert_eq!(board.to_sgf().unwrap().parse(), Ok(board));
    }
}

#[test]
fn games_are_read_as_programs_save_them() {
    for text in [
        &b"(;GM[1]FF[4]SZ[3]AB[aa:ba]AW[cc])"[..],
        b"\xef\xbb\xbf ( ; AB [ba:aa] SZ [ 3 ]\r\n; W [cc] ; B[] ; W[tt] )\r\n",
        b"From: a player\nSubject: a game (my first)\n\n(;SZ[3];B[aa];W[cc];B[ba])\n-- \nA signature",
        b"(;SZ[3]C[a \\] and a (;B[cb\\]) \\\\];B[aa](;W[cc](;B[ba])(;B[bb]))(;W[bb]))",
        b"(;GaMe[1]SiZe[3]AddBlack[aa][ba][bb]AW[];AddEmpty[bb];White[cc])",
        b"(;SZ[3]AP[an editor]AB[aa][ba]AW[cc]DD[ac:bc])",
        b"(;CA[ISO-8859-1]SZ[3]PB[J\xfcrgen \xe9];B[aa];W[cc];B[ba])",
        b"(;CA[Shift_JIS]SZ[3]PB[\x83\x5c];B[aa]C[\x83\x5d!];W[cc];B[ba])",
        b"(SZ[3]PB[\x83\x5c];B[aa](;W[cc];B[ba]))",
        "(;CA[gb2312]SZ[3]PB[柯];B[aa];W[cc];B[ba])".as_bytes(),
    ] {
        assert_reads(text, "XX./.../..O");
    }
    assert_eq!("(;)".parse::<Board>().unwrap().points(), [Point::Empty; 361]);
    assert_eq!("(;SZ[21];B[tt])".parse::<Board>().unwrap().get((19, 19)), Some(Point::Black));
}

#[test]
fn options_choose_the_game_and_the_move() {
    let text = "(;SZ[2]AW[bb];B[aa];W[ba];B[];W[ab])\n(;SZ[1:2];B[ab])";
    for (move_number, rows) in ["../.O", "X./.O", "XO/.O", "XO/.O", ".O/OO"].into_iter().enumerate() {
        assert_eq!(read(text, |options| options.move_number = Some(move_number)).unwrap(), rows);
    }
    assert_eq!(read(text, |options| options.game = Some(2)).unwrap(), "./X");
    assert!(read(text, |options| options.move_number = Some(5)).unwrap_err().to_string().contains("is number 4"));
    assert!(read(text, |options| options.game = Some(3)).unwrap_err().to_string().contains("last game is number 2"));
    assert!(read("X.", |options| options.move_number = Some(1)).unwrap_err().to_string().contains("no moves"));
}

/// Random moves also land on stones, and kill their own groups.
#[test]
fn moves_capture_as_the_specification_says() {
    let (mut random, mut captured) = (seeded(11), 0);
    for _ in 0..40 {
        let (mut game, mut expected) = (String::from("(;SZ[4]"), "(;SZ[4])".parse::<Board>().unwrap());
        for (name, colour, enemy) in [("B", Point::Black, Point::White), ("W", Point::White, Point::Black)].repeat(30) {
            let (x, y) = (random.random_range(0..4u8), random.random_range(0..4u8));
            game += &format!(";{name}[{}{}]", char::from(b'a' + x), char::from(b'a' + y));
            expected.set((x.into(), y.into()), colour).unwrap();
            for losing in [enemy, colour] {
                let is_dead =
                    |place: &_| expected.get(*place) == Some(losing) && !has_liberty(&expected, *place, &mut vec![]);
                for place in (0..16).map(|index| (index % 4, index / 4)).filter(is_dead).collect::<Vec<_>>() {
                    expected.set(place, Point::Empty).unwrap();
                    captured += 1;
                }
            }
            assert_eq!(format!("{game})").parse(), Ok(expected.clone()), "{game}");
        }
    }
    assert!(captured > 200, "{captured}");
}

#[test]
fn a_faulty_game_is_refused_with_its_place() {
    assert_refused("(;SZ[3]\n;B[aa]\n;W[dd])", 3, "move 2: \"dd\" is not a point of the 3x3 board");
    assert_refused("(;SZ[3]AB[aa:b])", 1, "\"b\" is not a point");
    assert_refused("(;\nGM[4])", 2, "another game than Go");
    assert_refused("(;SZ[53])", 1, "from 1 to 52");
    assert_refused("(;B[aa]\n;W[bb]", 2, "before the )");
    assert_refused("(;B[aa]\rC[cut\nshort", 2, "before the ]");
    assert_refused("(;B[aa]w[bb])", 1, "\"w\" is not a property");
    assert_refused("(;C[a]b] ;B[aa])", 1, "\"b\" is not a property");
    assert_refused("X O .\n(;B[aa])", 1, "`format` to sgf");
    assert_refused(&format!("(;{})", ";B[aa]".repeat(20_001)), 1, "at most 20000");
    assert_eq!(read("(;B[zz])", |_| ()).unwrap_err().offset(), Some(3));
}

#[test]
fn deep_variations_take_no_stack() {
    assert_reads(format!("(;SZ[2];B[aa]{}{})", "(;C[]".repeat(1_000_000), ")".repeat(1_000_000)), "X./..");
}
