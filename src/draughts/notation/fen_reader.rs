//! Reading a position from a FEN, such as `B:W18,24,K10:B12,16,K22`. An error has the offset of the part at fault.

use super::offset_of;
use crate::Result;
use crate::draughts::game::{FenCounters, Game, Setup, State};
use crate::draughts::geometry::Square;
use crate::draughts::movegen::CompiledVariant;
use crate::draughts::position::KingMoveCount;
use crate::draughts::position::Piece;
use crate::draughts::variant::{Colour, Naming};
use crate::error::{bail, error, quoted};

const EXAMPLE: &str = "W:W31,32,K45:B1-5";
const DASHES: [char; 2] = ['-', '–'];
/// What may follow a FEN: its final dot, and the end of a quotation, a tag or a set-up.
const CLOSERS: [char; 8] = ['.', '"', '”', '\'', '’', ']', '/', '\\'];

/// Starts a new game from `text`. On failure the game is unchanged.
pub(crate) fn set_fen(game: &mut Game, text: &str) -> Result<()> {
    let state = read_fen(&game.compiled, text, None)?;
    game.restart_in(state);
    Ok(())
}

/// The state that `text` gives. `unknown_mover` stands in for a `?`, which is otherwise refused.
pub(crate) fn read_fen(compiled: &CompiledVariant, text: &str, unknown_mover: Option<Colour>) -> Result<State> {
    let mut reader = FenReader { compiled, current: text };
    reader.read(text, unknown_mover).map_err(|error| error.at("FEN").with_offset(offset_of(reader.current, text)))
}

struct FenReader<'a> {
    compiled: &'a CompiledVariant,
    /// The part of the text that is being read.
    current: &'a str,
}

impl<'a> FenReader<'a> {
    fn read(&mut self, text: &'a str, unknown_mover: Option<Colour>) -> Result<State> {
        let Some(body) = body_of(text) else {
            bail!(Parse, "{} does not start with the side to move, as {EXAMPLE} does", quoted(text));
        };
        self.current = body;
        let fields = body.split(':').map(|field| field.trim_matches(is_blank));
        let mut fields: Vec<_> = fields.filter(|field| !field.is_empty()).collect();
        // Older py-draughts wrote a fixed "W:" in front.
        if fields.iter().filter(|field| split_colour(field).is_some()).count() == 4 && fields[1].len() == 1 {
            fields.remove(0);
        }
        let Some(mover) = split_colour(fields[0]).map(|(mover, _)| mover).or(unknown_mover) else {
            bail!(Parse, "the side to move is given as unknown, which is ambiguous: put W or B in place of the ?");
        };
        if fields.len() == 1 && !body.ends_with("::") {
            bail!(Parse, "there is no list of pieces, as there is in {EXAMPLE}");
        }
        let (mut setup, mut counters) = (Setup::empty(self.compiled, mover), FenCounters::default());
        let (mut is_listed, mut king_moves) = ([false; 2], None);
        for field in &fields[1..] {
            self.current = field;
            if let Some((side, list)) = split_colour(field) {
                if std::mem::replace(&mut is_listed[side as usize], true) {
                    bail!(Parse, "{side}'s pieces are listed twice");
                }
                self.read_pieces(&mut setup, side, list)?;
            } else if field.starts_with('+') {
                king_moves = Some(*field);
            } else {
                read_counter(&mut counters, field)?;
            }
        }
        if let Some(field) = king_moves {
            self.current = field;
            self.read_king_moves(&mut setup, field)?;
        }
        Ok(State::new(self.compiled, setup.position, counters))
    }

    fn read_pieces(&mut self, setup: &mut Setup<'_>, colour: Colour, mut list: &'a str) -> Result<()> {
        let (grid, mut king_mark_is_pending) = (&self.compiled.grid, false);
        loop {
            self.current = list.trim_start_matches(separates_pieces);
            if self.current.is_empty() && king_mark_is_pending {
                bail!(Parse, "{colour}'s list ends in a K without a square");
            } else if self.current.is_empty() {
                return Ok(());
            }
            let item;
            (item, list) = split_word(self.current);
            if item.eq_ignore_ascii_case("k") {
                king_mark_is_pending = true;
                continue;
            }
            let (is_king, first) = self.split_king_mark(item)?;
            let piece = Piece { colour, is_king: is_king | std::mem::take(&mut king_mark_is_pending) };
            let mut last = first;
            if let Some(range_end) = list.trim_start_matches(is_blank).strip_prefix(DASHES) {
                (last, list) = split_word(range_end.trim_start_matches(is_blank));
            }
            let has_letters = [first, last].iter().any(|name| name.starts_with(char::is_alphabetic));
            let (first, last) = (grid.parse(first)?, grid.parse(last)?);
            if first > last || (first != last && has_letters) {
                let range = &self.current[..offset_of(list, self.current)];
                bail!(Parse, "the range {} must run from a lower number to a higher one", quoted(range));
            }
            (first.number()..=last.number()).try_for_each(|number| setup.place(Square::new(number), piece))?;
        }
    }

