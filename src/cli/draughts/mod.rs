//! `boardcount draughts`.

mod annotate;
mod describe;
mod endgame;
mod games;
mod generator;
pub(super) mod matches;
mod perft;
mod position;
mod search;
mod solve;
mod verify;

use boardcount::Result;

use super::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Find a small position in which your move generator is wrong
    Verify(verify::Arguments),
    #[command(flatten)]
    Describe(describe::Command),
    /// List and check the games of a PDN file
    ///
    /// Each game's GameType or Variant tag chooses its variant, unless --variant is given. A bad game is reported, the
    /// rest are read, and the exit status is then 1.
    Games(games::Arguments),
    /// Find the best move
    ///
    /// The search ends at the first limit that it meets, or at Ctrl-C. With no limit it takes one second.
    /// With --threads 1, a search limited only by --depth or --nodes always gives the same result.
    Search(search::Arguments),
    /// List every first move that forces a win within a number of plies
    ///
    /// The search is exhaustive, so one move in the list proves a problem's solution unique.
    Solve(solve::Arguments),
    /// Print the games of a PDN file with scores, marks on the mistakes and better lines
    ///
    /// Scores are White's lead in men. The lines of a bad game become comments, and the exit status is then 1.
    Annotate(annotate::Arguments),
    /// Play a match between two engines, and measure their difference in Elo
    ///
    /// An engine that dies, hangs, oversteps its clock or plays an illegal move loses that game, and the match goes on.
    Match(Box<matches::Arguments>),
    /// Solve endgames exactly: win, draw or loss, with and without the draw rules
    #[command(subcommand)]
    Endgame(endgame::Command),
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    match command {
        Command::Perft(arguments) => perft::run(&arguments, session),
        Command::Verify(arguments) => verify::run(&arguments, session),
        Command::Describe(command) => describe::run(command, session),
        Command::Games(arguments) => games::run(&arguments, session),
        Command::Search(arguments) => search::run(&arguments, session),
        Command::Solve(arguments) => solve::run(arguments, session),
        Command::Annotate(arguments) => annotate::run(&arguments, session),
        Command::Match(arguments) => matches::run(&arguments, session),
        Command::Endgame(command) => endgame::run(command, session),
    }
}
