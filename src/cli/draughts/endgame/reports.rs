//! Printing what tables say about whole materials.

use boardcount::draughts::Variant;
use boardcount::draughts::endgame::{Estimate, Report, ResultCounts, Statistics, TableKind, positions_by_pieces};
use boardcount::{BigUint, Bytes, Result};
use itertools::Itertools;
use serde_json::json;

use crate::cli::session::Session;

fn counts_json(ResultCounts { wins, draws, losses }: ResultCounts) -> serde_json::Value {
    json!({ "wins": wins.to_string(), "draws": draws.to_string(), "losses": losses.to_string() })
}

fn statistics_json(statistics: &Statistics) -> serde_json::Value {
    let longest = statistics.longest.as_ref();
    let mut object = json!({
        "positions": statistics.positions.to_string(),
        "wins": statistics.wins.to_string(),
        "draws": statistics.draws.to_string(),
        "losses": statistics.losses.to_string(),
        "longest": longest.map_or(0, |longest| longest.plies),
        "longest_count": longest.map_or(0, |longest| longest.positions).to_string(),
        "example": longest.map(|longest| &longest.fen),
    });
    if let Some((effect, quiet)) = statistics.draw_rules.zip(statistics.quiet) {
        object["under_draw_rules"] = counts_json(effect.results);
        object["wins_taken"] = json!({
            "small_endings": effect.wins_taken_by_endings.to_string(),
            "no_progress": effect.wins_taken_by_no_progress.to_string(),
        });
        object["quiet"] = counts_json(quiet);
        object["quiet"]["positions"] = (quiet.wins + quiet.draws + quiet.losses).to_string().into();
    }
    object
}

fn report_json(report: &Report) -> serde_json::Value {
    let mut object = statistics_json(&report.white_to_move);
    object["material"] = report.material.to_string().into();
    object["kind"] = report.kind.to_string().into();
    object["black_to_move"] = statistics_json(&report.black_to_move);
    object["bytes"] = report.bytes.into();
    object
}

/// Lines up `rows`: numbers to the right, and the first column and any example to the left.
fn columns(heading: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows = std::iter::once(heading.iter().map(|name| name.to_string()).collect()).chain(rows).collect_vec();
    let widths =
        (0..heading.len()).map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0)).collect_vec();
    let cell = |(column, text): (usize, &String)| match column {
        0 => format!("{text:<0$}", widths[0]),
        _ if heading[column] == "example" => text.clone(),
        _ => format!("{text:>0$}", widths[column]),
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).join("  ")).join("\n")
}

/// A row for each material and side to move. The reports are of one kind.
fn results_text(reports: &[Report]) -> String {
    let kind = reports[0].kind;
    let mut heading = vec!["material", "to move", "positions", "wins", "draws", "losses"];
    heading.extend(["taken by endings", "by no progress"].iter().filter(|_| kind != TableKind::Distance));
    heading.extend(["longest win", "example"].iter().filter(|_| kind != TableKind::Results));
    let sides = reports.iter().flat_map(|report| {
        [("White", &report.white_to_move), ("Black", &report.black_to_move)].map(|(mover, statistics)| {
            let Statistics { positions, wins, draws, losses, ref longest, draw_rules, .. } = *statistics;
            let taken = draw_rules
                .into_iter()
                .flat_map(|effect| [effect.wins_taken_by_endings, effect.wins_taken_by_no_progress]);
            let counts = [positions, wins, draws, losses].into_iter().chain(taken).map(|count| count.to_string());
            let longest = longest.as_ref().map_or(["-".into(), "-".into()], |longest| {
                [longest.plies.to_string(), format!("{} (1 of {})", longest.fen, longest.positions)]
            });
            [report.material.to_string(), mover.into()]
                .into_iter()
                .chain(counts)
                .chain(longest)
                .take(heading.len())
                .collect()
        })
    });
    columns(&heading, sides)
}

/// How the figures of a table of `kind` are to be read.
fn legend(kind: TableKind) -> &'static str {
    match kind {
        TableKind::Distance => "Draws by counting moves or by repetition are not applied.",
        TableKind::Results | TableKind::Conversion => "The wins include those that a draw rule takes away.",
    }
}

/// Prints the report of one table.
pub fn one(variant: &Variant, report: &Report, session: &Session) -> Result<()> {
    let unit = match report.kind {
        TableKind::Distance => ", with distances in plies",
        TableKind::Results => "",
        TableKind::Conversion => ", with conversion distances in plies",
    };
    let results = || results_text(std::slice::from_ref(report));
    session.report(
        || report_json(report),
        || format!("{}\n{} on {}{unit}. {}", results(), variant.name, variant.size, legend(report.kind)),
    )
}

/// Prints the reports of several tables.
pub fn several(reports: &[Report], session: &Session) -> Result<()> {
    let bytes = |reports: &[Report]| reports.iter().map(|report| report.bytes).sum::<u64>();
    let of_one_kind = |reports: &[Report]| {
        let name = match reports[0].kind {
            TableKind::Distance => "Tables",
            TableKind::Results => "Tables of results",
            TableKind::Conversion => "Tables of conversion distances",
        };
        format!(
            "{}\n{name}: {}, in {}. {}",
            results_text(reports),
            reports.len(),
            Bytes(bytes(reports)),
            legend(reports[0].kind)
        )
    };
    session.report(
        || json!({ "tables": reports.iter().map(report_json).collect_vec(), "bytes": bytes(reports) }),
        || match reports.len() {
            0 => "no tables for this variant and board".into(),
            _ => reports.chunk_by(|one, next| one.kind == next.kind).map(of_one_kind).join("\n\n"),
        },
    )
}

pub fn dry_run(estimate: &Estimate, session: &Session) -> Result<()> {
    let Estimate { tables, memory, disk, table_size, time, .. } = *estimate;
    let (budget, seconds, time) = (session.control().memory(), time.as_secs_f64(), indicatif::HumanDuration(time));
    let (fits, bytes) = (memory <= budget, table_size.0);
    let excess = if fits { String::new() } else { format!(", which is over the budget of {budget}") };
    session.report(
        || {
            json!({
                "tables": tables, "memory": memory.0, "disk": disk.0, "bytes": bytes, "seconds": seconds, "fits": fits,
            })
        },
        || {
            format!(
                "tables to build: {tables}, of about {table_size}\nmemory: {memory}{excess}\n\
                 disk: about {disk} while it runs\ntime: about {time}"
            )
        },
    )
}

pub fn count(variant: Variant, session: &Session) -> Result<()> {
    let counts = positions_by_pieces(variant)?;
    let total = counts.iter().map(|count| &count.positions).sum::<BigUint>().to_string();
    let with_both = counts.iter().map(|count| &count.with_both_colours).sum::<BigUint>().to_string();
    session.report(
        || {
            let rows = counts.iter().map(|count| {
                json!({
                    "pieces": count.pieces,
                    "positions": count.positions.to_string(),
                    "with_both_colours": count.with_both_colours.to_string(),
                })
            });
            json!({ "positions": total, "with_both_colours": with_both, "by_pieces": rows.collect_vec() })
        },
        || {
            let rows = counts.iter().map(|count| {
                vec![count.pieces.to_string(), count.positions.to_string(), count.with_both_colours.to_string()]
            });
            columns(
                &["pieces", "positions", "both colours"],
                rows.chain([vec!["all".into(), total.clone(), with_both.clone()]]),
            )
        },
    )
}
