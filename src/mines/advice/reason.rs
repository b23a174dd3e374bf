//! Says in words why a guess was chosen.

use super::adviser::{Guess, Rationale};
use super::first_look::ScoredGuess;
use crate::mines::count::{ModelCounter, NEARLY_CERTAIN, ROUNDING_TOLERANCE};
use crate::mines::view::{CellIndex, View};
use crate::mines::wording::{CellList, Percent, counted};

/// A smaller chance of a 50/50 is not worth a sentence.
const NOTABLE_INFLUENCE_RISK: f64 = 0.01;

pub(super) fn for_guess(guess: &Guess, counter: &ModelCounter, view: &View) -> String {
    let name = |cell: CellIndex| CellList(&[view.coordinates(cell)]).to_string();
    let mut reason = match guess.rationale {
        Rationale::FiftyFifty(cells) => {
            format!("It is in a 50/50 of {cells} cells that no number can ever settle, so the risk is best run now.")
        }
        Rationale::PseudoFiftyFifty(partner) => format!(
            "It is either safe or in a 50/50 with {} that no number can ever settle, so waiting gains nothing.",
            name(partner)
        ),
        Rationale::Enclosed(best_play) => format!(
            "Nothing outside its region can ever help there, and this move clears the region in {} of its {} layouts.",
            best_play.wins, best_play.layouts
        ),
        Rationale::Endgame(best_play) => format!(
            "With best play it wins {} of the {} ({}), and no move wins more.",
            best_play.wins,
            counted(best_play.layouts, "layout"),
            Percent(best_play.win_chance())
        ),
        Rationale::SelectiveEndgame(best_play) => format!(
            "It wins at least {} of the {} layouts ({}), the most that a search of the likeliest play found.",
            best_play.wins,
            best_play.layouts,
            Percent(best_play.win_chance())
        ),
        Rationale::Lookahead(scored) => for_lookahead(scored),
    };
    let safety = |cell: CellIndex| counter.odds_at(view, cell).safety();
    if let Some(cell) = counter.safest_cell(view).filter(|&cell| safety(cell) - safety(guess.cell) > ROUNDING_TOLERANCE)
    {
        reason += &format!(" {} is safer for this one move, at {}.", name(cell), Percent(safety(cell)));
    }
    if view.unknown == view.width * view.height {
        reason += " No cell is open yet, and most games make the first click safe, wherever it is.";
    }
    reason
}

fn for_lookahead(scored: ScoredGuess) -> String {
    let Some(progress) = scored.progress else {
        return "It is the safest cell; the position is too large to look ahead.".into();
    };
    let mut reason = String::from("Looking ahead, it best balances its own risk with that of the moves after it");
    if progress > 0.0 {
        let chance = Percent(progress.min(NEARLY_CERTAIN));
        reason += &format!(": the chance that it uncovers a useful safe cell is {chance}");
    }
    reason + if scored.influence >= NOTABLE_INFLUENCE_RISK { ". It also heads off a possible 50/50." } else { "." }
}
