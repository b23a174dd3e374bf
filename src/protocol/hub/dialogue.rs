//! The state of a Hub session, and obeying its commands one after another.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use parking_lot::Mutex;

use super::budget::SessionBudget;
use super::commands;
use super::inbox::{Command, Inbox};
use super::level::add_level;
use super::output::Output;
use super::parameters::Parameters;
use super::position::HubPosition;
use super::syntax::{Arguments, Reply};
use crate::draughts::read_alternatives;
use crate::draughts::search::Limits;
use crate::error::{bail, error, quoted};
use crate::runtime::Instant;
use crate::{CancelToken, Control, Progress, Result, VERSION};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);
/// Each line is sent after a `#`, so that none looks like an answer.
const HELP: &str = "\
hub                                   the engine's name and parameters
set-param name=N value=V              sets one, such as variant or skill
init                                  loads the weights and the endgame tables
new-game                              forgets earlier searches
pos fen=FEN [moves=\"...\"]             the position; fen=start is the first, and pos=P is Hub's form
level depth=N | nodes=N | move-time=S the limits of a search; also time=S [inc=S] [moves=N], or infinite
go think | go analyze | go ponder     searches; moves=\"...\" restricts its choice
stop, ponder-hit, ping                these act at once, also during a search
moves                                 the legal moves
perft depth=N, divide depth=N         the number of move sequences, in all or after each move
go-count size=WxH                     the number of legal Go positions
mines board=ROW/ROW/... mines=N       the chance of a mine in each cell
quit";

pub(super) struct Dialogue<'a> {
    pub inbox: &'a Inbox,
    output: &'a Output<'a>,
    budget: SessionBudget,
    parameters: Parameters,
    /// The current position, or why the last one was refused. So no answer is ever about the one before that.
    position: Result<HubPosition>,
    /// What `level` lines have said, if there has been one.
    limits: Option<Limits>,
    /// `level` lines add up until a search has used them.
    limits_were_used: bool,
}

impl<'a> Dialogue<'a> {
    pub(super) fn new(inbox: &'a Inbox, output: &'a Output<'a>, parameters: Parameters, budget: SessionBudget) -> Self {
        let position = HubPosition::start(&parameters.start, parameters.has_one_numbering);
        Self { inbox, output, budget, parameters, position, limits: None, limits_were_used: false }
    }

    /// Obeys each command until there are no more.
    pub(super) fn run(&mut self) {
        while let Some(command) = self.inbox.next(self.output) {
            let obey = || self.obey(&command, command.arguments()?);
            let Err(error) =
                catch_unwind(AssertUnwindSafe(obey)).unwrap_or_else(|_| Err(error!(Failed, "internal error")))
            else {
                continue;
            };
            self.output.send_error(&error);
            // A client waits for these lines, whatever went wrong.
            match command.word() {
                "go" => self.output.send_last("done"),
                "hub" => self.output.send_last("wait"),
                "init" => self.output.send_last("ready"),
                "pos" => self.position = Err(error.at("the last position was refused")),
                _ => {}
            }
        }
    }

    fn obey(&mut self, command: &Command, arguments: Arguments<'_>) -> Result<()> {
        match command.word() {
            "hub" => {
                self.output.send(Reply::new("id").with("name", crate::protocol::NAME).with("version", VERSION));
                self.parameters.declarations().into_iter().for_each(|line| self.output.send(line));
                self.output.send_last("wait");
            }
            "init" => {
                let control = self.search_control();
                self.parameters.engine.prepare(&self.parameters.start, &control)?;
                self.output.send_last("ready");
            }
            "set-param" => {
                let notation = |parameters: &Parameters| (*parameters.start.variant(), parameters.has_one_numbering);
                let before = notation(&self.parameters);
                self.parameters.set(arguments.required("name")?, arguments.get("value").unwrap_or_default())?;
                if notation(&self.parameters) != before {
                    self.position = HubPosition::start(&self.parameters.start, self.parameters.has_one_numbering);
                }
            }
            "new-game" => self.parameters.engine.new_game(),
            "pos" => self.set_position(command, arguments)?,
            "level" => {
                let earlier = self.limits.clone().filter(|_| !self.limits_were_used).unwrap_or_default();
                (self.limits, self.limits_were_used) = (Some(add_level(earlier, arguments)?), false);
            }
            "go" => self.output.send_last(self.search(command, arguments)?),
            "moves" | "perft" | "divide" | "go-count" | "mines" => self.count(command, arguments)?,
            "help" => HELP.lines().for_each(|line| self.output.send(format_args!("# {line}"))),
            unknown => bail!(Parse, "{} is not a command: help lists them", quoted(unknown)),
        }
        Ok(())
    }

