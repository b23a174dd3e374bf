//! Positions whose answers come from other programs: each record's `confirmed_by` names them.

use boardcount::mines::{self, Board};
use boardcount::{BigUint, Control};
use serde_json::Value;

use crate::common::data_path;

pub fn records(file: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(data_path(&format!("mines/{file}"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn board_of(record: &Value) -> Board {
    record["board"].as_str().unwrap().parse().unwrap()
}

fn check(record: &Value) {
    let (id, board, control) = (&record["id"], board_of(record), Control::new());
    let solution = mines::solve(&board, &control).unwrap();
    let layouts: BigUint = record["layouts"].as_str().unwrap().parse().unwrap();
    assert_eq!(solution.layouts(&control).unwrap(), layouts, "{id}");
    let expected: Vec<(mines::Point, Option<f64>)> = match (&record["probabilities"], &record["sample"]) {
        (Value::Array(all), _) => board.points().zip(all.iter().map(Value::as_f64)).collect(),
        (_, sample) => {
            let point = |key: &str| key.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap();
            sample.as_object().unwrap().iter().map(|(key, risk)| (point(key), risk.as_f64())).collect()
        }
    };
    for (point, expected) in expected {
        let found = solution.probability(point);
        assert_eq!(found.is_some(), expected.is_some(), "{id} {point:?}");
        assert!(found.zip(expected).is_none_or(|(a, b)| (a - b).abs() < 1e-11), "{id} {point:?}: {found:?}");
    }
    let array = solution.probability_array().into_iter().map(|risk| Some(risk).filter(|risk| !risk.is_nan()));
    assert!(array.eq(solution.probabilities()), "{id}");
}

#[test]
fn typical_positions() {
    records("typical.jsonl").iter().for_each(check);
}

#[test]
fn hard_positions() {
    records("hard.jsonl").iter().filter(|record| !record["layouts"].is_null()).for_each(check);
}
