//! The size of the classic method's largest table.
//!
//! Doubling the first row changes no state, so each row has all the states of the row before. Only the new ones are
//! carried on, and at the end one more row over all of them shows how many there are after each point.
//!
//! A row is crossed in a few segments. Within one, the colours of the other columns stay as they are, so the states
//! fall into buckets that never mix. A bucket fits the cache, and threads take one each.
//! Time is a few times the states times the width.

use std::hash::BuildHasher;
use std::ops::Range;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::state::{Site, State};
use crate::error::bail;
use crate::go::budget::claim;
use crate::go::workers::{share_out, threads_for};
use crate::runtime::Job;
use crate::{Control, Result, Size};

/// More segments make smaller buckets and drop old states sooner, but each keeps a set of all its states.
const SEGMENTS: usize = 3;
const STATES_PER_BUCKET: usize = 1 << 12;
/// Those sets, which are about half full, and the new states.
const BYTES_PER_STATE: f64 = 130.0;
/// The work on one state in one segment, in steps.
const WORK_PER_STATE: f64 = 200.0;

/// The "max number of border states" that Farnebäck's program prints for a border of `size.width` points and
/// `size.height` rows: the most states that occur after any point, with both colourings counted.
///
/// It lists those states, which takes much longer than [`count`](crate::go::count()).
///
/// ```
/// use boardcount::{Control, Size, go};
/// assert_eq!(go::border_states(Size::new(5, 5), &Control::new())?, 1197);
/// # Ok::<(), boardcount::Error>(())
/// ```
pub fn border_states(size: Size, control: &Control) -> Result<u64> {
    let Size { width: width @ 1..=State::WIDEST, height: height @ 1.. } = size else {
        bail!(
            InvalidArgument,
            "border states need a width of 1 to {}, not {size}: try it the other way round",
            State::WIDEST
        );
    };
    let job = Job::new(control);
    let states = rough_states(size);
    let _memory = claim(&job, states * BYTES_PER_STATE, format_args!("listing the states of a border of {width}"))?;
    let census = Census {
        job: &job,
        segments: segments(width),
        buckets: (states as usize).div_ceil(STATES_PER_BUCKET),
        threads: threads_for(&job, (states * WORK_PER_STATE) as u64),
    };
    // Every state but the empty one also stands for its colour swap.
    Ok(2 * census.most_states(height)? as u64 - 1)
}

/// A bound on the states after any point, fitted to widths up to 15. One row has only its colourings.
fn rough_states(size: Size) -> f64 {
    let growth_per_column: f64 = if size.height == 1 { 3.0 } else { 4.4 };
    0.25 * growth_per_column.powi(size.width as i32) + 1000.0
}

fn segments(width: usize) -> Vec<Range<usize>> {
    let count = SEGMENTS.min(width);
    (0..count).map(|segment| segment * width / count..(segment + 1) * width / count).collect()
}

/// The states at the start of a segment, by bucket, as each thread found them.
struct Front(Vec<Vec<Vec<State>>>);

impl Front {
    fn bucket(&self, bucket: usize) -> impl Iterator<Item = State> {
        self.0.iter().flat_map(move |buckets| &buckets[bucket]).copied()
    }

    fn is_empty(&self) -> bool {
        self.0.iter().flatten().all(Vec::is_empty)
    }
}

struct Census<'a> {
    job: &'a Job<'a>,
    /// Their columns.
    segments: Vec<Range<usize>>,
    buckets: usize,
    threads: usize,
}

impl Census<'_> {
    /// The most states after any point of `height` rows.
    fn most_states(&self, height: usize) -> Result<usize> {
        self.job.stage("listing border states", self.segments.len().saturating_mul(height.saturating_add(1)) as u64);
        let (mut front, mut most) = (Front(vec![vec![Vec::new(); self.buckets]]), 0);
        front.0[0][self.bucket_of(State::default(), 0)].push(State::default());
        for segment in 0..self.segments.len() {
            let (next, largest) = self.cross(segment, 0, |bucket| front.bucket(bucket).collect(), true)?;
            (front, most) = (next, most.max(largest));
        }
        for (segment, reached) in self.reach(front, height)?.iter().enumerate() {
            let take = |bucket: usize| std::mem::take(&mut *reached[bucket].lock()).into_iter().collect();
            most = most.max(self.cross(segment, height - 1, take, false)?.1);
        }
        Ok(most)
    }

    /// By segment and bucket, the states that the last row starts a segment with, from the `front` after the first row.
    fn reach(&self, mut front: Front, height: usize) -> Result<Vec<Vec<Mutex<FxHashSet<State>>>>> {
        let no_states = |_| (0..self.buckets).map(|_| Mutex::<FxHashSet<_>>::default()).collect();
        let reached: Vec<Vec<_>> = self.segments.iter().map(no_states).collect();
        for row in 1..height {
            for (segment, reached) in reached.iter().enumerate() {
                let new = |bucket: usize| {
                    let mut reached = reached[bucket].lock();
                    front.bucket(bucket).filter(|state| reached.insert(*state)).collect()
                };
                front = self.cross(segment, row, new, true)?.0;
            }
            if front.is_empty() {
                break;
            }
        }
        Ok(reached)
    }

    /// Takes the `states` of each bucket through a segment of `row`. Returns the next front, which is empty unless
    /// `is_wanted`, and the most states that there were after any point.
    fn cross(
        &self,
        segment: usize,
        row: usize,
        states: impl Fn(usize) -> Vec<State> + Sync,
        is_wanted: bool,
    ) -> Result<(Front, usize)> {
        let (columns, next_segment) = (&self.segments[segment], (segment + 1) % self.segments.len());
        let start = |_| (vec![Vec::new(); self.buckets], vec![0; columns.len()]);
        let by_thread = share_out(self.job, self.threads, self.buckets, start, |(found, counts), bucket| {
            let mut states = states(bucket);
            for (column, count) in columns.clone().zip(counts) {
                states = distinct_successors(&states, Site::in_rectangle(column, row));
                *count += states.len();
            }
            if is_wanted {
                states.into_iter().for_each(|state| found[self.bucket_of(state, next_segment)].push(state));
            }
            Ok(())
        })?;
        self.job.advance(1)?;
        let (found, counts): (Vec<_>, Vec<_>) = by_thread.into_iter().unzip();
        let totals = (0..columns.len()).map(|column| counts.iter().map(|counts| counts[column]).sum());
        Ok((Front(found), totals.max().unwrap_or(0)))
    }

    fn bucket_of(&self, state: State, segment: usize) -> usize {
        let Range { start, end } = self.segments[segment];
        let columns = ((1u64 << end) - (1 << start)) as u32;
        FxBuildHasher.hash_one(state.colours_outside(columns)) as usize % self.buckets
    }
}

fn distinct_successors(states: &[State], site: Site) -> Vec<State> {
    let mut seen = FxHashSet::with_capacity_and_hasher(3 * states.len(), FxBuildHasher);
    let mut distinct = Vec::with_capacity(3 * states.len());
    for state in states {
        for successor in state.successors(site).into_iter().flatten().map(State::normalised) {
            if seen.insert(successor) {
                distinct.push(successor);
            }
        }
    }
    distinct
}
