//! Reading collections of games as people and programs save them.

use std::io::Read;
use std::time::Duration;

use boardcount::draughts::pdn::{Entry, GameRecord, Item, MAX_GAME_SIZE, Reader};
use boardcount::draughts::{Board, ReadOptions, Variant};
use boardcount::{Bytes, CancelToken, Control, ErrorKind};
use itertools::Itertools;

use crate::board;

pub fn entries(input: impl Read, variant: Option<Variant>) -> Vec<Entry> {
    Reader::new(input, &ReadOptions { variant }, Control::new()).try_collect().unwrap()
}

/// The one game of `text`. An empty `variant` leaves the choice to its tags.
#[track_caller]
pub fn record(variant: &str, text: impl AsRef<[u8]>) -> GameRecord {
    let [entry] = entries(text.as_ref(), variant.parse().ok()).try_into().expect("one game");
    entry.record.unwrap()
}

/// For each game of `text`, its moves, or the message that refuses it.
fn summary(text: &str) -> Vec<String> {
    let moves = |record: GameRecord| record.moves().map(|recorded| record.move_text(recorded)).join(" ");
    entries(text.as_bytes(), None)
        .into_iter()
        .map(|entry| entry.record.map_or_else(|error| error.to_string(), moves))
        .collect()
}

#[test]
fn games_as_people_write_them() {
    for (variant, text, plies, fen) in [
        ("", "[GameType \"25\"] 1. g3-f4 d6-e5 2. f4:d6 c7:e5 *", 4, "W:W21-23,25-32:B1-5,7-9,11,12,15"),
        ("", "[FEN \"W:WK4:B13,20,32,37\"] 1. 4x31x15 *", 1, "B:WK15:B32"),
        ("english", "[FEN \"B:W14,23,32:B4,9\"] 1. 9x18 18x27 2. 32x23 4-8 *", 3, "W:W23:B8"),
        ("english", "[FEN \"B:W14,23,32:B4,9\"] 1. 9x18 1. 18x27 32x23", 2, "B:W23:B4"),
        (
            "",
            "[Variant \"American/English\"] 1. g3-h4 d6-e5 2. a3-b4 e5-f4 3. e3xg5 h6xf4 *",
            6,
            "W:W17,20,22,25-32:B1-9,11,19",
        ),
        ("", "[FEN \"W:WK4:B13,20,32,37\"] 1. 4x15 32-38", 2, "W:WK15:B38"),
        ("", "[FEN \"W::.\"]", 0, "W:W:B"),
        ("russian", "gh4 de5 ab4 ef4", 4, "W:W17,20,22,23,25-32:B1-9,11,12,19"),
        ("russian", "1.cd4 fe5 2.d:f6 g:e5", 4, "W:W21,23-32:B1-7,9,10,12,15"),
        ("", "[Result \"7-3\"] 1. 35-30 17-21 2. 30-25 7-3", 3, "B:W25,31-34,36-50:B1-16,18-21"),
        ("", "1. 35-30 17-21 2. 30-25 4-6", 3, "B:W25,31-34,36-50:B1-16,18-21"),
        ("", "[Result \"2-8\"] [FEN \"B:W45:B2\"] 2-7 45-40 2-8", 2, "B:W40:B7"),
        ("", "[FEN \"B:W45:B2\"] 2-8", 1, "W:W45:B8"),
        ("", "[Result \"1+ - 1-\"] 1. 32-28 1+ - 1-", 1, "B:W28,31,33-50:B1-20"),
        ("", "[FEN \"?:W45:B2\"] 1... 2-7 *", 1, "W:W45:B7"),
        ("", "[FEN \"\"] [GameType \"?\"] [Variant \"\"] 01. 32 - 28 17-\n21 ½-½", 2, "W:W28,31,33-50:B1-16,18-21"),
        ("", "1. 32-28 /FEN \"W::\"/ 37-32 /FEN \"B:W45:B2\"/ 2-7", 3, "W:W45:B7"),
        ("", "\u{feff}My games, 2023-2024\r\r[Event \"a\"]\r1.32-28*\r", 1, "B:W28,31,33-50:B1-20"),
    ] {
        let game = record(variant, text);
        assert_eq!((game.plies(), game.fen()), (plies, Board::from_fen(*game.variant(), fen).unwrap().fen()), "{text}");
        let mut played = Board::new(*game.variant()).unwrap();
        played.play_text(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!([played.fen(), game.board().unwrap().fen()], [game.fen(), game.fen()], "{text}");
    }
}

#[test]
fn tags_choose_the_variant_unless_one_is_given() {
    for (tags, expected) in [
        ("[GameType \"21\"]", "english"),
        ("[gametype \"22,W,8,8,N2\"]", "italian"),
        ("[GameType \"20,W,12,10,N2\"]", "20,W,12,10,N2,0"),
        ("[Variant \"Frysk!\"]", "frysk"),
        ("[Variant \"From Position\"]", "international"),
        ("[Variant \"Standard\"] [GameType \"26\"]", "brazilian"),
        ("[GameType \"20\"] [Variant \"Antidraughts\"]", "losing"),
        ("[Site \"PlayOK\"] [GameType \"20,W,10,10,N1,0\"]", "international"),
        ("[GameType \"20,W,10,10,N1,0\"] 1. 32-28", "international"),
        ("[GameType \"20,W,10,10,N1,0\"] 1. 19-23", "20,W,10,10,N1,0"),
    ] {
        assert_eq!(Ok(*record("", tags).variant()), expected.parse(), "{tags}");
    }
    assert_eq!(record("pool", "[GameType \"0\"] 11-15").variant().name, "pool");
    assert!(summary("[GameType \"0\"] 1. e4")[0].contains("option `variant`"));
    let refusal = &summary("1. 11-15 22-18 2. 15x22")[0];
    assert!(refusal.contains("legal in pool, english: give the option `variant`"), "{refusal}");
}

#[test]
fn two_games_are_never_merged() {
    for text in [
        "1. 32-28 19-24 [Event \"b\"] 1. 31-27",
        "1. 32-28 19-24 * 1. 31-27",
        "1. 32-28 19-24* 1. 31-27",
        "1. 32-28 19-24 2-0 31-27",
        "1. 32-28 19-24\n\n1. 31-27",
        "17. 32-28 19-24 1. 31-27",
        "1. 32-28 19-24 4-6 1. 31-27",
    ] {
        assert_eq!(summary(text), ["32-28 19-24", "31-27"], "{text}");
        let error = Board::new(Variant::default()).unwrap().play_text(text).unwrap_err();
        assert!(error.to_string().contains("one game"), "{text}: {error}");
    }
    let problems = "[Event \"a\"] [FEN \"W:W31:B1\"] [Event \"b\"] [FEN \"W:W32:B1\"]\n\n[FEN \"W:W33:B1\"]";
    let fens = entries(problems.as_bytes(), None).into_iter().map(|entry| entry.record.unwrap().fen());
    assert_eq!(fens.collect_vec(), ["W:W31:B1", "W:W32:B1", "W:W33:B1"]);
    assert!(summary(" \n% only a remark\n*").is_empty());
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_read() {
    for (bad, cause) in [
        ("1. 32-28\n19-25 *", "line 6: ply 2: move \"19-25\""),
        ("1. 32-28 (1. 31-27\n31-26) *", "line 6: ply 2: move \"31-26\""),
        ("1. 32-28\n{never closed *", "line 6: \"{never closed *\" is not closed"),
        ("1. 32-28 (1. 31-27 *", "line 5: \"(1. 31-27 *\" is not closed"),
        ("1. 32-28 ) *", "closes no variation"),
        ("[White \"open\n[Black \"b\"]\n1. 32-28 *", "line 5: \"[White"),
        ("[FEN \"W:W4:B20\"] *", "line 5: FEN: a White man cannot stand"),
        ("[FEN \"?:W31:B1\"] *", "ambiguous"),
        ("[FEN \"W:WK4:B13,20,32,37\"] 4x15 *", "ambiguous"),
        ("[FEN \"W:WK4:B13,20,32,37\"] 4x15 1-6 *", "ambiguous"),
        ("1. 32-28 resigns *", "\"resigns\""),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("[Event \"a\"]\n32-28 *\n\n[Event \"b\"]\n{bad}\n\n[Event \"c\"]\n{{fine}} 31-27 *\n");
            let text = text.replace('\n', line_end);
            let [first, refusal, last] = summary(&text).try_into().unwrap_or_else(|games| panic!("{games:?}"));
            assert!(refusal.starts_with("game 2, ") && refusal.contains(cause), "{refusal}");
            assert_eq!([first, last], ["32-28", "31-27"]);
            assert_eq!(entries(text.as_bytes(), None)[1].tags()[0].text(), "b");
        }
    }
    let error = entries(&b"32-28 *\n31-27 1-9 *"[..], None).remove(1).record.unwrap_err();
    assert_eq!((error.kind(), error.line(), error.offset()), (ErrorKind::Illegal, Some(2), Some(14)));
}

#[test]
fn everything_in_a_game_can_be_reached() {
    let game = record(
        "",
        b"[White \"R\xe9n\\\"e\"] 1. 32-28!? {[%clk 1:05:03] \xff} $14 (1. 31-27 (1. 33-29)) 19-23 1-1 {agreed}",
    );
    assert_eq!((game.tag("white").unwrap().value(), &*game.tags()[0].text()), (&b"R\xe9n\"e"[..], "R\u{fffd}n\"e"));
    let words = game.items().iter().map(|item| match item {
        Item::Move(recorded) => format!("{}.{}{}", recorded.number(), recorded.played(), recorded.mark()),
        Item::Comment(bytes) => format!("{}", bytes.len()),
        other => format!("{other:?}"),
    });
    assert_eq!(
        words.format(" ").to_string(),
        "1.32-28!? 16 Glyph(14) VariationStart 1.31-27 VariationStart 1.33-29 VariationEnd VariationEnd 1.19-23 6"
    );
    assert_eq!((game.result(), game.clocks()), (Some(&b"1-1"[..]), vec![Some(Duration::from_secs(3903)), None]));
    assert_eq!(game.board_at(1).unwrap().position(), board("international", "B:W28,31,33-50:B1-20").position());
    assert!(game.board_at(3).unwrap_err().to_string().contains("the game has 2"));
}

/// The reader takes its input in large pieces, whose ends here fall on every byte of a game in turn.
#[test]
fn where_the_input_is_cut_changes_nothing() {
    let games = "[Event \"a\"]\r\n[Result \"4-6\"]\r\n1. 32 - 28 {x\r\n[y \"z\"]} 17-21 4-6\r\n\r\n[Event \"b\"] 31-27 1-1 {c}\r\n9-1 *";
    let facts = |padding: usize| {
        let text = " ".repeat(padding) + games;
        entries(text.as_bytes(), None).into_iter().map(|entry| (entry.line, entry.record)).collect_vec()
    };
    let whole = facts(0);
    assert_eq!(
        whole.iter().map(|(line, record)| (*line, record.is_ok())).collect_vec(),
        [(1, true), (6, true), (7, false)]
    );
    for cut in 0..=games.len() {
        assert_eq!(facts((1 << 16) - cut), whole, "cut at {cut}");
    }
}

#[test]
fn the_size_limit_is_for_a_game() {
    let limit = MAX_GAME_SIZE.0 as usize;
    let game = |bytes: usize| format!("[Event \"a\"]\n32-28 {{{}}} *\n\n", "long\n".repeat(bytes / 5));
    let text = [limit - 100, limit + 100, 3 * limit, 10].map(game).concat();
    let games = entries(text.as_bytes(), None);
    let outcomes = games.iter().map(|entry| entry.record.as_ref().map(GameRecord::plies).map_err(|error| error.kind()));
    assert_eq!(
        outcomes.collect_vec(),
        [Ok(1), Err(ErrorKind::InvalidArgument), Err(ErrorKind::InvalidArgument), Ok(1)]
    );
    assert_eq!(games[3].line, text.lines().count() - 4);
    assert!(games[1].to_pdn().unwrap_err().to_string().contains("limit of 4M"));

    let text =
        "[Event \"a\"]\n32-28 {open\n".to_owned() + &format!("[Event \"{}\"]\n*\n", "b".repeat(1 << 20)).repeat(5);
    let games = summary(&text);
    assert!(games.len() == 6 && games[0].contains("not closed"), "{games:?}");
}

/// Any cost beyond linear would take hours here.
#[test]
fn a_megabyte_of_any_one_thing_is_read_in_one_pass() {
    let units = [
        "(",
        "()",
        "{",
        "{}",
        "[",
        "[a \"",
        "[a \"\\\"]",
        "[a \"b\"]\n\n",
        "/",
        "1.",
        "1-",
        " ",
        "!",
        "*",
        "%\n",
        "x ",
        "\n[a \"b\"] {",
    ];
    for unit in units.into_iter().chain(["47-42 1-7 42-47 7-1 ", "(47-41)", "/FEN \"W::\"/", "{}\n[b \"\"]"]) {
        let text = format!("[FEN \"W:WK47:BK1\"] 47-42 1-7 42-47 7-1 47-42 {}", unit.repeat((1 << 20) / unit.len()));
        assert!(Reader::new(text.as_bytes(), &ReadOptions::default(), Control::new()).map(Result::unwrap).count() > 0);
    }
}

#[test]
fn a_reader_keeps_to_its_control_and_can_skip_games() {
    let text = "32-28 * 9-1 * 31-27 *";
    let reader = |text: &'static [u8], control| Reader::new(text, &ReadOptions::default(), control);
    assert_eq!(reader(text.as_bytes(), Control::new()).game(3), Ok(record("", "31-27")));
    for (number, cause) in [(0, "count from 1"), (2, "game 2, line 1"), (9, "number of games is 3")] {
        assert!(reader(text.as_bytes(), Control::new()).game(number).unwrap_err().to_string().contains(cause));
    }
    assert!(reader(b"\xff\xfe1\0", Control::new()).game(1).unwrap_err().to_string().contains("UTF-16"));
    let long = "{}".repeat(1 << 20).leak().as_bytes();
    assert_eq!(
        reader(long, Control::new().with_memory(Bytes(8 << 20))).game(1).unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );
    let token = CancelToken::new();
    token.cancel();
    let mut cancelled = reader(text.as_bytes(), Control::new().with_cancel(token));
    assert!(cancelled.next().unwrap().is_err() && cancelled.next().is_none());
}

#[test]
fn of_two_clock_times_a_move_gets_its_own_side_s() {
    let text = "[FEN \"B:W32:B19\"] 1. 19-24 {[%clock W0:01:00 b0:02:00]} 32-28 {[%clk w0:00:50 b0:02:00]} *";
    let game = Reader::new(text.as_bytes(), &ReadOptions::default(), Control::new()).game(1).unwrap();
    assert_eq!(game.clocks(), [120, 50].map(|seconds| Some(Duration::from_secs(seconds))));
}

#[test]
fn assessments_and_bare_clocks_are_kept_as_comments() {
    let game = record("", "1. 32-28 [%clk 0:01:00] 19-23 [1:00] +/- 2. 28x19 (1.59) = 14x23 -+ *");
    assert_eq!(
        String::from_utf8(game.to_pdn()).unwrap().split_whitespace().join(" "),
        "1. 32-28 {[%clk 0:01:00]} 1... 19-23 {[1:00]} {+/-} 2. 28x19 {(1.59)} {=} 2... 14x23 {-+} *"
    );
}

#[test]
fn a_word_after_a_move_number_is_a_move_before_it_is_a_result() {
    assert!(summary("[FEN \"W:W9,40:B20\"] 1. 40-35 20-25 2. 9-1")[0].contains("ply 3: move \"9-1\""));
    assert_eq!(summary("[FEN \"W:W8:B45\"] [Result \"8-2\"] 1. 8-2"), ["8-2"]);
    assert_eq!(summary("[Result \"8-2\"] 1. 32-28 19-23 2. 8-2"), ["32-28 19-23"]);
}

#[test]
fn tags_and_comments_stay_with_their_own_game() {
    let written = |text: &str| {
        let pdn = |entry: Entry| String::from_utf8(entry.to_pdn().unwrap()).unwrap().split_whitespace().join(" ");
        entries(text.as_bytes(), None).into_iter().map(pdn).collect_vec()
    };
    assert_eq!(
        written("[Event \"a\"]\n1. 32-28 *\n{on time}\n\n{new}\n[Event \"b\"]\n*"),
        ["[Event \"a\"] 1. 32-28 {on time} *", "[Event \"b\"] {new} *"]
    );
    assert_eq!(
        written("[Event \"a\"]\n\n[White \"y\"]\n[Event \"b\"]\n1. 31-27 *"),
        ["[Event \"a\"] *", "[White \"y\"] [Event \"b\"] 1. 31-27 *"]
    );
}
