//! Starting the two engines of a match.

use std::io::{self, Write};
use std::process::ChildStdin;
use std::sync::Once;

use boardcount::draughts::Variant;
use boardcount::protocol::dxp::{DxpContestant, Event};
use boardcount::protocol::hub::HubContestant;
use boardcount::protocol::matches::{Contestant, Match, Referee, Restarting};
use boardcount::{Error, ErrorKind, Result};
use parking_lot::Mutex;

use super::log::show_event;
use super::socket::{Endpoint, parse_address};
use crate::cli::child::ChildProcess;
use crate::cli::session::Session;

type Setting = (String, String);

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
pub struct EngineChoice {
    /// A shell command that starts a Hub engine. Give two; the score is the first one's
    #[arg(long, value_name = "CMD", required = true)]
    engine: Vec<String>,
    /// Set a Hub parameter in both engines, like book=false
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    option: Vec<Setting>,
    /// Set one in the first engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    first_option: Vec<Setting>,
    /// Set one in the second engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    second_option: Vec<Setting>,
    /// The second engine speaks DXP, and calls this port. In its command, which may be left out, {port} is that port
    #[arg(long, value_name = "[HOST:]PORT", value_parser = parse_address, conflicts_with = "second_option")]
    dxp_listen: Option<String>,
    /// The second engine speaks DXP, and waits on this port
    #[arg(long, value_name = "[HOST:]PORT", value_parser = parse_address)]
    #[arg(conflicts_with_all = ["second_option", "dxp_listen"])]
    dxp_connect: Option<String>,
}

fn parse_setting(text: &str) -> Result<Setting, &'static str> {
    match text.split_once('=') {
        Some((_, value)) if value.contains(['=', '"']) => Err("a Hub value cannot hold = or a double quote"),
        Some((name, value)) => Ok((name.trim().to_owned(), value.to_owned())),
        None => Err("write a name and a value, like book=false"),
    }
}

/// How to start both engines, as often as they are needed.
pub struct Engines<'a> {
    choice: &'a EngineChoice,
    variant: Variant,
    /// Set if the second engine speaks DXP. The lock makes sure that a connection is that of the program just started.
    endpoint: Option<Mutex<Endpoint>>,
    /// For each engine, whether the user has been told of the settings that it does not have.
    warnings: [Once; 2],
    session: &'a Session,
}

impl<'a> Engines<'a> {
    pub fn new(
        choice: &'a EngineChoice,
        variant: Variant,
        terms: &Match,
        concurrency: u16,
        session: &'a Session,
    ) -> Result<Self> {
        let speaks_dxp = choice.dxp_listen.is_some() || choice.dxp_connect.is_some();
        let refusal = |message: &str| Err(Error::new(ErrorKind::InvalidArgument, message));
        if choice.engine.len() != 2 && !(speaks_dxp && choice.engine.len() == 1) {
            return refusal("a match needs two engines: give --engine twice");
        } else if concurrency > 1 && choice.dxp_connect.is_some() {
            return refusal("an engine that waits on one port plays one game at a time: use --dxp-listen");
        }
        let open = || {
            DxpContestant::check(&variant, terms)?;
            Endpoint::new(choice.dxp_listen.clone(), choice.dxp_connect.clone(), session).map(Mutex::new)
        };
        let endpoint = speaks_dxp.then(open).transpose()?;
        Ok(Self { choice, variant, endpoint, warnings: [Once::new(), Once::new()], session })
    }

    /// Starts both engines, and has them play until the match has no more games.
    pub fn play(&self, referee: &Referee<'_>) -> Result<()> {
        let [start_first, start_second] = [0, 1].map(|index| move || self.start(index));
        let mut first = Restarting::new(&start_first)?;
        // A DXP program that the user has started cannot be started again.
        let mut second: Box<dyn Contestant> =
            if self.choice.engine.len() == 2 { Box::new(Restarting::new(&start_second)?) } else { start_second()? };
        referee.play([&mut first, &mut *second], &self.session.control().without_progress())
    }

    fn start(&self, index: usize) -> Result<Box<dyn Contestant + '_>> {
        let command = self.choice.engine.get(index);
        let started = match self.endpoint.as_ref().filter(|_| index == 1) {
            Some(endpoint) => self.start_dxp(&endpoint.lock(), command),
            None => self.start_hub(index),
        };
        started.map_err(|error| error.at(command.map_or("the DXP engine".to_owned(), |command| format!("{command:?}"))))
    }

    fn start_hub(&self, index: usize) -> Result<Box<dyn Contestant + '_>> {
        let EngineChoice { engine, option, first_option, second_option, .. } = self.choice;
        let settings = [&option[..], [first_option, second_option][index]].concat();
        let (_process, stdin, stdout) = ChildProcess::start(&engine[index]).map_err(cannot_start)?;
        let control = self.session.control().without_progress();
        let contestant = HubContestant::new(stdout, Input { stdin, _process }, &self.variant, &settings, &control)?;
        self.warnings[index].call_once(|| {
            for (name, _) in settings.iter().filter(|(name, _)| !contestant.declares(name)) {
                self.session.tell(format_args!("{} has no parameter {name}", contestant.name()));
            }
        });
        Ok(Box::new(contestant))
    }

    fn start_dxp(&self, endpoint: &Endpoint, command: Option<&String>) -> Result<Box<dyn Contestant + '_>> {
        let start = |command: &String| ChildProcess::start_unheard(&command.replace("{port}", endpoint.port()));
        let program = command.map(start).transpose().map_err(cannot_start)?;
        let observer = |event: Event<'_>| {
            show_event(event, self.session);
            Ok(())
        };
        Ok(Box::new(DxpContestant::new(endpoint.link(program, observer, self.session)?)))
    }
}

fn cannot_start(cause: io::Error) -> Error {
    Error::new(ErrorKind::Failed, format!("cannot start it: {cause}")).with_source(cause)
}

/// The input of an engine, which ends when this is dropped.
struct Input {
    stdin: ChildStdin,
    _process: ChildProcess,
}

impl Write for Input {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdin.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdin.flush()
    }
}
