//! The parameters that a client can set.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::syntax::{Reply, boolean, number};
use crate::draughts::endgame::Tables;
use crate::draughts::search::Engine;
use crate::draughts::{Board, Colouring, Variant};
use crate::error::bail;
use crate::{Bytes, Control, Result, Size};

/// The values of `tt-size`: the base-2 logarithm of the number of entries in the transposition table, as in Scan.
const TABLE_SIZES: RangeInclusive<u32> = 10..=34;
const ENTRY_BYTES: u64 = 8;
const THREADS: RangeInclusive<u32> = 1..=Control::MAX_THREADS as u32;
const LINES: RangeInclusive<u32> = 1..=1000;
const SKILLS: RangeInclusive<u32> = 1..=Engine::FULL_SKILL;
/// Clients know two of the variants only by Scan's names.
pub(super) const ALIASES: [(&str, &str); 2] = [("normal", "international"), ("bt", "breakthrough")];
/// The value of `size` that stands for the variant's own board.
const USUAL_SIZE: &str = "usual";

pub(super) struct Parameters {
    variant: Variant,
    size: Option<Size>,
    colouring: Colouring,
    /// The start position that the three above give.
    pub start: Board,
    /// Whether moves number the squares as positions do, also where pydraughts 0.6 has them count from a1.
    pub has_one_numbering: bool,
    /// Until it is set, a search uses one thread and a count uses all.
    pub threads: Option<usize>,
    /// The engine ignores this. A GUI sends `go ponder` only to an engine that declares it.
    ponder: bool,
    /// The number of best lines that a search reports.
    pub multipv: u32,
    pub engine: Engine,
}

impl Parameters {
    pub(super) fn new(engine: Engine, threads: Option<usize>) -> Result<Self> {
        let variant = Variant::default();
        let start = Board::new(variant)?;
        Ok(Self {
            variant,
            size: None,
            colouring: Colouring::Standard,
            start,
            has_one_numbering: false,
            threads,
            ponder: false,
            multipv: 1,
            engine,
        })
    }

    /// The `param` lines that answer `hub`.
    pub(super) fn declarations(&self) -> Vec<Reply> {
        let declare = |name, value: &dyn ToString, kind| {
            Reply::new("param").with("name", name).with("value", value.to_string()).with("type", kind)
        };
        let integer = |name, value: u32, range: RangeInclusive<u32>| {
            declare(name, &value, "int").with("min", range.start()).with("max", range.end())
        };
        let variants =
            ALIASES.map(|(alias, _)| alias).into_iter().chain(Variant::all().map(|variant| variant.name)).join(" ");
        let variant = if self.variant == Variant::default() { "normal" } else { self.variant.name };
        let colouring = if self.colouring == Colouring::Standard { "standard" } else { "opposite" };
        let folder = self.engine.tables().and_then(Tables::folder);
        vec![
            declare("variant", &variant, "enum").with("values", variants),
            declare("size", &self.size.map_or(USUAL_SIZE.to_owned(), |size| size.to_string()), "string"),
            declare("colouring", &colouring, "enum").with("values", "standard opposite"),
            declare("one-numbering", &self.has_one_numbering, "bool"),
            integer("threads", self.threads.unwrap_or(1) as u32, THREADS),
            integer(
                "tt-size",
                (self.engine.table_size().0 / ENTRY_BYTES).max(1 << TABLE_SIZES.start()).ilog2(),
                TABLE_SIZES,
            ),
            declare("ponder", &self.ponder, "bool"),
            integer("multipv", self.multipv, LINES),
            integer("skill", self.engine.skill(), SKILLS),
            declare("book", &self.engine.uses_book(), "bool"),
            declare("auto-tables", &self.engine.builds_tables(), "bool"),
            declare("tables", &folder.map_or(String::new(), |folder| folder.display().to_string()), "string"),
        ]
    }

    /// Sets a parameter, or ignores one that is unknown. On failure nothing changes.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let within = |range: RangeInclusive<u32>| match number(name, value)? {
            given if range.contains(&given) => Ok(given),
            given => bail!(InvalidArgument, "{name} is {} to {}, not {given}", range.start(), range.end()),
        };
        match name {
            "variant" => self.set_board(value.parse()?, self.size, self.colouring)?,
            "size" if value.is_empty() || value == USUAL_SIZE => self.set_board(self.variant, None, self.colouring)?,
            "size" => self.set_board(self.variant, Some(value.parse()?), self.colouring)?,
            "colouring" => self.set_board(self.variant, self.size, value.parse()?)?,
            "one-numbering" => self.has_one_numbering = boolean(name, value)?,
            "threads" => self.threads = Some(within(THREADS)? as usize),
            "tt-size" => self.engine.set_table_size(Bytes(ENTRY_BYTES << within(TABLE_SIZES)?)),
            "ponder" => self.ponder = boolean(name, value)?,
            "multipv" => self.multipv = within(LINES)?,
            "skill" => self.engine.set_skill(within(SKILLS)?)?,
            "book" => self.engine.set_book(boolean(name, value)?),
            "auto-tables" => self.engine.set_auto_tables(boolean(name, value)?),
            "tables" if value.is_empty() => self.engine.set_tables(None),
            "tables" => self.engine.set_tables(Some(Tables::open(value)?)),
            _ => {}
        }
        Ok(())
    }

    fn set_board(&mut self, variant: Variant, size: Option<Size>, colouring: Colouring) -> Result<()> {
        self.start = Board::new(variant.with_size(size.unwrap_or(variant.size)).with_colouring(colouring))?;
        (self.variant, self.size, self.colouring) = (variant, size, colouring);
        Ok(())
    }
}
