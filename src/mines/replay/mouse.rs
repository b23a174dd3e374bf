//! Turns the events of a mouse into moves, as the classic game does.

use rustc_hash::FxHashSet;

use super::{Action, Move, Replay};
use crate::mines::board::{Board, Cell};
use crate::mines::game::{Minefield, State, layout};
use crate::{Coordinates, Result};

/// The side of a cell in the classic game, in pixels.
pub(super) const CLASSIC_CELL: u8 = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Button {
    Left,
    Right,
    Middle,
}

/// What a file says of its game, apart from the layout and the events.
#[derive(Default)]
pub(super) struct Claims {
    /// The mode of play, as RMV and EVF number them.
    pub mode: usize,
    pub bbbv: Option<usize>,
    pub is_won: bool,
}

pub(super) struct Mouse {
    replay: Replay,
    field: Minefield,
    cell_size: i64,
    /// Whether a right click on a flag leaves a question mark, and the cells that have one.
    has_question_marks: bool,
    question_marks: FxHashSet<Coordinates>,
    is_down: [bool; 3],
    /// Whether the left button is still down from a chord, so that its release opens nothing.
    is_left_spent: bool,
    /// Where the pointer is, in pixels from the board's top left corner.
    pub pointer: [i64; 2],
    pub milliseconds: u64,
}

impl Mouse {
    /// A mouse over a covered board. The cells are `cell_size` pixels wide, which is not 0.
    pub fn new(layout: Board, cell_size: u8, has_question_marks: bool) -> Result<Self> {
        Ok(Self {
            field: Minefield::with_layout(&layout)?,
            replay: Replay::of_layout(layout, None),
            cell_size: cell_size.into(),
            has_question_marks,
            question_marks: FxHashSet::default(),
            is_down: [false; 3],
            is_left_spent: false,
            pointer: [0; 2],
            milliseconds: 0,
        })
    }

    /// The cell under the pointer, which may be beyond the right or the bottom edge.
    pub fn place(&self) -> Option<Coordinates> {
        let [x, y] = self.pointer.map(|pixels| usize::try_from(pixels.div_euclid(self.cell_size)).ok());
        x.zip(y)
    }

    pub fn is_game_over(&self) -> bool {
        self.field.state() != State::Playing
    }

    pub fn is_down(&self, button: Button) -> bool {
        self.is_down[button as usize]
    }

    /// Presses or releases `button`. A release needs no press, since files leave out those before the first click.
    pub fn set(&mut self, button: Button, is_down: bool) -> Result<()> {
        let was_chording = self.is_down(Button::Left) && self.is_down(Button::Right);
        self.is_down[button as usize] = is_down;
        let action = match (button, is_down) {
            (Button::Right, true) if !self.is_down(Button::Left) => Some(Action::Flag),
            (_, true) => None,
            (Button::Middle, false) => Some(Action::Chord),
            (_, false) if was_chording => Some(Action::Chord),
            (Button::Left, false) if !self.is_left_spent => Some(Action::Open),
            (_, false) => None,
        };
        self.is_left_spent = button != Button::Left && (self.is_left_spent || was_chording && !is_down);
        action.zip(self.place()).map_or(Ok(()), |(action, place)| self.act(action, place))
    }

    /// Follows one of the codes that RMV and EVF share: 1 moves, and 2 to 7 press and release each button in turn.
    pub fn follow_code(&mut self, code: u8) -> Result<()> {
        match code {
            2 | 3 => self.set(Button::Left, code == 2),
            4 | 5 => self.set(Button::Right, code == 4),
            6 | 7 => self.set(Button::Middle, code == 6),
            _ => Ok(()),
        }
    }

    /// Makes a move, and records it if it changes the board.
    pub fn act(&mut self, action: Action, place: Coordinates) -> Result<()> {
        let changes_board = match (action, self.field.board().get(place)) {
            (Action::Flag, Some(Cell::Flag)) => {
                self.question_marks.extend(self.has_question_marks.then_some(place));
                true
            }
            (Action::Flag, cell) => cell == Some(Cell::Covered) && !self.question_marks.remove(&place),
            _ => !self.field.targets(place, action == Action::Chord).is_empty(),
        };
        if changes_board && !self.is_game_over() {
            let made = Move { action, place, milliseconds: self.milliseconds };
            made.make(&mut self.field)?;
            self.replay.moves.push(made);
        }
        Ok(())
    }

    /// The replay, with a warning for each of `claims` that gives reason for doubt.
    pub fn finish(mut self, claims: Claims) -> Replay {
        let bbbv = layout::bbbv(&self.replay.layout);
        let warnings = [
            (5..=10).contains(&claims.mode).then(|| {
                "its mode of play avoids guesses or moves mines, but the risks assume a random layout".to_owned()
            }),
            (claims.mode > 10)
                .then(|| "its mode of play has other rules, but it was played by the classic ones".into()),
            claims.bbbv.filter(|&claimed| claimed != bbbv).map(|claimed| {
                format!("the file gives a 3BV of {claimed}, but its mines give {bbbv}: it may be damaged")
            }),
            (claims.is_won && self.field.state() != State::Won)
                .then(|| "the file records a win, but its clicks do not clear the board: it may be damaged".into()),
        ];
        self.replay.warnings.extend(warnings.into_iter().flatten());
        self.replay
    }
}
