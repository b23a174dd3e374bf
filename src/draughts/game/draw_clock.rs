//! The draw rules that count moves: the limit on moves without progress, and the limits of small endings.
//!
//! A ply is *idle* if it makes no progress, which in most variants means that a king moves without capturing.

use super::small_endings::{Ending, LONG_DIAGONAL_PLIES, Restart, shortest_limit};
use crate::draughts::movegen::{BitMove, BitPosition, Spec};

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

/// What the counting rules remember of the moves that led to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DrawClock {
    /// The plies since the last move that made progress. No position before that can return.
    pub idle_plies: u16,
    ending: Option<Ending>,
    /// The plies that count against the limit of `ending`, or 0 if no such count runs.
    ending_plies: u16,
    /// The plies that have ended with a Russian lone king alone on the long diagonal.
    diagonal_plies: u8,
}

/// The counters of a [`DrawClock`] as a FEN has them. A field that is 0 is not written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FenCounters {
    /// `H`, as lidraughts has it: the plies of the small ending that the position shows, or else the idle plies.
    pub halfmove_clock: u16,
    /// `I`: the idle plies, where `H` counts an ending.
    pub idle_plies: u16,
    /// `D`: the plies of a rule about the long diagonal, where `H` does not count them.
    pub diagonal_plies: u16,
}

impl DrawClock {
    /// The clock of a game that starts in `position`.
    pub(crate) fn new<const N: usize>(spec: &Spec<N>, position: &BitPosition<N>) -> Self {
        Self { idle_plies: 0, ending: Ending::of(spec, position), ending_plies: 0, diagonal_plies: 0 }
    }

    /// The clock after a capture that has led to `position`, and has restarted every count.
    pub(crate) fn after_capture<const N: usize>(spec: &Spec<N>, position: &BitPosition<N>) -> Self {
        let clock = Self::new(spec, position);
        let holds_diagonal = matches!(clock.ending, Some(Ending::LoneKingAgainstThree { holds_diagonal: true, .. }));
        Self { diagonal_plies: holds_diagonal.into(), ..clock }
    }

    /// The clock after `played` has led to `next`.
    #[inline(always)]
    pub(crate) fn after<const N: usize>(self, spec: &Spec<N>, played: &BitMove<N>, next: &BitPosition<N>) -> Self {
        let captures = played.captured.any();
        let moved_a_man = played.crowns || !next.kings.has(played.to);
        let is_progress = captures || (moved_a_man && spec.rules.draws.man_move_is_progress);
        let idle_plies = if is_progress { 0 } else { self.idle_plies.saturating_add(1) };
        let changes_material = captures || played.crowns;
        let clock = Self { idle_plies, ..self };
        if self.ending.is_none() && !changes_material { clock } else { clock.with_ending_after(spec, played, next) }
    }

    /// The part of [`after`](Self::after) that concerns small endings, which most moves of a search can skip.
    #[inline]
    fn with_ending_after<const N: usize>(self, spec: &Spec<N>, played: &BitMove<N>, next: &BitPosition<N>) -> Self {
        let (captures, idle_plies) = (played.captured.any(), self.idle_plies);
        let changes_material = captures || played.crowns;
        let ending = match self.ending {
            Some(ending) if !changes_material => Some(ending.after_quiet_move(spec, next)),
            _ => Ending::of(spec, next),
        };
        let Some(ending) = ending else { return Self { idle_plies, ending, ending_plies: 0, diagonal_plies: 0 } };
        let count_goes_on = self.ending.is_some_and(Ending::is_counted)
            && match ending.restart() {
                Restart::Entering => self.ending == Some(ending),
                Restart::Capture => !captures,
                Restart::CaptureOrCrowning => !changes_material,
            };
        let diagonal_plies = match ending {
            Ending::LoneKingAgainstThree { holds_diagonal, .. } => {
                (self.diagonal_plies + u8::from(holds_diagonal)).min(LONG_DIAGONAL_PLIES)
            }
            _ => 0,
        };
        let ending_plies = if count_goes_on { self.ending_plies.saturating_add(1) } else { 0 };
        Self { idle_plies, ending: Some(ending), ending_plies, diagonal_plies }
    }

    /// The fewest plies after which one of these counts can draw the game, or `u16::MAX` if none runs.
    #[inline]
    pub(crate) fn plies_left<const N: usize>(self, spec: &Spec<N>) -> u16 {
        let idle = self.idle_plies_left(spec);
        self.ending.map_or(idle, |ending| idle.min(ending.fewest_plies_left(self.ending_plies, self.diagonal_plies)))
    }

