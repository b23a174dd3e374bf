//! A game for a person or a bot to play.

use smallvec::{SmallVec, smallvec};

use super::layout::{self, numbered, reveal};
use super::rules::{Game, shuffle_mines};
use crate::error::bail;
use crate::mines::board::{Board, Cell};
use crate::random::Rng;
use crate::{Coordinates, Result};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Safe cells are still covered.
    Playing,
    /// Every safe cell is open.
    Won,
    /// A mine was opened.
    Lost,
}

/// A game in progress: hidden mines, and the position that the player sees.
///
/// ```
/// use boardcount::{Control, mines::{self, Game, Minefield, State}};
/// let game: Game = "beginner".parse()?;
/// let mut field = Minefield::new(&game, 7, 0)?;
/// field.open(game.first_click())?;
/// while field.state() == State::Playing {
///     field.open(mines::advise(field.board(), &Control::new())?.cell)?;
/// }
/// assert_eq!(u64::from(field.state() == State::Won), mines::play(&game, 1, 7, &Control::new())?.wins);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minefield {
    board: Board,
    mines: Mines,
    covered_safe_cells: usize,
    exploded: Option<Coordinates>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Mines {
    /// They wait for the first click, which they must avoid.
    Undealt {
        game: Game,
        seed: u64,
        index: u64,
    },
    Dealt(Board),
}

impl Minefield {
    /// Game `index`, from 0, of the series that [`play`](super::play) deals from `seed`.
    ///
    /// The mines are placed at the first [`open`](Self::open), which may be anywhere and follows the game's
    /// [`Start`](super::Start). If it is on [`Game::first_click`], they lie exactly as in `play`.
    pub fn new(game: &Game, seed: u64, index: u64) -> Result<Self> {
        let board = Board::new(game.size, game.mines)?;
        game.check_room(allowed_cells(game, &board, game.first_click()).count())?;
        let mines = Mines::Undealt { game: *game, seed, index };
        Ok(Self { board, mines, covered_safe_cells: game.size.area() - game.mines, exploded: None })
    }

    /// A game on `layout`, whose mines are the cells that are [`Cell::Mine`]. Even the first click may hit one.
    pub fn with_layout(layout: &Board) -> Result<Self> {
        let layout = numbered(layout)?;
        let covered_safe_cells = layout.size().area() - layout::mines(&layout).count();
        Ok(Self { board: layout.all_covered(), mines: Mines::Dealt(layout), covered_safe_cells, exploded: None })
    }

    /// What the player sees. After a loss, it is the position before the losing move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the mines are, once they are placed: each cell is a [`Cell::Mine`] or shows its number.
    pub fn layout(&self) -> Option<&Board> {
        match &self.mines {
            Mines::Undealt { .. } => None,
            Mines::Dealt(layout) => Some(layout),
        }
    }

    /// How the game stands.
    pub fn state(&self) -> State {
        match (self.exploded, self.covered_safe_cells) {
            (Some(_), _) => State::Lost,
            (None, 0) => State::Won,
            (None, _) => State::Playing,
        }
    }

    /// The mine that lost the game.
    pub fn exploded(&self) -> Option<Coordinates> {
        self.exploded
    }

    /// Opens a covered cell, and all around each zero that this shows. It leaves a flag or an open cell as it is.
    pub fn open(&mut self, place: Coordinates) -> Result<State> {
        self.check_move(place)?;
        self.open_all(&self.targets(place, false))
    }

    /// Opens the covered cells around a number that has as many flags beside it. Anywhere else it does nothing.
    pub fn chord(&mut self, place: Coordinates) -> Result<State> {
        self.check_move(place)?;
        self.open_all(&self.targets(place, true))
    }

    /// Puts a flag on a covered cell, or takes it off. It leaves an open cell as it is.
    pub fn flag(&mut self, place: Coordinates) -> Result<()> {
        self.check_move(place)?;
        match self.board.get(place) {
            Some(Cell::Covered) => self.board.set(place, Cell::Flag),
            Some(Cell::Flag) => self.board.set(place, Cell::Covered),
            _ => Ok(()),
        }
    }

    fn check_move(&self, place: Coordinates) -> Result<()> {
        match self.state() {
            State::Playing => self.board.index(place).map(drop),
            State::Won => bail!(Illegal, "the game is over: it is won"),
            State::Lost => bail!(Illegal, "the game is over: it is lost"),
        }
    }

    /// The cells that a click or a chord at `place` would open, before any zero opens more.
    pub(in crate::mines) fn targets(&self, place: Coordinates, is_chord: bool) -> SmallVec<[Coordinates; 8]> {
        let around = |kind| self.board.around(place).filter(move |&near| self.board.get(near) == Some(kind));
        match (self.board.get(place), is_chord) {
            (Some(Cell::Covered), false) => smallvec![place],
            (Some(Cell::Revealed(number)), true) if around(Cell::Flag).count() == usize::from(number) => {
                around(Cell::Covered).collect()
            }
            _ => SmallVec::new(),
        }
    }

    fn open_all(&mut self, places: &[Coordinates]) -> Result<State> {
        if let (Mines::Undealt { game, seed, index }, &[first_click]) = (&self.mines, places) {
            let mut cells: Vec<u32> = allowed_cells(game, &self.board, first_click).collect();
            game.check_room(cells.len())?;
            let mines = shuffle_mines(&mut cells, game.mines, &mut Rng::for_item(*seed, *index));
            let place = |&cell: &u32| (cell as usize % game.size.width, cell as usize / game.size.width);
            self.mines = Mines::Dealt(layout::from_mines(game.size, mines.iter().map(place))?);
        }
        if let Mines::Dealt(layout) = &self.mines {
            self.exploded = places.iter().copied().find(|&place| layout.get(place) == Some(Cell::Mine));
            for &place in places.iter().filter(|_| self.exploded.is_none()) {
                self.covered_safe_cells -= reveal(&mut self.board, layout, place);
            }
        }
        Ok(self.state())
    }
}

/// The indices of the cells that may hold a mine after `first_click`, in reading order.
fn allowed_cells(game: &Game, board: &Board, (x, y): Coordinates) -> impl Iterator<Item = u32> + use<> {
    let reach = usize::from(game.start.clears_neighbours());
    let is_allowed =
        move |((other_x, other_y), _): &(Coordinates, u32)| other_x.abs_diff(x).max(other_y.abs_diff(y)) > reach;
    board.places().zip(0..).filter(is_allowed).map(|(_, index)| index)
}
