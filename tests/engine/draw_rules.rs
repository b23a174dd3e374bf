//! Playing from endgame tables under the draw rules, against a plain solver that has the counters in its state.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use boardcount::Size;
use boardcount::draughts::endgame::{Selection, TableKind, Tables, Value};
use boardcount::draughts::search::{Engine, Limits, SearchResult};
use boardcount::draughts::{Board, Colour, Goal, Lines, Outcome, Piece, Variant};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::common::{Random, run, run_with_input, seeded};
use crate::{board, one_thread, search};

/// Minimax over FENs, which hold the counters. The variant must limit idle moves, so that every line ends.
struct PlainSolver {
    board: Board,
    /// The positions that would occur for the third time, without their counters.
    repeated: HashSet<String>,
    /// The values where a repeated position may still occur, and where the material has changed since.
    values: [HashMap<String, Value>; 2],
}

impl PlainSolver {
    fn new(variant: Variant) -> Self {
        Self { board: Board::new(variant).unwrap(), repeated: HashSet::new(), values: Default::default() }
    }

    /// The value of each move of `game`, in the order of its legal moves.
    fn move_values(&mut self, game: &Board) -> Vec<Value> {
        let mut earlier = game.clone();
        let history = std::iter::from_fn(|| earlier.undo().map(|_| earlier.plain_fen())).chain([game.plain_fen()]);
        let draws_at = usize::from(game.variant().rules.draws.repetitions);
        self.repeated =
            history.counts().into_iter().filter(|(_, count)| count + 1 == draws_at).map(|it| it.0).collect();
        self.values[0].clear();
        self.board.set_fen(&game.fen()).unwrap();
        self.successor_values(self.repeated.is_empty())
    }

    fn successor_values(&mut self, is_past_repetitions: bool) -> Vec<Value> {
        let moves = self.board.legal_moves().unwrap();
        let successor = |played| {
            self.board.play(&played).unwrap();
            let fen = self.board.fen();
            self.board.undo();
            (fen, is_past_repetitions || played.is_capture() || played.crowns)
        };
        let successors = moves.into_iter().map(successor).collect_vec();
        successors.into_iter().map(|(fen, is_past)| self.value(fen, is_past).before_move()).collect()
    }

    fn value(&mut self, fen: String, is_past_repetitions: bool) -> Value {
        if let Some(value) = self.values[usize::from(is_past_repetitions)].get(&fen) {
            return *value;
        }
        self.board.set_fen(&fen).unwrap();
        let value = match self.board.outcome() {
            Some(Outcome::Win(side)) if side == self.board.mover() => Value::Win(0),
            Some(Outcome::Win(_)) => Value::Loss(0),
            Some(_) => Value::Draw,
            None if !is_past_repetitions && self.repeated.contains(&self.board.plain_fen()) => Value::Draw,
            None => self.successor_values(is_past_repetitions).into_iter().max().unwrap(),
        };
        self.values[usize::from(is_past_repetitions)].insert(fen, value);
        value
    }
}

/// The forced result that a search announces, if any.
fn announced(found: &SearchResult) -> Option<Value> {
    found.score.plies_to_end().map(|plies| if found.score.men() > 0.0 { Value::Win(plies) } else { Value::Loss(plies) })
}

fn engine_with(tables: &Tables) -> Engine {
    let mut engine = Engine::new();
    engine.set_tables(Some(tables.clone()));
    engine
}

fn tables_for(variant: Variant, materials: &[&str]) -> Tables {
    let tables = Tables::in_memory();
    for material in materials {
        tables.build(variant, material.parse().unwrap(), &one_thread()).unwrap();
    }
    tables
}

