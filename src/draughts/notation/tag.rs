//! The tags of a PDN game, such as `[Event "Club night"]`.

use std::borrow::Cow;

/// A tag of a PDN game. Both parts are bytes in the file's own encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub(crate) name: Vec<u8>,
    pub(crate) value: Vec<u8>,
}

impl Tag {
    pub(crate) fn new(name: &str, value: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), value: value.into() }
    }

    /// Reads a whole tag with its brackets. The name gets the capital that PDN asks for.
    pub(super) fn read(token: &[u8]) -> Option<Self> {
        let (name, value) = split(token);
        let mut name = name.to_vec();
        name.first_mut().filter(|first| first.is_ascii_alphabetic())?.make_ascii_uppercase();
        for blank in name.iter_mut().filter(|byte| byte.is_ascii_whitespace()) {
            *blank = b'_';
        }
        let (mut unescaped, mut rest) = (Vec::with_capacity(value.len()), value);
        while let [b'\\', byte @ (b'\\' | b'"'), after @ ..] | [byte, after @ ..] = rest {
            unescaped.push(*byte);
            rest = after;
        }
        Some(Self { name, value: unescaped })
    }

    /// Appends the tag as PDN. A backslash is doubled only where it would otherwise be read as an escape.
    pub(crate) fn write(&self, output: &mut Vec<u8>) {
        output.push(b'[');
        output.extend(&self.name);
        output.extend(b" \"");
        for (at, byte) in self.value.iter().enumerate() {
            if *byte == b'"' || (*byte == b'\\' && matches!(self.value.get(at + 1), None | Some(b'\\' | b'"'))) {
                output.push(b'\\');
            }
            output.push(*byte);
        }
        output.extend(b"\"]");
    }

    /// The name, such as `Event`.
    pub fn name(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.name)
    }

    /// The value, without its quotes and escapes.
    pub fn value(&self) -> &[u8] {
        &self.value
    }

    /// The value as text, with U+FFFD for any bytes that are not UTF-8.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.value)
    }

    /// Whether the tag has this name, in any letter case.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// Whether the value says anything. PDN writes an unknown one as `?` or leaves it empty, and a result as `*`.
    pub(crate) fn is_known(&self) -> bool {
        !matches!(self.value.trim_ascii(), b"" | b"?" | b"*" | b"-")
    }
}

/// The first tag called `name` whose value is known.
pub(crate) fn known_tag<'a>(tags: &'a [Tag], name: &str) -> Option<&'a Tag> {
    tags.iter().find(|tag| tag.is(name) && tag.is_known())
}

/// The name and the value of a whole tag with its brackets. The quotes may be missing, or be those of a word processor.
fn split(token: &[u8]) -> (&[u8], &[u8]) {
    let inside = token[1..token.len() - 1].trim_ascii();
    let name_end = memchr::memchr(b'"', inside).or_else(|| inside.iter().position(u8::is_ascii_whitespace));
    let (name, value) = inside.split_at(name_end.unwrap_or(inside.len()));
    let value = value.trim_ascii();
    let between =
        |opening: &str, closing: &str| value.strip_prefix(opening.as_bytes())?.strip_suffix(closing.as_bytes());
    (name.trim_ascii(), between("\"", "\"").or(between("“", "”")).unwrap_or(value))
}
