//! Says in words why a guess was chosen.

use super::adviser::{Guess, Why};
use super::lookahead::Outlook;
use crate::mines::count::{Census, NEARLY_CERTAIN, ROUNDING};
use crate::mines::field::{Field, Spot};
use crate::mines::wording::{Percent, Points, counted};

/// A smaller chance of a 50/50 is not worth a sentence.
const NOTABLE_OWED_RISK: f64 = 0.01;

pub(super) fn for_guess(guess: &Guess, census: &Census, field: &Field) -> String {
    let name = |spot: Spot| Points(&[field.point(spot)]).to_string();
    let mut reason = match guess.why {
        Why::FiftyFifty(cells) => {
            format!("It is in a 50/50 of {cells} cells that no number can ever settle, so the risk is best run now.")
        }
        Why::Twin(twin) => format!(
            "It is either safe or in a 50/50 with {} that no number can ever settle, so waiting gains nothing.",
            name(twin)
        ),
        Why::Enclosed(verdict) => format!(
            "Nothing outside its region can ever help there, and this move clears the region in {} of its {} layouts.",
            verdict.wins, verdict.layouts
        ),
        Why::Endgame(verdict) => format!(
            "With best play it wins {} of the {} ({}), and no move wins more.",
            verdict.wins,
            counted(verdict.layouts, "layout"),
            Percent(verdict.win_chance())
        ),
        Why::Lookahead(outlook) => for_outlook(outlook),
    };
    let safety = |spot: Spot| census.odds_at(field, spot).safety();
    let safest = field.unknown_spots().min_by(|&a, &b| safety(b).total_cmp(&safety(a)));
    if let Some(spot) = safest.filter(|&spot| safety(spot) - safety(guess.spot) > ROUNDING) {
        reason += &format!(" {} is safer for this one move, at {}.", name(spot), Percent(safety(spot)));
    }
    reason
}

fn for_outlook(outlook: Outlook) -> String {
    let Some(progress) = outlook.progress else {
        return "It is the safest cell; the position is too large to look ahead.".into();
    };
    let mut reason = String::from("Looking ahead, it best balances its own risk with that of the moves after it");
    if progress > 0.0 {
        let chance = Percent(progress.min(NEARLY_CERTAIN));
        reason += &format!(": the chance that it uncovers a useful safe cell is {chance}");
    }
    reason + if outlook.owed >= NOTABLE_OWED_RISK { ". It also heads off a possible 50/50." } else { "." }
}
