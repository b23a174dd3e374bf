//! `mines solve`.

use std::fmt::{self, Formatter};
use std::path::PathBuf;

use boardcount::mines::{self, Board, DeduceOptions, Edges, Finding, MineCounts, Solution};
use boardcount::{BigUint, Control, Error, ErrorKind, Result, Size};
use serde::Serialize;

use super::cell_list::{write_cells, write_flag_warnings};
use super::deduce::{deduction_json, write_deduction};
use super::position::PositionArguments;
use super::{grid_style, print_lines, question_control};
use crate::cli::files;
use crate::cli::json::{Decimal, List, object};
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    position: PositionArguments,
    /// Also draw a heat map into this file
    #[arg(long, value_name = "FILE", value_parser = files::svg_path)]
    svg: Option<PathBuf>,
    /// Also give the exact number of layouts with a mine on each cell
    #[arg(long, conflicts_with = "density")]
    counts: bool,
    /// The sides on which the board goes on: open, closed, or a list like left,top [default: any, unless there is a
    /// mine total]
    #[arg(long, value_name = "SIDES")]
    edges: Option<Edges>,
    /// In place of a mine total, the share of the cells that are mines, like 0.2 or 20%. It gives probabilities
    #[arg(long, value_name = "P", value_parser = parse_share, conflicts_with_all = ["mines", "mines_left"])]
    density: Option<f64>,
}

pub fn solve(arguments: &Solve, session: &Session) -> Result<()> {
    let (board, control) = (arguments.position.read(session)?, question_control(session));
    let is_part = arguments.edges.is_some_and(|edges| edges != Edges::CLOSED);
    if is_part && arguments.counts {
        return Err(Error::new(ErrorKind::InvalidArgument, "--counts needs the whole board, so no edge can be open"));
    }
    if is_part || arguments.density.is_some() || board.mines().is_none() && !arguments.counts {
        return solve_without_total(&board, arguments, &control, session);
    }
    let solution = mines::solve(&board, &control)?;
    if files::write_picture(arguments.svg.as_deref(), session, || solution.picture())? {
        return Ok(());
    }
    let counts = arguments.counts.then(|| solution.mine_counts(&control)).transpose()?;
    let layouts = match &counts {
        Some(counts) => Some(counts.layouts.clone()),
        None => solution.layouts_within_budget(&control)?,
    };
    let (layouts, counts) = (layouts.as_ref(), counts.as_ref());
    if session.wants_json() {
        session.print_json(&solution_json(&solution, layouts, counts))
    } else {
        print_lines(session, fmt::from_fn(|f| write_solution(f, &solution, layouts, counts)))
    }
}

fn solve_without_total(board: &Board, arguments: &Solve, control: &Control, session: &Session) -> Result<()> {
    if board.mines().is_some() {
        session.tell("note: the mine total is not used, since --edges or --density takes its place");
    }
    let deduction =
        mines::deduce(board, &DeduceOptions { edges: arguments.edges, density: arguments.density }, control)?;
    if files::write_picture(arguments.svg.as_deref(), session, || deduction.picture())? {
        Ok(())
    } else if session.wants_json() {
        session.print_json(&deduction_json(&deduction))
    } else {
        print_lines(session, fmt::from_fn(|f| write_deduction(f, &deduction)))
    }
}

pub fn parse_share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    number.trim().parse().map(|share: f64| share / whole).map_err(|_| "write a share like 0.2 or 20%")
}

fn solution_json(solution: &Solution, layouts: Option<&BigUint>, counts: Option<&MineCounts>) -> impl Serialize {
    #[derive(Serialize)]
    struct WithCounts<S, C> {
        #[serde(flatten)]
        solution: S,
        #[serde(skip_serializing_if = "Option::is_none")]
        counts: Option<C>,
    }
    let Size { width, height } = solution.board().size();
    let cells = |finding| List(move || solution.find(finding));
    WithCounts {
        solution: object! {
            width: width,
            height: height,
            mines: solution.board().mines(),
            layouts: layouts.map(Decimal),
            log10_layouts: solution.log10_layouts(),
            safe: cells(Finding::Safe),
            certain_mines: cells(Finding::CertainMine),
            wrong_flags: cells(Finding::WrongFlag),
            unproven_flags: cells(Finding::UnprovenFlag),
            probabilities: List(|| solution.probabilities()),
        },
        counts: counts
            .map(|counts| object! { values: List(|| counts.values.iter().map(Decimal)), cells: &counts.cells }),
    }
}

fn write_solution(
    f: &mut Formatter<'_>,
    solution: &Solution,
    layouts: Option<&BigUint>,
    counts: Option<&MineCounts>,
) -> fmt::Result {
    write!(f, "{}", solution.grid(grid_style()))?;
    match layouts {
        Some(layouts) => writeln!(f, "Layouts: {layouts}")?,
        None => writeln!(f, "Layouts: about 10^{:.2}", solution.log10_layouts())?,
    }
    write_cells(f, "Safe", solution.find(Finding::Safe))?;
    write_flag_warnings(f, |finding| solution.find(finding))?;
    counts.map_or(Ok(()), |counts| write_counts(f, solution.board().size().width, counts))
}

/// Lists the cells that have each count, from the lowest count up.
fn write_counts(f: &mut Formatter<'_>, width: usize, counts: &MineCounts) -> fmt::Result {
    writeln!(f, "Layouts with a mine on each cell:")?;
    let value_of = |cell: u32| counts.cells[cell as usize].map(|value| value as usize);
    let mut cells: Vec<u32> = (0..counts.cells.len() as u32).filter(|&cell| value_of(cell).is_some()).collect();
    cells.sort_by_key(|&cell| value_of(cell));
    let mut lists: Vec<&[u32]> = cells.chunk_by(|&a, &b| value_of(a) == value_of(b)).collect();
    let count_of = |list: &[u32]| value_of(list[0]).map(|value| &counts.values[value]);
    lists.sort_by_key(|list| count_of(list));
    for (count, list) in lists.into_iter().filter_map(|list| Some((count_of(list)?, list))) {
        write_cells(f, &format!("  {count}"), list.iter().map(|&cell| (cell as usize % width, cell as usize / width)))?;
    }
    Ok(())
}
