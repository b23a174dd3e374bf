//! Reading a sequence of moves, from a bare list to a whole PDN game.

use crate::Result;
use crate::draughts::{Board, Variant};
use crate::error::{bail, error, quoted};

const RESULTS: [&str; 9] = ["2-0", "1-1", "0-2", "1-0", "1/2-1/2", "½-½", "0-1", "0-0", "*"];
const BLANKS: [char; 3] = [',', ';', '\u{feff}'];

impl Board {
    /// Plays the moves of `text`, which may be the whole PDN of one game.
    ///
    /// Move numbers, marks, comments, variations and the result are skipped. A FEN tag or set-up replaces the position.
    /// On failure the board is unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<()> {
        let mut board = self.clone();
        let mut rest = text;
        let mut is_over = false;
        loop {
            rest = rest.trim_start_matches(|next: char| next.is_whitespace() || BLANKS.contains(&next));
            if rest.is_empty() {
                *self = board;
                return Ok(());
            }
            let token;
            (token, rest) = rest.split_at(token_length(rest)?);
            if !token.starts_with(['{', '(', '%', '$', '!', '?']) {
                if is_over {
                    bail!(Parse, "{} follows the result: give one game only", quoted(token));
                }
                is_over = board.obey(token)?;
            }
        }
    }

    /// Acts on a tag, a move number, a move or a result. Returns whether it was the result.
    fn obey(&mut self, token: &str) -> Result<bool> {
        if let Some(tag) = token.strip_prefix(['[', '/']) {
            self.obey_tag(tag.trim_start())?;
        } else if !token.ends_with(['.', '…']) {
            match self.parse_move(token) {
                Ok(legal) => self.play_listed(&legal)?,
                Err(_) if RESULTS.contains(&token) => return Ok(true),
                Err(error) => return Err(error.at(format_args!("ply {}", self.history.len() + 1))),
            }
        }
        Ok(false)
    }

    fn obey_tag(&mut self, tag: &str) -> Result<()> {
        let name = tag.split(|next: char| !next.is_alphanumeric()).next().unwrap_or_default();
        if name.eq_ignore_ascii_case("FEN") {
            self.set_fen(tag)?;
        } else if name.eq_ignore_ascii_case("GameType") {
            let tagged: Variant = tag.parse()?;
            if tagged.name != self.variant().name {
                bail!(Illegal, "the GameType tag says {}, but the board is {}", tagged.name, self.variant().name);
            }
        }
        Ok(())
    }
}

/// The length of the token with which `text` starts.
fn token_length(text: &str) -> Result<usize> {
    let closed =
        |end: Option<usize>| end.map(|end| end + 1).ok_or_else(|| error!(Parse, "{} is not closed", quoted(text)));
    match text.as_bytes()[0] {
        b'{' => closed(text.find('}')),
        b'(' => closed(end_of_variation(text)),
        b'[' => closed(find_unquoted(text, ']')),
        b'/' => closed(find_unquoted(text, '/')),
        b'%' => Ok(text.find(['\n', '\r']).unwrap_or(text.len())),
        _ => Ok(word_length(text)),
    }
}

/// A word ends at a blank, unless that pads a move (`1- 7`), or after the dots of a move number.
fn word_length(text: &str) -> usize {
    let mut previous = ' ';
    for (index, next) in text.char_indices() {
        let is_padding = next == ' '
            && (['-', 'x', ':', ' '].contains(&previous)
                || text[index + 1..].starts_with(['-', 'x', ':']) && text[index + 2..].starts_with(' '));
        let ends_number = ['.', '…'].contains(&previous) && next != '.';
        let starts_another = next.is_whitespace() || BLANKS.contains(&next) || ['{', '(', '[', '$'].contains(&next);
        if index > 0 && (ends_number || (starts_another && !is_padding)) {
            return index;
        }
        previous = next;
    }
    text.len()
}

fn end_of_variation(text: &str) -> Option<usize> {
    let (mut depth, mut in_comment) = (0, false);
    text.bytes().position(|byte| {
        match byte {
            b'{' | b'}' => in_comment = byte == b'{',
            b'(' if !in_comment => depth += 1,
            b')' if !in_comment => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

/// The first `wanted` after the start that is outside quotes, within which a backslash escapes.
fn find_unquoted(text: &str, wanted: char) -> Option<usize> {
    let (mut in_quotes, mut is_escaped) = (false, false);
    let (index, _) = text.char_indices().skip(1).find(|(_, next)| {
        in_quotes ^= *next == '"' && !is_escaped;
        is_escaped = *next == '\\' && !is_escaped;
        *next == wanted && !in_quotes
    })?;
    Some(index)
}
