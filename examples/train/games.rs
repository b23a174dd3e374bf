//! Self-play games, and the form in which they are kept.

use boardcount::draughts::endgame::{GameResult, Tables, Value};
use boardcount::draughts::search::{Engine, Evaluation, Limits};
use boardcount::draughts::{Board, Colour, Kings, Move, Outcome};
use boardcount::{Bytes, Control, Result};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::Random;

/// A game that lasts longer counts as drawn.
pub const LONGEST_GAME: usize = 400;
/// The share of moves that are random, so that the weights also learn what is wrong with bad positions.
const EXPLORATION: f64 = 0.02;
/// The share of games that are played to the end. The others stop once little is left to learn.
const SHARE_PLAYED_OUT: f64 = 0.25;
/// The turns with kings on both sides, or with one side far ahead, after which a game may stop.
const LATE_TURNS: u32 = 8;
/// The lead, in men, at which a side is far ahead.
const FAR_AHEAD: f64 = 3.0;
/// The turns for which a game that is played out goes on in the distance tables, and the share of them that are random.
const TURNS_IN_TABLES: usize = 14;
const EXPLORATION_IN_TABLES: f64 = 0.3;
/// A win in n plies is a lead of this less n, as in the scores of a search.
pub const WINNING_LEAD: i16 = 10_000;
/// In the stored form, this stands for a score or a result that is missing.
const MISSING: i16 = i16::MIN;

/// One move of a game.
#[derive(Clone, Copy)]
pub struct Turn {
    /// The move's place among the [`sorted_moves`].
    pub choice: u16,
    /// Whether the rest of the game says nothing of this turn, because the move was random or the lead is exact.
    pub is_final: bool,
    /// White's lead before the move, in hundredths of a man, if the position was searched or looked up.
    pub lead: Option<i16>,
}

/// A game from the start position.
pub struct Game {
    pub turns: Vec<Turn>,
    /// White's half points, unless the game stopped early.
    pub result: Option<i16>,
    /// Whether it was never going to stop early, so that its result is a fair sample.
    pub is_played_out: bool,
}

impl Game {
    /// Appends the stored form: pairs of 16-bit numbers, the first for the game and then one for each turn.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        let mut write_pair = |count: u16, flag: bool, number: Option<i16>| {
            bytes.extend((2 * count + u16::from(flag)).to_le_bytes());
            bytes.extend(number.unwrap_or(MISSING).to_le_bytes());
        };
        write_pair(self.turns.len() as u16, self.is_played_out, self.result);
        self.turns.iter().for_each(|turn| write_pair(turn.choice, turn.is_final, turn.lead));
    }

    /// The games that [`write`](Self::write) has put in `bytes`, if they are whole.
    pub fn read_all(bytes: &[u8]) -> Option<Vec<Self>> {
        let (pairs, []) = bytes.as_chunks() else { return None };
        let mut pairs = pairs.iter().map(|&[a, b, c, d]| {
            let (first, number) = (u16::from_le_bytes([a, b]), i16::from_le_bytes([c, d]));
            (first / 2, first % 2 == 1, (number != MISSING).then_some(number))
        });
        let mut games = Vec::new();
        while let Some((length, is_played_out, result)) = pairs.next() {
            let turn = |_| pairs.next().map(|(choice, is_final, lead)| Turn { choice, is_final, lead });
            games.push(Self { turns: (0..length).map(turn).collect::<Option<_>>()?, result, is_played_out });
        }
        Some(games)
    }
}

/// The legal moves, in an order that does not depend on the move generator.
pub fn sorted_moves(board: &Board) -> Result<Vec<Move>> {
    board.legal_moves().map(|mut moves| {
        moves.sort_unstable();
        moves
    })
}

/// A small engine that plays with `evaluation`.
pub fn engine(evaluation: &Evaluation) -> Engine {
    let mut engine = Engine::new();
    engine.set_table_size(Bytes(1 << 20));
    engine.set_evaluation(evaluation.clone());
    engine
}

/// Starts a new game with `plies` random moves.
pub fn start_random_game(board: &mut Board, plies: usize, random: &mut Random) -> Result<()> {
    board.reset();
    for _ in 0..plies {
        if let Some(played) = board.legal_moves()?.choose(random) {
            board.play(played)?;
        }
    }
    Ok(())
}

fn both_have_kings(board: &Board) -> bool {
    let has_king = |side| board.pieces().any(|(_, piece)| piece.is_king && piece.colour == side);
    has_king(Colour::White) && has_king(Colour::Black)
}

/// White's half points when `winner` wins.
fn half_points(winner: Colour) -> i16 {
    2 * i16::from(winner == Colour::White)
}

