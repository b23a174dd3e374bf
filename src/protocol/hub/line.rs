//! The syntax of a line: a command word, then `name=value` pairs and bare flags.

use std::fmt::{Display, Write};
use std::str::FromStr;

use crate::error::{bail, error, quoted};
use crate::{Error, Result};

/// The first word of a line, and the rest.
pub(super) fn split_command(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches('\u{feff}').trim();
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

/// The arguments of a received line. A flag's value is empty.
#[derive(Default)]
pub(super) struct Arguments(Vec<(String, String)>);

impl FromStr for Arguments {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut pairs = Vec::new();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let name;
            (name, rest) =
                rest.split_at(rest.find(|next: char| next.is_whitespace() || next == '=').unwrap_or(rest.len()));
            if name.is_empty() {
                bail!(Parse, "a name is missing before {}", quoted(rest));
            }
            let mut value = "";
            if let Some(start) = rest.trim_start().strip_prefix('=').map(str::trim_start) {
                (value, rest) = match start.strip_prefix('"') {
                    Some(inside) => inside
                        .split_once('"')
                        .ok_or_else(|| error!(Parse, "the value of {} has no closing quote", quoted(name)))?,
                    None => start.split_once(char::is_whitespace).unwrap_or((start, "")),
                };
            } else if !name.chars().all(|symbol| symbol.is_ascii_alphabetic() || "-_".contains(symbol)) {
                // Unknown flags are ignored, but to ignore the rest of a value would change the question.
                bail!(Parse, "{} is not an argument: a value with a blank in it needs quotes", quoted(name));
            }
            pairs.push((name.to_owned(), value.to_owned()));
            rest = rest.trim_start();
        }
        Ok(Self(pairs))
    }
}

impl Arguments {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    pub(super) fn required(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| error!(Parse, "the argument {name} is missing"))
    }

    /// Whether the flag `name` is given, bare or with a value.
    pub(super) fn flag(&self, name: &str) -> Result<bool> {
        self.get(name).map_or(Ok(false), |value| if value.is_empty() { Ok(true) } else { boolean(name, value) })
    }

    pub(super) fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.get(name).map(|value| number(name, value)).transpose()
    }
}

/// Reads a number, which may have a decimal comma.
pub(super) fn number<T: FromStr>(name: &str, value: &str) -> Result<T> {
    value.trim().replace(',', ".").parse().map_err(|_| error!(Parse, "{name} cannot be {}", quoted(value)))
}

pub(super) fn boolean(name: &str, value: &str) -> Result<bool> {
    value.to_ascii_lowercase().parse().map_err(|_| error!(Parse, "{name} is true or false, not {}", quoted(value)))
}

/// A line to send.
pub(super) struct Line(pub String);

impl Line {
    pub(super) fn new(command: &str) -> Self {
        Self(command.to_owned())
    }

    /// The syntax has no escapes, and pydraughts splits at every `=`, so those characters get stand-ins.
    pub(super) fn with(mut self, name: &str, value: impl Display) -> Self {
        let tame = |symbol: char| match symbol {
            '"' => '\'',
            '=' => ':',
            _ if symbol.is_control() || symbol.is_whitespace() => ' ',
            _ => symbol,
        };
        let value: String = value.to_string().chars().map(tame).collect();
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
