//! `boardcount draughts`.

mod describe;
mod endgame;
mod perft;
mod position;
mod search;
mod verify;

use boardcount::Result;

use super::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Find a smallest position in which your move generator is wrong
    Verify(verify::Arguments),
    #[command(flatten)]
    Describe(describe::Command),
    #[command(flatten)]
    Search(search::Command),
    #[command(flatten)]
    Endgame(endgame::Command),
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::Perft(arguments) => perft::run(&arguments, session),
        Command::Verify(arguments) => verify::run(&arguments, session),
        Command::Describe(command) => describe::run(command, session),
        Command::Search(command) => search::run(command, session),
        Command::Endgame(command) => endgame::run(command, session),
    }
}
