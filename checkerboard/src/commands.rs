//! The commands of `enginecommand`.

use boardcount::draughts::Board;
use boardcount::draughts::endgame::Tables;
use boardcount::{Control, Result, VERSION};
use itertools::Itertools;
use parking_lot::Mutex;

use crate::board::{RoutedMove, routed_moves};
use crate::own_file::VARIANT;
use crate::settings::SETTINGS;

/// The word with which a list of moves starts.
pub const MOVE_LIST: &str = "movelist";
/// The GUI asks for the moves of this position to see whether it can ask at all. Its man could not stand there.
const TRIAL_POSITION: &str = "B:W1:B";

/// The game as far back as a position can be repeated, from the last `set gamehist`.
pub static HISTORY: Mutex<Option<Board>> = Mutex::new(None);

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

/// The reply to `command`, or `None` if it is unknown.
pub fn obey(command: &str) -> Result<Option<String>> {
    let (verb, rest) = first_word(command);
    let (name, value) = first_word(rest);
    Ok(Some(match (verb.to_lowercase().as_str(), name.to_lowercase().as_str()) {
        ("name", "") => format!("boardcount {VERSION}"),
        ("about", "") => format!(
            "boardcount {VERSION}, playing {} draughts.\n\nFor another game, copy this file to a name that has \
             italian, spanish, russian or brazilian in it.",
            VARIANT.name
        ),
        ("get", "protocolversion") => "2".into(),
        ("get", "gametype") => VARIANT.game_type.expect("each of the games has a number").to_string(),
        ("get", "cpus") => Control::new().threads().to_string(),
        ("get", MOVE_LIST) => move_list(value)?,
        ("get", name) => return Ok(SETTINGS.lock().get(name)),
        ("set", "gamehist") => set_history(value)?,
        ("set", "check_wld_dir") => describe_tables(value)?,
        ("set", name) => {
            let mut settings = SETTINGS.lock();
            if !settings.set(name, value)? {
                return Ok(None);
            }
            settings.save().map(|()| format!("{name} is {value}"))?
        }
        _ => return Ok(None),
    }))
}

fn move_list(fen: &str) -> Result<String> {
    let moves = match fen {
        TRIAL_POSITION => Vec::new(),
        _ => routed_moves(&Board::from_fen(*VARIANT, fen)?)?.iter().map(RoutedMove::to_text).collect(),
    };
    Ok(format!("{MOVE_LIST} {}{}{}", moves.len(), if moves.is_empty() { "" } else { "," }, moves.iter().format("")))
}

fn set_history(text: &str) -> Result<String> {
    let ((fen, moves), mut history) = (first_word(text), HISTORY.lock());
    *history = None;
    let mut board = Board::from_fen(*VARIANT, fen)?;
    moves.split_whitespace().try_for_each(|text| board.play(&board.parse_move(text)?))?;
    Ok(format!("the history has {} moves", history.insert(board).history().len()))
}

fn describe_tables(folder: &str) -> Result<String> {
    let reports = Tables::open(folder)?.check(*VARIANT, &Control::new())?;
    Ok(match reports.iter().map(|report| report.material.pieces()).max() {
        Some(pieces) => format!("{} sound tables for {}, of up to {pieces} pieces", reports.len(), VARIANT.name),
        None => format!(
            "This folder has no tables of boardcount for {0}. Make some with:\n\
             boardcount draughts endgame build --pieces 5 --variant {0} --tables FOLDER",
            VARIANT.name
        ),
    })
}
