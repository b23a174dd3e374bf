//! Changes to the bytes of a table of results or conversion distances, whose checksums are then repaired. Whatever reads
//! it works, or refuses a table by name.
#![no_main]

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use boardcount::draughts::endgame::{Materials, Sample, Selection, TableKind, Tables};
use boardcount::draughts::search::{Engine, Limits};
use boardcount::draughts::{Board, Variant};
use boardcount::{Bytes, Control, Size};
use boardcount_fuzz::{accepted, control, unless_table_is_refused};

const POSITIONS: [&str; 5] = ["W:WK16:BK3", "B:WK8:BK1", "W:WK1:B5", "B:WK18:B2", "W:W17:B1"];
const KINDS: [TableKind; 2] = [TableKind::Results, TableKind::Conversion];
const DESCRIPTION_LENGTH_OFFSET: usize = 32;
const DESCRIPTION_OFFSET: usize = 40;

fn variant() -> Variant {
    Variant::default().with_size(Size::new(6, 6))
}

fn two_pieces(kind: TableKind) -> Selection {
    Selection { materials: Materials::UpTo(2), kind }
}

/// The name and the bytes of each table. Each has one chapter.
static SOUND_TABLES: LazyLock<Vec<(PathBuf, Vec<u8>)>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    for kind in KINDS {
        Tables::create(folder.path()).unwrap().build_selection(variant(), two_pieces(kind), &Control::new()).unwrap();
    }
    let paths = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter_map(|path| Some((path.file_name()?.into(), fs::read(&path).ok()?)));
    let mut tables: Vec<_> = files.filter(|(_, bytes)| bytes.starts_with(b"boardcount table")).collect();
    tables.sort();
    tables
});

/// Ends `part` with the checksum of its other bytes, and returns that.
fn seal(part: &mut [u8], seed: u32) -> u32 {
    let (body, end) = part.split_last_chunk_mut().unwrap();
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(body);
    *end = hasher.finalize().to_le_bytes();
    u32::from_le_bytes(*end)
}

/// Each three bytes of `changes` are a place after the header and its new value.
fn changed(sound: &[u8], changes: &[u8]) -> Vec<u8> {
    let word = |offset: usize| u64::from_le_bytes(*sound[offset..].first_chunk().unwrap()) as usize;
    let header_len = (DESCRIPTION_OFFSET + word(DESCRIPTION_LENGTH_OFFSET)).next_multiple_of(8);
    let mut table = sound.to_vec();
    for &[low, high, value] in changes.as_chunks().0 {
        table[header_len + usize::from(u16::from_le_bytes([low, high])) % (sound.len() - header_len)] = value;
    }
    let (head, chapter) = table.split_at_mut(word(header_len));
    seal(chapter, seal(head, 0));
    table
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, changes)) = input.split_first() else { return };
    let folder = tempfile::tempdir().unwrap();
    for (index, (name, sound)) in SOUND_TABLES.iter().enumerate() {
        let is_victim = index == usize::from(*choice) % SOUND_TABLES.len();
        let table = changed(sound, if is_victim { changes } else { &[] });
        assert!(is_victim || table == *sound, "the checksums are repaired wrongly");
        fs::write(folder.path().join(name), table).unwrap();
    }
    let tables = Tables::open(folder.path()).unwrap();
    if unless_table_is_refused(tables.check(variant(), &control())).is_none() {
        return;
    }
    let mut engine = Engine::new();
    engine.set_table_size(Bytes(1 << 16));
    engine.set_tables(Some(tables.clone()));
    for fen in POSITIONS {
        let board = Board::from_fen(variant(), fen).unwrap();
        unless_table_is_refused(tables.adjudicate(&board, &control()));
        unless_table_is_refused(engine.search(&board, &Limits::depth(2), &control()));
    }
    for kind in KINDS {
        accepted(tables.verify(variant(), two_pieces(kind), Sample::default(), &control()));
    }
});
