//! Advice, against perfect play.

use boardcount::mines::{self, Advice, Board, Cell, Ground};
use boardcount::{Control, ErrorKind};
use itertools::Itertools;

use crate::brute::{self, Player, bit};
use crate::common::seeded;
use crate::corpus::{board_of, records};
use crate::{assert_close, solve};

fn advise(text: &str) -> Advice {
    mines::advise(&text.parse().unwrap(), &Control::new()).unwrap()
}

/// Checks `guesses` random positions that need a guess and have a number of layouts in `range`.
fn check_endgames(seed: u64, guesses: usize, range: std::ops::Range<usize>, most_covered: usize) {
    let mut random = seeded(seed);
    let needs_guess = |board: &Board| {
        let solution = mines::solve(board, &Control::new()).unwrap();
        solution.safe_cells().is_empty() && range.contains(&(10f64.powf(solution.log10_layouts()).round() as usize))
    };
    let (mut not_the_safest, mut searched) = (0, 0);
    for board in
        std::iter::repeat_with(|| brute::random_board(&mut random, most_covered)).filter(needs_guess).take(guesses)
    {
        let (layouts, advice) = (brute::layouts(&board), mines::advise(&board, &Control::new()).unwrap());
        let mut player = Player::new(&board);
        let best = player.wins(&layouts);
        assert_eq!(player.wins_after(&layouts, advice.cell), best, "{board}{advice:?}");
        let safe_in = |cell| layouts.iter().filter(|&&layout| layout & bit(board.size(), cell) == 0).count();
        assert_close(advice.safety, safe_in(advice.cell) as f64 / layouts.len() as f64);
        assert!(matches!(advice.ground, Ground::Exhaustive | Ground::Unavoidable), "{board}{advice:?}");
        advice.win_chance.inspect(|&chance| assert_close(chance, best as f64 / layouts.len() as f64));
        let safest = brute::covered(&board).into_iter().all(|cell| safe_in(cell) <= safe_in(advice.cell));
        assert_eq!(advice.reason.contains("is safer"), !safest);
        not_the_safest += usize::from(!safest);
        searched += usize::from(advice.win_chance.is_some());
    }
    assert!(not_the_safest > 0 && searched > guesses / 2, "{not_the_safest} {searched}");
}

#[test]
fn endgames_are_played_perfectly() {
    check_endgames(1, 500, 2..100, 14);
}

#[test]
#[ignore = "half a minute"]
fn larger_endgames_are_played_perfectly() {
    check_endgames(2, 300, 100..1000, 16);
}

/// The layouts that following the advice wins. It trusts a search of all play, which other tests check.
fn wins_by_advice(board: &Board, layouts: &[u64]) -> f64 {
    if layouts.len() == 1 {
        return 1.0;
    }
    let advice = mines::advise(board, &Control::new()).unwrap();
    let outcomes =
        layouts.iter().filter_map(|&layout| Some((brute::shown(board.size(), layout, advice.cell)?, layout)));
    let wins_after = |(number, layouts): (u8, Vec<u64>)| {
        let mut board = board.clone();
        board.set(advice.cell, Cell::Revealed(number)).unwrap();
        wins_by_advice(&board, &layouts)
    };
    let played_out = || outcomes.into_group_map().into_iter().map(wins_after).sum();
    advice.win_chance.map_or_else(played_out, |chance| (chance * layouts.len() as f64).round())
}

#[test]
fn a_selective_search_wins_as_many_layouts_as_it_says() {
    let board = Board::new("6x4".parse().unwrap(), 4).unwrap();
    let advice = advise(&board.to_string());
    let claim = advice.reason.strip_prefix("It wins at least ").and_then(|rest| rest.split_once(" of the 10626 "));
    let (claimed, wins) = (claim.unwrap().0.parse().unwrap(), wins_by_advice(&board, &brute::layouts(&board)));
    assert!((claimed..1.02 * claimed).contains(&wins), "{wins}: {advice}");
}

