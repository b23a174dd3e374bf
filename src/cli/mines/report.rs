//! The parts of a report that several commands share.

use boardcount::Result;
use boardcount::mines::{Point, Points, Solution};

use crate::cli::session::Session;

/// The exact count in decimal, unless it alone is over budget.
pub fn layouts_within_budget(solution: &Solution, session: &Session) -> Result<Option<String>> {
    match solution.layouts(&session.control()) {
        Ok(layouts) => Ok(Some(layouts.to_string())),
        Err(error) if error.is_over_budget() => {
            session.tell(format_args!("note: the exact number of layouts is left out: {error}"));
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// A line that lists `cells`, if there are any.
pub fn listed(title: &str, cells: &[Point]) -> Option<String> {
    (!cells.is_empty()).then(|| format!("{title}: {}", Points(cells)))
}

pub fn flag_warnings(solution: &Solution) -> impl Iterator<Item = String> {
    let wrong = listed("Wrong flags, on safe cells", &solution.wrong_flags());
    wrong.into_iter().chain(listed("Unproven flags, counted as covered", &solution.unproven_flags()))
}
