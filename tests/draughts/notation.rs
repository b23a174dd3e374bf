//! Positions and moves as people and other programs write them.

use boardcount::draughts::{Board, Duplicates, Square, Variant};
use boardcount::{ErrorKind, Size};
use itertools::Itertools;

use crate::common::seeded;
use crate::{board, generated};

fn start() -> Board {
    Board::new(Variant::default()).unwrap()
}

#[test]
fn every_form_of_a_fen() {
    for fen in [
        "W:W31,K32:B1.",
        "[FEN \"W:W31,K32:B1\"]",
        "\"W:W31,K32:B1.\"",
        "w:w31,k32:b1",
        "W: W31, K32: B1",
        "\u{feff} W : W 31 K 32 : B 1\r\n",
        "W:_W31,_K32:_B1",
        "W:B1:WK32,31",
        "W:W31,K32:B1:H0:F1",
        "W:W31,K32:B1:H0:F1:+0+0",
        "W:W31,K32,:B01",
        "W:W31-31,K32:B1",
        "W:Wb4,Kd4:Bb10",
        "Problem 7: W:W31,K32:B1",
        "W:W:W31,K32:B1",
    ] {
        assert_eq!(board("international", fen).fen(), "W:W31,K32:B1", "{fen}");
    }
    for (fen, standard) in [
        ("W:WK31-33:B1", "W:WK31,K32,K33:B1"),
        ("B:W50:B", "B:W50:B"),
        ("B:W50", "B:W50:B"),
        ("W:B:W31", "W:W31:B"),
        ("W:B:W31:B1", "B:W31:B1"),
    ] {
        assert_eq!(board("international", fen).fen(), standard);
    }
    for fen in ["W:Wa1,c3,Kf8:Bb6,h8", "w:wa1,c3,kf8:bb6,h8", "W:WA1,C3,KF8:BB6,H8", "W:W29,22,K3:B9,4"] {
        assert_eq!(board("russian", fen).fen(), "W:WKf8,c3,a1:Bh8,b6", "{fen}");
    }
}

