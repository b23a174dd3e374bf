//! Trains the evaluation weights from self-play, starting from the values of the pieces alone.
//!
//! `cargo run --release --example train` rewrites every file in `src/draughts/search/weights`. Names after `--`
//! choose some of them. `-- check` plays the embedded weights against bare material instead.

mod games;

use std::collections::VecDeque;
use std::path::Path;

use boardcount::draughts::search::{Evaluation, Limits, Patterns, Trainer, Weights};
use boardcount::draughts::{Board, Colour, Piece, Variant};
use boardcount::protocol::matches::{EngineContestant, Match, Openings, Referee};
use boardcount::{Control, Error, ErrorKind, Result, Size};
use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use games::{Sample, SelfPlay};

/// For each file: its name, which starts with its variant; its patterns; and the thousands of games that it learns
/// from.
const PLAN: [(&str, Patterns, usize); 19] = [
    ("international", Patterns::TallRectangles, 200),
    ("english", Patterns::Rectangles, 20),
    ("russian", Patterns::Rectangles, 50),
    ("brazilian", Patterns::Rectangles, 50),
    ("frisian", Patterns::Rectangles, 30),
    ("italian", Patterns::Rectangles, 10),
    ("killer", Patterns::Rectangles, 15),
    ("canadian-general", Patterns::Neighbours, 3),
    ("killer-general", Patterns::Neighbours, 3),
    ("breakthrough-general", Patterns::Neighbours, 5),
    ("losing-general", Patterns::Neighbours, 5),
    ("frisian-general", Patterns::Neighbours, 5),
    ("frysk-general", Patterns::Neighbours, 5),
    ("spantsiretti-general", Patterns::Neighbours, 5),
    ("english-general", Patterns::Neighbours, 4),
    ("italian-general", Patterns::Neighbours, 4),
    ("spanish-general", Patterns::Neighbours, 9),
    ("thai-general", Patterns::Neighbours, 9),
    ("turkish-general", Patterns::Neighbours, 3),
];
/// A round is a batch of self-play games followed by one pass of fitting.
const ROUNDS: usize = 40;
/// The number of rounds in which each sample is learnt from.
const REPLAYS: usize = 3;
/// The learning rate, which falls over the last quarter of the rounds.
const LEARNING_RATE: f32 = 0.025;

/// Reads `NAME` or `NAME-SIZE`.
fn variant(text: &str) -> Result<Variant> {
    match text.split_once('-') {
        Some((name, size)) => Ok(name.parse::<Variant>()?.with_size(size.parse::<Size>()?)),
        None => text.parse(),
    }
}

fn main() -> Result<()> {
    let names: Vec<_> = std::env::args().skip(1).collect();
    if names.first().is_some_and(|first| first == "check") {
        return check(&names[1..]);
    }
    if let Some(unknown) = names.iter().find(|name| PLAN.iter().all(|(known, ..)| known != name)) {
        return Err(Error::new(ErrorKind::InvalidArgument, format!("there are no weights named {unknown}")));
    }
    for (name, patterns, thousands) in PLAN {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            train(name, patterns, 1000 * thousands)?;
        }
    }
    Ok(())
}

