//! Puts the steps of a proof into words.

use itertools::Itertools;

use super::step::{Overlap, Rule, Step, Tally};
use crate::mines::count::System;
use crate::mines::wording::{counted, listed};

/// More numbers than this that each need all their cells share one sentence.
const MOST_EVIDENT_SENTENCES: usize = 3;

/// What the cells and the clues of a system are called.
pub(in crate::mines) trait Names {
    fn cell(&self, cell: usize) -> String;
    /// A phrase such as "the 2 at (3,0)".
    fn clue(&self, clue: usize) -> String;
    /// Whether `cell` lies beyond an open edge.
    fn is_unseen(&self, _cell: usize) -> bool {
        false
    }
    /// The mines of `clue` that are taken on trust. The system has neither them nor their cells.
    fn trusted_mines_of(&self, _clue: usize) -> isize {
        0
    }
    /// All mines that are taken on trust.
    fn trusted_mines(&self) -> isize {
        0
    }
}

/// Words for the steps about `part`, whose `cells` and `clues` have these indices in the system that `names` names.
pub(super) struct Wording<'a> {
    pub part: &'a System,
    pub cells: &'a [usize],
    pub clues: &'a [usize],
    pub names: &'a dyn Names,
}

fn mines(count: isize) -> String {
    counted(count as usize, "mine")
}

fn cells(count: isize) -> String {
    counted(count as usize, "cell")
}

fn capitalised(mut sentence: String) -> String {
    // A caller's own name for a constraint stays as it is.
    if ["the ", "constraint "].iter().any(|start| sentence.starts_with(start)) {
        sentence[..1].make_ascii_uppercase();
    }
    sentence
}

