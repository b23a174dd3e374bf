//! Finding where one game ends and the next begins, which needs no board.
//!
//! A game ends at its result or `*`. Where that is missing, it ends before the next game's tags, or where the move
//! numbers start again from 1.

use std::ops::Range;

use super::tokens::{Kind, Token, count_line_ends, is_line_end, next_tag_section, next_token, skip_blanks};
use crate::Error;
use crate::draughts::notation::tag::{Tag, known_tag};
use crate::error::{error, quoted};

/// The longest value of a Result tag that is also looked for at the end of the moves.
const LONGEST_RESULT: usize = 32;
/// A tag is compared with this many before it, to see whether it starts another game.
const TAGS_COMPARED: usize = 64;
/// The bytes beyond the white space after a token that can decide where it ends.
const LOOKAHEAD: usize = 3;

/// One game of a text, cut into its parts. Its moves have not been checked.
#[derive(Default)]
pub(crate) struct GameText {
    pub tags: Vec<Tag>,
    /// Lines of plain words above the tags, such as a title.
    pub title: Option<Range<usize>>,
    /// All between the tags and the result, and any comments that stand among the tags or after the result.
    pub body: Vec<Token>,
    /// The result that ends the moves, unless that is `*`.
    pub result: Option<Range<usize>>,
    /// Whether a result or `*` ends the moves.
    pub has_terminator: bool,
    /// The game's part of the text. The next game starts at or after its end.
    pub range: Range<usize>,
    /// What is wrong with the form of the game, with its offset in the text.
    pub fault: Option<Error>,
    /// Whether more text after the end of this one could change where the game ends.
    pub may_go_on: bool,
}

impl GameText {
    /// The first game of `text`.
    pub(crate) fn first_of(text: &[u8]) -> Self {
        let start = skip_blanks(text, 0);
        let mut splitter =
            Splitter { text, game: Self { range: start..start, ..Self::default() }, ..Splitter::default() };
        splitter.read_game();
        splitter.game
    }

    /// The most memory that the game takes as a record, together with a board that has its history.
    pub(crate) fn memory_to_replay(&self) -> u64 {
        /// A token, its item, and the state that a board keeps for each move or a replay for each open variation.
        const BYTES_PER_TOKEN: u64 = 768;
        BYTES_PER_TOKEN * self.body.len() as u64
    }

    /// Whether there is no game, but only blanks, stray results or line comments.
    pub(crate) fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.fault.is_none() && self.body.iter().all(|token| token.kind == Kind::LineComment)
    }
}

/// How far the move numbers of the main line have come, since its last set-up.
#[derive(Clone, Copy, Default)]
enum Numbering {
    #[default]
    NotBegun,
    /// The number 1 has come, and so many moves after it.
    AtOne {
        moves: usize,
    },
    Beyond,
}

/// Reads tokens into one game until it ends.
#[derive(Default)]
struct Splitter<'a> {
    text: &'a [u8],
    game: GameText,
    /// The value of the game's Result tag.
    tagged_result: Vec<u8>,
    /// Whether anything but tags and comments has come.
    has_movetext: bool,
    /// The places of the variations that are open.
    open_variations: Vec<usize>,
    numbering: Numbering,
    /// The game as far as the latest empty line among its tags.
    before_empty_line: Extent,
}

/// How many tags and body tokens a game has up to some place of the text, and that place.
#[derive(Clone, Copy, Default)]
struct Extent {
    tags: usize,
    tokens: usize,
    end: usize,
}

