//! One game with all that PDN says about it.

use std::time::Duration;

use itertools::Itertools;

use super::tags;
use crate::Result;
use crate::draughts::board::Board;
use crate::draughts::game::{Game, State};
use crate::draughts::notation::{
    self, Item, MoveNumber, RecordedMove, Replay, Tag, first_move_number, is_line_end, known_tag, needed_route,
};
use crate::draughts::position::Move;
use crate::draughts::variant::{Colour, Variant};
use crate::error::{bail, quoted};

/// A game whose moves are all legal, with its tags, comments, variations, marks and set-ups.
///
/// Two records are equal if they are written alike.
///
/// ```
/// use boardcount::draughts::pdn::GameRecord;
/// use boardcount::draughts::{Board, Variant};
/// let mut board = Board::new(Variant::default())?;
/// board.play_text("32-28 19-23")?;
/// let mut record = GameRecord::from_board(&board)?;
/// record.set_tag("White", "Ann")?;
/// record.add_comment(1, "the usual start")?;
/// assert_eq!(record.to_pdn(), b"[White \"Ann\"]\n\n1. 32-28 {the usual start} 1... 19-23 *\n\n");
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameRecord {
    pub(super) tags: Vec<Tag>,
    pub(super) items: Vec<Item>,
    /// The game before its first item.
    pub(super) start: Game,
    /// The state at the end of the main line.
    end: State,
    /// The result that ended the moves in the text that was read.
    pub(super) closing_result: Option<Vec<u8>>,
}

impl GameRecord {
    /// The game that `board` has had, with no tags.
    pub fn from_board(board: &Board) -> Result<Self> {
        let start = Game { control: board.game.control.without_progress(), ..board.game.beginning() };
        let items = recorded(start.clone(), first_move_number(&start), board.history())?;
        Ok(Self { tags: Vec::new(), items, start, end: board.game.state, closing_result: None })
    }

    /// The game of `replay`, still without its tags.
    pub(super) fn of_replay(replay: Replay<'_>) -> Self {
        let Replay { mut game, start, items, result, .. } = replay;
        let end = std::mem::replace(&mut game.state, start);
        Self { tags: Vec::new(), items, start: game, end, closing_result: result.map(Vec::from) }
    }

    /// PDN 3.0 has only the tag for a result, so a different one after the moves becomes a comment.
    pub(super) fn keep_conflicting_result(&mut self) {
        let Some(tag) = known_tag(&self.tags, "Result") else { return };
        let conflicting = self.closing_result.take().filter(|result| result != tag.value.trim_ascii());
        self.items.extend(conflicting.filter(|result| !result.contains(&b'}')).map(Item::Comment));
    }

    /// The variant in which the game is played.
    pub fn variant(&self) -> &Variant {
        self.start.variant()
    }

    /// Whether the game may be meant for an 8x8 board: no tag names its variant, and neither its start nor its main
    /// line uses a square past 32.
    pub fn may_be_for_8x8(&self) -> bool {
        let pieces = self.start.pieces().map(|(square, _)| square);
        let mut squares = pieces.chain(self.moves().map(|recorded| recorded.played.to));
        squares.all(|square| square.number() <= 32) && matches!(tags::variant_of(&self.tags), Ok(None))
    }

