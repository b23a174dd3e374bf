//! Proving a forced win by depth-first proof-number search (Nagai, 2002), with the 1 + ε trick (Pawlewicz and Lew, 2007).
//!
//! Alpha-beta reduces and prunes the sacrifices of a long combination, and then looks at every way to use the gain. This
//! search has no depth. It goes where the defender has the fewest choices, so it proves such a win in far fewer nodes,
//! though not always by the fastest line. The *attacker* is the side to move at the root.
//!
//! A key includes the draw clock, so no node can follow itself. Repetitions within a line are ignored, because an
//! attacker who can win with one can also win without it.

use rustc_hash::FxHashMap;

use super::alphabeta::clock_key;
use super::root_lines::RootLine;
use super::score::{MAN, WIN};
use super::shared::Stopped;
use super::worker::{MAX_PLY, Node, Worker};
use crate::draughts::Colour;
use crate::draughts::movegen::BitMove;
use crate::runtime::Reservation;

/// The number of an aim that cannot be reached.
const IMPOSSIBLE: u32 = 1 << 30;
/// The attacker gives up on a line with this many more idle plies than the root has. Such lines never get narrower.
const MOST_IDLE_PLIES: u16 = 8;
/// The search ends when it has expanded this many nodes, so it costs a long analysis next to nothing.
const MOST_EXPANSIONS: usize = 400_000;

/// Estimates of the work that it takes to settle a node.
#[derive(Clone, Copy)]
struct Numbers {
    /// The work to show that the node's mover reaches its aim: a win for the attacker, anything else for the defender.
    proof: u32,
    /// The work to show that it does not.
    disproof: u32,
    /// The plies to the end of the game, once the attacker is known to win.
    plies: u16,
}

impl Numbers {
    fn settled(mover_succeeds: bool) -> Self {
        let (proof, disproof) = if mover_succeeds { (0, IMPOSSIBLE) } else { (IMPOSSIBLE, 0) };
        Self { proof, disproof, plies: 0 }
    }

    /// The numbers of a node with these children. Its mover needs one of them to fail.
    fn of_parent<const N: usize>(children: &[Child<N>], attacker_moves: bool) -> Self {
        let numbers = || children.iter().map(|child| child.numbers);
        let proof = numbers().map(|child| child.disproof).min().unwrap_or(IMPOSSIBLE);
        let sum = numbers().fold(0, |sum, child| (sum + child.proof).min(IMPOSSIBLE - 1));
        let plies = match attacker_moves {
            true => numbers().filter(|child| child.disproof == 0).map(|child| child.plies).min(),
            false => numbers().map(|child| child.plies).max(),
        };
        Self { proof, disproof: if proof == 0 { IMPOSSIBLE } else { sum }, plies: plies.map_or(0, |plies| plies + 1) }
    }
}

struct Child<const N: usize> {
    node: Node<N>,
    numbers: Numbers,
}

/// An attempt to prove that the mover wins, which goes on a little at a time.
pub(super) struct ProofNumberSearch<'a, const N: usize> {
    attacker: Colour,
    most_idle_plies: u16,
    expanded: FxHashMap<u64, Numbers>,
    memory: Reservation<'a>,
    /// The children of the nodes on the current line, end to end.
    children: Vec<Child<N>>,
    /// The nodes visited so far.
    pub nodes: u64,
    /// The search pauses when `nodes` reaches this.
    allowance: u64,
    is_over: bool,
}

fn key<const N: usize>(node: &Node<N>) -> u64 {
    node.position.key() ^ clock_key(node.clock)
}

impl<'a, const N: usize> ProofNumberSearch<'a, N> {
    pub(super) fn new(worker: &Worker<'a, N>, root: &Node<N>) -> Self {
        Self {
            attacker: root.position.mover,
            most_idle_plies: root.clock.idle_plies.saturating_add(MOST_IDLE_PLIES),
            expanded: FxHashMap::default(),
            memory: worker.shared.job.empty_reservation(),
            children: Vec::new(),
            nodes: 0,
            allowance: 0,
            is_over: false,
        }
    }