impl Splitter<'_> {
    fn read_game(&mut self) {
        while let Some(mut token) = self.token_after(self.game.range.end) {
            token = self.as_tagged_result(token).unwrap_or(token);
            let is_main_line = self.open_variations.is_empty();
            match token.kind {
                Kind::Tag if self.add_tag(token) => continue,
                Kind::Tag => break,
                Kind::Unmatched => return self.fail(token, "is not closed, or was not opened"),
                Kind::Star if is_main_line && !self.marks_a_forced_move(token) => return self.end_at(token),
                Kind::Result if is_main_line => return self.end_at(token),
                Kind::Number if is_main_line && self.restarts_numbering(token) => break,
                Kind::VariationStart => self.open_variations.push(token.start),
                Kind::VariationEnd => match (self.open_variations.pop(), self.game.body.last()) {
                    (Some(_), _) => {}
                    // People number moves as `1)` too.
                    (None, Some(Token { kind: Kind::Number, .. })) => token.kind = Kind::Dots,
                    (None, _) => return self.fail(token, "closes no variation"),
                },
                Kind::Setup if is_main_line => self.numbering = Numbering::NotBegun,
                Kind::Word if is_main_line => {
                    if let Numbering::AtOne { moves } = &mut self.numbering {
                        *moves += 1;
                    }
                }
                _ => {}
            }
            self.has_movetext |= !is_comment(&token);
            self.take(token);
        }
        if let Some(&start) = self.open_variations.first().filter(|_| self.game.fault.is_none()) {
            self.game.fault = Some(self.fault_at(start, "is not closed"));
        }
    }

    /// The next token. Looking at the end of the text is recorded, since more text could give another answer.
    #[inline]
    fn token_after(&mut self, at: usize) -> Option<Token> {
        let token = next_token(self.text, at);
        self.game.may_go_on |= token.is_none_or(|token| self.text[token.end..].trim_ascii_start().len() <= LOOKAHEAD);
        token
    }

    fn take(&mut self, token: Token) {
        self.game.body.push(token);
        self.game.range.end = token.end;
    }

    /// Adds a tag to the game, and tells whether the game goes on.
    fn add_tag(&mut self, token: Token) -> bool {
        if self.has_movetext && !self.take_body_as_title() {
            return false;
        }
        let Some(tag) = Tag::read(&self.text[token.range()]) else {
            self.fail(token, "is not a tag like [Event \"Club night\"]");
            return false;
        };
        let follows_empty_line = count_line_ends(&self.text[self.game.range.end..token.start]) > 1;
        let GameText { tags, body, range, .. } = &mut self.game;
        if follows_empty_line {
            self.before_empty_line = Extent { tags: tags.len(), tokens: body.len(), end: range.end };
        }
        // A game with no moves needs no terminator. The next one shows by repeating a tag, and starts at the empty line.
        let earlier = self.before_empty_line;
        if tags.iter().take(earlier.tags.min(TAGS_COMPARED)).any(|other| other.name == tag.name) {
            tags.truncate(earlier.tags);
            body.truncate(earlier.tokens);
            range.end = earlier.end;
            return false;
        }
        if tags.len() > 1 && tags[0].name == tag.name {
            return false;
        }
        if tag.is("Result") && tag.value.len() <= LONGEST_RESULT && tag.is_known() {
            self.tagged_result = tag.value.trim_ascii().to_vec();
        }
        self.game.tags.push(tag);
        self.game.range.end = token.end;
        true
    }

    /// Takes what stands above the first tag as a title, unless any of it could be a move. Tells whether it did.
    fn take_body_as_title(&mut self) -> bool {
        let could_be_played = |token: &Token| match token.kind {
            Kind::Word => looks_like_a_move(&self.text[token.range()]),
            kind => kind == Kind::Setup,
        };
        let GameText { tags, body, title, range, .. } = &mut self.game;
        let is_title =
            tags.is_empty() && body.iter().any(|token| token.kind == Kind::Word) && !body.iter().any(could_be_played);
        if is_title {
            (*title, self.has_movetext, self.numbering) = (Some(range.clone()), false, Numbering::NotBegun);
            body.clear();
            self.open_variations.clear();
        }
        is_title
    }

    /// The value of the Result tag, such as `4-6` or `1+ - 1-`, if it stands at `token` and no move follows it.
    #[inline]
    fn as_tagged_result(&mut self, token: Token) -> Option<Token> {
        let (result, rest) = (&self.tagged_result, &self.text[token.start..]);
        let end = token.start + result.len();
        if token.kind == Kind::Tag || end < token.end || rest[0] != result[0] || !rest.starts_with(result) {
            return None;
        }
        // After a move number, one word is first tried as a move.
        let is_numbered = self.game.body.last().is_some_and(|last| last.kind == Kind::Dots);
        if is_numbered && token.kind == Kind::Word && end == token.end {
            return None;
        }
        let is_last = self.token_after(end).is_none_or(|next| next.kind == Kind::Tag);
        is_last.then_some(Token { kind: Kind::Result, end, ..token })
    }

    /// Whether a `*` is joined to a move and the game goes on after it.
    fn marks_a_forced_move(&mut self, star: Token) -> bool {
        self.game.body.last().is_some_and(|last| last.kind == Kind::Word && last.end == star.start)
            && self.token_after(star.end).is_some_and(|next| next.kind != Kind::Tag && &self.text[next.range()] != b"1")
    }

    /// Takes note of a move number, and tells whether it is a `1.` that comes after the first move of each side.
    fn restarts_numbering(&mut self, number: Token) -> bool {
        let is_past_one = match (&self.text[number.range()], self.text.get(number.end), self.numbering) {
            (b"1" | b"01", Some(b'.'), Numbering::NotBegun) => {
                self.numbering = Numbering::AtOne { moves: 0 };
                false
            }
            (b"1" | b"01", Some(b'.'), numbering) => {
                matches!(numbering, Numbering::AtOne { moves: 2.. } | Numbering::Beyond)
            }
            ([_] | [_, _] | [_, _, _], Some(b'.'), _) => {
                self.numbering = Numbering::Beyond;
                false
            }
            _ => false,
        };
        // Further dots stand for the first move, so the game cannot start here.
        is_past_one && self.token_after(number.end + 1).is_none_or(|next| next.kind != Kind::Dots)
    }

    /// Ends the game at its result. A comment or another result on that line is still its own. So are the comments
    /// right below it if an empty line or the end of the text follows them.
    fn end_at(&mut self, terminator: Token) {
        (self.game.range.end, self.game.has_terminator) = (terminator.end, true);
        self.game.result = (terminator.kind == Kind::Result).then(|| terminator.range());
        let (mut at, mut own_tokens, mut is_same_line) = (terminator.end, self.game.body.len(), true);
        let mut is_same_paragraph = true;
        while let Some(token) = self.token_after(at) {
            let line_ends = count_line_ends(&self.text[at..token.start]);
            is_same_line &= line_ends == 0;
            if is_same_paragraph && line_ends > 1 {
                (self.game.range.end, own_tokens, is_same_paragraph) = (at, self.game.body.len(), false);
            }
            match token.kind {
                Kind::Comment | Kind::LineComment => self.game.body.push(token),
                Kind::Result if is_same_line && self.game.result.is_none() => self.game.result = Some(token.range()),
                Kind::Star | Kind::Dots | Kind::Mark | Kind::Glyph if is_same_line => {}
                _ => return self.game.body.truncate(own_tokens),
            }
            at = token.end;
            if is_same_line {
                (self.game.range.end, own_tokens) = (at, self.game.body.len());
            }
        }
        self.game.range.end = at;
    }

    /// Records a fault at `token`, and gives the game up as far as the next game's tags.
    fn fail(&mut self, token: Token, complaint: &str) {
        self.game.fault = Some(self.fault_at(token.start, complaint));
        let rest = &self.text[token.start..];
        // The tags that follow a broken tag are still this game's.
        let own_tags = if rest[0] == b'[' && !self.has_movetext { tag_section_length(rest) } else { 0 };
        let end = next_tag_section(&rest[own_tags..]).map(|length| token.start + own_tags + length);
        self.game.range.end = end.unwrap_or(self.text.len());
        // A comment that is open at the end of the text may yet be closed.
        self.game.may_go_on |= end.is_none() || (rest[0] == b'{' && memchr::memchr2(b'{', b'}', &rest[1..]).is_none());
    }

    fn fault_at(&self, at: usize, complaint: &str) -> Error {
        const SHOWN: usize = 200;
        let shown = self.text[at..].split(is_line_end).next().unwrap_or_default();
        error!(Parse, "{} {complaint}", quoted(&String::from_utf8_lossy(&shown[..shown.len().min(SHOWN)])))
            .with_offset(at)
    }
}

