//! Tables on disk.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use boardcount::draughts::endgame::{Tables, Value};
use boardcount::draughts::{Board, Colouring, Kings, Variant};
use boardcount::{Bytes, Control, ErrorKind};
use itertools::Itertools;
use tempfile::tempdir;

use crate::{build, contents, value, variant};

fn built(variant: Variant, material: &str, threads: usize) -> Vec<(String, Vec<u8>)> {
    let (folder, control) = (tempdir().unwrap(), Control::new().with_threads(threads));
    Tables::open(&folder).unwrap().build(variant, material.parse().unwrap(), &control).unwrap();
    contents(folder.path())
}

#[test]
fn files_do_not_depend_on_the_threads() {
    let english = variant("english", "8x8");
    assert!(built(english, "KMvKM", 1) == built(english, "KMvKM", 5));
}

#[test]
fn a_folder_keeps_different_games_apart() {
    let folder = tempdir().unwrap();
    let usual = variant("international", "7x7");
    let mut short_kings = usual;
    short_kings.rules.kings = Kings::Short;
    let variants = [usual, usual.with_colouring(Colouring::Opposite), short_kings, variant("thai", "7x7")];
    let reports = variants.map(|variant| build(&Tables::open(&folder).unwrap(), variant, "KKvK"));
    assert!(reports.iter().map(|report| report.white_to_move.wins).all_unique());
    for (variant, report) in variants.into_iter().zip(reports) {
        assert_eq!(Tables::open(&folder).unwrap().check(variant, &Control::new()).unwrap().last(), Some(&report));
    }
}

#[test]
fn value_builds_nothing_and_sees_what_is_built() {
    let folder = tempdir().unwrap();
    let tables = Tables::create(folder.path().join("new/deeper")).unwrap();
    let board = Board::from_fen(Variant::default(), "W:W33:B2").unwrap();
    assert_eq!(tables.value(&board), Ok(None));
    build(&tables.clone(), Variant::default(), "MvM");
    assert_eq!(tables.value(&board), Ok(Some(Value::Win(17))));
    assert_eq!(Tables::open(folder.path().join("absent")).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn builds_in_one_folder_take_turns() {
    let (folder, english) = (tempdir().unwrap(), variant("english", "8x8"));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| build(&Tables::open(&folder).unwrap(), english, "MMvM"));
        }
    });
    assert!(contents(folder.path()) == built(english, "MMvM", 1));
}

#[test]
fn bad_files_are_refused_by_name() {
    const NAME: &str = "international-6x6-KKvK.table";
    let (folder, small) = (tempdir().unwrap(), variant("international", "6x6"));
    let expected = value(&Tables::open(&folder).unwrap(), small, "W:WK1,K2:BK18");
    let board = Board::from_fen(small, "W:WK1,K2:BK18").unwrap();
    let good = fs::read(folder.path().join(NAME)).unwrap();
    let refuse = |bytes: &[u8], cause: &str| {
        fs::write(folder.path().join(NAME), bytes).unwrap();
        let tables = Tables::open(&folder).unwrap();
        let errors = [
            tables.value(&board).unwrap_err(),
            tables.probe(&board, &Control::new()).unwrap_err(),
            tables.build(small, "KKKvK".parse().unwrap(), &Control::new()).unwrap_err(),
            tables.check(small, &Control::new()).unwrap_err(),
        ];
        for error in errors {
            let message = error.to_string();
            assert!(
                error.kind() == ErrorKind::CorruptFile && message.contains(NAME) && message.contains(cause),
                "{error}"
            );
        }
    };
    for length in [0, 5, 30, 200, good.len() - 1] {
        refuse(&good[..length], "truncated");
    }
    refuse(&[&good[..], b"\n"].concat(), "damaged");
    refuse(b"[Event \"A game\"]", "not an endgame table");
    for place in (0..good.len()).step_by(37).chain([16, good.len() - 1]) {
        let mut damaged = good.clone();
        damaged[place] ^= 4;
        refuse(
            &damaged,
            if place == 16 {
                "version 5"
            } else if place > 40 {
                "checksum"
            } else {
                "table"
            },
        );
    }
    refuse(&built(variant("killer", "6x6"), "KKvK", 1)[0].1, "kings=killer");
    refuse(&built(variant("international", "4x9"), "KKvK", 1)[0].1, "4x9");
    refuse(&built(small, "KvK", 1)[0].1, "material: KvK");

    fs::write(folder.path().join(NAME), good).unwrap();
    assert_eq!(Tables::open(&folder).unwrap().value(&board), Ok(Some(expected)));
}

