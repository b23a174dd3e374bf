//! Cutting a board into independent components, by constraint propagation and flood fill.
//!
//! A point that has only one letter left narrows the alphabets of its neighbours, and has no other effect. The
//! undecided points that remain fall into connected components, whose counts multiply. Time is linear in the areas of
//! their bounding boxes.

use super::component::Component;
use super::letter::Alphabet;
use crate::error::bail;
use crate::go::{Board, FxIndexSet};
use crate::runtime::{Job, Reservation, require_room};
use crate::{Result, Size};

/// The most that the flood fill holds for a point of the board.
const BYTES_PER_POINT: usize = 24;
/// What a job keeps for a distinct component beside its points: its entries in the lists of methods, costs and results.
const BYTES_PER_COMPONENT: usize = 400;
const MEMORY_USE: &str = "dividing the board into components";

/// The components of a board. The board's count has one factor for each placement.
pub struct Components<'a> {
    /// In the order of their first points. A component that occurs several times is listed, and so counted, once.
    pub distinct: Vec<Component>,
    pub placements: Vec<Placement>,
    board_width: usize,
    _memory: Reservation<'a>,
}

/// One occurrence of a component on the board.
#[derive(Clone, Copy)]
pub struct Placement {
    component: u32,
    /// The board's index of the top left corner of the bounding box.
    corner: u32,
    /// Whether the component's rows are the board's columns.
    is_transposed: bool,
}

impl Placement {
    /// An index in [`Components::distinct`].
    pub fn component(self) -> usize {
        self.component as usize
    }
}

impl<'a> Components<'a> {
    pub fn new(job: &'a Job<'a>, board: &Board) -> Result<Self> {
        require_room(board.size().area() * BYTES_PER_POINT)?;
        let (mut alphabets, mut memory) = (narrowed_alphabets(board), job.empty_reservation());
        let (mut distinct, mut placements) = (Vec::new(), Vec::new());
        let (mut boxes, mut is_transposed) = (FxIndexSet::default(), Vec::new());
        for start in 0..alphabets.len() {
            if !alphabets[start].is_undecided() {
                continue;
            }
            let (bounding_box, corner) = BoundingBox::around(board, &take_connected(board, &mut alphabets, start))?;
            let (component, is_new) = boxes.insert_full(bounding_box);
            if is_new {
                let (oriented, transposed) = boxes[component].cheaper_orientation();
                memory.grow((2 * oriented.alphabets.len() + BYTES_PER_COMPONENT) as u64, MEMORY_USE)?;
                distinct.push(oriented);
                is_transposed.push(transposed);
                job.check()?;
            }
            memory.grow(size_of::<Placement>() as u64, MEMORY_USE)?;
            placements.push(Placement { component: component as u32, corner, is_transposed: is_transposed[component] });
        }
        Ok(Self { distinct, placements, board_width: board.size().width, _memory: memory })
    }

    /// The board's index of the point that has `index` in the component at `placement`.
    pub fn board_index(&self, placement: Placement, index: usize) -> usize {
        let columns = self.distinct[placement.component()].columns;
        let (column, row) = (index % columns, index / columns);
        let (x, y) = if placement.is_transposed { (row, column) } else { (column, row) };
        placement.corner as usize + y * self.board_width + x
    }

    /// Applies [`Component::free_lone_stone`] to each component, and returns how often that doubles the board's count.
    pub fn free_lone_stones(&mut self) -> u32 {
        let multiplicities = self.multiplicities();
        self.distinct
            .iter_mut()
            .zip(multiplicities)
            .map(|(part, times)| u32::from(part.free_lone_stone()) * times)
            .sum()
    }

    /// How many times each distinct component occurs.
    pub fn multiplicities(&self) -> Vec<u32> {
        let mut multiplicities = vec![0; self.distinct.len()];
        self.placements.iter().for_each(|placement| multiplicities[placement.component()] += 1);
        multiplicities
    }
}

/// Each point's letters, without the marked ones that a fixed liberty rules out.
fn narrowed_alphabets(board: &Board) -> Vec<Alphabet> {
    let mut alphabets: Vec<_> = board.points().iter().map(|point| Alphabet::of(*point)).collect();
    let mut decided: Vec<_> =
        (0..alphabets.len() as u32).filter(|point| !alphabets[*point as usize].is_undecided()).collect();
    while let Some(point) = decided.pop() {
        for neighbour in board.neighbours(point as usize) {
            if alphabets[neighbour].is_undecided() {
                alphabets[neighbour] = alphabets[neighbour].next_to(alphabets[point as usize]);
                decided.extend((!alphabets[neighbour].is_undecided()).then_some(neighbour as u32));
            }
        }
    }
    alphabets
}

/// Takes the undecided points that are connected to `start` off the board, and returns their indexes and alphabets.
fn take_connected(board: &Board, alphabets: &mut [Alphabet], start: usize) -> Vec<(u32, Alphabet)> {
    let (mut points, mut searched) = (vec![(start as u32, std::mem::replace(&mut alphabets[start], Alphabet::OFF))], 0);
    while let Some(&(point, _)) = points.get(searched) {
        for neighbour in board.neighbours(point as usize) {
            if alphabets[neighbour].is_undecided() {
                points.push((neighbour as u32, std::mem::replace(&mut alphabets[neighbour], Alphabet::OFF)));
            }
        }
        searched += 1;
    }
    points
}

/// A component as it lies on the board, before it may be transposed.
#[derive(PartialEq, Eq, Hash)]
struct BoundingBox {
    size: Size,
    alphabets: Vec<Alphabet>,
}

impl BoundingBox {
    /// The bounding box of `points`, and the board's index of its top left corner.
    fn around(board: &Board, points: &[(u32, Alphabet)]) -> Result<(Self, u32)> {
        let places = || points.iter().map(|&(index, alphabet)| (board.place(index as usize), alphabet));
        let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
        for ((x, y), _) in places() {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
        let (size, widest) = (Size::new(right + 1 - left, bottom + 1 - top), Component::WIDEST);
        if size.width.min(size.height) > widest {
            bail!(
                InvalidArgument,
                "the undecided points span {size}, but one side must be at most {widest} for an exact count"
            );
        }
        let mut alphabets = vec![Alphabet::OFF; size.area()];
        for ((x, y), alphabet) in places() {
            alphabets[(y - top) * size.width + x - left] = alphabet;
        }
        Ok((Self { size, alphabets }, board.index((left, top))? as u32))
    }

    /// The component in the orientation whose rows have fewer patterns, and whether that is the transposed one.
    fn cheaper_orientation(&self) -> (Component, bool) {
        let Size { width, height } = self.size;
        let at = |x: usize, y: usize| self.alphabets[y * width + x];
        let upright = (width <= Component::WIDEST).then(|| (Component::new(width, height, at), false));
        let transposed = (height <= Component::WIDEST).then(|| (Component::new(height, width, |y, x| at(x, y)), true));
        let candidates = upright.into_iter().chain(transposed);
        candidates.min_by(|a, b| a.0.most_patterns().total_cmp(&b.0.most_patterns())).expect("a side that is short")
    }
}
