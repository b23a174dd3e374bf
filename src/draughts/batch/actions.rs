//! Moves as the numbers of a fixed action space. [`Batch`](super::Batch) describes the encoding.

use itertools::Itertools;

use crate::Result;
use crate::draughts::movegen::{BitMove, CompiledVariant};
use crate::error::bail;

/// Up to this many captures are compared with each other to find two with the same start and end.
const FEW_CAPTURES: usize = 16;

/// The number of actions.
pub(super) fn action_count(compiled: &CompiledVariant) -> usize {
    let squares = compiled.grid.squares().len();
    (squares + 1) * squares
}

/// Appends the action of each of a position's legal `moves`.
#[inline(always)]
pub(super) fn encode<const N: usize>(
    compiled: &CompiledVariant,
    moves: &[BitMove<N>],
    actions: &mut Vec<u32>,
) -> Result<()> {
    let (first, squares) = (actions.len(), compiled.grid.squares().len() as u32);
    let number = |bit| u32::from(compiled.square(bit).number());
    actions.extend(moves.iter().map(|legal| number(legal.from) * squares + number(legal.to) - 1));
    let actions = &mut actions[first..];
    let may_collide = moves.len() > 1
        && moves[0].captured.any()
        && (moves.len() > FEW_CAPTURES || (1..actions.len()).any(|index| actions[..index].contains(&actions[index])));
    if may_collide { separate(compiled, moves, actions) } else { Ok(()) }
}

/// Of the `moves` that share an action, the first keeps it, and the others get the lowest that are free.
#[cold]
fn separate<const N: usize>(compiled: &CompiledVariant, moves: &[BitMove<N>], actions: &mut [u32]) -> Result<()> {
    if moves.len() > action_count(compiled) {
        bail!(Unsupported, "a position has {} moves, but there are {} actions", moves.len(), action_count(compiled));
    }
    let order = (0..moves.len()).sorted_by_cached_key(|&index| {
        (actions[index], compiled.public_move(&moves[index]).captured.iter().collect_vec(), moves[index].crowns)
    });
    let (order, taken) = (order.collect_vec(), actions.iter().copied().sorted().collect_vec());
    let mut free = (0..).filter(|action| taken.binary_search(action).is_err());
    for place in 1..order.len() {
        if taken[place] == taken[place - 1] {
            actions[order[place]] = free.next().expect("the numbers have no end");
        }
    }
    Ok(())
}
