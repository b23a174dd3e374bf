//! Writing a game by the grammar and the restrictions of PDN 3.0.

use super::record::GameRecord;
use super::tags::{set, variant_of};
use crate::draughts::game::Game;
use crate::draughts::notation::{self, Item, MoveNumber, Tag, game_type, is_line_end, known_tag};
use crate::draughts::variant::Variant;

const LINE_WIDTH: usize = 79;

impl GameRecord {
    /// The game as PDN 3.0, with an empty line after it. Tags and comments keep their bytes.
    ///
    /// The tags that a reader needs are added: the variant, the first position, and a result that followed the moves.
    pub fn to_pdn(&self) -> Vec<u8> {
        write(self)
    }
}

impl PartialEq for GameRecord {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items && written_tags(self) == written_tags(other)
    }
}

impl Eq for GameRecord {}

/// The tags, an empty line, the moves with `*` at their end, and another empty line.
fn write(record: &GameRecord) -> Vec<u8> {
    let mut lines = LineWrapper::default();
    for tag in written_tags(record) {
        tag.write(&mut lines.output);
        lines.output.push(b'\n');
    }
    if !lines.output.is_empty() {
        lines.output.push(b'\n');
    }
    let mut follows_a_move = false;
    for item in &record.items {
        match item {
            Item::Move(recorded) => {
                let number = match recorded.number {
                    MoveNumber { number, is_reply: false } => format!("{number}. "),
                    MoveNumber { number, .. } if !follows_a_move => format!("{number}... "),
                    _ => String::new(),
                };
                lines.add(&[number.as_bytes(), record.move_text(recorded).as_bytes(), recorded.mark.as_bytes()]);
            }
            Item::Comment(text) => lines.add(&[b"{", text, b"}"]),
            Item::LineComment(text) => lines.add_line(&[b"%", text]),
            Item::Glyph(number) => lines.add(&[format!("${number}").as_bytes()]),
            Item::Setup(fen) => lines.add(&[b"/FEN \"", fen.as_bytes(), b"\"/"]),
            Item::VariationStart => lines.add(&[b"("]),
            Item::VariationEnd => lines.attach(&[b")"]),
        }
        follows_a_move = matches!(item, Item::Move(_));
    }
    lines.add(&[b"*\n\n"]);
    lines.output
}

/// The game's tags, changed as far as a reader needs to find its variant, first position and result.
fn written_tags(record: &GameRecord) -> Vec<Tag> {
    let mut tags = record.tags.clone();
    if let Some(result) = &record.closing_result {
        set(&mut tags, "Result", result.clone());
    }
    let variant = record.variant();
    let names_the_variant =
        |tags: &[Tag]| variant_of(tags).is_ok_and(|named| is_written_alike(&named.unwrap_or_default(), variant));
    if !names_the_variant(&tags) {
        set(&mut tags, "GameType", game_type(variant).into());
        if variant.game_type.is_none() || !names_the_variant(&tags) {
            set(&mut tags, "Variant", variant.name.into());
        }
    }
    let fen = notation::fen(&record.start);
    match known_tag(&tags, "FEN") {
        Some(tag) if is_standard_fen(&tag.text(), &record.start) => {}
        None if fen == notation::fen(&usual_start(&record.start)) => {}
        _ => set(&mut tags, "FEN", fen.into()),
    }
    // A game must not be empty, and line comments are not part of it.
    if tags.is_empty() && record.items.iter().all(|item| matches!(item, Item::LineComment(_))) {
        set(&mut tags, "GameType", game_type(variant).into());
    }
    tags
}

/// Whether two variants have the same name, board and notation, which is all that tags can say.
fn is_written_alike(one: &Variant, other: &Variant) -> bool {
    one.name == other.name && game_type(one) == game_type(other)
}

/// The start position that a reader takes where there is no FEN tag.
fn usual_start(game: &Game) -> Game {
    let mut start = game.without_history();
    start.reset();
    start
}

/// Whether `fen`, which was read as `start`, may be written as it is: with no blanks, final dot or unknown side.
fn is_standard_fen(fen: &str, start: &Game) -> bool {
    let is_plain = fen.bytes().all(|byte| byte.is_ascii_alphanumeric() || b":,-+".contains(&byte));
    is_plain && fen.get(..2) == notation::plain_fen(start).get(..2)
}

/// Text that is broken into lines between its words.
#[derive(Default)]
struct LineWrapper {
    output: Vec<u8>,
    /// The bytes on the last line.
    width: usize,
}

impl LineWrapper {
    /// Adds a word that is made of `parts`, on a new line if it does not fit.
    fn add(&mut self, parts: &[&[u8]]) {
        let length = parts.iter().copied().flatten().take_while(|byte| !is_line_end(byte)).count();
        if self.width > 0 && self.output.last() != Some(&b'(') {
            self.attach(&[if self.width + 1 + length <= LINE_WIDTH { b" " } else { b"\n" }]);
        }
        self.attach(parts);
    }

    /// Adds a line of its own.
    fn add_line(&mut self, parts: &[&[u8]]) {
        if self.width > 0 {
            self.attach(&[b"\n"]);
        }
        self.attach(parts);
        self.attach(&[b"\n"]);
    }

    /// Adds `parts` to the last word.
    fn attach(&mut self, parts: &[&[u8]]) {
        for part in parts {
            self.output.extend_from_slice(part);
            self.width = part.iter().rev().position(is_line_end).unwrap_or(self.width + part.len());
        }
    }
}
