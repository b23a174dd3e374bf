//! The public handle to a set of tables.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use itertools::Itertools;
use parking_lot::Mutex;

use super::Prober;
use super::analysis::{Analysis, evident_value, stored_value};
use super::build::Plan;
use super::census;
use super::identity::Identity;
use super::index::Places;
use super::material::Material;
use super::report::Report;
use super::shelf::Shelf;
use super::value::Value;
use crate::draughts::game::{Game, GameKey};
use crate::draughts::{Board, Variant};
use crate::error::bail;
use crate::runtime::Job;
use crate::{Control, Error, Result};

/// The most entries that a probe solves by itself: enough for any five pieces on 10x10.
const MOST_ENTRIES_ON_DEMAND: u64 = 2_000_000_000;

/// Endgame tables of any variants and boards, in a folder or in memory.
///
/// A table is mapped and checked when it is first needed. Clones share their tables, also between threads.
///
/// ```
/// use boardcount::Control;
/// use boardcount::draughts::endgame::Tables;
/// let report = Tables::in_memory().build("english".parse()?, "KKvK".parse()?, &Control::new())?;
/// assert_eq!((report.white_to_move.wins, report.white_to_move.draws), (14846, 34));
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Tables {
    folder: Option<PathBuf>,
    games: Arc<Mutex<Vec<KnownGame>>>,
}

/// A game that has been asked about. One variant can have several bit layouts.
struct KnownGame {
    key: GameKey,
    prober: Prober,
}

impl Tables {
    /// No tables yet. Those that get built last as long as this value and its clones.
    pub fn in_memory() -> Self {
        Self { folder: None, games: Arc::default() }
    }

    /// The tables in `folder`, which must exist. Those that get built are saved there.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let absolute = fs::read_dir(folder).and_then(|_| std::path::absolute(folder));
        Ok(Self { folder: Some(absolute.map_err(|cause| Error::io(folder, cause))?), ..Self::in_memory() })
    }

    /// As [`open`](Self::open), but makes the folder if need be.
    pub fn create(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        if !folder.exists() {
            fs::create_dir_all(folder).map_err(|cause| Error::io(folder, cause))?;
        }
        Self::open(folder)
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Solves `material` and all that it depends on. Tables that are there already are checked and kept, so a build
    /// that was stopped goes on where it was. A job beyond the memory budget is refused before it starts.
    pub fn build(&self, variant: Variant, material: Material, control: &Control<'_>) -> Result<Report> {
        let (job, board) = (&Job::new(control), &Board::new(variant)?);
        let prober = self.build_all(job, &board.game, &material.to_string(), &[material])?;
        Report::read(&prober.shelf, board, material)
    }

    /// Solves every material of up to `pieces` pieces, and reports on each table, smallest first.
    pub fn build_up_to(&self, variant: Variant, pieces: usize, control: &Control<'_>) -> Result<Vec<Report>> {
        const MOST: usize = Material::MAX_PIECES_A_SIDE + 1;
        if !(2..=MOST).contains(&pieces) {
            bail!(InvalidArgument, "tables can be built for up to 2 to {MOST} pieces, not {pieces}");
        }
        let (job, board) = (&Job::new(control), &Board::new(variant)?);
        let men = (1..pieces as u16).map(|white| Material([white, 0, pieces as u16 - white, 0]));
        let goals = men.flat_map(Material::descendants).unique().filter(|material| {
            material.is_in_play(variant.rules.goal) && census::positions(board.grid(), *material).bits() > 0
        });
        let goals = goals.sorted_by_key(|material| material.build_order()).collect_vec();
        let shelf = self.build_all(job, &board.game, &format!("up to {pieces} pieces"), &goals)?.shelf;
        let stored = goals.into_iter().filter(|material| shelf.geometry.stored(*material) == *material);
        stored.map(|material| Report::read(&shelf, board, material)).collect()
    }

    fn build_all(&self, job: &Job<'_>, game: &Game, name: &str, goals: &[Material]) -> Result<Prober> {
        let prober = self.prober(game)?;
        let plan = Plan::new(job, game, &prober, name, goals)?;
        for material in goals.iter().flat_map(|goal| goal.descendants()) {
            job.check()?;
            prober.shelf.find(prober.shelf.geometry.stored(material))?;
        }
        plan.run(job)?;
        Ok(prober)
    }

    /// Opens every table of `variant`, and reports on each, smallest first. A bad file is an error that names it.
    pub fn check(&self, variant: Variant, control: &Control<'_>) -> Result<Vec<Report>> {
        let (job, board) = (&Job::new(control), &Board::new(variant)?);
        let shelf = self.prober(&board.game)?.shelf;
        shelf.read_folder()?;
        let materials = shelf.materials();
        job.stage("checking tables", materials.len() as u64);
        materials
            .into_iter()
            .map(|material| job.advance(1).and_then(|()| Report::read(&shelf, board, material)))
            .collect()
    }

    /// The value of the position, or `None` if its table has not been built.
    pub fn value(&self, board: &Board) -> Result<Option<Value>> {
        stored_value(&self.prober(&board.game)?, board)
    }

    /// The value of the position, of each of its moves, and the line of best play.
    ///
    /// Missing tables are built first, unless they have more than two billion entries in all: that much work must be
    /// asked for with [`build`](Self::build).
    pub fn probe(&self, board: &Board, control: &Control<'_>) -> Result<Analysis> {
        let (job, prober) = (&Job::new(control), &self.prober(&board.game)?);
        if evident_value(prober, board).is_none() {
            let material = Material::of(&board.state.position);
            let plan = Plan::new(job, &board.game, prober, material, &[material])?;
            if plan.entries() > MOST_ENTRIES_ON_DEMAND {
                let entries = plan.entries();
                bail!(
                    Unsupported,
                    "{material} takes {entries} entries, too many to solve on demand, where the limit is \
                     {MOST_ENTRIES_ON_DEMAND}: build it first"
                );
            }
            plan.run(job)?;
        }
        Analysis::new(prober, board)
    }

    /// The tables of `game`. The first call for a variant lists the folder.
    pub(crate) fn prober(&self, game: &Game) -> Result<Prober> {
        let mut games = self.games.lock();
        if let Some(known) = games.iter().find(|known| known.key == game.key()) {
            return Ok(known.prober.clone());
        }
        let identity = Identity::new(&game.variant);
        let is_alike = |known: &&KnownGame| {
            known.prober.shelf.identity == identity && known.key.variant.naming == game.variant.naming
        };
        let shelf = match games.iter().find(is_alike) {
            Some(known) => known.prober.shelf.clone(),
            None => Arc::new(Shelf::new(game, self.folder.clone())?),
        };
        let prober = Prober { places: Arc::new(Places::new(&shelf.geometry, game)), shelf };
        games.push(KnownGame { key: game.key(), prober: prober.clone() });
        Ok(prober)
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("folder", &self.folder).finish_non_exhaustive()
    }
}
