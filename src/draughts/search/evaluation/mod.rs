//! The value of a quiet position: a sum of trained weights.
//!
//! Most terms are patterns of men, looked up in tables that both colours share by turning the board. Each weight has
//! an opening and an endgame value, blended by how far the men still have to go. A factor for the balance of material
//! then shrinks the leads that seldom win.

mod embedded;
mod neighbours;
mod tally;
mod terms;
mod weights;

use super::score::{MAN, MAX_EVALUATION};
use crate::draughts::bits::Bit;
use crate::draughts::game::{Game, GameKey, with_spec};
use crate::draughts::position::{BitMove, Position};
use crate::draughts::spec::Spec;
use crate::draughts::{Board, Cell, Colour, Lines, Piece, Variant};
use crate::error::bail;
use crate::{Result, Size};
use neighbours::Neighbourhood;
pub(super) use tally::Tally;
use tally::lane;
pub use weights::{Shape, Weights};

const SIDES: [(Colour, i32); 2] = [(Colour::White, 1), (Colour::Black, -1)];
const OPENING: i32 = 256;

/// What an evaluation sees in a position, from White's side. A trainer fits [`Weights`] to these.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The index of each weight that applies, and how often it counts.
    pub counts: Vec<(u32, i32)>,
    /// From 1 in the opening to 0 when no men are left.
    pub phase: f32,
    /// The index of the scale that applies if the sum favours White, and if it favours Black.
    pub scales: [usize; 2],
}

/// [`Weights`] laid over the board of one variant.
///
/// ```
/// use boardcount::draughts::search::{Evaluation, Weights};
/// use boardcount::draughts::{Board, Variant};
/// let variant = Variant::default();
/// let evaluation = Evaluation::new(variant, Weights::embedded(&variant)?)?;
/// assert!(evaluation.men(&Board::from_fen(variant, "W:W31-50:B1-17")?)? > 1.0);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evaluation {
    game: GameKey,
    weights: Weights,
    /// By bit, then colour, then whether the piece is a king.
    tallies: Vec<[[Tally; 2]; 2]>,
    /// By bit, then colour.
    neighbourhoods: Vec<[Neighbourhood; 2]>,
    cells: Vec<Cell>,
    /// The phase of one row to go, times 65536.
    phase_per_row: i32,
}

impl Evaluation {
    /// Fails if the shape of `weights` does not fit the board.
    pub fn new(variant: Variant, weights: Weights) -> Result<Self> {
        Self::for_game(&Game::new(variant, 0)?, weights)
    }

    pub(super) fn for_game(game: &Game, weights: Weights) -> Result<Self> {
        let (variant, grid) = (game.variant, &game.grid);
        let has_windows =
            variant.rules.lines != Lines::Orthogonal && [Size::new(8, 8), Size::new(10, 10)].contains(&variant.size);
        if weights.shape != Shape::Neighbours && !has_windows {
            bail!(InvalidArgument, "window weights do not fit {} on {}", variant.name, variant.size);
        }
        let mut tallies = vec![[[Tally::default(); 2]; 2]; game.width()];
        let mut neighbourhoods = vec![[Neighbourhood::default(); 2]; game.width()];
        let mut cells = vec![(0, 0); game.width()];
        for square in grid.squares() {
            let bit = usize::from(game.bit(square));
            let tally = |colour, is_king| Tally::of(grid, weights.shape, square, Piece { colour, is_king });
            tallies[bit] = SIDES.map(|(side, _)| [tally(side, false), tally(side, true)]);
            neighbourhoods[bit] = SIDES.map(|(side, _)| Neighbourhood::new(game, square, side));
            cells[bit] = grid.cell(square);
        }
        let start = grid.starting_squares(variant.start, Colour::White);
        let rows_at_start = 2 * start.map(|square| grid.advance(Colour::Black, square)).sum::<usize>();
        let phase_per_row = (OPENING << 16) / rows_at_start.max(1) as i32;
        Ok(Self { game: game.key(), weights, tallies, neighbourhoods, cells, phase_per_row })
    }

    /// Whether this was made for the variant and the bit layout of `game`.
    pub(super) fn fits(&self, game: &Game) -> bool {
        self.game == game.key()
    }

