//! Sampling by halves.
//!
//! A set of free points is drawn as if all other free points were empty. Its two halves are drawn on their own, and
//! both are drawn again if together they leave a group with no liberty. Every colouring that is legal for the set is
//! legal for each half, so each is equally likely. Only the seam can fail, so long boards need few attempts.

use std::ops::Range;

use super::Dice;
use crate::Result;
use crate::go::{Board, Point};
use crate::runtime::Job;

/// A set of at most this many points is drawn point by point.
const SMALLEST_SET: usize = 4;
/// The liberties of a fixed group with at most this many are kept together, so that no long seam decides its life.
const FEW_LIBERTIES: usize = 4;
const NOT_FREE: usize = usize::MAX;

struct Set {
    /// Places in [`Merger::order`].
    points: Range<usize>,
    halves: Option<[usize; 2]>,
}

pub(super) struct Merger {
    /// The free points, with each set's together.
    order: Vec<usize>,
    /// Each point's place in that order.
    places: Vec<usize>,
    /// The whole board is the last.
    sets: Vec<Set>,
    /// For each stone, the latest search that reached it.
    searches: Vec<u64>,
    latest_search: u64,
    pending: Vec<usize>,
}

impl Merger {
    pub fn new(board: &Board) -> Self {
        let (anchors, area) = (anchors(board), board.points().len());
        let mut order: Vec<_> = (0..area).filter(|point| board.points()[*point] == Point::Free).collect();
        let (mut sets, mut places) = (Vec::new(), vec![NOT_FREE; area]);
        divide(board, &anchors, &mut order, 0, &mut sets);
        order.iter().enumerate().for_each(|(place, point)| places[*point] = place);
        Self { order, places, sets, searches: vec![0; area], latest_search: 0, pending: Vec::new() }
    }

    /// Colours the free points in `position`, unless that takes more than `effort` points drawn or checked.
    pub fn draw(&mut self, job: &Job, dice: &mut Dice, mut effort: u64, position: &mut Board) -> Result<bool> {
        self.draw_set(job, self.sets.len() - 1, dice, &mut effort, position)
    }

    fn draw_set(
        &mut self,
        job: &Job,
        set: usize,
        dice: &mut Dice,
        effort: &mut u64,
        position: &mut Board,
    ) -> Result<bool> {
        let (points, halves) = (self.sets[set].points.clone(), self.sets[set].halves);
        while let Some(left) = effort.checked_sub(points.len() as u64) {
            // A look at the clock costs as much as drawing a small set, so it comes every few thousand points.
            if (std::mem::replace(effort, left) ^ left) >> 12 != 0 {
                job.check()?;
            }
            for half in halves.into_iter().flatten() {
                if !self.draw_set(job, half, dice, effort, position)? {
                    return Ok(false);
                }
            }
            if halves.is_none() {
                for point in &self.order[points.clone()] {
                    position.points_mut()[*point] = Point::COLOURS[dice.below(3) as usize];
                }
            }
            if self.is_legal(position, &points) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether every group in or next to `set` has a liberty, or a free point outside the set that could be one.
    fn is_legal(&mut self, position: &Board, set: &Range<usize>) -> bool {
        let first_search = self.latest_search + 1;
        set.clone().all(|place| {
            let point = self.order[place];
            let mut stones = position.neighbours(point).chain([point]);
            position.points()[point] == Point::Empty
                || stones.all(|stone| self.is_alive(position, set, stone, first_search))
        })
    }

    /// Searches for a liberty from `start`. Earlier searches from `first_search` on have all found one.
    fn is_alive(&mut self, position: &Board, set: &Range<usize>, start: usize, first_search: u64) -> bool {
        let seen = |point: usize| {
            let place = self.places[point];
            if place == NOT_FREE || set.contains(&place) { position.points()[point] } else { Point::Empty }
        };
        let colour = seen(start);
        if !colour.is_stone() || self.searches[start] >= first_search {
            return true;
        }
        self.latest_search += 1;
        self.searches[start] = self.latest_search;
        self.pending.clear();
        self.pending.push(start);
        while let Some(stone) = self.pending.pop() {
            for neighbour in position.neighbours(stone) {
                let is_new_friend = seen(neighbour) == colour && self.searches[neighbour] != self.latest_search;
                if seen(neighbour) == Point::Empty || (is_new_friend && self.searches[neighbour] >= first_search) {
                    return true;
                }
                if is_new_friend {
                    self.searches[neighbour] = self.latest_search;
                    self.pending.push(neighbour);
                }
            }
        }
        false
    }
}

/// Appends the set of `points`, which start at place `first`, after its halves and theirs.
fn divide(board: &Board, anchors: &[usize], points: &mut [usize], first: usize, sets: &mut Vec<Set>) -> usize {
    let mut halves = None;
    if points.len() > SMALLEST_SET {
        let is_one_cluster = points.iter().all(|point| anchors[*point] == anchors[points[0]]);
        let place =
            |point: &usize| <[usize; 2]>::from(board.place(if is_one_cluster { *point } else { anchors[*point] }));
        let extents = [0, 1].map(|axis| {
            let (low, high) = points
                .iter()
                .map(place)
                .fold((usize::MAX, 0), |(low, high), at| (low.min(at[axis]), high.max(at[axis])));
            (high - low, axis, low.midpoint(high))
        });
        let (_, axis, middle) = extents[0].max(extents[1]);
        points.sort_by_key(|point| place(point)[axis] > middle);
        let count = points.partition_point(|point| place(point)[axis] <= middle);
        let (near, far) = points.split_at_mut(count);
        halves = Some([divide(board, anchors, near, first, sets), divide(board, anchors, far, first + count, sets)]);
    }
    sets.push(Set { points: first..first + points.len(), halves });
    sets.len() - 1
}

/// For each point, one point of its cluster: free points that fixed groups with few liberties tie together.
fn anchors(board: &Board) -> Vec<usize> {
    let points = board.points();
    let mut parents: Vec<_> = (0..points.len()).collect();
    let mut is_seen = vec![false; points.len()];
    for start in (0..points.len()).filter(|point| points[*point].is_stone()) {
        let (mut pending, mut liberties) = (vec![start], Vec::new());
        while let Some(stone) = pending.pop() {
            if !std::mem::replace(&mut is_seen[stone], true) {
                pending.extend(board.neighbours(stone).filter(|point| points[*point] == points[start]));
                liberties.extend(
                    board.neighbours(stone).filter(|point| matches!(points[*point], Point::Free | Point::Empty)),
                );
            }
        }
        liberties.sort_unstable();
        liberties.dedup();
        if liberties.len() <= FEW_LIBERTIES && liberties.iter().all(|point| points[*point] == Point::Free) {
            for pair in liberties.windows(2) {
                let [a, b] = [pair[0], pair[1]].map(|point| root(&mut parents, point));
                parents[a.max(b)] = a.min(b);
            }
        }
    }
    (0..points.len()).map(|point| root(&mut parents, point)).collect()
}

fn root(parents: &mut [usize], mut point: usize) -> usize {
    while parents[point] != point {
        parents[point] = parents[parents[point]];
        point = parents[point];
    }
    point
}
