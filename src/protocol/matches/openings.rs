//! The start positions of a match's games: from a list, or varied ones in which neither side has a real lead.

use rustc_hash::FxHashSet;

use crate::draughts::pdn::Reader;
use crate::draughts::search::{Engine, Limits};
use crate::draughts::{Board, ReadOptions, Variant};
use crate::error::{bail, error};
use crate::random::Rng;
use crate::runtime::Job;
use crate::{Bytes, Control, Result};

/// The limits of the search that judges an opening.
const JUDGING_DEPTH: u32 = 8;
const JUDGING_NODES: u64 = 100_000;
/// This is all of a transposition table that such a search uses.
const JUDGING_TABLE_SIZE: Bytes = Bytes(512 << 10);
/// The largest lead, in men, that an opening may have.
const LARGEST_LEAD: f64 = 0.25;
/// After so many tries in vain, the even openings of that length are taken to be used up.
const ATTEMPTS: usize = 100;
/// Openings get no more than so many plies longer for that. Then any position will do.
const MOST_ADDED_PLIES: u32 = 8;

/// A supply of start positions, all of one variant.
pub struct Openings {
    variant: Variant,
    source: Source,
}

enum Source {
    /// The list starts again when it is used up.
    List {
        boards: Vec<Board>,
        next: usize,
    },
    Random(Box<Generator>),
}

struct Generator {
    start: Board,
    plies: u32,
    most_plies: u32,
    rng: Rng,
    /// The keys of the positions that have been tried.
    seen: FxHashSet<u64>,
    judge: Engine,
}

/// The pieces of `board` and its side to move, as a new game. The protocols can tell an engine no more than that.
fn as_new_game(board: &Board) -> Result<Board> {
    let mut opening = Board { game: board.game.without_history() };
    opening.set_pieces(board.mover(), board.pieces())?;
    match opening.outcome() {
        Some(outcome) => Err(error!(Illegal, "the game is over before it starts: {outcome}")),
        None => Ok(opening),
    }
}

impl Openings {
    /// Different even positions, each `plies` random moves from `start`, or more once those are used up.
    pub fn generated(start: Board, plies: u32, seed: u64) -> Self {
        let (variant, mut judge) = (*start.variant(), Engine::new());
        judge.set_table_size(JUDGING_TABLE_SIZE);
        let most_plies = if plies == 0 { 0 } else { plies.saturating_add(MOST_ADDED_PLIES) };
        let generator = Generator { start, plies, most_plies, rng: Rng::new(seed), seen: FxHashSet::default(), judge };
        Self { variant, source: Source::Random(Box::new(generator)) }
    }

    /// The positions of `boards`, in their order.
    pub fn listed(boards: &[Board]) -> Result<Self> {
        let Some(variant) = boards.first().map(|first| *first.variant()) else {
            bail!(InvalidArgument, "there is no opening");
        };
        let checked = |(number, board): (usize, &Board)| match board.variant() {
            other if *other != variant => {
                bail!(InvalidArgument, "opening {number} is {} on {}, unlike the first", other.name, other.size)
            }
            _ => as_new_game(board).map_err(|error| error.at(format_args!("opening {number}"))),
        };
        let boards = (1..).zip(boards).map(checked).collect::<Result<_>>()?;
        Ok(Self { variant, source: Source::List { boards, next: 0 } })
    }

    /// The positions of a file: the ends of its games if it is PDN, or else one for each line, which has a FEN or moves.
    pub fn read(file: &[u8], options: &ReadOptions, control: &Control<'_>) -> Result<Self> {
        let (job, mut boards) = (Job::new(control), Vec::new());
        let mut memory = job.empty_reservation();
        let mut add = |board: Board| {
            // The list is held twice for a moment, and a growing vector may take double its size.
            memory.grow(3 * size_of::<Board>() as u64, "the list of openings")?;
            boards.push(Board { game: board.game.without_history() });
            job.check()
        };
        let text = String::from_utf8_lossy(file);
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')));
        let lines = lines.map(|(number, line)| (number, line.trim()));
        let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(['#', '%']));
        if lines.clone().any(|(_, line)| line.starts_with('[') || line.ends_with('*')) {
            Reader::new(file, options, control.clone()).try_for_each(|entry| add(entry?.record?.board()?))?;
        } else {
            let start = Board::new(options.variant.unwrap_or_default())?;
            for (number, line) in lines {
                let mut board = start.clone();
                let is_fen =
                    line.trim_start_matches('"').split_once(':').is_some_and(|(side, _)| side.trim().len() == 1);
                let read = if is_fen { board.set_fen(line) } else { board.play_text(line) };
                read.map_err(|error| error.at_line(number)).and_then(|()| add(board))?;
            }
        }
        Self::listed(&boards)
    }

    /// The variant of the openings.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// How many there are before they repeat, if they come from a list.
    pub fn count(&self) -> Option<usize> {
        if let Source::List { boards, .. } = &self.source { Some(boards.len()) } else { None }
    }

    pub(super) fn next(&mut self, control: &Control<'_>) -> Result<Board> {
        match &mut self.source {
            Source::List { boards, next } => Ok(boards[std::mem::replace(next, (*next + 1) % boards.len())].clone()),
            Source::Random(generator) => generator.next(control),
        }
    }
}

impl Generator {
    fn next(&mut self, control: &Control<'_>) -> Result<Board> {
        let mut playable = None;
        loop {
            for _ in 0..ATTEMPTS {
                control.check()?;
                let Ok(board) = as_new_game(&self.random_board()?) else { continue };
                if self.seen.insert(board.key()) && self.is_even(&board)? {
                    return Ok(board);
                }
                playable = Some(board);
            }
            if self.plies == self.most_plies {
                return playable.map_or_else(|| as_new_game(&self.start), Ok);
            }
            self.plies += 1;
        }
    }

    fn random_board(&mut self) -> Result<Board> {
        let mut board = self.start.clone();
        for _ in 0..self.plies {
            let Some(played) = self.rng.choose(&board.legal_moves()?).copied() else { break };
            board.play(&played)?;
        }
        Ok(board)
    }

    fn is_even(&mut self, board: &Board) -> Result<bool> {
        if board.game.must_capture() {
            return Ok(false);
        }
        // With one thread and no time limit, the same seed always gives the same openings.
        let limits = Limits { nodes: Some(JUDGING_NODES), ..Limits::depth(JUDGING_DEPTH) };
        Ok(self.judge.search(board, &limits, &Control::new().with_threads(1))?.score.men().abs() <= LARGEST_LEAD)
    }
}
