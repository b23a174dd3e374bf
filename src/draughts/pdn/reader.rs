//! Streaming the games of a collection.

use std::io::Read;

use super::buffer::Buffer;
use super::record::GameRecord;
use super::variants::VariantChooser;
use crate::draughts::notation::{GameText, ReadOptions, Tag, is_line_end};
use crate::error::bail;
use crate::runtime::Job;
use crate::{Control, Error, ErrorKind, Result};

const STAGE: &str = "reading games";
/// A game that takes less memory is replayed under any budget.
const UNCHARGED_MEMORY: u64 = 16 << 20;

/// One game of a collection, good or bad.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its number in the collection, from 1.
    pub number: usize,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The game, or what is wrong with it. The error names the game, the line and the move, and has the line and offset.
    pub record: Result<GameRecord>,
    /// What could be read of a bad game.
    remains: Remains,
}

#[derive(Clone, Debug, Default)]
struct Remains {
    tags: Vec<Tag>,
    /// The game's text, unless it is too long to hold.
    text: Option<Vec<u8>>,
    /// The length of that text before the fault.
    sound_len: usize,
}

/// The first game of a collection of its own.
impl From<GameRecord> for Entry {
    fn from(record: GameRecord) -> Self {
        Self { number: 1, line: 1, record: Ok(record), remains: Remains::default() }
    }
}

impl Entry {
    /// The game's tags. For a bad game, they are those that could be read.
    pub fn tags(&self) -> &[Tag] {
        self.record.as_ref().map_or(&self.remains.tags, GameRecord::tags)
    }

    /// What stands before the fault of a bad game, if that can be read as a game.
    pub fn before_fault(&self, options: &ReadOptions, control: Control<'_>) -> Option<GameRecord> {
        Reader::new(self.remains.text.as_ref()?.get(..self.remains.sound_len)?, options, control).game(1).ok()
    }

    /// A good game as PDN 3.0, or the lines of a bad one as line comments, so that the output is valid and loses nothing.
    ///
    /// It fails only for a game that was too long to hold.
    pub fn to_pdn(&self) -> Result<Vec<u8>> {
        match (&self.record, &self.remains.text) {
            (Ok(record), _) => Ok(record.to_pdn()),
            (Err(error), None) => Err(error.clone()),
            (Err(_), Some(text)) => {
                let lines = text.split(is_line_end).filter(|line| !line.is_empty());
                Ok(lines.flat_map(|line| [b"% ", line, b"\n"]).flatten().copied().chain([b'\n']).collect())
            }
        }
    }
}

/// Reads the games of a PDN text one at a time.
///
/// An item is an error only if the reading itself fails or is stopped, and is then the last. A game that is wrong is an
/// [`Entry`] like any other.
pub struct Reader<'a, R> {
    buffer: Buffer<R>,
    variants: VariantChooser,
    control: Control<'a>,
    /// The games that have been read or skipped.
    count: usize,
    has_failed: bool,
}

impl<'a, R: Read> Reader<'a, R> {
    /// A reader of `input`, which needs no buffer of its own. Each game is replayed within the budgets of `control`.
    pub fn new(input: R, options: &ReadOptions, control: Control<'a>) -> Self {
        let variants = VariantChooser::new(options.variant, control.without_progress());
        Self { buffer: Buffer::new(input, control.memory()), variants, control, count: 0, has_failed: false }
    }

    /// Gives every further game to `visit`, as one job that reports its progress and keeps to the time limit.
    pub fn visit(mut self, mut visit: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        let control = self.control.clone();
        let job = Job::new(&control);
        job.stage(STAGE, 0);
        self.try_for_each(|entry| visit(entry?).and_then(|()| job.advance(1)))
    }

    /// The game with this number, from 1, which must not have been passed. The moves of those before it are not checked.
    pub fn game(&mut self, number: usize) -> Result<GameRecord> {
        self.entry(number)?.record
    }

    /// As [`game`](Self::game), but a game that is wrong is an entry like any other.
    pub fn entry(&mut self, number: usize) -> Result<Entry> {
        if number <= self.count {
            bail!(InvalidArgument, "games count from {}, so there is no game {number}", self.count + 1);
        }
        let control = self.control.clone();
        let job = Job::new(&control);
        job.stage(STAGE, number as u64);
        while self.count + 1 < number && self.advance(|_, _| Ok(()))?.is_some() {
            job.advance(1)?;
        }
        match self.advance(Self::replay)? {
            Some(entry) => Ok(entry),
            None => bail!(InvalidArgument, "there is no game {number}: the number of games is {}", self.count),
        }
    }

    /// Gives the next game's text to `read`, if there is one, and moves past it.
    fn advance<T>(&mut self, read: impl FnOnce(&mut Self, &mut GameText) -> Result<T>) -> Result<Option<T>> {
        let Some(mut source) = self.buffer.first_game(&self.control)? else { return Ok(None) };
        self.count += 1;
        let result = read(self, &mut source)?;
        self.buffer.pass(&source);
        Ok(Some(result))
    }

    fn replay(&mut self, source: &mut GameText) -> Result<Entry> {
        let (text, place, number) = (self.buffer.unread(), self.buffer.place, self.count);
        let fits = self.buffer.holds(source);
        let record = match source.memory_to_replay() {
            _ if !fits => Err(self.buffer.too_long()),
            0..UNCHARGED_MEMORY => self.variants.replay(text, source),
            bytes => Job::new(&self.control)
                .require_memory(bytes, "the game")
                .and_then(|()| self.variants.replay(text, source)),
        };
        let located = |error: Error| {
            let place = place.after(&text[..error.offset().unwrap_or(source.range.start)]);
            error.at(format_args!("game {number}, line {}", place.line)).with_line(place.line).with_offset(place.offset)
        };
        let fault = record.as_ref().err().and_then(Error::offset).unwrap_or(0);
        let (record, mut remains) = (record.map_err(located), Remains::default());
        if let Err(error) = &record {
            if error.kind() == ErrorKind::Cancelled {
                return Err(error.clone());
            }
            remains = Remains {
                tags: std::mem::take(&mut source.tags),
                text: fits.then(|| text[source.range.clone()].into()),
                sound_len: fault.saturating_sub(source.range.start),
            };
        }
        Ok(Entry { number, line: place.after(&text[..source.range.start]).line, record, remains })
    }
}

impl<R: Read> Iterator for Reader<'_, R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = (!self.has_failed).then(|| self.advance(Self::replay).transpose())??;
        self.has_failed = entry.is_err();
        Some(entry)
    }
}
