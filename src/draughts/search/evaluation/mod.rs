//! The static evaluation: a linear function of a position's features, which a `network` may correct.
//!
//! Most features are patterns of men, as in Buro's Logistello and Letouzey's Scan. A pattern's contents index a table
//! of weights, which both colours share by turning the board. The evaluation is tapered: each weight has an opening and
//! an endgame value, blended by the *phase*, which is how far the men still have to go. A *scale factor* for the
//! balance of material then shrinks the leads that seldom win.

mod accumulator;
mod embedded;
mod features;
mod neighbours;
mod network;
mod network_trainer;
mod piece_sets;
mod rectangles;
mod trainer;
mod weights;

use super::score::{MAN, MAX_EVALUATION};
use crate::Coordinates;
use crate::draughts::bits::Bit;
use crate::draughts::movegen::{BitMove, BitPosition, CompiledKey, CompiledVariant, Spec, with_spec};
use crate::draughts::{Board, Colour, Piece, Variant};
use crate::error::bail;
use crate::{Result, SimdLevel};
pub(super) use accumulator::Accumulator;
use accumulator::lane;
use neighbours::{Neighbourhood, NeighbourhoodSums};
use network::{HiddenSums, InputRows};
pub use network_trainer::{NetworkInput, NetworkTrainer};
use piece_sets::PieceSets;
pub use trainer::Trainer;
pub use weights::{Patterns, Weights};

/// Each side, with the sign that its features have.
const SIDES: [(Colour, i32); 2] = [(Colour::White, 1), (Colour::Black, -1)];
/// The phase of the start position. It falls to 0 when no men are left.
const OPENING: i32 = 256;
/// A network has seen only wins beyond this lead, and cannot tell them apart. There the linear score shows the way on.
const DECISIVE_LEAD: i32 = 4 * MAN;
/// The scale factors tell apart up to so many men, and so many kings, of each side.
const SCALED_MEN: i32 = 7;
const SCALED_KINGS: i32 = 3;
const SCALED_MATERIALS: usize = ((SCALED_MEN + 1) * (SCALED_KINGS + 1)) as usize;

/// What an evaluation sees in a position, from White's side. A [`Trainer`] fits [`Weights`] to these.
#[derive(Clone, Debug)]
pub struct Features {
    patterns: Patterns,
    /// The index of each weight that applies, and how often it counts.
    counts: Vec<(u32, i32)>,
    /// From 1 in the opening to 0 when no men are left.
    phase: f32,
    /// The index of the scale factor that applies if the sum favours White, and if it favours Black.
    scales: [usize; 2],
}

/// A score that is to be compared with a bound.
pub(super) enum Estimate {
    Exact(i32),
    /// A rough score, which is far from the bound.
    Far(i32),
}

/// What one thread keeps of its last evaluation, since the next position seldom differs in more than a few pieces.
pub(super) struct LastSums<const N: usize> {
    hidden: HiddenSums<N>,
    neighbourhoods: NeighbourhoodSums<N>,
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
    /// The variant and the bit layout that this is for.
    key: CompiledKey,
    weights: Weights,
    /// What a piece adds to the accumulator: by its bit, then its colour, then whether it is a king.
    contributions: Vec<[[Accumulator; 2]; 2]>,
    has_middle_rectangles: bool,
    /// The neighbours of a man: by its bit, then its colour.
    neighbourhoods: Vec<[Neighbourhood; 2]>,
    /// The column and row of each bit.
    coordinates: Vec<Coordinates>,
    /// It is empty without a network.
    input_rows: InputRows,
    /// What each row that a man has to go adds to the phase, times 65536.
    phase_per_row: i32,
}

impl Evaluation {
    /// Fails if the patterns or the network of `weights` do not fit the board.
    pub fn new(variant: Variant, weights: Weights) -> Result<Self> {
        Self::for_compiled(&CompiledVariant::new(variant, 0)?, weights)
    }

