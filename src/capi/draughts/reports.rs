//! What endgame tables say about whole materials.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::pieces::read_side;
use crate::Result;
use crate::capi::boundary::{c_string, guard, required};
use crate::capi::status::boardcount_status;
use crate::draughts::endgame::{Report, ResultCounts, Statistics};
use crate::error::error;

/// The results of one or more materials.
pub struct boardcount_draughts_reports(Vec<ReportWithTexts>);

struct ReportWithTexts {
    report: Report,
    material: CString,
    /// By side to move.
    examples: [Option<CString>; 2],
}

/// The results of one material for one side to move. Its texts last as long as the reports.
#[repr(C)]
pub struct boardcount_draughts_statistics {
    /// The number of positions.
    pub positions: u64,
    /// Those that the side to move wins if there are no draw rules.
    pub wins: u64,
    /// Those that neither side can win.
    pub draws: u64,
    /// Those that the side to move loses if there are no draw rules.
    pub losses: u64,
    /// The plies of the longest win, or 0 if there is no win or the table has only results.
    pub longest: u64,
    /// The number of wins of that length.
    pub longest_count: u64,
    /// The size of the table, which serves both sides to move.
    pub bytes: u64,
    /// The material, such as "KKKvK".
    pub material: *const c_char,
    /// The FEN of a longest win, or NULL if there is no win.
    pub example: *const c_char,
}

fn sides(report: &Report) -> [&Statistics; 2] {
    [&report.white_to_move, &report.black_to_move]
}

impl From<Vec<Report>> for boardcount_draughts_reports {
    fn from(reports: Vec<Report>) -> Self {
        let with_texts = |report: Report| ReportWithTexts {
            material: c_string(&report.material.to_string()),
            examples: sides(&report).map(|side| side.longest.as_ref().map(|longest| c_string(&longest.fen))),
            report,
        };
        Self(reports.into_iter().map(with_texts).collect())
    }
}

impl boardcount_draughts_reports {
    fn at(&self, index: usize) -> Result<&ReportWithTexts> {
        self.0.get(index).ok_or_else(|| error!(InvalidArgument, "there is no report {index} among {}", self.0.len()))
    }
}

/// The number of materials reported on.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_reports_length(reports: Option<&boardcount_draughts_reports>) -> usize {
    reports.map_or(0, |reports| reports.0.len())
}

/// The results of the material at index, with BOARDCOUNT_DRAUGHTS_WHITE or BOARDCOUNT_DRAUGHTS_BLACK to move.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_reports_get(
    reports: Option<&boardcount_draughts_reports>,
    index: usize,
    mover: u32,
    statistics: Option<&mut MaybeUninit<boardcount_draughts_statistics>>,
) -> boardcount_status {
    guard(|| {
        let ReportWithTexts { report, material, examples } = required(reports, "reports")?.at(index)?;
        let mover = read_side(mover)? as usize;
        let (side, example) = (sides(report)[mover], &examples[mover]);
        let Statistics { positions, wins, draws, losses, ref longest, .. } = *side;
        required(statistics, "statistics")?.write(boardcount_draughts_statistics {
            positions,
            wins,
            draws,
            losses,
            longest: longest.as_ref().map_or(0, |longest| longest.plies.into()),
            longest_count: longest.as_ref().map_or(0, |longest| longest.positions),
            bytes: report.bytes,
            material: material.as_ptr(),
            example: example.as_ref().map_or(std::ptr::null(), |fen| fen.as_ptr()),
        });
        Ok(())
    })
}

/// What the draw rules make of one material for one side to move. A distance table does not know, and has all counts 0.
#[repr(C)]
#[derive(Default)]
pub struct boardcount_draughts_rule_statistics {
    /// The table's BOARDCOUNT_DRAUGHTS_TABLES kind.
    pub kind: u64,
    /// The wins, draws and losses under the draw rules.
    pub results: [u64; 3],
    /// The wins that the limit of a small ending takes away, here or later in the game.
    pub wins_taken_by_endings: u64,
    /// The other wins that are taken away, by the limit on moves without progress.
    pub wins_taken_by_no_progress: u64,
    /// The wins, draws and losses without draw rules, among the positions in which the side to move has no capture.
    pub quiet: [u64; 3],
}

/// As boardcount_draughts_reports_get, for what tables of results and of conversion distances add.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_reports_get_rules(
    reports: Option<&boardcount_draughts_reports>,
    index: usize,
    mover: u32,
    statistics: Option<&mut MaybeUninit<boardcount_draughts_rule_statistics>>,
) -> boardcount_status {
    guard(|| {
        let report = &required(reports, "reports")?.at(index)?.report;
        let (side, counts) =
            (sides(report)[read_side(mover)? as usize], |ResultCounts { wins, draws, losses }| [wins, draws, losses]);
        let known = side.draw_rules.zip(side.quiet).map(|(effect, quiet)| boardcount_draughts_rule_statistics {
            kind: report.kind as u64,
            results: counts(effect.results),
            wins_taken_by_endings: effect.wins_taken_by_endings,
            wins_taken_by_no_progress: effect.wins_taken_by_no_progress,
            quiet: counts(quiet),
        });
        required(statistics, "statistics")?.write(known.unwrap_or_default());
        Ok(())
    })
}

/// Frees reports.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_reports_free(reports: Option<Box<boardcount_draughts_reports>>) {
    drop(reports);
}
