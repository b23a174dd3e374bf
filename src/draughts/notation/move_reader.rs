//! Reading one move, by matching its squares against the legal moves.
//!
//! A move may be written by its start and end (`28x19`, `a3b4`, `3228`), by all or some of its landing squares
//! (`4x27x38x15`, `4x31x15`), by start, end and captured squares as in the Hub protocol (`4x15x13x20x32`), or with only
//! the file of its start, as in Russian short notation (`cd4`).

use itertools::Itertools;
use smallvec::SmallVec;

use super::move_writer::named_moves;
use super::refusal::{alternatives, refusal};
use crate::draughts::game::Game;
use crate::draughts::geometry::{Grid, Square, SquareSet};
use crate::draughts::position::Move;
use crate::draughts::variant::Duplicates;
use crate::error::{bail, error, quoted};
use crate::{Error, Result};

const SEPARATORS: [char; 7] = ['-', 'x', 'X', ':', '×', '–', '—'];
/// What may stand around a move without changing it.
const DECORATIONS: [char; 11] = [' ', '\t', '\r', '\n', '!', '?', '(', ')', '*', '+', '#'];

/// The squares of a move's text, in order.
pub(super) type Squares = SmallVec<[Square; 8]>;
/// The legal moves that a text may mean.
pub(super) type Readings = SmallVec<[Move; 1]>;

/// A move as its text gives it.
pub(super) struct WrittenMove {
    /// In short notation, the letter that stands for the start. `squares` then lacks the start.
    start_file: Option<u8>,
    pub squares: Squares,
    /// Whether `=K` follows, which tells apart two captures that differ only in crowning.
    crowns: bool,
}

/// The legal move that `text` names.
pub(crate) fn parse_move(game: &Game, text: &str) -> Result<Move> {
    let read = || {
        let written = WrittenMove::read(game.grid(), text)?;
        match written.readings(game)?[..] {
            [legal] => Ok(legal),
            ref readings => Err(written.refusal(game, readings)),
        }
    };
    read().map_err(|error| naming_the_move(error, text).with_offset(text.len() - text.trim_start().len()))
}

/// The moves that `text` may mean in another generator's list. `legal` has all legal moves, sorted.
///
/// Start and end stand for every move between them, and `=K` only for one that crowns.
pub(crate) fn claimed_moves(game: &Game, text: &str, legal: &[Move]) -> Result<Vec<Move>> {
    let written = WrittenMove::read(game.grid(), text)?;
    // The usual forms are looked up in `legal`, so that the captures are not listed again for each claim.
    let mut moves = if written.start_file.is_none() { moves_named(game, &written.squares, legal) } else { Vec::new() };
    if moves.is_empty() {
        moves = written.readings(game)?.into_vec();
    }
    moves.retain(|meant| meant.crowns || !written.crowns);
    Ok(moves)
}

/// The legal move that `text` names, if it is a quiet one in its usual form: `32-28` or `c3-d4`.
///
/// Most moves of a game are, and this reads them in a fraction of the time that [`WrittenMove`] takes.
#[inline]
pub(super) fn usual_quiet_move(game: &Game, text: &[u8]) -> Option<Move> {
    let grid = game.grid();
    let square = |name: &[u8]| match *name {
        [units @ b'0'..=b'9'] => Some(Square::new((units - b'0').into())),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => Some(Square::new((10 * (tens - b'0') + units - b'0').into())),
        [file @ b'a'..=b'z', rank @ b'1'..=b'9'] => grid.square_named((file - b'a').into(), (rank - b'1').into()),
        _ => None,
    };
    let dash = text.iter().take(3).position(|byte| *byte == b'-')?;
    let (from, to) = (square(&text[..dash])?, square(&text[dash + 1..])?);
    (grid.contains(from) && grid.contains(to)).then(|| game.quiet_move(from, to))?
}

/// The same error, with the move's text in front.
pub(super) fn naming_the_move(error: Error, text: &str) -> Error {
    error.at(format_args!("move {}", quoted(text.trim())))
}

impl WrittenMove {
    pub(super) fn read(grid: &Grid, text: &str) -> Result<Self> {
        let text = text.trim_matches(DECORATIONS);
        let (text, crowns) = text.strip_suffix("=K").map_or((text, false), |text| (text, true));
        if let [file, next, ..] = text.as_bytes()
            && file.is_ascii_alphabetic()
            && !next.is_ascii_digit()
        {
            let after_separator = text[1..].strip_prefix(SEPARATORS).map(str::trim_start);
            let rest = after_separator.filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(&text[1..]);
            return Ok(Self {
                start_file: Some(file.to_ascii_lowercase()),
                squares: squares_of(grid, rest, 1)?,
                crowns,
            });
        }
        Ok(Self { start_file: None, squares: squares_of(grid, text, 2)?, crowns })
    }

