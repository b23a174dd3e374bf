//! `boardcount go ...`.

use serde_json::json;

use crate::common::{run, run_with_input};
use crate::known_count;

#[test]
fn count_prints_text_or_json() {
    assert_eq!(run(&["go", "count", "2"]).text(), "legal     57\nillegal   24\nfraction  7.03703703703704e-1\n");
    assert_eq!(
        run(&["go", "count", "3x4", "--json", "--border-states", "--verify"]).json(),
        json!({"legal": "321689", "illegal": "209752", "fraction": "6.05314606889570e-1", "border_states": 89, "verified": true})
    );
    assert_eq!(run(&["go", "count", "100x5", "--json"]).json()["legal"], known_count(5, 100));
    assert_eq!(run_with_input(&["go", "count", "--diagram", "-", "--json"], "X?\n?#").json()["legal"], "3");
}

#[test]
fn a_dry_run_tells_the_cost() {
    let forecast = run(&["go", "count", "15", "--memory", "16G", "--dry-run", "--json"]).json();
    assert!(forecast["sweeps"] == 4 && (13e9..16e9).contains(&forecast["memory"].as_f64().unwrap()), "{forecast}");
    let dry_run = |size| run(&["go", "count", size, "--memory", "12G", "--threads", "2", "--dry-run", "--json"]).json();
    assert_eq!(dry_run("16")["fits"], true);
    for (size, least, most) in [("17", 42e9, 60e9), ("19", 840e9, 1e12), ("24", 1e15, 3e15)] {
        let forecast = dry_run(size);
        assert!(forecast["fits"] == false && forecast["seconds"].as_f64().unwrap() > 1e3, "{forecast}");
        assert!((least..most).contains(&forecast["memory"].as_f64().unwrap()), "{forecast}");
    }
    assert!(run(&["go", "count", "19", "--dry-run"]).text().contains("does not fit"));
}

#[test]
fn a_range_gives_a_table_json_or_a_b_file() {
    let count = |more: &[&str]| run(&[&["go", "count"], more].concat());
    assert_eq!(count(&["2x2..3"]).text(), "width  height  legal\n    2       2  57\n    2       3  489\n");
    let counts = json!([{"width": 2, "height": 2, "legal": "57"}, {"width": 2, "height": 3, "legal": "489"}]);
    assert_eq!(count(&["2x2..3", "--json"]).json(), json!({"counts": counts}));
    assert_eq!(count(&["2x2..3", "--json", "--verify"]).json(), json!({"counts": counts, "verified": true}));
    for sizes in ["2x2..3", "2..3x2", "2x2-3"] {
        assert_eq!(count(&[sizes, "--b-file"]).text(), "2 57\n3 489\n");
    }
    assert!(count(&["2x2..3", "--verify"]).text().ends_with("489\nverified\n"));
    count(&["17x1..17", "--memory", "1G"]).assert_refused("at least 46.");
    assert_eq!(count(&["2x3", "--b-file"]).text(), "3 489\n");
    assert_eq!(count(&["9x1..400", "--dry-run", "--json", "--memory", "1G"]).json()["sweeps"], 1);
    assert_eq!(count(&["19x1..40", "--dry-run", "--json", "--memory", "1G"]).json()["fits"], false);

    count(&["2x3..2"]).assert_refused("like 9x1..400");
    count(&["3xn"]).assert_refused("like 3x1..100");
    count(&["1..2x1..2", "--b-file"]).assert_refused("only one side");
    count(&["2x1..2", "--b-file", "--json"]).assert_refused("choose one");
    count(&["2x1..2", "--border-states"]).assert_refused("not a range");
    count(&["2x1..2", "--checkpoint", "unused"]).assert_refused("no checkpoints");
    count(&["2x1..999999999999"]).assert_refused("1000000 points");
    count(&["1..40x1..40"]).assert_refused("at most 31");
    count(&["1x1..1000000", "--memory", "1G"]).assert_refused("the table of counts needs");
    count(&["19x1..40", "--memory", "1G"]).assert_refused("of memory");
    run(&["go", "stones", "2x1..2"]).assert_refused("only `go count`");
}