    fn set_position(&mut self, command: &Command, arguments: Arguments<'_>) -> Result<()> {
        // The old position goes first, so that two long games are never in memory together.
        self.position = Err(error!(Failed, "there is no position"));
        self.budget.charge_position(arguments)?;
        let mut start = self.parameters.start.clone();
        start.set_control(self.budget.for_command(0).with_cancel(command.stop.clone()));
        let read = || HubPosition::read(&start, self.parameters.has_one_numbering, arguments);
        // Playing the moves may mean listing a vast number of captures, so that is work which `stop` can cancel.
        let mut position = if arguments.get("moves").is_some() { self.inbox.run_work(None, read) } else { read() }?;
        position.board.set_control(self.budget.for_job(0));
        self.position = Ok(position);
        Ok(())
    }

    /// The limits of a command that uses the engine, which charges the memory that it holds by itself.
    fn search_control(&self) -> Control<'static> {
        self.budget.for_command(0).with_threads(self.parameters.threads.unwrap_or(1))
    }

    /// Obeys `go`, and returns its `done` line.
    fn search(&mut self, command: &Command, arguments: Arguments<'_>) -> Result<Reply> {
        self.limits_were_used = true;
        let analyse = arguments.flag("analyze")?;
        let default = if analyse { Limits::default() } else { Limits::default().or_default_time() };
        let ponder = arguments.flag("ponder")?.then(|| command.ponder.clone());
        let position = self.position.as_ref().map_err(Clone::clone)?;
        let listed = |text| read_alternatives(text, |word| position.read_move(word));
        let root_moves = arguments.get("moves").map_or(Ok(Vec::new()), listed)?;
        let multipv = self.parameters.multipv as usize;
        let limits = &Limits { ponder, analyse, multipv, root_moves, ..self.limits.clone().unwrap_or(default) };
        // The search has a token of its own. The end of the input stops it if it has no limit, and must not stop the
        // commands after it, which share `command.stop`.
        let stop = CancelToken::new();
        let control = &self.search_control().with_cancel(stop.clone());
        let (engine, output) = (&mut self.parameters.engine, self.output);
        let (asked_to_stop, limits_in_force) = (command.stop.clone(), limits.clone());
        let on_input = move |no_stop_can_come: bool| {
            if asked_to_stop.is_cancelled() || (no_stop_can_come && !limits_in_force.is_bounded()) {
                stop.cancel();
            }
        };
        self.inbox.run_work(Some(Box::new(on_input)), || commands::search(engine, position, limits, control, output))
    }

    /// Obeys one of the counting commands.
    fn count(&mut self, command: &Command, arguments: Arguments<'_>) -> Result<()> {
        let (output, last_report) = (self.output, Mutex::new(Instant::now()));
        let report = |&Progress { stage, done, total, note, .. }: &Progress<'_>| {
            let mut last_report = last_report.lock();
            if note.is_some() || last_report.elapsed() >= PROGRESS_INTERVAL {
                *last_report = Instant::now();
                let share = (total != 0).then(|| format!("{:.4}", done as f64 / total as f64));
                let line = Reply::new("info").with("stage", stage).with_optional("progress", share);
                output.send(line.with_optional("note", note));
            }
            output.flow()
        };
        let engine = &mut self.parameters.engine;
        // A client may ask for `moves` at every turn of a game, and the engine should not forget its searches for that.
        if command.word() != "moves" && self.budget.is_large(engine.memory_held()) {
            engine.release_memory();
        }
        let control = self.budget.for_command(engine.memory_held()).with_threads(self.parameters.threads.unwrap_or(0));
        let control = &control.with_cancel(command.stop.clone()).with_progress(report);
        let position = || self.position.as_ref().map_err(Clone::clone);
        self.inbox.run_work(None, || match command.word() {
            "moves" => commands::moves(position()?, arguments, control, output),
            "perft" => commands::perft(position()?, arguments, control, output),
            "divide" => commands::divide(position()?, arguments, control, output),
            "go-count" => commands::go_count(arguments, control, output),
            _ => commands::mines(arguments, control, output),
        })
    }
}
