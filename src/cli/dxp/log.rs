//! What the user sees and keeps of DXP games.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use boardcount::protocol::dxp::{Event, Standing};
use boardcount::{Error, Result};
use serde_json::json;

use crate::cli::session::Session;

pub struct Log<'a> {
    session: &'a Session,
    file: Option<(PathBuf, File)>,
    rounds: u32,
    standing: Standing,
}

impl<'a> Log<'a> {
    /// A log that appends the games to the file `pdn`, if there is one.
    pub fn new(pdn: Option<PathBuf>, session: &'a Session) -> Result<Self> {
        let open = |path: PathBuf| match OpenOptions::new().create(true).append(true).open(&path) {
            Ok(file) => Ok((path, file)),
            Err(cause) => Err(Error::io(&path, cause)),
        };
        Ok(Self { session, file: pdn.map(open).transpose()?, rounds: 0, standing: Standing::default() })
    }

    pub fn note(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Chat(text) => self.session.tell(format_args!("chat: {text}")),
            Event::Complaint(error) => self.session.tell(format_args!("refused: {error}")),
            Event::Game(record) => {
                self.rounds += 1;
                self.standing.add(record);
                if let Some((path, file)) = &mut self.file {
                    file.write_all(record.pdn(self.rounds)?.as_bytes()).map_err(|cause| Error::io(path, cause))?;
                }
                let ([white, black], ending, round) = (record.players(), record.ending, self.rounds);
                let result = ending.result();
                self.session
                    .tell(format_args!("game {round}: {white} - {black} {result}, {ending}; {}", self.standing));
            }
        }
        Ok(())
    }

    /// Prints the score, if there is one.
    pub fn report(&self) -> Result<()> {
        if self.standing.games() == 0 && !self.session.wants_json() {
            return Ok(());
        }
        let standing @ Standing { wins, draws, losses } = self.standing;
        let (games, score, margin) = (standing.games(), standing.score(), standing.margin());
        let json = || {
            json!({
                "games": games, "wins": wins, "draws": draws, "losses": losses, "score": score, "margin": margin,
            })
        };
        self.session.report(json, || format!("{standing} (95% confidence, {games} games)"))
    }
}
