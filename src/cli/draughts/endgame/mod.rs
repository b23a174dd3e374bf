//! `boardcount draughts endgame`.

mod list;
mod probe;
mod reports;

use std::path::PathBuf;

use boardcount::Result;
use boardcount::draughts::endgame::{Material, Materials, Sample, Selection, TableKind, Tables};
use serde_json::json;

use super::position::{PositionArguments, VariantArguments};
use crate::cli::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve a material and all that it depends on, and report its wins, draws and losses
    ///
    /// With --tables, a build that was stopped goes on where it was.
    Build {
        #[command(flatten)]
        selection: SelectionArguments,
        /// Only tell the memory, the disk space and the time that it would take
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        folder: Folder,
        #[command(flatten)]
        variant: VariantArguments,
    },
    /// Give a position's result under the draw rules, its best moves and a whole line, building small tables on demand
    Probe {
        /// Leave out the draw rules, and give the fastest win and the slowest loss
        #[arg(long)]
        no_draw_rules: bool,
        #[command(flatten)]
        folder: Folder,
        #[command(flatten)]
        position: PositionArguments,
    },
    /// List the positions that have a value, the longest wins or the mutual zugzwangs
    List(list::Arguments),
    /// Check the files that a folder holds for one variant and board, and report on each
    Check {
        /// The folder of tables
        #[arg(long, value_name = "DIR")]
        tables: PathBuf,
        #[command(flatten)]
        variant: VariantArguments,
    },
    /// Verify the values of finished tables against the move generator
    Verify {
        #[command(flatten)]
        selection: SelectionArguments,
        /// The folder of tables
        #[arg(long, value_name = "DIR")]
        tables: PathBuf,
        /// The part of each table to verify, such as 0.01
        #[arg(long, default_value_t = 1.0)]
        share: f64,
        /// Chooses that part
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        variant: VariantArguments,
    },
    /// Count the positions by number of pieces
    Count {
        #[command(flatten)]
        variant: VariantArguments,
    },
}

#[derive(clap::Args)]
pub struct SelectionArguments {
    /// White, v, Black, with K for a king and M for a man: KKKvK, KMvMM
    #[arg(required_unless_present = "pieces")]
    material: Option<Material>,
    /// Every material of up to N pieces
    #[arg(long, value_name = "N", conflicts_with = "material")]
    pieces: Option<usize>,
    /// What the tables hold: results, conversion or distance
    ///
    /// results: win, draw or loss with and without the draw rules, for a search; by far the smallest.
    /// conversion: those, and the plies to the next move that restarts the count, for playing a win out.
    /// distance: the plies to the end of the game, without draw rules.
    #[arg(long, default_value_t, verbatim_doc_comment)]
    kind: TableKind,
}

impl SelectionArguments {
    fn selection(&self) -> Selection {
        Selection {
            materials: self.material.map_or(Materials::UpTo(self.pieces.unwrap_or(0)), Materials::One),
            kind: self.kind,
        }
    }
}

#[derive(clap::Args)]
pub struct Folder {
    /// The folder in which tables are found and saved [default: none, so nothing is kept]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Folder {
    fn tables(&self) -> Result<Tables> {
        self.tables.as_ref().map_or_else(|| Ok(Tables::in_memory()), Tables::create)
    }
}

pub fn run(command: Command, session: &Session) -> Result<()> {
    let control = &session.control();
    match command {
        Command::Build { selection, dry_run: true, folder, variant } => {
            let tables = folder.tables.map_or_else(|| Ok(Tables::in_memory()), Tables::in_folder)?;
            reports::dry_run(&tables.estimate(variant.variant(), selection.selection(), control)?, session)
        }
        Command::Build { selection, dry_run: false, folder, variant } => {
            let found = folder.tables()?.build_selection(variant.variant(), selection.selection(), control)?;
            if selection.material.is_some() {
                reports::one(&variant.variant(), &found[0], session)
            } else {
                reports::several(&found, session)
            }
        }
        Command::Probe { no_draw_rules, folder, position } => {
            probe::run(&position.board(session)?, &folder.tables()?, !no_draw_rules, session)
        }
        Command::List(arguments) => list::run(&arguments, session),
        Command::Check { tables, variant } => {
            reports::several(&Tables::open(tables)?.check(variant.variant(), control)?, session)
        }
        Command::Verify { selection, tables, share, seed, variant } => {
            let positions = Tables::open(tables)?.verify(
                variant.variant(),
                selection.selection(),
                Sample { share, seed },
                control,
            )?;
            session.report(
                || json!({ "positions": positions.to_string() }),
                || format!("{positions} positions agree with their moves"),
            )
        }
        Command::Count { variant } => reports::count(variant.variant(), session),
    }
}
