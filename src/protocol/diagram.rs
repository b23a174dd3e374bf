//! Positions as both protocols write them: a letter for each square.

use crate::Result;
use crate::draughts::{Colour, Piece, Square};
use crate::error::{error, quoted};

/// Reads the side to move and one letter for each square. `letters` are for empty, a white man and a black man;
/// capitals are kings. The side to move is the capital of its man's letter.
pub(super) fn read(text: &str, squares: usize, letters: [char; 3]) -> Result<(Colour, Vec<(Square, Piece)>)> {
    let [empty, white, black] = letters;
    let colour_of = |letter: char| match letter.to_ascii_lowercase() {
        lower if lower == white => Some(Colour::White),
        lower if lower == black => Some(Colour::Black),
        _ => None,
    };
    let mut symbols = text.char_indices();
    let Some(mover) = symbols.next().and_then(|(_, letter)| colour_of(letter)) else {
        return Err(error!(Parse, "the position {} does not start with the side to move", quoted(text)).with_offset(0));
    };
    let count = symbols.clone().count();
    if count != squares {
        let offset = symbols.nth(squares).map_or(text.len(), |(offset, _)| offset);
        return Err(error!(Parse, "the position has {count} squares, but this board has {squares}").with_offset(offset));
    }
    let piece =
        |(square, (offset, letter)): (Square, (usize, char))| match colour_of(letter) {
            Some(colour) => Ok((square, Piece { colour, is_king: letter.is_ascii_uppercase() })),
            None => Err(error!(Parse, "square {square} of the position holds {letter:?}, which is no piece")
                .with_offset(offset)),
        };
    let occupied = (1..).map(Square::new).zip(symbols).filter(|(_, (_, letter))| *letter != empty);
    Ok((mover, occupied.map(piece).collect::<Result<_>>()?))
}

/// Writes what [`read`] reads.
pub(super) fn write(mover: Colour, squares: impl Iterator<Item = Option<Piece>>, letters: [char; 3]) -> String {
    let letter = |piece: Option<Piece>| match piece {
        Some(Piece { colour, is_king: true }) => letters[1 + colour as usize].to_ascii_uppercase(),
        Some(Piece { colour, is_king: false }) => letters[1 + colour as usize],
        None => letters[0],
    };
    std::iter::once(Some(Piece { colour: mover, is_king: true })).chain(squares).map(letter).collect()
}
