//! A Hub dialogue. The engine reaches its end, answers each `go` once, and writes only well-formed lines.
#![no_main]

use std::io::Cursor;

use boardcount::Bytes;
use boardcount::draughts::search::Engine;
use boardcount::protocol::hub;
use boardcount_fuzz::control;

const ANSWERS: &str = "id param wait ready info done pong error moves perft branch divide go-count mines";

fn first_word(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').split_whitespace().next().unwrap_or_default()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let script = String::from_utf8_lossy(input);
    // That parameter would have the engine read any folder of this machine.
    if script.contains("tables") {
        return;
    }
    let (mut engine, mut output) = (Engine::new(), Vec::new());
    engine.set_table_size(Bytes(1 << 16));
    hub::serve(Cursor::new(input.to_vec()), &mut output, engine, Some(1), &control()).unwrap();

    let output = String::from_utf8(output).unwrap();
    for line in output.split_terminator('\n') {
        assert!(ANSWERS.split(' ').any(|word| word == first_word(line)), "{line:?}");
        assert!(line.matches('"').count() % 2 == 0 && !line.contains(char::is_control), "{line:?}");
    }
    let commands = || script.split('\n').map(first_word).take_while(|word| *word != "quit");
    for (command, answer) in [("go", "done"), ("ping", "pong"), ("init", "ready"), ("hub", "wait")] {
        let answers = output.lines().filter(|line| first_word(line) == answer);
        assert_eq!(commands().filter(|word| *word == command).count(), answers.count(), "{output}");
    }
});