/// A game in play with the pieces of `material`, some counts used up, and perhaps positions that have occurred twice.
fn random_game(variant: Variant, material: &str, random: &mut Random) -> Board {
    let (white, black) = material.split_once('v').unwrap();
    let pieces =
        |colour, letters: &str| letters.chars().map(|letter| Piece { colour, is_king: letter == 'K' }).collect_vec();
    let pieces = [pieces(Colour::White, white), pieces(Colour::Black, black)].concat();
    let mut game = Board::new(variant).unwrap();
    let mut squares = game.grid().squares().collect_vec();
    loop {
        squares.shuffle(random);
        let mover = *[Colour::White, Colour::Black].choose(random).unwrap();
        if game.set_pieces(mover, squares.iter().copied().zip(pieces.clone())).is_err() {
            continue;
        }
        // The last choice is near the limit of a small ending, and is tried again if it has drawn the game.
        let count = [0, random.random_range(0..variant.rules.draws.idle_plies), random.random_range(18..32)];
        let count = count.choose(random).unwrap();
        game.set_fen(&format!("{}:H{count}", game.plain_fen())).unwrap();
        // Each move takes back the side's last one if it can, which repeats positions.
        for _ in 0..*[0, 0, 3, 5, 6, 7].choose(random).unwrap() {
            let quiet = game.legal_moves().unwrap().into_iter().filter(|legal| !legal.is_capture()).collect_vec();
            let last = game.history().rev().nth(1).copied();
            let back =
                quiet.iter().find(|legal| last.is_some_and(|last| (last.to, last.from) == (legal.from, legal.to)));
            if let Some(played) = back.or(quiet.choose(random)).filter(|_| game.outcome().is_none()) {
                game.play(played).unwrap();
            }
        }
        if game.outcome().is_none() {
            return game;
        }
    }
}

/// What the positions of a test turned out to be, so that it can tell whether it tried the hard cases.
#[derive(Debug, Default)]
struct Coverage {
    overturned: u32,
    prolonged: u32,
    with_repetition: u32,
}

/// The engine must announce the exact value and play a best move, and its own games must end as it announced.
fn check_exact_play(variant: Variant, material: &str, games: u32, coverage: &mut Coverage) {
    let tables = tables_for(variant, &[material]);
    let (mut engine, mut solver, mut random) = (engine_with(&tables), PlainSolver::new(variant), seeded(14));
    let mut timed_engine = engine_with(&tables);
    for _ in 0..games {
        let mut game = random_game(variant, material, &mut random);
        let place = format!("{} {} after {} plies", variant.name, game.fen(), game.history().len());
        let values = solver.move_values(&game);
        let (value, in_table) = (*values.iter().max().unwrap(), tables.value(&game).unwrap().unwrap());
        coverage.overturned += u32::from(value.result() != in_table.result());
        coverage.prolonged += u32::from(value != in_table && value != Value::Draw);
        coverage.with_repetition += u32::from(value != in_table && !solver.repeated.is_empty());

        let found = search(&mut engine, &game, 1);
        assert_eq!(announced(&found).unwrap_or(Value::Draw), value, "{place}");
        let chosen = game.legal_moves().unwrap().iter().position(|legal| *legal == found.line[0]).unwrap();
        assert_eq!(values[chosen], value, "{place}");
        assert_eq!(found.line.len() as u32, value.plies().unwrap_or(1), "{place}");

        // A timed search keeps the proofs of earlier ones, and none of those may mislead it.
        let timed = timed_engine.search(&game, &Limits::time(Duration::from_secs(60)), &one_thread()).unwrap();
        assert_eq!(announced(&timed), announced(&found), "{place}");

        let (mover, start) = (game.mover(), game.history().len());
        while game.outcome().is_none() {
            game.play(&search(&mut engine, &game, 1).line[0]).unwrap();
        }
        let plies = (game.history().len() - start) as u32;
        let result = match game.outcome() {
            Some(Outcome::Win(side)) if side == mover => Value::Win(plies),
            Some(Outcome::Win(_)) => Value::Loss(plies),
            _ => Value::Draw,
        };
        assert_eq!(result, value, "{place}");
    }
}

