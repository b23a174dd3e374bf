//! Playing the moves of one game's text on a board, which checks each and gives the game's items.

use std::borrow::Cow;

use super::game_text::{GameText, is_ten_point_result};
use super::item::{Item, MoveNumber, RecordedMove};
use super::tokens::{Kind, Token, is_strength};
use crate::draughts::game::{Game, State};
use crate::draughts::notation::fen_reader::read_fen;
use crate::draughts::notation::move_reader::{WrittenMove, naming_the_move, usual_quiet_move};
use crate::draughts::notation::move_writer::needed_route;
use crate::draughts::notation::tag::known_tag;
use crate::draughts::notation::{fen, plain_fen};
use crate::draughts::position::Move;
use crate::draughts::variant::Colour;
use crate::error::{bail, error, quoted};
use crate::{Error, ErrorKind, Result};

/// The glyph of a forced move, which old files mark with `*`.
const FORCED_MOVE: u32 = 7;
/// From this many digits, a number may be a move without its separator, such as `3228`.
const DIGITS_OF_A_MOVE: usize = 4;
/// The most times that a game is replayed to settle its ambiguous captures.
const MOST_REPLAYS: usize = 32;

/// What a replay keeps of the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// The main line, as the history of the board. Variations are skipped, and so not checked.
    History,
    /// Every item.
    Items,
}

/// Where one line of play stands: the main line, or a variation.
#[derive(Clone, Copy)]
struct Line {
    /// The state before its last move, from which a variation starts, and the number of that move.
    before_last_move: Option<(State, MoveNumber)>,
    next_number: MoveNumber,
    /// Whether a number in the text is believed. After the line's first move the numbers are counted instead.
    takes_number: bool,
    /// The plies from the start of the game or its last set-up.
    plies: usize,
}

/// The replay of one game.
pub(crate) struct Replay<'a> {
    text: &'a [u8],
    source: &'a GameText,
    keep: Keep,
    /// The place in the source's body of the next token.
    next: usize,
    line: Line,
    /// The lines that the open variations branch from, each with its state.
    outer_lines: Vec<(Line, State)>,
    /// Which reading to take of each ambiguous move, in their order.
    choices: Vec<usize>,
    /// The ambiguous moves that have come so far.
    ambiguous_moves: usize,
    /// The number of readings of the ambiguous move at which the replay failed for want of a choice, or 0.
    open_readings: usize,
    pub game: Game,
    /// The state in which the game starts.
    pub start: State,
    /// Whether a FEN has replaced the position that the game was given.
    pub starts_from_fen: bool,
    pub items: Vec<Item>,
    /// The result that ends the moves.
    pub result: Option<&'a [u8]>,
}

impl<'a> Replay<'a> {
    /// Replays `source`, a game of `text`, on `game`, which has had `earlier_plies`. An error has its offset in `text`.
    ///
    /// Where a capture has several readings, each is tried. It is refused as ambiguous unless exactly one of them makes
    /// the rest of the game legal.
    pub(crate) fn run(
        text: &'a [u8],
        source: &'a GameText,
        game: Game,
        earlier_plies: usize,
        keep: Keep,
    ) -> Result<Self> {
        if let Some(fault) = &source.fault {
            return Err(fault.clone());
        }
        let (mut untried, mut first_error, mut legal_replay) = (vec![Vec::new()], None, None);
        for _ in 0..MOST_REPLAYS {
            let Some(choices) = untried.pop() else { break };
            let mut replay = Self::new(text, source, game.clone(), earlier_plies, keep, choices);
            match replay.play_all() {
                Ok(()) if first_error.is_none() => return Ok(replay),
                Ok(()) if legal_replay.is_none() => legal_replay = Some(replay),
                Ok(()) => return Err(first_error.expect("only an ambiguous move leads to a second replay")),
                Err(error) if error.is_over_budget() || error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(error) => {
                    first_error.get_or_insert(error);
                    untried.extend(
                        (0..replay.open_readings.min(MOST_REPLAYS))
                            .map(|reading| [&replay.choices[..], &[reading]].concat()),
                    );
                }
            }
        }
        legal_replay.filter(|_| untried.is_empty()).ok_or_else(|| first_error.expect("the first replay failed"))
    }

