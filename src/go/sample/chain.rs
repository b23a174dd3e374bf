//! Sampling by coupling from the past (Propp and Wilson, 1996), with a bounding chain (Huber, 1998).
//!
//! In a round, each free point is offered a random colour, and takes it unless that kills a group. Such rounds keep
//! the uniform distribution. The chain follows all legal positions at once, by holding for each point the set of
//! colours that it may have. If the last so many rounds leave one colour everywhere, then endlessly many rounds before
//! them would have ended in the same position, which is therefore exactly uniform. If not, earlier rounds are added.
//!
//! Few offers depend on a point that is in doubt, unless fixed stones are short of liberties. So the doubt dies out
//! in a number of rounds that is logarithmic in the area.

use super::dice::Dice;
use crate::Result;
use crate::go::{Board, Point};
use crate::runtime::Job;

/// The colours that a point may have. A point off the board has none.
type Colours = u8;

const EMPTY: Colours = 1;
const BLACK: Colours = 2;
const WHITE: Colours = 4;
const STONE: Colours = BLACK | WHITE;
/// In the order of [`Point::COLOURS`].
const COLOURS: [Colours; 3] = [EMPTY, BLACK, WHITE];

/// A draw starts with this many more rounds than the trial took, so that it seldom has to start again.
const SPARE_ROUNDS: usize = 1;

/// Which of the positions that the sets allow a claim is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Surely,
    Possibly,
}

impl Holds {
    /// Whether a point with `colours` has one of `wanted`.
    #[inline(always)]
    fn has(self, colours: Colours, wanted: Colours) -> bool {
        (colours & wanted != 0) & (self == Self::Possibly || colours & !wanted == 0)
    }

    fn opposite(self) -> Self {
        if self == Self::Surely { Self::Possibly } else { Self::Surely }
    }
}

pub(super) struct Chain {
    /// Row by row, with a point off the board after each row, and a row of them above and below.
    grid: Vec<Colours>,
    stride: usize,
    /// The places of the free points in the grid.
    free: Vec<u32>,
    /// The stones that the current search has reached, as a list and by place.
    group: Vec<usize>,
    is_in_group: Vec<bool>,
}

impl Chain {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let stride = size.width + 1;
        let (mut grid, mut free) = (vec![0; stride * (size.height + 2)], Vec::new());
        for (index, point) in board.points().iter().enumerate() {
            let (x, y) = board.place(index);
            let place = (y + 1) * stride + x;
            grid[place] = Point::COLOURS.iter().position(|colour| colour == point).map_or(0, |colour| COLOURS[colour]);
            free.extend((*point == Point::Free).then_some(place as u32));
        }
        Self { is_in_group: vec![false; grid.len()], grid, stride, free, group: Vec::new() }
    }

    /// The rounds with which draws should start, or `None` if doubt is left after `most_rounds`.
    pub fn trial(&mut self, job: &Job, dice: &mut Dice, most_rounds: usize) -> Result<Option<usize>> {
        self.forget();
        for rounds in 1..=most_rounds {
            self.round(job, dice.seed())?;
            if self.is_certain() {
                return Ok(Some(rounds + SPARE_ROUNDS));
            }
        }
        Ok(None)
    }

    /// Colours the free points in `position`. It never gives up, which would favour the positions that come quickly.
    pub fn draw(&mut self, job: &Job, dice: &mut Dice, mut rounds: usize, position: &mut Board) -> Result<()> {
        // The latest round first.
        let mut seeds = Vec::new();
        loop {
            seeds.resize_with(rounds, || dice.seed());
            self.forget();
            seeds.iter().rev().try_for_each(|seed| self.round(job, *seed))?;
            if self.is_certain() {
                break;
            }
            rounds *= 2;
        }
        let free_points = position.points_mut().iter_mut().filter(|point| **point == Point::Free);
        for (point, place) in free_points.zip(&self.free) {
            *point = Point::COLOURS[self.grid[*place as usize].trailing_zeros() as usize];
        }
        Ok(())
    }

    fn forget(&mut self) {
        self.free.iter().for_each(|place| self.grid[*place as usize] = EMPTY | STONE);
    }

    fn is_certain(&self) -> bool {
        self.free.iter().all(|place| self.grid[*place as usize].is_power_of_two())
    }

    fn round(&mut self, job: &Job, seed: u64) -> Result<()> {
        let mut dice = Dice::new(seed);
        for index in 0..self.free.len() {
            self.offer(self.free[index] as usize, COLOURS[dice.below(3) as usize]);
        }
        job.check()
    }

    fn offer(&mut self, place: usize, colour: Colours) {
        let old = std::mem::replace(&mut self.grid[place], colour);
        if colour == EMPTY || colour == old || self.is_harmless(place, Holds::Surely) {
            return;
        }
        self.grid[place] = if self.is_harmless(place, Holds::Possibly) { old | colour } else { old };
    }

    /// Whether the new stone at `place` leaves a liberty to its own group and to the enemy groups next to it.
    #[inline(always)]
    fn is_harmless(&mut self, place: usize, holds: Holds) -> bool {
        let (colour, enemy) = (self.grid[place], self.grid[place] ^ STONE);
        let mut is_harmless = self.is_alive(place, colour, holds);
        for neighbour in self.neighbours(place) {
            let is_enemy = holds.opposite().has(self.grid[neighbour], enemy);
            is_harmless = is_harmless && (!is_enemy || self.is_alive(neighbour, enemy, holds));
        }
        is_harmless
    }

    /// Whether a stone of `colour` at `place` has a liberty.
    #[inline(always)]
    fn is_alive(&mut self, place: usize, colour: Colours, holds: Holds) -> bool {
        self.touches_liberty(place, holds) || self.group_has_liberty(place, colour, holds)
    }

    #[inline(always)]
    fn touches_liberty(&self, place: usize, holds: Holds) -> bool {
        self.neighbours(place).into_iter().fold(false, |found, next| found | holds.has(self.grid[next], EMPTY))
    }

    /// Searches outward from `start`. A point that is a friend or else empty carries the search on in either case.
    fn group_has_liberty(&mut self, start: usize, colour: Colours, holds: Holds) -> bool {
        self.group.push(start);
        self.is_in_group[start] = true;
        let mut searched = 0;
        while let Some(&stone) = self.group.get(searched)
            && !self.touches_liberty(stone, holds)
        {
            for neighbour in self.neighbours(stone) {
                if holds.has(self.grid[neighbour], colour | EMPTY) && !self.is_in_group[neighbour] {
                    self.is_in_group[neighbour] = true;
                    self.group.push(neighbour);
                }
            }
            searched += 1;
        }
        let has_liberty = searched < self.group.len();
        self.group.drain(..).for_each(|stone| self.is_in_group[stone] = false);
        has_liberty
    }

    #[inline(always)]
    fn neighbours(&self, place: usize) -> [usize; 4] {
        [place - 1, place + 1, place - self.stride, place + self.stride]
    }
}
