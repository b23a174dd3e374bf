//! `boardcount draughts endgame probe`.

use std::collections::HashMap;

use boardcount::Result;
use boardcount::draughts::endgame::{Ruling, Tables};
use boardcount::draughts::{Board, Duplicates};
use itertools::Itertools;
use serde_json::json;

use crate::cli::session::Session;

fn ruling_json(ruling: Ruling, without_draw_rules: Ruling) -> serde_json::Value {
    let fields =
        |ruling: Ruling| json!({ "result": ruling.result.map(|result| result.to_string()), "plies": ruling.plies });
    let mut object = fields(ruling);
    object["without_draw_rules"] = fields(without_draw_rules);
    object
}

pub fn run(board: &Board, tables: &Tables, has_draw_rules: bool, session: &Session) -> Result<()> {
    let control = &session.control();
    let found = if has_draw_rules { tables.adjudicate(board, control)? } else { tables.probe(board, control)?.into() };
    let names = board.named_moves(Duplicates::Drop)?.into_iter().collect::<HashMap<_, _>>();
    let (best, line) = (found.best_moves().map(|best| &names[best]).collect_vec(), board.line_texts(&found.line)?);
    session.report(
        || {
            let moves = found.moves.iter().map(|each| {
                let mut object = ruling_json(each.ruling, each.without_draw_rules);
                object["move"] = names[&each.played].as_str().into();
                object
            });
            let mut object = ruling_json(found.ruling, found.without_draw_rules);
            (object["line"], object["best"]) = (json!(line), json!(best));
            (object["moves"], object["fen"]) = (moves.collect(), board.fen().into());
            object
        },
        || {
            let verdict = format!("{} to move: {}", board.mover(), found.ruling);
            let best = (!best.is_empty()).then(|| format!("best: {}", best.iter().join(" ")));
            let line = (!line.is_empty()).then(|| format!("line: {}", line.join(" ")));
            let without = match has_draw_rules {
                true => format!("without the draw rules: {}", found.without_draw_rules),
                false => "Draws by counting moves or by repetition are not applied.".into(),
            };
            let advice = (!found.is_complete())
                .then(|| "To settle every move and get a line, build this material with --kind conversion.".into());
            [Some(verdict), best, line, Some(without), advice].into_iter().flatten().join("\n")
        },
    )
}
