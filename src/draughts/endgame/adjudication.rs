//! A position's result under the draw rules, with its counters: the value of each move, and a line that shows it.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use rustc_hash::FxHashSet;

use super::adjudicator::Adjudicator;
use super::analysis::{Analysis, value_without_table};
use super::build::BuildPlan;
use super::tables::MOST_ENTRIES_ON_DEMAND;
use super::{GameLookup, GameResult, Material, Prober, TableKind, Tables, Value, prober};
use crate::draughts::game::{DrawClock, positions_that_draw};
use crate::draughts::movegen::{BitMove, BitPosition, Spec, with_spec};
use crate::draughts::{Board, Colour, Move, Outcome};
use crate::runtime::Job;
use crate::{Control, ErrorKind, Result};

/// A probe that has results builds other tables only up to this size, which takes seconds.
const MOST_ENTRIES_BESIDE_RESULTS: u64 = 200_000_000;
/// The lookups for which a search is quicker than building tables of conversion distances.
const PROBES_WITHOUT_CONVERSIONS: u64 = 1 << 21;

/// How a game ends for the side to move, as far as the tables tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// `None` if that takes a table which is not there and could not be built.
    pub result: Option<GameResult>,
    /// The plies to the end of the game, for a win or a loss. `None` also if there is no table with distances.
    pub plies: Option<u32>,
}

impl Ruling {
    const DRAW: Self = Self { result: Some(GameResult::Draw), plies: None };

    /// A key that is greatest for the best move. What is unknown comes before a draw if it `may_win`.
    fn merit(self, may_win: bool) -> (u8, i64) {
        match (self.result, self.plies.map(i64::from)) {
            (Some(GameResult::Win), plies) => (4, -plies.unwrap_or(i64::MAX)),
            (None, _) => (if may_win { 3 } else { 1 }, 0),
            (Some(GameResult::Draw), _) => (2, 0),
            (Some(GameResult::Loss), plies) => (0, plies.unwrap_or(0)),
        }
    }

    fn is_complete(self) -> bool {
        self == Self::DRAW || self.plies.is_some()
    }
}

impl From<Value> for Ruling {
    fn from(value: Value) -> Self {
        Self { result: Some(value.game_result()), plies: value.plies() }
    }
}

impl Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.result, self.plies) {
            (None, _) => f.write_str("unknown"),
            (Some(GameResult::Win), Some(plies)) => Value::Win(plies).fmt(f),
            (Some(GameResult::Loss), Some(plies)) => Value::Loss(plies).fmt(f),
            (Some(result), _) => result.fmt(f),
        }
    }
}

/// A legal move with its value for the side that makes it, the move itself counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuledMove {
    /// The move.
    pub played: Move,
    /// Its value under the draw rules.
    pub ruling: Ruling,
    /// Its value if there were none.
    pub without_draw_rules: Ruling,
}

/// All that the tables say about a position under the draw rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjudication {
    /// The value under the draw rules. Its plies are those of `line`.
    pub ruling: Ruling,
    /// The value if there were none. Its plies are the distance to win.
    pub without_draw_rules: Ruling,
    /// Every legal move, best first.
    pub moves: Vec<RuledMove>,
    /// A win within the draw rules, against a defence that holds out long. It is best play where the rules do not stand
    /// in the way and distance tables are at hand. It is empty for a draw, which has no end.
    pub line: Vec<Move>,
}

impl Adjudication {
    /// The moves that are as good as the first, as far as the tables tell.
    pub fn best_moves(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().take_while(|each| each.merit() == self.moves[0].merit()).map(|best| &best.played)
    }

    /// Whether every move has its result, and every win and loss its plies.
    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(|each| each.ruling.is_complete())
    }
}

