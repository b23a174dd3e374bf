//! Matches between two sets of weights, to see what training has gained.

use boardcount::draughts::search::{Evaluation, Limits, Weights};
use boardcount::draughts::{Board, Variant};
use boardcount::protocol::matches::{EngineContestant, Match, MatchScore, Openings, Referee};
use boardcount::{Control, Result};
use rand::SeedableRng;

use crate::Random;
use crate::games::{LONGEST_GAME, engine, start_random_game};

const OPENING_PLIES: usize = 4;

/// The score of the first `weights` in a match on `terms`.
fn duel(weights: [Weights; 2], terms: Match, openings: Openings, threads: usize) -> Result<MatchScore> {
    let [first, second] = weights.map(|weights| Evaluation::new(*openings.variant(), weights));
    let (evaluations, referee) = ([first?, second?], Referee::new(terms, openings, &|_, _| Ok(()))?);
    referee.side_by_side(threads, || {
        let [mut first, mut second] =
            evaluations.each_ref().map(|evaluation| EngineContestant::new(engine(evaluation), Limits::default()));
        referee.play([&mut first, &mut second], &Control::new().with_threads(1))
    })?;
    Ok(referee.score())
}

/// The score of the first `weights` against the second, from even openings.
pub fn on_equal_nodes(variant: Variant, weights: [Weights; 2], games: u32, threads: usize) -> Result<MatchScore> {
    let openings = Openings::generated(Board::new(variant)?, OPENING_PLIES as u32, 0);
    let terms = Match { games, nodes: Some(4000), ..Match::default() };
    duel(weights, terms, openings, threads)
}

/// The score of the embedded weights against `material`, from any openings.
pub fn against_material(variant: Variant, material: Weights, threads: usize) -> Result<MatchScore> {
    let (mut board, mut random) = (Board::new(variant)?, Random::seed_from_u64(0));
    let opening = |_| start_random_game(&mut board, OPENING_PLIES, &mut random).map(|()| board.clone());
    let openings = Openings::listed(&(0..100).map(opening).collect::<Result<Vec<_>>>()?)?;
    // Short kings need far more moves to finish a game on a large board.
    let plies = LONGEST_GAME * if variant.size.area() > 100 { 10 } else { 1 } - OPENING_PLIES;
    let terms = Match { games: 200, depth: Some(4), move_limit: Some(plies as u32 / 2), ..Match::default() };
    duel([Weights::embedded(&variant)?, material], terms, openings, threads)
}
