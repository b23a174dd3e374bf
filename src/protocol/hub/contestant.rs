//! The client's side of the protocol: another engine, as one side of a match.

use std::fmt::Display;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use itertools::Itertools;

use super::level::level_line;
use super::parameters::ALIASES;
use super::position::HubPosition;
use super::syntax::{Arguments, Reply, split_command};
use crate::draughts::{Board, Colour, Variant};
use crate::error::{bail, error, quoted};
use crate::protocol::frames::{self, NoMessage};
use crate::protocol::matches::{Answer, Contestant, Fault, Match, Turn};
use crate::runtime::Instant;
use crate::{Control, Error, Result};

/// How long an engine may take to answer `hub`, and to load its data.
const TIME_TO_GREET: Duration = Duration::from_secs(15);
const TIME_TO_LOAD: Duration = Duration::from_secs(60);
/// How long an engine may take to start a new game before its clock runs, and to end by itself.
const TIME_TO_RESET: Duration = Duration::from_secs(2);
const TIME_TO_QUIT: Duration = Duration::from_millis(200);
const LONGEST_LINE: usize = 1 << 16;
/// When so many lines wait unread, reading pauses.
const BACKLOG: usize = 64;
/// An engine's further parameters are not remembered, so that an endless list takes no memory.
const MOST_PARAMETERS: usize = 256;

/// An engine that speaks Hub, after its handshake.
pub struct HubContestant<'a> {
    output: Box<dyn Write + 'a>,
    lines: Receiver<String>,
    name: String,
    /// The name of each parameter that it has declared, with the values that it allows if it lists them.
    parameters: Vec<(String, Option<String>)>,
    answers_ping: bool,
    /// Whether its next line may belong to an earlier question.
    is_out_of_step: bool,
}

impl<'a> HubContestant<'a> {
    /// Greets the engine that writes to `input` and reads `output`, and has it get ready for `variant`.
    ///
    /// It gets those of `settings` that it [declares](Self::declares). A thread reads `input` until that ends.
    pub fn new(
        input: impl Read + Send + 'static,
        output: impl Write + 'a,
        variant: &Variant,
        settings: &[(String, String)],
        control: &Control<'_>,
    ) -> Result<Self> {
        let (sender, lines) = mpsc::sync_channel(BACKLOG);
        frames::spawn_reader(input, b'\n', LONGEST_LINE, move |frame| {
            frame.is_some_and(|frame| sender.send(String::from_utf8_lossy(&frame.bytes).into_owned()).is_ok())
        })?;
        let (output, name, parameters) = (Box::new(output), "unnamed".to_owned(), Vec::new());
        let mut engine = Self { output, lines, name, parameters, answers_ping: true, is_out_of_step: false };
        engine.greet(control)?;
        for (name, value) in engine.board_settings(variant)?.iter().chain(settings) {
            if engine.declares(name) {
                engine.send(Reply::new("set-param").with("name", name).with("value", value));
            }
        }
        engine.load(control).map(|()| engine)
    }

    /// Whether the engine has a parameter called `name`.
    pub fn declares(&self, name: &str) -> bool {
        self.parameters.iter().any(|(declared, _)| declared == name)
    }

    /// Sends whole lines. A failure shows as a closed pipe when the answer is awaited.
    fn send(&mut self, lines: impl Display) {
        let _ = self.output.write_all(format!("{lines}\n").as_bytes()).and_then(|()| self.output.flush());
    }

