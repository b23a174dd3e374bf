//! The *route* of a component: the steps that answer a question about it.
//!
//! A *cut* divides the columns into two halves, which take turns to move. In a *pass* the *active* half finishes its
//! row, from the cut outward, and then fills the next row from the edge back to the cut. The *passive* half stays.
//! After that the active half is one row ahead, and the border has a *kink* at the cut:
//!
//! ```text
//! 1 1 1 | 2 2 2
//! 3 3 3 | 2 2 2      the pass that fills each point
//! 3 3 3 | 4 4 4
//! ```
//!
//! A *join* combines the values of the parts above and below one border, so that they meet in the middle. A total needs
//! one join. If the lower part is an image of the upper one, only that is filled. Occupancy needs a join at every row,
//! so it keeps an array for each row on the way down, and uses them on the way back.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::go::FxIndexSet;
use crate::go::problem::{Alphabet, Component, Question, count_patterns};
use crate::go::transfer::states::{LEFT, Pattern, RIGHT};

/// The newest point of each column.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Border {
    /// The left and the right half row, as indexes in [`Route::half_rows`].
    pub halves: [usize; 2],
    /// Whether the passive half is a row ahead, so that the two halves touch only diagonally. If not, it is *straight*.
    pub is_kinked: bool,
    /// The side that moves next. The values in an array are arranged for that pass.
    pub active: usize,
}

impl Border {
    pub fn active_half(self) -> usize {
        self.halves[self.active]
    }

    pub fn passive_half(self) -> usize {
        self.halves[1 - self.active]
    }
}

/// The move of the active half, in one or two *legs*. If `from` is kinked, the outward leg finishes the half's row.
/// If `to` is kinked, the inward leg then fills the next row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pass {
    pub from: Border,
    /// The active half row between the two legs.
    pub halfway: usize,
    pub to: Border,
}

impl Pass {
    /// Whether the result can overwrite the array that it comes from.
    pub fn is_in_place(self, keeps_source: bool) -> bool {
        !keeps_source && self.from.halves == self.to.halves
    }
}

/// Where a join finds the values of the part on the other side of the border.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum OtherPart {
    /// In the current array, because the other part is the mirror image of the one behind the border.
    Reflected,
    /// In the current array, because the other part is the one behind the border after half a turn.
    Rotated,
    /// In the array below the current one on the stack, which is then dropped.
    Kept,
    /// There are two totals: first one as for `Kept`, and then one as for `Reflected`.
    KeptAndReflected,
}

impl OtherPart {
    pub fn is_kept(self) -> bool {
        matches!(self, Self::Kept | Self::KeptAndReflected)
    }
}

/// The joining of two parts of a component that share a border.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Join {
    pub border: Border,
    pub other_part: OtherPart,
    /// Whether a pattern and its mirror image add the same to the total, so that one of the two can be skipped.
    pub skips_mirror_images: bool,
}

/// An instruction for a stack of arrays, whose top is the current one.
#[derive(Clone, Copy)]
pub enum Step {
    /// Pushes the array of a border that has no point behind it.
    Start(Border),
    /// Moves the current array on by one of [`Route::passes`]. With `keeps_source` the old array stays below the new.
    /// The new border has `free_behind` free points behind it.
    Pass { pass: usize, keeps_source: bool, free_behind: usize },
    /// Finds the totals at a `row`, by one of [`Route::joins`].
    Join { join: usize, row: usize },
}

/// The steps for a component. Equal half rows, passes and joins are listed once, and so are prepared once.
#[derive(Default)]
pub struct Route {
    /// The alphabets of each half row, outward from the cut.
    pub half_rows: FxIndexSet<Vec<Alphabet>>,
    pub passes: FxIndexSet<Pass>,
    pub joins: FxIndexSet<Join>,
    pub steps: Vec<Step>,
}

