//! Each feature through the Rust API. `driver.c`, `driver.py` and `driver.mjs` do the same through theirs.

use std::hint::black_box;

use boardcount::draughts::endgame::{Materials, Selection, TableKind, Tables};
use boardcount::draughts::pdn::Reader;
use boardcount::draughts::search::{AnnotateOptions, Engine, Limits, annotate, solve};
use boardcount::draughts::{Batch, Board, Claim, Duplicates, PerftOptions, PlayOptions, VerifyOptions, playouts};
use boardcount::{BigUint, Control, Result, go, mines};

use super::case::Case;
use super::cases::variant;
use super::features::last_digits;
use crate::bench::mean_time;

type Work<'a> = Box<dyn FnMut() -> Result<u64> + 'a>;

/// Prints the seconds of one call, and its answer.
pub fn drive(case: Case) -> Result<()> {
    let case = &Case { text: std::io::read_to_string(std::io::stdin()).unwrap(), ..case };
    let control = &Control::new();
    let mut work = match case.feature.split_once('-') {
        Some(("go", feature)) => go_work(feature, case, control),
        Some(("mines", feature)) => mines_work(feature, case, control),
        _ => draughts_work(case, control)?,
    };
    let (answer, seconds) = mean_time(|| work().unwrap());
    println!("{seconds} {answer}");
    Ok(())
}

/// A correct move generator for `draughts verify`.
pub fn generate_moves() -> Result<()> {
    let mut board = Board::new(Default::default())?;
    for fen in std::io::stdin().lines() {
        board.set_fen(&fen.unwrap())?;
        println!("{}", board.move_texts(Duplicates::Drop)?.join(" "));
    }
    Ok(())
}

fn digits(count: &BigUint) -> u64 {
    last_digits(&count.to_string())
}

/// Plays 20 random steps as a training loop does, and answers with the first game's last action.
fn step_batch(mut batch: Batch) -> Result<u64> {
    let (mut planes, mut mask, mut actions) = (vec![0; batch.planes_len()], vec![0; batch.mask_len()], Vec::new());
    for _ in 0..20 {
        actions = batch.random_actions().collect();
        batch.step(&actions)?;
        batch.write_planes(&mut planes)?;
        batch.write_legal_mask(&mut mask)?;
    }
    Ok(actions[0] as u64)
}

fn draughts_work<'a>(case: &'a Case, control: &'a Control<'a>) -> Result<Work<'a>> {
    let (mut board, mut engine, tables) = (Board::new(variant(case))?, Engine::new(), Tables::open(&case.folder)?);
    let moves = |board: &Board| Ok(board.move_texts(Duplicates::Drop)?.len() as u64);
    let reader = || Reader::new(case.text.as_bytes(), &Default::default(), control.clone());
    let play_options = PlayOptions { seed: case.seed, ..Default::default() };
    Ok(Box::new(move || match case.feature.as_str() {
        "draughts-pdn" => reader().map(|entry| Ok(u64::from(!entry?.record?.fen().is_empty()))).sum(),
        "draughts-annotate" => {
            let options = AnnotateOptions { nodes: Some(case.amount), tables: None };
            let pdn = annotate(&reader().game(1)?, &options, control)?.to_pdn();
            Ok(String::from_utf8_lossy(&pdn).matches("%eval").count() as u64)
        }
        "draughts-playouts" => Ok(playouts(&board, case.amount, &play_options, control)?.plies),
        "draughts-batch" => step_batch(Batch::new(&board, case.amount as usize, &play_options, control)?),
        "endgame-results" => {
            let selection = Selection { materials: Materials::One(case.text.parse()?), kind: TableKind::Results };
            Ok(Tables::in_memory().build_selection(variant(case), selection, control)?[0].white_to_move.wins)
        }
        "draughts-game" => {
            board.reset();
            board.play_text(&case.text)?;
            moves(&board)
        }
        "draughts-verify" => {
            let options = VerifyOptions { depth: 1, generated: case.amount as u32, ..Default::default() };
            let claims = |board: &Board| Ok(board.legal_moves()?.into_iter().map(Claim::Move).collect());
            Ok(board.verify(&options, control, claims)?.positions)
        }
        "endgame-build" => {
            Ok(Tables::in_memory().build(variant(case), case.text.parse()?, control)?.white_to_move.wins)
        }
        feature => {
            board.set_fen(&case.text)?;
            match feature {
                "draughts-moves" => moves(&board),
                "draughts-picture" => Ok(board.svg(true).trim_end().len() as u64),
                "draughts-perft" => Ok(digits(&board.perft(case.amount as u32, &PerftOptions::default(), control)?)),
                "draughts-search" => {
                    let analysis =
                        engine.search(&board, &Limits::nodes(case.amount), &Control::new().with_threads(1))?;
                    Ok(analysis.depth.into())
                }
                "draughts-solve" => Ok(solve(&board, case.amount as u32, control)?.len() as u64),
                "endgame-probe" => Ok(board.line_texts(&tables.probe(&board, control)?.line)?.len() as u64),
                _ => unreachable!("{feature} has no driver"),
            }
        }
    }))
}

