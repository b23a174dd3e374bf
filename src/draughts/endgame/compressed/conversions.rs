//! The code of a block of conversion distances: a byte for each bit of each row, deflated.
//!
//! Only the quiet positions that are won or lost under the draw rules are ever looked up. The others repeat the byte
//! before. Distances of more than eight bits have their high bytes after all the low ones.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::retrograde::planes::{LOSS, Planes, QUIET, WIN, number_at};

const DEFLATE_LEVEL: u8 = 2;

/// The code of `rows`, each with the positions that are stored. A row has `width` bits.
pub(super) fn encode<'a, const N: usize>(
    planes: Planes,
    width: usize,
    rows: impl Iterator<Item = (&'a [Bitboard<N>], Bitboard<N>)>,
) -> Vec<u8> {
    let (mut distances, mut last, mut bits) = (Vec::new(), 0, 0);
    for (number, (row, stored)) in rows.enumerate() {
        let wanted = ((row[WIN] | row[LOSS]) & row[QUIET] & stored) - planes.above_tier(row, 0);
        let plies = planes.plies(row);
        let plies = &plies[plies.iter().take_while(|plane| !(**plane & wanted).any()).count()..];
        for square in wanted.bits() {
            distances.resize(number * width + usize::from(square), last);
            last = number_at(plies, square) as u16;
            bits |= last;
        }
        distances.resize((number + 1) * width, last);
    }
    let halves = (0..if bits > 0xFF { 2 } else { 1 })
        .flat_map(|half| distances.iter().map(move |plies| plies.to_le_bytes()[half]));
    if bits == 0 { Vec::new() } else { compress_to_vec(&halves.collect::<Vec<_>>(), DEFLATE_LEVEL) }
}

/// The bytes of a block of `len` distances, if `code` is one.
pub(super) fn decode(code: &[u8], len: usize) -> Option<Vec<u8>> {
    decompress_to_vec_with_limit(code, 2 * len).ok().filter(|bytes| bytes.len() == len || bytes.len() == 2 * len)
}

/// The distance at `place` in the `bytes` of a block of `len` distances.
pub(super) fn distance(bytes: &[u8], len: usize, place: usize) -> u16 {
    u16::from_le_bytes([place, len + place].map(|at| bytes.get(at).copied().unwrap_or(0)))
}
