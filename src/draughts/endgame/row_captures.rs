//! Which positions of a row have a capture. Only the first jump matters for that.

use crate::draughts::Piece;
use crate::draughts::bits::{Bitboard, both_ways};
use crate::draughts::movegen::{BitPosition, Spec, direction};

/// The squares on which the `free` piece, added to `others`, gives the mover a capture.
#[inline(always)]
pub(super) fn with_capture<const N: usize>(spec: &Spec<N>, others: &BitPosition<N>, free: Piece) -> Bitboard<N> {
    let (empty, is_own) = (spec.empty_squares(others), free.colour == others.mover);
    let mut squares = Bitboard::EMPTY;
    for by_kings in [false, true] {
        let (pieces, victims) = capturers_and_victims(spec, others, by_kings);
        let (masks, flies) = (spec.masks_of(others.mover, by_kings), by_kings && spec.rules.kings.fly());
        let may_be_jumped = !is_own && (by_kings || !free.is_king || spec.rules.men_capture_kings);
        if is_own && free.is_king == by_kings {
            squares |= jump_origins(spec, others, by_kings, victims, empty);
        }
        for axis in spec.capture_axes() {
            both_ways!(down => {
                let (way, shift) = ((axis, down), spec.shifts[axis]);
                let exposed = spec.exposed(masks, victims, empty, way);
                // The free piece prevents a jump of the others only by standing on its way.
                if flies {
                    for king in pieces.bits() {
                        let run = spec.slide(king, direction(axis, down), empty);
                        let victim = (run | Bitboard::single(king)).shifted(shift, down) & exposed;
                        squares |= (empty - run - victim.shifted(shift, down)).when(victim.any());
                        squares |= spec.exposed(masks, run, empty, way).when(may_be_jumped);
                    }
                } else {
                    let neighbours = pieces.shifted(shift, down);
                    let landings = (neighbours & exposed).shifted(shift, down);
                    squares |= (empty - landings.when(landings == landings.lowest())).when(landings.any());
                    squares |= spec.exposed(masks, neighbours & empty, empty, way).when(may_be_jumped);
                }
            });
        }
    }
    squares
}

/// The mover's kings or men, and the pieces that they may jump.
#[inline(always)]
pub(super) fn capturers_and_victims<const N: usize>(
    spec: &Spec<N>,
    position: &BitPosition<N>,
    by_kings: bool,
) -> (Bitboard<N>, Bitboard<N>) {
    if by_kings {
        (position.own_kings(), position.opponent)
    } else {
        (position.own_men(), spec.victims_of_men(position))
    }
}

/// The `empty` squares from which a king or a man of the mover could jump one of `victims`.
#[inline(always)]
pub(super) fn jump_origins<const N: usize>(
    spec: &Spec<N>,
    position: &BitPosition<N>,
    by_king: bool,
    victims: Bitboard<N>,
    empty: Bitboard<N>,
) -> Bitboard<N> {
    if !by_king || !spec.rules.kings.fly() {
        return spec.short_jump_starts(spec.masks_of(position.mover, by_king), victims, empty) & empty;
    }
    let mut origins = Bitboard::EMPTY;
    for axis in spec.capture_axes() {
        both_ways!(down => {
            origins |= spec.slides(spec.exposed(&spec.kings, victims, empty, (axis, down)), empty, (axis, !down));
        });
    }
    origins
}