impl From<Analysis> for Adjudication {
    /// The answer for a game that has no draw rules.
    fn from(Analysis { value, moves, line }: Analysis) -> Self {
        let ruled = |(played, value): (Move, Value)| RuledMove {
            played,
            ruling: value.into(),
            without_draw_rules: value.into(),
        };
        Self {
            ruling: value.into(),
            without_draw_rules: value.into(),
            moves: moves.into_iter().map(ruled).collect(),
            line,
        }
    }
}

impl RuledMove {
    fn merit(&self) -> (u8, i64) {
        self.ruling.merit(self.without_draw_rules.result.is_none_or(|result| result == GameResult::Win))
    }
}

impl Tables {
    /// The result of the position under the variant's draw rules, with the counters of `board`. It builds nothing, and
    /// is `None` if the tables at hand and a short search do not tell.
    pub fn result(&self, board: &Board) -> Result<Option<GameResult>> {
        if matches!(board.outcome(), Some(Outcome::Draw(_))) {
            return Ok(Some(GameResult::Draw));
        }
        let control = &Control::new();
        self.with_current_files(board, &TableKind::ALL, |prober| {
            with_spec!(board.game.compiled, spec => {
                let job = &Job::new(control);
                let drawing = &positions_that_draw(&board.game);
                let tables = GameLookup::new((job, spec), prober, drawing)?;
                let lookup = |position: &_, clock, attacker| tables.prospect(position, clock, attacker);
                Adjudicator::new((job, spec), prober, &lookup, PROBES_WITHOUT_CONVERSIONS)
                    .result_of_root(&board.game.bit_position(spec), board.game.state.clock)
            })
        })
    }

    /// The result of the position under the variant's draw rules, with the counters of `board`.
    ///
    /// Missing tables are built as [`probe`](Self::probe) builds them. If those that the draw rules need are too large
    /// for that or for the budget, the answer holds what is known without them.
    ///
    /// ```
    /// use boardcount::Control;
    /// use boardcount::draughts::Board;
    /// use boardcount::draughts::endgame::{GameResult, Tables};
    /// let board = Board::from_fen("english".parse()?, "W:WK14,K15:BK6:H70")?;
    /// let found = Tables::in_memory().adjudicate(&board, &Control::new())?;
    /// assert_eq!(found.ruling.result, Some(GameResult::Draw));
    /// assert_eq!(found.without_draw_rules.result, Some(GameResult::Win));
    /// # Ok::<(), boardcount::Error>(())
    /// ```
    pub fn adjudicate(&self, board: &Board, control: &Control<'_>) -> Result<Adjudication> {
        let (job, material) = (&Job::new(control), Material::of(&board.game.state.position));
        self.with_current_files(board, &TableKind::ALL, |prober| {
            let has = |kind| prober.cache(kind).table_len(prober.geometry().stored(material)).is_some();
            let adjudicate = || {
                let probes = if has(TableKind::Conversion) { u64::MAX } else { PROBES_WITHOUT_CONVERSIONS };
                let prober = &prober.within(job.memory_left() / 2);
                let _memory = job.reserve(job.memory_left() / 2, "the tables")?;
                with_spec!(board.game.compiled, spec => adjudicate((job, spec), prober, board, probes))
            };
            if value_without_table(board).is_some() {
                return adjudicate();
            }
            let has_results = has(TableKind::Results);
            let most_entries = if has_results { MOST_ENTRIES_BESIDE_RESULTS } else { MOST_ENTRIES_ON_DEMAND };
            let build = |kind, is_optional| match BuildPlan::run_on_demand(job, prober, (material, kind), most_entries)
            {
                Err(error)
                    if is_optional
                        && matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Unsupported | ErrorKind::Io) =>
                {
                    Ok(None)
                }
                built => built.map(Some),
            };
            let _distance_memory = build(TableKind::Distance, has_results)?;
            let found = adjudicate()?;
            if found.is_complete() {
                return Ok(found);
            }
            build(TableKind::Conversion, true)?.map_or(Ok(found), |_memory| adjudicate())
        })
    }
}

