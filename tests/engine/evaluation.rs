//! The evaluation and its embedded weights.

use boardcount::draughts::search::{Engine, Evaluation, Limits, NetworkTrainer, Patterns, Trainer, Weights};
use boardcount::draughts::{Board, Colour, Colouring, Lines, Piece, Variant};
use boardcount::{SimdLevel, Size};
use rand::RngExt;

use crate::common::seeded;
use crate::{duel, one_thread, random_board, search};

fn embedded(variant: Variant) -> Evaluation {
    Evaluation::new(variant, Weights::embedded(&variant).unwrap()).unwrap()
}

/// The pieces of `board` on a board of `variant`, mirrored, or turned round with their colours exchanged.
fn image(board: &Board, variant: Variant, is_turned: bool) -> Board {
    let (mut image, Size { width, height }) = (Board::new(variant).unwrap(), variant.size);
    let side = |colour: Colour| if is_turned { colour.opponent() } else { colour };
    let place = |(square, piece): (_, Piece)| {
        let (x, y) = board.grid().coordinates(square);
        let cell = (width - 1 - x, if is_turned { height - 1 - y } else { y });
        (image.grid().square_at(cell).unwrap(), Piece { colour: side(piece.colour), ..piece })
    };
    let pieces: Vec<_> = board.pieces().map(place).collect();
    image.set_pieces(side(board.mover()), pieces).unwrap();
    image
}

#[test]
fn neither_colour_nor_colouring_changes_a_value() {
    let mut random = seeded(1);
    for variant in Variant::all().flat_map(|variant| [variant, variant.with_size(Size::new(14, 6))]) {
        let opposite = variant.with_colouring(Colouring::Opposite);
        let (evaluation, mirrored) = (embedded(variant), embedded(opposite));
        for plies in (0..100).step_by(9) {
            let board = random_board(variant, plies, &mut random);
            let (value, place) = (evaluation.men(&board).unwrap(), format!("{} {}", variant.name, board.fen()));
            assert_eq!(evaluation.men(&image(&board, variant, true)).unwrap(), value, "{place}");
            // Where every square is played, the colouring mirrors nothing.
            if variant.rules.lines != Lines::Orthogonal {
                assert_eq!(mirrored.men(&image(&board, opposite, false)).unwrap(), value, "{place}");
            }
        }
    }
}

#[test]
fn the_score_of_a_search_is_the_value_at_the_end_of_its_line() {
    let (mut random, mut compared) = (seeded(2), 0);
    // On boards of several limbs, a search updates the sums of the neighbourhoods and does not add them up afresh.
    let wide = [("english", 12), ("turkish", 10), ("frisian", 14), ("international", 26)];
    let wide = wide.map(|(name, side)| name.parse::<Variant>().unwrap().with_size(Size::new(side, side)));
    for variant in Variant::all().chain(wide) {
        let (evaluation, mut engine) = (embedded(variant), Engine::new());
        for plies in (0..60).step_by(5) {
            let mut board = random_board(variant, plies, &mut random);
            let analysis = search(&mut engine, &board, 5);
            analysis.line.iter().for_each(|played| board.play(played).unwrap());
            if analysis.score.plies_to_end().is_none() && analysis.score.men() != 0.0 {
                compared += 1;
                let sign = if analysis.line.len().is_multiple_of(2) { 1.0 } else { -1.0 };
                assert_eq!(
                    analysis.score.men(),
                    sign * evaluation.men(&board).unwrap(),
                    "{} {}",
                    variant.name,
                    board.fen()
                );
            }
        }
    }
    assert!(compared >= 120, "only {compared} lines ended in an evaluation");
}

#[test]
fn a_trainer_starts_from_the_values_of_its_weights_and_learns_the_labels() {
    let (variant, mut random) = ("russian".parse().unwrap(), seeded(3));
    let start = Weights::embedded(&variant).unwrap().without_network();
    let mut trainer = Trainer::starting_from(&start, 2.0);
    let [before, same] = [start, trainer.weights(2.0)].map(|weights| Evaluation::new(variant, weights).unwrap());
    for plies in 0..60 {
        let board = random_board(variant, plies, &mut random);
        assert_eq!(same.men(&board).unwrap(), before.men(&board).unwrap(), "{}", board.fen());
    }
    let [one, other] = ["W:Wa3,c3:Bh6,f6", "W:Wa3,e3:Bh6,b6"].map(|fen| Board::from_fen(variant, fen).unwrap());
    for (board, label) in [(&one, 0.8), (&other, 0.2)].repeat(3000) {
        trainer.learn(&same.features(board).unwrap(), label, 0.1);
    }
    let after = Evaluation::new(variant, trainer.weights(1.0)).unwrap();
    for (board, logit) in [(&one, 4f64.ln()), (&other, -4f64.ln())] {
        assert!((after.men(board).unwrap() - logit).abs() < 0.2, "{} has {:?}", board.fen(), after.men(board));
    }
}

