//! Writing an annotator's notes into a game.

use itertools::izip;

use super::record::{GameRecord, recorded};
use crate::Result;
use crate::draughts::board::Board;
use crate::draughts::game::Game;
use crate::draughts::notation::{self, Item};
use crate::draughts::position::Move;
use crate::draughts::variant::Colour;

/// How a comment that holds only a score starts. This embedded command is the one that lidraughts and chess programs use.
const SCORE_COMMAND: &str = "[%eval ";

/// What an annotator says about one move. Scores are White's lead in men.
pub(crate) struct Note {
    pub score: f64,
    pub correction: Option<Correction>,
}

pub(crate) struct Correction {
    pub mark: &'static str,
    /// What should have been played.
    pub better_line: Vec<Move>,
    pub better_score: f64,
}

/// A move of a game's main line that gives away a part of the expected score. Scores are White's lead in men.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in the main line, from 1.
    pub ply: usize,
    /// Its move number.
    pub number: u32,
    /// The side that played it.
    pub mover: Colour,
    /// Its PDN.
    pub played: String,
    /// `?!`, `?` or `??`.
    pub mark: &'static str,
    /// The score after it.
    pub score: f64,
    /// The PDN of the moves that are better, from the one that replaces it.
    pub better_line: Vec<String>,
    /// The score after those.
    pub better_score: f64,
}

fn score_comment(score: f64) -> Item {
    Item::Comment(format!("{SCORE_COMMAND}{score:.2}]").into())
}

fn is_score_comment(item: &Item) -> bool {
    let Item::Comment(text) = item else { return false };
    let inside = text.trim_ascii().strip_prefix(SCORE_COMMAND.as_bytes()).and_then(|rest| rest.strip_suffix(b"]"));
    inside.is_some_and(|inside| !inside.contains(&b']'))
}

impl GameRecord {
    /// Each move of the main line, with the board before it. That remembers only the moves that can be repeated.
    pub(crate) fn turns(&self) -> impl Iterator<Item = Result<(Board, Move)>> {
        let mut game = self.start.clone();
        let mut step = move |item: &Item| match item {
            Item::Move(recorded) => {
                game.history.drain(..game.history.len().saturating_sub(game.state.clock.idle_plies.into()));
                let board = Board { game: game.clone() };
                game.play_listed(&recorded.played).map(|()| Some((board, recorded.played)))
            }
            Item::Setup(fen) => notation::set_fen(&mut game, fen).map(|()| None),
            _ => Ok(None),
        };
        self.main_items().filter_map(move |(_, item)| step(item).transpose())
    }

    /// The game with a note on each move of its main line. Earlier scores of those moves go, and all else stays.
    pub(crate) fn with_notes(&self, notes: &[Note]) -> Result<Self> {
        let starts: Vec<_> = self.ply_ends().collect();
        let mut noted = self.clone();
        noted.items.truncate(starts[0]);
        for ((bounds, note), turn) in starts.windows(2).zip(notes).zip(self.turns()) {
            noted.items.extend(noted_move(&self.items[bounds[0]..bounds[1]], note, turn?.0.game)?);
        }
        Ok(noted)
    }

    /// The moves of the main line whose `notes` correct them.
    pub(crate) fn mistakes_in(&self, notes: &[Note]) -> Result<Vec<Mistake>> {
        let mut mistakes = Vec::new();
        for (ply, played, note, turn) in izip!(1.., self.moves(), notes, self.turns()) {
            let (Some(correction), (board, _)) = (&note.correction, turn?) else { continue };
            let mover = board.mover();
            let better = recorded(board.game, played.number, &correction.better_line)?;
            let text = |item: &Item| if let Item::Move(better) = item { Some(self.move_text(better)) } else { None };
            mistakes.push(Mistake {
                ply,
                number: played.number.number,
                mover,
                played: self.move_text(played),
                mark: correction.mark,
                score: note.score,
                better_line: better.iter().filter_map(text).collect(),
                better_score: correction.better_score,
            });
        }
        Ok(mistakes)
    }
}

/// `items`, which are a move that was played in `game` and what is said about it, with `note` added.
fn noted_move(items: &[Item], note: &Note, game: Game) -> Result<Vec<Item>> {
    let [Item::Move(played), remarks @ ..] = items else { unreachable!("the items start with a move") };
    let (glyphs, remarks) = remarks.split_at(remarks.iter().take_while(|item| matches!(item, Item::Glyph(_))).count());
    let comments = remarks.iter().take_while(|item| matches!(item, Item::Comment(_) | Item::LineComment(_))).count();
    let (comments, rest) = remarks.split_at(comments);

    let mut played = played.clone();
    if let Some(correction) = note.correction.as_ref().filter(|_| played.mark.is_empty() && glyphs.is_empty()) {
        played.mark = correction.mark.into();
    }
    let number = played.number;
    let mut noted = [&[Item::Move(played)], glyphs, &[score_comment(note.score)]].concat();
    noted.extend(comments.iter().filter(|item| !is_score_comment(item)).cloned());
    if let Some(Correction { better_line, better_score, .. }) = &note.correction {
        let variation = [vec![Item::VariationStart], recorded(game, number, better_line)?].concat();
        if !rest.windows(variation.len()).any(|earlier| earlier == variation) {
            noted.extend(variation.into_iter().chain([score_comment(*better_score), Item::VariationEnd]));
        }
    }
    noted.extend_from_slice(rest);
    Ok(noted)
}
