//! Timing one case through one interface, each in a process of its own.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use boardcount::Bytes;

use super::case::Case;
use super::features::{Feature, last_digits};
use super::meter::{finish, metered};
use crate::bench::{LEAST_SECONDS, mean_time, time_command};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_boardcount");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Timing {
    /// Of one call.
    pub seconds: f64,
    pub peak: Bytes,
    pub answer: u64,
}

/// Builds the C program `source` in `folder`, against the shared library that was built with this program.
pub fn build_c_program(source: &str, folder: &Path) -> PathBuf {
    let (program, this) = (folder.join("program"), std::env::current_exe().unwrap());
    let libraries = this.parent().unwrap().display();
    let flags = "-std=c99 -O2 -Wall -Wextra -Werror -Iinclude -Iexamples-c";
    let mut compiler = Command::new("cc");
    compiler
        .current_dir(ROOT)
        .args(flags.split(' '))
        .args([source, "-lboardcount"])
        .args([format!("-L{libraries}"), format!("-Wl,-rpath,{libraries}")]);
    time_command(compiler.arg("-o").arg(&program));
    program
}

pub fn rust(case: &Case) -> Option<Timing> {
    driver(metered(std::env::current_exe().unwrap()).arg("drive"), case)
}

pub fn c(program: &Path, case: &Case) -> Option<Timing> {
    // The path that cargo sets may lead to the library of an earlier build.
    driver(metered(program).env_remove("LD_LIBRARY_PATH"), case)
}

pub fn npm(case: &Case) -> Option<Timing> {
    Path::new(ROOT).join("target/npm").exists().then_some(())?;
    driver(metered("node").arg(format!("{ROOT}/benches/speed/wide/driver.mjs")), case)
}

pub fn python(interpreter: &Path, case: &Case) -> Option<Timing> {
    driver(metered(interpreter).arg(format!("{ROOT}/benches/speed/wide/driver.py")), case)
}

fn run_with_input(command: &mut Command, input: &str) -> (String, f64, Bytes) {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // A command may print before it has read all, or end without reading if its input is among its arguments.
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        finish(child)
    })
}

/// A driver prints nothing for a feature that its interface lacks.
fn driver(command: &mut Command, case: &Case) -> Option<Timing> {
    let (output, _, peak) = run_with_input(command.args(case.arguments()), &case.text);
    let (seconds, answer) = output.trim().split_once(' ')?;
    Some(Timing { seconds: seconds.parse().unwrap(), peak, answer: answer.parse().unwrap() })
}

/// `template` with the case's value for each `{field}`.
fn filled(template: &str, case: &Case) -> String {
    let this = std::env::current_exe().unwrap();
    let generator = format!("{} generate-moves", shlex::try_quote(this.to_str().unwrap()).unwrap());
    let fields: [(_, &dyn ToString); _] = [
        ("{size}", &case.size()),
        ("{width}", &case.width),
        ("{height}", &case.height),
        ("{mines}", &case.mines),
        ("{amount}", &case.amount),
        ("{seed}", &case.seed),
        ("{folder}", &case.folder),
        ("{generator}", &generator),
        ("{text}", &case.text),
        ("{line}", &case.text.replace('\n', "/")),
    ];
    fields.iter().fold(template.to_owned(), |text, (field, value)| text.replace(field, &value.to_string()))
}

/// The whole command, from its start to its exit.
pub fn command_line(feature: &Feature, case: &Case) -> Option<Timing> {
    let (template, answer) = feature.command?;
    let mut command = metered(EXECUTABLE);
    command.args(template.split(' ').map(|word| filled(word, case))).arg("--json");
    let (mut total, mut runs) = (0.0, 0.0);
    loop {
        let (output, seconds, peak) = run_with_input(&mut command, &case.text);
        (total, runs) = (total + seconds, runs + 1.0);
        if total >= LEAST_SECONDS {
            return Some(Timing { seconds: total / runs, peak, answer: answer(&output) });
        }
    }
}

/// From a question to its answer, in a running engine.
pub fn hub(feature: &Feature, case: &Case) -> Option<Timing> {
    let [question, last_word, name] = feature.hub?;
    let mut child = metered(EXECUTABLE).arg("hub").spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    let mut ask = |question: &str, last_word: &str| {
        input.write_all(question.as_bytes()).unwrap();
        let mut answer = None;
        loop {
            let line = lines.next().unwrap();
            assert!(!line.starts_with("error"), "{line}");
            let value = line.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
            answer = value.map(last_digits).or(answer);
            if line.split(' ').next() == Some(last_word) {
                return answer;
            }
        }
    };
    let set_up =
        if feature.name.starts_with("draughts") { "set-param name=size value={size}\nmoves\n" } else { "moves\n" };
    ask(&filled(set_up, case), "moves");
    let question = filled(question, case) + "\n";
    let (answer, seconds) = mean_time(|| ask(&question, last_word).unwrap());
    drop(input);
    Some(Timing { seconds, peak: finish(child).2, answer })
}
