//! The command line: parses arguments, calls the library and prints.

mod child;
mod draughts;
mod dxp;
mod engine;
mod files;
mod go;
mod hub;
mod interrupt;
mod json;
mod mines;
mod options;
mod progress;
mod session;
mod stoppable;
mod ulimits;
mod watchdog;

use std::process::ExitCode;

use boardcount::{ErrorKind, Result};
use clap::{CommandFactory, Parser, Subcommand};

use options::SharedOptions;
use session::Session;

/// Exact counting on game boards: draughts, Go and Minesweeper
#[derive(Parser)]
#[command(name = "boardcount", version, max_term_width = 110, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: SharedOptions,
}

const EXAMPLES: &str = "\
Examples:
  boardcount draughts perft 11
  boardcount go count 9x9
  boardcount mines solve position.mine

Exit status: 0 done; 1 a check found a difference, or the work failed; 2 bad input or usage; 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    /// Legal moves, perft, search and endgames, for every variant on any board
    #[command(subcommand)]
    Draughts(draughts::Command),
    /// Count the legal positions of a Go board
    #[command(subcommand)]
    Go(go::Command),
    /// Minesweeper probabilities and advice
    #[command(subcommand)]
    Mines(mines::Command),
    /// Be a draughts engine for a GUI: the Hub protocol on stdin and stdout. The default
    Hub(engine::EngineArguments),
    /// Play draughts against another program over DXP
    Dxp(dxp::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
}

pub fn run() -> ExitCode {
    ulimits::share_heaps_if_capped();
    ulimits::report_oversized_writes();
    let arguments = Arguments::parse();
    let session = Session::new(arguments.shared);
    match execute(arguments.command, &session) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(_) if session.output_is_closed() => ExitCode::SUCCESS,
        Err(error) => {
            session.tell(format_args!("error: {error}"));
            ExitCode::from(exit_status(error.kind()))
        }
    }
}

fn execute(command: Option<Command>, session: &Session) -> Result<()> {
    let Some(command) = command else { return hub::run(None, session) };
    match command {
        Command::Draughts(command) => draughts::run(command, session),
        Command::Go(command) => go::run(command, session),
        Command::Mines(command) => mines::run(command, session),
        Command::Hub(arguments) => hub::run(Some(arguments), session),
        Command::Dxp(arguments) => dxp::run(arguments, session),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "boardcount", &mut script);
            session.print(String::from_utf8_lossy(&script).trim_end())
        }
    }
}

fn exit_status(kind: ErrorKind) -> u8 {
    match kind {
        ErrorKind::Cancelled => interrupt::INTERRUPTED,
        ErrorKind::Io | ErrorKind::OutOfTime | ErrorKind::Failed => 1,
        _ => 2,
    }
}
