//! The passes of retrograde analysis, which spread values backwards through the quiet moves of one placement.
//!
//! Pass n decides the positions that take n plies. A position is won in n if some move leads to a loss in n - 1, or its
//! best exit wins in n. It is lost in n if all moves and exits lose, and the longest of them takes n.
//!
//! White's wins and Black's losses depend only on each other, and so do Black's wins and White's losses. Each pair is a
//! *series* of passes. A pass visits only the rows that are *due*: those in which the last pass has *touched* a
//! position by deciding one of its successors, or whose exits take just this long.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::Solver;
use super::planes::{LOSS, MAGNITUDE, MOST_PLY_BITS, Planes, QUIET, WIN, above, extreme, set_number};
use super::quiet_moves::{Motion, Row, RowMove, filled};
use crate::Result;
use crate::draughts::Colour;
use crate::draughts::bits::Bitboard;
use crate::draughts::endgame::material::piece_of;
use crate::draughts::endgame::numbering::KingCount;
use crate::runtime::{Pages, prefetch, with_bit_instructions};

/// The pass of a row that is not due.
const NEVER: u16 = u16::MAX;
const ROWS_FETCHED_TOGETHER: usize = 32;

/// A run of passes that decides the positions of one tier.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    /// It takes the exits up to this tier.
    pub tier: usize,
    /// The first and last pass. `None` if plies do not count, and passes go on while they decide anything.
    pub plies: Option<(u16, u16)>,
}

/// Where the positions of one row stand in a series. Those that the present pass has decided are `untouched` but not
/// `pending`, and count as undecided until it ends.
#[derive(Clone, Copy, Zeroable)]
struct Progress<const N: usize> {
    pending: Bitboard<N>,
    /// The pending positions that a successor could decide, less those that have been touched.
    untouched: Bitboard<N>,
}

/// One thread's working memory. Rows are numbered by side to move, then by layer, then within the placement.
pub(super) struct PassMemory<const N: usize> {
    progress: Pages<Progress<N>>,
    /// For each row, the next pass that must visit it.
    due: Pages<u16>,
    /// A bit for each row in which the present pass has decided a position.
    has_news: Vec<u64>,
}

impl<const N: usize> PassMemory<N> {
    pub(super) fn new(rows: usize) -> Result<Self> {
        Ok(Self { progress: Pages::zeroed(rows)?, due: Pages::zeroed(rows)?, has_news: filled(0, rows.div_ceil(64))? })
    }
}

/// The bytes of a [`PassMemory`] for each row, with bitboards of `limbs`.
pub(super) fn bytes_of_a_row(limbs: usize) -> u64 {
    (2 * limbs * size_of::<u64>() + size_of::<u16>() + 1) as u64
}