    fn check(&self, board: &Board) -> Result<()> {
        if !self.fits(&board.game) {
            bail!(InvalidArgument, "the evaluation was made for another variant or layout than the board's");
        }
        Ok(())
    }

    /// The value of `board` for its mover, in men, with no regard to captures.
    pub fn men(&self, board: &Board) -> Result<f64> {
        self.check(board)?;
        let value = with_spec!(board.game, spec => {
            let position = board.position(spec);
            self.value(spec, &position, &self.tally(&position))
        });
        Ok(f64::from(value) / f64::from(MAN))
    }

    /// The terms of `board`.
    pub fn terms(&self, board: &Board) -> Result<Terms> {
        self.check(board)?;
        let mut counts = Vec::new();
        let tally = with_spec!(board.game, spec => {
            let position = board.position(spec);
            let tally = self.tally(&position);
            self.for_each_term(spec, &position, &tally, |index, count| counts.push((index as u32, count)));
            tally
        });
        counts.retain(|(_, count)| *count != 0);
        let scales = [0, 1].map(|leader| scale_index(&tally, leader));
        Ok(Terms { counts, phase: self.phase(&tally) as f32 / OPENING as f32, scales })
    }

    #[inline(always)]
    fn piece(&self, bit: Bit, side: Colour, is_king: bool) -> &Tally {
        &self.tallies[usize::from(bit)][side as usize][usize::from(is_king)]
    }

    pub(super) fn tally<const N: usize>(&self, position: &Position<N>) -> Tally {
        let mut tally = Tally::default();
        for (side, _) in SIDES {
            for bit in position.pieces(side).bits() {
                tally.add(1, self.piece(bit, side, position.kings.has(bit)));
            }
        }
        tally
    }

    /// The tally after `played`, from that of `position`.
    #[inline(always)]
    pub(super) fn after<const N: usize>(&self, mut tally: Tally, position: &Position<N>, played: &BitMove<N>) -> Tally {
        let is_king = position.kings.has(played.from);
        tally.add(-1, self.piece(played.from, position.mover, is_king));
        tally.add(1, self.piece(played.to, position.mover, is_king | played.crowns));
        for bit in played.captured.bits() {
            tally.add(-1, self.piece(bit, position.mover.opponent(), position.kings.has(bit)));
        }
        tally
    }

    #[inline(always)]
    fn phase(&self, tally: &Tally) -> i32 {
        ((i64::from(tally.get(lane::ROWS_TO_GO)) * i64::from(self.phase_per_row)) >> 16).min(OPENING.into()) as i32
    }

    /// How many moves each side's men have left in them, roughly.
    pub(super) fn rows_to_go(tally: &Tally) -> u32 {
        tally.get(lane::ROWS_TO_GO) as u32 / 2
    }

    /// The score of `position` for its mover.
    #[inline]
    pub(super) fn value<const N: usize>(&self, spec: &Spec<N>, position: &Position<N>, tally: &Tally) -> i32 {
        let (mut opening, mut endgame) = (0, 0);
        let pairs = &self.weights.pairs[..];
        self.for_each_term(spec, position, tally, |index, count| {
            opening += i32::from(pairs[index][0]) * count;
            endgame += i32::from(pairs[index][1]) * count;
        });
        let phase = self.phase(tally);
        let sum = i64::from(opening) * i64::from(phase) + i64::from(endgame) * i64::from(OPENING - phase);
        let scaled = sum * i64::from(self.weights.scales[scale_index(tally, usize::from(sum < 0))]) * i64::from(MAN);
        let one = i64::from(OPENING) * i64::from(Weights::UNIT_SCALE) * i64::from(Weights::MAN);
        let score = (scaled / one).clamp((-MAX_EVALUATION).into(), MAX_EVALUATION.into()) as i32;
        if position.mover == Colour::White { score } else { -score }
    }
}

/// The men, up to 7, and the kings, up to 3, of the `leader` and then of the other side.
#[inline(always)]
fn scale_index(tally: &Tally, leader: usize) -> usize {
    let army =
        |side| (tally.get(lane::MEN_PAIR + side).min(7) * 4 + tally.get(lane::KINGS_PAIR + side).min(3)) as usize;
    army(leader) * 32 + army(1 - leader)
}
