//! The counting engine.
//!
//! The unknown cells beside numbers fall into *regions* that share no number ([`frontier`], [`web`]). The groups of a
//! region are merged along a binary tree, keeping for each cluster a table of the partial sums on its rim
//! ([`compile`]). That gives a [`circuit`] which counts the region's layouts by number of mines, and one pass each way
//! over all circuits and the tree that joins them ([`total`]) gives every cell's odds ([`census`]).
//!
//! Time and memory grow exponentially with the longest rim, and only polynomially with all else.

mod arithmetic;
mod census;
mod circuit;
mod compile;
mod frontier;
mod lists;
mod odds;
mod total;
mod web;

pub(super) use arithmetic::{binomial, choose};
pub(super) use census::{Census, GroupCounts, Impossible, Layouts, Pin, Probe, Region, Sides};
pub(super) use compile::Compiler;
pub(super) use frontier::FREE;
pub(super) use odds::{NEARLY_CERTAIN, ROUNDING};
pub(super) use web::{Group, Rule, Web};
