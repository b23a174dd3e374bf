//! The order of passes and gluings that answers a question about a region.
//!
//! A total needs one gluing, in the middle. Where the lower part is an image of the upper, only that is swept.
//! Occupancy needs a gluing at every row, so it keeps the arrays on the way down for the way back.

use rustc_hash::FxHashSet;

use super::region::Region;
use crate::go::interner::Interner;
use crate::go::question::Question;
use crate::go::sweep::states::{Alphabet, LEFT, RIGHT};

/// The newest point of each column.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Border {
    /// The left and the right half row, as places in [`Route::halves`].
    pub halves: [usize; 2],
    /// Whether one half is a row ahead, so that the two touch only diagonally.
    pub is_kinked: bool,
    /// The side that moves next. Values are arranged for that pass.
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

/// One side moves while the other stays. From a kinked border it first finishes its row, outward to the edge.
/// Towards a kinked border it then starts a row, inward to the cut.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pass {
    pub from: Border,
    /// The active half row between the two legs.
    pub turn: usize,
    pub to: Border,
}

impl Pass {
    /// Whether the result can take the place of the array that it comes from.
    pub fn is_in_place(self, keep: bool) -> bool {
        !keep && self.from.halves == self.to.halves
    }
}

/// Where the values of the other part of the board come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Partner {
    /// The part behind the border, reflected in it.
    Reflected,
    /// The part behind the border, turned half a circle.
    Rotated,
    /// The array below the current one, which is then dropped.
    Kept,
}

/// The joining of two parts that share a border.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gluing {
    pub border: Border,
    pub partner: Partner,
    /// Whether a border and its mirror image add the same to the total, so that one of them can be skipped.
    pub is_mirrored: bool,
}

/// An instruction for a stack of arrays, whose top is the current one.
#[derive(Clone, Copy)]
pub enum Step {
    /// Pushes the array of a board with no rows yet.
    Start(Border),
    /// Advances the current array, or a copy if it is to be kept. It then has `behind` free points behind its border.
    Pass { pass: usize, keep: bool, behind: usize },
    /// Gives the totals at a row.
    Glue { gluing: usize, row: usize },
}

/// The steps of a sweep. Equal halves, passes and gluings are listed once, and so prepared once.
#[derive(Default)]
pub struct Route {
    /// The alphabets of half rows, outward from the cut.
    pub halves: Interner<Vec<Alphabet>>,
    pub passes: Interner<Pass>,
    pub gluings: Interner<Gluing>,
    pub steps: Vec<Step>,
}

impl Route {
    pub fn new(region: &Region, question: Question) -> Self {
        let mut route = Self::default();
        if question == Question::Occupancy {
            route.glue_every_row(region)
        } else {
            route.glue_in_the_middle(region)
        }
        route
    }

    /// The pairs of halves that some array has.
    pub fn borders(&self) -> FxHashSet<[usize; 2]> {
        self.passes.iter().flat_map(|pass| [pass.from.halves, pass.to.halves]).collect()
    }

    fn glue_in_the_middle(&mut self, region: &Region) {
        let (rows, middle) = (region.rows(), (region.rows() - 1) / 2);
        if rows % 2 == 0 && region.is_same_rotated() {
            // It ends with the left side passive, so that the gluing reads words as the layout does.
            let mut front = Front::start(self, region, Way::Down, if rows % 4 == 0 { LEFT } else { RIGHT });
            (0..=rows / 2).for_each(|_| front.pass_to_kink());
            return front.glue(Partner::Rotated, middle);
        }
        let mut front = Front::zigzag(self, region, Way::Down, middle + 1);
        if !region.is_same_upside_down() {
            Front::zigzag(self, region, Way::Up, rows - middle).glue_mirrored(Partner::Kept, middle);
        } else if rows % 2 == 0 {
            front.keep_array();
            front.add_row();
            front.glue_mirrored(Partner::Kept, middle);
        } else {
            front.glue_mirrored(Partner::Reflected, middle);
        }
    }

