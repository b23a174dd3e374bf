//! Endgame tables.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use num_bigint::BigUint;

use super::board::{boardcount_draughts_board, variant_or_default};
use super::moves::boardcount_draughts_move;
use super::variant::boardcount_draughts_variant;
use crate::capi::boundary::{c_string, give, guard, optional_text, required, text, write_array};
use crate::capi::control::{boardcount_control, read_control};
use crate::capi::results::boardcount_count;
use crate::capi::status::boardcount_status;
use crate::draughts::endgame::{Analysis, Report, Statistics, Tables, Value, positions_by_pieces};
use crate::error::error;

/// Endgame tables of any variants and boards, in a folder or in memory. Threads may share one.
///
/// Distances are plies until the game ends. Draws by counting moves or by repetition are not applied.
pub struct boardcount_draughts_tables(pub(super) Tables);

/// The results of one or more materials.
pub struct boardcount_draughts_reports(Vec<ReportWithTexts>);

struct ReportWithTexts {
    report: Report,
    material: CString,
    /// By side to move.
    examples: [Option<CString>; 2],
}

/// All that the tables say about one position.
pub struct boardcount_draughts_analysis {
    analysis: Analysis,
    line_text: CString,
}

/// Endgame result: the position has no table.
pub const BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN: u32 = 0;
/// Endgame result: the side to move wins.
pub const BOARDCOUNT_DRAUGHTS_ENDGAME_WIN: u32 = 1;
/// Endgame result: neither side can force a win.
pub const BOARDCOUNT_DRAUGHTS_ENDGAME_DRAW: u32 = 2;
/// Endgame result: the side to move loses.
pub const BOARDCOUNT_DRAUGHTS_ENDGAME_LOSS: u32 = 3;

/// What a position or a move is worth to the side to move.
#[repr(C)]
pub struct boardcount_draughts_value {
    /// A BOARDCOUNT_DRAUGHTS_ENDGAME value.
    pub result: u32,
    /// The distance of a win or a loss, else 0.
    pub plies: u32,
}

/// A legal move with its value.
#[repr(C)]
pub struct boardcount_draughts_valued_move {
    /// The move.
    pub played: boardcount_draughts_move,
    /// Its value for the side that makes it, the move itself counted.
    pub value: boardcount_draughts_value,
}

/// The results of one material for one side to move. Its texts last as long as the reports.
#[repr(C)]
pub struct boardcount_draughts_statistics {
    /// The number of positions.
    pub positions: u64,
    /// Those that the side to move wins.
    pub wins: u64,
    /// Those that neither side can win.
    pub draws: u64,
    /// Those that the side to move loses.
    pub losses: u64,
    /// The plies of the longest win, or 0 if there is no win.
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

impl From<Option<Value>> for boardcount_draughts_value {
    fn from(value: Option<Value>) -> Self {
        let result = match value {
            None => BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN,
            Some(Value::Win(_)) => BOARDCOUNT_DRAUGHTS_ENDGAME_WIN,
            Some(Value::Draw) => BOARDCOUNT_DRAUGHTS_ENDGAME_DRAW,
            Some(Value::Loss(_)) => BOARDCOUNT_DRAUGHTS_ENDGAME_LOSS,
        };
        Self { result, plies: value.and_then(Value::plies).unwrap_or(0) }
    }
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

/// Makes a handle to the tables in folder, which is made if need be. With NULL, tables last only as long as the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_new(
    folder: *const c_char,
    tables: Option<&mut MaybeUninit<*mut boardcount_draughts_tables>>,
) -> boardcount_status {
    guard(|| {
        let tables = required(tables, "tables")?;
        // SAFETY: the header's rule for text.
        let folder = unsafe { optional_text(folder, "folder") }?;
        give(tables, boardcount_draughts_tables(folder.map_or_else(|| Ok(Tables::in_memory()), Tables::create)?));
        Ok(())
    })
}

/// Solves a material such as "KKKvK" or "KMvMM" and all that it depends on, and makes its one report.
///
/// Tables that are there already are checked and kept. variant may be NULL for international, and reports may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_build(
    tables: Option<&boardcount_draughts_tables>,
    variant: Option<&boardcount_draughts_variant>,
    material: *const c_char,
    control: *const boardcount_control,
    reports: Option<&mut MaybeUninit<*mut boardcount_draughts_reports>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rules for text and options.
        let (material, control) = unsafe { (text(material, "material")?.parse()?, read_control(control)?) };
        let report = required(tables, "tables")?.0.build(variant_or_default(variant), material, &control)?;
        give_reports(reports, vec![report]);
        Ok(())
    })
}

/// Solves every material of up to so many pieces, and reports on each table. variant and reports may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_build_up_to(
    tables: Option<&boardcount_draughts_tables>,
    variant: Option<&boardcount_draughts_variant>,
    pieces: u32,
    control: *const boardcount_control,
    reports: Option<&mut MaybeUninit<*mut boardcount_draughts_reports>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        let tables = &required(tables, "tables")?.0;
        give_reports(reports, tables.build_up_to(variant_or_default(variant), pieces as usize, &control)?);
        Ok(())
    })
}