    /// Takes in `next` if that is a further jump of the same capture, and tells whether it was.
    pub(super) fn join(&mut self, next: &Self) -> bool {
        let goes_on = next.start_file.is_none() && self.squares.last() == next.squares.first();
        if goes_on {
            self.squares.extend_from_slice(&next.squares[1..]);
        }
        goes_on
    }

    /// The legal moves that the text may mean.
    pub(super) fn readings(&self, game: &Game) -> Result<Readings> {
        let Some(file) = self.start_file else { return readings_of(game, &self.squares, self.crowns) };
        let mut readings = Readings::new();
        for (start, piece) in game.pieces() {
            if piece.colour == game.mover() && game.grid().file_letter(start) == file {
                let squares: Squares = std::iter::once(start).chain(self.squares.iter().copied()).collect();
                readings.extend(readings_of(game, &squares, self.crowns)?);
            }
        }
        Ok(readings)
    }

    /// Says why the text, which has none or several `readings`, names no move.
    #[cold]
    pub(super) fn refusal(&self, game: &Game, readings: &[Move]) -> Error {
        let (first, last) = (self.squares[0], self.squares[self.squares.len() - 1]);
        if readings.is_empty() && self.start_file.is_none() {
            // A last square that is occupied is a captured one of the Hub form.
            let end = if game.get(last).is_some() && last != first { self.squares[1] } else { last };
            return refusal(game, first, end);
        }
        let legal = match named_moves(game, Duplicates::Drop, game.budget()) {
            Ok(legal) => legal.into_iter(),
            Err(error) => return error,
        };
        if readings.is_empty() {
            let legal = alternatives(legal.map(|(_, text)| text));
            return error!(Illegal, "no piece of that file can go there: {} can play {legal}", game.mover());
        }
        let readings: rustc_hash::FxHashSet<_> = readings.iter().collect();
        let meant = legal.filter(|(legal, _)| readings.contains(legal)).map(|(_, text)| text);
        error!(Illegal, "ambiguous: it may be {}", alternatives(meant))
    }
}

/// The legal moves that two or more `squares` may mean.
fn readings_of(game: &Game, squares: &[Square], crowns: bool) -> Result<Readings> {
    let (from, last) = (squares[0], squares[squares.len() - 1]);
    let mut readings = game.moves_between(from, last)?;
    if squares.len() == 2 {
        // The path of a single jump is its start and end, so it has no other name.
        if readings.len() > 1 && readings.iter().any(|legal| legal.captured.len() == 1) {
            readings.retain(|legal| legal.captured.len() == 1);
        }
        return Ok(readings);
    }
    if squares[1] != last {
        readings.extend(game.moves_between(from, squares[1])?);
    }
    readings.sort_unstable();
    let mut named = moves_named(game, squares, &readings);
    if let [one, other] = named[..]
        && one.captured == other.captured
    {
        named.retain(|legal| legal.crowns == crowns);
    }
    if named.is_empty() && !readings.is_empty() { captures_through(game, squares) } else { Ok(named.into()) }
}

/// The moves that `squares` may mean: as a whole path, or else as start, end and some captured squares.
/// `legal` is sorted.
fn moves_named(game: &Game, squares: &[Square], legal: &[Move]) -> Vec<Move> {
    let ending_on = |to: Square| equal_range(legal, |legal| (legal.from, legal.to), (squares[0], to));
    let capturing = |moves, captured| equal_range(moves, |legal| legal.captured, captured);
    if let [_, to] = *squares {
        return ending_on(to).to_vec();
    }
    let on_path = jumped_along(game, squares).map(|jumped| capturing(ending_on(squares[squares.len() - 1]), jumped));
    if let Some(matches @ [first, ..]) = on_path {
        let differ_in_crowning = matches.iter().any(|other| other.crowns != first.crowns);
        let crowns = squares[1..].iter().any(|square| game.grid().crowns(game.mover(), *square));
        return matches.iter().copied().filter(|legal| !differ_in_crowning || legal.crowns == crowns).collect();
    }
    let (candidates, named) = (ending_on(squares[1]), SquareSet::from_iter(squares[2..].iter().copied()));
    let takes_the_named = |legal: &Move| named.iter().all(|square| legal.captured.contains(square));
    match capturing(candidates, named) {
        [] => candidates.iter().copied().filter(takes_the_named).collect(),
        exact => exact.to_vec(),
    }
}