/// `variant` on a small board, with a limit on idle moves that its endgames can reach.
fn shrunk(variant: Variant, idle_plies: u16) -> Variant {
    let mut small =
        variant.with_size(if variant.rules.lines == Lines::Orthogonal { Size::new(3, 4) } else { Size::new(4, 6) });
    small.rules.draws.idle_plies = idle_plies;
    small
}

#[test]
fn play_from_the_tables_is_exact_in_every_variant() {
    let mut coverage = Coverage::default();
    for variant in Variant::all() {
        let materials = match variant.rules {
            rules if rules.king_move_limit => ["KKvK", "KKvM"],
            rules if rules.goal == Goal::FirstKing => ["MMvM", "MMvMM"],
            _ => ["KKvK", "KMvK"],
        };
        for material in materials {
            check_exact_play(shrunk(variant, 10), material, 40, &mut coverage);
        }
    }
    assert!(coverage.overturned >= 50 && coverage.prolonged >= 1 && coverage.with_repetition >= 10, "{coverage:?}");
}

#[test]
fn play_from_the_tables_is_exact_in_the_limited_endings() {
    let mut coverage = Coverage::default();
    for (name, material) in [("russian", "KKMvK"), ("spanish", "KKKvK"), ("international", "KMvKM"), ("pool", "KKKvK")]
    {
        let variant = shrunk(name.parse().unwrap(), 6).with_size(Size::new(5, 5));
        check_exact_play(variant, material, 80, &mut coverage);
    }
    assert!(coverage.overturned >= 10, "{coverage:?}");
}

#[test]
fn conversion_tables_win_what_is_won_and_hold_what_is_drawn_against_any_defence() {
    let (mut random, mut wins) = (seeded(17), 0);
    for variant in Variant::all().filter(|variant| variant.rules.goal != Goal::FirstKing) {
        let (variant, tables) = (shrunk(variant, 10), Tables::in_memory());
        let selection = Selection { materials: "KMvK".parse().unwrap(), kind: TableKind::Conversion };
        tables.build_selection(variant, selection, &one_thread()).unwrap();
        let (mut engine, mut solver) = (engine_with(&tables), PlainSolver::new(variant));
        for _ in 0..20 {
            // The tables know nothing of earlier repetitions.
            let mut game = Board::from_fen(variant, &random_game(variant, "KMvK", &mut random).fen()).unwrap();
            let (start, side) = (game.fen(), game.mover());
            let value = solver.move_values(&game).into_iter().max().unwrap();
            let found = search(&mut engine, &game, 1);
            assert_eq!(announced(&found).unwrap_or(Value::Draw).result(), value.result(), "{} {start}", variant.name);
            assert_eq!(found.score.men().abs() > 90.0, value != Value::Draw);
            while game.outcome().is_none() {
                let moves = game.legal_moves().unwrap();
                let by_engine = game.mover() == side || random.random_bool(0.8);
                let played =
                    if by_engine { search(&mut engine, &game, 1).line[0] } else { *moves.choose(&mut random).unwrap() };
                game.play(&played).unwrap();
            }
            let has_won = |side| game.outcome() == Some(Outcome::Win(side));
            assert!(has_won(side) || value <= Value::Draw, "{} {start}", variant.name);
            assert!(!has_won(side.opponent()) || value < Value::Draw, "{} {start}", variant.name);
            wins += u32::from(value > Value::Draw);
        }
    }
    assert!(wins >= 50);
}