impl Wording<'_> {
    pub fn sentences(&self, steps: &[Step]) -> Vec<String> {
        self.unseen_cells().into_iter().chain(self.reasoning(steps)).collect()
    }

    /// Introduces the cells that the steps name or count, but that a reader cannot find on the board.
    fn unseen_cells(&self) -> Option<String> {
        let unseen = self.cells.iter().filter(|&&cell| self.names.is_unseen(cell)).sorted();
        let list = listed(unseen.map(|&cell| self.names.cell(cell)));
        (!list.is_empty())
            .then(|| format!("The board may go on, so the numbers may also count {list}, beyond the edge."))
    }

    fn reasoning(&self, steps: &[Step]) -> Vec<String> {
        let is_evident = |step: &&Step| match step.rule {
            Rule::Single(clue) => self.part.clues[clue].mines == self.part.clues[clue].cells.len() as isize,
            _ => false,
        };
        let (evident, others): (Vec<&Step>, Vec<&Step>) = steps.iter().partition(is_evident);
        if evident.len() <= MOST_EVIDENT_SENTENCES {
            return steps.iter().map(|step| self.sentence(step)).collect();
        }
        let clues = self.clue_list(evident.iter().flat_map(|step| step.clues()));
        let decided = evident.iter().flat_map(|step| step.decided.iter().copied()).collect_vec();
        let first = format!("{clues} each have only as many cells as mines, so {}.", self.conclusion(&decided));
        [capitalised(first)].into_iter().chain(others.into_iter().map(|step| self.sentence(step))).collect()
    }

    fn clue(&self, clue: usize) -> String {
        self.names.clue(self.clues[clue])
    }

    fn clue_list(&self, clues: impl IntoIterator<Item = usize>) -> String {
        listed(clues.into_iter().map(|clue| self.clues[clue]).sorted().map(|clue| self.names.clue(clue)))
    }

    /// `count` mines or cells of `clue`, with the mines that are taken on trust.
    fn with_trusted(&self, clue: usize, count: isize) -> isize {
        count + self.names.trusted_mines_of(self.clues[clue])
    }

    fn shown(&self, clue: usize) -> isize {
        self.with_trusted(clue, self.part.clues[clue].mines)
    }

    /// What `clue` needs, like "2 mines" or "1 more mine".
    fn need(&self, clue: usize, need: isize) -> String {
        counted(need as usize, if need == self.shown(clue) { "mine" } else { "more mine" })
    }

    /// A clause like "(1,0) is a mine, and (2,0) and (3,0) are safe".
    fn conclusion(&self, decided: &[(usize, bool)]) -> String {
        let clause = |wanted: bool, [one, many]: [&str; 2]| {
            let cells = decided.iter().filter(|(_, is_mine)| *is_mine == wanted).map(|&(cell, _)| self.cells[cell]);
            let names = cells.sorted().map(|cell| self.names.cell(cell)).collect_vec();
            let verb = if names.len() == 1 { one } else { many };
            (!names.is_empty()).then(|| format!("{} {verb}", listed(names)))
        };
        [clause(true, ["is a mine", "are mines"]), clause(false, ["is safe", "are safe"])]
            .iter()
            .flatten()
            .join(", and ")
    }

    fn sentence(&self, step: &Step) -> String {
        let (conclusion, finds_mine) =
            (self.conclusion(&step.decided), step.decided.iter().any(|(_, is_mine)| *is_mine));
        capitalised(match step.rule {
            Rule::Single(clue) => {
                let cause = match self.shown(clue) {
                    0 => "has no mine".into(),
                    1 if finds_mine => "has only 1 cell that can hold its mine".into(),
                    1 => "already has its mine".into(),
                    shown if finds_mine => format!("has only {shown} cells that can hold its mines"),
                    shown => format!("already has its {shown} mines"),
                };
                format!("{} {cause}, so {conclusion}.", self.clue(clue))
            }
            Rule::Pair(overlap) => self.pair(overlap, &step.decided, &conclusion),
            Rule::Suppose => format!("Suppose that {conclusion}."),
            Rule::Broken { clue, has_too_many: true, count } => {
                format!("But then {} has {}.", self.clue(clue), mines(self.with_trusted(clue, count)))
            }
            Rule::Broken { clue, count, .. } => match self.with_trusted(clue, count) {
                0 => format!("But then {} has no cell that can hold a mine.", self.clue(clue)),
                count => format!("But then {} has only {} that can hold a mine.", self.clue(clue), cells(count)),
            },
            Rule::Total(ref tally) => self.tally(tally),
            Rule::Refuted(_) => format!("That cannot be, so {conclusion}."),
            Rule::Exhaustion { ref clues, uses_total } => format!(
                "The cases are too many to list, but in every one that fits {}{}, {conclusion}.",
                self.clue_list(clues.iter().copied()),
                if uses_total { " with the mine total" } else { "" }
            ),
        })
    }

    fn pair(&self, overlap: Overlap, decided: &[(usize, bool)], conclusion: &str) -> String {
        let Overlap { first, second, first_need, second_need, outside } = overlap;
        let (needs, other) =
            (format!("{} needs {}", self.clue(first), self.need(first, first_need)), self.clue(second));
        let at_most = format!("{needs}, and at most {second_need} can be in the cells that it shares with {other}");
        let other_cells = match outside {
            0 => "It has no other cell".into(),
            _ => format!("It has only {}", counted(outside as usize, "other cell")),
        };
        if overlap.is_broken() {
            format!("But {at_most}. {other_cells}.")
        } else if outside == 0 {
            format!(
                "{needs}, in cells that it shares with {other}. That is all that the latter needs, so {conclusion}."
            )
        } else if decided.iter().all(|(_, is_mine)| *is_mine) {
            format!("{at_most}. {other_cells}, so {conclusion}.")
        } else {
            format!(
                "{at_most}. {other_cells}, and so the shared cells hold exactly {second_need}. That is all that the \
                 latter needs, so {conclusion}."
            )
        }
    }

    fn tally(&self, tally: &Tally) -> String {
        let (bound, trusted) = (if tally.is_too_high { "at least" } else { "at most" }, self.names.trusted_mines());
        let group = |(clues, count): &(Vec<usize>, isize)| match clues[..] {
            [clue] => format!("{} needs {count} more", self.clue(clue)),
            _ => format!("{} need {bound} {count} more between them", self.clue_list(clues.iter().copied())),
        };
        let free = if tally.is_too_high { 0 } else { tally.free };
        let placed = format!("That makes {} so far", mines(tally.placed + trusted));
        let elsewhere = (free > 0).then(|| format!("the other cells have room for {free}"));
        let parts = [placed].into_iter().chain(tally.groups.iter().map(group)).chain(elsewhere).join("; ");
        let sum = tally.placed + trusted + free + tally.groups.iter().map(|(_, count)| count).sum::<isize>();
        format!("{parts}. In all that is {bound} {sum}, but the total is {}.", self.part.total.unwrap_or(0) + trusted)
    }
}
