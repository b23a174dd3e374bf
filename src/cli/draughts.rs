//! `boardcount draughts`.

use boardcount::Result;

use super::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _session: &Session) -> Result<()> {
    match command {}
}