fn adjudicate<const N: usize>(
    (job, spec): (&Job<'_>, &Spec<N>),
    prober: &Prober,
    board: &Board,
    probes: u64,
) -> Result<Adjudication> {
    let (root, clock) = (&board.game.bit_position(spec), board.game.state.clock);
    let drawing = &positions_that_draw(&board.game);
    let tables = GameLookup::new((job, spec), prober, drawing)?;
    let lookup = |position: &BitPosition<N>, clock, attacker| tables.prospect(position, clock, attacker);
    let adjudicator = &mut Adjudicator::new((job, spec), prober, &lookup, probes);
    let is_drawn = matches!(board.outcome(), Some(Outcome::Draw(_)));
    let without_draw_rules = |position: &BitPosition<N>| -> Result<_> {
        let by_results = || {
            prober
                .wdl(job, spec, position)
                .map(|wdl| Ruling { result: wdl.map(|wdl| wdl.without_draw_rules()), plies: None })
        };
        let value = prober::value_without_table(spec, position)
            .map_or_else(|| prober.value(job, spec, position), |value| Ok(Some(value)))?;
        value.map_or_else(by_results, |value| Ok(value.into()))
    };
    let mut moves = Vec::new();
    for (bit_move, next, next_clock) in adjudicator.successors(root, clock)? {
        let (played, Ruling { result, plies }) =
            (board.game.compiled.public_move(&bit_move), without_draw_rules(&next)?);
        let without_draw_rules = Ruling { result: result.map(|result| -result), plies: plies.map(|plies| plies + 1) };
        let result = if is_drawn { Some(GameResult::Draw) } else { adjudicator.result(&next, next_clock)? };
        let winner = result
            .filter(|result| *result != GameResult::Draw)
            .map(|result| if result == GameResult::Win { next.mover } else { root.mover });
        let rest = winner.map(|winner| line(adjudicator, (next, next_clock), winner)).transpose()?.flatten();
        let line = rest.map(|rest| {
            std::iter::once(bit_move).chain(rest).map(|each| board.game.compiled.public_move(&each)).collect::<Vec<_>>()
        });
        let ruling =
            Ruling { result: result.map(|result| -result), plies: line.as_ref().map(|line| line.len() as u32) };
        moves.push((RuledMove { played, ruling, without_draw_rules }, line));
    }
    moves.sort_by_key(|(ruled, _)| Reverse(ruled.merit()));
    let (without_draw_rules, line) =
        (without_draw_rules(root)?, moves.first_mut().and_then(|(_, line)| line.take()).unwrap_or_default());
    let moves: Vec<_> = moves.into_iter().map(|(ruled, _)| ruled).collect();
    let mut ruling = moves.first().map_or(without_draw_rules, |best| best.ruling);
    if ruling.result.is_none() {
        ruling.result = adjudicator.result_by_results(root, clock)?;
    }
    Ok(Adjudication { ruling, without_draw_rules, moves, line })
}

/// A line from `start` to the end of the game, which `winner` wins under the draw rules. `None` if tables are missing.
fn line<const N: usize>(
    adjudicator: &mut Adjudicator<'_, N>,
    start: (BitPosition<N>, DrawClock),
    winner: Colour,
) -> Result<Option<Vec<BitMove<N>>>> {
    // The fastest moves that the rules allow can go round in a circle, and those by conversion distance cannot for
    // long.
    'kinds: for kind in [TableKind::Distance, TableKind::Conversion] {
        let ((mut position, mut clock), mut line, mut seen) = (start, Vec::new(), FxHashSet::default());
        while adjudicator.spec.has_move(&position) {
            let is_new =
                seen.insert(position) || kind == TableKind::Conversion && clock.plies_left(adjudicator.spec) < u16::MAX;
            let best = if is_new { adjudicator.best_move(&position, clock, (winner, kind))? } else { None };
            let Some((played, next, next_clock)) = best else { continue 'kinds };
            line.push(played);
            (position, clock) = (next, next_clock);
        }
        return Ok(Some(line));
    }
    Ok(None)
}