    pub(super) fn for_compiled(compiled: &CompiledVariant, weights: Weights) -> Result<Self> {
        let (variant, grid) = (compiled.variant, &compiled.grid);
        let rectangles = rectangles::count(&variant);
        if weights.patterns != Patterns::Neighbours && rectangles == 0 {
            bail!(InvalidArgument, "rectangle weights do not fit {} on {}", variant.name, variant.size);
        }
        if weights.network.as_ref().is_some_and(|network| !network.dimensions.fit(grid)) {
            bail!(InvalidArgument, "the network of these weights does not fit {} on {}", variant.name, variant.size);
        }
        let input_rows = weights.network.as_ref().map(|network| network.input_rows(compiled)).unwrap_or_default();
        let mut contributions = vec![[[Accumulator::default(); 2]; 2]; compiled.bit_count()];
        let mut neighbourhoods = vec![[Neighbourhood::default(); 2]; compiled.bit_count()];
        let mut coordinates = vec![(0, 0); compiled.bit_count()];
        for square in grid.squares() {
            let bit = usize::from(compiled.bit(square));
            let contribution =
                |colour, is_king| Accumulator::of(grid, weights.patterns, square, Piece { colour, is_king });
            contributions[bit] = SIDES.map(|(side, _)| [contribution(side, false), contribution(side, true)]);
            neighbourhoods[bit] = SIDES.map(|(side, _)| Neighbourhood::new(compiled, square, side));
            coordinates[bit] = grid.coordinates(square);
        }
        let start = grid.starting_squares(variant.start, Colour::White);
        let rows_at_start = 2 * start.map(|square| grid.advance(Colour::Black, square)).sum::<usize>();
        let phase_per_row = (OPENING << 16) / rows_at_start.max(1) as i32;
        let (key, has_middle_rectangles) = (compiled.key(), rectangles > Patterns::RECTANGLE_TABLES);
        Ok(Self {
            key,
            weights,
            contributions,
            has_middle_rectangles,
            neighbourhoods,
            coordinates,
            input_rows,
            phase_per_row,
        })
    }

    /// Whether this was made for the variant and the bit layout of `compiled`.
    pub(super) fn fits(&self, compiled: &CompiledVariant) -> bool {
        self.key == compiled.key()
    }

    fn require_fit(&self, board: &Board) -> Result<()> {
        if !self.fits(&board.game.compiled) {
            bail!(InvalidArgument, "the evaluation was made for another variant or layout than the board's");
        }
        Ok(())
    }

    /// The score of `board` for the side to move, in men, with no regard to captures.
    pub fn men(&self, board: &Board) -> Result<f64> {
        Ok(f64::from(self.hundredths(board)?) / f64::from(MAN))
    }

    fn hundredths(&self, board: &Board) -> Result<i32> {
        self.require_fit(board)?;
        Ok(with_spec!(board.game.compiled, spec => {
            let position = board.game.bit_position(spec);
            self.score(spec, &position, &self.accumulator(&position), &mut self.last_sums(SimdLevel::Baseline))
        }))
    }

    /// What a thread hands to each call of [`score`](Self::score).
    pub(super) fn last_sums<const N: usize>(&self, level: SimdLevel) -> LastSums<N> {
        let hidden = HiddenSums::new(self.weights.network.as_ref(), level.token());
        LastSums { hidden, neighbourhoods: NeighbourhoodSums::OF_EMPTY_BOARD }
    }

    /// The features of `board`.
    pub fn features(&self, board: &Board) -> Result<Features> {
        self.require_fit(board)?;
        let mut counts = Vec::new();
        let accumulator = with_spec!(board.game.compiled, spec => {
            let position = board.game.bit_position(spec);
            let accumulator = self.accumulator(&position);
            let mut visit = |index, count| counts.push((index as u32, count));
            self.for_each_feature(spec, &position, &accumulator, &mut visit);
            if self.weights.patterns == Patterns::Neighbours {
                self.for_each_neighbourhood(&PieceSets::of(&position), spec.squares, visit);
            }
            accumulator
        });
        counts.retain(|(_, count)| *count != 0);
        let scales = [0, 1].map(|leader| scale_index(&accumulator, leader));
        Ok(Features {
            patterns: self.weights.patterns,
            counts,
            phase: self.phase(&accumulator) as f32 / OPENING as f32,
            scales,
        })
    }

    #[inline(always)]
    fn contribution(&self, bit: Bit, side: Colour, is_king: bool) -> &Accumulator {
        &self.contributions[usize::from(bit)][side as usize][usize::from(is_king)]
    }

    /// The accumulator of `position`, computed from all of its pieces.
    pub(super) fn accumulator<const N: usize>(&self, position: &BitPosition<N>) -> Accumulator {
        let mut accumulator = Accumulator::default();
        for (side, _) in SIDES {
            for bit in position.pieces(side).bits() {
                accumulator.add(1, self.contribution(bit, side, position.kings.has(bit)));
            }
        }
        accumulator
    }

    /// The accumulator after `played`, from that of `position`.
    #[inline(always)]
    pub(super) fn after<const N: usize>(
        &self,
        mut accumulator: Accumulator,
        position: &BitPosition<N>,
        played: &BitMove<N>,
    ) -> Accumulator {
        let is_king = position.kings.has(played.from);
        accumulator.add(-1, self.contribution(played.from, position.mover, is_king));
        accumulator.add(1, self.contribution(played.to, position.mover, is_king | played.crowns));
        for bit in played.captured.bits() {
            accumulator.add(-1, self.contribution(bit, position.mover.opponent(), position.kings.has(bit)));
        }
        accumulator
    }