impl Route {
    /// A bound on the number of steps for `rows` rows.
    pub fn most_steps(rows: usize, question: Question) -> usize {
        let per_row = match question {
            Question::Total | Question::ByEmptyPoints | Question::ByColours => 1,
            Question::ByLength { .. } | Question::ResiduesByLength => 2,
            Question::Occupancy => 5,
        };
        per_row * rows + 6
    }

    pub fn new(component: &Component, question: Question) -> Self {
        let mut route = Self::default();
        let cut = best_cut(component);
        match question {
            Question::Total | Question::ByEmptyPoints | Question::ByColours => route.join_in_the_middle(component, cut),
            Question::ByLength { shortest } => route.join_for_each_length(component, cut, shortest),
            Question::ResiduesByLength => route.join_for_each_length(component, cut, 1),
            Question::Occupancy => route.join_at_every_row(component, cut),
        }
        route
    }

    /// The left and the right half row of every border that has an array.
    pub fn pairs_of_halves(&self) -> FxHashSet<[usize; 2]> {
        self.passes.iter().flat_map(|pass| [pass.from.halves, pass.to.halves]).collect()
    }

    fn join_in_the_middle(&mut self, component: &Component, cut: usize) {
        let (rows, middle) = (component.rows(), (component.rows() - 1) / 2);
        if rows % 2 == 0 && 2 * cut == component.columns && component.is_same_rotated() {
            // The left side must end up passive, so that the join reads colour words from the left, as the layout does.
            let first_side = if rows % 4 == 0 { LEFT } else { RIGHT };
            let mut border = MovingBorder::start(self, component, cut, Direction::Down, first_side);
            (0..=rows / 2).for_each(|_| border.pass_to_kink());
            return border.join(OtherPart::Rotated, middle, false);
        }
        let is_mirrored = component.is_same_mirrored();
        let mut border = MovingBorder::after_rows(self, component, cut, Direction::Down, middle + 1);
        if !component.is_same_upside_down() {
            let mut border = MovingBorder::after_rows(self, component, cut, Direction::Up, rows - middle);
            border.join(OtherPart::Kept, middle, is_mirrored);
        } else if rows % 2 == 0 {
            border.keep_array();
            border.add_row();
            border.join(OtherPart::Kept, middle, is_mirrored);
        } else {
            border.join(OtherPart::Reflected, middle, is_mirrored);
        }
    }

    /// The join at row r, from 0, gives the totals of the open boards that have 2r and 2r + 1 rows.
    fn join_for_each_length(&mut self, component: &Component, cut: usize, shortest: usize) {
        let (first_row, is_mirrored) = ((shortest / 2).max(1), component.is_same_mirrored());
        let mut border = MovingBorder::after_rows(self, component, cut, Direction::Down, first_row);
        if shortest == 1 {
            border.join(OtherPart::Reflected, 0, is_mirrored);
        }
        for row in first_row..=component.rows() / 2 {
            border.keep_array();
            border.add_row();
            border.join(OtherPart::KeptAndReflected, row, is_mirrored);
        }
    }

    /// A component that is the same upside down is joined only at the rows of its upper part.
    /// Mirror images cannot be skipped here, because they add to different points.
    fn join_at_every_row(&mut self, component: &Component, cut: usize) {
        let rows = component.rows();
        let kept_rows = if component.is_same_upside_down() { rows / 2 } else { rows };
        let mut border = MovingBorder::start(self, component, cut, Direction::Down, LEFT);
        for _ in 0..kept_rows {
            border.add_row();
            border.keep_array();
        }
        if kept_rows == rows {
            border = MovingBorder::start(self, component, cut, Direction::Up, LEFT);
        } else if rows % 2 == 1 {
            border.add_row();
            border.join(OtherPart::Reflected, kept_rows, false);
        }
        for row in (0..kept_rows).rev() {
            border.add_row();
            border.join(OtherPart::Kept, row, false);
        }
    }
}

