//! Prints a [`Review`] as a table.

use std::fmt::{self, Display, Formatter};

use super::review::{Review, ReviewedClick, Verdict};
use crate::mines::game::State;
use crate::mines::wording::{CellList, Percent, counted};

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first",
            Self::Safe => "safe",
            Self::Forced => "forced",
            Self::Early => "early",
            Self::Needless => "needless",
            Self::Blunder => "blunder",
        })
    }
}

impl Review {
    /// How many clicks have this `verdict`.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.clicks.iter().filter(|click| click.verdict == verdict).count()
    }
}

impl Display for Review {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let lists_all = f.alternate();
        let mut listed = (1..).zip(&self.clicks).filter(|(_, click)| lists_all || click.risk > 0.0).peekable();
        if listed.peek().is_some() {
            writeln!(f, "click   time  {:<15} {:>8}  {:<8}  better", "move", "risk", "verdict")?;
            listed.try_for_each(|(number, click)| write_click(f, number, click))?;
            writeln!(f)?;
        }
        let outcome = match self.state {
            State::Won => "Won",
            State::Lost => "Lost",
            State::Playing => "Not finished",
        };
        let clicks = counted(self.clicks.len(), "click");
        writeln!(f, "{outcome} after {clicks} on {}x{}, with a 3BV of {}.", self.size, self.mines, self.bbbv)?;
        let count = |verdict| self.count(verdict);
        let [forced, early, needless] = [Verdict::Forced, Verdict::Early, Verdict::Needless].map(count);
        writeln!(
            f,
            "Guesses: {forced} forced, {early} early, {needless} needless. Blunders: {}.",
            count(Verdict::Blunder)
        )?;
        writeln!(f, "Luck: the chance of surviving all these clicks was {}.", Percent(self.luck))
    }
}

fn write_click(f: &mut Formatter<'_>, number: usize, click: &ReviewedClick) -> fmt::Result {
    let made = format!("{} {}", if click.is_chord { "chord" } else { "open" }, CellList(&[click.cell]));
    write!(f, "{number:>5} {:>6.2}  {made:<15} {:>8}  ", click.seconds, Percent(click.risk))?;
    match click.better {
        None => writeln!(f, "{}", click.verdict),
        Some((cell, 0.0)) => writeln!(f, "{:<8}  {}, safe", click.verdict, CellList(&[cell])),
        Some((cell, risk)) => writeln!(f, "{:<8}  {}, risk {}", click.verdict, CellList(&[cell]), Percent(risk)),
    }
}
