//! Tables of results and of conversion distances: their files, their lookups and their lists.

use std::fs;
use std::ops::ControlFlow;

use boardcount::draughts::endgame::{
    GameResult, ListOptions, Listed, Materials, Property, Report, Sample, Selection, TableKind, Tables, Wdl,
};
use boardcount::draughts::{Bitboards, Board, Colour, Outcome, Variant};
use boardcount::{Bytes, Control, ErrorKind};
use itertools::Itertools;
use tempfile::tempdir;

use crate::oracle::positions;
use crate::{contents, variant};

fn selection(materials: &str, kind: TableKind) -> Selection {
    Selection { materials: materials.parse().unwrap(), kind }
}

fn build(tables: &Tables, variant: Variant, materials: &str, kind: TableKind) -> Report {
    tables.build_selection(variant, selection(materials, kind), &Control::new()).unwrap().pop().unwrap()
}

#[test]
fn results_agree_with_distances_on_boards_of_every_width() {
    for (name, size, material) in
        [("killer", "8x8", "KMvKM"), ("international", "14x14", "KMvK"), ("turkish", "17x17", "KvM")]
    {
        let (tables, variant) = (Tables::in_memory(), variant(name, size));
        let [distances, results] =
            [TableKind::Distance, TableKind::Conversion].map(|kind| build(&tables, variant, material, kind));
        let counts = |report: Report| [report.white_to_move, report.black_to_move].map(|side| (side.wins, side.losses));
        assert_eq!(counts(results), counts(distances));
        let sample = Sample { share: 0.02, seed: 1 };
        assert!(
            tables.verify(variant, selection(material, TableKind::Conversion), sample, &Control::new()).unwrap() > 0
        );
    }
}

#[test]
fn published_figures_come_out() {
    let (tables, english) = (Tables::in_memory(), variant("english", "8x8"));
    // Ed Gilbert's longest wins and losses up to the first capture. A loss is a ply longer than the win that follows
    // it.
    for (material, longest) in [("KKvK", 34), ("KKKvK", 13), ("KKvKK", 19), ("KKKvKK", 49)] {
        let report = build(&tables, english, material, TableKind::Conversion);
        let win = [report.white_to_move, report.black_to_move].map(|side| side.longest.map_or(0, |win| win.plies));
        assert!([longest, longest - 1].contains(win.iter().max().unwrap()), "{material} {win:?}");
    }
    let white = build(&tables, Variant::default(), "KMvKM", TableKind::Results).white_to_move;
    assert_eq!([white.wins, white.draws, white.losses], [882_645, 3_568_953, 26_562]);
}

#[test]
fn walingas_ending_is_won_only_without_the_king_move_limit() {
    let (tables, control, frisian) = (Tables::in_memory(), &Control::new(), variant("frisian", "10"));
    let mut without_limit = frisian;
    without_limit.rules.king_move_limit = false;
    let plies = |variant| crate::value(&tables, variant, "W:W28,K46:BK43").plies();
    assert_eq!([plies(without_limit), plies(frisian)], [Some(39), None]);
    tables.verify(frisian, selection("KMvK", TableKind::Distance), Sample::default(), control).unwrap();
}

#[test]
fn files_depend_neither_on_the_threads_nor_on_the_order_of_building() {
    let (english, folders) = (variant("english", "8x8"), [tempdir().unwrap(), tempdir().unwrap()]);
    let [first, second] = folders.each_ref().map(|folder| Tables::open(folder).unwrap());
    first.build_selection(english, selection("KMvMM", TableKind::Conversion), &Control::new().with_threads(1)).unwrap();
    build(&second, english, "KMvM", TableKind::Results);
    for kind in [TableKind::Results, TableKind::Conversion] {
        second.build_selection(english, selection("KMvMM", kind), &Control::new().with_threads(3)).unwrap();
    }
    assert!(contents(folders[0].path()) == contents(folders[1].path()));
}

