//! The terms and the openings of a match, as the user gives them.

use std::path::PathBuf;
use std::time::Duration;

use boardcount::draughts::Board;
use boardcount::protocol::matches::{Match, Openings, Sprt, TimeControl};
use boardcount::{Control, Result};

use super::engines::EngineChoice;
use crate::cli::draughts::position::VariantArguments;
use crate::cli::options::{fresh_seed, parse_seconds};
use crate::cli::session::Session;

/// With a test and no number of games, the match is as good as endless.
const GAMES_OF_A_TEST: u32 = 1_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The number of games; each opening is played with both colours [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    games: Option<u32>,
    /// Each side's seconds, like 60, or 1+0.01 with an increment, or 40/60 for every 40 moves [default: 10+0.1, unless
    /// another limit is given]
    #[arg(long, value_name = "CLOCK")]
    clock: Option<TimeControl>,
    /// The time for each move
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    move_time: Option<Duration>,
    /// The depth of each search
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The positions of each search
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// An engine forfeits when it is this far past its clock or its move time
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "0.1")]
    margin: Duration,
    /// The moves after which a game is drawn; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 300)]
    moves: u32,
    /// Draw when both sides have a king and at most three pieces, after this many plies without capture or crowning
    #[arg(long, value_name = "PLIES")]
    quiet_draw: Option<u32>,
    /// Draw when a capture leads to a position that the endgame tables of this folder have as a draw
    #[arg(long, value_name = "DIR")]
    pub(super) table_draw: Option<PathBuf>,
    /// End the match once a test tells a lead of ELO0 from one of ELO1, with 5% of errors or ALPHA and BETA
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The openings: a PDN file, or a FEN or moves on each line [default: generated]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The random plies of a generated opening
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "openings")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=100))]
    opening_plies: u32,
    /// Decides the generated openings [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The games that are played at the same time
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Control::MAX_THREADS as i64))]
    pub(super) concurrency: u16,
    /// Append the games to this file, with each move's score and time
    #[arg(long, value_name = "OUT")]
    pub(super) pdn: Option<PathBuf>,
    #[command(flatten)]
    pub(super) engines: EngineChoice,
    #[command(flatten)]
    variant: VariantArguments,
}

impl Arguments {
    pub(super) fn terms(&self) -> Result<Match> {
        let Self { move_time, depth, nodes, margin, quiet_draw, sprt, .. } = *self;
        let has_other_limit = move_time.is_some() || depth.is_some() || nodes.is_some();
        let clock = if self.clock.is_some() || has_other_limit { self.clock } else { Some("10+0.1".parse()?) };
        let games = self.games.unwrap_or(if sprt.is_some() { GAMES_OF_A_TEST } else { Match::default().games });
        let move_limit = (self.moves != 0).then_some(self.moves);
        let terms = Match { games, clock, move_time, depth, nodes, margin, move_limit, quiet_draw, sprt };
        terms.check().map(|()| terms)
    }

    pub(super) fn openings(&self, session: &Session) -> Result<Openings> {
        let Some(path) = &self.openings else {
            let seed = self.seed.unwrap_or_else(fresh_seed);
            return Ok(Openings::generated(Board::new(self.variant.variant())?, self.opening_plies, seed));
        };
        let file = session.read_bytes(path)?;
        Openings::read(&file, &self.variant.read_options(), &session.control())
            .map_err(|error| error.at(path.display()))
    }
}
