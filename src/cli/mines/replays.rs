//! `mines grade` and `mines review`.

use std::path::PathBuf;

use boardcount::mines::{self, GridStyle, ReadOptions, Replay, ReviewOptions, ReviewedClick, State};
use boardcount::{Coordinates, Error, ErrorKind, Result};
use serde::Serialize;

use super::position::{Reading, parse_place, read_replay};
use super::{grid_style, print_lines, question_control};
use crate::cli::json::{List, object};
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Grade {
    /// A replay, an MBF board, a game ID of Simon Tatham's Mines, or a grid with * or m on each mine; - is stdin
    file: PathBuf,
    /// The first click [default: the file's]
    #[arg(long, value_name = "X,Y", value_parser = parse_place)]
    first: Option<Coordinates>,
    #[command(flatten)]
    reading: Reading,
}

pub fn grade(Grade { file, first, reading }: &Grade, session: &Session) -> Result<()> {
    let replay = read_replay(file, &session.read_bytes(file)?, &reading.options()?, session)?;
    let no_click =
        || Error::new(ErrorKind::InvalidArgument, "it holds no first click: give --first X,Y").at(file.display());
    let control = question_control(session);
    let grade = mines::grade(replay.layout(), first.or(replay.first_click()).ok_or_else(no_click)?, &control)?;
    if session.wants_json() {
        let guess = grade.guess.as_ref();
        return session.print_json(&object! {
            needs_guess: grade.needs_guess(),
            difficulty: grade.difficulty.to_string(),
            bbbv: grade.bbbv,
            first_click: grade.first_click,
            guess: guess.map(|guess| object! { position: guess.position.to_string(), cell: guess.cell, safety: guess.safety }),
        });
    }
    if let Some(guess) = &grade.guess {
        let style = GridStyle { chosen: Some(guess.cell), ..grid_style() };
        print_lines(session, mines::solve(&guess.position, &control)?.grid(style))?;
    }
    print_lines(session, grade)
}

#[derive(clap::Args)]
pub struct Review {
    /// A replay: .avf, .rmv, .mvf or .evf; - is stdin
    file: PathBuf,
    /// Compare each forced guess with the solver's advice, not with the safest cell
    #[arg(long)]
    advice: bool,
    /// List the safe clicks too
    #[arg(long)]
    all: bool,
}

pub fn review(&Review { ref file, advice, all }: &Review, session: &Session) -> Result<()> {
    let (bytes, refuse) =
        (session.read_bytes(file)?, |cause| Err(Error::new(ErrorKind::Parse, cause).at(file.display())));
    if !Replay::recognises(&bytes) {
        return refuse(if bytes.is_empty() {
            "the file is empty"
        } else {
            "this is not an AVF, RMV, MVF or EVF replay; `mines solve` reads a position"
        });
    }
    let replay = read_replay(file, &bytes, &ReadOptions::default(), session)?;
    if replay.clicks() == 0 {
        return refuse("it holds no click to review; `mines grade` judges a layout");
    }
    let review = mines::review(&replay, &ReviewOptions { advice }, &session.control())?;
    if !session.wants_json() {
        return if all { print_lines(session, format_args!("{review:#}")) } else { print_lines(session, review) };
    }
    session.print_json(&object! {
        width: review.size.width,
        height: review.size.height,
        mines: review.mines,
        won: review.state == State::Won,
        lost: review.state == State::Lost,
        bbbv: review.bbbv,
        luck: review.luck,
        clicks: List(|| (1..).zip(&review.clicks).map(click_json)),
        warnings: replay.warnings(),
    })
}

fn click_json((number, click): (usize, &ReviewedClick)) -> impl Serialize {
    object! {
        click: number,
        cell: click.cell,
        chord: click.is_chord,
        seconds: click.seconds,
        risk: click.risk,
        verdict: click.verdict.to_string(),
        better: click.better.map(|(cell, risk)| object! { cell: cell, risk: risk }),
    }
}