#[test]
fn damage_anywhere_gives_an_error_and_never_a_wrong_value() {
    let (folder, variant) = (tempdir().unwrap(), variant("english", "6x6"));
    build(&Tables::open(&folder).unwrap(), variant, "KvM", TableKind::Conversion);
    let boards = Colour::BOTH.map(|mover| positions(variant, "KvM".parse().unwrap(), mover)).concat();
    let look_up = || {
        let database = Tables::open(&folder).unwrap().database(variant).unwrap();
        let both = |position: Bitboards| Ok((database.wdl(&position)?, database.conversion_distance(&position)?));
        boards.iter().map(|board| both(board.position().bitboards().unwrap())).collect::<boardcount::Result<Vec<_>>>()
    };
    let sound = look_up().unwrap();
    for extension in ["results", "conversion"] {
        let path = folder.path().join(format!("english-6x6-KvM.{extension}"));
        let bytes = fs::read(&path).unwrap();
        let flipped =
            (0..bytes.len()).step_by(7).map(|at| [&bytes[..at], &[bytes[at] ^ 0x10], &bytes[at + 1..]].concat());
        for damaged in flipped.chain([Vec::new(), bytes[..bytes.len() - 1].to_vec()]) {
            fs::write(&path, damaged).unwrap();
            let error = look_up().unwrap_err();
            assert!(error.kind() == ErrorKind::CorruptFile && error.to_string().contains(extension), "{error}");
        }
        fs::write(&path, bytes).unwrap();
    }
    assert_eq!(look_up().unwrap(), sound);
}

#[test]
fn verifying_finds_a_table_of_other_rules() {
    let (folder, killer, international) =
        (tempdir().unwrap(), variant("killer", "6x6"), variant("international", "6x6"));
    let (tables, control) = (Tables::open(&folder).unwrap(), &Control::new());
    for variant in [killer, international] {
        build(&tables, variant, "KKvK", TableKind::Distance);
    }
    let path = |name| folder.path().join(format!("{name}-6x6-KKvK.table"));
    let (wrong, right) = (fs::read(path("killer")).unwrap(), fs::read(path("international")).unwrap());
    // The two descriptions have the same length, so the one's header fits the other's values.
    let header = right.windows(5).position(|text| text == b"KKvK\n").unwrap();
    let mut forged = [&wrong[..32], &right[32..header], &wrong[header..wrong.len() - 4]].concat();
    forged.extend(crc32fast::hash(&forged).to_le_bytes());
    fs::write(path("international"), forged).unwrap();
    let error =
        tables.verify(international, selection("3", TableKind::Distance), Sample::default(), control).unwrap_err();
    assert!(error.to_string().contains("there is no table"), "{error}");
    let error =
        tables.verify(international, selection("KKvK", TableKind::Distance), Sample::default(), control).unwrap_err();
    assert!(error.kind() == ErrorKind::Failed && error.to_string().contains("but its moves give"), "{error}");
}

