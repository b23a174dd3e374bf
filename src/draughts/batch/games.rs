//! The games of a batch, in bitboards of one width.

use std::ops::Range;

use super::actions::encode;
use super::episode::{Episode, Origin, Past};
use super::{Batch, PlayOptions, StepResult};
use crate::draughts::game::{Game, Outcome, State};
use crate::draughts::movegen::{BitMove, Generator, MoveList, Spec};
use crate::draughts::position::Move;
use crate::draughts::variant::Colour;
use crate::error::{bail, error};
use crate::runtime::Job;
use crate::{Error, Result};

/// The earlier positions that each game is charged for from its start. A draw rule keeps most variants within that.
const USUAL_PAST: usize = 128;

/// What a [`Batch`] asks of its games, whatever their width. Each index is that of a game.
pub(super) trait AnyGames: Send + Sync {
    fn results(&self) -> &[StepResult];
    fn legal_actions(&self, index: usize) -> &[u32];
    fn decode(&self, index: usize, action: i64) -> Result<Move>;
    fn encode(&self, index: usize, played: &Move) -> Option<u32>;
    fn game(&self, index: usize) -> Game;
    /// Sets the ones of all games' planes, which are zero.
    fn mark_planes(&self, planes: &mut [u8]);
    fn step(&mut self, actions: &[i64]) -> Result<()>;
    fn reset(&mut self) -> Result<()>;
}

/// Some games with their legal moves.
#[derive(Default)]
struct Snapshot<const N: usize> {
    /// Each with the range of its moves.
    episodes: Vec<(Episode<N>, Range<usize>)>,
    results: Vec<StepResult>,
    moves: MoveList<N>,
    /// By move.
    actions: Vec<u32>,
}

impl<const N: usize> Snapshot<N> {
    /// Empties it, and makes room for so many `games`.
    fn restart(&mut self, games: usize) -> Result<()> {
        self.episodes.clear();
        self.results.clear();
        self.moves.clear();
        self.actions.clear();
        self.episodes.try_reserve_exact(games).and(self.results.try_reserve_exact(games)).map_err(|_| no_memory())
    }

    #[inline(always)]
    fn reserve_moves(&mut self, moves: usize) -> Result<()> {
        if self.moves.try_reserve(moves).is_ok() && self.actions.try_reserve(moves).is_ok() {
            Ok(())
        } else {
            Err(no_memory())
        }
    }

    /// Adds a game whose moves are all that follow those of the game before.
    #[inline(always)]
    fn push(&mut self, episode: Episode<N>, result: StepResult) {
        self.episodes.push((episode, self.episodes.last().map_or(0, |(_, moves)| moves.end)..self.moves.len()));
        self.results.push(result);
    }

    /// Adds a copy of the first game of `other`.
    fn push_copy(&mut self, other: &Self, result: StepResult) -> Result<()> {
        self.reserve_moves(other.moves.len())?;
        self.moves.extend_from_slice(&other.moves);
        self.actions.extend_from_slice(&other.actions);
        self.push(other.episodes[0].0, result);
        Ok(())
    }

    #[inline(always)]
    fn find(&self, index: usize, action: i64) -> Result<&BitMove<N>> {
        let range = self.episodes[index].1.clone();
        match self.actions[range.clone()].iter().position(|legal| i64::from(*legal) == action) {
            Some(place) => Ok(&self.moves[range.start + place]),
            None => Err(error!(Illegal, "action {action} is not legal in game {index}")),
        }
    }
}

fn no_memory() -> Error {
    Error::no_memory("the games of a batch")
}

pub(super) struct Games<const N: usize> {
    /// The game from which all start, without its history.
    root: Game,
    spec: Spec<N>,
    origin: Origin<N>,
    /// One game at the start.
    start: Snapshot<N>,
    now: Snapshot<N>,
    /// A step fills this, so that one that fails changes nothing.
    next: Snapshot<N>,
    pasts: Vec<Past<N>>,
    /// The positions that all pasts have room for, and the most that the memory budget pays for.
    past_capacity: usize,
    most_past_capacity: usize,
    /// The place of each bit in a plane.
    cell_of_bit: Vec<usize>,
}