    /// The tags, in their order.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The first tag called `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.is(name))
    }

    /// The result, such as `2-0`: that of the Result tag, or else the one after the moves. `None` if it is unknown.
    pub fn result(&self) -> Option<&[u8]> {
        known_tag(&self.tags, "Result").map(Tag::value).or(self.closing_result.as_deref())
    }

    /// The moves, comments, glyphs, set-ups and variations, in their order.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The items outside all variations, each with its index among all items.
    pub(super) fn main_items(&self) -> impl Iterator<Item = (usize, &Item)> {
        let mut depth = 0;
        self.items.iter().enumerate().filter(move |(_, item)| {
            let was_outside = depth == 0;
            depth += i32::from(matches!(item, Item::VariationStart)) - i32::from(matches!(item, Item::VariationEnd));
            was_outside && depth == 0
        })
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = &RecordedMove> {
        self.main_items().filter_map(|(_, item)| if let Item::Move(recorded) = item { Some(recorded) } else { None })
    }

    /// The number of moves in the main line.
    pub fn plies(&self) -> usize {
        self.moves().count()
    }

    /// The PDN of one of this game's moves, without its number and mark.
    pub fn move_text(&self, recorded: &RecordedMove) -> String {
        notation::path_text(&self.start, &recorded.played, &recorded.route)
    }

    /// For each move of the main line, the time left after it, if a comment on it gives one as `[%clk 1:55:21]` does.
    /// Of two times, as in `[%clock w0:02:58 B0:03:00]`, it is the mover's.
    pub fn clocks(&self) -> Vec<Option<Duration>> {
        let (mut clocks, mut turns, mut mover) = (Vec::new(), self.turns().flatten(), Colour::White);
        for (_, item) in self.main_items() {
            match (item, clocks.last_mut()) {
                (Item::Move(_), _) => {
                    mover = turns.next().map_or(mover.opponent(), |(board, _)| board.mover());
                    clocks.push(None);
                }
                (Item::Comment(text), Some(clock @ None)) => *clock = read_clock(&String::from_utf8_lossy(text), mover),
                _ => {}
            }
        }
        clocks
    }

    /// The position at the end of the main line, as [`Board::fen`] writes it.
    pub fn fen(&self) -> String {
        notation::fen(&self.start.starting_in(self.end))
    }

    /// The board at the end of the main line. Its history starts at the last set-up.
    pub fn board(&self) -> Result<Board> {
        self.board_at(self.plies())
    }

    /// The board after so many moves of the main line, and after any set-up that comes before the next.
    pub fn board_at(&self, ply: usize) -> Result<Board> {
        Ok(Board { game: self.game_before(self.end_of_ply(ply)?)? })
    }

    /// Gives the tag `name` a value, in place of the one it has or after the other tags.
    ///
    /// FEN, GameType and Variant follow from the game, and cannot be set.
    pub fn set_tag(&mut self, name: &str, value: impl AsRef<[u8]>) -> Result<()> {
        let tag = Tag::new(name, value.as_ref());
        let is_identifier = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_identifier || !name.starts_with(|first: char| first.is_ascii_uppercase()) {
            bail!(InvalidArgument, "{} is not a tag name: write a capital, then letters or digits", quoted(name));
        } else if tags::DERIVED_TAGS.iter().any(|derived| tag.is(derived)) {
            bail!(InvalidArgument, "the tag {name} follows from the game's board, and cannot be set");
        } else if tag.value.iter().any(is_line_end) {
            bail!(InvalidArgument, "the value of the tag {name} must be one line");
        }
        self.closing_result.take_if(|_| tag.is("Result"));
        match self.tags.iter_mut().find(|old| old.is(name)) {
            Some(old) => *old = tag,
            None => self.tags.push(tag),
        }
        Ok(())
    }

    /// Adds the GameType and FEN tags also where a reader would assume their values.
    pub fn add_position_tags(&mut self) {
        tags::set(&mut self.tags, "GameType", notation::game_type(self.start.variant()).into());
        tags::set(&mut self.tags, "FEN", notation::fen(&self.start).into());
    }

    /// Adds a comment after so many moves of the main line, and after whatever else is said about the last of them.
    pub fn add_comment(&mut self, ply: usize, text: impl AsRef<[u8]>) -> Result<()> {
        if text.as_ref().iter().any(|byte| b"{}".contains(byte)) {
            bail!(InvalidArgument, "a PDN comment cannot hold a brace");
        }
        self.items.insert(self.end_of_ply(ply)?, Item::Comment(text.as_ref().into()));
        Ok(())
    }

    /// Adds a variation: `line` is played in place of the main line's move number `ply`, which counts from 1.
    pub fn add_variation(&mut self, ply: usize, line: &[Move]) -> Result<()> {
        let Some(replaced) =
            ply.checked_sub(1).and_then(|before| self.moves().nth(before)).filter(|_| !line.is_empty())
        else {
            bail!(InvalidArgument, "a variation needs a move, and a ply from 1 to {} to replace", self.plies());
        };
        let (index, end) = (self.end_of_ply(ply - 1)?, self.end_of_ply(ply)?);
        let moves = recorded(self.game_before(index)?, replaced.number, line)?;
        // A variation that followed a set-up would start from there.
        let setup = self.main_items().find(|(at, item)| (index..end).contains(at) && matches!(item, Item::Setup(_)));
        let place = setup.map_or(end, |(at, _)| at);
        self.items.splice(place..place, [Item::VariationStart].into_iter().chain(moves).chain([Item::VariationEnd]));
        Ok(())
    }

    /// Where the items of each ply end, from ply 0: at each move of the main line, and last at the end of all items.
    pub(super) fn ply_ends(&self) -> impl Iterator<Item = usize> {
        let moves = self.main_items().filter(|(_, item)| matches!(item, Item::Move(_))).map(|(index, _)| index);
        moves.chain([self.items.len()])
    }

    fn end_of_ply(&self, ply: usize) -> Result<usize> {
        match self.ply_ends().nth(ply) {
            Some(index) => Ok(index),
            None => bail!(InvalidArgument, "there is no ply {ply}: the game has {}", self.plies()),
        }
    }

    /// The game after the main line's items before `index`.
    fn game_before(&self, index: usize) -> Result<Game> {
        let mut game = self.start.clone();
        for (_, item) in self.main_items().take_while(|(at, _)| *at < index) {
            match item {
                Item::Move(recorded) => game.play_listed(&recorded.played)?,
                Item::Setup(fen) => notation::set_fen(&mut game, fen)?,
                _ => {}
            }
        }
        Ok(game)
    }
}

/// The items of `line`, which is played in `game` and starts with the move `number`. An illegal move is refused.
pub(super) fn recorded<'a>(
    mut game: Game,
    mut number: MoveNumber,
    line: impl IntoIterator<Item = &'a Move>,
) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for played in line {
        let before = game.without_history();
        if !game.try_play(played)? {
            return Err(notation::refusal(&game, played.from, played.to));
        }
        let route = needed_route(&before, played)?.into();
        items.push(Item::Move(RecordedMove { played: *played, number, route, mark: "".into() }));
        number = number.next();
    }
    Ok(items)
}

/// The only time of the embedded command `clk` or `clock` in `comment`, or of two that of `mover`. It is `h:mm:ss`.
fn read_clock(comment: &str, mover: Colour) -> Option<Duration> {
    let (_, command) = comment.split_once("[%clk ").or(comment.split_once("[%clock "))?;
    let times = command.split_once(']')?.0.split_whitespace();
    let letters = if mover == Colour::White { ['w', 'W'] } else { ['b', 'B'] };
    let time = times.clone().exactly_one().ok().or_else(|| times.clone().find(|time| time.starts_with(letters)))?;
    let mut parts = time.trim_start_matches(['w', 'W', 'b', 'B']).split(':');
    let seconds = parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    Duration::try_from_secs_f64(seconds).ok()
}
