//! The move generator under test, as a process that answers one line for each FEN.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use boardcount::draughts::Claim;
use boardcount::{Bytes, Error, ErrorKind, Result};

const LONGEST_ANSWER: Bytes = Bytes(4 << 20);

pub struct Generator {
    child: Child,
    questions: Option<ChildStdin>,
    answers: Receiver<std::io::Result<String>>,
}

impl Generator {
    pub fn start(command: &str) -> Result<Self> {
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

    /// The moves that the generator claims for `fen`.
    pub fn ask(&mut self, fen: &str, patience: Duration) -> Result<Vec<Claim>> {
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

impl Drop for Generator {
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