impl<const N: usize> Games<N> {
    pub(super) fn new(game: &Game, spec: &Spec<N>, count: usize, options: &PlayOptions, job: &Job<'_>) -> Result<Self> {
        let (origin, compiled, mut start) = (Origin::new(game, spec, options), &game.compiled, Snapshot::default());
        let root = game.without_history().under(job.control());
        Generator::new(spec, root.budget()).generate(&origin.start.position, &mut start.moves)?;
        if let Some(outcome) = origin.outcome(spec, &origin.start, !start.moves.is_empty(), &Past::new()) {
            bail!(Illegal, "a batch cannot start from a game that is over: {outcome}");
        }
        encode(compiled, &start.moves, &mut start.actions)?;
        start.push(origin.start, StepResult::default());

        // A game usually has fewer moves than half the squares.
        let moves = start.moves.len().max(compiled.grid.squares().len() / 2);
        let position_bytes = size_of_val(&origin.start.position);
        let bytes_per_game = 2
            * (size_of_val(&start.episodes[0]) + moves * (size_of::<BitMove<N>>() + size_of::<u32>()))
            + USUAL_PAST * position_bytes;
        let bytes = (count as u64).saturating_mul(bytes_per_game as u64);
        job.require_memory(bytes, format_args!("a batch of {count} games"))?;
        let affordable = (job.memory_left() - bytes) / position_bytes as u64 + count as u64 * USUAL_PAST as u64;
        let most_past_capacity = affordable.try_into().unwrap_or(usize::MAX);
        let mut pasts = Vec::new();
        pasts.try_reserve_exact(count).map_err(|_| no_memory())?;
        pasts.resize(count, Past::new());

        let mut cell_of_bit = vec![0; compiled.bit_count()];
        for square in compiled.grid.squares() {
            let (x, y) = compiled.grid.coordinates(square);
            cell_of_bit[usize::from(compiled.bit(square))] = y * compiled.variant.size.width + x;
        }
        let (now, next) = Default::default();
        let mut games = Self {
            root,
            spec: spec.clone(),
            origin,
            start,
            now,
            next,
            pasts,
            past_capacity: 0,
            most_past_capacity,
            cell_of_bit,
        };
        games.reset().map(|()| games)
    }
}

impl<const N: usize> AnyGames for Games<N> {
    fn results(&self) -> &[StepResult] {
        &self.now.results
    }

    fn legal_actions(&self, index: usize) -> &[u32] {
        &self.now.actions[self.now.episodes[index].1.clone()]
    }

    fn decode(&self, index: usize, action: i64) -> Result<Move> {
        Ok(self.root.compiled.public_move(self.now.find(index, action)?))
    }

    fn encode(&self, index: usize, played: &Move) -> Option<u32> {
        let mut places = self.now.episodes[index].1.clone();
        let place = places.find(|&place| self.root.compiled.public_move(&self.now.moves[place]) == *played)?;
        Some(self.now.actions[place])
    }

    fn game(&self, index: usize) -> Game {
        let Episode { position, clock, .. } = &self.now.episodes[index].0;
        self.root.starting_in(State::new(&self.root.compiled, position.resized(), clock.to_fen(&self.spec, position)))
    }

    fn mark_planes(&self, planes: &mut [u8]) {
        let area = self.root.variant().size.area();
        for ((Episode { position, .. }, _), planes) in
            self.now.episodes.iter().zip(planes.chunks_mut(Batch::PLANES * area))
        {
            let black = position.pieces(Colour::Black);
            for bit in (position.own | position.opponent).bits() {
                let plane = usize::from(black.has(bit)) + 2 * usize::from(position.kings.has(bit));
                planes[plane * area + self.cell_of_bit[usize::from(bit)]] = 1;
            }
            planes[(Batch::PLANES - 1) * area..].fill(position.mover as u8);
        }
    }

    fn step(&mut self, actions: &[i64]) -> Result<()> {
        let Self { root, spec, origin, start, now, next, pasts, past_capacity, most_past_capacity, .. } = self;
        let generator = Generator::new(spec, root.budget());
        // No square is reached from more than four sides. A long list of captures reserves its own room.
        let most_quiet_moves = 4 * root.grid().squares().len();
        next.restart(pasts.len())?;
        for (index, (&action, past)) in actions.iter().zip(pasts).enumerate() {
            let (before, old_capacity) = (&now.episodes[index].0, past.capacity());
            let (episode, first) = (before.after(spec, now.find(index, action)?, past)?, next.moves.len());
            *past_capacity += past.capacity() - old_capacity;
            if past_capacity > most_past_capacity {
                bail!(OutOfMemory, "the games' histories outgrow the memory budget: raise it, or limit their plies");
            }
            next.reserve_moves(most_quiet_moves)?;
            generator.generate(&episode.position, &mut next.moves)?;
            let Some(outcome) = origin.outcome(spec, &episode, next.moves.len() > first, past) else {
                encode(&root.compiled, &next.moves[first..], &mut next.actions)?;
                next.push(episode, StepResult::default());
                continue;
            };
            let reward = match outcome {
                Outcome::Win(winner) if winner == before.position.mover => 1.0,
                Outcome::Win(_) => -1.0,
                Outcome::Draw(_) => 0.0,
            };
            next.moves.truncate(first);
            next.push_copy(start, StepResult { reward, has_ended: true })?;
        }
        std::mem::swap(now, next);
        Ok(())
    }

    fn reset(&mut self) -> Result<()> {
        self.next.restart(self.pasts.len())?;
        self.pasts.iter().try_for_each(|_| self.next.push_copy(&self.start, StepResult::default()))?;
        std::mem::swap(&mut self.now, &mut self.next);
        self.pasts.fill_with(Past::new);
        self.past_capacity = 0;
        Ok(())
    }
}