    fn new(text: &'a [u8], source: &'a GameText, game: Game, plies: usize, keep: Keep, choices: Vec<usize>) -> Self {
        Self {
            text,
            source,
            keep,
            next: 0,
            line: Line { before_last_move: None, next_number: first_move_number(&game), takes_number: true, plies },
            outer_lines: Vec::new(),
            choices,
            ambiguous_moves: 0,
            open_readings: 0,
            start: game.state,
            game,
            starts_from_fen: false,
            items: Vec::with_capacity(if keep == Keep::Items { source.body.len() / 2 } else { 0 }),
            result: source.result.clone().map(|range| &text[range]),
        }
    }

    fn play_all(&mut self) -> Result<()> {
        self.set_up_start()?;
        if let Some(title) = self.source.title.clone().map(|range| &self.text[range]) {
            self.add(|| Item::Comment(title.iter().copied().filter(|byte| !b"{}".contains(byte)).collect()));
        }
        while let Some(&token) = self.source.body.get(self.next) {
            self.next += 1;
            self.obey(token).map_err(|error| error.with_offset(token.start))?;
        }
        Ok(())
    }

    /// Obeys the FEN tag. With none, White may start a game in which Black usually does.
    fn set_up_start(&mut self) -> Result<()> {
        let mut fens = self.source.tags.iter().filter(|tag| tag.is("FEN") && tag.is_known());
        if let Some(fen) = fens.next() {
            let place = memchr::memmem::find(&self.text[self.source.range.clone()], &fen.value).unwrap_or(0);
            let in_text = |error: Error| {
                let offset = self.source.range.start + place + error.offset().unwrap_or(0).min(fen.value.len());
                error.with_offset(offset.min(self.source.range.end))
            };
            if fens.any(|other| other.value != fen.value) {
                return Err(in_text(error!(Parse, "the game has two different FEN tags")));
            }
            self.set_up(&fen.text()).map_err(in_text)?;
        } else if self.white_starts_out_of_turn() {
            self.game.set_mover(Colour::White);
            (self.starts_from_fen, self.line.next_number.is_reply) = (true, false);
        }
        self.start = self.game.state;
        Ok(())
    }

    /// Whether the text is a whole game from the start position, with Black to move, and White makes its first move.
    fn white_starts_out_of_turn(&self) -> bool {
        let is_whole_game = self.keep == Keep::Items
            || !self.source.tags.is_empty()
            || self.source.body.first().is_some_and(|first| &self.text[first.range()] == b"1");
        is_whole_game
            && self.line.plies == 0
            && self.game.mover() == Colour::Black
            && self.game.state.position == self.game.compiled.start
            && self.only_mover_of_next_move(&self.game) == Some(Colour::White)
    }

    /// The side that could play the text's next move among the pieces of `game`, if just one could.
    fn only_mover_of_next_move(&self, game: &Game) -> Option<Colour> {
        let mut tokens = self.source.body[self.next..].iter().take_while(|token| token.kind != Kind::Setup);
        let written =
            WrittenMove::read(game.grid(), &self.text_of(tokens.find(|token| token.kind == Kind::Word)?)).ok()?;
        let can_play = Colour::BOTH.map(|side| {
            let mut trial = game.without_history();
            trial.set_mover(side);
            written.readings(&trial).is_ok_and(|readings| !readings.is_empty())
        });
        match can_play {
            [true, false] => Some(Colour::White),
            [false, true] => Some(Colour::Black),
            _ => None,
        }
    }

    /// Replaces the position. If the FEN has `?` for the side to move, the next move tells it.
    fn set_up(&mut self, fen: &str) -> Result<()> {
        let state = read_fen(&self.game.compiled, fen, None).or_else(|refusal| {
            let pieces = self.game.starting_in(read_fen(&self.game.compiled, fen, Some(Colour::White))?);
            read_fen(&self.game.compiled, fen, Some(self.only_mover_of_next_move(&pieces).ok_or(refusal)?))
        })?;
        self.game.restart_in(state);
        self.start_line_anew();
        Ok(())
    }

    fn start_line_anew(&mut self) {
        let next_number = MoveNumber { number: self.line.next_number.number, ..first_move_number(&self.game) };
        self.line = Line { before_last_move: None, next_number, takes_number: true, plies: 0 };
        self.starts_from_fen = true;
    }