/// Alternates self-play and fitting. Early rounds are short and shallow, because their games are poor.
fn train(name: &str, patterns: Patterns, games: usize) -> Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/draughts/search/weights/{name}.bin"));
    let variant = name.trim_end_matches("-general").parse::<Variant>()?;
    let (mut board, mut random) = (Board::new(variant)?, Random::seed_from_u64(1));
    let (mut trainer, mut logits_per_man) = (Trainer::new(patterns, &variant.rules), 1.0);
    let mut rounds: VecDeque<Vec<Sample>> = VecDeque::new();
    for round in 1..=ROUNDS {
        let evaluation = Evaluation::new(variant, trainer.weights(logits_per_man))?;
        let depth = if round <= ROUNDS * 2 / 3 { 2 } else { 3 };
        let engine = games::engine(&evaluation);
        let mut play = SelfPlay { evaluation: &evaluation, engine, depth, logits_per_man };
        let mut samples = Vec::new();
        for _ in 0..games * 2 * round / (ROUNDS * (ROUNDS + 1)) + 1 {
            play.play(&mut board, &mut random, &mut samples)?;
        }
        let error = |sample: &Sample| (Trainer::expected_score(trainer.logit(&sample.features)) - sample.label).powi(2);
        let error = (samples.iter().map(error).sum::<f32>() / samples.len() as f32).sqrt();
        eprintln!("{name}: round {round} of {ROUNDS}, {} positions, error {error:.4}", samples.len());

        rounds.push_front(samples);
        rounds.truncate(REPLAYS);
        let mut shuffled: Vec<_> = rounds.iter().flatten().collect();
        shuffled.shuffle(&mut random);
        let rate = LEARNING_RATE * (4.0 * (ROUNDS + 1 - round) as f32 / ROUNDS as f32).min(1.0);
        trainer.decay_gradients(0.8);
        shuffled.into_iter().for_each(|sample| trainer.learn(&sample.features, sample.label, rate));
        logits_per_man = worth_of_a_man(&trainer, &evaluation, &mut board)?;
        std::fs::write(&path, trainer.weights(logits_per_man).to_bytes()).map_err(|cause| Error::io(&path, cause))?;
    }
    Ok(())
}

/// The logits that losing a man costs early in a game, on average. It sets the unit of the scores.
fn worth_of_a_man(trainer: &Trainer, evaluation: &Evaluation, board: &mut Board) -> Result<f32> {
    const TRIALS: usize = 200;
    let (mut random, mut sum) = (Random::seed_from_u64(0), 0.0);
    for _ in 0..TRIALS {
        games::start_random_game(board, 2 * board.grid().size().height, &mut random)?;
        let men = board.pieces().filter(|(_, piece)| *piece == Piece { colour: Colour::White, is_king: false });
        if let Some((square, _)) = men.choose(&mut random) {
            sum += trainer.logit(&evaluation.features(board)?);
            board.set(square, None)?;
            sum -= trainer.logit(&evaluation.features(board)?);
        }
    }
    // Where the aim is to lose pieces, a man is worth next to nothing.
    Ok((sum / TRIALS as f32).max(0.5))
}

/// Plays the embedded weights against bare material, for each `VARIANT` or `VARIANT-SIZE`, or for all named variants.
fn check(names: &[String]) -> Result<()> {
    let variants = if names.is_empty() {
        Variant::all().collect()
    } else {
        names.iter().map(|name| variant(name)).collect::<Result<Vec<_>>>()?
    };
    for variant in variants {
        let (mut opening, mut random) = (Board::new(variant)?, Random::seed_from_u64(0));
        let mut next_opening = |_| games::start_random_game(&mut opening, 4, &mut random).map(|()| opening.clone());
        let openings = Openings::listed(&(0..100).map(&mut next_opening).collect::<Result<Vec<_>>>()?)?;
        // Short kings need far more moves to finish a game on a large board.
        let plies = games::LONGEST_GAME as u32 * if variant.size.area() > 100 { 10 } else { 1 } - 4;
        let terms = Match { games: 200, depth: Some(4), move_limit: Some(plies / 2), ..Match::default() };
        let referee = Referee::new(terms, openings, &|_, _| Ok(()))?;
        let side = |weights| {
            Ok::<_, Error>(EngineContestant::new(games::engine(&Evaluation::new(variant, weights)?), Limits::default()))
        };
        referee.side_by_side(Control::new().threads(), || {
            let material = Weights::material(Patterns::Neighbours, &variant.rules);
            referee
                .play([&mut side(Weights::embedded(&variant)?)?, &mut side(material)?], &Control::new().with_threads(1))
        })?;
        println!("{} {}: {}", variant.name, variant.size, referee.score());
    }
    Ok(())
}
