//! Writing an annotator's notes into a game.

use super::record::{GameRecord, recorded};
use crate::Result;
use crate::draughts::board::Board;
use crate::draughts::game::Game;
use crate::draughts::notation::{self, Item};
use crate::draughts::position::Move;

/// How a comment that holds only a score starts. This embedded command is the one that lidraughts and chess programs use.
const SCORE_COMMAND: &str = "[%eval ";

/// What an annotator says about one move. Scores are White's lead in men.
pub(crate) struct Note {
    pub score: f64,
    pub mistake: Option<Mistake>,
}

pub(crate) struct Mistake {
    pub mark: &'static str,
    /// What should have been played.
    pub better_line: Vec<Move>,
    pub better_score: f64,
}

fn score_comment(score: f64) -> Item {
    // Adding 0 turns -0 into 0.
    Item::Comment(format!("{SCORE_COMMAND}{:.2}]", score + 0.0).into())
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
}

/// `items`, which are a move that was played in `game` and what is said about it, with `note` added.
fn noted_move(items: &[Item], note: &Note, game: Game) -> Result<Vec<Item>> {
    let [Item::Move(played), remarks @ ..] = items else { unreachable!("the items start with a move") };
    let (glyphs, remarks) = remarks.split_at(remarks.iter().take_while(|item| matches!(item, Item::Glyph(_))).count());
    let comments = remarks.iter().take_while(|item| matches!(item, Item::Comment(_) | Item::LineComment(_))).count();
    let (comments, rest) = remarks.split_at(comments);

    let mut played = played.clone();
    if let Some(mistake) = note.mistake.as_ref().filter(|_| played.mark.is_empty() && glyphs.is_empty()) {
        played.mark = mistake.mark.into();
    }
    let number = played.number;
    let mut noted = [&[Item::Move(played)], glyphs, &[score_comment(note.score)]].concat();
    noted.extend(comments.iter().filter(|item| !is_score_comment(item)).cloned());
    if let Some(Mistake { better_line, better_score, .. }) = &note.mistake {
        let variation = [vec![Item::VariationStart], recorded(game, number, better_line)?].concat();
        if !rest.windows(variation.len()).any(|earlier| earlier == variation) {
            noted.extend(variation.into_iter().chain([score_comment(*better_score), Item::VariationEnd]));
        }
    }
    noted.extend_from_slice(rest);
    Ok(noted)
}
