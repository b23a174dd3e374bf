//! Solving a problem: every first move that forces a win within so many plies.
//!
//! This is an AND/OR search with iterative deepening, and with no evaluation, reduction or pruning. The *attacker* is
//! the side to move at the root. It needs one move that wins, and the defender one that does not lose. A table holds
//! whole positions, so no hash collision can change a result.
//!
//! The fastest win never repeats a position. So of all repetitions, only those of the game before the root matter.

mod table;

use std::cmp::Reverse;

use super::alphabeta::clock_key;
use super::history::{History, MoveKey};
use super::result::Line;
use super::score::{Score, WIN};
use crate::draughts::bits::WIDEST;
use crate::draughts::game::DrawClock;
use crate::draughts::game::{is_among, positions_that_draw};
use crate::draughts::movegen::{BitMove, BitPosition, Budget, Generator, MoveList, Spec, with_spec};
use crate::draughts::{Board, Colour, Goal};
use crate::error::bail;
use crate::runtime::{Job, Reservation};
use crate::{Control, Result};
use table::{Distances, Table};

/// The most plies that [`solve`] looks ahead.
pub const MAX_SOLVE_PLIES: u32 = 199;
const NODES_BETWEEN_CHECKS: u32 = 1 << 12;

/// Every first move with which the side to move forces a win within `plies`, under the draw rules, the fastest first.
///
/// The search is exhaustive, so one line in the result proves a solution unique. Each line is the fastest win against
/// the longest defence, to the end of the game. It runs on the calling thread.
///
/// ```
/// use boardcount::Control;
/// use boardcount::draughts::search::solve;
/// let board = "W:WK4:B13,20,32,37".parse()?;
/// let wins = solve(&board, 5, &Control::new())?;
/// assert_eq!((wins.len(), wins[0].score.plies_to_end()), (1, Some(5)));
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn solve(board: &Board, plies: u32, control: &Control<'_>) -> Result<Vec<Line>> {
    if !(1..=MAX_SOLVE_PLIES).contains(&plies) {
        bail!(InvalidArgument, "a problem has 1 to {MAX_SOLVE_PLIES} plies, not {plies}");
    }
    if board.outcome().is_some() {
        return Ok(Vec::new());
    }
    let job = Job::new(control);
    with_spec!(board.game.compiled, spec => Solver::new(board, spec, &job)?.first_moves(board, plies as u8))
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    position: BitPosition<N>,
    clock: DrawClock,
    /// The move that led here.
    previous: MoveKey,
}

struct Solver<'a, const N: usize> {
    job: &'a Job<'a>,
    spec: &'a Spec<N>,
    attacker: Colour,
    positions_that_draw: Vec<&'a BitPosition<WIDEST>>,
    table: Table<'a, N>,
    history: History,
    _history_memory: Reservation<'a>,
    /// The move lists of the nodes on the current line, end to end.
    moves: Box<MoveList<N>>,
    nodes_until_check: u32,
}

impl<'a, const N: usize> Solver<'a, N> {
    fn new(board: &'a Board, spec: &'a Spec<N>, job: &'a Job<'a>) -> Result<Self> {
        Ok(Self {
            job,
            spec,
            attacker: board.mover(),
            positions_that_draw: positions_that_draw(&board.game),
            _history_memory: job.reserve(History::bytes_for(board.bits()) as u64, "the solver")?,
            history: History::new(board)?,
            table: Table::new(job),
            moves: Box::default(),
            nodes_until_check: 0,
        })
    }

    fn first_moves(&mut self, board: &Board, most_plies: u8) -> Result<Vec<Line>> {
        let position = board.game.bit_position(self.spec);
        let root = Node { position, clock: board.game.state.clock, previous: MoveKey::default() };
        let (mut open, mut wins) = (self.list_moves(&root)?, Vec::new());
        for plies in 1..=most_plies {
            self.job.stage(format_args!("solving, {plies} plies"), open.len() as u64);
            for played in std::mem::take(&mut open) {
                let child = self.child(&root, &played);
                if self.wins(&child, plies - 1)? {
                    let line = std::iter::once(played).chain(self.best_line(child, plies - 1)?);
                    let moves = line.map(|next| board.game.compiled.public_move(&next)).collect();
                    wins.push(Line { moves, score: Score(WIN - i32::from(plies)) });
                } else {
                    open.push(played);
                }
                self.job.advance(1)?;
            }
        }
        Ok(wins)
    }