#[test]
fn impossible_positions_are_refused_by_their_square() {
    for (fen, cause) in [
        ("W:W55:B1", "no square 55"),
        ("W:W0:B1", "no square 0"),
        ("W:W31:B31", "square 31 holds two"),
        ("W:W31,31:B1", "square 31 holds two"),
        ("W:W4:B20", "White man cannot stand on square 4"),
        ("W:Wa2:B1", "a2 is of the colour that is not played"),
        ("W:W35-31:B1", "range"),
        ("W:W31,G22:B1", "unfinished capture"),
        ("?:W31:B1", "unknown"),
        ("W:W31:B1:W32", "twice"),
        ("W:31:B1", "neither a list"),
        ("W:W3ü:B1", "not a square"),
        ("", "side to move"),
    ] {
        let mut board = start();
        let message = board.set_fen(fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
        assert_eq!(board.fen(), start().fen());
    }
}

#[test]
fn an_error_has_the_offset_of_the_part_at_fault() {
    for (fen, offset) in [("W:W31,55:B1", 6), ("“W:W31:B1, K31”", 13), ("W:W31:B1:X", 9), ("?:W31:B1", 0)] {
        assert_eq!(start().set_fen(fen).unwrap_err().offset(), Some(offset), "{fen}");
    }
    assert_eq!(start().play_text("1. 32-28 {é} 19-25").unwrap_err().offset(), Some(14));
}

#[test]
fn the_counters_of_a_fen_take_effect() {
    assert!(board("international", "W:WK46,40:BK1,7:H50:F80").outcome().is_some());
    let king_moves =
        |fen| board("frisian", fen).legal_moves().unwrap().iter().filter(|legal| legal.from.number() == 46).count();
    assert_eq!(king_moves("W:WK46,45:B2:+0+346"), 0);
    assert_eq!(king_moves("W:WK46,45:B2:+3+2"), 9);
}

#[test]
fn a_fen_has_only_the_counters_that_matter() {
    for (variant, fen, moves, expected) in [
        ("international", "W:W31-50:B1-20:H0:F1", "", "W:W31-50:B1-20"),
        ("international", "W:WK46,45:B2,3", "46-41", "B:WK41,45:B2,3"),
        ("international", "W:WK46,45:BK2,3", "46-41", "B:WK41,45:BK2,3:H1"),
        ("international", "W:WK46,45:BK2:H3", "45-40 2-7", "W:W40,K46:BK7:H5"),
        ("losing", "W:WK46:BK2", "46-41", "B:WK41:BK2"),
        ("frisian", "W:WK46,45:B2:+0+346", "", "W:W45,K46:B2:+0+346"),
        ("frisian", "B:W45:BK2,6", "2-7", "W:W45:B6,K7:+107+0"),
        ("russian", "W:WKc1,h2:BKd8,a7:H10", "h2-g3 d8-e7", "W:Wg3,Kc1:Ba7,Ke7:H12:I1"),
        ("russian", "W:WKc1,Ke1,Kg1:BKh8", "c1-a3", "B:WKa3,Ke1,Kg1:BKh8:H1:D1"),
    ] {
        let mut played = board(variant, fen);
        played.play_text(moves).unwrap();
        let plain = board(variant, expected).plain_fen();
        let counters = expected.split(':').skip(3).map(|field| format!(":{field}")).join("");
        assert_eq!(played.fen(), plain + &counters);
    }
}

#[test]
fn what_is_written_reads_back() {
    let random = &mut seeded(5);
    for _ in 0..3000 {
        let board = generated::board(20, random);
        let fen = board.fen();
        assert_eq!(
            Board::from_fen(*board.variant(), &fen).unwrap().key(),
            board.key(),
            "{}",
            generated::describe(&board)
        );
        for duplicates in [Duplicates::Drop, Duplicates::Keep] {
            let named = board.named_moves(duplicates).unwrap();
            assert!(named.iter().map(|(_, text)| text).all_unique(), "{named:?} in {}", generated::describe(&board));
            for (legal, text) in named.iter().take(40) {
                for text in [text, &legal.to_string()] {
                    assert_eq!(board.parse_move(text).as_ref(), Ok(legal), "{text} in {}", generated::describe(&board));
                }
            }
        }
    }
}

/// Move text has a shortcut for the usual form of a quiet move, which `parse_move` does not take.
#[test]
fn any_two_squares_are_played_just_if_they_name_a_move() {
    let (random, mut legal) = (&mut seeded(11), 0);
    for _ in 0..300 {
        let board = generated::board(12, random);
        let starts = board.pieces().map(|(square, _)| square).take(6).collect_vec();
        for (from, to) in starts.into_iter().cartesian_product(board.grid().squares().take(60)) {
            // The `*` keeps a text such as 4-6 from being a result.
            let text = format!("{}-{}", board.grid().name(from), board.grid().name(to));
            let mut played = board.clone();
            let last = played.play_text(&format!("{text} *")).ok().and_then(|()| played.undo());
            assert!(last == board.parse_move(&text).ok() || text == "1-1", "{text} in {}", generated::describe(&board));
            legal += usize::from(last.is_some());
        }
    }
    assert!(legal > 500, "only {legal} moves were legal");
}

#[test]
fn every_form_of_a_move() {
    let two_routes = board("international", "W:WK4:B13,20,32,37");
    assert_eq!(two_routes.move_texts(Duplicates::Drop).unwrap().iter().sorted().join(" "), "4x27x38x15 4x31x42x15");
    for text in [
        "4x27x38x15",
        "4x15x13x20x32",
        "4x15x32x20x13",
        "4x15x32",
        "04x27x38x15!?",
        "4:27:38:15",
        "04273815",
        "4X27X38X15",
        "4x27x15",
        "4x38x15",
    ] {
        assert_eq!(
            two_routes.parse_move(text).unwrap().captured.iter().map(Square::number).collect_vec(),
            [13, 20, 32],
            "{text}"
        );
    }
    let message = two_routes.parse_move("4x15").unwrap_err().to_string();
    assert!(["ambiguous", "4x27x38x15", "4x31x42x15"].iter().all(|part| message.contains(part)), "{message}");

    let russian = board("russian", "W:Wd4,a3:Bc5,h8");
    assert_eq!(russian.move_texts(Duplicates::Drop).unwrap(), ["d4:b6"]);
    for text in ["d4:b6", "d4xb6", "d4b6", "D4-B6", "18x9", "db6", "d:b6", "dxb6"] {
        assert!(russian.parse_move(text).is_ok(), "{text}");
    }
    assert_eq!(board("thai", "W:W15:B18").move_texts(Duplicates::Drop).unwrap(), ["15-22"]);
    assert!(board("international", "W:WK46:B19,37").parse_move("46x28x5").is_ok());
    let wide =
        Board::from_fen("brazilian".parse::<Variant>().unwrap().with_size(Size::new(26, 8)), "W:Wx2:By3").unwrap();
    assert!(["x2xz4", "x2z4"].iter().all(|text| wide.parse_move(text).is_ok()));
}

#[test]
fn an_illegal_move_is_refused_with_the_reason() {
    for (variant, fen, text, reason) in [
        ("international", "W:W28,45:BK33,5", "45-40", "a capture is compulsory: 28x39"),
        ("international", "W:W28,45:B23,13,40", "45x34", "most pieces is compulsory: 28x8"),
        ("international", "W:W28:B23,13", "28x19", "must go on"),
        ("international", "B:WK2,20:B14,15,16", "25-20", "no piece on 25"),
        ("international", "W:W32:B19", "19-23", "White is to move"),
        ("international", "W:W32,28:B1", "32-28", "28 is occupied"),
        ("international", "W:W32:B1", "32-37", "can only play"),
        ("international", "B:W50:B", "50-45", "the game is over"),
        ("frisian", "W:WK46,45:B2:+0+346", "46-41", "three moves in a row"),
    ] {
        let mut board = board(variant, fen);
        let (key, error) = (board.key(), board.play_text(text).unwrap_err());
        assert!(error.kind() == ErrorKind::Illegal && error.to_string().contains(reason), "{text}: {error}");
        assert_eq!(board.key(), key);
    }
}

#[test]
fn every_form_of_a_game() {
    let mut expected = start();
    expected.play_text("32-28 19-23 28x19 14x23").unwrap();
    for text in [
        "1. 32-28 19-23 2. 28x19 14x23 1-1",
        "1.32-28 19-23\r\n2.28x19! 2... 14x23 (?) $7 *",
        "3228,1923,2819,1423",
        "1. 32 - 28 1. ... 19-23 {a (note} 2. 28x19 (2. 37-32 {)} (2. 31-27)) 14x 23",
        "[Event \"A \\\"]\\\" B\"]\n[GameType \"20\"]\n% a remark\n32-28 19-23 28x19 14x23 2-0",
        "/FEN \"B:W28,31,33-50:B1-20.\"/ 19-23 28x19 14x23",
    ] {
        let mut board = start();
        board.play_text(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(board.fen(), expected.fen());
    }
    for (text, cause) in [
        ("32-28 32-28", "ply 2"),
        ("32-28 {open", "not closed"),
        ("32-28 * 19-23", "one game"),
        ("[GameType \"25\"]", "russian"),
        ("[Variant \"Frisian\"] 32-28", "frisian"),
    ] {
        let mut board = start();
        assert!(board.play_text(text).unwrap_err().to_string().contains(cause), "{text}");
        assert_eq!(board.history().len(), 0);
    }
    for name in ["Frisian", "Standard", "From Position"] {
        let mut board = Board::new("frisian".parse().unwrap()).unwrap();
        board.play_text(&format!("[Variant \"{name}\"] 32-28")).unwrap();
        assert_eq!(board.history().len(), 1);
    }
}

#[test]
fn variants_under_their_other_names() {
    for (name, main) in [
        ("Checkers", "english"),
        ("american checkers", "english"),
        ("Portuguese", "spanish"),
        ("normal", "international"),
        ("bt", "breakthrough"),
        ("antidraughts", "losing"),
        ("Russian draughts", "russian"),
        ("frysk!", "frysk"),
        ("28", "spanish"),
        ("[GameType \"30\"]", "turkish"),
    ] {
        assert_eq!(name.parse::<Variant>().unwrap().name, main);
    }
    for tag in [
        "20,W,10,10,N2,0",
        "21,B,8,8,N1,0",
        "22,W,8,8,N2,1",
        "23,B,8,8,N1,0",
        "24,W,8,8,N1,1",
        "25,W,8,8,A0,0",
        "26,W,8,8,A0,0",
        "27,W,12,12,N2,0",
        "28,W,8,8,N1,1",
        "29,W,8,8,A0,0",
        "30,W,8,8,A0,0",
        "31,B,8,8,N2,0",
        "40,W,10,10,N2,0",
        "41,W,10,8,A0,0",
    ] {
        assert_eq!(tag.parse::<Variant>(), tag[..2].parse());
    }
    assert!("chess".parse::<Variant>().unwrap_err().to_string().contains("international"));
    assert_eq!(Variant::all().len(), 17);
}

#[test]
fn start_positions() {
    for (variant, size, fen) in [
        ("english", "8", "B:W21-32:B1-12"),
        ("spanish", "8", "W:W1-12:B21-32"),
        ("thai", "8", "B:W1-8:B25-32"),
        ("turkish", "8", "W:W41-56:B9-24"),
        ("frysk", "10", "W:W46-50:B1-5"),
        ("international", "11x10", "W:W34-55:B1-22"),
        ("international", "10x11", "W:W36-55:B1-20"),
        ("international", "19x10", "W:W58-95:B1-38"),
    ] {
        let variant = variant.parse::<Variant>().unwrap().with_size(size.parse().unwrap());
        assert_eq!(Board::new(variant).unwrap().fen(), Board::from_fen(variant, fen).unwrap().fen());
    }
}
