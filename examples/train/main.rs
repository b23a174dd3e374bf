//! Trains the evaluation weights by self-play, and grows the opening books. Run `cargo run --release --example train -- --help`.

// A `run` plays `games`, keeps them in its `folder` and makes a `fit` to their `labels`. A `duel` then judges the
// new weights.
mod book;
mod duel;
mod fit;
mod folder;
mod games;
mod labels;
mod run;

use std::path::{Path, PathBuf};

use boardcount::draughts::Variant;
use boardcount::draughts::endgame::Tables;
use boardcount::draughts::search::{Patterns, Weights};
use boardcount::{Control, Error, Result, Size};
use clap::Parser;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use folder::Folder;
use run::Run;

/// The files for boards of any size end in this. They have no network.
const GENERAL: &str = "-general";

/// Trains files of src/draughts/search/weights, and replaces each one that the new weights beat in a match
#[derive(Parser)]
struct Arguments {
    /// The files, such as english or english-general [default: every variant's own]. Or `check`, then any VARIANT or
    /// VARIANT-SIZE, to play the embedded weights against bare material. Or `book`, then the variants whose books to grow
    names: Vec<String>,
    /// The rounds of self-play and fitting. A run that has ended goes on if it is given more
    #[arg(long, default_value_t = 6)]
    rounds: usize,
    /// The games of the first round. Round n has n times as many
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The depth of the searches in self-play
    #[arg(long, default_value_t = 4)]
    depth: u32,
    /// The hidden units of the network: 128, 256, 384 or 512
    #[arg(long, default_value_t = 256)]
    units: usize,
    /// Fit the linear weights, and drop the network. A general file has no other weights
    #[arg(long)]
    patterns: bool,
    /// Start from the values of the pieces alone, in place of the embedded weights
    #[arg(long)]
    from_material: bool,
    /// End the games by the endgame tables of this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The games of the match against the embedded weights. With 0, no file is replaced
    #[arg(long, default_value_t = 1000)]
    match_games: u32,
    /// The positions that are searched for a book
    #[arg(long, default_value_t = 1000)]
    positions: usize,
    /// The nodes of each of those searches
    #[arg(long, default_value_t = 2_000_000)]
    nodes: u64,
    /// Where each run keeps its games and weights
    #[arg(long, value_name = "DIR", default_value = "target/training")]
    folder: PathBuf,
    /// The threads [default: all cores]
    #[arg(long)]
    threads: Option<usize>,
}

/// Reads `NAME` or `NAME-SIZE`.
fn variant(text: &str) -> Result<Variant> {
    match text.split_once('-') {
        Some((name, size)) => Ok(name.parse::<Variant>()?.with_size(size.parse::<Size>()?)),
        None => text.parse(),
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (names, threads) = (&arguments.names, Control::new().with_threads(arguments.threads.unwrap_or(0)).threads());
    match names.split_first() {
        Some((first, names)) if first == "check" => check(names, threads),
        Some((first, names)) if first == "book" => names.iter().try_for_each(|name| grow_book(name, &arguments)),
        Some(_) => names.iter().try_for_each(|name| train(name, &arguments, threads)),
        None => Variant::all().try_for_each(|variant| train(variant.name, &arguments, threads)),
    }
}

/// A file in the source of the search.
fn source_path(name: String) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/draughts/search").join(name)
}

fn weights_path(name: &str) -> PathBuf {
    source_path(format!("weights/{name}.bin"))
}

fn read_weights(path: &Path) -> Result<Weights> {
    Weights::from_bytes(&std::fs::read(path).map_err(|cause| Error::io(path, cause))?)
}

fn grow_book(name: &str, arguments: &Arguments) -> Result<()> {
    let (variant, folder) = (name.parse::<Variant>()?, Folder::create(arguments.folder.join(name))?);
    let weights = read_weights(&weights_path(variant.name))?;
    let book = book::grow(variant, weights, arguments.positions, arguments.nodes, &folder.book_searches_path())?;
    let path = source_path(format!("books/{}.txt", variant.name));
    folder::write_whole(&path, book.as_bytes())?;
    println!("{name}: {} has {} positions", path.display(), book.lines().count());
    Ok(())
}

fn train(name: &str, arguments: &Arguments, threads: usize) -> Result<()> {
    let path = weights_path(name);
    let embedded = read_weights(&path)?;
    let variant = name.trim_end_matches(GENERAL).parse::<Variant>()?;
    let units = (!arguments.patterns && !name.ends_with(GENERAL)).then_some(arguments.units);
    let material = || Weights::material(embedded.patterns(), &variant.rules);
    let start = if arguments.from_material { material() } else { embedded.clone() };
    let (folder, tables) = (Folder::create(arguments.folder.join(name))?, arguments.tables.as_ref().map(Tables::open));
    let (games, depth, tables) = (arguments.games as usize, arguments.depth, tables.transpose()?);
    let run = Run { variant, units, folder, games, depth, tables: tables.as_ref(), threads };
    let trained = run.train(start, arguments.rounds)?;

    let score = duel::on_equal_nodes(variant, [trained.clone(), embedded], arguments.match_games, threads)?;
    let is_better = score.interval()[0] > 0.5;
    if is_better {
        folder::write_whole(&path, &trained.to_bytes())?;
    }
    let (source, fate) =
        (run.folder.weights_path(arguments.rounds), if is_better { "replaces" } else { "does not replace" });
    println!("{name}: {score}, so {} {fate} {}", source.display(), path.display());
    Ok(())
}

/// Plays the embedded weights against bare material, for each `VARIANT` or `VARIANT-SIZE`, or for all named variants.
fn check(names: &[String], threads: usize) -> Result<()> {
    let variants = if names.is_empty() {
        Variant::all().collect()
    } else {
        names.iter().map(|name| variant(name)).collect::<Result<Vec<_>>>()?
    };
    for variant in variants {
        let score = duel::against_material(variant, Weights::material(Patterns::Neighbours, &variant.rules), threads)?;
        println!("{} {}: {score}", variant.name, variant.size);
    }
    Ok(())
}
