//! How every table begins: a preamble, and a description in words of what the table is for.

use crate::Result;
use crate::error::error;

const MAGIC: &[u8; 16] = b"boardcount table";
pub(super) const WORD_BYTES: usize = size_of::<u64>();
const VERSION_OFFSET: usize = MAGIC.len();
const LENGTH_OFFSET: usize = VERSION_OFFSET + WORD_BYTES;
const DESCRIPTION_LENGTH_OFFSET: usize = LENGTH_OFFSET + WORD_BYTES;
/// The preamble is the magic, the version, the length of the file and the length of the description.
pub(super) const PREAMBLE_BYTES: usize = DESCRIPTION_LENGTH_OFFSET + WORD_BYTES;
/// More than the preamble and the description of any table.
pub(super) const MOST_HEADER_BYTES: usize = 1024;
pub(super) const CHECKSUM_BYTES: usize = size_of::<u32>();
/// How a user gets rid of a damaged table.
pub(super) const REMEDY: &str = "delete it and build it again";

#[inline(always)]
pub(super) fn word_at(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(bytes[offset..offset + WORD_BYTES].try_into().expect("a word"))
}

/// Writes `words` from the start of `bytes` on.
pub(super) fn write_words(bytes: &mut [u8], words: impl IntoIterator<Item = u64>) {
    for (target, word) in bytes.chunks_exact_mut(WORD_BYTES).zip(words) {
        target.copy_from_slice(&word.to_le_bytes());
    }
}

/// The length of the header, which is padded to whole words.
pub(super) fn header_len(description: &str) -> usize {
    (PREAMBLE_BYTES + description.len()).next_multiple_of(WORD_BYTES)
}

/// Writes the header to the start of the whole `file`.
pub(super) fn write_header(file: &mut [u8], version: u64, description: &str) {
    let len = file.len() as u64;
    file[..MAGIC.len()].copy_from_slice(MAGIC);
    write_words(&mut file[VERSION_OFFSET..], [version, len, description.len() as u64]);
    file[PREAMBLE_BYTES..][..description.len()].copy_from_slice(description.as_bytes());
}

/// Checks the preamble of a file of `len` bytes. `start` is as much of the preamble as the file has.
pub(super) fn check_preamble(start: &[u8], len: u64, expected_version: u64) -> Result<()> {
    if !start.starts_with(&MAGIC[..start.len().min(MAGIC.len())]) {
        return Err(error!(CorruptFile, "this is not an endgame table").with_offset(0));
    }
    if len < (PREAMBLE_BYTES + CHECKSUM_BYTES) as u64 {
        return Err(error!(CorruptFile, "the table is truncated to {len} bytes: {REMEDY}").with_offset(len as usize));
    }
    let (version, stated_len) = (word_at(start, VERSION_OFFSET), word_at(start, LENGTH_OFFSET));
    if version != expected_version {
        let error = error!(
            CorruptFile,
            "the table has format version {version}, and this release reads version {expected_version}"
        );
        return Err(error.with_offset(VERSION_OFFSET));
    }
    if len != stated_len {
        let fault = if len < stated_len { "truncated" } else { "damaged" };
        let error = error!(CorruptFile, "the table is {fault}, with {len} bytes in place of {stated_len}: {REMEDY}");
        return Err(error.with_offset(LENGTH_OFFSET));
    }
    Ok(())
}

/// Checks that the table which begins with `start` has the `expected` rules, board and material.
pub(super) fn check_description(start: &[u8], expected: &str) -> Result<()> {
    let len = usize::try_from(word_at(start, DESCRIPTION_LENGTH_OFFSET)).ok();
    let found = len.and_then(|len| str::from_utf8(start[PREAMBLE_BYTES..].get(..len)?).ok()).unwrap_or("");
    if found == expected {
        return Ok(());
    }
    let error = match found.lines().zip(expected.lines()).find(|(found, expected)| found != expected) {
        Some((found, expected)) => error!(CorruptFile, "this is a foreign table, for {found:?} and not {expected:?}"),
        None => error!(CorruptFile, "the table is damaged: it does not name its rules, board and material"),
    };
    Err(error.with_offset(PREAMBLE_BYTES))
}
