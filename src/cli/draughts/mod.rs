//! `boardcount draughts`.

mod describe;
mod endgame;
mod perft;
mod position;
mod search;

use boardcount::Result;

use super::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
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
        Command::Describe(command) => describe::run(command, session),
        Command::Search(command) => search::run(command, session),
        Command::Endgame(command) => endgame::run(command, session),
    }
}
