//! `boardcount draughts endgame`.

use boardcount::Result;

use crate::cli::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _session: &Session) -> Result<()> {
    match command {}
}
