//! Obeying commands, one after another.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::inbox::{Command, Inbox};
use super::level::add_level;
use super::line::{Arguments, Line};
use super::output::Output;
use super::parameters::Parameters;
use super::position::Position;
use super::work;
use crate::draughts::search::Limits;
use crate::error::{bail, error, quoted};
use crate::{CancelToken, Control, Progress, Result, VERSION};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Dialogue<'a> {
    inbox: &'a Inbox,
    output: &'a Output<'a>,
    control: Control<'static>,
    parameters: Parameters,
    /// A refused position stays refused, so that no answer is about the one before it.
    position: Result<Position>,
    limits: Option<Limits>,
    /// `level` lines add up until a search has used them.
    limits_were_used: bool,
}

impl<'a> Dialogue<'a> {
    pub(super) fn new(inbox: &'a Inbox, output: &'a Output<'a>, parameters: Parameters, control: &Control<'_>) -> Self {
        let (control, position) = (control.without_progress(), Position::start(&parameters.start));
        Self { inbox, output, control, parameters, position, limits: None, limits_were_used: false }
    }

    /// Obeys each command until there are no more.
    pub(super) fn run(&mut self) {
        while let Some(command) = self.inbox.next(self.output) {
            self.obey(&command);
        }
    }

    fn obey(&mut self, command: &Command) {
        let answer = || self.answer(command, &command.arguments.as_deref().map_err(Clone::clone)?.parse()?);
        match catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(|_| Err(error!(Failed, "internal error"))) {
            Ok(None) => {}
            Ok(Some(line)) => self.output.answer(line),
            Err(error) => {
                self.output.error(&error);
                // A client waits for these, whatever went wrong.
                match command.word.as_str() {
                    "go" => self.output.answer(Line::new("done")),
                    "hub" => self.output.answer(Line::new("wait")),
                    "init" => self.output.answer(Line::new("ready")),
                    "pos" => self.position = Err(error.at("the last position was refused")),
                    _ => {}
                }
            }
        }
    }

    fn answer(&mut self, command: &Command, arguments: &Arguments) -> Result<Option<Line>> {
        match command.word.as_str() {
            "hub" => {
                self.output.tell(Line::new("id").with("name", crate::protocol::NAME).with("version", VERSION));
                self.parameters.declarations().into_iter().for_each(|line| self.output.tell(line));
                return Ok(Some(Line::new("wait")));
            }
            "init" => {
                let control = self.search_control();
                self.parameters.engine.prepare(&self.parameters.start, &control)?;
                return Ok(Some(Line::new("ready")));
            }
            "set-param" => {
                let variant = *self.parameters.start.variant();
                self.parameters.set(arguments.required("name")?, arguments.get("value").unwrap_or_default())?;
                if *self.parameters.start.variant() != variant {
                    self.position = Position::start(&self.parameters.start);
                }
            }
            "new-game" => self.parameters.engine.new_game(),
            "pos" => self.position = Ok(self.read_position(command, arguments)?),
            "level" => {
                let earlier = self.limits.clone().filter(|_| !self.limits_were_used).unwrap_or_default();
                (self.limits, self.limits_were_used) = (Some(add_level(earlier, arguments)?), false);
            }
            "go" => return self.search(command, arguments).map(Some),
            "moves" | "perft" | "divide" | "go-count" | "mines" => return self.count(command, arguments).map(Some),
            unknown => bail!(Parse, "{} is not a command", quoted(unknown)),
        }
        Ok(None)
    }

    /// Playing the moves may mean listing captures without end, so that is work which `stop` can cancel.
    fn read_position(&mut self, command: &Command, arguments: &Arguments) -> Result<Position> {
        let mut start = self.parameters.start.clone();
        start.set_control(self.control.clone().with_cancel(command.stop.clone()));
        let read = || Position::read(&start, arguments);
        let mut position =
            if arguments.get("moves").is_some() { self.inbox.while_attended(Box::new(drop), read) } else { read() }?;
        position.board.set_control(self.control.clone());
        Ok(position)
    }

    fn search_control(&self) -> Control<'static> {
        self.control.clone().with_threads(self.parameters.threads.unwrap_or(1))
    }

    fn search(&mut self, command: &Command, arguments: &Arguments) -> Result<Line> {
        self.limits_were_used = true;
        let analyse = arguments.flag("analyze")?;
        let default = if analyse { Limits::default() } else { Limits::default().or_default_time() };
        let ponder = arguments.flag("ponder")?.then(|| command.ponder.clone());
        let limits = &Limits { ponder, analyse, ..self.limits.clone().unwrap_or(default) };
        // Its own token, since the end of the input stops this search but not the bounded work that follows it.
        let stop = CancelToken::new();
        let control = &self.search_control().with_cancel(stop.clone());
        let (engine, output) = (&mut self.parameters.engine, self.output);
        let position = self.position.as_ref().map_err(Clone::clone)?;
        let (asked_to_stop, watched) = (command.stop.clone(), limits.clone());
        let watcher = move |no_stop_can_come: bool| {
            if asked_to_stop.is_cancelled() || (no_stop_can_come && !watched.is_bounded()) {
                stop.cancel();
            }
        };
        self.inbox.while_attended(Box::new(watcher), || work::search(engine, position, limits, control, output))
    }

    fn count(&mut self, command: &Command, arguments: &Arguments) -> Result<Line> {
        let (output, last_report) = (self.output, Mutex::new(Instant::now()));
        let report = |&Progress { stage, done, total, note }: &Progress<'_>| {
            let mut last_report = last_report.lock();
            if note.is_some() || last_report.elapsed() >= PROGRESS_INTERVAL {
                *last_report = Instant::now();
                let share = (total != 0).then(|| format!("{:.4}", done as f64 / total as f64));
                let line = Line::new("info").with("stage", stage).with_optional("progress", share);
                output.tell(line.with_optional("note", note));
            }
            output.flow()
        };
        let control = self.control.clone().with_threads(self.parameters.threads.unwrap_or(0));
        let control = &control.with_cancel(command.stop.clone()).with_progress(report);
        let position = || self.position.as_ref().map_err(Clone::clone);
        self.inbox.while_attended(Box::new(drop), || match command.word.as_str() {
            "moves" => work::moves(position()?, arguments, control),
            "perft" => work::perft(position()?, arguments, control),
            "divide" => work::divide(position()?, arguments, control, output),
            "go-count" => work::go_count(arguments, control),
            _ => work::mines(arguments, control),
        })
    }
}
