//! Trains the evaluation weights by self-play. Run `cargo run --release --example train -- --help`.

// A `run` plays `games`, keeps them in its `folder` and makes a `fit` to them. A `duel` then judges the new weights.
mod duel;
mod fit;
mod folder;
mod games;
mod run;

use std::path::{Path, PathBuf};

use boardcount::draughts::Variant;
use boardcount::draughts::endgame::Tables;
use boardcount::draughts::search::{Patterns, Weights};
use boardcount::{Control, Error, ErrorKind, Result, Size};
use clap::Parser;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use folder::Folder;
use run::Run;

/// For each file of weights: its name, which starts with its variant, and its patterns.
const FILES: [(&str, Patterns); 19] = [
    ("international", Patterns::TallRectanglesAndKings),
    ("english", Patterns::RectanglesAndKings),
    ("russian", Patterns::RectanglesAndKings),
    ("brazilian", Patterns::RectanglesAndKings),
    ("frisian", Patterns::RectanglesAndKings),
    ("italian", Patterns::RectanglesAndKings),
    ("killer", Patterns::RectanglesAndKings),
    ("canadian-general", Patterns::Neighbours),
    ("killer-general", Patterns::Neighbours),
    ("breakthrough-general", Patterns::Neighbours),
    ("losing-general", Patterns::Neighbours),
    ("frisian-general", Patterns::Neighbours),
    ("frysk-general", Patterns::Neighbours),
    ("spantsiretti-general", Patterns::Neighbours),
    ("english-general", Patterns::Neighbours),
    ("italian-general", Patterns::Neighbours),
    ("spanish-general", Patterns::Neighbours),
    ("thai-general", Patterns::Neighbours),
    ("turkish-general", Patterns::Neighbours),
];

/// Trains files of src/draughts/search/weights, and replaces each one that the new weights beat in a match
#[derive(Parser)]
struct Arguments {
    /// The files, such as english [default: all]. Or `check`, then any VARIANT or VARIANT-SIZE, to play the embedded
    /// weights against bare material
    names: Vec<String>,
    /// The rounds of self-play and fitting. A run that has ended goes on if it is given more
    #[arg(long, default_value_t = 6)]
    rounds: usize,
    /// The games of the first round. Round n has n times as many
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The depth of the searches in self-play
    #[arg(long, default_value_t = 6)]
    depth: u32,
    /// Start from the values of the pieces alone, in place of the embedded weights
    #[arg(long)]
    from_material: bool,
    /// End the games by the endgame tables of this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The games of the match against the embedded weights. With 0, no file is replaced
    #[arg(long, default_value_t = 1000)]
    match_games: u32,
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
    if names.first().is_some_and(|first| first == "check") {
        return check(&names[1..], threads);
    }
    if let Some(unknown) = names.iter().find(|name| FILES.iter().all(|(known, _)| known != name)) {
        return Err(Error::new(ErrorKind::InvalidArgument, format!("there are no weights named {unknown}")));
    }
    let mut wanted = FILES.into_iter().filter(|(name, _)| names.is_empty() || names.iter().any(|given| given == name));
    wanted.try_for_each(|(name, patterns)| train(name, patterns, &arguments, threads))
}

fn train(name: &str, patterns: Patterns, arguments: &Arguments, threads: usize) -> Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/draughts/search/weights/{name}.bin"));
    let embedded = Weights::from_bytes(&std::fs::read(&path).map_err(|cause| Error::io(&path, cause))?)?;
    let variant = name.trim_end_matches("-general").parse::<Variant>()?;
    let start = if arguments.from_material { Weights::material(patterns, &variant.rules) } else { embedded.clone() };
    let (folder, tables) = (Folder::create(arguments.folder.join(name))?, arguments.tables.as_ref().map(Tables::open));
    let (games, depth, tables) = (arguments.games as usize, arguments.depth, tables.transpose()?);
    let run = Run { variant, patterns, folder, games, depth, tables: tables.as_ref(), threads };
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
