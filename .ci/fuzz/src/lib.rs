//! What the fuzz targets share.

use std::fs;
use std::path::Path;
use std::time::Duration;

use boardcount::draughts::{Board, Variant};
use boardcount::{Bytes, Control, ErrorKind, Result};

/// The time that any one job gets.
pub const TIME_LIMIT: Duration = Duration::from_millis(20);
/// The memory that any one job gets.
pub const MEMORY: Bytes = Bytes(96 << 20);

/// Budgets that keep each input quick.
pub fn control() -> Control<'static> {
    Control::new().with_threads(1).with_memory(MEMORY).with_time_limit(TIME_LIMIT)
}

/// Checks that a message is one short line, whatever the input was.
pub fn check_message(message: &str) {
    assert!((1..2000).contains(&message.len()) && !message.contains(char::is_control), "{message:?}");
}

/// The value of a call that may refuse its input.
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| check_message(&error.to_string())).ok()
}

/// The value of a call that may fail only by its budgets.
#[track_caller]
pub fn affordable<T>(result: Result<T>) -> Option<T> {
    accepted(result.inspect_err(|error| assert!(error.is_over_budget(), "{error}")))
}

/// The value of a call that may fail only by its budgets, or because of an endgame table that it names.
pub fn unless_table_is_refused<T>(result: Result<T>) -> Option<T> {
    accepted(result.inspect_err(|error| {
        let names_a_table = error.kind() == ErrorKind::CorruptFile && error.to_string().contains("international-6x6");
        assert!(names_a_table || error.is_over_budget(), "{error}");
    }))
}

/// Splits an input into the board that its first line names (`russian`, `frisian 12x8`) and the other lines.
pub fn board_and_text(input: &str) -> Option<(Board, &str)> {
    let (heading, text) = input.split_once('\n')?;
    let (name, size) = heading.split_once(' ').map_or((heading, None), |(name, size)| (name, Some(size)));
    let mut variant: Variant = accepted(name.parse())?;
    if let Some(size) = size {
        variant.size = accepted(size.parse())?;
    }
    let mut board = accepted(Board::new(variant))?;
    board.set_control(control());
    Some((board, text))
}

/// Reads a Go board, with a game and a move that depend on the input's length.
/// A refusal of the text must name its line, and a board must read back from what is written of it.
pub fn go_board(input: &[u8], format: Option<boardcount::go::Format>) -> Option<boardcount::go::Board> {
    let mut options = boardcount::go::ReadOptions::default();
    options.format = format;
    options.game = (input.len() % 5 == 4).then_some(2);
    options.move_number = (input.len() % 7 > 4).then_some(input.len() % 4);
    let names_line = |error: &boardcount::Error| assert!(error.kind() != ErrorKind::Parse || error.line().is_some());
    let board = accepted(boardcount::go::Board::parse(input, &options).inspect_err(names_line))?;
    for text in [board.to_string()].into_iter().chain(board.to_sgf().ok()) {
        assert_eq!(text.parse(), Ok(board.clone()));
    }
    Some(board)
}

/// Runs `resume` on a folder with the checkpoint files that `input` spells. A refusal must name one and change none.
///
/// A line that starts with `boardcount` is the magic of the next file. A line that starts with `!` goes into the file
/// as it is. Any other is a section, as decimal words, and gets the right length and checksum.
pub fn resume_from<T>(names: &[&str], input: &str, resume: impl FnOnce(&Path) -> Result<T>) -> Option<T> {
    let mut files = Vec::new();
    for line in input.lines() {
        if line.starts_with("boardcount") {
            files.push(format!("{line}\r\n\x1a").into_bytes());
        } else {
            files.last_mut()?.extend(line.strip_prefix('!').map_or_else(|| section(line), Vec::from));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let files: Vec<_> = names.iter().map(|name| folder.path().join(name)).zip(files).collect();
    files.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    accepted(resume(folder.path()).inspect_err(|error| {
        if error.kind() == ErrorKind::CorruptFile {
            assert!(names.iter().any(|name| error.to_string().contains(name)), "{error}");
            assert!(files.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
        }
    }))
}

fn section(line: &str) -> Vec<u8> {
    let words: Vec<_> = line.split(' ').filter_map(|word| Some(word.parse::<i64>().ok()? as u32)).collect();
    let mut bytes = (words.len() as u64).to_le_bytes().to_vec();
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