    /// Best play from `node`, which is won in exactly `plies`.
    fn best_line(&mut self, mut node: Node<N>, plies: u8) -> Result<Vec<BitMove<N>>> {
        let mut line = Vec::new();
        for left in (0..plies).rev() {
            for played in self.list_moves(&node)? {
                let child = self.child(&node, &played);
                let is_best = match node.position.mover == self.attacker {
                    true => self.wins(&child, left)?,
                    false => left == 0 || !self.wins(&child, left - 1)?,
                };
                if is_best {
                    line.push(played);
                    node = child;
                    break;
                }
            }
        }
        Ok(line)
    }

    fn list_moves(&mut self, node: &Node<N>) -> Result<Vec<BitMove<N>>> {
        Generator::new(self.spec, Budget::Job(self.job)).generate(&node.position, &mut self.moves)?;
        Ok(self.moves.drain(..).collect())
    }

    #[inline(always)]
    fn child(&self, node: &Node<N>, played: &BitMove<N>) -> Node<N> {
        let position = self.spec.play(&node.position, played);
        let previous = self.history.key(node.position.mover, played);
        Node { position, clock: node.clock.after(self.spec, played, &position), previous }
    }

    /// Whether the attacker can force a win within `plies` of `node`.
    fn wins(&mut self, node: &Node<N>, plies: u8) -> Result<bool> {
        /// Nearer to the end, searching again is faster than the table.
        const LEAST_STORED_PLIES: u8 = 3;
        let Node { position, clock, .. } = node;
        // Only one side can be without a move when the attacker wins, so a last ply by that side is of no use.
        let ends_in_a_win = (position.mover == self.attacker) == (self.spec.rules.goal == Goal::NoMove);
        let Some(plies) = plies.checked_sub(u8::from(plies.is_multiple_of(2) != ends_in_a_win)) else {
            return Ok(false);
        };
        if plies == 0 || clock.draw(self.spec).is_some() || is_among(position, &self.positions_that_draw) {
            return Ok(ends_in_a_win && !self.spec.has_move(position));
        }
        if plies < LEAST_STORED_PLIES {
            return self.search_moves(node, plies, ends_in_a_win);
        }
        // A clock that cannot run out in time is left out, so that more positions are the same.
        let clock = Some(*clock).filter(|clock| clock.safe_plies(self.spec) <= plies.into());
        let hash = position.key() ^ clock.map_or(0, clock_key);
        let mut known = self.table.get(hash, position, clock);
        if let Some(wins) = known.wins_within(plies) {
            return Ok(wins);
        }
        let wins = self.search_moves(node, plies, ends_in_a_win)?;
        known = if wins { Distances { at_most: plies, ..known } } else { Distances { more_than: plies, ..known } };
        self.table.insert(hash, position, clock, known);
        Ok(wins)
    }

    /// As [`wins`](Self::wins), by trying the moves of `node`. With none, the answer is `ends_in_a_win`.
    fn search_moves(&mut self, node: &Node<N>, plies: u8, ends_in_a_win: bool) -> Result<bool> {
        if self.nodes_until_check == 0 {
            self.job.check()?;
            self.nodes_until_check = NODES_BETWEEN_CHECKS;
        }
        self.nodes_until_check -= 1;
        let (first, mover) = (self.moves.len(), node.position.mover);
        Generator::new(self.spec, Budget::Job(self.job)).generate(&node.position, &mut self.moves)?;
        let (end, aim) = (self.moves.len(), mover == self.attacker);
        if end == first {
            return Ok(ends_in_a_win);
        }
        let circumstances = (&node.position, node.previous);
        if !aim && plies > 2 {
            let rate = |played: &BitMove<N>| self.history.rate(self.history.slots(circumstances, played));
            self.moves[first..].sort_unstable_by_key(|played| Reverse((played.captured.count(), rate(played))));
        }
        let mut succeeds = false;
        for index in first..end {
            let child = self.child(node, &self.moves[index]);
            succeeds = self.wins(&child, plies - 1)? == aim;
            if !aim && plies > 2 {
                self.history.record(self.history.slots(circumstances, &self.moves[index]), succeeds);
            }
            if succeeds {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(succeeds == aim)
    }
}
