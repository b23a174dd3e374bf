//! The move generator under test, as a process that answers one line for each FEN.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use boardcount::draughts::{Claim, RemoteGenerator};
use boardcount::{Bytes, Control, Error, ErrorKind, Result};

use crate::cli::child::ChildProcess;

const LONGEST_ANSWER: Bytes = Bytes(4 << 20);
/// A pipe holds at least this much on every platform.
const PIPE_BYTES: usize = 4096;
/// How often a wait for an answer checks for Ctrl-C and the time limit.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// How long a generator may take to end by itself once its input is closed.
const TIME_TO_END: Duration = Duration::from_secs(1);

pub struct ExternalGenerator<'a> {
    _process: ChildProcess,
    questions: ChildStdin,
    answers: Receiver<io::Result<String>>,
    /// The queued positions, the earliest first, and how many of them the process has been sent.
    unanswered: VecDeque<String>,
    sent: usize,
    /// The time for each answer.
    patience: Duration,
    control: &'a Control<'a>,
}

impl<'a> ExternalGenerator<'a> {
    pub fn start(command: &str, patience: Duration, control: &'a Control<'a>) -> Result<Self> {
        let start = || {
            let (_process, questions, output) = ChildProcess::start(command)?;
            let (sender, answers) = sync_channel(1);
            // A pipe has no time-out, so a thread does the waiting. It ends with the pipe.
            std::thread::Builder::new().spawn(move || read_answers(output, &sender))?;
            Ok(Self { _process, questions, answers, unanswered: VecDeque::new(), sent: 0, patience, control })
        };
        start().map_err(|cause: io::Error| {
            Error::new(ErrorKind::InvalidArgument, format!("cannot start the generator: {cause}")).with_source(cause)
        })
    }

    /// Sends as many of the queued positions as a pipe holds, so that a generator which hangs cannot block the write.
    fn send(&mut self) {
        let mut text = String::new();
        for fen in &self.unanswered {
            if self.sent > 0 && text.len() + fen.len() >= PIPE_BYTES {
                break;
            }
            text.extend([fen, "\n"]);
            self.sent += 1;
        }
        // If the generator has ended, its closed output says so.
        let _ = self.questions.write_all(text.as_bytes());
    }

    /// Closes the generator's input, and gives it a moment to end by itself before it is killed.
    pub fn finish(self) {
        drop(self.questions);
        let _ = self.answers.recv_timeout(TIME_TO_END.min(self.control.time_left().unwrap_or(TIME_TO_END)));
    }
}

impl RemoteGenerator for ExternalGenerator<'_> {
    fn ask(&mut self, fen: String) {
        self.unanswered.push_back(fen);
    }

    fn answer(&mut self) -> Result<Vec<Claim>> {
        if self.sent == 0 {
            self.send();
        }
        let (fen, timeout) = (self.unanswered.pop_front().expect("a position was asked about"), self.patience);
        self.sent -= 1;
        let asked = Instant::now();
        let problem = loop {
            match self.answers.recv_timeout(CHECK_INTERVAL.min(timeout)) {
                Ok(Ok(line)) => return Ok(claims_in(&line)),
                Ok(Err(cause)) => break format!("gave an unreadable answer ({cause})"),
                Err(RecvTimeoutError::Disconnected) => break "ended without an answer".into(),
                Err(RecvTimeoutError::Timeout) if asked.elapsed() >= timeout => {
                    break format!("gave no answer within {timeout:?} (does it flush each line?)");
                }
                Err(RecvTimeoutError::Timeout) => self
                    .control
                    .check()
                    .map_err(|error| error.at(format_args!("waiting for the generator on {fen}")))?,
            }
        };
        Err(Error::new(ErrorKind::Failed, format!("the generator {problem} for {fen}")))
    }
}

fn read_answers(output: ChildStdout, answers: &SyncSender<io::Result<String>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = String::new();
        let answer = match output.by_ref().take(LONGEST_ANSWER.0 + 1).read_line(&mut line) {
            Ok(0) => return,
            Ok(length) if length as u64 > LONGEST_ANSWER.0 => {
                Err(io::Error::other(format!("the line is longer than {LONGEST_ANSWER}")))
            }
            read => read.map(|_| line),
        };
        if answers.send(answer).is_err() {
            return;
        }
    }
}

fn claims_in(line: &str) -> Vec<Claim> {
    let words = line.split_whitespace().map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty());
    words.map(|word| Claim::Text(word.into())).collect()
}