/// The number of columns to the left of the cut that gives the two halves about equally many patterns.
fn best_cut(component: &Component) -> usize {
    let (rows, columns) = (component.distinct_rows(), component.columns);
    let patterns = |half: Range<usize>| rows.iter().map(|row| count_patterns(&row[half.clone()])).fold(0.0, f64::max);
    // A pass puts one letter in front of a half's pattern, which must leave room for it.
    let cuts = (1..columns).filter(|cut| (*cut).max(columns - cut) < Pattern::LONGEST);
    let sized = cuts.rev().map(|cut| (cut, patterns(0..cut).max(patterns(cut..columns))));
    sized.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(cut, _)| cut)
}

#[derive(Clone, Copy)]
enum Direction {
    Down,
    Up,
}

/// A border on its way from the top or the bottom of a component, which appends its steps to a route.
struct MovingBorder<'a> {
    route: &'a mut Route,
    component: &'a Component,
    cut: usize,
    direction: Direction,
    border: Border,
    /// The number of rows that each side has filled.
    rows: [usize; 2],
    /// The number of free points behind the border.
    free_behind: usize,
    /// Whether the next pass leaves the current array on the stack.
    keeps_array: bool,
}

impl<'a> MovingBorder<'a> {
    fn start(route: &'a mut Route, component: &'a Component, cut: usize, direction: Direction, active: usize) -> Self {
        let off_the_board = |columns| route.half_rows.insert_full(vec![Alphabet::OFF; columns]).0;
        let border = Border { halves: [cut, component.columns - cut].map(off_the_board), is_kinked: false, active };
        route.steps.push(Step::Start(border));
        Self { route, component, cut, direction, border, rows: [0, 0], free_behind: 0, keeps_array: false }
    }

    /// A straight border after `rows` rows. Its left side is always active, so that two such borders can be joined.
    fn after_rows(
        route: &'a mut Route,
        component: &'a Component,
        cut: usize,
        direction: Direction,
        rows: usize,
    ) -> Self {
        let mut border =
            Self::start(route, component, cut, direction, if rows.is_multiple_of(2) { RIGHT } else { LEFT });
        (0..rows).for_each(|_| border.pass_to_kink());
        border.pass_to_straight();
        border
    }

    fn keep_array(&mut self) {
        self.keeps_array = true;
    }

    /// Goes from one straight border to the next.
    fn add_row(&mut self) {
        self.pass_to_kink();
        self.pass_to_straight();
    }

    fn pass_to_kink(&mut self) {
        self.pass(true);
    }

    fn pass_to_straight(&mut self) {
        self.pass(false);
    }

    fn pass(&mut self, ends_kinked: bool) {
        let from = self.border;
        if from.is_kinked {
            self.fill_half_row();
        }
        let halfway = self.border.active_half();
        if ends_kinked {
            self.fill_half_row();
        }
        self.border = Border { is_kinked: ends_kinked, active: 1 - from.active, ..self.border };
        let pass = self.route.passes.insert_full(Pass { from, halfway, to: self.border }).0;
        let keeps_source = std::mem::take(&mut self.keeps_array);
        self.route.steps.push(Step::Pass { pass, keeps_source, free_behind: self.free_behind });
    }

    /// Moves the active side on by one row.
    fn fill_half_row(&mut self) {
        let side = self.border.active;
        let row = match self.direction {
            Direction::Down => self.rows[side],
            Direction::Up => self.component.rows() - 1 - self.rows[side],
        };
        let (left, right) = self.component.row(row).split_at(self.cut);
        let alphabets = if side == LEFT { left.iter().rev().copied().collect() } else { right.to_vec() };
        self.free_behind += self.route.half_rows[self.border.halves[side]].iter().filter(|old| old.is_free()).count();
        self.border.halves[side] = self.route.half_rows.insert_full(alphabets).0;
        self.rows[side] += 1;
    }

    fn join(&mut self, other_part: OtherPart, row: usize, skips_mirror_images: bool) {
        let join = self.route.joins.insert_full(Join { border: self.border, other_part, skips_mirror_images }).0;
        self.route.steps.push(Step::Join { join, row });
    }
}
