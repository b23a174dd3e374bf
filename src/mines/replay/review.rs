//! Judges each click of a game by what the player could know at the time.

use super::{Action, Move, Replay};
use crate::mines::advice::{Adviser, advice_for};
use crate::mines::budget::DEFAULT_TIME_LIMIT;
use crate::mines::count::ROUNDING_TOLERANCE;
use crate::mines::game::{Minefield, State, layout};
use crate::mines::solution::{Finding, Solution};
use crate::runtime::{Job, Meter};
use crate::{Control, Coordinates, Result, Size};

/// How thorough a review is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReviewOptions {
    /// Whether to compare a forced guess with the [advice](crate::mines::advise), and not with the safest cell.
    pub advice: bool,
}

/// What kind of move a click was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The first click, which the game keeps safe.
    First,
    /// It was safe for certain.
    Safe,
    /// A guess when no cell was safe.
    Forced,
    /// A guess while a cell was safe, but in a 50/50 that nothing could ever settle. It cost nothing.
    Early,
    /// Any other guess while a cell was safe.
    Needless,
    /// It was certain to hit a mine.
    Blunder,
}

/// One click of a review.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedClick {
    /// The cell that was clicked. For a chord it is the number.
    pub cell: Coordinates,
    /// Whether it was a chord.
    pub is_chord: bool,
    /// Its time after the first click.
    pub seconds: f64,
    /// The chance that it would hit a mine, on any cell of a chord. Flags count as covered cells.
    pub risk: f64,
    /// What kind of move it was.
    pub verdict: Verdict,
    /// A better cell to open, and its risk: the nearest safe cell, or else the safest or the advised one.
    pub better: Option<(Coordinates, f64)>,
}

/// The clicks of a game, and its luck. It prints as a table of the guesses and a summary; `{:#}` lists every click.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The board.
    pub size: Size,
    /// The mines on it.
    pub mines: usize,
    /// How the game stood after the last click.
    pub state: State,
    /// The 3BV: the fewest left clicks that clear the board.
    pub bbbv: usize,
    /// The chance of surviving all clicks after the first: the product of their safeties.
    pub luck: f64,
    /// Each click, in order.
    pub clicks: Vec<ReviewedClick>,
}

/// Reviews every click of `replay`. The default time limit applies to each click; one that is set applies to all.
pub fn review(replay: &Replay, options: &ReviewOptions, control: &Control) -> Result<Review> {
    let job = Job::new(control);
    job.stage("reviewing", replay.clicks() as u64);
    let meter = &mut Meter::new(&job, "the position");
    let (mut field, mut clicks) = (Minefield::with_layout(&replay.layout)?, Vec::<ReviewedClick>::new());
    // A safe cell stays safe, so the last count serves for as long as the clicks keep to its safe cells.
    let (mut solution, mut start) = (None::<Solution>, None);
    for made in &replay.moves {
        if made.is_click() {
            let Move { action, place: cell, milliseconds } = *made;
            let (is_chord, targets) = (action == Action::Chord, field.targets(cell, action == Action::Chord));
            let is_safe = |known: &Solution| targets.iter().all(|&place| known.probability(place) == Some(0.0));
            let seconds = milliseconds.saturating_sub(*start.get_or_insert(milliseconds)) as f64 / 1000.0;
            let mut click = ReviewedClick { cell, is_chord, seconds, risk: 0.0, verdict: Verdict::Safe, better: None };
            if clicks.is_empty() {
                click.verdict = Verdict::First;
            } else if !solution.as_ref().is_some_and(is_safe) {
                drop(solution.take());
                meter.release(meter.held());
                meter.start_step(DEFAULT_TIME_LIMIT);
                judge(&mut click, &targets, solution.insert(Solution::of(field.board(), meter)?), options, meter)?;
            }
            clicks.push(click);
            job.advance(1)?;
        }
        made.make(&mut field)?;
    }
    Ok(Review {
        size: replay.layout.size(),
        mines: replay.layout.required_mines()?,
        state: field.state(),
        bbbv: layout::bbbv(&replay.layout),
        luck: clicks.iter().map(|click| 1.0 - click.risk).product(),
        clicks,
    })
}

/// Completes a `click` that opens `targets`.
fn judge(
    click: &mut ReviewedClick,
    targets: &[Coordinates],
    solution: &mut Solution,
    options: &ReviewOptions,
    meter: &mut Meter,
) -> Result<()> {
    click.risk = solution.joint_risk(targets, meter)?;
    if click.risk == 0.0 {
        return Ok(());
    }
    let distance = |&(x, y): &Coordinates| x.abs_diff(click.cell.0).pow(2) + y.abs_diff(click.cell.1).pow(2);
    let safe_cell = solution.find(Finding::Safe).min_by_key(distance);
    click.verdict = match safe_cell {
        _ if click.risk == 1.0 => Verdict::Blunder,
        None => Verdict::Forced,
        Some(_) if is_fifty_fifty(click.risk, targets, solution, meter)? => Verdict::Early,
        Some(_) => Verdict::Needless,
    };
    let better = match safe_cell {
        Some(_) => safe_cell.filter(|_| click.verdict != Verdict::Early),
        None if options.advice => Some(advice_for(solution, &mut Adviser::default(), meter)?.cell),
        None => solution.counter.safest_cell(&solution.view).map(|cell| solution.view.coordinates(cell)),
    };
    let is_better = |&(place, risk): &(Coordinates, f64)| {
        risk < click.risk - ROUNDING_TOLERANCE || risk == 0.0 || options.advice && !targets.contains(&place)
    };
    click.better = better.and_then(|place| Some((place, solution.probability(place)?))).filter(is_better);
    Ok(())
}

/// Whether all the `risk` of `targets` is that of one unavoidable 50/50.
fn is_fifty_fifty(risk: f64, targets: &[Coordinates], solution: &mut Solution, meter: &mut Meter) -> Result<bool> {
    if (risk - 0.5).abs() > ROUNDING_TOLERANCE {
        return Ok(false);
    }
    let Solution { view, counter, .. } = solution;
    Ok(counter.cells_of_fifty_fifties(view, meter)?.iter().any(|cell| targets.contains(&view.coordinates(*cell))))
}