/// Those of `positions` in which `mover` has a move within the placement to a position of `wanted`, which gives a set
/// for the number of each row.
#[inline(always)]
pub(super) fn with_move_to<const N: usize>(
    solver: &Solver<'_, N>,
    (row, mover, layer): (&Row<N>, Colour, usize),
    positions: Bitboard<N>,
    wanted: impl Fn(usize) -> Bitboard<N>,
) -> Bitboard<N> {
    let (index, ordinals) = (&solver.index, &solver.geometry.for_rows);
    let (layers, has_count) = (index.layers, index.layers.states[mover as usize] > 1);
    let (own, other) = if layers.len() > 1 { layers.states_in(layer, mover) } else { (0, 0) };
    let first_row =
        |own| (mover.opponent() as usize * layers.len() + layers.layer(mover, own, other)) * index.rows_of_a_placement;
    // The first row of the layer after a king's move from one place among the kings to another, unless it must rest.
    let after_king_move = |from, to| Some(first_row(KingCount::after_move(own, from, to)?.state()));
    let (mut without, uncounted) = (positions, first_row(0));
    let free = piece_of(index.free);
    if free.colour == mover {
        let place = index.counts[index.free];
        if let Some(first) = if has_count && free.is_king { after_king_move(place, place) } else { Some(uncounted) } {
            without = without - solver.quiet_moves.free_origins(row, wanted(first + row.number));
        }
    }
    if without.any() {
        let _ = solver.quiet_moves.visit(
            row,
            mover,
            Motion::Move,
            #[inline(always)]
            |RowMove { kind, from, to, row: next, path }| {
                let first = if has_count && piece_of(kind).is_king {
                    let place = |king| KingCount::place_of(ordinals, row.pieces[kind] ^ Bitboard::single(from), king);
                    after_king_move(place(from), place(to))
                } else {
                    Some(uncounted)
                };
                without = without - first.map_or(Bitboard::EMPTY, |first| wanted(first + next) - path);
                if without.any() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
    }
    positions - without
}

/// The passes that find one side's wins and the other's losses. [`Planes::known_as`] explains `BITS`.
struct Series<'a, const N: usize, const BITS: usize> {
    solver: &'a Solver<'a, N>,
    /// The placement, as its first row.
    men: &'a Row<N>,
    /// The planes of all rows. A pending position has the value of its best exit.
    values: &'a mut [Bitboard<N>],
    memory: &'a mut PassMemory<N>,
    winner: Colour,
}

/// Runs `stages` for both series of the placement of `men`. `finished` are the rows and positions in which the game is
/// over.
pub(super) fn run<const N: usize>(
    (solver, men): (&Solver<'_, N>, &Row<N>),
    (values, memory): (&mut [Bitboard<N>], &mut PassMemory<N>),
    finished: &[(usize, Bitboard<N>)],
    stages: &[Stage],
) -> Result<()> {
    const USUAL: usize = Planes::USUAL_PLY_BITS;
    let level = solver.job.control().simd().token();
    let has_usual_distances = [solver.planes, solver.format.0] == [solver.planes.known_as::<USUAL>(); 2];
    for winner in Colour::BOTH {
        macro_rules! series {
            ($bits:expr) => {
                Series::<N, $bits> { solver, men, values, memory, winner }.run_stages(finished, stages)
            };
        }
        let specialised = match has_usual_distances {
            true if const { N == 1 } => with_bit_instructions!(level, series!(USUAL)),
            false if const { N == 1 } => with_bit_instructions!(level, series!(0)),
            _ => None,
        };
        specialised.unwrap_or_else(|| series!(0))?;
    }
    Ok(())
}

impl<const N: usize, const BITS: usize> Series<'_, N, BITS> {
    #[inline(always)]
    fn planes(&self) -> Planes {
        self.solver.planes.known_as::<BITS>()
    }

    /// The planes that hold the value of an exit.
    #[inline(always)]
    fn exit_planes(&self) -> Planes {
        self.solver.format.0.known_as::<BITS>()
    }

    #[inline(always)]
    fn run_stages(&mut self, finished: &[(usize, Bitboard<N>)], stages: &[Stage]) -> Result<()> {
        let (planes, first_pass) = (self.planes(), stages[0].plies.map_or(1, |(first, _)| first));
        let mut cursed_exits = Bitboard::EMPTY;
        for number in 0..self.memory.due.len() {
            cursed_exits |= planes.above_tier(self.row(number), 0) & self.row(number)[self.own_plane(number)];
            self.memory.progress[number] = Progress { pending: Bitboard::FULL, untouched: self.open(number) };
        }
        for &(number, positions) in finished {
            self.mark_decided(number, positions & self.row(number)[self.own_plane(number)]);
        }
        self.touch_predecessors(first_pass)?;
        let mut earlier = None;
        for stage in stages {
            if earlier.is_none() || cursed_exits.any() || self.next_pass() != NEVER {
                self.run_stage(*stage, earlier)?;
            }
            earlier = Some((stage.tier, stage.plies.map_or(NEVER, |(_, last)| last)));
        }
        // The loser's other positions can still hold the value of an exit that it does better not to take.
        let losers = self.rows_of(self.winner.opponent());
        for (row, progress) in
            self.values.chunks_exact_mut(planes.len()).zip(&*self.memory.progress).skip(losers.start).take(losers.len())
        {
            let escaped = row[LOSS] & progress.pending;
            row[LOSS..].iter_mut().for_each(|plane| *plane = *plane - escaped);
        }
        Ok(())
    }

    /// `earlier` is the tier and the plies up to which exits have been taken already.
    #[inline(always)]
    fn run_stage(&mut self, stage: Stage, earlier: Option<(usize, u16)>) -> Result<()> {
        let (first, last) = stage.plies.unwrap_or((1, NEVER - 1));
        for number in 0..self.memory.due.len() {
            let is_touched = self.touched(number).any();
            self.memory.due[number] =
                if is_touched { first } else { self.next_exit(number, stage, earlier).max(first) };
        }
        // Only a stage without a limit can outrun the planes.
        let ply_bits = if stage.plies.is_some() && last == NEVER - 1 { self.planes().ply_bits } else { 0 };
        let longest = (1 << if ply_bits > 0 { ply_bits } else { MOST_PLY_BITS }) - 3;
        let mut pass = self.next_pass();
        while pass <= last {
            let taken =
                if pass == first { earlier } else { Some((stage.tier, stage.plies.map_or(NEVER, |_| pass - 1))) };
            let has_decided = self.run_pass(stage, pass, taken)?;
            if has_decided && pass > longest {
                self.solver.has_overflowed.store(true, Relaxed);
                break;
            }
            pass = if has_decided { pass + 1 } else { self.next_pass() };
        }
        Ok(())
    }

    #[inline(always)]
    fn next_pass(&self) -> u16 {
        self.memory.due.iter().fold(NEVER, |first, pass| first.min(*pass))
    }

    /// Decides the positions of `pass`, and tells whether there were any.
    #[inline(always)]
    fn run_pass(&mut self, stage: Stage, pass: u16, taken: Option<(usize, u16)>) -> Result<bool> {
        let (mut has_decided, mut first, rows) = (false, 0, self.memory.due.len());
        while first < rows {
            // The rows that are due lie far apart, so several are fetched from memory before any is visited.
            let (mut batch, mut len) = ([0; 64 + ROWS_FETCHED_TOGETHER], 0);
            while first < rows && len < ROWS_FETCHED_TOGETHER {
                for offset in self.rows_due(first, pass).bits() {
                    let number = first + usize::from(offset);
                    let row = self.row(number);
                    prefetch(&row[0]);
                    prefetch(&row[row.len() - 1]);
                    prefetch(&self.memory.progress[number]);
                    (batch[len], len) = (number, len + 1);
                }
                self.check_now_and_then(first / 64)?;
                first += 64;
            }
            for &number in &batch[..len] {
                has_decided |= self.visit(number, stage, pass, taken);
            }
        }
        self.touch_predecessors(pass + 1).map(|()| has_decided)
    }

    /// A bit for each of the 64 rows from `first` on that is due in `pass`.
    #[inline(always)]
    fn rows_due(&self, first: usize, pass: u16) -> Bitboard<1> {
        let due = &self.memory.due[first..self.memory.due.len().min(first + 64)];
        match due.iter().fold(false, |any, due| any | (*due == pass)) {
            true => Bitboard([due.iter().rfold(0, |bits: u64, due| bits << 1 | u64::from(*due == pass))]),
            false => Bitboard::EMPTY,
        }
    }

    /// Lets the job stop within a large placement. `word` counts 64 rows.
    #[inline(always)]
    fn check_now_and_then(&self, word: usize) -> Result<()> {
        if word % 256 == 255 { self.solver.job.check() } else { Ok(()) }
    }

    #[inline(always)]
    fn rows_of(&self, side: Colour) -> std::ops::Range<usize> {
        let half = self.memory.due.len() / 2;
        side as usize * half..(side as usize + 1) * half
    }

    #[inline(always)]
    fn is_winners(&self, number: usize) -> bool {
        self.rows_of(self.winner).contains(&number)
    }

    /// The plane that this series decides in a row.
    #[inline(always)]
    fn own_plane(&self, number: usize) -> usize {
        if self.is_winners(number) { WIN } else { LOSS }
    }

    #[inline(always)]
    fn row(&self, number: usize) -> &[Bitboard<N>] {
        let len = self.planes().len();
        &self.values[number * len..][..len]
    }

    /// The row that has `number`, its side to move and its layer.
    #[inline(always)]
    fn describe(&self, number: usize) -> (Row<N>, Colour, usize) {
        let (half, rows) = (self.memory.due.len() / 2, self.solver.index.rows_of_a_placement);
        let (mover, rest) = if number < half { (Colour::White, number) } else { (Colour::Black, number - half) };
        let (layer, row) = if half == rows { (0, rest) } else { (rest / rows, rest % rows) };
        (self.solver.quiet_moves.row(self.men, row), mover, layer)
    }

    /// The positions that a successor could decide: those with quiet moves, and for the loser no exit that saves it.
    #[inline(always)]
    fn open(&self, number: usize) -> Bitboard<N> {
        let row = self.row(number);
        row[QUIET] & (row[LOSS] | Bitboard::FULL.when(self.is_winners(number)))
    }

    #[inline(always)]
    fn touched(&self, number: usize) -> Bitboard<N> {
        let Progress { pending, untouched } = self.memory.progress[number];
        (self.open(number) & pending) - untouched
    }

    /// The pending positions whose best exit belongs to this series, and has at most this tier and these plies.
    #[inline(always)]
    fn with_exit_within(&self, number: usize, bounds: Option<(usize, u16)>) -> Bitboard<N> {
        let Some((tier, plies)) = bounds else { return Bitboard::EMPTY };
        let (row, exits) = (self.row(number), self.exit_planes());
        let too_long = if plies == NEVER { Bitboard::EMPTY } else { above(exits.plies(row), plies.into()) };
        (self.memory.progress[number].pending & row[self.own_plane(number)]) - exits.above_tier(row, tier) - too_long
    }

    /// The first pass of `stage` that has an exit of the row to take, besides those `taken`.
    #[inline(always)]
    fn next_exit(&self, number: usize, stage: Stage, taken: Option<(usize, u16)>) -> u16 {
        let waiting = self.with_exit_within(number, Some((stage.tier, NEVER))) - self.with_exit_within(number, taken);
        match (waiting.any(), stage.plies) {
            (false, _) => NEVER,
            (true, None) => 0,
            (true, Some(_)) => extreme(self.exit_planes().plies(self.row(number)), waiting, false).0 as u16,
        }
    }

    /// Decides the positions of one row in `pass`, and tells whether there were any.
    #[inline(always)]
    fn visit(&mut self, number: usize, stage: Stage, pass: u16, taken: Option<(usize, u16)>) -> bool {
        let (solver, progress) = (self.solver, &self.memory.progress);
        let undecided = |number: usize| progress[number].pending | progress[number].untouched;
        let bounds = Some((stage.tier, stage.plies.map_or(NEVER, |_| pass)));
        let (ready, touched) = (self.with_exit_within(number, bounds), self.touched(number));
        let found = if !self.is_winners(number) {
            let candidates = ready & (touched | (ready - self.with_exit_within(number, taken)));
            let quiet = candidates & self.row(number)[QUIET];
            if quiet.any() {
                let (row, mover, layer) = self.describe(number);
                candidates - with_move_to(solver, (&row, mover, layer), quiet, undecided)
            } else {
                candidates
            }
        } else if solver.index.layers.len() > 1 && touched.any() {
            // A touch reaches every layer, also those in which the move is not allowed or leads elsewhere.
            let (row, mover, layer) = self.describe(number);
            ready | with_move_to(solver, (&row, mover, layer), touched, |number| Bitboard::FULL - undecided(number))
        } else {
            ready | touched
        };
        self.memory.progress[number].untouched = self.open(number) & self.memory.progress[number].pending;
        if found.any() {
            self.mark_decided(number, found);
            let (planes, own_plane) = (self.planes(), self.own_plane(number));
            let row = &mut self.values[number * planes.len()..][..planes.len()];
            row[LOSS] = row[LOSS] - found;
            row[own_plane] |= found;
            // A stage that starts late has left out a part of the count, and knows only that its last pass is enough.
            let plies = stage.plies.map_or(0, |(first, last)| if first == 1 { pass } else { last });
            let tier = ((1 << stage.tier) - 1) << planes.ply_bits;
            set_number(&mut row[MAGNITUDE..], found, tier | u32::from(plies & planes.most_plies()));
        }
        self.memory.due[number] =
            if self.exit_planes().ply_bits > 0 { self.next_exit(number, stage, bounds) } else { NEVER };
        found.any()
    }

    #[inline(always)]
    fn mark_decided(&mut self, number: usize, positions: Bitboard<N>) {
        let progress = &mut self.memory.progress[number];
        (progress.pending, progress.untouched) = (progress.pending - positions, progress.untouched | positions);
        self.memory.has_news[number / 64] |= 1 << (number % 64);
    }

    /// Ends a pass: touches the positions with a move to one that it has decided, and makes their rows due in `next`.
    #[inline(always)]
    fn touch_predecessors(&mut self, next: u16) -> Result<()> {
        let Solver { index, quiet_moves, .. } = self.solver;
        let (layers, rows) = (index.layers, index.rows_of_a_placement);
        for word in 0..self.memory.has_news.len() {
            for offset in Bitboard([std::mem::take(&mut self.memory.has_news[word])]).bits() {
                let number = 64 * word + usize::from(offset);
                let (row, mover, layer) = self.describe(number);
                let PassMemory { progress, due, .. } = &mut *self.memory;
                let decided = progress[number].untouched - progress[number].pending;
                progress[number].untouched ^= decided;
                let (side, waiting) =
                    (mover.opponent(), if layers.len() > 1 { layers.states_in(layer, mover).0 } else { 0 });
                for state in 0..layers.states[side as usize] {
                    let first = (side as usize * layers.len() + layers.layer(side, state, waiting)) * rows;
                    let (progress, due) = (&mut progress[first..][..rows], &mut due[first..][..rows]);
                    let mut touch = |number: usize, positions: Bitboard<N>| {
                        let new = positions & progress[number].untouched & progress[number].pending;
                        progress[number].untouched ^= new;
                        due[number] = std::hint::select_unpredictable(new.any(), next, due[number]);
                    };
                    if piece_of(index.free).colour == side {
                        touch(row.number, quiet_moves.free_origins(&row, decided));
                    }
                    let _ = quiet_moves.visit(
                        &row,
                        side,
                        Motion::Unmove,
                        #[inline(always)]
                        |taken_back| {
                            touch(taken_back.row, decided - taken_back.path);
                            ControlFlow::Continue(())
                        },
                    );
                }
            }
            self.check_now_and_then(word)?;
        }
        Ok(())
    }
}
