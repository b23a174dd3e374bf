//! Growing an opening book by drop-out expansion (Lincke, "Strategies for the automatic construction of opening books",
//! 2000).
//!
//! Each step searches one new position: the one for which the plies from the start, and a multiple of what both sides
//! have given away on the way, are least. Scores are then backed up by minimax.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use boardcount::draughts::search::{Engine, Evaluation, Limits, Line, Weights};
use boardcount::draughts::{Board, Variant};
use boardcount::{Control, Error, ErrorKind, Result};
use itertools::Itertools;

use crate::folder::write_whole;

/// The best moves that each search scores.
const CANDIDATES: usize = 4;
/// A line that gives away so many hundredths of a man is expanded one ply less.
const LOSS_OF_A_PLY: i32 = 4;
/// The book has the moves that are at most so many hundredths of a man worse than the best.
const TOLERANCE: i32 = 5;

/// A move, with its score in hundredths of a man and the key of the position after it.
struct Candidate {
    text: String,
    score: i32,
    key: u64,
}

/// The positions that have been searched, by their keys.
#[derive(Default)]
struct Tree(HashMap<u64, Vec<Candidate>>);

/// What the tree below a position tells of it.
#[derive(Clone, Copy)]
struct Summary {
    score: i32,
    /// The least cost of a position that is still to be searched, and the candidate that leads there.
    cost: i32,
    next: usize,
}

impl Tree {
    /// The score of each candidate of `key`, and the least cost below it.
    fn candidates(&self, key: u64, known: &mut HashMap<u64, Summary>) -> Vec<(i32, i32)> {
        let backed_up = |candidate: &Candidate| match self.summary(candidate.key, known) {
            Some(below) => (-below.score, below.cost),
            None => (candidate.score, 0),
        };
        self.0[&key].iter().map(backed_up).collect()
    }

    fn summary(&self, key: u64, known: &mut HashMap<u64, Summary>) -> Option<Summary> {
        if self.0.contains_key(&key) && !known.contains_key(&key) {
            let candidates = self.candidates(key, known);
            let score = candidates.iter().map(|(score, _)| *score).max()?;
            let costs = candidates.iter().map(|(own, below)| LOSS_OF_A_PLY + score - own + below);
            let (cost, next) = costs.zip(0..).min()?;
            known.insert(key, Summary { score, cost, next });
        }
        known.get(&key).copied()
    }

    /// The position to search next.
    fn next_position(&self, variant: Variant) -> Result<Board> {
        let (mut board, mut known) = (Board::new(variant)?, HashMap::new());
        while let Some(Summary { next, .. }) = self.summary(board.key(), &mut known) {
            board.play_text(&self.0[&board.key()][next].text)?;
        }
        Ok(board)
    }

    /// Adds `board`, whose `line` has each candidate's move and score.
    fn add(&mut self, board: &mut Board, line: &str) -> Result<()> {
        let mut candidates = Vec::new();
        for (text, score) in line.split(' ').tuples() {
            let score =
                score.parse().map_err(|_| Error::new(ErrorKind::CorruptFile, format!("{score} is no score")))?;
            board.play_text(text)?;
            candidates.push(Candidate { text: text.to_owned(), score, key: board.key() });
            board.undo();
        }
        self.0.insert(board.key(), candidates);
        Ok(())
    }

    /// The book, as the library reads it. It has only moves whose sequel has been searched too.
    fn book(&self) -> String {
        let (mut book, mut known) = (String::new(), HashMap::new());
        for (&key, candidates) in self.0.iter().sorted_by_key(|(key, _)| **key) {
            let scores = self.candidates(key, &mut known).into_iter().map(|(score, _)| score).collect_vec();
            let least = scores.iter().max().map_or(0, |best| best - TOLERANCE);
            let fit =
                candidates.iter().zip(scores).filter(|(it, score)| *score >= least && self.0.contains_key(&it.key));
            let moves = fit.map(|(candidate, score)| format!("{} {score}", candidate.text)).join(" ");
            if !moves.is_empty() {
                let _ = writeln!(book, "{key:016x} {moves}");
            }
        }
        book
    }
}

/// The book that so many `positions` give, each searched for `nodes` with `weights`. The file `searches` keeps a line for
/// each, so that a run can go on where it stopped.
pub fn grow(variant: Variant, weights: Weights, positions: usize, nodes: u64, searches: &Path) -> Result<String> {
    let earlier = searches.exists().then(|| std::fs::read_to_string(searches)).transpose();
    let earlier = earlier.map_err(|cause| Error::io(searches, cause))?.unwrap_or_default();
    let (mut lines, mut tree, mut engine) =
        (earlier.lines().map(str::to_owned).collect_vec(), Tree::default(), Engine::new());
    engine.set_evaluation(Evaluation::new(variant, weights)?);
    let limits = Limits { multipv: CANDIDATES, depth: Some(Limits::MAX_DEPTH), ..Limits::nodes(nodes) };
    for number in 0..positions {
        let board = &mut tree.next_position(variant)?;
        if number == lines.len() {
            let found = engine.search(board, &limits, &Control::new().with_threads(1))?;
            let text = |line: &Line| {
                Ok(format!("{} {}", board.move_text(&line.moves[0])?, (100.0 * line.score.men()).round() as i32))
            };
            lines.push(found.lines.iter().map(text).collect::<Result<Vec<_>>>()?.join(" "));
            write_whole(searches, lines.join("\n").as_bytes())?;
            if number % 100 == 0 {
                eprintln!("{}: {number} of {positions} positions are searched", variant.name);
            }
        }
        tree.add(board, &lines[number]).map_err(|error| error.at(searches.display()))?;
    }
    Ok(tree.book())
}

#[test]
fn a_book_that_is_resumed_is_the_same_and_starts_at_the_start() {
    let (variant, folder) = ("english".parse::<Variant>().unwrap(), tempfile::tempdir().unwrap());
    let [whole, stopped] = ["whole", "stopped"].map(|name| folder.path().join(name));
    let book = |positions, path| grow(variant, Weights::embedded(&variant).unwrap(), positions, 2000, path).unwrap();
    let expected = book(20, &whole);
    assert_ne!(book(8, &stopped), expected);
    assert_eq!(book(20, &stopped), expected);
    assert!(expected.contains(&format!("{:016x} ", Board::new(variant).unwrap().key())));
}