/// The captures from the first of `squares` to the last that land on the others in order, or else that pass over them.
fn captures_through(game: &Game, squares: &[Square]) -> Result<Readings> {
    let [from, ref between @ .., to] = *squares else { return Ok(Readings::new()) };
    let mut routes = game.routes(Duplicates::Keep, game.budget())?;
    routes.retain(|(legal, _)| legal.is_capture() && (legal.from, legal.to) == (from, to));
    let visiting = |stops: &dyn Fn(&[Square]) -> Vec<Square>| -> Readings {
        let visits_all = |route: &[Square]| {
            let mut stops = stops(route).into_iter().dropping_back(1);
            between.iter().all(|named| stops.contains(named))
        };
        routes.iter().filter(|(_, route)| visits_all(route)).map(|(legal, _)| *legal).unique().collect()
    };
    let passed = |route: &[Square]| {
        let legs = std::iter::once(&from).chain(route).tuple_windows();
        legs.flat_map(|(start, end)| game.grid().between(*start, *end).into_iter().flatten().chain([*end])).collect()
    };
    let landing_on_all = visiting(&<[Square]>::to_vec);
    Ok(if landing_on_all.is_empty() { visiting(&passed) } else { landing_on_all })
}

/// The squares of `text`, of which there must be `fewest` or more.
fn squares_of(grid: &Grid, text: &str, fewest: usize) -> Result<Squares> {
    let (mut rest, mut names) = (text, SmallVec::<[&str; 8]>::new());
    while let Some(first) = rest.bytes().next() {
        let letters = usize::from(first.is_ascii_alphabetic());
        let digits = rest.bytes().skip(letters).take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            names.clear();
            break;
        }
        names.push(&rest[..letters + digits]);
        rest = rest[letters + digits..].trim_ascii_start();
        // On the widest boards x is a file too, and then a rank follows it.
        let is_file_x = letters == 1 && matches!(rest.as_bytes(), [b'x' | b'X', b'0'..=b'9', ..]);
        if let Some(next) = rest.strip_prefix(SEPARATORS).filter(|next| !is_file_x && !next.is_empty()) {
            rest = next.trim_ascii_start();
        }
    }
    // lidraughts joins squares of two digits each.
    if let [joined] = names[..]
        && joined.len() >= 4
        && joined.len().is_multiple_of(2)
        && joined.bytes().all(|byte| byte.is_ascii_digit())
    {
        names = (0..joined.len()).step_by(2).map(|start| &joined[start..start + 2]).collect();
    }
    if names.len() < fewest {
        bail!(Parse, "write two or more squares, like 32-28, 28x19 or c3-d4");
    }
    let mut squares = Squares::new();
    for name in &names {
        squares.push(grid.parse(name)?);
    }
    Ok(squares)
}

/// The opponent's pieces that a piece passes on `path`, if each leg follows a line.
fn jumped_along(game: &Game, path: &[Square]) -> Option<SquareSet> {
    let mut jumped = SquareSet::default();
    for leg in path.windows(2) {
        for square in game.grid().between(leg[0], leg[1])? {
            jumped.set(square, game.get(square).is_some_and(|piece| piece.colour != game.mover()));
        }
    }
    Some(jumped)
}

/// The part of `moves`, which are sorted by `key`, that has the `wanted` one.
fn equal_range<K: Ord>(moves: &[Move], key: impl Fn(&Move) -> K, wanted: K) -> &[Move] {
    &moves[moves.partition_point(|legal| key(legal) < wanted)..moves.partition_point(|legal| key(legal) <= wanted)]
}

/// The moves of one position that `text` lists with blanks or commas between them, as `read` understands each.
pub(crate) fn read_alternatives(text: &str, read: impl Fn(&str) -> Result<Move>) -> Result<Vec<Move>> {
    let words = text.split(|symbol: char| symbol.is_whitespace() || ",;".contains(symbol));
    let moves = words.filter(|word| !word.is_empty()).map(read).collect::<Result<Vec<_>>>()?;
    if moves.is_empty() { Err(error!(Parse, "the list of moves is empty")) } else { Ok(moves) }
}
