//! Cutting a board into independent regions, each turned so that its rows are cheap to sweep.

use rustc_hash::FxHashSet;

use super::half::count_patterns;
use super::letter::{Alphabet, Pattern};
use super::word::Word;
use crate::Result;
use crate::error::bail;
use crate::go::Board;

/// The longest row that a sweep can cross.
pub(in crate::go) const WIDEST_REGION: usize = Word::LONGEST;

/// Connected points whose letters are not settled, within their bounding box. The rest of the box is off the board.
pub(super) struct Region {
    pub columns: usize,
    /// The columns of the left half.
    pub cut: usize,
    pub alphabets: Vec<Alphabet>,
    /// The board's index of the first point, and the distances there between columns and between rows.
    origin: usize,
    strides: [usize; 2],
}

/// The regions of a board. Its count is the product of theirs.
pub(super) fn regions(board: &Board) -> Result<Vec<Region>> {
    let mut alphabets = narrowed_alphabets(board);
    let mut regions = Vec::new();
    for start in 0..alphabets.len() {
        let (mut points, mut pending) = (Vec::new(), vec![start]);
        while let Some(point) = pending.pop() {
            // A point with one letter has had its whole effect, in narrowing its neighbours.
            if alphabets[point].len() > 1 {
                points.push((point, std::mem::replace(&mut alphabets[point], Alphabet::OFF)));
                pending.extend(board.neighbours(point));
            }
        }
        if !points.is_empty() {
            regions.push(Region::new(board.size().width, &points)?);
        }
    }
    Ok(regions)
}

/// Each point's letters, without the marks that a fixed liberty rules out.
fn narrowed_alphabets(board: &Board) -> Vec<Alphabet> {
    let mut alphabets: Vec<_> = board.points().iter().map(|point| Alphabet::of(*point)).collect();
    let mut settled: Vec<_> = (0..alphabets.len()).filter(|point| alphabets[*point].len() == 1).collect();
    while let Some(point) = settled.pop() {
        for neighbour in board.neighbours(point) {
            let narrowed = alphabets[neighbour].next_to(alphabets[point]);
            if std::mem::replace(&mut alphabets[neighbour], narrowed) != narrowed && narrowed.len() == 1 {
                settled.push(neighbour);
            }
        }
    }
    alphabets
}

impl Region {
    fn new(board_width: usize, points: &[(usize, Alphabet)]) -> Result<Self> {
        let places = || points.iter().map(|(point, _)| [point % board_width, point / board_width]);
        let least = [0, 1].map(|axis| places().map(|place| place[axis]).min().unwrap_or(0));
        let extent = [0, 1].map(|axis| places().map(|place| place[axis] + 1 - least[axis]).max().unwrap_or(1));
        let turned = |across: usize| {
            // Each half needs a column, so a single file of points gets an off-board neighbour.
            let (along, columns) = (1 - across, extent[across].max(2));
            let mut alphabets = vec![Alphabet::OFF; columns * extent[along]];
            for (place, (_, alphabet)) in places().zip(points) {
                alphabets[(place[along] - least[along]) * columns + place[across] - least[across]] = *alphabet;
            }
            let strides = [across, along].map(|axis| [1, board_width][axis]);
            Self { columns, cut: 0, alphabets, origin: least[1] * board_width + least[0], strides }.with_best_cut()
        };
        let candidates = [0, 1].into_iter().filter(|axis| extent[*axis] <= WIDEST_REGION).map(turned);
        match candidates.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, region)) => Ok(region),
            None => bail!(
                InvalidArgument,
                "the undecided points span {}x{}, but one side must be at most {WIDEST_REGION} for an exact count",
                extent[0],
                extent[1]
            ),
        }
    }

    /// Places the cut so that the halves have about equally many patterns. Also gives the most that a row has.
    fn with_best_cut(self) -> (f64, Self) {
        let rows: FxHashSet<_> = self.alphabets.chunks(self.columns).collect();
        let most = |columns: std::ops::Range<usize>| {
            rows.iter().map(|row| count_patterns(&row[columns.clone()]).round()).fold(0.0, f64::max)
        };
        let cuts = (1..self.columns).filter(|cut| (*cut).max(self.columns - cut) < Pattern::LONGEST);
        let sized = cuts.rev().map(|cut| (cut, most(0..cut).max(most(cut..self.columns))));
        let cut = sized.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(cut, _)| cut);
        (most(0..self.columns), Self { cut, ..self })
    }

    pub fn rows(&self) -> usize {
        self.alphabets.len() / self.columns
    }

    pub fn row(&self, row: usize) -> &[Alphabet] {
        &self.alphabets[row * self.columns..][..self.columns]
    }

    /// The board's index of a point of the region.
    pub fn board_index(&self, column: usize, row: usize) -> usize {
        self.origin + column * self.strides[0] + row * self.strides[1]
    }

    pub fn free_points(&self) -> usize {
        self.alphabets.iter().filter(|alphabet| alphabet.is_free()).count()
    }

    pub fn is_colour_blind(&self) -> bool {
        self.alphabets.iter().all(|alphabet| alphabet.is_colour_blind())
    }

    pub fn is_same_upside_down(&self) -> bool {
        self.alphabets.chunks(self.columns).eq(self.alphabets.rchunks(self.columns))
    }

    pub fn is_same_mirrored(&self) -> bool {
        self.alphabets.chunks(self.columns).all(|row| row.iter().eq(row.iter().rev()))
    }

    pub fn is_same_rotated(&self) -> bool {
        2 * self.cut == self.columns && self.alphabets.iter().eq(self.alphabets.iter().rev())
    }
}
