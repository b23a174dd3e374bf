//! The engine's settings. CheckerBoard does not remember them, so on Windows they are kept in the user's folder.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::LazyLock;

use boardcount::draughts::endgame::Tables;
use boardcount::draughts::search::Engine;
use boardcount::{Control, Error, ErrorKind, Result};
use itertools::Itertools;
use parking_lot::Mutex;

use crate::own_file::NAME;

const MEBIBYTES: RangeInclusive<u64> = 1..=1 << 20;
const NAMES: [&str; 7] = ["hashsize", "dbmbytes", "book", "allscores", "enable_wld", "searchthreads", "dbpath"];

pub static SETTINGS: LazyLock<Mutex<Settings>> = LazyLock::new(|| Mutex::new(Settings::load()));

#[derive(Clone, PartialEq)]
pub struct Settings {
    pub hash_mebibytes: u64,
    pub cache_mebibytes: u64,
    /// 0 is no book. CheckerBoard's three other levels all mean ours.
    pub book: u64,
    pub all_scores: u64,
    pub uses_tables: u64,
    pub threads: u64,
    pub table_folder: String,
}

impl Settings {
    fn number(&mut self, name: &str) -> Option<(&mut u64, RangeInclusive<u64>)> {
        Some(match name {
            "hashsize" => (&mut self.hash_mebibytes, MEBIBYTES),
            "dbmbytes" => (&mut self.cache_mebibytes, 0..=*MEBIBYTES.end()),
            "book" => (&mut self.book, 0..=3),
            "allscores" => (&mut self.all_scores, 0..=1),
            "enable_wld" => (&mut self.uses_tables, 0..=1),
            "searchthreads" => (&mut self.threads, 1..=Control::MAX_THREADS as u64),
            _ => return None,
        })
    }

    /// The value of the setting `name`, if there is one.
    pub fn get(&mut self, name: &str) -> Option<String> {
        if name == "dbpath" { Some(self.table_folder.clone()) } else { Some(self.number(name)?.0.to_string()) }
    }

    /// Changes the setting `name`, and tells whether there is one.
    pub fn set(&mut self, name: &str, value: &str) -> Result<bool> {
        if name == "dbpath" {
            self.table_folder = value.into();
            return Ok(true);
        }
        let Some((setting, range)) = self.number(name) else { return Ok(false) };
        *setting = value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidArgument,
                format!("{name} is {} to {}, not {value}", range.start(), range.end()),
            )
        })?;
        Ok(true)
    }

    fn file() -> Option<PathBuf> {
        Some(PathBuf::from(std::env::var_os("APPDATA")?).join("boardcount").join(format!("{}.txt", *NAME)))
    }

    fn load() -> Self {
        let mut settings = Self {
            hash_mebibytes: Engine::DEFAULT_TABLE_SIZE.0 >> 20,
            cache_mebibytes: Tables::DEFAULT_CACHE_SIZE.0 >> 20,
            book: 2,
            all_scores: 0,
            uses_tables: 1,
            threads: 1,
            table_folder: String::new(),
        };
        let text = Self::file().and_then(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
        for (name, value) in text.lines().filter_map(|line| line.split_once(' ')) {
            // A damaged line leaves its default, which the GUI's dialog then shows.
            let _ = settings.set(name, value);
        }
        settings
    }

    pub fn save(&mut self) -> Result<()> {
        let Some(file) = Self::file() else { return Ok(()) };
        let text = NAMES.into_iter().filter_map(|name| Some(format!("{name} {}\n", self.get(name)?))).join("");
        let written = file.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&file, text));
        written.map_err(|cause| Error::io(&file, cause).at("the setting holds, but could not be saved"))
    }
}