/// The length of the lines that start with a bracket at the start of `text`, without the last line end.
fn tag_section_length(text: &[u8]) -> usize {
    let mut ends = (0..text.len()).filter(|at| is_line_end(&text[*at]) && !text[*at..].starts_with(b"\r\n"));
    let end = ends.find(|end| text.get(end + 1) != Some(&b'[')).unwrap_or(text.len());
    text[..end].trim_ascii_end().len()
}

fn is_comment(token: &Token) -> bool {
    matches!(token.kind, Kind::Comment | Kind::LineComment)
}

/// Whether `word` has the form of a move on a usual board: `32-28`, `c3:e5`, `c3d4` or `cd4`.
fn looks_like_a_move(word: &[u8]) -> bool {
    let has_only_short_numbers = word.split(|byte| !byte.is_ascii_digit()).all(|digits| digits.len() <= 2);
    let has_only_files = word.iter().all(|byte| !byte.is_ascii_alphabetic() || b"abcdefghijx".contains(byte));
    word.len() > 2 && word.last().is_some_and(u8::is_ascii_digit) && has_only_short_numbers && has_only_files
}

/// Whether `word`, which ends a game and is no legal move, is a result on the ten-point scale, such as `4-6`.
pub(super) fn is_ten_point_result(word: &str, tags: &[Tag]) -> bool {
    let points = word.split_once('-').and_then(|(white, black)| white.parse::<u8>().ok().zip(black.parse::<u8>().ok()));
    points.is_some_and(|(white, black)| white.checked_add(black) == Some(10))
        && known_tag(tags, "Result").is_none_or(|tag| tag.value.trim_ascii() == word.as_bytes())
}
