//! The Hub protocol, through the executable.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::common::{executable, run, run_with_input};

const START: &str = "Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww";
const START_8X8: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

/// The lines, other than `info`, that answer a script whose lines are separated by semicolons.
fn answers(script: &str) -> Vec<String> {
    let run = run_with_input(&[], &script.replace("; ", "\n"));
    assert_eq!(run.stderr, "");
    run.text().lines().filter(|line| !line.starts_with("info ")).map(String::from).collect()
}

fn words(lines: &[String]) -> String {
    lines.iter().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>().join(" ")
}

/// An engine whose input stays open.
struct Client(Child, Lines<BufReader<ChildStdout>>);

impl Client {
    fn new(options: &[&str]) -> Self {
        let mut child =
            executable().arg("hub").args(options).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    /// Sends `script`, and returns the first line that starts with `awaited`. Only `info` may come before it.
    fn ask(&mut self, script: &str, awaited: &str) -> String {
        writeln!(self.0.stdin.as_ref().unwrap(), "{}", script.replace("; ", "\n")).unwrap();
        let mut lines = self.1.by_ref().map(Result::unwrap);
        let line = lines.find(|line| line.starts_with(awaited) || !line.starts_with("info ")).unwrap();
        assert!(line.starts_with(awaited), "{line:?} came instead of {awaited:?}");
        line
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn every_declared_parameter_can_be_sent_back() {
    let greeting = answers("hub");
    assert!(greeting[0].starts_with("id name=boardcount version=") && greeting.last().unwrap() == "wait");
    let settings: Vec<_> =
        greeting.iter().filter_map(|line| Some(format!("set-{}", line.split_once(" type=")?.0))).collect();
    assert_eq!(settings.len(), 12);
    assert_eq!(answers(&format!("{}; set-param name=book-ply value=4; init", settings.join("; "))), ["ready"]);
}

#[test]
fn every_kind_of_level_gives_a_move_before_the_input_ends() {
    for level in
        ["depth=3", "nodes=500", "move-time=0,01", "moves=75 time=0,500", "time=-2 inc=0.01", "time=0", "infinite"]
    {
        let lines = answers(&format!("pos pos={START} moves=32-28; level {level}; go think"));
        assert!(lines.len() == 1 && lines[0].starts_with("done move="), "{level}: {lines:?}");
    }
    assert!(run_with_input(&["hub"], "level depth=9\ngo think").text().contains("info depth=9 "));
}

#[test]
fn captures_name_their_victims() {
    let position = "pos pos=WeeeWeeeeeeeebeeeeeebeeeeeeeeeeebeeeebeeeeeeeeeeeee";
    assert_eq!(answers(&format!("{position}; level depth=6; go think")), ["done move=4x15x13x20x37 ponder=32-37"]);
    assert!(answers(&format!("{position} moves=4x15x37x13x20; moves"))[0].contains("fen=B:WK15:B32"));
    assert!(answers(&format!("{position} moves=4x15"))[0].contains("ambiguous"));
    assert!(answers("pos start moves=\"32-28 19-23 28x19\"; moves")[0].contains("13x24x19"));
}

#[test]
fn eight_by_eight_is_numbered_as_pydraughts_does_unless_the_position_is_a_fen() {
    let turkish = format!("W{}", ["e", "b", "b", "e", "e", "w", "w", "e"].map(|row| row.repeat(8)).concat());
    for (variant, position, first, fen, reply, standard_reply) in [
        (
            "english",
            START_8X8,
            "11-15",
            "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15",
            "22-18",
            "22-18",
        ),
        ("italian", START_8X8, "21-17", "B:W17,22,", "9-13", "9-13"),
        ("russian", START_8X8, "9-13", "B:Wb4,c3,", "21-17", "b6-a5"),
        ("turkish", &turkish, "17-25", "B:Wa4,b3,", "41-33", "a6-a5"),
    ] {
        let set = format!("set-param name=variant value={variant}");
        let line = answers(&format!("{set}; pos pos={position} moves={first}; moves")).remove(0);
        assert!(line.contains(&format!("fen={fen}")) && line.contains(reply), "{line}");
        let fen = line.split_once("fen=").unwrap().1;
        assert!(answers(&format!("{set}; pos fen={fen}; moves"))[0].contains(standard_reply), "{variant}");
    }
}

#[test]
fn with_one_numbering_russian_moves_count_from_b8_as_positions_do() {
    let set = "set-param name=variant value=russian; set-param name=one-numbering value=true";
    let line = answers(&format!("{set}; pos pos={START_8X8} moves=21-17; moves")).remove(0);
    assert!(line.contains("fen=B:Wb4,c3,") && line.contains("9-13"), "{line}");
    assert!(answers(&format!("{set}; moves"))[0].contains("21-17"));
}

#[test]
fn a_reply_that_ends_the_game_is_no_move_to_ponder_on() {
    assert_eq!(answers("pos fen=W:W36:B27; level depth=4; go think"), ["done move=36-31"]);
}

#[test]
fn help_names_every_command_in_lines_that_are_no_answers() {
    let lines = answers("help");
    assert!(lines.iter().all(|line| line.starts_with("# ")));
    for command in ["set-param", "pos", "level", "go think", "stop", "perft", "go-count", "mines", "quit"] {
        assert!(lines.iter().any(|line| line[2..].starts_with(command)), "{command}");
    }
}

#[test]
fn every_go_gets_one_done_whatever_is_wrong() {
    let overlong = format!("go think {}", "x".repeat(5 << 20));
    for (script, expected) in [
        ("pos pos=Wbb; go think", "error error done"),
        ("pos start moves=32-30; go think; perft depth=1", "error error done error"),
        ("pos fen=W:W:B1; go think", "error done"),
        ("go think \"a=\"b", "error done"),
        (&overlong, "error done"),
        ("level depth=x; level time=nan; nonsense; =; ; level depth=1; go think", "error error error error done"),
        (
            "set-param name=threads value=0; set-param name=size value=99; set-param name=variant value=x",
            "error error error",
        ),
    ] {
        assert_eq!(words(&answers(&format!("{script}; pos start; perft depth=1"))), format!("{expected} perft"));
    }
}

#[test]
fn commands_during_a_search_wait_their_turn() {
    let mut client = Client::new(&[]);
    client.ask("pos start; level infinite; go analyze", "info depth=5");
    client.ask("ping", "pong");
    client.ask("stop; pos fen=B:W28:B23,24; level infinite; go analyze; stop; new-game; stop", "done move=3");
    client.ask("", "done move=23x32");
    client.ask("pos start; level move-time=0; go ponder", "info depth=10");
    client.ask("ponder-hit", "done move=");
    client.ask("level move-time=1000; go think; quit", "done move=");
    assert!(client.0.wait().unwrap().success());
}

#[test]
fn counts_come_over_the_pipe() {
    assert_eq!(answers("perft depth=6"), ["perft depth=6 leaves=167140"]);
    assert_eq!(answers("set-param name=size value=12x12; perft depth=1"), ["perft depth=1 leaves=11"]);
    let divided = answers("pos fen=W:W46:B1; divide depth=2");
    assert_eq!(divided, ["branch move=46-41 leaves=2", "divide depth=2 leaves=2"]);
    assert_eq!(answers("pos fen=W:WK2:B7,8,17,18; perft depth=1 keep-duplicates"), ["perft depth=1 leaves=2"]);
    assert!(answers("go-count size=3x3")[0].starts_with("go-count size=3x3 legal=12675 illegal=7008 fraction="));
    assert_eq!(answers("mines board=3x1x1/H1H"), ["mines size=3x1 layouts=2 probabilities=\"0.5 - 0.5\""]);
}

#[test]
fn stop_cancels_a_count() {
    let mut client = Client::new(&[]);
    for count in ["perft depth=30 hash=0", "divide depth=30 hash=0", "go-count size=13x13"] {
        assert!(client.ask(&format!("{count}; stop"), "error").contains("cancelled"));
    }
    client.ask("perft depth=2", "perft depth=2 leaves=81");
}

#[test]
fn unknown_flags_are_ignored_but_not_the_rest_of_a_value() {
    for flag in ["x.y", "v2", "a/b", "größe"] {
        let script =
            format!("init {flag}; pos start {flag}; level depth=1 {flag}; go {flag} think; perft depth=1 {flag}");
        assert_eq!(words(&answers(&script)), "ready done perft", "{flag}");
    }
    assert_eq!(answers("pos fen=W:W46:B1 x.y moves=46-41 x.y; perft depth=1"), ["perft depth=1 leaves=2"]);
    for line in
        ["pos fen=start moves=32-28 19-23", "pos fen=W:Wa1, c1:Bb8", "perft depth=1 0", "mines board=3x1x1/H 1 H"]
    {
        assert!(answers(line)[0].contains("needs quotes"), "{line}");
    }
}

#[test]
fn the_time_limit_is_for_each_command() {
    let mut client = Client::new(&["--time-limit", "0.3"]);
    for _ in 0..2 {
        assert!(client.ask("perft depth=30 hash=0", "error").contains("time limit of 300ms"));
        client.ask("level infinite; go analyze", "done move=");
        client.ask("perft depth=6", "perft depth=6 leaves=167140");
    }
}

#[test]
fn a_table_that_is_truncated_during_a_game_is_reported_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    run(&["draughts", "endgame", "build", "KKvK", "--variant", "english", "--tables", path]).text();
    let mut client = Client::new(&["--tables", path]);
    client.ask("set-param name=variant value=english; init", "ready");
    client.ask("pos fen=W:WK29,K30:BK1; level depth=2; go think", "done move=");
    std::fs::write(folder.path().join("english-8x8-KKvK.table"), "").unwrap();
    assert!(client.ask("pos fen=W:WK4,K12:BK32; go think", "error").contains("truncated"));
    client.ask("", "done move=");
}