#[test]
fn a_ranking_gives_each_guess_its_true_chance() {
    let (mut random, mut checked) = (seeded(3), 0);
    while checked < 150 {
        let board = brute::random_board(&mut random, 12);
        let (layouts, cells) = (brute::layouts(&board), brute::covered(&board));
        if !(2..80).contains(&layouts.len()) || !solve(&board.to_string()).safe_cells().is_empty() {
            continue;
        }
        let (own, mut player) = (cells[checked % cells.len()], Player::new(&board));
        let ranking = mines::rank(&board, &[own], &Control::new()).unwrap();
        assert_eq!(ranking.advice, advise(&board.to_string()));
        assert_eq!(ranking.candidates[0].cell, ranking.advice.cell);
        assert!(ranking.candidates.iter().any(|candidate| candidate.cell == own));
        assert!(ranking.candidates.is_sorted_by(|a, b| a.worth >= b.worth));
        for candidate in &ranking.candidates {
            let wins = player.wins_after(&layouts, candidate.cell) as f64;
            assert_close(candidate.win_chance.unwrap(), wins / layouts.len() as f64);
            assert_close(candidate.worth, wins / player.wins(&layouts) as f64);
        }
        checked += 1;
    }
}

#[test]
fn a_ranking_estimates_where_it_cannot_search() {
    let board = Board::new("30x16".parse().unwrap(), 99).unwrap();
    let ranking = mines::rank(&board, &[(15, 8)], &Control::new()).unwrap();
    let [best, middle] = [(0, 0), (15, 8)].map(|cell| ranking.candidates.iter().find(|it| it.cell == cell).unwrap());
    assert!(best.worth == 1.0 && (0.9..1.0).contains(&middle.worth) && middle.win_chance.is_none(), "{ranking}");
    assert_eq!(ranking.svg().matches("class=\"candidate\"").count(), ranking.candidates.len() - 1);

    let beside_safe_cells = mines::rank(&"4x2x2\nH2HH\nHHHH".parse().unwrap(), &[(0, 0)], &Control::new()).unwrap();
    assert_close(beside_safe_cells.candidates[1].worth, 0.6);
    let early = mines::rank(&"4x2x1\nH1HH\nH1HH".parse().unwrap(), &[(0, 0)], &Control::new()).unwrap();
    assert_close(early.candidates[1].worth, 0.75);
    let early = mines::rank(&"3x2x1\nH1H\nH10".parse().unwrap(), &[(0, 0)], &Control::new()).unwrap();
    assert_eq!((early.advice.cell, early.candidates[1].safety, early.candidates[1].worth), ((2, 0), 0.5, 1.0));
}

#[test]
fn all_safe_cells_come_first() {
    let advice = advise("5x2x1\n1HHHH\nHHHHH");
    assert_eq!((advice.ground, advice.safety, advice.cell), (Ground::Safe, 1.0, (2, 0)));
    assert_eq!(advice.safe_cells, [(2, 0), (3, 0), (4, 0), (2, 1), (3, 1), (4, 1)]);
}

#[test]
fn a_fifty_fifty_is_taken_before_safer_guesses() {
    let wide = |row: &str| format!("{row}{}\n", "H".repeat(20));
    let text = format!("26x4x22\n{}", ["12323I", "1III4I", "13H34I", "01H12I"].map(wide).concat());
    let advice = advise(&text);
    assert_eq!((advice.ground, advice.cell.0), (Ground::Unavoidable, 2), "{advice:?}");
    assert_close(advice.safety, 0.5);
}

#[test]
fn an_empty_board_is_opened_in_a_corner() {
    let advice = advise(&Board::new("30x16".parse().unwrap(), 99).unwrap().to_string());
    assert_eq!((advice.cell, advice.ground), ((0, 0), Ground::Lookahead));
}

#[test]
fn a_won_game_has_no_move() {
    assert_eq!(mines::advise(&"2x1x1\n1H".parse().unwrap(), &Control::new()).unwrap_err().kind(), ErrorKind::Illegal);
}

#[test]
fn real_positions_get_a_reasonable_move() {
    for record in records("typical.jsonl") {
        let board = board_of(&record);
        let (advice, solution) = (advise(&board.to_string()), solve(&board.to_string()));
        assert_eq!(advice.safe_cells, solution.safe_cells());
        assert!((advice.safety + solution.probability(advice.cell).unwrap() - 1.0).abs() < 1e-12);
        let safest = solution.probabilities().flatten().fold(0.0, |safest, risk| (1.0 - risk).max(safest));
        assert!(advice.ground != Ground::Lookahead || advice.safety > 0.5 * safest, "{}", record["id"]);
    }
}