    /// Takes the mark off `K31` or `Kc3`. The marks are file letters too, which case and naming tell apart.
    fn split_king_mark(&self, item: &'a str) -> Result<(bool, &'a str)> {
        let Some((mark @ ("K" | "k" | "G" | "P"), rest)) = item.split_at_checked(1) else { return Ok((false, item)) };
        let has_letters = matches!(self.compiled.variant.naming, Naming::Letters(_));
        let before_file = rest.starts_with(|next: char| next.is_ascii_alphabetic());
        let is_file = !before_file && has_letters && self.compiled.grid.parse(item).is_ok();
        match mark {
            "K" if is_file => {
                bail!(
                    Parse,
                    "{item} may be a king on square {rest} or a man on k{rest}: write K and a file, or k{rest}"
                )
            }
            "K" | "k" if !is_file => Ok((true, rest)),
            "G" | "P" if before_file || !has_letters => {
                bail!(
                    Illegal,
                    "{} is a jumped piece of an unfinished capture: give the position before it",
                    quoted(item)
                )
            }
            _ => Ok((false, item)),
        }
    }

    /// Reads lidraughts' king move counts: Black's, then White's, each a plus, a digit and perhaps the king's square.
    fn read_king_moves(&self, setup: &mut Setup<'_>, field: &str) -> Result<()> {
        let malformed = || error!(Parse, "{} is not a pair of king move counts, like +0+246", quoted(field));
        let (black, white) = field[1..].split_once('+').ok_or_else(malformed)?;
        for (side, count) in [(Colour::Black, black), (Colour::White, white)] {
            let (moves, square) = count.trim_matches(is_blank).split_at_checked(1).ok_or_else(malformed)?;
            let moves =
                moves.parse::<u8>().ok().filter(|moves| *moves <= KingMoveCount::LIMIT).ok_or_else(malformed)?;
            let square = (!square.is_empty()).then(|| self.compiled.grid.parse(square)).transpose()?;
            setup.count_king_moves(side, moves, square)?;
        }
        Ok(())
    }
}

/// Reads a field such as `H9`.
fn read_counter(counters: &mut FenCounters, field: &str) -> Result<()> {
    let plies = field.get(1..).and_then(|digits| digits.trim_matches(is_blank).parse::<u32>().ok());
    match (field.as_bytes()[0].to_ascii_uppercase(), plies.map(|plies| plies.try_into().unwrap_or(u16::MAX))) {
        (b'H', Some(plies)) => counters.halfmove_clock = plies,
        (b'I', Some(plies)) => counters.idle_plies = plies,
        (b'D', Some(plies)) => counters.diagonal_plies = plies,
        // No rule depends on the move number.
        (b'F', Some(_)) => {}
        _ => bail!(Parse, "{} is neither a list of pieces, which starts with W or B, nor a counter", quoted(field)),
    }
    Ok(())
}

/// lidraughts writes a blank as an underscore in its links.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '_'
}

fn separates_pieces(character: char) -> bool {
    is_blank(character) || [',', ';'].contains(&character)
}

/// Splits `text` where its first square, with any king mark, ends.
fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|next| separates_pieces(next) || DASHES.contains(&next)).unwrap_or(text.len()))
}

fn split_colour(field: &str) -> Option<(Colour, &str)> {
    let white = field.strip_prefix(['W', 'w']).map(|rest| (Colour::White, rest));
    white.or(field.strip_prefix(['B', 'b']).map(|rest| (Colour::Black, rest)))
}

/// The FEN proper, without the tag, quotes or text around it.
fn body_of(text: &str) -> Option<&str> {
    let (start, _) = text.match_indices(['W', 'w', 'B', 'b', '?']).find(|(index, _)| {
        !text[..*index].ends_with(char::is_alphanumeric)
            && text[index + 1..].trim_start_matches(is_blank).starts_with(':')
    })?;
    Some(text[start..].trim_end_matches(|last| is_blank(last) || CLOSERS.contains(&last)))
}