    #[inline(always)]
    fn phase(&self, accumulator: &Accumulator) -> i32 {
        ((i64::from(accumulator.get(lane::ROWS_TO_GO)) * i64::from(self.phase_per_row)) >> 16).min(OPENING.into())
            as i32
    }

    /// The score of `position` for the side to move.
    #[inline]
    pub(super) fn score<const N: usize>(
        &self,
        spec: &Spec<N>,
        position: &BitPosition<N>,
        accumulator: &Accumulator,
        last: &mut LastSums<N>,
    ) -> i32 {
        self.corrected(self.linear_score(spec, position, accumulator, last), (position, accumulator), last)
    }

    /// Lazy evaluation: as [`score`](Self::score), but without the network if that is unlikely to bring the score to the
    /// other side of `beta`. Only where there is no king are its corrections small.
    #[inline]
    pub(super) fn estimate<const N: usize>(
        &self,
        spec: &Spec<N>,
        (position, accumulator): (&BitPosition<N>, &Accumulator),
        last: &mut LastSums<N>,
        beta: i32,
    ) -> Estimate {
        const MARGIN: i32 = MAN / 2;
        let linear = self.linear_score(spec, position, accumulator, last);
        if self.weights.network.is_some() && !position.kings.any() && (linear - beta).abs() >= MARGIN {
            return Estimate::Far(linear - (linear - beta).signum() * MARGIN / 2);
        }
        Estimate::Exact(self.corrected(linear, (position, accumulator), last))
    }

    /// The score `linear` as the network corrects it.
    #[inline(always)]
    fn corrected<const N: usize>(
        &self,
        linear: i32,
        (position, accumulator): (&BitPosition<N>, &Accumulator),
        last: &mut LastSums<N>,
    ) -> i32 {
        let Some(network) = &self.weights.network else { return linear };
        let score = network.score((&self.input_rows, &mut last.hidden), position, accumulator.pieces(), linear);
        if score.abs() < DECISIVE_LEAD {
            return score;
        }
        let sign = score.signum();
        sign * (DECISIVE_LEAD + (sign * linear).max(0) / 2)
    }

    /// The score without the network.
    #[inline(always)]
    pub(super) fn linear_score<const N: usize>(
        &self,
        spec: &Spec<N>,
        position: &BitPosition<N>,
        accumulator: &Accumulator,
        last: &mut LastSums<N>,
    ) -> i32 {
        let [mut opening, mut endgame] = match self.weights.patterns {
            Patterns::Neighbours => self.neighbourhood_sums(position, &mut last.neighbourhoods),
            _ => [0; 2],
        };
        let pairs = &self.weights.pairs[..];
        // This one check spares a bounds check for each scalar feature.
        assert!(pairs.len() >= Patterns::SCALAR_WEIGHTS);
        self.for_each_feature(spec, position, accumulator, |index, count| {
            opening += i32::from(pairs[index][0]) * count;
            endgame += i32::from(pairs[index][1]) * count;
        });
        let phase = self.phase(accumulator);
        let sum = i64::from(opening) * i64::from(phase) + i64::from(endgame) * i64::from(OPENING - phase);
        let scaled =
            sum * i64::from(self.weights.scales[scale_index(accumulator, usize::from(sum < 0))]) * i64::from(MAN);
        let denominator = i64::from(OPENING) * i64::from(Weights::UNIT_SCALE) * i64::from(Weights::MAN);
        let score = (scaled / denominator).clamp((-MAX_EVALUATION).into(), MAX_EVALUATION.into()) as i32;
        if position.mover == Colour::White { score } else { -score }
    }
}

/// The index of the scale factor when the side `leader` is ahead. Its digits are the men and the kings of that side and
/// then of the other, each capped.
#[inline(always)]
fn scale_index(accumulator: &Accumulator, leader: usize) -> usize {
    let material = |side| {
        let (men, kings) = (accumulator.get(lane::MEN_PAIR + side), accumulator.get(lane::KINGS_PAIR + side));
        (men.min(SCALED_MEN) * (SCALED_KINGS + 1) + kings.min(SCALED_KINGS)) as usize
    };
    material(leader) * SCALED_MATERIALS + material(1 - leader)
}

/// Whether the scale factor at `index` is for many men on both sides.
fn is_scale_of_many_men(index: usize) -> bool {
    (index / SCALED_MATERIALS).min(index % SCALED_MATERIALS) >= (SCALED_MEN * (SCALED_KINGS + 1)) as usize
}
