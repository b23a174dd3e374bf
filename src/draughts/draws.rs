//! The draw rules that count moves.

use super::bits::Bitboard;
use super::position::{BitMove, Position};
use super::rules::Endings;
use super::spec::Spec;

/// Why a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawReason {
    /// The position has occurred often enough.
    Repetition,
    /// Too many moves were played without progress.
    NoProgress,
    /// A small ending has used up its moves.
    Ending,
}

/// An ending with a move limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Ending {
    plies: u16,
    restarts_when_material_changes: bool,
}

/// What the counting rules remember of the moves that led to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DrawClock {
    /// Since the last move that the variant counts as progress. No position before that can return.
    pub idle_plies: u16,
    ending: Option<Ending>,
    ending_plies: u16,
}

impl DrawClock {
    /// The clock of a game that starts in `position`.
    pub(crate) fn new<const N: usize>(spec: &Spec<N>, position: &Position<N>) -> Self {
        Self { idle_plies: 0, ending: ending(spec, position), ending_plies: 0 }
    }

    /// The clock after `played` has led to `next`.
    #[inline]
    pub(crate) fn after<const N: usize>(self, spec: &Spec<N>, played: &BitMove<N>, next: &Position<N>) -> Self {
        let captures = played.captured.any();
        let moved_a_man = played.crowns || !next.kings.has(played.to);
        let is_progress = captures || (moved_a_man && spec.rules.draws.man_move_is_progress);
        let changes_material = captures || played.crowns;
        // Only the Russian rules look at where the pieces stand.
        let ending = if changes_material || spec.rules.draws.endings == Endings::Russian {
            ending(spec, next)
        } else {
            self.ending
        };
        let restarts = ending != self.ending
            || (changes_material && ending.is_some_and(|ending| ending.restarts_when_material_changes));
        Self {
            idle_plies: if is_progress { 0 } else { self.idle_plies.saturating_add(1) },
            ending,
            ending_plies: if restarts { 0 } else { self.ending_plies.saturating_add(1) },
        }
    }

    /// The plies until a rule draws the game if no move makes progress, or `u16::MAX`.
    #[inline]
    pub(crate) fn plies_left<const N: usize>(self, spec: &Spec<N>) -> u16 {
        let limit = spec.rules.draws.idle_plies;
        let idle = if limit == 0 { u16::MAX } else { limit.saturating_sub(self.idle_plies) };
        self.ending.map_or(idle, |ending| idle.min(ending.plies.saturating_sub(self.ending_plies)))
    }

    /// The rule that draws the game now, unless the mover has no move.
    #[inline]
    pub(crate) fn draw<const N: usize>(self, spec: &Spec<N>) -> Option<DrawReason> {
        if self.ending.is_some_and(|ending| self.ending_plies >= ending.plies) {
            return Some(DrawReason::Ending);
        }
        let limit = spec.rules.draws.idle_plies;
        (limit != 0 && self.idle_plies >= limit).then_some(DrawReason::NoProgress)
    }
}

fn ending<const N: usize>(spec: &Spec<N>, position: &Position<N>) -> Option<Ending> {
    let endings = spec.rules.draws.endings;
    let has_king = |side: Bitboard<N>| (side & position.kings).any();
    let kings_on_both_sides = has_king(position.own) && has_king(position.opponent);
    if endings == Endings::None || (endings != Endings::Turkish && !kings_on_both_sides) {
        return None;
    }
    let (own, opponent) = (position.own, position.opponent);
    let (weak, strong) = if own.count() <= opponent.count() { (own, opponent) } else { (opponent, own) };
    let strong_kings = (strong & position.kings).count();
    let holds_the_diagonal = (weak & spec.long_diagonal).any() && !(strong & spec.long_diagonal).any();
    let moves =
        |moves: u16, restarts_when_material_changes| Some(Ending { plies: 2 * moves, restarts_when_material_changes });
    match (endings, weak.count(), strong.count()) {
        (Endings::Turkish, 1, 1) => moves(0, false),
        (Endings::Frisian, 1, 1) => moves(2, false),
        (Endings::Frisian, 1, 2) if strong_kings == 2 => moves(7, false),
        (Endings::International | Endings::Russian, 1, 1..=2) => moves(5, false),
        (Endings::International, 1, 3) => moves(16, false),
        (Endings::Russian, 1, 3) if holds_the_diagonal => moves(5, false),
        (Endings::Russian, 1, _) if strong_kings >= 3 => moves(15, false),
        (Endings::Russian, weak, strong) if weak + strong <= 5 => moves(30, true),
        (Endings::Russian, weak, strong) if weak + strong <= 7 => moves(60, true),
        _ => None,
    }
}
