//! Playouts: games in which every legal move is as likely as any other.

use super::PlayOptions;
use super::episode::{Origin, Past};
use crate::draughts::Board;
use crate::draughts::game::Outcome;
use crate::draughts::movegen::{Budget, Generator, MoveList, Spec, with_spec};
use crate::draughts::variant::Colour;
use crate::random::Rng;
use crate::runtime::{Job, with_bit_instructions};
use crate::{Control, Result};

const GAMES_PER_TASK: u64 = 256;
/// Long games check the job this often.
const PLIES_PER_CHECK: u64 = 1 << 13;

/// The results of random games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playouts {
    /// The games that White won.
    pub white_wins: u64,
    /// The drawn games.
    pub draws: u64,
    /// The games that Black won.
    pub black_wins: u64,
    /// The plies of all games together.
    pub plies: u64,
}

/// Plays so many `games` on from `board`, under all the variant's rules.
///
/// ```
/// use boardcount::Control;
/// use boardcount::draughts::{Board, PlayOptions, playouts};
/// let results = playouts(&Board::new("english".parse()?)?, 100, &PlayOptions::default(), &Control::new())?;
/// assert_eq!(results.white_wins + results.draws + results.black_wins, 100);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn playouts(board: &Board, games: u64, options: &PlayOptions, control: &Control<'_>) -> Result<Playouts> {
    let (game, job) = (&board.game, &Job::new(control));
    job.stage("playing random games", games);
    job.check()?;
    let by_thread = with_spec!(game.compiled, spec => {
        let (origin, level) = (&Origin::new(game, spec, options), control.simd().token());
        let play_task = |results: &mut Playouts, task: u64| {
            let first = task * GAMES_PER_TASK;
            let numbers = first..first + GAMES_PER_TASK.min(games - first);
            with_bit_instructions!(level, play(spec, origin, options.seed, numbers.clone(), job, results))
                .unwrap_or_else(|| play(spec, origin, options.seed, numbers.clone(), job, results))?;
            job.advance(numbers.end - first)
        };
        job.fold_tasks(control.threads(), 0..games.div_ceil(GAMES_PER_TASK), |_| Ok(Playouts::default()), play_task)?
    });
    Ok(by_thread.into_iter().fold(Playouts::default(), |sum, part| Playouts {
        white_wins: sum.white_wins + part.white_wins,
        draws: sum.draws + part.draws,
        black_wins: sum.black_wins + part.black_wins,
        plies: sum.plies + part.plies,
    }))
}

/// Adds the games with these `numbers` to `results`.
#[inline(always)]
fn play<const N: usize>(
    spec: &Spec<N>,
    origin: &Origin<N>,
    seed: u64,
    numbers: std::ops::Range<u64>,
    job: &Job<'_>,
    results: &mut Playouts,
) -> Result<()> {
    let (generator, mut moves, mut past) = (Generator::new(spec, Budget::Job(job)), MoveList::new(), Past::new());
    for number in numbers {
        let (mut random, mut episode) = (Rng::for_item(seed, number), origin.start);
        let outcome = loop {
            moves.clear();
            generator.generate_at_least(episode.position.own, &episode.position, &mut moves)?;
            if let Some(outcome) = origin.outcome(spec, &episode, !moves.is_empty(), &past) {
                break outcome;
            }
            episode = episode.after(spec, &moves[random.index(moves.len())], &mut past)?;
            results.plies += 1;
            if results.plies.is_multiple_of(PLIES_PER_CHECK) {
                job.check()?;
            }
        };
        match outcome {
            Outcome::Win(Colour::White) => results.white_wins += 1,
            Outcome::Win(Colour::Black) => results.black_wins += 1,
            Outcome::Draw(_) => results.draws += 1,
        }
    }
    Ok(())
}
