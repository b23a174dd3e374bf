//! Cutting a board into independent regions, by flood fill, in time linear in their bounding boxes.

use super::region::{Region, WIDEST_REGION};
use crate::error::bail;
use crate::go::Board;
use crate::go::interner::Interner;
use crate::go::sweep::states::Alphabet;
use crate::runtime::{Job, require_room};
use crate::{Result, Size};

/// The most that the flood fill holds for a point.
const BYTES_PER_POINT: usize = 96;

/// The regions of a board. Its count is the product of theirs, one factor for each placement.
#[derive(Default)]
pub struct Division {
    /// One that stands in several places is listed, and so swept, once.
    pub regions: Vec<Region>,
    pub placements: Vec<Placement>,
}

/// Where a region lies on the board.
pub struct Placement {
    /// A place in [`Division::regions`].
    pub region: usize,
    /// The board's index of the first point, and the distances there between columns and between rows.
    origin: usize,
    strides: [usize; 2],
}

impl Placement {
    pub fn board_index(&self, column: usize, row: usize) -> usize {
        self.origin + column * self.strides[0] + row * self.strides[1]
    }
}

/// A region as it lies on the board.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Patch {
    size: Size,
    alphabets: Vec<Alphabet>,
}

impl Division {
    pub fn new(job: &Job, board: &Board) -> Result<Self> {
        require_room(board.size().area() * BYTES_PER_POINT)?;
        let (mut alphabets, width) = (narrowed_alphabets(board), board.size().width);
        let (mut division, mut patches, mut strides) = (Self::default(), Interner::default(), Vec::new());
        for start in 0..alphabets.len() {
            if is_settled(alphabets[start]) {
                continue;
            }
            let (patch, (left, top)) = Patch::around(&take_connected(board, &mut alphabets, start))?;
            let region = patches.id(patch);
            if region == division.regions.len() {
                let (turned, is_transposed) = patches[region].easier_way_round();
                division.regions.push(turned);
                strides.push(if is_transposed { [width, 1] } else { [1, width] });
                job.check()?;
            }
            division.placements.push(Placement { region, origin: top * width + left, strides: strides[region] });
        }
        Ok(division)
    }
}

/// A point with one letter has had its whole effect, once it has narrowed its neighbours.
fn is_settled(alphabet: Alphabet) -> bool {
    alphabet.len() <= 1
}

/// Each point's letters, without the marks that a fixed liberty rules out.
fn narrowed_alphabets(board: &Board) -> Vec<Alphabet> {
    let mut alphabets: Vec<_> = board.points().iter().map(|point| Alphabet::of(*point)).collect();
    let mut settled: Vec<_> = (0..alphabets.len()).filter(|point| is_settled(alphabets[*point])).collect();
    while let Some(point) = settled.pop() {
        for neighbour in board.neighbours(point) {
            if !is_settled(alphabets[neighbour]) {
                alphabets[neighbour] = alphabets[neighbour].next_to(alphabets[point]);
                settled.extend(is_settled(alphabets[neighbour]).then_some(neighbour));
            }
        }
    }
    alphabets
}

/// Takes the unsettled points that are connected to `start` off the board, and gives their places and alphabets.
fn take_connected(board: &Board, alphabets: &mut [Alphabet], start: usize) -> Vec<((usize, usize), Alphabet)> {
    let (mut points, mut pending) = (Vec::new(), vec![start]);
    while let Some(point) = pending.pop() {
        if !is_settled(alphabets[point]) {
            points.push((board.place(point), std::mem::replace(&mut alphabets[point], Alphabet::OFF)));
            pending.extend(board.neighbours(point));
        }
    }
    points
}

impl Patch {
    /// The bounding box of `points`, and its top left corner.
    fn around(points: &[((usize, usize), Alphabet)]) -> Result<(Self, (usize, usize))> {
        let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
        for &((x, y), _) in points {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
        let size = Size::new(right + 1 - left, bottom + 1 - top);
        if size.width.min(size.height) > WIDEST_REGION {
            bail!(
                InvalidArgument,
                "the undecided points span {size}, but one side must be at most {WIDEST_REGION} for an exact count"
            );
        }
        let mut alphabets = vec![Alphabet::OFF; size.area()];
        for &((x, y), alphabet) in points {
            alphabets[(y - top) * size.width + x - left] = alphabet;
        }
        Ok((Self { size, alphabets }, (left, top)))
    }

    /// The region, and whether its rows are the board's columns.
    fn easier_way_round(&self) -> (Region, bool) {
        let Size { width, height } = self.size;
        let at = |x: usize, y: usize| self.alphabets[y * width + x];
        let upright = (width <= WIDEST_REGION).then(|| (Region::new(width, height, at), false));
        let transposed = (height <= WIDEST_REGION).then(|| (Region::new(height, width, |y, x| at(x, y)), true));
        let candidates = upright.into_iter().chain(transposed);
        candidates.min_by(|a, b| a.0.difficulty().total_cmp(&b.0.difficulty())).expect("a side that is short enough")
    }
}