    /// A region that is the same upside down is glued only at the rows of its upper half.
    fn glue_every_row(&mut self, region: &Region) {
        let rows = region.rows();
        let kept = if region.is_same_upside_down() { rows / 2 } else { rows };
        let mut front = Front::start(self, region, Way::Down, LEFT);
        for _ in 0..kept {
            front.add_row();
            front.keep_array();
        }
        if kept == rows {
            front = Front::start(self, region, Way::Up, LEFT);
        } else if rows % 2 == 1 {
            front.add_row();
            front.glue(Partner::Reflected, kept);
        }
        for row in (0..kept).rev() {
            front.add_row();
            front.glue(Partner::Kept, row);
        }
    }
}

#[derive(Clone, Copy)]
enum Way {
    Down,
    Up,
}

/// A border on its way from the top or the bottom of a region, which writes its steps to a route.
struct Front<'a> {
    route: &'a mut Route,
    region: &'a Region,
    way: Way,
    border: Border,
    /// The rows that each side has reached.
    rows: [usize; 2],
    /// The free points behind the border.
    behind: usize,
    /// Whether the next pass leaves the current array on the stack.
    keep: bool,
}

impl<'a> Front<'a> {
    fn start(route: &'a mut Route, region: &'a Region, way: Way, active: usize) -> Self {
        let halves = [region.cut, region.columns - region.cut].map(|width| route.halves.id(vec![Alphabet::OFF; width]));
        let border = Border { halves, is_kinked: false, active };
        route.steps.push(Step::Start(border));
        Self { route, region, way, border, rows: [0, 0], behind: 0, keep: false }
    }

    /// Reaches a straight border after `rows` rows. It always ends with the left side active, so that two can be glued.
    fn zigzag(route: &'a mut Route, region: &'a Region, way: Way, rows: usize) -> Self {
        let mut front = Self::start(route, region, way, if rows.is_multiple_of(2) { RIGHT } else { LEFT });
        (0..rows).for_each(|_| front.pass_to_kink());
        front.pass_to_straight();
        front
    }

    fn keep_array(&mut self) {
        self.keep = true;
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

    fn pass(&mut self, to_kink: bool) {
        let from = self.border;
        if from.is_kinked {
            self.advance_half();
        }
        let turn = self.border.active_half();
        if to_kink {
            self.advance_half();
        }
        self.border = Border { is_kinked: to_kink, active: 1 - from.active, ..self.border };
        let pass = self.route.passes.id(Pass { from, turn, to: self.border });
        self.route.steps.push(Step::Pass { pass, keep: std::mem::take(&mut self.keep), behind: self.behind });
    }

    fn advance_half(&mut self) {
        let side = self.border.active;
        let row = match self.way {
            Way::Down => self.rows[side],
            Way::Up => self.region.rows() - 1 - self.rows[side],
        };
        let (left, right) = self.region.row(row).split_at(self.region.cut);
        let alphabets = if side == LEFT { left.iter().rev().copied().collect() } else { right.to_vec() };
        self.behind += self.route.halves[self.border.halves[side]].iter().filter(|old| old.is_free()).count();
        self.border.halves[side] = self.route.halves.id(alphabets);
        self.rows[side] += 1;
    }

    fn glue(&mut self, partner: Partner, row: usize) {
        self.add_gluing(Gluing { border: self.border, partner, is_mirrored: false }, row);
    }

    /// Glues only one of each two mirror images, if the region is its own. That serves a total, but not occupancy.
    fn glue_mirrored(&mut self, partner: Partner, row: usize) {
        self.add_gluing(Gluing { border: self.border, partner, is_mirrored: self.region.is_same_mirrored() }, row);
    }

    fn add_gluing(&mut self, gluing: Gluing, row: usize) {
        let gluing = self.route.gluings.id(gluing);
        self.route.steps.push(Step::Glue { gluing, row });
    }
}