    /// Goes on until it has visited `allowance` nodes in all. It returns a line once, when one of `moves` is proved to
    /// win.
    pub(super) fn resume(
        &mut self,
        worker: &mut Worker<'_, N>,
        root: &Node<N>,
        moves: &[BitMove<N>],
        allowance: u64,
    ) -> Result<Option<RootLine<N>>, Stopped> {
        self.allowance = allowance;
        if self.must_pause() {
            return Ok(None);
        }
        self.children.clear();
        for played in moves {
            self.push_child(worker, root, played)?;
        }
        let numbers = self.search_children(worker, root, 0, [IMPOSSIBLE; 2])?;
        self.is_over |= numbers.proof == 0 || numbers.disproof == 0;
        if numbers.proof != 0 {
            return Ok(None);
        }
        let moves = self.winning_line(worker, *root, moves.to_vec(), numbers.plies)?;
        Ok(moves.map(|moves| RootLine { moves, score: WIN - i32::from(numbers.plies) }))
    }

    fn must_pause(&self) -> bool {
        self.is_over || self.nodes >= self.allowance
    }

    fn push_child(&mut self, worker: &mut Worker<'_, N>, parent: &Node<N>, played: &BitMove<N>) -> Result<(), Stopped> {
        let node = worker.child(parent, played)?;
        let numbers = self.numbers(worker, &node)?;
        self.children.push(Child { node, numbers });
        self.nodes += 1;
        Ok(())
    }

    /// Works on `node` until its proof or disproof number reaches its threshold.
    fn expand(&mut self, worker: &mut Worker<'_, N>, node: &Node<N>, thresholds: [u32; 2]) -> Result<Numbers, Stopped> {
        let (first_move, first_child) = (worker.moves.len(), self.children.len());
        worker.generate(&node.position)?;
        for index in first_move..worker.moves.len() {
            let played = worker.moves[index];
            self.push_child(worker, node, &played)?;
        }
        worker.moves.truncate(first_move);
        let numbers = self.search_children(worker, node, first_child, thresholds)?;
        self.children.truncate(first_child);
        self.is_over |= !self.make_room();
        if !self.is_over {
            self.expanded.insert(key(node), numbers);
        }
        Ok(numbers)
    }

    /// Expands the most promising of the children from `first` on, again and again, until a threshold is reached.
    fn search_children(
        &mut self,
        worker: &mut Worker<'_, N>,
        node: &Node<N>,
        first: usize,
        [most_proof, most_disproof]: [u32; 2],
    ) -> Result<Numbers, Stopped> {
        loop {
            let children = &self.children[first..];
            let numbers = Numbers::of_parent(children, node.position.mover == self.attacker);
            if numbers.proof >= most_proof || numbers.disproof >= most_disproof || self.must_pause() {
                return Ok(numbers);
            }
            let work = |index: &usize| children[*index].numbers.disproof;
            let best = (0..children.len()).min_by_key(work).expect("a node that is not settled has a move");
            let second = (0..children.len()).filter(|index| *index != best).map(|index| work(&index)).min();
            // Staying with a child until it is well past the next best spares most switches between the two.
            let until_switch = second.map_or(IMPOSSIBLE, |second| second + second / 2 + 1);
            let Child { node: child, numbers: Numbers { proof, .. } } = children[best];
            let thresholds = [most_disproof - numbers.disproof + proof, most_proof.min(until_switch)];
            self.children[first + best].numbers = self.expand(worker, &child, thresholds)?;
        }
    }

    /// Whether one more node can be remembered.
    fn make_room(&mut self) -> bool {
        let len = self.expanded.len();
        if len < self.expanded.capacity() {
            return len < MOST_EXPANSIONS;
        }
        // The map doubles, and holds its old entries too while it does.
        let bytes = 4 * len * size_of::<(u64, Numbers)>();
        self.memory.grow(bytes as u64 - self.memory.bytes(), "a proof").is_ok() && self.expanded.try_reserve(1).is_ok()
    }