#[test]
fn a_network_learns_its_labels_and_keeps_them_when_it_is_rounded_stored_and_widened() {
    for name in ["english", "canadian", "turkish"] {
        let (variant, mut random) = (name.parse::<Variant>().unwrap(), seeded(4));
        let material = Weights::material(Patterns::Neighbours, &variant.rules);
        let mut trainer = NetworkTrainer::new(variant, &material, 128, 1.0).unwrap();
        let boards: Vec<_> = (10..60).step_by(3).map(|plies| random_board(variant, plies, &mut random)).collect();
        let labelled = |board| (trainer.input(board).unwrap(), random.random_range(0.2..0.8));
        let samples: Vec<_> = boards.iter().map(labelled).collect();
        (0..400).rev().for_each(|steps_left| trainer.learn(&samples, 0.01 * steps_left as f32 / 400.0));

        let weights = trainer.weights(1.0);
        assert!(Weights::from_bytes(&weights.to_bytes()).unwrap() == weights);
        assert!(Evaluation::new(variant.with_size(Size::new(6, 6)), weights.clone()).is_err());
        let wider = NetworkTrainer::new(variant, &weights, 256, 1.0).unwrap();
        let rounded = Evaluation::new(variant, weights).unwrap();
        for (board, (input, label)) in boards.iter().zip(&samples) {
            let (logit, place) = (trainer.logit(input), format!("{name} {}", board.fen()));
            let for_white = rounded.men(board).unwrap() * if board.mover() == Colour::White { 1.0 } else { -1.0 };
            assert!((Trainer::expected_score(logit) - label).abs() < 0.05, "{place}: {logit} for {label}");
            assert!((for_white as f32 - logit).abs() < 0.08, "{place}: {for_white} for {logit}");
            assert!((wider.logit(input) - logit).abs() < 0.08, "{place}");
        }
    }
}

#[test]
fn every_instruction_set_gives_the_same_search() {
    let mut random = seeded(5);
    for variant in Variant::all() {
        let board = random_board(variant, 20, &mut random);
        let [plain, best] = [SimdLevel::Baseline, SimdLevel::best()]
            .map(|level| Engine::new().search(&board, &Limits::depth(6), &one_thread().with_simd(level)).unwrap());
        assert_eq!((plain.score, plain.nodes, plain.line), (best.score, best.nodes, best.line), "{}", variant.name);
    }
}

#[test]
fn weights_survive_storing_and_damaged_ones_are_refused() {
    let mut bytes = Weights::material(Patterns::Rectangles, &Variant::default().rules).to_bytes();
    // The numbers 127 and -127 take one byte each. 128, -128 and the extremes take an escape and two more.
    bytes.splice(50..56, [127, 129, 128, 128, 0, 128, 128, 255, 128, 255, 127, 128, 0, 128]);
    let weights = Weights::from_bytes(&bytes).unwrap();
    assert_eq!(weights.to_bytes(), bytes);
    for damaged in [&bytes[1..], &bytes[..bytes.len() - 1], &[&bytes[..], &[0]].concat()] {
        assert!(Weights::from_bytes(damaged).is_err());
    }
    assert!(Evaluation::new(Variant::default().with_size(Size::new(14, 14)), weights).is_err());
}

#[test]
fn the_embedded_weights_fit_in_five_megabytes() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/draughts/search/weights")).unwrap();
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!((1..=5_000_000).contains(&bytes), "{bytes} bytes");
}

#[test]
fn every_variant_beats_bare_material() {
    let other_sizes = [("international", 11, 9), ("english", 10, 10), ("russian", 10, 10), ("turkish", 7, 9)];
    let resized = other_sizes.map(|(name, w, h)| name.parse::<Variant>().unwrap().with_size(Size::new(w, h)));
    for variant in Variant::all().chain(resized) {
        let mut material = Engine::new();
        material
            .set_evaluation(Evaluation::new(variant, Weights::material(Patterns::Neighbours, &variant.rules)).unwrap());
        let score = duel(variant, [Engine::new(), material], 4, 15);
        assert!(score >= 0.7, "{} on {} scored {score}", variant.name, variant.size);
    }
}