fn go_work<'a>(feature: &'a str, case: &'a Case, control: &'a Control<'a>) -> Work<'a> {
    Box::new(move || {
        if feature == "recurrence" {
            return Ok(go::recurrence(case.width, &Default::default(), control)?.order() as u64);
        }
        let board = &if case.text.is_empty() { go::Board::new(case.size()) } else { case.text.parse() }?;
        Ok(match feature {
            "count" | "fixed-points" => digits(&go::count(board, control)?.legal),
            "table" => {
                let sizes = go::Sizes::new(case.width..=case.width, 1..=case.height);
                go::count_table(&sizes, &Default::default(), control)?.len() as u64
            }
            "colours" => go::count_by_colours(board, control)?.iter().count() as u64,
            "legal" | "sgf" => board.is_legal().into(),
            "stones" => digits(&go::count_by_stones(board, control)?.counts()[5]),
            "occupancy" => (go::occupancy(board, control)?.probabilities()[0][0] * 1e6) as u64,
            "sample" => {
                let mut sampler = go::Sampler::new(board, case.seed)?;
                (0..case.amount).map(|_| sampler.draw(control).map(|_| 1)).sum::<Result<_>>()?
            }
            "border-states" => go::border_states(case.size(), control)?,
            _ => unreachable!("{feature} has no driver"),
        })
    })
}

fn mines_work<'a>(feature: &'a str, case: &'a Case, control: &'a Control<'a>) -> Work<'a> {
    let game = |start| mines::Game { size: case.size(), mines: case.mines, start };
    let solve = || mines::solve(&case.text.parse()?, control);
    Box::new(move || {
        Ok(match feature {
            "solve" => {
                let solution = solve()?;
                black_box(solution.probability_array());
                digits(&solution.layouts(control)?)
            }
            "picture" => solve()?.svg().trim_end().len() as u64,
            "advise" => mines::advise(&case.text.parse()?, control)?.cell.0 as u64,
            "rank" => mines::rank(&case.text.parse()?, &[], control)?.candidates.len() as u64,
            "deduce" => mines::deduce(&case.text.parse()?, &Default::default(), control)?.certain_mines().len() as u64,
            "hint" => mines::hint(&case.text.parse()?, &Default::default(), control)?.steps().len() as u64,
            "constraints" => digits(&case.text.parse::<mines::Constraints>()?.solve(None, control)?.layouts.unwrap()),
            "review" => {
                let replay = mines::Replay::read(&std::fs::read(format!("{}/game.evf", case.folder)).unwrap())?;
                mines::review(&replay, &Default::default(), control)?.clicks.len() as u64
            }
            "grade" => mines::grade(mines::Replay::read(case.text.as_bytes())?.layout(), (4, 4), control)?.bbbv as u64,
            "patterns" => {
                let mut solution = solve()?;
                (solution.fifty_fifties(control)?.len() + solution.dead_cells(control)?.len()) as u64
            }
            "explain" => solve()?.explain(control)?.to_string().matches("\nRegion ").count() as u64,
            "play" => mines::play(&game(mines::Start::Safe), case.amount, case.seed, control)?.wins,
            "generate" => {
                black_box(mines::generate(&game(mines::Start::Opening), Some((4, 4)), case.seed, control)?);
                case.mines as u64
            }
            _ => unreachable!("{feature} has no driver"),
        })
    })
}