    /// What is known of `node`, or else a first estimate.
    fn numbers(&self, worker: &mut Worker<'_, N>, node: &Node<N>) -> Result<Numbers, Stopped> {
        if let Some(known) = self.expanded.get(&key(node)) {
            return Ok(*known);
        }
        let first = worker.moves.len();
        worker.generate(&node.position)?;
        let moves = &worker.moves[first..];
        let is_out_of_reach = || node.clock.idle_plies > self.most_idle_plies || node.ply >= MAX_PLY;
        let numbers = if moves.is_empty() {
            Numbers::settled(worker.game_over_score(node) > 0)
        } else if is_out_of_reach() || node.clock.draw(worker.spec).is_some() || worker.repeats_the_game(node) {
            Numbers::settled(node.position.mover != self.attacker)
        } else {
            let (choices, victims) = (moves.len(), moves[0].captured.count());
            self.estimate(worker, node, choices as f32, victims)
        };
        worker.moves.truncate(first);
        Ok(numbers)
    }

    /// A win is the nearer, the fewer pieces and moves the defender has, and the better the attacker stands.
    /// The mover has so many `choices`, of which the first captures so many `victims`.
    fn estimate(&self, worker: &mut Worker<'_, N>, node: &Node<N>, choices: f32, victims: u64) -> Numbers {
        /// The unit of the numbers, which is large enough to round them to integers.
        const UNIT: f32 = 10.0;
        /// A lead of so many men makes a win eight times as near, and a greater one adds nothing.
        const GREATEST_LEAD: f32 = 8.0;
        let attacker_moves = node.position.mover == self.attacker;
        let defenders = node.position.pieces(self.attacker.opponent());
        let doomed = if attacker_moves { victims } else { 0 };
        let strength = (defenders.count() + 2 * (defenders & node.position.kings).count() - doomed) as f32 + 0.5;
        let (mut to_win, mut to_hold) = if attacker_moves { (strength, choices) } else { (strength * choices, 1.0) };
        if victims == 0 {
            let linear = worker.linear_score(node);
            let lead = linear as f32 / MAN as f32 * if attacker_moves { 1.0 } else { -1.0 };
            let root = 1.0 + (lead.abs() / GREATEST_LEAD).min(1.0);
            let odds = if lead > 0.0 { root * root * root } else { 1.0 / (root * root * root) };
            // A quiet position leaves more open than one with a capture.
            (to_win, to_hold) = (2.0 * to_win / odds, to_hold * odds);
        }
        let [to_win, to_hold] = [to_win, to_hold].map(|work| ((UNIT * work) as u32).clamp(1, IMPOSSIBLE / 2));
        let (proof, disproof) = if attacker_moves { (to_win, to_hold) } else { (to_hold, to_win) };
        Numbers { proof, disproof, plies: 0 }
    }

    /// The longest line of the proof that `node`, which has `moves`, is won in `plies`. It is `None` only if a part of
    /// the proof could not be remembered.
    fn winning_line(
        &self,
        worker: &mut Worker<'_, N>,
        mut node: Node<N>,
        mut moves: Vec<BitMove<N>>,
        plies: u16,
    ) -> Result<Option<Vec<BitMove<N>>>, Stopped> {
        let mut line = Vec::new();
        for plies_left in (0..plies).rev() {
            let mut next = None;
            for played in moves {
                let child = worker.child(&node, &played)?;
                let numbers = self.numbers(worker, &child)?;
                let to_win = if child.position.mover == self.attacker { numbers.proof } else { numbers.disproof };
                next = next.or((to_win == 0 && numbers.plies == plies_left).then_some((played, child)));
            }
            let Some((played, child)) = next else { return Ok(None) };
            line.push(played);
            node = child;
            let first = worker.moves.len();
            worker.generate(&node.position)?;
            moves = worker.moves.drain(first..).collect();
        }
        Ok(Some(line))
    }
}
