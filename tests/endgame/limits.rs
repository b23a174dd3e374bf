//! What is refused, and positions that need no table.

use boardcount::draughts::endgame::{Material, Tables, Value};
use boardcount::draughts::{Board, Variant};
use boardcount::{Bytes, CancelToken, Control, ErrorKind};

use crate::{value, variant};

#[track_caller]
fn assert_refused(variant: Variant, material: &str, control: &Control<'_>, kind: ErrorKind, cause: &str) {
    let tables = Tables::in_memory();
    let error = tables.build(variant, material.parse().unwrap(), control).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(cause), "{error}");
    assert_eq!(tables.check(variant, &Control::new()), Ok(Vec::new()), "the refusal came late");
}

#[test]
fn materials_read_as_people_write_them() {
    for text in ["KKMvM", "kkmvm", "MKKVM", " KKM v M\r\n", "KKM vs M", "KKM_v_M", "2KMv1M"] {
        assert_eq!(text.parse::<Material>().unwrap().to_string(), "KKMvM");
    }
    for text in ["", "KK", "Kv", "vK", "0KvK", "KvKvK", "KQvK", "K2vK", "99999KvK", "65535KKvK", "Kv\u{e9}"] {
        assert_eq!(text.parse::<Material>().unwrap_err().kind(), ErrorKind::Parse, "{text}");
    }
}

#[test]
fn a_job_beyond_the_budget_is_refused_with_its_need() {
    let control = &Control::new().with_memory(Bytes(10 << 20));
    for material in ["MMvMM", "KKKKvKKKK", "12Mv12M", "20Mv20M"] {
        assert_refused(Variant::default(), material, control, ErrorKind::OutOfMemory, "needs");
    }
    assert_refused(variant("turkish", "20x20"), "150Kv150M", control, ErrorKind::OutOfMemory, "budget is 10M");
    let error = Tables::in_memory().probe(&Board::new(Variant::default()).unwrap(), control).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
}

#[test]
fn the_stated_need_is_enough() {
    let (english, material) = (variant("english", "8x8"), "KMvKM".parse().unwrap());
    let build = |memory| Tables::in_memory().build(english, material, &Control::new().with_memory(memory));
    let message = build(Bytes(1 << 20)).unwrap_err().to_string();
    build(message.split(' ').skip_while(|word| *word != "needs").nth(1).unwrap().parse().unwrap()).unwrap();
}

#[test]
fn a_probe_leaves_large_jobs_to_build() {
    let board = Board::from_fen(Variant::default(), "W:W31-33:B1-3").unwrap();
    let error = Tables::in_memory().probe(&board, &Control::new().with_memory(Bytes(1 << 40))).unwrap_err();
    assert!(error.to_string().contains("build it first"), "{error}");
}

#[test]
fn impossible_materials_are_refused() {
    let control = &Control::new();
    assert_refused(variant("english", "4x4"), "5Kv4K", control, ErrorKind::InvalidArgument, "do not fit");
    assert_refused(variant("english", "4x4"), "7MvK", control, ErrorKind::InvalidArgument, "do not fit");
    assert_refused(variant("english", "6x6"), "13KvK", control, ErrorKind::Unsupported, "12 pieces a side");
    assert_refused(variant("breakthrough", "10"), "KvM", control, ErrorKind::InvalidArgument, "first king");
}

#[test]
fn a_build_can_be_cancelled() {
    let token = CancelToken::new();
    token.cancel();
    assert_refused(Variant::default(), "MMvMM", &Control::new().with_cancel(token), ErrorKind::Cancelled, "cancelled");
}

#[test]
fn finished_games_need_no_table() {
    let tables = Tables::in_memory();
    for (name, fen, expected) in [
        ("international", "W:W:B1-20", Value::Loss(0)),
        ("international", "B:W:B1-20", Value::Win(1)),
        ("international", "W:W46:B41,37,1-15", Value::Loss(0)),
        ("losing", "W:W:B1", Value::Win(0)),
        ("losing", "B:W:B1", Value::Loss(1)),
        ("breakthrough", "B:WK1:B20", Value::Loss(0)),
        ("breakthrough", "W:WK1:B20", Value::Win(0)),
    ] {
        assert_eq!(value(&tables, variant(name, "10"), fen), expected, "{name} {fen}");
        assert_eq!(tables.check(variant(name, "10"), &Control::new()), Ok(Vec::new()));
    }
}
