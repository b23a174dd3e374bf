//! A two-piece table of 6x6, with the right length and checksum. Whatever reads it works, or refuses a table by name.
#![no_main]

use std::fs;

use boardcount::draughts::endgame::Tables;
use boardcount::draughts::search::{Engine, Limits};
use boardcount::draughts::{Board, Variant};
use boardcount::{Bytes, Size};
use boardcount_fuzz::{control, unless_table_is_refused};

const SOUND_TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/endgame/version-1");
const MATERIALS: [&str; 3] = ["KvK", "KvM", "MvM"];
const POSITIONS: [&str; 5] = ["W:WK16:BK3", "B:WK8:BK1", "W:WK1:B5", "B:WK18:B2", "W:W17:B1"];
const LENGTH_FIELD: std::ops::Range<usize> = 24..32;

fn repaired(mut table: Vec<u8>) -> Vec<u8> {
    let length = table.len();
    if length >= LENGTH_FIELD.end + 4 {
        table[LENGTH_FIELD].copy_from_slice(&(length as u64).to_le_bytes());
        let (body, checksum) = table.split_at_mut(length - 4);
        checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    }
    table
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let victim = MATERIALS.into_iter().find(|material| input.windows(3).any(|word| word == material.as_bytes()));
    for material in MATERIALS {
        let name = format!("international-6x6-{material}.table");
        let is_victim = material == victim.unwrap_or(MATERIALS[0]);
        let table =
            if is_victim { repaired(input.into()) } else { fs::read(format!("{SOUND_TABLES}/{name}")).unwrap() };
        fs::write(folder.path().join(name), table).unwrap();
    }
    let (tables, variant) = (Tables::open(folder.path()).unwrap(), Variant::default().with_size(Size::new(6, 6)));
    if unless_table_is_refused(tables.check(variant, &control())).is_none() {
        return;
    }
    let mut engine = Engine::new();
    engine.set_table_size(Bytes(1 << 16));
    engine.set_tables(Some(tables.clone()));
    for fen in POSITIONS {
        let board = Board::from_fen(variant, fen).unwrap();
        if let Some(analysis) = unless_table_is_refused(tables.probe(&board, &control())) {
            assert_eq!(analysis.line.len() as u32, analysis.value.plies().unwrap_or(0));
        }
        unless_table_is_refused(engine.search(&board, &Limits::depth(2), &control()));
    }
    unless_table_is_refused(tables.build(variant, "KKvM".parse().unwrap(), &control()));
});
