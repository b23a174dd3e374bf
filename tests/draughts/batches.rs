//! Batches and playouts, against boards that play the same games.

use std::collections::BTreeMap;

use boardcount::draughts::{Batch, Board, Colour, Move, Outcome, PlayOptions, Variant, playouts};
use boardcount::{Bytes, CancelToken, Control, ErrorKind, SimdLevel};
use itertools::Itertools;

use crate::board;
use crate::common::seeded;
use crate::generated::{self, describe};

fn batch(board: &Board, games: usize) -> Batch {
    Batch::new(board, games, &PlayOptions::default(), &Control::new()).unwrap()
}

/// The encoding, as the manual words it.
fn actions_of(board: &Board) -> BTreeMap<usize, Move> {
    let order = |legal: &Move| (legal.from, legal.to, legal.captured.iter().collect_vec(), legal.crowns);
    let (mut actions, mut others) = (BTreeMap::new(), Vec::new());
    for legal in board.legal_moves().unwrap().into_iter().sorted_by_key(order) {
        let action =
            usize::from(legal.from.number()) * board.grid().squares().len() + usize::from(legal.to.number()) - 1;
        if *actions.entry(action).or_insert(legal) != legal {
            others.push(legal);
        }
    }
    for legal in others {
        actions.insert((0..).find(|action| !actions.contains_key(action)).unwrap(), legal);
    }
    actions
}

fn planes_of(board: &Board) -> Vec<u8> {
    let size = board.variant().size;
    let mut planes = vec![0; 4 * size.area()];
    for (square, piece) in board.pieces() {
        let (plane, (x, y)) =
            (piece.colour as usize + 2 * usize::from(piece.is_king), board.grid().coordinates(square));
        planes[plane * size.area() + y * size.width + x] = 1;
    }
    planes.resize(5 * size.area(), u8::from(board.mover() == Colour::Black));
    planes
}

/// Steps a batch beside boards, and returns the outcomes of the games that ended.
fn follow(start: &Board, steps: usize) -> Vec<Outcome> {
    const GAMES: usize = 3;
    let (mut batch, mut boards, mut outcomes) = (batch(start, GAMES), vec![start.clone(); GAMES], Vec::new());
    let (mut planes, mut mask) = (vec![7; batch.planes_len()], vec![7; batch.mask_len()]);
    for _ in 0..steps {
        batch.write_planes(&mut planes).and(batch.write_legal_mask(&mut mask)).unwrap();
        assert_eq!(planes, boards.iter().flat_map(planes_of).collect_vec());
        let (actions, mut movers) = (batch.random_actions().collect_vec(), Vec::new());
        for (game, (board, mask)) in boards.iter_mut().zip(mask.chunks(batch.action_count())).enumerate() {
            let decode = |action| (action, batch.decode(game, action as i64).unwrap());
            let legal: BTreeMap<_, _> = mask.iter().positions(|byte| *byte != 0).map(decode).collect();
            assert_eq!(legal, actions_of(board), "{}", describe(board));
            assert!(legal.iter().all(|(action, played)| batch.encode(game, played) == Ok(*action as i64)));
            assert_eq!(batch.board(game).unwrap(), *board);
            movers.push(board.mover());
            board.play(&legal[&(actions[game] as usize)]).unwrap();
        }
        for (result, board, mover) in itertools::izip!(batch.step(&actions).unwrap(), &mut boards, movers) {
            let reward = match board.outcome() {
                Some(Outcome::Win(winner)) => 2.0 * f32::from(winner == mover) - 1.0,
                _ => 0.0,
            };
            assert_eq!((result.has_ended, result.reward), (board.outcome().is_some(), reward), "{}", describe(board));
            if let Some(outcome) = board.outcome() {
                outcomes.push(outcome);
                board.clone_from(start);
            }
        }
    }
    outcomes
}

#[test]
fn a_batch_plays_as_boards_do_under_any_rules() {
    let random = &mut seeded(1);
    let mut outcomes = Variant::all().flat_map(|variant| follow(&Board::new(variant).unwrap(), 150)).collect_vec();
    for start in (0..150).map(|_| generated::board(10, random)).filter(|start| start.outcome().is_none()) {
        outcomes.extend(follow(&start, if start.grid().squares().len() > 100 { 5 } else { 100 }));
    }
    assert_eq!(outcomes.iter().map(ToString::to_string).unique().count(), 5, "each kind of end occurs");
}

#[test]
fn positions_before_the_start_count_toward_a_repetition() {
    let mut start = board("english", "W:WK32:BK1");
    start.play_text("32-28 1-5 28-32 5-1 32-28 1-5 28-32").unwrap();
    assert!(follow(&start, 20).len() > 5);
    // One of Black's two moves draws at once.
    let plies = playouts(&start, 1000, &PlayOptions { seed: 1, max_plies: 2 }, &Control::new()).unwrap().plies;
    assert!((1400..1600).contains(&plies), "{plies}");
}

#[test]
fn captures_with_one_start_and_end_have_their_own_actions() {
    let start = board("international", "W:W47:B22,23,32,33,42,43");
    let start = [start, board("international", "W:W48:B32,33,42,43"), board("russian", "W:WKa1:Bc3,c5,e3,e5,e7,g5,c7")];
    let has_spare_action = |start: &Board| actions_of(start).contains_key(&0);
    assert!(start.iter().any(has_spare_action));
    start.iter().for_each(|start| drop(follow(start, 10)));
}