#[test]
fn a_recurrence_has_its_order_coefficients_and_growth() {
    let expected = json!({"width": 1, "order": 3, "coefficients": ["3", "-1", "1"], "growth": "2.769", "growth_per_point": "2.769"});
    assert_eq!(run(&["go", "recurrence", "1", "--digits", "3", "--json"]).json(), expected);
    assert!(run(&["go", "recurrence", "2"]).text().ends_with("  +2 L(n-6)\n  -1 L(n-7)\n"));
    for width in ["0", "32"] {
        run(&["go", "recurrence", width]).assert_refused("from 1 to 31");
    }
    for width in ["12", "19", "31"] {
        run(&["go", "recurrence", width, "--memory", "16G"]).assert_refused("of memory");
    }
    run(&["go", "recurrence", "1", "--digits", "1000001"]).assert_refused("1000000 digits");
}

#[test]
fn stones_are_counted_by_colour() {
    let by_colour =
        |more: &[&str]| run_with_input(&[&["go", "stones", "--by-colour", "--diagram", "-"], more].concat(), "X??");
    let entry = |black, white, legal| json!({"black": black, "white": white, "legal": legal});
    let expected = json!({"legal": "4", "by_colour": [entry(1, 0, "1"), entry(1, 1, "1"), entry(2, 0, "2")]});
    assert_eq!(by_colour(&["--json"]).json(), expected);
    assert!(by_colour(&[]).text().ends_with("    2      0  2\n  all    all  4\n"));
    run(&["go", "stones", "19", "--by-colour"]).assert_refused("of memory");
}

#[test]
fn what_cannot_be_done_is_refused() {
    run(&["go", "count", "19", "--memory", "16G"]).assert_refused("G of memory");
    run(&["go", "count", "25", "--memory", "16G"]).assert_refused("go estimate 25x25");
    run(&["go", "count", "13", "--memory", "100M"]).assert_refused("the budget is 100M");
    run(&["go", "count", "1000"]).assert_refused("one side must be at most 31");
    run(&["go", "count", "3x99999999"]).assert_refused("1000000 points");
    run(&["go", "count", "0x3"]).assert_refused("not a board size");
    run(&["go", "count", "Cargo.toml"]).assert_refused("after --diagram");
    run(&["go", "count"]).assert_refused("required");
    run(&["go", "count", "200x3", "--border-states"]).assert_refused("the other way round");
    run(&["go", "count", "25x3", "--border-states"]).assert_refused("of memory");
    run(&["go", "stones", "19"]).assert_refused("of memory");
    run(&["go", "occupancy", "19"]).assert_refused("of memory");
    run(&["go", "estimate", "1x9"]).assert_refused("sides from 2");
    run(&["go", "sample", "3x100", "--sgf"]).assert_refused("SGF");
    run(&["go", "sample", "19", "-n", "1000000", "--json", "--memory", "1G"]).assert_refused("without --json");
    run(&["go", "stones", "2", "--svg", "chart.png"]).assert_refused("chart.svg");
    run(&["go", "occupancy", "2", "--svg", "heat.png"]).assert_refused("heat.svg");
    run(&["go", "legal", "no such file"]).assert_refused("no such file");
    run_with_input(&["go", "occupancy", "--diagram", "-"], "XO\nO?").assert_refused("(0, 0)");
}

#[test]
fn memory_beyond_64_bits_is_not_given_as_exact() {
    run(&["go", "recurrence", "19", "--memory", "16G"]).assert_refused("needs over 16 EiB of memory");
    assert!(run(&["go", "count", "31", "--dry-run"]).text().starts_with("over 16 EiB of memory"));
    assert!(run(&["go", "count", "31", "--dry-run", "--json"]).json()["memory"].is_null());
    assert!(run(&["go", "count", "29", "--dry-run"]).text().starts_with("1.8 EiB of memory"));
}

#[test]
fn a_negative_budget_is_no_amount_of_memory() {
    run(&["go", "count", "3", "--memory=-5"]).assert_refused("is not an amount of memory");
}

#[test]
fn an_estimate_says_that_it_is_one() {
    assert!(run(&["go", "estimate", "19"]).text().starts_with("An estimate"));
    let expected = json!({"estimate": true, "legal": "2.08168199e170", "fraction": "1.19575287e-2"});
    assert_eq!(run(&["go", "estimate", "19", "--json"]).json(), expected);
}

