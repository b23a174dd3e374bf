//! The depth-first walk over the last plies, with one position in each SIMD lane.
//!
//! The [`Walker`] keeps a `stack` of `node`s for each ply, and works on a *block*: the few hundred nodes at the top of
//! one stack. `expand` makes the successors of a block. `last_ply` counts its moves without making them, which chess
//! programmers call bulk counting.
//!
//! Both first classify the block. That settles the positions with only quiet moves or single jumps by men, and puts the
//! others into `buckets`, so that the lanes of a vector do the same kind of work. Three algorithms then find their
//! captures, each taking what the one before has left:
//!
//! 1. The generator's `short_captures` counts those of up to three jumps as sets, and `make_short_captures` plays them.
//! 2. `long_captures` follows one `route` in each lane, and `ranking` applies the priority rule to the finished routes.
//! 3. The scalar move generator takes the few positions that remain.
//!
//! Two plies above the leaves, `quiet_replies` spares `expand` most quiet moves. Each kernel is generic over the width,
//! the instruction set and the [`Constants`](crate::draughts::movegen::constants::Constants) of a variant.

mod buckets;
mod expand;
mod last_ply;
mod long_captures;
mod make_short_captures;
mod node;
mod quiet_replies;
mod ranking;
mod route;
mod stack;
mod walker;

pub(super) use node::Node;
pub(super) use walker::Walker;
