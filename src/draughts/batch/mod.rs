//! Many games at once, for machine learning: a batch that is stepped by a caller's actions, and random playouts.

mod actions;
mod episode;
mod games;
mod playouts;

use std::fmt;

use super::movegen::with_spec;
use super::{Board, Move, Variant};
use crate::error::bail;
use crate::random::Rng;
use crate::runtime::Job;
use crate::{Control, Result};
pub use episode::PlayOptions;
use games::{AnyGames, Games};
pub use playouts::{Playouts, playouts};

/// What the last step did to one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StepResult {
    /// For the side that moved: 1 if it has won, -1 if it has lost, and else 0.
    pub reward: f32,
    /// Whether the game ended, and so is back at its start.
    pub has_ended: bool,
}

/// Games that each make one whole move in a step, under all the variant's rules. One that ends starts again at once.
///
/// On a board of S played squares there are (S + 1) * S *actions*. That of a move is `from * S + to - 1`, with the
/// squares' numbers. If several captures share a start and an end, the first keeps that action, and the others get the
/// lowest actions that are free, from 0. The order is by start, end, the rising list of captured squares, and crowning.
///
/// ```
/// use boardcount::Control;
/// use boardcount::draughts::{Batch, Board, PlayOptions};
/// let mut batch = Batch::new(&Board::new("english".parse()?)?, 2, &PlayOptions::default(), &Control::new())?;
/// assert_eq!(batch.decode(0, 11 * 32 + 15 - 1)?.to_string(), "11-15");
/// let actions: Vec<_> = batch.random_actions().collect();
/// assert!(!batch.step(&actions)?[0].has_ended);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub struct Batch {
    games: Box<dyn AnyGames>,
    variant: Variant,
    action_count: usize,
    random: Rng,
}

impl Batch {
    /// The planes of a game: white men, black men, white kings, black kings, and one that is all 1 if Black is to move.
    pub const PLANES: usize = 5;

    /// So many `games`, which start from the position of `board` with its counts toward a draw.
    ///
    /// They must fit in the memory budget of `control`, which also bounds their histories and each position's list of
    /// captures.
    pub fn new(board: &Board, games: usize, options: &PlayOptions, control: &Control<'_>) -> Result<Self> {
        if games == 0 || options.max_plies == 0 {
            bail!(InvalidArgument, "a batch needs at least one game, and a game at least one ply");
        }
        let (game, job) = (&board.game, &Job::new(control));
        let games: Box<dyn AnyGames> =
            with_spec!(game.compiled, spec => Box::new(Games::new(game, spec, games, options, job)?));
        let (variant, action_count) = (*game.variant(), actions::action_count(&game.compiled));
        Ok(Self { games, variant, action_count, random: Rng::new(options.seed) })
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.games.results().len()
    }

    /// The number of actions, legal or not.
    pub fn action_count(&self) -> usize {
        self.action_count
    }

    /// The bytes of all games' planes.
    pub fn planes_len(&self) -> usize {
        self.games().saturating_mul(Self::PLANES * self.variant.size.area())
    }

    /// The bytes of all games' masks.
    pub fn mask_len(&self) -> usize {
        self.games().saturating_mul(self.action_count)
    }

    /// Fills `planes` with 0 and 1, by game, plane, row and column. Rows and columns count from White's top left.
    pub fn write_planes(&self, planes: &mut [u8]) -> Result<()> {
        check_len("bytes of planes", planes.len(), self.planes_len())?;
        planes.fill(0);
        self.games.mark_planes(planes);
        Ok(())
    }

    /// Fills `mask`, by game and action, with 1 where the action is legal and 0 elsewhere.
    pub fn write_legal_mask(&self, mask: &mut [u8]) -> Result<()> {
        check_len("bytes of mask", mask.len(), self.mask_len())?;
        for (index, mask) in mask.chunks_mut(self.action_count).enumerate() {
            mask.fill(0);
            self.games.legal_actions(index).iter().for_each(|action| mask[*action as usize] = 1);
        }
        Ok(())
    }

    /// For each game one of its legal actions, each as likely as any other.
    pub fn random_actions(&mut self) -> impl ExactSizeIterator<Item = i64> {
        (0..self.games()).map(|index| {
            let legal = self.games.legal_actions(index);
            legal[self.random.index(legal.len())].into()
        })
    }

    /// Plays one action in each game. They are signed, as array libraries have their indices.
    ///
    /// An illegal action is refused with the number of its game, and no game is then changed.
    pub fn step(&mut self, actions: &[i64]) -> Result<&[StepResult]> {
        check_len("actions", actions.len(), self.games())?;
        self.games.step(actions)?;
        Ok(self.games.results())
    }

    /// Takes every game back to the start.
    pub fn reset(&mut self) -> Result<()> {
        self.games.reset()
    }

    /// The move of an `action` that is legal in the game with this `index`.
    pub fn decode(&self, index: usize, action: i64) -> Result<Move> {
        self.games.decode(self.checked(index)?, action)
    }

    /// The action of a move that is legal in the game with this `index`.
    pub fn encode(&self, index: usize, played: &Move) -> Result<i64> {
        match self.games.encode(self.checked(index)?, played) {
            Some(action) => Ok(action.into()),
            None => bail!(Illegal, "the move is not legal in game {index}"),
        }
    }

    /// The position of the game with this `index`, with its counters but without its history.
    pub fn board(&self, index: usize) -> Result<Board> {
        Ok(Board { game: self.games.game(self.checked(index)?) })
    }

    fn checked(&self, index: usize) -> Result<usize> {
        if index >= self.games() {
            bail!(InvalidArgument, "there is no game {index}: the batch has 0 to {}", self.games() - 1);
        }
        Ok(index)
    }
}

fn check_len(what: &str, given: usize, needed: usize) -> Result<()> {
    if given != needed {
        bail!(InvalidArgument, "the batch takes {needed} {what}, not {given}");
    }
    Ok(())
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("variant", &self.variant).field("games", &self.games()).finish_non_exhaustive()
    }
}
