//! Reads constraints from lines like `the 2 at b1: a1 a2 b2 = 2`.

use std::str::FromStr;

use indexmap::IndexSet;

use super::Constraints;
use crate::error::{bail, error, quoted};
use crate::mines::board::Board;
use crate::{Error, Result};

/// One line that is not empty.
enum Statement<'a> {
    /// `mines: 10`, or `mines = 10`
    Mines(usize),
    /// `cells: 40`
    Cells(usize),
    /// An optional name and a colon, some cells, an equals sign and their mines.
    Constraint { name: Option<&'a str>, cells: &'a str, mines: usize },
}

fn number(text: &str) -> Result<usize> {
    text.trim().parse().map_err(|_| error!(Parse, "{} is not a number of mines or cells", quoted(text.trim())))
}

fn statement(line: &str) -> Result<Statement<'_>> {
    let (name, rest) = line.split_once(':').map_or((None, line), |(name, rest)| (Some(name.trim()), rest));
    let setting = line.split_once([':', '=']).filter(|(_, value)| !value.contains('='));
    let value_of =
        |key: &str| setting.filter(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value);
    Ok(match (value_of("mines"), value_of("cells"), rest.split_once('=')) {
        (Some(mines), ..) => Statement::Mines(number(mines)?),
        (_, Some(cells), _) => Statement::Cells(number(cells)?),
        (.., Some((cells, mines))) => Statement::Constraint { name, cells, mines: number(mines)? },
        _ => bail!(Parse, "{} is none of \"a b c = 1\", \"mines: 10\", \"cells: 40\" and \"# remark\"", quoted(line)),
    })
}

/// The names in a list, which spaces, commas, semicolons and plus signs separate. Within brackets, as in `(1, 2)`, those
/// belong to the name, which drops the spaces.
fn cell_names(list: &str) -> Result<Vec<String>> {
    let (mut names, mut depth) = (vec![String::new()], 0);
    for (at, character) in list.char_indices() {
        let name = names.last_mut().expect("there is always one");
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        let is_digit = |character: char| character.is_ascii_digit();
        match character {
            _ if depth < 0 => break,
            ',' if depth == 0 && name.parse::<i64>().is_ok() && list[at + 1..].starts_with(is_digit) => {
                bail!(Parse, "{} is ambiguous: write 1 2 for two cells, or (1,2) for one", quoted(list.trim()))
            }
            _ if depth == 0 && (character.is_whitespace() || ",;+".contains(character)) => names.push(String::new()),
            _ => name.extend(Some(character).filter(|character| !character.is_whitespace())),
        }
    }
    if depth != 0 {
        bail!(Parse, "the brackets in {} do not match", quoted(list.trim()));
    }
    names.retain(|name| !name.is_empty());
    Ok(names)
}

impl FromStr for Constraints {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut constraints = Self::new(Board::MAX_CELLS)?;
        let (mut names, mut stated_cells) = (IndexSet::new(), None);
        for (line_number, line) in
            (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')))
        {
            let line = line.split('#').next().unwrap_or_default().trim();
            let mut read = || match statement(line)? {
                Statement::Mines(mines) => set_once(&mut constraints.mines, mines, "mines"),
                Statement::Cells(cells) => set_once(&mut stated_cells, cells, "cells"),
                Statement::Constraint { name, cells, mines } => {
                    let mut members = Vec::new();
                    for cell_name in cell_names(cells)? {
                        let (cell, is_new) = names.insert_full(cell_name);
                        if is_new {
                            constraints.name_cell(cell, &names[cell])?;
                        }
                        members.push(cell);
                    }
                    let constraint = constraints.add(&members, mines)?;
                    constraints.name_constraint(constraint, name.unwrap_or(&format!("the rule on line {line_number}")))
                }
            };
            if !line.is_empty() {
                read().map_err(|error| error.at_line(line_number))?;
            }
        }
        if constraints.clues.is_empty() && stated_cells.is_none() {
            return Err(error!(Parse, "the text holds no constraint like \"a b c = 1\"").with_line(1));
        }
        constraints.cells = Self::new(stated_cells.unwrap_or(names.len()))?.cells;
        if constraints.cells < names.len() {
            bail!(Parse, "the constraints name {} cells, but \"cells\" is {}", names.len(), constraints.cells);
        }
        Ok(constraints)
    }
}

fn set_once(setting: &mut Option<usize>, value: usize, name: &str) -> Result<()> {
    setting.replace(value).map_or(Ok(()), |_| Err(error!(Parse, "\"{name}\" is given twice")))
}
