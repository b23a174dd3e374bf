//! The steps of a proof, before they are put into words.

use smallvec::SmallVec;

use super::Difficulty;

/// Two overlapping clues, of which `first` must put at least as many mines on their shared cells as `second` needs.
#[derive(Clone, Copy)]
pub(super) struct Overlap {
    pub first: usize,
    pub second: usize,
    pub first_need: isize,
    pub second_need: isize,
    /// The undecided cells of `first` that are not shared.
    pub outside: isize,
}

impl Overlap {
    /// Whether `first` needs more mines than there is room for.
    pub fn is_broken(&self) -> bool {
        self.first_need > self.second_need + self.outside
    }
}

/// A count of the mines that misses the total.
pub(super) struct Tally {
    /// Whether it is a lower bound above the total, and not an upper bound below it.
    pub is_too_high: bool,
    /// The mines among the decided cells.
    pub placed: isize,
    /// Sets of clues that share no undecided cell with each other, each with the bound on the mines that it needs.
    pub groups: Vec<(Vec<usize>, isize)>,
    /// The undecided cells that are in no clue.
    pub free: isize,
}

pub(super) enum Rule {
    /// A clue has all its mines, or needs all its cells.
    Single(usize),
    /// Two clues decide the cells that they do not share, or contradict each other.
    Pair(Overlap),
    /// A cell is supposed to be a mine, or safe.
    Suppose,
    /// A clue has too many mines, or too few cells. `count` is those mines, or the cells that are not safe.
    Broken {
        clue: usize,
        has_too_many: bool,
        count: isize,
    },
    Total(Tally),
    /// The last supposition that is still open has led to a contradiction, by reasoning of this kind.
    Refuted(Difficulty),
    /// The model counter finds no way for these clues to be right otherwise.
    Exhaustion {
        clues: Vec<usize>,
        uses_total: bool,
    },
}

pub(super) struct Step {
    pub rule: Rule,
    /// The cells that it decides, each with whether it is a mine.
    pub decided: SmallVec<[(usize, bool); 4]>,
}

impl Step {
    pub fn clues(&self) -> Vec<usize> {
        match &self.rule {
            Rule::Single(clue) | Rule::Broken { clue, .. } => vec![*clue],
            Rule::Pair(overlap) => vec![overlap.first, overlap.second],
            Rule::Total(tally) => tally.groups.iter().flat_map(|(clues, _)| clues).copied().collect(),
            Rule::Exhaustion { clues, .. } => clues.clone(),
            Rule::Suppose | Rule::Refuted(_) => Vec::new(),
        }
    }

    pub fn difficulty(&self) -> Difficulty {
        match self.rule {
            Rule::Single(_) | Rule::Suppose | Rule::Broken { .. } => Difficulty::Single,
            Rule::Pair(_) => Difficulty::Pair,
            Rule::Refuted(difficulty) => difficulty,
            Rule::Exhaustion { uses_total: false, .. } => Difficulty::Cases,
            Rule::Total(_) | Rule::Exhaustion { .. } => Difficulty::Total,
        }
    }
}
