//! The counting engine.
//!
//! The unknown cells beside numbers fall into *regions* that share no number ([`frontier`], [`web`]). The groups of a
//! region are merged along a binary tree ([`plan`]), keeping for each cluster a table of the partial sums on its rim
//! ([`tables`]). That gives a [`circuit`] which counts the region's layouts by number of mines, and one pass each way
//! over all circuits and the tree that joins them ([`share`]) gives every cell's odds ([`census`]).
//!
//! Time and memory grow exponentially with the longest rim, and only polynomially with all else.

mod anneal;
mod census;
mod circuit;
mod compile;
mod exact;
mod frontier;
mod key;
mod listing;
mod narrow;
mod plan;
mod region;
mod scaled;
mod share;
mod suppose;
mod tables;
mod web;
mod weight;

pub(crate) use census::{Census, Impossible};
pub(crate) use circuit::choose;
pub(crate) use compile::Compiler;
pub(crate) use exact::binomial;
pub(crate) use frontier::FREE;
pub(crate) use region::{Odds, Region};
pub(crate) use suppose::{Pin, Probe};
pub(crate) use web::{Group, Rule, Web};
