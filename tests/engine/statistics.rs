//! The confidence interval and the sequential test of a match.

use boardcount::protocol::matches::{MatchScore, Sprt};
use rand::RngExt;

use crate::common::{Random, seeded};

/// Counts a pair of games with so many half points.
fn add_pair(score: &mut MatchScore, half_points: usize) {
    let [wins, draws, losses] = [[0, 0, 2], [0, 1, 1], [1, 0, 1], [1, 1, 0], [2, 0, 0]][half_points];
    (score.wins, score.draws, score.losses) = (score.wins + wins, score.draws + draws, score.losses + losses);
    score.pairs[half_points] += 1;
}

fn of_pairs(pairs: [u32; 5]) -> MatchScore {
    let mut score = MatchScore::default();
    (0..5).for_each(|half_points| (0..pairs[half_points]).for_each(|_| add_pair(&mut score, half_points)));
    score
}

/// The half points of a pair in which each game is drawn 70% of the time, and the mean score is `expected`.
fn random_pair(expected: f64, random: &mut Random) -> usize {
    let mut game = || match random.random::<f64>() {
        ..0.7 => 1,
        chance => 2 * usize::from(chance - 0.7 < expected - 0.35),
    };
    game() + game()
}

#[test]
fn the_interval_is_wilsons_over_the_pairs() {
    // Wilson's intervals for 10 of 10 and for 50 of 100.
    assert_eq!(of_pairs([0, 0, 0, 0, 10]).to_string(), "+20 =0 -0: 100.0% (95% confidence: 72.2% to 100.0%)");
    assert_eq!(of_pairs([50, 0, 0, 0, 50]).to_string(), "+100 =0 -100: 50.0% (95% confidence: 40.4% to 59.6%)");
    let [low, high] = of_pairs([0, 0, 100, 0, 0]).interval();
    assert!(high - low < 0.04, "the same results from lopsided openings say much more");
    assert_eq!(MatchScore::default().interval(), [0.0, 1.0]);
}

#[test]
fn elo_is_finite_and_within_its_interval() {
    // A score of 75% is odds of three to one.
    assert!((of_pairs([0, 0, 0, 8, 0]).elo() - 190.85).abs() < 0.01);
    for (lost, even, half_won, won) in itertools::iproduct!(0..5, 0..5, 0..5, 0..5) {
        let score = of_pairs([lost, 0, even, half_won, won]);
        let [low, high] = score.elo_interval();
        assert!(score.elo().is_finite() && low <= score.elo() && score.elo() <= high && low < high, "{score:?}");
    }
}

#[test]
fn the_interval_holds_the_true_score_19_times_in_20() {
    let mut random = seeded(31);
    for (pairs, expected) in [(5, 0.5), (20, 0.62), (200, 0.55)] {
        let holds = |_: &u32| {
            let mut score = MatchScore::default();
            (0..pairs).for_each(|_| add_pair(&mut score, random_pair(expected, &mut random)));
            score.interval()[0] <= expected && expected <= score.interval()[1]
        };
        let held = (0..1000).filter(holds).count();
        assert!(held >= 935 && (pairs < 200 || held <= 975), "{held} of 1000 with {pairs} pairs");
    }
}

#[test]
fn the_test_errs_one_time_in_20_at_most() {
    let (test, mut random) = ("0,30".parse::<Sprt>().unwrap(), seeded(32));
    assert!((test.bounds()[1] - 19f64.ln()).abs() < 1e-9);
    // A lead of 30 Elo expects 54.3%.
    for (expected, right_verdict) in [(0.5, false), (0.543, true)] {
        let errs = |_: &u32| {
            let mut score = MatchScore::default();
            while test.verdict(&score).is_none() {
                add_pair(&mut score, random_pair(expected, &mut random));
            }
            test.verdict(&score) != Some(right_verdict)
        };
        let errors = (0..1000).filter(errs).count();
        assert!((15..=65).contains(&errors), "{errors} errors in 1000");
    }
    for wrong in ["5,0", "0", "0,5,0.9,0.1", "nan,5"] {
        assert!(wrong.parse::<Sprt>().is_err(), "{wrong}");
    }
}