#[test]
fn a_database_needs_no_room_for_blocks_and_refuses_impossible_positions() {
    let (tables, english) = (Tables::in_memory(), variant("english", "8x8"));
    assert_eq!(tables.database(english).unwrap().pieces(), 0);
    build(&tables, english, "KvK", TableKind::Distance);
    assert!(tables.database(english).unwrap_err().to_string().contains("only distances"));
    build(&tables, english, "3", TableKind::Results);
    build(&tables, english, "KKvKK", TableKind::Results);
    tables.set_cache_size(Bytes(0));
    let database = tables.database(english).unwrap();
    let wdl = |white, black, kings| database.wdl(&Bitboards::new(white, black, kings, Colour::White));
    assert_eq!(database.pieces(), 3);
    assert_eq!(wdl(3 << 13, 1 << 5, 3 << 13 | 1 << 5), Ok(Some(Wdl::Win)));
    assert_eq!(wdl(0, 1, 0), Ok(Some(Wdl::Loss)));
    assert_eq!(wdl(15 << 20, 15, 0), Ok(None));
    for (white, black, kings, cause) in
        [(1 << 32, 1, 0, "square 33"), (16, 16, 0, "both colours"), (16, 1, 2, "no colour"), (1, 16, 0, "crowning row")]
    {
        assert!(wdl(white, black, kings).unwrap_err().to_string().contains(cause));
    }
    assert_eq!(tables.database(variant("canadian", "12")).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn an_adjudicated_line_wins_within_the_count() {
    let (english, control, mut wins) = (variant("english", "8x8"), &Control::new(), 0);
    let [with_distances, with_conversions] = [Tables::in_memory(), Tables::in_memory()];
    build(&with_conversions, english, "KKMvK", TableKind::Conversion);
    for (fen, idle) in
        itertools::iproduct!(["W:WK14,K15:BK6", "B:WK32,K28,29:BK1", "W:WK4,30:BK5"], (40..80).step_by(3))
    {
        let mut board = Board::from_fen(english, &format!("{fen}:H{idle}")).unwrap();
        let found = with_distances.adjudicate(&board, control).unwrap();
        assert_eq!(found.ruling.result, with_conversions.result(&board).unwrap(), "{fen} {idle}");
        assert_eq!(found.ruling.plies.unwrap_or(0) as usize, found.line.len());
        assert_ne!(found.without_draw_rules.result, Some(GameResult::Draw));
        for played in &found.line {
            assert_eq!(board.outcome(), None);
            board.play(played).unwrap();
        }
        assert_eq!(board.outcome() == Some(Outcome::Win(Colour::White)), found.ruling.result != Some(GameResult::Draw));
        wins += usize::from(!found.line.is_empty());
    }
    assert!((10..42).contains(&wins));
}

#[test]
fn an_adjudicated_line_avoids_the_positions_that_would_draw_by_repetition() {
    let (english, with_conversions) = (variant("english", "8x8"), Tables::in_memory());
    build(&with_conversions, english, "KKvK", TableKind::Conversion);
    for tables in [Tables::in_memory(), with_conversions] {
        let mut board = Board::from_fen(english, "B:WK14,K18:BK6").unwrap();
        board.play_text("6-1 18-15 1-6 15-18 6-1 18-15 1-6").unwrap();
        let line = tables.adjudicate(&board, &Control::new()).unwrap().line;
        assert_eq!(line.len(), 21);
        for played in &line {
            assert_eq!(board.outcome(), None);
            board.play(played).unwrap();
        }
        assert_eq!(board.outcome(), Some(Outcome::Win(Colour::White)));
    }
}

/// Only the crowning wins, because any move of the king is the last that the count allows.
#[test]
fn a_move_into_a_missing_table_leaves_the_result_unknown() {
    let (folder, small) = (tempdir().unwrap(), variant("english", "6x6"));
    let board = Board::from_fen(small, "W:W4,K18:B9:H79").unwrap();
    assert_eq!(Tables::in_memory().adjudicate(&board, &Control::new()).unwrap().ruling.result, Some(GameResult::Win));
    build(&Tables::open(&folder).unwrap(), small, "KMvM", TableKind::Results);
    fs::remove_file(folder.path().join("english-6x6-KKvM.results")).unwrap();
    let too_small_to_build = Control::new().with_threads(1).with_memory(Bytes(10 << 10));
    let found = Tables::open(&folder).unwrap().adjudicate(&board, &too_small_to_build).unwrap();
    assert_eq!(found.ruling.result, None);
    assert!(found.best_moves().all(|best| best.crowns));
}

#[test]
fn lists_hold_what_a_lookup_of_every_position_finds() {
    let (tables, variant, material) = (Tables::in_memory(), variant("international", "6x5"), "KvKM".parse().unwrap());
    let list = |property| {
        let mut found: Vec<Listed> = Vec::new();
        let receiver = &mut |listed| {
            found.push(listed);
            ControlFlow::Continue(())
        };
        tables.list(variant, material, &ListOptions::new(property), &Control::new(), receiver).unwrap();
        found.into_iter().map(|listed| listed.fen).sorted().collect_vec()
    };
    let longest = list(Property::LongestWin);
    let report = build(&tables, variant, "KvKM", TableKind::Distance);
    assert_eq!(
        longest.len() as u64,
        [report.white_to_move, report.black_to_move].map(|side| side.longest.unwrap().positions).iter().sum::<u64>()
    );
    let zugzwangs = list(Property::MutualZugzwang);
    let (database, boards) =
        (tables.database(variant).unwrap(), Colour::BOTH.map(|mover| positions(variant, material, mover)).concat());
    let wdl = |board: &Board, mover| {
        database.wdl(&Bitboards { mover, ..board.position().bitboards().unwrap() }).unwrap().unwrap()
    };
    let matching = |holds: &dyn Fn(&Board) -> bool| {
        boards.iter().filter(|board| holds(board)).map(Board::fen).sorted().collect_vec()
    };
    for value in Wdl::ALL {
        assert_eq!(list(Property::Value(value)), matching(&|board| wdl(board, board.mover()) == value));
    }
    let is_zugzwang = |board: &Board| {
        board.mover() == Colour::White && wdl(board, Colour::White).result() < -wdl(board, Colour::Black).result()
    };
    assert!(!zugzwangs.is_empty() && zugzwangs == matching(&is_zugzwang));
}

#[test]
fn the_estimated_memory_is_enough() {
    let (english, folder) = (variant("english", "8x8"), tempdir().unwrap());
    for (tables, kind) in itertools::iproduct!([Tables::in_memory(), Tables::open(&folder).unwrap()], TableKind::ALL) {
        let selection = Selection { materials: Materials::UpTo(4), kind };
        let estimate = tables.estimate(english, selection, &Control::new().with_memory(Bytes(1))).unwrap();
        assert_eq!(estimate.tables, 23);
        tables.build_selection(english, selection, &Control::new().with_memory(estimate.memory)).unwrap();
    }
}
