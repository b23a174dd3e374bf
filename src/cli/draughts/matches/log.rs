//! What the user sees and keeps of the games between two engines.

use std::fmt::Display;
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use boardcount::protocol::dxp::Event;
use boardcount::protocol::matches::{MatchScore, Record};
use boardcount::{Error, Result};
use serde_json::{Value, json};

use crate::cli::session::Session;

pub struct Log<'a> {
    session: &'a Session,
    /// The Event tag of the games.
    event: &'a str,
    /// Where the games go, with the open file unless that is stdout.
    output: Option<(PathBuf, Option<File>)>,
}

impl<'a> Log<'a> {
    /// A log that appends the games to the file `pdn`, if there is one.
    pub fn new(pdn: Option<PathBuf>, event: &'a str, session: &'a Session) -> Result<Self> {
        let open = |path: PathBuf| {
            let file = (path != Path::new("-")).then(|| OpenOptions::new().create(true).append(true).open(&path));
            file.transpose().map_err(|cause| Error::io(&path, cause)).map(|file| (path, file))
        };
        Ok(Self { session, event, output: pdn.map(open).transpose()? })
    }

    /// Saves a game, and shows it on stderr with the `standing` after it.
    pub fn note_game(&self, record: &Record, standing: impl Display) -> Result<()> {
        if let Some((path, file)) = &self.output {
            let pdn = record.pdn(self.event)?;
            match file.as_ref() {
                Some(mut file) => file.write_all(pdn.as_bytes()).map_err(|cause| Error::io(path, cause))?,
                None => self.session.write_stdout(|stdout| stdout.write_all(pdn.as_bytes()))?,
            }
        }
        let (Record { round, names: [white, black], termination, .. }, result) = (record, record.result());
        self.session.tell(format_args!("game {round}: {white} - {black} {result}, {termination}; {standing}"));
        Ok(())
    }
}

/// Shows on stderr what a DXP program has said, or what was refused.
pub fn show_event(event: Event<'_>, session: &Session) {
    match event {
        Event::Chat(text) => session.tell(format_args!("chat: {text}")),
        Event::Refusal(error) => session.tell(format_args!("refused: {error}")),
        _ => {}
    }
}

/// The score as a JSON object, in which an infinite Elo is null.
pub fn score_json(score: &MatchScore) -> Value {
    let (MatchScore { wins, draws, losses, pairs, forfeits, .. }, [low, high]) = (score, score.interval());
    json!({
        "games": score.games(), "wins": wins, "draws": draws, "losses": losses, "score": score.score(),
        "interval": [low, high], "margin": (high - low) / 2.0, "elo": score.elo(), "elo_interval": score.elo_interval(),
        "pairs": pairs, "forfeits": forfeits[0] + forfeits[1], "forfeits_by_engine": forfeits,
        "seconds_a_move": score.seconds_a_move(),
    })
}
