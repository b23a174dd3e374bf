//! A solved material, as the writers of its tables see it.

use std::sync::Arc;

use super::numbering::{EntryIndex, TableGeometry};
use super::retrograde::{Problem, Slice};
use super::summary::Summary;
use crate::Result;
use crate::draughts::Colour;
use crate::runtime::Job;

#[derive(Clone, Copy)]
pub(crate) struct Solution<'a> {
    pub job: &'a Job<'a>,
    pub geometry: &'a TableGeometry,
    pub problem: &'a Problem,
    pub entries: &'a EntryIndex,
    /// Gives the slice that has a number. They may not fit in memory all at once.
    pub load: &'a dyn Fn(usize) -> Result<Arc<Slice>>,
}

impl Solution<'_> {
    /// Adds a slice to the `summaries` of the sides to move that are stored.
    pub(super) fn summarise<const N: usize>(
        &self,
        number: usize,
        slice: &Slice,
        summaries: &mut [Summary],
    ) -> Result<()> {
        let numberings = (self.geometry, self.problem, self.entries);
        for (mover, summary) in Colour::BOTH.into_iter().zip(summaries) {
            summary.merge(Summary::of_slice::<N>(self.job, numberings, (number, slice), mover)?);
        }
        Ok(())
    }
}
