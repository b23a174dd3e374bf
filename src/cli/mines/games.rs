//! `mines play`, and the rule for the first click.

use boardcount::Result;
use boardcount::mines::{self, Game, Start};
use serde_json::json;

use crate::cli::session::Session;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum FirstClick {
    /// The first click is no mine
    Safe,
    /// The first click shows a zero
    Opening,
}

impl FirstClick {
    pub fn apply(self, game: Game) -> Game {
        let start = match self {
            Self::Safe => Start::Safe,
            Self::Opening => Start::Opening,
        };
        Game { start, ..game }
    }
}

#[derive(clap::Args)]
pub struct Play {
    /// Width, height and mines, like 30x16x99; or beginner, intermediate or expert
    #[arg(value_name = "WxHxM")]
    game: Game,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed gives the same games, on any number of threads
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The rule for the first click
    #[arg(long, value_name = "RULE", default_value = "safe")]
    start: FirstClick,
}

pub fn play(arguments: &Play, session: &Session) -> Result<()> {
    let record =
        mines::play(&arguments.start.apply(arguments.game), arguments.games, arguments.seed, &session.control())?;
    let (games, wins, rate, (low, high)) = (record.games, record.wins, record.win_rate(), record.confidence_interval());
    session.report(
        || json!({ "games": games, "wins": wins, "win_rate": rate, "interval": [low, high], "seed": arguments.seed }),
        || record,
    )
}
