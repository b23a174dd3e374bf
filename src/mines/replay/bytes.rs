//! A cursor over a binary file, whose errors name the format and the byte. Numbers have their highest byte first.

use std::fmt::Display;

use crate::error::error;
use crate::mines::board::Board;
use crate::mines::game::layout;
use crate::{Coordinates, Error, Result, Size};

pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    pub offset: usize,
    /// What the file is, such as "AVF replay".
    format: &'static str,
    /// The part that is being read, such as "its header".
    pub part: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], format: &'static str) -> Self {
        Self { bytes, offset: 0, format, part: "its header" }
    }

    pub fn damaged(&self, cause: impl Display) -> Error {
        let offset = self.offset.min(self.bytes.len());
        error!(Parse, "the {} is damaged at byte {offset}: {cause}", self.format).with_offset(offset)
    }

    fn cut_short(&mut self) -> Error {
        self.offset = self.bytes.len();
        self.damaged(format_args!("the file ends within {}", self.part))
    }

    /// The bytes that are yet to be read.
    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset..).unwrap_or_default()
    }

    pub fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..len).ok_or_else(|| self.cut_short())?;
        self.offset += len;
        Ok(taken)
    }

    pub fn skip(&mut self, len: usize) -> Result<()> {
        self.take(len).map(drop)
    }

    /// Skips to just after the first `len` bytes that pass `is_wanted`.
    pub fn skip_past(&mut self, len: usize, is_wanted: impl Fn(&[u8]) -> bool) -> Result<()> {
        let start = self.rest().windows(len).position(is_wanted).ok_or_else(|| self.cut_short())?;
        self.skip(start + len)
    }

    /// Skips texts that each end in a zero byte.
    pub fn skip_texts(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.skip_past(1, |byte| byte == [0]))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    /// An unsigned number of up to four bytes.
    pub fn number(&mut self, len: usize) -> Result<usize> {
        Ok(self.take(len)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// A signed number of two bytes.
    pub fn signed(&mut self) -> Result<i64> {
        self.array().map(|bytes| i16::from_be_bytes(bytes).into())
    }

    /// Skips a part that starts with its length in `len` bytes.
    pub fn skip_counted(&mut self, len: usize) -> Result<()> {
        self.number(len).and_then(|len| self.skip(len))
    }

    /// A width, a height, a count of mines, and a column and a row for each, which count from `first`.
    pub fn board(&mut self, first: u8) -> Result<Board> {
        let (size, mines) = (Size::new(self.number(1)?, self.number(1)?), self.number(2)?);
        self.mines(size, mines, |pair| pair.map(|number| number.wrapping_sub(first).into()).into())
    }

    /// The layout with `count` mines, each of which has two bytes that give its `place`.
    pub fn mines(&mut self, size: Size, count: usize, place: impl Fn([u8; 2]) -> Coordinates) -> Result<Board> {
        self.part = "its mines";
        let start = self.offset;
        let pairs = self.take(2 * count)?.as_chunks().0;
        layout::from_mines(size, pairs.iter().copied().map(place)).map_err(|cause| {
            self.offset = start;
            self.damaged(format_args!("among its mines, {cause}"))
        })
    }
}
