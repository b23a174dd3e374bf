//! The small endings that are drawn after a set number of moves, each with its source.
//!
//! "lidraughts" is the variant's file in RoepStoep/lidraughts, `modules/draughts/src/main/variant`. A number such as
//! 7.2.4 is the article of the FMJD's Section 64 rules that Russian.scala quotes.

use crate::draughts::bits::Bitboard;
use crate::draughts::movegen::{BitPosition, Spec};
use crate::draughts::variant::Endings;

/// The plies that a Russian lone king must spend alone on the long diagonal to draw against three pieces (7.2.7).
/// As in lidraughts, they need not follow each other.
pub(super) const LONG_DIAGONAL_PLIES: u8 = 10;
/// The plies of the whole ending after which lidraughts draws as soon as that king holds the diagonal.
const PLIES_AWAITING_DIAGONAL: u16 = 30;

/// An ending with a move limit. `moves` are those of each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ending {
    /// The count goes on through any capture or crowning that leads to the same limit.
    Limited { moves: u8 },
    /// The count starts again at each capture or crowning.
    UnchangedMaterial { moves: u8 },
    /// As `UnchangedMaterial`, but the lone king draws sooner if it is the only piece on the long diagonal.
    LoneKingAgainstThree { moves: u8, holds_diagonal: bool },
    /// Three kings against one, whose count starts when one of the three first stands on the long diagonal.
    ThreeKingsAwaitingDiagonal,
}

/// The moves that start an ending's count from 0.
pub(super) enum Restart {
    /// Only the move that leads into the ending.
    Entering,
    /// Any capture too.
    Capture,
    /// Any capture or crowning too.
    CaptureOrCrowning,
}

impl Ending {
    /// What `ThreeKingsAwaitingDiagonal` becomes. The king may leave the diagonal again.
    pub(super) const THREE_KINGS_WITH_DIAGONAL: Self = Self::Limited { moves: 12 };

    /// The ending that `position` shows, if the rules limit it.
    #[inline]
    pub(super) fn of<const N: usize>(spec: &Spec<N>, position: &BitPosition<N>) -> Option<Self> {
        let has_king = |side: Bitboard<N>| (side & position.kings).any();
        let can_apply = match spec.rules.draws.endings {
            Endings::None => false,
            Endings::Turkish => true,
            Endings::International | Endings::Russian | Endings::Frisian | Endings::Pool | Endings::Spanish => {
                has_king(position.own) && has_king(position.opponent)
            }
        };
        if can_apply { Self::by_material(spec, position) } else { None }
    }

    /// Looks up the limit. Except under Turkish rules, each side has a king.
    fn by_material<const N: usize>(spec: &Spec<N>, position: &BitPosition<N>) -> Option<Self> {
        let (own, opponent) = (position.own, position.opponent);
        let (weak, strong) = if own.count() <= opponent.count() { (own, opponent) } else { (opponent, own) };
        let pieces = (weak.count(), strong.count());
        let only_kings = !(strong - position.kings).any();
        let on_diagonal = |side: Bitboard<N>| (side & spec.long_diagonal).any();
        let limited = |moves| Some(Self::Limited { moves });
        let unchanged = |moves| Some(Self::UnchangedMaterial { moves });
        match spec.rules.draws.endings {
            Endings::None => None,
            // lidraughts, Standard.scala, which agrees with the FMJD's rules of 2015.
            Endings::International => match pieces {
                (1, 1 | 2) => limited(5),
                (1, 3) => limited(16),
                _ => None,
            },
            // lidraughts, Russian.scala.
            Endings::Russian => match pieces {
                // 7.2.8
                (1, 1 | 2) => limited(5),
                // 7.2.7, beside the limit of 7.2.4 or 7.2.6
                (1, 3) => Some(Self::LoneKingAgainstThree {
                    moves: if only_kings { 15 } else { 30 },
                    holds_diagonal: on_diagonal(weak) && !on_diagonal(strong),
                }),
                // 7.2.4
                (1, _) if only_kings => unchanged(15),
                // 7.2.6
                (weak, strong) if weak + strong <= 5 => unchanged(30),
                (weak, strong) if weak + strong <= 7 => unchanged(60),
                _ => None,
            },
            // lidraughts, Frisian.scala.
            Endings::Frisian => match pieces {
                (1, 1) => limited(2),
                (1, 2) if only_kings => limited(7),
                _ => None,
            },
            // The American Pool Checker Association's rule 27.
            Endings::Pool => match pieces {
                (1, 3) if only_kings => limited(13),
                _ => None,
            },
            // The Portuguese federation's rules, as PlayStrategy quotes them.
            Endings::Spanish => match pieces {
                (1, 3) if only_kings && on_diagonal(strong) => Some(Self::THREE_KINGS_WITH_DIAGONAL),
                (1, 3) if only_kings => Some(Self::ThreeKingsAwaitingDiagonal),
                _ => None,
            },
            // The Turkish federation's rule, as the generator kish has it.
            Endings::Turkish => match pieces {
                (1, 1) => limited(0),
                _ => None,
            },
        }
    }