#[test]
fn a_refused_step_changes_no_game() {
    let start = Board::new(Variant::default()).unwrap();
    let (mut batch, legal) = (batch(&start, 3), 32 * 50 + 28 - 1);
    for illegal in [-1, 0, 1 << 32 | legal] {
        let error = batch.step(&[legal, legal, illegal]).unwrap_err();
        assert_eq!(error.to_string(), format!("action {illegal} is not legal in game 2"));
    }
    assert_eq!(batch.step(&[legal]).unwrap_err().to_string(), "the batch takes 3 actions, not 1");
    assert!((0..3).all(|game| batch.board(game).unwrap() == start) && batch.board(3).is_err());
    batch.step(&[legal; 3]).unwrap();
    assert_ne!(batch.board(0).unwrap(), start);
    batch.reset().unwrap();
    assert_eq!(batch.board(0).unwrap(), start);
}

#[test]
fn a_batch_that_cannot_be_played_is_refused() {
    let refusal = |start: &Board, games| {
        Batch::new(start, games, &PlayOptions::default(), &Control::new().with_memory(Bytes(1 << 26)))
            .unwrap_err()
            .kind()
    };
    let start = Board::new(Variant::default()).unwrap();
    assert_eq!(
        [0, usize::MAX].map(|games| refusal(&start, games)),
        [ErrorKind::InvalidArgument, ErrorKind::OutOfMemory]
    );
    assert_eq!(refusal(&board("international", "W:W:B1"), 1), ErrorKind::Illegal);
}

#[test]
fn histories_that_no_draw_rule_ends_keep_to_the_budget() {
    let mut variant = "english".parse::<Variant>().unwrap().with_size("26x26".parse().unwrap());
    (variant.rules.draws.idle_plies, variant.rules.draws.repetitions) = (0, u8::MAX);
    let start = Board::from_fen(variant, "W:WK326:BK13").unwrap();
    let control = Control::new().with_threads(1).with_memory(Bytes(1 << 20));
    let new = |games| Batch::new(&start, games, &PlayOptions::default(), &control);
    let mut batch = (1..).map_while(|games| new(games).ok()).last().unwrap();
    let steps_to_refusal = |batch: &mut Batch| {
        (0..1000).find_map(|step| {
            let actions = batch.random_actions().collect_vec();
            batch.step(&actions).err().map(|error| (step, error.kind()))
        })
    };
    assert_eq!(steps_to_refusal(&mut batch), Some((128, ErrorKind::OutOfMemory)));
    batch.reset().unwrap();
    assert_eq!(steps_to_refusal(&mut batch), Some((128, ErrorKind::OutOfMemory)));
}

/// The exact chances of a white win, a draw and a black win, when a game that lasts `plies` more is a draw.
fn chances(board: &mut Board, plies: u16) -> [f64; 3] {
    match board.outcome() {
        Some(Outcome::Win(Colour::White)) => return [1.0, 0.0, 0.0],
        Some(Outcome::Win(Colour::Black)) => return [0.0, 0.0, 1.0],
        outcome if outcome.is_some() || plies == 0 => return [0.0, 1.0, 0.0],
        _ => {}
    }
    let (moves, mut sums) = (board.legal_moves().unwrap(), [0.0; 3]);
    for legal in &moves {
        board.play(legal).unwrap();
        sums.iter_mut().zip(chances(board, plies - 1)).for_each(|(sum, chance)| *sum += chance / moves.len() as f64);
        board.undo();
    }
    sums
}

#[test]
fn playouts_end_with_their_exact_chances() {
    const GAMES: u64 = 20_000;
    let (random, mut mixed) = (&mut seeded(2), 0);
    for (seed, variant) in (0..).zip((0..3).flat_map(|_| Variant::all())) {
        let mut start = generated::position(variant, 4, random);
        let results = playouts(&start, GAMES, &PlayOptions { seed, max_plies: 4 }, &Control::new()).unwrap();
        for (found, chance) in
            [results.white_wins, results.draws, results.black_wins].into_iter().zip(chances(&mut start, 4))
        {
            let (mean, variance) = (chance * GAMES as f64, chance * (1.0 - chance).abs() * GAMES as f64);
            assert!((found as f64 - mean).abs() <= 5.0 * variance.sqrt() + 1.0, "{results:?}: {}", describe(&start));
            mixed += usize::from(variance > 100.0);
        }
    }
    assert!(mixed > 30, "only {mixed} results were uncertain");
}

#[test]
fn playouts_depend_only_on_the_seed_and_can_be_cancelled() {
    let start = Board::new("english".parse().unwrap()).unwrap();
    let play = |seed, control| playouts(&start, 1001, &PlayOptions { seed, ..PlayOptions::default() }, &control);
    let results = play(1, Control::new().with_threads(1)).unwrap();
    assert_eq!(results.white_wins + results.draws + results.black_wins, 1001);
    assert_eq!(play(1, Control::new().with_threads(3).with_simd(SimdLevel::Baseline)).unwrap(), results);
    assert_ne!(play(2, Control::new()).unwrap(), results);
    let token = CancelToken::new();
    token.cancel();
    assert_eq!(play(1, Control::new().with_cancel(token)).unwrap_err().kind(), ErrorKind::Cancelled);
}
