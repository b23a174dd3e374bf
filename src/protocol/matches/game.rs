//! One game of a match: the loop that asks each side in turn, keeps the clocks and decides when the game is over.

use super::contestant::{Answer, Contestant, Fault, Turn};
use super::record::{Ply, Record, Termination};
use super::terms::Match;
use crate::draughts::endgame::{GameResult, Tables};
use crate::draughts::{Board, Colour, Move};
use crate::runtime::Instant;
use crate::{Control, ErrorKind, Result};

/// A claim to have won stands if the other side's own search has it behind by this many men.
const CONCEDED_LEAD: f64 = 2.0;

/// Plays the game of `record`, which has no moves yet, between White and Black. On an error it stays abandoned.
pub(super) fn play(
    record: &mut Record,
    sides: &mut [&mut dyn Contestant; 2],
    (terms, tables): (&Match, Option<&Tables>),
    control: &Control<'_>,
) -> Result<()> {
    let mut board = record.start.clone();
    // A DXP program starts to think as soon as it has accepted a game, so the side to move gets ready last.
    for side in [board.mover().opponent(), board.mover()] {
        let fault = sides[side as usize].start_game(&board, side, terms, control)?;
        record.names[side as usize] = sides[side as usize].name();
        if let Some(fault) = fault {
            record.termination = Termination::Forfeit(side, fault);
            return Ok(());
        }
    }
    record.termination = loop {
        if let Some(termination) = adjudicate(&board, terms) {
            break termination;
        } else if tables.map_or(Ok(false), |tables| has_reached_a_draw(&board, tables))? {
            break Termination::TableDraw;
        }
        let side = board.mover();
        if let Some(termination) = take_turn(record, &mut board, &mut *sides[side as usize], terms, control)? {
            break termination;
        }
    };
    Ok(())
}

/// Has the side to move play, and tells how the game ends if it does not.
fn take_turn(
    record: &mut Record,
    board: &mut Board,
    contestant: &mut dyn Contestant,
    terms: &Match,
    control: &Control<'_>,
) -> Result<Option<Termination>> {
    let side = board.mover();
    let (limits, patience) = terms.allowance(record.plies.len() as u32 / 2, record.spent_by(side));
    let started = Instant::now();
    let answer = contestant.answer(&Turn { board, limits: &limits, patience }, control)?;
    let time = started.elapsed();
    let is_conceded = || record.plies.last().and_then(|ply| ply.score).is_some_and(|score| score <= -CONCEDED_LEAD);
    let fault = match answer {
        Answer::Fault(fault) => fault,
        _ if time > patience => Fault::Time,
        Answer::Resignation => return Ok(Some(Termination::Resignation(side))),
        Answer::WinClaim if is_conceded() => return Ok(Some(Termination::Resignation(side.opponent()))),
        Answer::WinClaim => Fault::FalseClaim,
        Answer::Move { played, score, depth } => match board.play(&played) {
            Ok(()) => {
                record.plies.push(Ply { played, score, depth, time });
                return Ok(None);
            }
            Err(error) if error.kind() == ErrorKind::Illegal => Fault::IllegalMove(error.to_string()),
            Err(error) => return Err(error),
        },
    };
    Ok(Some(Termination::Forfeit(side, fault)))
}

/// How the rules or the terms end the game here, if they do.
fn adjudicate(board: &Board, terms: &Match) -> Option<Termination> {
    let is_quiet = terms.quiet_draw.is_some_and(|plies| is_quiet_ending(board, plies));
    let is_at_limit = terms.move_limit.is_some_and(|moves| board.history().len() / 2 >= moves as usize);
    let by_terms = is_quiet.then_some(Termination::QuietEnding).or(is_at_limit.then_some(Termination::MoveLimit));
    board.outcome().map(Termination::Rules).or(by_terms)
}

/// Whether a capture has just led to a position that `tables` have as a draw. A win is left for the engines to show.
fn has_reached_a_draw(board: &Board, tables: &Tables) -> Result<bool> {
    Ok(board.history().next_back().is_some_and(Move::is_capture) && tables.result(board)? == Some(GameResult::Draw))
}

/// Whether both sides have a king and at most three pieces, and nothing was captured or crowned for `plies`.
fn is_quiet_ending(board: &Board, plies: u32) -> bool {
    let is_small = |side| {
        let pieces = || board.pieces().map(|(_, piece)| piece).filter(move |piece| piece.colour == side);
        pieces().count() <= 3 && pieces().any(|piece| piece.is_king)
    };
    let is_quiet = |played: &&Move| !played.is_capture() && !played.crowns;
    Colour::BOTH.into_iter().all(is_small)
        && board.history().rev().take_while(is_quiet).count() >= plies as usize
        && !board.game.must_capture()
}
