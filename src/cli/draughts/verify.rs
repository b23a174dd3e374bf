//! `boardcount draughts verify`, and the pipe to the generator under test.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use boardcount::draughts::{Claim, Difference, MAX_VERIFY_DEPTH, VerifyOptions};
use boardcount::{Bytes, Error, ErrorKind, Result};
use serde_json::json;

use super::position::{DuplicatesArgument, PositionArguments};
use crate::cli::session::{Session, parse_seconds};

const LONGEST_ANSWER: Bytes = Bytes(4 << 20);

const CONTRACT: &str = "\
The command reads one FEN on each line of its input. For each it prints and flushes one line: the legal moves,
separated by blanks, in any order. An empty line means that there is none.

  W:W28,45:B5,K33   ->   28x39
  W:W46,50:B1       ->   46-41 50-44 50-45

Write a capture as start and end (28x39), with its path (4x27x38x15), or as start, end and captured squares
(4x15x13x20x32). To have the playing of a move checked too, add = and the FEN after it: 28x39=B:W39,45:B5.";

#[derive(clap::Args)]
#[command(after_help = CONTRACT)]
pub struct Arguments {
    /// Compare every position whose moves count in a perft of this depth
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_VERIFY_DEPTH)))]
    depth: u32,
    /// The shell command that runs your generator
    #[arg(long, value_name = "COMMAND")]
    engine: String,
    /// How many generated positions to try as well, rich in long, circular and crowning captures
    #[arg(long, value_name = "N", default_value_t = VerifyOptions::default().generated)]
    generated: u32,
    /// The seed of the generated positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How long to wait for each answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    patience: Duration,
    #[command(flatten)]
    duplicates: DuplicatesArgument,
    #[command(flatten)]
    position: PositionArguments,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<()> {
    let board = arguments.position.board(session)?;
    let &Arguments { depth, generated, seed, patience, .. } = arguments;
    let options = VerifyOptions { depth, duplicates: arguments.duplicates.get(), generated, seed };
    let mut engine = Engine::start(&arguments.engine)?;
    let verdict = board.verify(&options, &session.control(), |board| engine.ask(&board.fen(), patience))?;

    let fields = |found: &Difference| json!({ "fen": found.fen, "missing": found.missing, "extra": found.extra });
    let mut object = verdict.finding.as_ref().map_or(json!({}), |finding| {
        let mut object = fields(&finding.difference);
        object["moves"] = json!(finding.moves.clone().unwrap_or_default());
        object["generated"] = json!(finding.moves.is_none());
        object["reduced"] = fields(finding.reduced.as_ref().unwrap_or(&finding.difference));
        object
    });
    object["agrees"] = json!(verdict.finding.is_none());
    object["positions"] = json!(verdict.positions);
    session.report(|| object, || &verdict)?;
    verdict.finding.map_or(Ok(()), |_| Err(Error::new(ErrorKind::Failed, "the generators disagree")))
}

struct Engine {
    child: Child,
    questions: Option<ChildStdin>,
    answers: Receiver<std::io::Result<String>>,
}

impl Engine {
    fn start(command: &str) -> Result<Self> {
        let mut child = (shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
            .map_err(|cause| Error::new(ErrorKind::InvalidArgument, format!("cannot start the generator: {cause}")))?;
        let mut output = BufReader::new(child.stdout.take().expect("piped"));
        let (sender, answers) = sync_channel(1);
        // A pipe has no time-out, so a thread does the waiting. It ends with the pipe.
        std::thread::spawn(move || {
            loop {
                let mut line = String::new();
                let answer = match output.by_ref().take(LONGEST_ANSWER.0 + 1).read_line(&mut line) {
                    Ok(0) => break,
                    Ok(length) if length as u64 > LONGEST_ANSWER.0 => {
                        Err(std::io::Error::other(format!("the line is longer than {LONGEST_ANSWER}")))
                    }
                    read => read.map(|_| line),
                };
                if sender.send(answer).is_err() {
                    break;
                }
            }
        });
        Ok(Self { questions: child.stdin.take(), child, answers })
    }

    fn ask(&mut self, fen: &str, patience: Duration) -> Result<Vec<Claim>> {
        // If the generator has ended, its closed output says so below.
        let _ = self.questions.as_mut().map(|pipe| pipe.write_all(format!("{fen}\n").as_bytes()));
        let problem = match self.answers.recv_timeout(patience) {
            Ok(Ok(line)) => {
                let words =
                    line.split_whitespace().map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty());
                return Ok(words.map(|word| Claim::Text(word.into())).collect());
            }
            Ok(Err(cause)) => format!("gave an unreadable answer ({cause})"),
            Err(RecvTimeoutError::Disconnected) => "ended without an answer".into(),
            Err(RecvTimeoutError::Timeout) => format!("gave no answer within {patience:?} (does it flush each line?)"),
        };
        Err(Error::new(ErrorKind::Failed, format!("the generator {problem} for {fen}")))
    }
}

impl Drop for Engine {
    /// Closing its input asks the generator to end. One that does not is killed.
    fn drop(&mut self) {
        self.questions = None;
        let _ = self.answers.recv_timeout(Duration::from_secs(1));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{command}\""));
    shell
}

#[cfg(not(windows))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    shell
}