    fn text_of(&self, token: &Token) -> Cow<'a, str> {
        let bytes = &self.text[token.range()];
        // The strict check is several times as fast as the lossy one.
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }

    #[inline]
    fn add(&mut self, item: impl FnOnce() -> Item) {
        if self.keep == Keep::Items {
            self.items.push(item());
        }
    }

    #[inline]
    fn obey(&mut self, token: Token) -> Result<()> {
        let bytes = &self.text[token.range()];
        match token.kind {
            Kind::Number if self.take_number(bytes) => {}
            Kind::Number | Kind::Word => {
                self.play(token).map_err(|error| error.at(format_args!("ply {}", self.line.plies + 1)))?
            }
            // Dots where a line's first move is due stand for the move of the side that does not start it.
            Kind::Dots => self.line.next_number.is_reply |= self.line.takes_number && bytes.len() > 1,
            Kind::Comment if bytes[0] == b'{' => self.add(|| Item::Comment(bytes[1..bytes.len() - 1].into())),
            Kind::Comment => self.add(|| Item::Comment(bytes.into())),
            Kind::LineComment => self.add(|| Item::LineComment(bytes[1..].into())),
            Kind::Glyph => match self.text_of(&token)[1..].parse() {
                Ok(glyph) => self.add(|| Item::Glyph(glyph)),
                Err(_) => bail!(Parse, "{} is not a glyph like $7", quoted(&self.text_of(&token))),
            },
            Kind::Star => self.add(|| Item::Glyph(FORCED_MOVE)),
            Kind::Mark => self.add_mark(bytes),
            // PDN has no place for the result of a variation.
            Kind::Result => self.add(|| Item::Comment(bytes.into())),
            Kind::Setup => self.obey_setup(&self.text_of(&token))?,
            Kind::VariationStart => self.start_variation(),
            Kind::VariationEnd => self.end_variation(),
            Kind::Tag | Kind::Unmatched => unreachable!("a game's body holds no {:?}", token.kind),
        }
        Ok(())
    }

    /// Takes `digits` as a move number, unless they can only be meant as a move, and tells whether it did.
    #[inline]
    fn take_number(&mut self, digits: &[u8]) -> bool {
        let add_digit = |number: u32, digit: &u8| number.saturating_mul(10).saturating_add((digit - b'0').into());
        let (number, line) = (digits.iter().fold(0, add_digit), &mut self.line);
        let has_dot = self.source.body.get(self.next).is_some_and(|next| next.kind == Kind::Dots);
        let is_expected = number == line.next_number.number || number as usize == (line.plies + 1).div_ceil(2);
        let is_number = match (has_dot, digits.len() < DIGITS_OF_A_MOVE) {
            (true, true) => true,
            (true, false) => is_expected || number as usize <= line.plies,
            (false, is_short) => is_expected && is_short,
        };
        if is_number && line.takes_number {
            line.next_number = MoveNumber { number, is_reply: false };
        }
        is_number
    }

    /// Gives a mark to the move before it. One that PDN has no place for becomes a comment.
    fn add_mark(&mut self, mark: &[u8]) {
        match self.items.last_mut() {
            Some(Item::Move(last)) if last.mark.is_empty() && (mark[0] == b'(' || mark.iter().all(is_strength)) => {
                last.mark = String::from_utf8_lossy(mark).into();
            }
            _ => self.add(|| Item::Comment(mark.into())),
        }
    }

    /// Obeys a set-up. One that lists no pieces, such as `/FEN "B::"/`, only gives the move to a side.
    fn obey_setup(&mut self, setup: &str) -> Result<()> {
        match setup.split('"').nth(1).and_then(|fen| fen.strip_suffix("::")) {
            Some(side @ ("W" | "B")) => self.set_up(&format!("{side}{}", &plain_fen(&self.game)[1..]))?,
            _ => self.set_up(setup)?,
        }
        if self.keep == Keep::Items {
            self.items.push(Item::Setup(fen(&self.game)));
        }
        Ok(())
    }

    fn start_variation(&mut self) {
        if self.keep == Keep::History {
            let mut depth = 1;
            let closes = |token: &Token| {
                depth += i32::from(token.kind == Kind::VariationStart) - i32::from(token.kind == Kind::VariationEnd);
                depth == 0
            };
            self.next += 1 + self.source.body[self.next..].iter().position(closes).expect("every variation is closed");
            return;
        }
        self.items.push(Item::VariationStart);
        self.outer_lines.push((self.line, self.game.state));
        if let Some((state, number)) = self.line.before_last_move.take() {
            self.game.state = state;
            (self.line.next_number, self.line.takes_number) = (number, false);
            self.line.plies -= 1;
        }
    }

    fn end_variation(&mut self) {
        (self.line, self.game.state) = self.outer_lines.pop().expect("every variation was opened");
        // PDN allows no empty variation.
        if self.items.pop_if(|last| *last == Item::VariationStart).is_none() {
            self.items.push(Item::VariationEnd);
        }
    }

    /// Plays the move that starts with `token`.
    #[inline]
    fn play(&mut self, token: Token) -> Result<()> {
        if let Some(quiet) = usual_quiet_move(&self.game, &self.text[token.range()]) {
            return self.record(quiet);
        }
        let word = self.text_of(&token);
        match self.find_move(&word) {
            Ok(legal) => self.record(legal),
            Err(error) if !error.is_over_budget() && self.is_last_move() && self.could_be_result(&word, token) => {
                self.result = Some(&self.text[token.range()]);
                Ok(())
            }
            Err(error) => Err(naming_the_move(error, &word)),
        }
    }

    /// Whether `word`, the text of `token`, may be a result. After a move number it is one only if a tag says so.
    fn could_be_result(&self, word: &str, token: Token) -> bool {
        let before = self.source.body[..self.next].iter().rfind(|earlier| earlier.start < token.start);
        let is_numbered = before.is_some_and(|before| before.kind == Kind::Dots);
        is_ten_point_result(word, &self.source.tags)
            && (!is_numbered || known_tag(&self.source.tags, "Result").is_some())
    }

    /// Whether the main line has nothing but comments left, not even a result.
    fn is_last_move(&self) -> bool {
        let is_silent = |token: &Token| matches!(token.kind, Kind::Comment | Kind::LineComment | Kind::Dots);
        !self.source.has_terminator && self.source.body[self.next..].iter().all(is_silent)
    }

    /// The legal move that `word` names, together with the words after it if those give its further jumps.
    #[inline]
    fn find_move(&mut self, word: &str) -> Result<Move> {
        let mut written = WrittenMove::read(self.game.grid(), word)?;
        if self.game.must_capture() {
            self.join_further_jumps(&mut written);
        }
        let readings = written.readings(&self.game)?;
        match (&readings[..], self.choices.get(self.ambiguous_moves)) {
            ([legal], _) => Ok(*legal),
            ([_, _, ..], Some(choice)) => {
                self.ambiguous_moves += 1;
                Ok(readings[*choice])
            }
            _ => {
                self.open_readings = readings.len();
                Err(written.refusal(&self.game, &readings))
            }
        }
    }

    /// Joins a capture that is written one jump at a time. The opponent cannot start where the capture has landed.
    fn join_further_jumps(&mut self, written: &mut WrittenMove) {
        let is_numbering = |token: &Token| matches!(token.kind, Kind::Number | Kind::Dots);
        loop {
            let skipped = self.source.body[self.next..].iter().take_while(|token| is_numbering(token)).count();
            let next = self.source.body.get(self.next + skipped).filter(|token| token.kind == Kind::Word);
            let next = next.and_then(|token| WrittenMove::read(self.game.grid(), &self.text_of(token)).ok());
            if !next.is_some_and(|next| written.join(&next)) {
                return;
            }
            self.next += skipped + 1;
        }
    }

    #[inline]
    fn record(&mut self, played: Move) -> Result<()> {
        let number = self.line.next_number;
        (self.line.next_number, self.line.takes_number) = (number.next(), false);
        self.line.plies += 1;
        if self.keep == Keep::History {
            return self.game.play_listed(&played);
        }
        let route = needed_route(&self.game, &played)?.into();
        self.items.push(Item::Move(RecordedMove { played, number, route, mark: "".into() }));
        self.line.before_last_move = Some((self.game.state, number));
        self.game.play_unrecorded(&played);
        Ok(())
    }
}

/// The number of the first move of `game`, where its text gives none.
pub(crate) fn first_move_number(game: &Game) -> MoveNumber {
    MoveNumber { number: 1, is_reply: game.mover() != game.variant().first_mover }
}