#[test]
fn stones_and_occupancy_give_tables_and_pictures() {
    assert_eq!(run(&["go", "stones", "2x1", "--json"]).json(), json!({"legal": "5", "by_stones": ["1", "4", "0"]}));
    assert!(run(&["go", "stones", "2x1"]).text().contains("     1  8.0000e-1     4\n"));
    assert!(run(&["go", "stones", "2x1", "--svg", "-"]).text().contains("<title>1 stones: 8.000e-1</title>"));

    let occupancy = |more: &[&str]| run_with_input(&[&["go", "occupancy", "--diagram", "-"], more].concat(), "X?#");
    let expected = json!({"width": 3, "height": 1, "empty": [0.0, 1.0, null], "black": [1.0, 0.0, null], "white": [0.0, 0.0, null]});
    assert_eq!(occupancy(&["--json"]).json(), expected);
    assert!(occupancy(&[]).text().starts_with("empty (%)\n  0.000 100.000       #\n"));
    assert!(occupancy(&["--svg", "-"]).text().contains("<title>(1, 0): 100.000000%</title>"));
}

#[test]
fn a_sample_can_be_repeated_and_is_legal() {
    let drawn = run(&["go", "sample", "19", "-n", "2", "--json"]).json();
    let again = run(&["go", "sample", "19", "-n", "2", "--seed", &drawn["seed"].to_string()]).text();
    let diagrams = [0, 1].map(|index| drawn["samples"][index].as_str().unwrap());
    assert_eq!(again, format!("{}\n\n{}\n", diagrams[0], diagrams[1]));
    assert_eq!(run_with_input(&["go", "legal", "-"], diagrams[0]).text(), "legal\n");
    assert!(run(&["go", "sample", "19", "--sgf"]).text().starts_with("(;FF[4]GM[1]SZ[19]AB["));
}

#[test]
fn an_illegal_position_names_every_dead_group() {
    let legal =
        |more: &[&str]| run_with_input(&[&["go", "legal", "-"], more].concat(), "OOX......\nXX......O\n.......OX");
    let lines = "illegal: the group at (0, 0) has no liberty\ndead white group at (0, 0): A3 B3\ndead black group at (8, 2): J1\n";
    assert_eq!(legal(&[]).text(), lines);
    let groups = json!([
        {"colour": "white", "stones": [[0, 0], [1, 0]], "names": ["A3", "B3"]},
        {"colour": "black", "stones": [[8, 2]], "names": ["J1"]},
    ]);
    assert_eq!(legal(&["--json"]).json(), json!({"legal": false, "dead_stone": [0, 0], "dead_groups": groups}));
}

#[test]
fn every_command_takes_the_options_for_reading() {
    let game = "(;SZ[1])(;SZ[2]AB[aa]AW[ba][ab];B[];W[ab])";
    let legal = |more: &[&str]| run_with_input(&[&["go", "legal", "-", "--game", "2"], more].concat(), game);
    assert_eq!(legal(&[]).text(), "legal\n");
    assert!(legal(&["--move", "1", "--format", "sgf"]).text().starts_with("illegal: the group at (0, 0)"));
    legal(&["--format", "png"]).assert_refused("use one of plain, csv, sgf");
    let count = ["go", "count", "--diagram", "-", "--format", "plain", "--json"];
    assert_eq!(run_with_input(&count, "? , ?").json()["legal"], "9");
    run(&["go", "count", "9", "--move", "3"]).assert_refused("cannot be used with");
}

#[test]
fn several_samples_can_be_read_back() {
    let second = run(&["go", "sample", "5x4", "--seed", "3", "-n", "3", "--json"]).json()["samples"][1].clone();
    for more in [&[][..], &["--sgf"]] {
        let samples = run(&[&["go", "sample", "5x4", "--seed", "3", "-n", "3"], more].concat()).text();
        let read_back = run_with_input(&["go", "sample", "--diagram", "-", "--game", "2", "--json"], &samples);
        assert_eq!(read_back.json()["samples"][0], second);
    }
}