/// A faulty writer can checksum its faults. They may give an error, but no panic and no endless line.
#[test]
fn damage_under_a_right_checksum_is_survived() {
    let (folder, small) = (tempdir().unwrap(), variant("english", "4x4"));
    let example = build(&Tables::open(&folder).unwrap(), small, "KvK").white_to_move.longest.unwrap().fen;
    let board = Board::from_fen(small, &example).unwrap();
    let (name, good) = contents(folder.path()).remove(0);
    let mut refusals = 0;
    for place in 0..good.len() - 4 {
        let mut body = good[..good.len() - 4].to_vec();
        body[place] ^= 0xA5;
        body.extend(crc32fast::hash(&body).to_le_bytes());
        fs::write(folder.path().join(&name), body).unwrap();
        let tables = Tables::open(&folder).unwrap();
        for error in
            [tables.probe(&board, &Control::new()).err(), tables.check(small, &Control::new()).err()].iter().flatten()
        {
            assert_eq!(error.kind(), ErrorKind::CorruptFile, "{error}");
            refusals += 1;
        }
    }
    assert!(refusals > good.len());
}

/// English two kings against one, built in `folder` and partly read, with some of its positions and their values.
fn open_tables(folder: &Path) -> (Tables, Vec<(Board, Value)>) {
    let (english, in_memory) = (variant("english", "8x8"), Tables::in_memory());
    let tables = Tables::open(folder).unwrap();
    build(&tables, english, "KKvK");
    let boards = (3..=30).map(|square| Board::from_fen(english, &format!("W:WK{square},K{}:BK1", square + 1)).unwrap());
    let known = boards.map(|board| (board.clone(), value(&in_memory, english, &board.fen()))).collect_vec();
    assert_eq!(tables.value(&known[0].0), Ok(Some(known[0].1)));
    (tables, known)
}

const OPEN_TABLE: &str = "english-8x8-KKvK.table";

#[test]
fn changing_an_open_table_gives_an_error_until_it_is_whole_again() {
    let folder = tempdir().unwrap();
    let (path, (tables, known)) = (folder.path().join(OPEN_TABLE), open_tables(folder.path()));
    let good = fs::read(&path).unwrap();
    let foreign = built(variant("italian", "8x8"), "KKvK", 1).remove(0).1;
    for bad in [Vec::new(), good[..good.len() / 2].to_vec(), foreign] {
        fs::write(&path, bad).unwrap();
        std::thread::sleep(Duration::from_millis(1));
        for (board, _) in &known {
            for error in [tables.value(board).unwrap_err(), tables.probe(board, &Control::new()).unwrap_err()] {
                assert!(error.kind() == ErrorKind::CorruptFile && error.to_string().contains(OPEN_TABLE), "{error}");
            }
        }
        fs::write(&path, &good).unwrap();
        known.iter().for_each(|(board, value)| assert_eq!(tables.value(board), Ok(Some(*value))));
    }
}

/// The file keeps its length and its time, so only the checksums of its pages can tell.
#[test]
fn an_unseen_change_to_an_open_table_never_gives_a_wrong_value() {
    let folder = tempdir().unwrap();
    let (path, (tables, known)) = (folder.path().join(OPEN_TABLE), open_tables(folder.path()));
    let (mut bytes, time) = (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap());
    bytes.iter_mut().skip(2000).for_each(|byte| *byte = !*byte);
    fs::write(&path, bytes).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    let mut errors = 0;
    for (board, value) in &known {
        match tables.value(board) {
            Ok(found) => assert_eq!(found, Some(*value)),
            Err(error) => errors += u32::from(error.to_string().contains("overwritten")),
        }
    }
    assert!(errors > 0);
}

#[test]
fn a_deleted_table_is_built_again() {
    for was_damaged in [false, true] {
        let folder = tempdir().unwrap();
        let (path, (tables, known)) = (folder.path().join(OPEN_TABLE), open_tables(folder.path()));
        let (board, value) = &known[5];
        for by_probe in [true, false] {
            if was_damaged {
                fs::write(&path, "").unwrap();
                assert!(tables.check(*board.variant(), &Control::new()).unwrap_err().to_string().contains("delete it"));
            }
            fs::remove_file(&path).unwrap();
            std::thread::sleep(Duration::from_millis(1));
            match by_probe {
                true => assert_eq!(tables.probe(board, &Control::new()).unwrap().value, *value),
                false => drop(build(&tables, *board.variant(), "KKvK")),
            }
            assert!(path.exists() && tables.value(board) == Ok(Some(*value)));
        }
    }
}

#[test]
fn a_probe_needs_no_room_for_pages() {
    let folder = tempdir().unwrap();
    let (tables, known) = open_tables(folder.path());
    for (board, value) in &known {
        assert_eq!(tables.probe(board, &Control::new().with_memory(Bytes(1000))).unwrap().value, *value);
    }
}

#[test]
fn a_callback_that_starts_another_build_gets_an_error() {
    let (folder, nested) = (tempdir().unwrap(), std::sync::OnceLock::new());
    let tables = Tables::open(&folder).unwrap();
    let control = Control::new().with_progress(|progress| {
        if progress.stage.starts_with("solving") {
            nested.get_or_init(|| tables.build(variant("english", "6x6"), "KvK".parse().unwrap(), &Control::new()));
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    tables.build(Variant::default(), "MMMvMM".parse().unwrap(), &control).unwrap_err();
    assert_eq!(nested.get().unwrap().as_ref().unwrap_err().kind(), ErrorKind::InvalidArgument);
    build(&tables, variant("english", "6x6"), "KvK");
}
