//! Matching the moves that another generator claims in one position against the legal ones.

use std::collections::HashMap;
use std::fmt::{self, Display};

use itertools::Itertools;

use crate::draughts::game::Game;
use crate::draughts::notation::{claimed_moves, diagram, named_moves, plain_fen, set_fen};
use crate::draughts::{Duplicates, Move};
use crate::error::quoted;
use crate::runtime::Job;
use crate::{Error, ErrorKind, Result};

/// A move according to the generator under test.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    /// A whole move.
    Move(Move),
    /// A move in any form that [`parse_move`](crate::draughts::Board::parse_move) reads. `=` and the FEN after the
    /// move may follow, to check that too. Start and end alone may stand for any capture between them, each in a claim
    /// of its own.
    Text(String),
}

/// How the moves of one position differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The position.
    pub fen: String,
    /// Its diagram, with the names of the squares.
    pub diagram: String,
    /// The legal moves that were not claimed.
    pub missing: Vec<String>,
    /// The claims that are not legal moves, or repeat one.
    pub extra: Vec<String>,
    /// Sentences that tell a missing move from an extra one that looks like it, or name a repeated one.
    pub hints: Vec<String>,
}

/// More hints than this about one position would hide its diagram.
const MOST_HINTS: usize = 4;

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |moves: &[String]| if moves.is_empty() { "none".into() } else { moves.join(" ") };
        write!(f, "{}\n{}\nmissing: {}\nextra:   {}", self.diagram, self.fen, list(&self.missing), list(&self.extra))?;
        self.hints.iter().try_for_each(|hint| write!(f, "\n{hint}"))
    }
}

/// How `claims` differ from the legal moves, if they do.
pub(super) fn compare(
    job: &Job<'_>,
    game: &Game,
    duplicates: Duplicates,
    claims: &[Claim],
) -> Result<Option<Difference>> {
    let legal: Vec<Move> = game.with_moves(duplicates, |moves| moves.sorted_unstable().collect())?;
    let mut unclaimed = legal.iter().copied().counts();
    // Equal claims are read once, since a thousand captures may share their start and end.
    let repeats = claims.iter().counts();
    let read = |claim| job.check().and_then(|()| Ok((claim, readings(game, claim, &legal)?)));
    let readings: Vec<_> = claims.iter().unique().map(read).collect::<Result<_>>()?;
    let (mut extra, mut hints) = (Vec::new(), Vec::new());
    // A precise claim chooses before a vague one can take its move.
    for (claim, readings) in readings.iter().sorted_by_key(|(_, readings)| readings.len()) {
        let mut unmatched = repeats[claim];
        for reading in readings {
            while unmatched > 0 && take_one(&mut unclaimed, reading) {
                unmatched -= 1;
            }
        }
        extra.extend((0..unmatched).map(|_| claim_text(game, claim)));
        if unmatched > 0 && readings.first().is_some_and(|reading| legal.binary_search(reading).is_ok()) {
            hints.push(repeat_hint(&claim_text(game, claim), duplicates));
        }
    }
    if extra.is_empty() && claims.len() == legal.len() {
        return Ok(None);
    }
    let named = named_moves(game, duplicates, game.budget())?.into_iter();
    let missing = named.filter(|(legal, _)| take_one(&mut unclaimed, legal)).collect_vec();
    hints.truncate(MOST_HINTS);
    if !extra.is_empty() {
        for (legal, name) in missing.iter().take(MOST_HINTS - hints.len()) {
            hints.push(effect_hint(game, legal, name)?);
        }
    }
    let missing = missing.into_iter().map(|(_, name)| name).collect();
    Ok(Some(Difference { fen: plain_fen(game), diagram: diagram(game, true), missing, extra, hints }))
}

/// Says why a legal move that was claimed twice counts once.
fn repeat_hint(claim: &str, duplicates: Duplicates) -> String {
    let rule = match duplicates {
        Duplicates::Drop => {
            "routes with the same start, end and captured pieces are one move, unless duplicates are kept"
        }
        Duplicates::Keep => "where a flying king pauses between two pieces of one line makes no new route",
    };
    format!("{claim} repeats a legal move: {rule}.")
}

/// Says what a missing move does, since an extra one may have the same start and end.
fn effect_hint(game: &Game, legal: &Move, name: &str) -> Result<String> {
    let mut after = game.clone();
    after.play_listed(legal)?;
    let captured = legal.captured.iter().map(|square| game.grid().name(square)).join(" ");
    let captured = if legal.is_capture() { &captured } else { "nothing" };
    let crowning = if legal.crowns { "crowns" } else { "does not crown" };
    Ok(format!("{name} captures {captured}, {crowning}, and leads to {}.", plain_fen(&after)))
}

/// Lowers the count of `wanted` by one, unless it is zero.
fn take_one(counts: &mut HashMap<Move, usize>, wanted: &Move) -> bool {
    counts.get_mut(wanted).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
}

/// The moves among the sorted `legal` ones that `claim` may mean.
fn readings(game: &Game, claim: &Claim, legal: &[Move]) -> Result<Vec<Move>> {
    let text = match claim {
        Claim::Move(whole) => return Ok(vec![*whole]),
        Claim::Text(text) => text,
    };
    // The `=K` of a crowning belongs to the move.
    let separator = text.match_indices('=').map(|(at, _)| at).find(|at| !text[*at..].starts_with("=K"));
    let (name, result) = separator.map_or((text.as_str(), None), |at| (&text[..at], Some(&text[at + 1..])));
    let read = || {
        let mut readings = claimed_moves(game, name, legal)?;
        if let Some(fen) = result {
            let mut scratch = game.clone();
            set_fen(&mut scratch, fen)?;
            let claimed = scratch.state.position;
            readings.retain(|reading| {
                scratch.clone_from(game);
                scratch.play_listed(reading).is_ok() && scratch.state.position.repeats(&claimed)
            });
        }
        Ok(readings)
    };
    read().or_else(|error: Error| match error.kind() {
        // A square off the board, or an impossible result, is just the kind of bug that is sought.
        ErrorKind::Illegal => Ok(Vec::new()),
        _ => Err(error.at(format_args!("in {} the generator answered {}", plain_fen(game), quoted(text)))),
    })
}

/// A whole move is written with all that it says: start, end, each captured square, and `=K` if it crowns.
fn claim_text(game: &Game, claim: &Claim) -> String {
    match claim {
        Claim::Text(text) => text.clone(),
        Claim::Move(whole) => {
            let grid = game.grid();
            let name = |square| {
                if grid.contains(square) { grid.name(square).to_string() } else { square.to_string() }
            };
            let mut squares = [whole.from, whole.to].into_iter().chain(whole.captured.iter()).map(name);
            squares.join(if whole.is_capture() { "x" } else { "-" }) + if whole.crowns { "=K" } else { "" }
        }
    }
}
