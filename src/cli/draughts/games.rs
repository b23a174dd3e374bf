//! `boardcount draughts games`: listing, checking and rewriting a collection.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

use boardcount::draughts::pdn::{Entry, Reader};
use boardcount::{Error, ErrorKind, Result};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::position::VariantArguments;
use crate::cli::session::Session;

/// The listing is printed in pieces of about this many bytes.
const PIECE: usize = 1 << 15;

#[derive(clap::Args)]
pub struct Arguments {
    /// The PDN file, or - for stdin
    file: PathBuf,
    /// Also write the games as PDN 3.0, with the lines of a bad game as comments. With -, print them instead of the list
    #[arg(long, value_name = "OUT")]
    write: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArguments,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<()> {
    let reader = Reader::new(session.open(&arguments.file)?, &arguments.variant.read_options(), session.control());
    let is_printed = arguments.write.as_ref().is_none_or(|path| path != "-");
    let mut listing = Listing { session, is_printed, unprinted: Vec::new(), games: 0, bad_games: 0 };
    let mut tell_doubt = arguments.variant.doubt_teller(session);
    let mut list = |entry: &Entry| {
        tell_doubt(entry);
        listing.add(entry)
    };
    match &arguments.write {
        None => reader.visit(|entry| list(&entry))?,
        Some(path) => session.write_file(path, |output| {
            let write = |entry: Entry| {
                session.ignore_closed_output(list(&entry))?;
                output.write_all(&entry.to_pdn()?).map_err(|cause| Error::io(path, cause))
            };
            reader.visit(write).map_err(io::Error::other)
        })?,
    }
    listing.finish()
}

/// The list of games, which is printed as it grows.
struct Listing<'a> {
    session: &'a Session,
    /// Whether stdout is free for the list. If not, only the bad games are told, on stderr.
    is_printed: bool,
    unprinted: Vec<u8>,
    games: usize,
    bad_games: usize,
}

impl Listing<'_> {
    fn add(&mut self, entry: &Entry) -> Result<()> {
        self.games += 1;
        self.bad_games += usize::from(entry.record.is_err());
        if !self.is_printed {
            entry.record.as_ref().err().inspect(|error| self.session.tell(error));
        } else if self.session.wants_json() {
            self.unprinted.extend(if self.games == 1 { "{\"games\":[" } else { "," }.bytes());
            serde_json::to_writer(&mut self.unprinted, &GameJson::of(entry)).expect("a vector takes any bytes");
        } else {
            writeln!(self.unprinted, "{}", line(entry)).expect("a vector takes any bytes");
        }
        if self.unprinted.len() < PIECE { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<()> {
        let printed = self.session.write_stdout(|stdout| stdout.write_all(&self.unprinted));
        self.unprinted.clear();
        printed
    }

    fn finish(mut self) -> Result<()> {
        if self.is_printed && self.session.wants_json() {
            self.unprinted.extend(if self.games == 0 { "{\"games\":[]}\n" } else { "]}\n" }.bytes());
        } else if self.games == 0 {
            self.session.tell("the file holds no game");
        }
        self.flush()?;
        require_no_bad_games(self.bad_games, self.games)
    }
}

pub fn require_no_bad_games(bad_games: usize, games: usize) -> Result<()> {
    match bad_games {
        0 => Ok(()),
        _ => Err(Error::new(ErrorKind::Failed, format!("{bad_games} of {games} games could not be read"))),
    }
}

/// One game in words: its players or else its event, its result, its variant and its length.
pub fn line(entry: &Entry) -> String {
    let record = match &entry.record {
        Ok(record) => record,
        Err(error) => return error.to_string(),
    };
    let tag = |name| record.tag(name).map(|tag| tag.text()).filter(|text| !["", "?"].contains(&text.trim()));
    let players = tag("White").zip(tag("Black")).map(|(white, black)| format!("{white} - {black}").into());
    let title = players.or(tag("Event")).or(tag("White")).or(tag("Black"));
    let mut line = format!("game {}: ", entry.number);
    for part in title.into_iter().chain(record.result().map(String::from_utf8_lossy)) {
        line.extend(part.chars().map(|character| if character.is_control() { ' ' } else { character }));
        line.push_str(", ");
    }
    let plies = record.plies();
    line + &format!("{}, {plies} {}", record.variant().name, if plies == 1 { "ply" } else { "plies" })
}

#[derive(Serialize)]
#[serde(untagged)]
enum GameJson<'a> {
    Good {
        #[serde(serialize_with = "tags_as_object")]
        tags: &'a Entry,
        variant: &'static str,
        plies: usize,
        fen: String,
    },
    Bad {
        #[serde(serialize_with = "tags_as_object")]
        tags: &'a Entry,
        error: String,
    },
}

impl<'a> GameJson<'a> {
    fn of(entry: &'a Entry) -> Self {
        match &entry.record {
            Ok(record) => {
                Self::Good { tags: entry, variant: record.variant().name, plies: record.plies(), fen: record.fen() }
            }
            Err(error) => Self::Bad { tags: entry, error: error.to_string() },
        }
    }
}

/// Of several tags with one name, the first counts.
fn tags_as_object<S: Serializer>(entry: &&Entry, serializer: S) -> Result<S::Ok, S::Error> {
    let mut tags = IndexMap::<Cow<'_, str>, _>::new();
    for tag in entry.tags() {
        tags.entry(tag.name()).or_insert_with(|| tag.text());
    }
    serializer.collect_map(tags)
}