    /// Shows `visit` the command and the arguments of each line, up to one that starts with `last`, for `time` at most.
    fn read_until(
        &self,
        last: &str,
        time: Duration,
        control: &Control<'_>,
        mut visit: impl FnMut(&str, Arguments<'_>),
    ) -> Result<Result<(), NoMessage>> {
        let deadline = Instant::now() + time;
        loop {
            let line = match frames::receive(&self.lines, Some(deadline), control)? {
                Ok(line) => line,
                Err(reason) => return Ok(Err(reason)),
            };
            let (command, rest) = split_command(&line);
            visit(command, Arguments::lenient(rest));
            if command == last {
                return Ok(Ok(()));
            } else if Instant::now() > deadline {
                return Ok(Err(NoMessage::TimedOut));
            }
        }
    }

    fn greet(&mut self, control: &Control<'_>) -> Result<()> {
        self.send("hub");
        let (mut name, mut parameters) = (String::new(), Vec::new());
        let answered = self.read_until("wait", TIME_TO_GREET, control, |command, arguments| match command {
            "id" => name = ["name", "version"].into_iter().filter_map(|part| arguments.get(part)).join(" "),
            "param" if parameters.len() < MOST_PARAMETERS => {
                let values = arguments.get("values").map(str::to_owned);
                parameters.extend(arguments.get("name").map(|name| (name.to_owned(), values)));
            }
            _ => {}
        })?;
        self.parameters = parameters;
        if !name.is_empty() {
            self.name = name.replace(char::is_control, " ");
        }
        answered.map_err(|reason| unanswered("hub", reason, TIME_TO_GREET))
    }

    fn load(&mut self, control: &Control<'_>) -> Result<()> {
        self.send("init");
        let mut complaint = None;
        let answered = self.read_until("ready", TIME_TO_LOAD, control, |command, arguments| {
            if command == "error" {
                complaint
                    .get_or_insert_with(|| arguments.get("message").unwrap_or_default().replace(char::is_control, " "));
            }
        })?;
        if let Some(complaint) = complaint {
            bail!(InvalidArgument, "the engine refused its settings: {complaint}");
        }
        answered.map_err(|reason| unanswered("init", reason, TIME_TO_LOAD))
    }

    /// The parameters that choose `variant`. An engine without the parameter `variant` is trusted to play this one.
    fn board_settings(&self, variant: &Variant) -> Result<Vec<(String, String)>> {
        let listed = self.parameters.iter().find(|(name, _)| name == "variant").and_then(|(_, values)| values.as_ref());
        let aliases = ALIASES.iter().filter(|(_, name)| *name == variant.name).map(|(alias, _)| *alias);
        let is_allowed = |name: &&str| listed.is_none_or(|values| values.split_whitespace().contains(name));
        let Some(name) = aliases.chain([variant.name]).find(is_allowed) else {
            bail!(Unsupported, "the engine does not play {}", variant.name);
        };
        let usual: Variant = variant.name.parse()?;
        let size = (variant.size != usual.size).then(|| ("size", variant.size.to_string()));
        let colouring =
            (variant.corner_is_played != usual.corner_is_played).then(|| ("colouring", "opposite".to_owned()));
        if let Some((missing, _)) = size.iter().chain(&colouring).find(|(name, _)| !self.declares(name)) {
            bail!(Unsupported, "the engine has no parameter {missing}, which this board needs");
        }
        let settings = [("variant", name.to_owned())].into_iter().chain(size).chain(colouring);
        Ok(settings.map(|(name, value)| (name.to_owned(), value)).collect())
    }
}

fn unanswered(command: &str, reason: NoMessage, time: Duration) -> Error {
    match reason {
        NoMessage::Closed => error!(Failed, "the engine ended without an answer to {}", quoted(command)),
        NoMessage::TimedOut => {
            error!(Failed, "the engine did not answer {} within {time:?}: does it flush each line?", quoted(command))
        }
    }
}

impl Contestant for HubContestant<'_> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn start_game(&mut self, _: &Board, _: Colour, _: &Match, control: &Control<'_>) -> Result<Option<Fault>> {
        self.send("new-game");
        // The answer to a ping shows that the engine has cleared its tables. One that gives none is not asked again.
        if self.answers_ping {
            self.send("ping");
            self.answers_ping = self.read_until("pong", TIME_TO_RESET, control, |_, _| ())?.is_ok();
        }
        Ok(None)
    }

    fn answer(&mut self, turn: &Turn<'_>, control: &Control<'_>) -> Result<Answer> {
        let position = HubPosition::start(turn.board, false)?;
        // What the engine has said out of turn is no answer to this question.
        self.lines.try_iter().take(BACKLOG).for_each(drop);
        self.send(format_args!("{}\n{}\ngo think", position.pos_line(), level_line(turn.limits)));
        let (mut text, mut score, mut depth) = (None, None, None);
        self.is_out_of_step = true;
        let answered = self.read_until("done", turn.patience, control, |command, arguments| match command {
            "info" if arguments.get("multipv").is_none_or(|rank| rank == "1") => {
                score = arguments.number::<f64>("score").ok().flatten().filter(|score| score.is_finite()).or(score);
                depth = arguments.number("depth").ok().flatten().or(depth);
            }
            "done" => text = arguments.get("move").map(str::to_owned),
            _ => {}
        })?;
        let read = |text: String| position.read_move(&text).map_err(|error| Fault::IllegalMove(error.to_string()));
        let played = answered.map_err(Fault::from).and_then(|()| {
            text.ok_or_else(|| Fault::IllegalMove("the answer names no move".to_owned())).and_then(read)
        });
        self.is_out_of_step = played.is_err();
        Ok(played.map_or_else(Answer::Fault, |played| Answer::Move { played, score, depth }))
    }

    fn can_go_on(&self) -> bool {
        !self.is_out_of_step
    }
}

impl Drop for HubContestant<'_> {
    fn drop(&mut self) {
        self.send("quit");
        // No such line comes, so this waits for the end of the output.
        let _ = self.read_until("quit", TIME_TO_QUIT, &Control::new(), |_, _| ());
    }
}