    /// The fewest plies after which any count can draw the game, that of an ending still to be entered included.
    #[inline]
    pub(crate) fn safe_plies<const N: usize>(self, spec: &Spec<N>) -> u16 {
        let by_a_new_ending = shortest_limit(spec.rules.draws.endings).map_or(u16::MAX, |plies| 1 + plies);
        self.plies_left(spec).min(by_a_new_ending)
    }

    /// Whether `other`, a clock of the same position, draws every continuation that this one draws, and no later.
    pub(crate) fn is_no_later_than(self, other: Self) -> bool {
        self.ending == other.ending
            && self.idle_plies <= other.idle_plies
            && self.ending_plies <= other.ending_plies
            && self.diagonal_plies <= other.diagonal_plies
    }

    /// The plies until the limit of the small ending, wherever the pieces stand, or `u16::MAX` if no such count runs.
    pub(crate) fn ending_plies_left(self) -> u16 {
        self.ending.and_then(Ending::most_plies).map_or(u16::MAX, |limit| limit.saturating_sub(self.ending_plies))
    }

    /// The idle plies until their limit, or `u16::MAX` if there is none.
    #[inline]
    pub(crate) fn idle_plies_left<const N: usize>(self, spec: &Spec<N>) -> u16 {
        let limit = spec.rules.draws.idle_plies;
        if limit == 0 { u16::MAX } else { limit.saturating_sub(self.idle_plies) }
    }

    /// The rule that draws the game now, unless the mover has no move.
    #[inline]
    pub(crate) fn draw<const N: usize>(self, spec: &Spec<N>) -> Option<DrawReason> {
        if self.ending.is_some_and(|ending| ending.is_drawn(self.ending_plies, self.diagonal_plies)) {
            return Some(DrawReason::Ending);
        }
        let limit = spec.rules.draws.idle_plies;
        (limit != 0 && self.idle_plies >= limit).then_some(DrawReason::NoProgress)
    }

    /// The clock of a game that is taken up in `position`, with the counters of its FEN.
    pub(crate) fn from_fen<const N: usize>(spec: &Spec<N>, position: &BitPosition<N>, counters: FenCounters) -> Self {
        let FenCounters { halfmove_clock, idle_plies, diagonal_plies } = counters;
        let clock = Self::new(spec, position);
        match clock.ending {
            Some(Ending::ThreeKingsAwaitingDiagonal) if diagonal_plies > 0 => Self {
                idle_plies: halfmove_clock,
                ending: Some(Ending::THREE_KINGS_WITH_DIAGONAL),
                ending_plies: diagonal_plies,
                ..clock
            },
            None | Some(Ending::ThreeKingsAwaitingDiagonal) => Self { idle_plies: halfmove_clock, ..clock },
            Some(Ending::LoneKingAgainstThree { .. }) => {
                let diagonal_plies = diagonal_plies.min(LONG_DIAGONAL_PLIES.into()) as u8;
                Self { idle_plies, ending_plies: halfmove_clock, diagonal_plies, ..clock }
            }
            Some(_) => Self { idle_plies, ending_plies: halfmove_clock, ..clock },
        }
    }

    /// The counters with which [`from_fen`](Self::from_fen) gives the same draws. One that cannot matter is 0.
    pub(crate) fn to_fen<const N: usize>(self, spec: &Spec<N>, position: &BitPosition<N>) -> FenCounters {
        let idle_plies = if self.idle_plies_matter(spec, position) { self.idle_plies } else { 0 };
        if Ending::of(spec, position).is_some_and(Ending::is_counted) {
            FenCounters { halfmove_clock: self.ending_plies, idle_plies, diagonal_plies: self.diagonal_plies.into() }
        } else {
            FenCounters { halfmove_clock: idle_plies, idle_plies: 0, diagonal_plies: self.ending_plies }
        }
    }

    /// Whether the present run of idle plies can be what draws the game.
    fn idle_plies_matter<const N: usize>(self, spec: &Spec<N>, position: &BitPosition<N>) -> bool {
        let (rules, plies_left) = (spec.rules.draws, self.idle_plies_left(spec));
        if rules.idle_plies == 0 || !rules.man_move_is_progress {
            return rules.idle_plies != 0;
        }
        let next_move_is_progress = plies_left > 0 && !position.own_kings().any();
        let ending_limit = self.ending.and_then(Ending::most_plies);
        let ending_draws_first =
            ending_limit.is_some_and(|limit| limit.saturating_sub(self.ending_plies) <= plies_left);
        !next_move_is_progress && !ending_draws_first
    }
}
