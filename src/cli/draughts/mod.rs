//! `boardcount draughts`.

mod endgame;
mod position;
mod search;

use boardcount::Result;

use super::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Search(search::Command),
    #[command(flatten)]
    Endgame(endgame::Command),
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::Search(command) => search::run(command, session),
        Command::Endgame(command) => endgame::run(command, session),
    }
}
