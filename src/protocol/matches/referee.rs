//! Running a match: handing out its games, perhaps to several threads, and adding them up.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::contestant::Contestant;
use super::game;
use super::openings::Openings;
use super::record::{Record, Termination};
use super::score::MatchScore;
use super::terms::Match;
use crate::draughts::endgame::Tables;
use crate::draughts::{Board, Colour};
use crate::error::bail;
use crate::runtime::Job;
use crate::{Control, Result};

/// Receives each game as it ends, with the score that includes it. An error ends the match.
type Observer<'a> = dyn Fn(&Record, &MatchScore) -> Result<()> + Sync + 'a;

/// A match in progress.
pub struct Referee<'a> {
    terms: Match,
    tables: Option<Tables>,
    observer: &'a Observer<'a>,
    schedule: Mutex<Schedule>,
    standing: Mutex<Standing>,
}

/// The games that are still to start.
struct Schedule {
    openings: Openings,
    /// The opening of the latest game, while its twin has not started.
    unpaired: Option<Board>,
    started: u32,
    /// The number of the last game.
    last: u32,
}

#[derive(Default)]
struct Standing {
    score: MatchScore,
    /// For each pair of which one game is over, the first contestant's half points from that.
    half_pairs: FxHashMap<u32, usize>,
    verdict: Option<bool>,
}

impl<'a> Referee<'a> {
    /// A match on `terms` that has not begun. `observer` gets each game as it ends, abandoned ones too, one at a time.
    pub fn new(terms: Match, openings: Openings, observer: &'a Observer<'a>) -> Result<Self> {
        terms.check()?;
        let schedule = Mutex::new(Schedule { openings, unpaired: None, started: 0, last: terms.games });
        Ok(Self { terms, tables: None, observer, schedule, standing: Mutex::default() })
    }

    /// Ends each game in which a capture leads to a position that `tables` have as a draw. It fails if none of them is
    /// for the match's variant.
    pub fn with_tables(self, tables: Option<Tables>) -> Result<Self> {
        let variant = *self.schedule.lock().openings.variant();
        if !tables.as_ref().map_or(Ok(true), |tables| tables.has_any(variant))? {
            bail!(
                InvalidArgument,
                "there are no endgame tables for {} on {} to end drawn games",
                variant.name,
                variant.size
            );
        }
        Ok(Self { tables, ..self })
    }

    /// The first contestant's score so far.
    pub fn score(&self) -> MatchScore {
        self.standing.lock().score
    }

    /// Whether the match's test has found that the first contestant gains its greater Elo, once it has decided.
    pub fn verdict(&self) -> Option<bool> {
        self.standing.lock().verdict
    }

    /// Plays games between `contestants` until none is left to start. Several threads may do so, each with its own two.
    pub fn play(&self, contestants: [&mut dyn Contestant; 2], control: &Control<'_>) -> Result<()> {
        self.play_games(contestants, control).inspect_err(|_| self.call_off())
    }

    /// Runs `play` on as many threads as `concurrency` allows and the games need. Each is to make two contestants and
    /// call [`play`](Self::play). After an error no new game starts.
    pub fn side_by_side(&self, concurrency: usize, play: impl Fn() -> Result<()> + Sync) -> Result<()> {
        let threads = concurrency.min(self.terms.games as usize).min(Control::MAX_THREADS);
        Job::new(&Control::new()).parallel(threads, |_| play().inspect_err(|_| self.call_off())).map(drop)
    }

    fn call_off(&self) {
        self.schedule.lock().last = 0;
    }

    fn play_games(&self, [first, second]: [&mut dyn Contestant; 2], control: &Control<'_>) -> Result<()> {
        while let Some((round, start)) = self.next_game(control)? {
            let side = if round % 2 == 1 { Colour::White } else { Colour::Black };
            let mut sides: [&mut dyn Contestant; 2] = [&mut *first, &mut *second];
            sides.rotate_left(side as usize);
            if let Some(gone) = sides.iter().find(|contestant| !contestant.can_go_on()) {
                bail!(Failed, "{} left the match before game {round} of {}", gone.name(), self.terms.games);
            }
            let names = sides.each_ref().map(|contestant| contestant.name());
            let mut record =
                Record { round, start, plies: Vec::new(), names, side, termination: Termination::Abandoned };
            let played = game::play(&mut record, &mut sides, (&self.terms, self.tables.as_ref()), control);
            if record.names[0] == record.names[1] {
                record.names[side as usize] += " (1)";
                record.names[side.opponent() as usize] += " (2)";
            }
            let noted = if played.is_ok() || !record.plies.is_empty() { self.note(&record) } else { Ok(()) };
            let is_last = played.is_err() || noted.is_err() || self.schedule.lock().is_over();
            let told = Colour::BOTH.map(|side| sides[side as usize].end_game(&record, side, is_last, control));
            told.into_iter().fold(played.and(noted), Result::and)?;
        }
        Ok(())
    }

    /// The number and the opening of the next game, if one is left.
    fn next_game(&self, control: &Control<'_>) -> Result<Option<(u32, Board)>> {
        let schedule = &mut *self.schedule.lock();
        if schedule.is_over() {
            return Ok(None);
        }
        control.check()?;
        let opening = match schedule.unpaired.take() {
            Some(opening) => opening,
            None => schedule.unpaired.insert(schedule.openings.next(control)?).clone(),
        };
        schedule.started += 1;
        Ok(Some((schedule.started, opening)))
    }

    /// Counts a game, tells the observer, and ends the match after the present pair if the test has decided.
    fn note(&self, record: &Record) -> Result<()> {
        let standing = &mut *self.standing.lock();
        if let Some(half_points) = standing.score.add(record) {
            let pair = record.round.div_ceil(2);
            match standing.half_pairs.remove(&pair) {
                Some(earlier) => standing.score.pairs[earlier + half_points] += 1,
                None => _ = standing.half_pairs.insert(pair, half_points),
            }
        }
        standing.verdict = standing.verdict.or_else(|| self.terms.sprt?.verdict(&standing.score));
        if standing.verdict.is_some() {
            let schedule = &mut *self.schedule.lock();
            schedule.last = schedule.last.min(schedule.started.next_multiple_of(2));
        }
        (self.observer)(record, &standing.score)
    }
}

impl Schedule {
    fn is_over(&self) -> bool {
        self.started >= self.last
    }
}
