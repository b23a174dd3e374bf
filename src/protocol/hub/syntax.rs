//! The syntax of a Hub line: a command word, then `name=value` pairs and bare flags.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use crate::Result;
use crate::error::{bail, error, quoted};

/// The arguments whose values often hold blanks, and so need quotes.
const ARGUMENTS_WITH_BLANKS: [&str; 4] = ["moves", "fen", "board", "value"];

/// The first word of a line, and the rest.
pub(super) fn split_command(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches('\u{feff}').trim();
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

/// One argument of a line.
struct Argument<'a> {
    name: &'a str,
    /// `None` for a flag.
    value: Option<&'a str>,
    is_quoted: bool,
}

impl<'a> Argument<'a> {
    /// Takes the first argument off `text`, unless none is left.
    fn take(text: &mut &'a str) -> Result<Option<Self>> {
        let line = text.trim_start();
        let (name, rest) =
            line.split_at(line.find(|next: char| next.is_whitespace() || next == '=').unwrap_or(line.len()));
        if line.is_empty() {
            return Ok(None);
        } else if name.is_empty() {
            bail!(Parse, "a name is missing before {}", quoted(rest));
        }
        let Some(start) = rest.trim_start().strip_prefix('=').map(str::trim_start) else {
            *text = rest;
            return Ok(Some(Self { name, value: None, is_quoted: false }));
        };
        let unclosed = || error!(Parse, "the value of {} has no closing quote", quoted(name));
        let (value, rest) = match start.strip_prefix('"') {
            Some(inside) => inside.split_once('"').ok_or_else(unclosed)?,
            None => start.split_once(char::is_whitespace).unwrap_or((start, "")),
        };
        *text = rest;
        Ok(Some(Self { name, value: Some(value), is_quoted: start.starts_with('"') }))
    }

    /// Whether the flag `word`, which follows this argument, looks like more of a value whose quotes are missing.
    fn is_continued_by(&self, word: &str) -> bool {
        let looks_like_data = match ARGUMENTS_WITH_BLANKS.contains(&self.name) {
            true => word.contains(|symbol: char| !symbol.is_alphabetic() && !"-_.".contains(symbol)),
            false => word.starts_with(|symbol: char| symbol.is_ascii_digit()),
        };
        self.value.is_some() && !self.is_quoted && looks_like_data
    }
}

/// The arguments of a received line. Each lookup reads the text again, so that a line of many arguments takes no
/// memory.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a>(&'a str);

impl<'a> Arguments<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self> {
        let (mut rest, mut previous) = (text, None::<Argument<'_>>);
        loop {
            let offset = text.len() - rest.trim_start().len();
            let Some(argument) = Argument::take(&mut rest).map_err(|error| error.with_offset(offset))? else {
                return Ok(Self(text));
            };
            // The protocol ignores unknown flags, but to ignore a part of a value would answer another question.
            if argument.value.is_none() && previous.is_some_and(|previous| previous.is_continued_by(argument.name)) {
                let word = quoted(argument.name);
                let error = error!(Parse, "{word} is not an argument: a value with a blank in it needs quotes");
                return Err(error.with_offset(offset));
            }
            previous = Some(argument);
        }
    }

    /// As many arguments of `text` as are well-formed, for a client that must get on with any engine.
    pub(super) fn lenient(text: &'a str) -> Self {
        Self(text)
    }

    /// The last value that is given for `name`. A flag's value is empty.
    pub(super) fn get(self, name: &str) -> Option<&'a str> {
        let mut rest = self.0;
        let arguments = std::iter::from_fn(|| Argument::take(&mut rest).ok().flatten());
        arguments.filter(|argument| argument.name == name).last().map(|argument| argument.value.unwrap_or_default())
    }

    pub(super) fn required(self, name: &str) -> Result<&'a str> {
        self.get(name).ok_or_else(|| error!(Parse, "the argument {name} is missing"))
    }

    /// Whether the flag `name` is given, bare or with a value.
    pub(super) fn flag(self, name: &str) -> Result<bool> {
        self.get(name).map_or(Ok(false), |value| if value.is_empty() { Ok(true) } else { boolean(name, value) })
    }

    pub(super) fn number<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        self.get(name).map(|value| number(name, value)).transpose()
    }
}

/// Reads the value of the argument `name` as a number, which may have a decimal comma.
pub(super) fn number<T: FromStr>(name: &str, value: &str) -> Result<T> {
    value.trim().replace(',', ".").parse().map_err(|_| error!(Parse, "{name} cannot be {}", quoted(value)))
}

pub(super) fn boolean(name: &str, value: &str) -> Result<bool> {
    value.to_ascii_lowercase().parse().map_err(|_| error!(Parse, "{name} is true or false, not {}", quoted(value)))
}

/// A line to send.
pub(super) struct Reply(String);

impl Reply {
    pub(super) fn new(command: &str) -> Self {
        Self(command.to_owned())
    }

    /// Adds an argument. The syntax has no escapes, and pydraughts splits at every `=`, so such characters are
    /// replaced.
    pub(super) fn with(mut self, name: &str, value: impl Display) -> Self {
        let replaced = |symbol: char| match symbol {
            '"' => '\'',
            '=' => ':',
            _ if symbol.is_control() || symbol.is_whitespace() => ' ',
            _ => symbol,
        };
        let value: String = value.to_string().chars().map(replaced).collect();
        let quote = if value.is_empty() || value.contains(' ') { "\"" } else { "" };
        let _ = write!(self.0, " {name}={quote}{value}{quote}");
        self
    }

    pub(super) fn with_optional(self, name: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A value that lists `words`, which need no replacing. It is written word by word, because it can be very long.
pub(super) fn word_list<I: Iterator<Item: Display>>(words: impl Fn() -> I) -> impl Display {
    fmt::from_fn(move |f| {
        let quote = if words().take(2).count() == 1 { "" } else { "\"" };
        f.write_str(quote)?;
        for (index, word) in words().enumerate() {
            write!(f, "{}{word}", if index == 0 { "" } else { " " })?;
        }
        f.write_str(quote)
    })
}