/// The tables have one piece fewer than the board, so the search meets them only after a capture.
#[test]
fn a_search_that_reaches_the_tables_announces_only_what_holds() {
    let (mut random, mut announcements) = (seeded(15), 0);
    for name in ["english", "international", "russian", "losing"] {
        let variant = shrunk(name.parse().unwrap(), 6).with_size(Size::new(4, 5));
        let mut engine = engine_with(&tables_for(variant, &["MMvM", "MvMM"]));
        let mut solver = PlainSolver::new(variant);
        for depth in (1..=8).cycle().take(48) {
            let game = random_game(variant, "KMvKM", &mut random);
            let (values, found) = (solver.move_values(&game), search(&mut engine, &game, depth));
            let chosen = game.legal_moves().unwrap().iter().position(|legal| *legal == found.line[0]).unwrap();
            match announced(&found) {
                Some(win @ Value::Win(_)) => assert!(values[chosen] >= win, "{name} {}", game.fen()),
                Some(loss) => assert!(values.iter().all(|value| *value <= loss), "{name} {}", game.fen()),
                None => continue,
            }
            announcements += 1;
        }
    }
    assert!(announcements >= 40, "only {announcements} results were announced");
}

/// The outcome of `game` when the engine has tables, against itself and against an engine without them.
fn outcomes(game: &Board, tables: &Tables, side: Colour) -> [Outcome; 2] {
    [engine_with(tables), Engine::new()].map(|mut opponent| {
        let (mut game, mut engine) = (game.clone(), engine_with(tables));
        while game.outcome().is_none() {
            let player = if game.mover() == side { &mut engine } else { &mut opponent };
            game.play(&search(player, &game, 8).line[0]).unwrap();
        }
        game.outcome().unwrap()
    })
}

#[test]
fn the_last_moves_of_a_count_are_played_right() {
    let (won, drawn) = (board("english", "W:WK5,20:BK24:H76"), board("english", "W:WK25,28:BK27,K12:H76"));
    let tables = tables_for(*won.variant(), &["KMvKK"]);
    assert_eq!(outcomes(&won, &tables, Colour::White), [Outcome::Win(Colour::White); 2]);
    assert!(outcomes(&drawn, &tables, Colour::White).iter().all(|outcome| *outcome != Outcome::Win(Colour::Black)));
}

/// The first of the fastest lines in the tables runs into the limit on king moves at ply 35. Another one does not.
#[test]
#[ignore = "long"]
fn an_announced_win_is_played_out_within_the_count() {
    let game = board("russian", "W:WKc3,Kb2,d2:Ba3,f2");
    let tables = tables_for(*game.variant(), &["KKMvMM"]);
    assert_eq!(announced(&search(&mut engine_with(&tables), &game, 8)), Some(Value::Win(79)));
    assert_eq!(outcomes(&game, &tables, Colour::White), [Outcome::Win(Colour::White); 2]);
}

#[test]
fn the_command_line_and_hub_know_the_count() {
    let (folder, english) = (tempfile::tempdir().unwrap(), "english".parse().unwrap());
    Tables::open(&folder).unwrap().build(english, "KKvK".parse().unwrap(), &one_thread()).unwrap();
    let path = folder.path().to_str().unwrap();
    for (fen, is_won) in [("W:WK14,K15:BK6:H60", true), ("W:WK14,K15:BK6:H70", false)] {
        let found =
            run(&["draughts", "search", "--variant", "english", "--fen", fen, "--tables", path, "--json"]).json();
        assert_eq!((found["plies"].is_u64(), found["score"] == 0.0), (is_won, !is_won), "{found}");
        let script = format!("set-param name=variant value=english\npos fen={fen}\ngo think\n");
        let answer = run_with_input(&["hub", "--tables", path], &script).text();
        assert_eq!(answer.contains("score=99."), is_won, "{answer}");
    }
}

#[test]
fn a_search_with_no_time_still_follows_the_tables() {
    let mut game = board("english", "W:WK29,K30:BK1");
    let mut engine = engine_with(&tables_for(*game.variant(), &["KKvK"]));
    while game.outcome().is_none() {
        game.play(&engine.search(&game, &Limits::time(Duration::ZERO), &one_thread()).unwrap().line[0]).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(Colour::White)));
}
