//! Refusals past the budgets, and cancelling.

use std::ops::ControlFlow;
use std::time::Duration;

use boardcount::mines::{self, Board};
use boardcount::{Bytes, CancelToken, Control, ErrorKind};

use crate::corpus::{board_of, records};

pub fn hard(id: &str) -> Board {
    board_of(&records("hard.jsonl").into_iter().find(|record| record["id"] == id).unwrap())
}

fn failure(control: Control) -> ErrorKind {
    mines::solve(&hard("lattice-41x41"), &control).unwrap_err().kind()
}

#[test]
fn each_budget_stops_a_count() {
    assert_eq!(failure(Control::new().with_memory(Bytes(2 << 20))), ErrorKind::OutOfMemory);
    assert_eq!(failure(Control::new().with_time_limit(Duration::from_millis(20))), ErrorKind::OutOfTime);
    assert_eq!(failure(Control::new().with_progress(|_| ControlFlow::Break(()))), ErrorKind::Cancelled);
}

#[test]
fn a_cancelled_question_leaves_the_solution_whole() {
    let mut solution = mines::solve(&hard("lattice-15x15"), &Control::new()).unwrap();
    let before: Vec<_> = solution.probabilities().collect();
    let numbers = solution.numbers((6, 6), &Control::new()).unwrap();
    let hurried = Control::new().with_time_limit(Duration::from_millis(5));
    assert_eq!(solution.dead_cells(&hurried).unwrap_err().kind(), ErrorKind::OutOfTime);
    let token = CancelToken::new();
    token.cancel();
    assert_eq!(solution.numbers((6, 6), &Control::new().with_cancel(token)).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(solution.probabilities().eq(before));
    assert_eq!(solution.numbers((6, 6), &Control::new()).unwrap(), numbers);
}