/// White's half points when `mover` has `result`.
fn half_points_of(result: GameResult, mover: Colour) -> i16 {
    match result {
        GameResult::Win => half_points(mover),
        GameResult::Draw => 1,
        GameResult::Loss => half_points(mover.opponent()),
    }
}

/// An engine that plays against itself.
pub struct SelfPlay<'a> {
    pub engine: Engine,
    pub depth: u32,
    /// Tables of any kind end a game early. Distance tables also give the leads in the last turns of the others.
    pub tables: Option<&'a Tables>,
}

impl SelfPlay<'_> {
    pub fn play(&mut self, board: &mut Board, random: &mut Random) -> Result<Game> {
        let (limits, control) = (Limits::depth(self.depth), Control::new().with_threads(1));
        let random_plies = random.random_range(2..=board.grid().size().height);
        let is_played_out = random.random_bool(SHARE_PLAYED_OUT);
        // Where kings are short, most games are decided after both sides have one.
        let most_late_turns = LATE_TURNS * if board.variant().rules.kings == Kings::Short { 5 } else { 1 };
        let (mut turns, mut late_turns) = (Vec::new(), 0);
        board.reset();
        let result = loop {
            if let Some(result) = self.known_result(board, is_played_out)? {
                break Some(result);
            } else if late_turns > most_late_turns && !is_played_out {
                break None;
            }
            let (legal, mover) = (sorted_moves(board)?, board.mover());
            let is_opening = turns.len() < random_plies;
            let needs_search = !is_opening && (legal.len() > 1 || !legal[0].is_capture());
            let found = needs_search.then(|| self.engine.search(board, &limits, &control)).transpose()?;
            let is_random = is_opening || (needs_search && random.random_bool(EXPLORATION));
            let best = found.as_ref().and_then(|found| legal.iter().position(|legal| *legal == found.line[0]));
            let choice = if is_random { random.random_range(..legal.len()) } else { best.unwrap_or(0) };
            let lead = found.as_ref().map(|found| found.score.men() * if mover == Colour::White { 1.0 } else { -1.0 });
            let hundredths = lead.map(|men| (100.0 * men).round() as i16);
            turns.push(Turn { choice: choice as u16, is_final: is_random, lead: hundredths });
            if let Some(found) = found.filter(|found| found.score.plies_to_end().is_some()) {
                turns.last_mut().expect("a turn was just added").is_final = true;
                let result = Some(half_points(if found.score.men() > 0.0 { mover } else { mover.opponent() }));
                return Ok(Game { turns, result, is_played_out });
            }
            late_turns += u32::from(lead.is_some_and(|lead| lead.abs() > FAR_AHEAD || both_have_kings(board)));
            board.play(&legal[choice])?;
        };
        if let Some(tables) = self.tables.filter(|_| is_played_out) {
            play_in_tables(tables, board, &mut turns, random)?;
        }
        Ok(Game { turns, result, is_played_out })
    }

    /// White's half points, if the game is over, has gone on too long, or has just reached the tables.
    fn known_result(&self, board: &Board, is_played_out: bool) -> Result<Option<i16>> {
        let tables = self.tables.filter(|_| board.history().next_back().is_some_and(Move::is_capture));
        let result = match (board.outcome(), tables) {
            (Some(Outcome::Win(side)), _) => return Ok(Some(half_points(side))),
            (Some(Outcome::Draw(_)), _) => Some(GameResult::Draw),
            _ if board.history().len() >= LONGEST_GAME => Some(GameResult::Draw),
            (None, Some(tables)) if is_played_out => tables.value(board)?.map(Value::game_result),
            (None, Some(tables)) => tables.result(board)?,
            (None, None) => None,
        };
        Ok(result.map(|result| half_points_of(result, board.mover())))
    }
}

/// Adds turns for as long as the distance tables have the position, without any search.
fn play_in_tables(tables: &Tables, board: &mut Board, turns: &mut Vec<Turn>, random: &mut Random) -> Result<()> {
    for _ in 0..TURNS_IN_TABLES {
        let (Some(value), None) = (tables.value(board)?, board.outcome()) else { break };
        let (legal, mut best) = (sorted_moves(board)?, Vec::new());
        let takes_any_move = random.random_bool(EXPLORATION_IN_TABLES);
        for (choice, played) in legal.iter().enumerate() {
            board.play(played)?;
            best.extend(
                (takes_any_move || tables.value(board)?.map(Value::before_move) == Some(value)).then_some(choice),
            );
            board.undo();
        }
        let Some(&choice) = best.choose(random) else { break };
        let sign = half_points_of(value.game_result(), board.mover()) - 1;
        let lead = sign * (WINNING_LEAD - value.plies().unwrap_or(0).min(999) as i16);
        turns.push(Turn { choice: choice as u16, is_final: true, lead: Some(lead) });
        board.play(&legal[choice])?;
    }
    Ok(())
}
