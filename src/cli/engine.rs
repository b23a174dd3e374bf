//! The settings of the draughts engine, for every command that runs one.

use std::path::PathBuf;

use boardcount::draughts::endgame::Tables;
use boardcount::draughts::search::Engine;
use boardcount::{Bytes, Result};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Engine")]
pub struct EngineArguments {
    /// The size of the transposition table [default: 64M]
    #[arg(long, value_name = "SIZE")]
    hash: Option<Bytes>,
    /// How well to play, from 1 to 20 [default: 20]
    #[arg(long, value_name = "LEVEL")]
    skill: Option<u32>,
    /// A folder of endgame tables, from `boardcount draughts endgame build`
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Do not solve small endings as a game nears them
    #[arg(long)]
    no_auto_tables: bool,
    /// Do not play from the opening book
    #[arg(long)]
    no_book: bool,
}

impl EngineArguments {
    /// The engine, whose book moves and errors at a lower skill follow from `seed`.
    pub fn engine(&self, seed: u64) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.set_skill(self.skill.unwrap_or(Engine::FULL_SKILL))?;
        engine.set_seed(seed);
        engine.set_book(!self.no_book);
        engine.set_auto_tables(!self.no_auto_tables);
        engine.set_tables(self.tables.as_ref().map(Tables::open).transpose()?);
        if let Some(size) = self.hash {
            engine.set_table_size(size);
        }
        Ok(engine)
    }
}