    /// The ending after a move that neither captures nor crowns, and leads to `next`.
    #[inline]
    pub(super) fn after_quiet_move<const N: usize>(self, spec: &Spec<N>, next: &BitPosition<N>) -> Self {
        match self {
            Self::Limited { .. } | Self::UnchangedMaterial { .. } => self,
            Self::LoneKingAgainstThree { .. } | Self::ThreeKingsAwaitingDiagonal => {
                Self::by_material(spec, next).unwrap_or(self)
            }
        }
    }

    /// The moves that lead to this ending with its count at 0.
    #[inline]
    pub(super) fn restart(self) -> Restart {
        match self {
            Self::Limited { .. } | Self::ThreeKingsAwaitingDiagonal => Restart::Entering,
            Self::LoneKingAgainstThree { holds_diagonal: true, .. } => Restart::Capture,
            Self::LoneKingAgainstThree { .. } | Self::UnchangedMaterial { .. } => Restart::CaptureOrCrowning,
        }
    }

    /// The count at which the game is drawn wherever the pieces stand, if the count has started.
    #[inline]
    pub(super) fn most_plies(self) -> Option<u16> {
        match self {
            Self::Limited { moves } | Self::UnchangedMaterial { moves } | Self::LoneKingAgainstThree { moves, .. } => {
                Some(2 * u16::from(moves))
            }
            Self::ThreeKingsAwaitingDiagonal => None,
        }
    }

    /// Whether the count has started.
    #[inline]
    pub(super) fn is_counted(self) -> bool {
        self.most_plies().is_some()
    }

    /// Whether the game is drawn after `plies` of this ending, with `diagonal_plies` on the long diagonal.
    #[inline]
    pub(super) fn is_drawn(self, plies: u16, diagonal_plies: u8) -> bool {
        match self {
            Self::LoneKingAgainstThree { holds_diagonal: true, .. } => {
                plies_to_diagonal_draw(plies, diagonal_plies) == 0
            }
            _ => self.most_plies().is_some_and(|limit| plies >= limit),
        }
    }

    /// The fewest further plies after which [`is_drawn`](Self::is_drawn) can hold, if the material stays.
    #[inline]
    pub(super) fn fewest_plies_left(self, plies: u16, diagonal_plies: u8) -> u16 {
        match self {
            Self::Limited { moves } | Self::UnchangedMaterial { moves } => (2 * u16::from(moves)).saturating_sub(plies),
            Self::LoneKingAgainstThree { .. } => {
                plies_to_diagonal_draw(plies, diagonal_plies).max(u16::from(!self.is_drawn(plies, diagonal_plies)))
            }
            Self::ThreeKingsAwaitingDiagonal => 1 + Self::THREE_KINGS_WITH_DIAGONAL.fewest_plies_left(0, 0),
        }
    }
}

/// The limit of a small ending, as far as the material alone tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EndingLimit {
    /// The count at which the game is drawn, if the count runs wherever the pieces stand.
    pub plies: Option<u16>,
    /// Whether the count goes on through a capture or a crowning that leads to the same limit.
    pub outlasts_material: bool,
    /// Whether a further rule depends on who stands on the long diagonal.
    pub depends_on_diagonal: bool,
}

impl EndingLimit {
    /// The limit for the material of `position`, if it has one.
    pub(crate) fn of<const N: usize>(spec: &Spec<N>, position: &BitPosition<N>) -> Option<Self> {
        let (ending, has_diagonal) = (Ending::of(spec, position)?, spec.long_diagonal.any());
        let limit = Self { plies: ending.most_plies(), outlasts_material: false, depends_on_diagonal: false };
        match ending {
            _ if spec.rules.draws.endings == Endings::Spanish => {
                has_diagonal.then_some(Self { plies: None, depends_on_diagonal: true, ..limit })
            }
            Ending::Limited { .. } => Some(Self { outlasts_material: true, ..limit }),
            Ending::LoneKingAgainstThree { .. } => Some(Self { depends_on_diagonal: has_diagonal, ..limit }),
            Ending::UnchangedMaterial { .. } | Ending::ThreeKingsAwaitingDiagonal => Some(limit),
        }
    }
}

/// The fewest plies that any of `endings` lasts before it is drawn.
pub(super) fn shortest_limit(endings: Endings) -> Option<u16> {
    match endings {
        Endings::None => None,
        Endings::Turkish => Some(0),
        Endings::Frisian => Some(4),
        Endings::International | Endings::Russian => Some(10),
        Endings::Spanish => Some(24),
        Endings::Pool => Some(26),
    }
}

/// The plies for which a lone king must still hold the long diagonal to draw against three pieces.
#[inline]
fn plies_to_diagonal_draw(plies: u16, diagonal_plies: u8) -> u16 {
    let held = plies.min(diagonal_plies.into());
    u16::from(LONG_DIAGONAL_PLIES).saturating_sub(held).min(PLIES_AWAITING_DIAGONAL.saturating_sub(plies))
}