/// Checks every table of a variant, and reports on each. variant and reports may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_check(
    tables: Option<&boardcount_draughts_tables>,
    variant: Option<&boardcount_draughts_variant>,
    control: *const boardcount_control,
    reports: Option<&mut MaybeUninit<*mut boardcount_draughts_reports>>,
) -> boardcount_status {
    guard(|| {
        // SAFETY: the header's rule for options.
        let control = unsafe { read_control(control) }?;
        give_reports(reports, required(tables, "tables")?.0.check(variant_or_default(variant), &control)?);
        Ok(())
    })
}

fn give_reports(output: Option<&mut MaybeUninit<*mut boardcount_draughts_reports>>, reports: Vec<Report>) {
    if let Some(output) = output {
        give(output, reports.into());
    }
}

/// Looks up a position, and builds nothing: without its table the result is BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_tables_value(
    tables: Option<&boardcount_draughts_tables>,
    board: Option<&boardcount_draughts_board>,
    value: Option<&mut MaybeUninit<boardcount_draughts_value>>,
) -> boardcount_status {
    guard(|| {
        required(value, "value")?.write(required(tables, "tables")?.0.value(&required(board, "board")?.0)?.into());
        Ok(())
    })
}

/// Finds a position's value, moves and line of best play. Missing tables are built, up to two billion entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_tables_probe(
    tables: Option<&boardcount_draughts_tables>,
    board: Option<&boardcount_draughts_board>,
    control: *const boardcount_control,
    analysis: Option<&mut MaybeUninit<*mut boardcount_draughts_analysis>>,
) -> boardcount_status {
    guard(|| {
        let (output, board) = (required(analysis, "analysis")?, &required(board, "board")?.0);
        // SAFETY: the header's rule for options.
        let analysis = required(tables, "tables")?.0.probe(board, &unsafe { read_control(control) }?)?;
        let line_text = c_string(&board.line_texts(&analysis.line)?.join(" "));
        give(output, boardcount_draughts_analysis { analysis, line_text });
        Ok(())
    })
}

/// Frees a handle to tables. Their files stay.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_tables_free(tables: Option<Box<boardcount_draughts_tables>>) {
    drop(tables);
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
        let reports = &required(reports, "reports")?.0;
        let no_such_report = || error!(InvalidArgument, "there is no report {index} among {}", reports.len());
        let ReportWithTexts { report, material, examples } = reports.get(index).ok_or_else(no_such_report)?;
        let no_such_side = || error!(InvalidArgument, "mover is {mover}, which is no side");
        let (side, example) = sides(report).into_iter().zip(examples).nth(mover as usize).ok_or_else(no_such_side)?;
        let Statistics { positions, wins, draws, losses, ref longest } = *side;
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

/// Frees reports.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_reports_free(reports: Option<Box<boardcount_draughts_reports>>) {
    drop(reports);
}

/// The value of the position.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_analysis_value(
    analysis: Option<&boardcount_draughts_analysis>,
    value: Option<&mut MaybeUninit<boardcount_draughts_value>>,
) -> boardcount_status {
    guard(|| {
        required(value, "value")?.write(Some(required(analysis, "analysis")?.analysis.value).into());
        Ok(())
    })
}

/// Lists every legal move with its value, best first. The best moves are those with the position's own value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_analysis_moves(
    analysis: Option<&boardcount_draughts_analysis>,
    buffer: *mut boardcount_draughts_valued_move,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let moves = required(analysis, "analysis")?.analysis.moves.iter();
        let moves = moves.map(|&(played, value)| boardcount_draughts_valued_move {
            played: played.into(),
            value: Some(value).into(),
        });
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(moves, buffer, capacity, length) }
    })
}

/// Lists best play by both sides until the game ends: as many moves as the value has plies, and none for a draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boardcount_draughts_analysis_line(
    analysis: Option<&boardcount_draughts_analysis>,
    buffer: *mut boardcount_draughts_move,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> boardcount_status {
    guard(|| {
        let line = required(analysis, "analysis")?.analysis.line.iter().map(|played| (*played).into());
        // SAFETY: the header's rule for buffers.
        unsafe { write_array(line, buffer, capacity, length) }
    })
}

/// The PDN texts of the line, separated by spaces.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_analysis_line_text(
    analysis: Option<&boardcount_draughts_analysis>,
) -> *const c_char {
    analysis.map_or(std::ptr::null(), |analysis| analysis.line_text.as_ptr())
}

/// Frees an analysis.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_analysis_free(analysis: Option<Box<boardcount_draughts_analysis>>) {
    drop(analysis);
}

/// Counts the positions with so many pieces, or with any number if pieces is 0, for one given side to move.
///
/// No side has more pieces than at the start, and no man stands on its crowning row. If both_colours is not 0, each
/// side has a piece. variant may be NULL for international.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_draughts_variant_positions(
    variant: Option<&boardcount_draughts_variant>,
    pieces: u32,
    both_colours: u32,
    count: Option<&mut MaybeUninit<*mut boardcount_count>>,
) -> boardcount_status {
    guard(|| {
        let output = required(count, "count")?;
        let counts = positions_by_pieces(variant_or_default(variant))?.into_iter();
        let chosen = counts.filter(|count| pieces == 0 || count.pieces == pieces as usize);
        let sum: BigUint =
            chosen.map(|count| if both_colours == 0 { count.positions } else { count.with_both_colours }).sum();
        give(output, sum.into());
        Ok(())
    })
}
