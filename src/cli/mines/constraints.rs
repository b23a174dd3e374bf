//! `mines constraints`.

use std::path::PathBuf;

use boardcount::mines::Constraints;
use boardcount::{Error, ErrorKind, Result};
use indexmap::IndexSet;
use serde::Deserialize;

use super::hint::proof_json;
use super::solve::parse_share;
use super::{print_lines, question_control};
use crate::cli::json::{Decimal, List, object};
use crate::cli::session::Session;

pub const HELP: &str = "\
Each line is a constraint, with or without a name. The two totals are optional:
  mines: 2
  cells: 5
  a b = 1
  the 1 in the corner: a b c = 1
The JSON of minesweepr (rules, total_cells, total_mines, mine_prob) is read too.";

#[derive(clap::Args)]
pub struct Arguments {
    /// The constraints; - is stdin
    file: PathBuf,
    /// The mine total, in place of the file's
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// In place of a mine total, the share of the cells that are mines, like 0.2 or 20%
    #[arg(long, value_name = "P", value_parser = parse_share, conflicts_with_all = ["mines", "hint", "cell"])]
    density: Option<f64>,
    /// Prove the easiest certain cell
    #[arg(long)]
    hint: bool,
    /// Prove this cell
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    cell: Option<String>,
}

/// A request to minesweepr's solver.
#[derive(Deserialize)]
struct Request {
    rules: Vec<Rule>,
    total_cells: Option<usize>,
    total_mines: Option<usize>,
    mine_prob: Option<f64>,
}

#[derive(Deserialize)]
struct Rule {
    num_mines: usize,
    cells: Vec<serde_json::Value>,
}

/// The constraints of a request, and its density.
fn read_request(text: &str) -> Result<(Constraints, Option<f64>)> {
    let request: Request = serde_json::from_str(text).map_err(|cause| {
        Error::new(ErrorKind::Parse, format!("this is not minesweepr's JSON: {cause}")).with_line(cause.line())
    })?;
    let mut names = IndexSet::new();
    let mut index =
        |cell: &serde_json::Value| names.insert_full(cell.as_str().map_or_else(|| cell.to_string(), String::from)).0;
    let members: Vec<Vec<usize>> =
        request.rules.iter().map(|rule| rule.cells.iter().map(&mut index).collect()).collect();
    let mut constraints = Constraints::new(request.total_cells.unwrap_or(names.len()))?;
    constraints.set_mines(request.total_mines);
    names.iter().enumerate().try_for_each(|(cell, name)| constraints.name_cell(cell, name))?;
    for (rule, cells) in request.rules.iter().zip(members) {
        let index = constraints.add(&cells, rule.num_mines)?;
        constraints.name_constraint(index, &format!("the rule at index {index}"))?;
    }
    Ok((constraints, request.mine_prob))
}

pub fn constraints(arguments: &Arguments, session: &Session) -> Result<()> {
    let (text, control) = (session.read_text(&arguments.file)?, question_control(session));
    let text = text.trim_start_matches('\u{feff}');
    let read = || if text.trim_start().starts_with('{') { read_request(text) } else { Ok((text.parse()?, None)) };
    let (mut constraints, density) =
        session.watchdog().wait_on(read).map_err(|error| error.at(arguments.file.display()))?;
    constraints.set_mines(arguments.mines.or(constraints.mines()));
    if arguments.hint || arguments.cell.is_some() {
        let cell = arguments.cell.as_deref().map(|name| constraints.cell_named(name)).transpose()?;
        let proof = constraints.hint(cell, &control)?;
        let no_proof =
            [arguments.cell.as_ref().map_or("No cell is certain.".into(), |name| format!("{name} is not certain."))];
        let steps = proof.as_ref().map_or(&no_proof[..], |proof| &proof.steps);
        let json = || {
            proof_json(
                proof.as_ref(),
                steps,
                |cell| constraints.cell_name(cell),
                |rule| constraints.constraint_name(rule),
            )
        };
        return session.report(json, || steps.join("\n"));
    }
    let odds = constraints.solve(arguments.density.or(density.filter(|_| arguments.mines.is_none())), &control)?;
    if !session.wants_json() {
        return print_lines(session, constraints.report(&odds));
    }
    let named = || (0..constraints.cells()).map_while(|cell| constraints.cell_name(cell)).zip(&odds.probabilities);
    let certain = |risk| List(move || named().filter(move |(_, found)| **found == Some(risk)).map(|(name, _)| name));
    session.print_json(&object! {
        layouts: odds.layouts.as_ref().map(Decimal),
        cells: List(|| named().map(|(name, probability)| object! { name: name, probability: probability })),
        other_probability: odds.probabilities.get(named().count()),
        safe: certain(0.0),
        certain_mines: certain(1.0),
    })
}
