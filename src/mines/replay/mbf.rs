//! MBF boards, as Minesweeper X, Arbiter and JSMinesweeper save them: a size, a count, and two bytes for each mine.

use super::Replay;
use super::bytes::Reader;
use crate::error::error;
use crate::mines::board::Board;
use crate::mines::game::layout;
use crate::{Result, Size};

const HEADER_BYTES: usize = 4;

/// The length that the header gives the file.
fn stated_length(bytes: &[u8]) -> Option<usize> {
    bytes.first_chunk().map(|&[_, _, high, low]| HEADER_BYTES + 2 * usize::from(u16::from_be_bytes([high, low])))
}

pub(super) fn has_its_length(bytes: &[u8]) -> bool {
    stated_length(bytes) == Some(bytes.len())
}

pub(super) fn why_not(bytes: &[u8]) -> String {
    format!("as an MBF board it would have {} bytes, not {}", stated_length(bytes).unwrap_or(HEADER_BYTES), bytes.len())
}

pub(super) fn read(bytes: &[u8]) -> Result<Replay> {
    Ok(Replay::of_layout(Reader::new(bytes, "MBF board").board(0)?, None))
}

pub(super) fn write(layout: &Board) -> Result<Vec<u8>> {
    let size @ Size { width, height } = layout.size();
    let side = |cells| u8::try_from(cells).map_err(|_| error!(InvalidArgument, "MBF holds up to 255x255, not {size}"));
    let [high, low] = (layout::mines(layout).count() as u16).to_be_bytes();
    let header = [side(width)?, side(height)?, high, low];
    Ok(header.into_iter().chain(layout::mines(layout).flat_map(|(x, y)| [x as u8, y as u8])).collect())
}
