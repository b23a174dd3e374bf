//! The trained weights that ship in the library, and which of them a variant gets.

use super::weights::Weights;
use crate::Result;
use crate::draughts::{Rules, Variant};

/// A named variant, the weights for its own board, and those for any other.
macro_rules! weights {
    ($name:literal, $general:literal) => {
        (
            $name,
            include_bytes!(concat!("../weights/", $name, ".bin")),
            include_bytes!(concat!("../weights/", $general, "-general.bin")),
        )
    };
}

static WEIGHTS: [(&str, &[u8], &[u8]); 17] = [
    weights!("international", "canadian"),
    weights!("brazilian", "canadian"),
    weights!("canadian", "canadian"),
    weights!("killer", "killer"),
    weights!("breakthrough", "breakthrough"),
    weights!("losing", "losing"),
    weights!("frisian", "frisian"),
    weights!("frysk", "frysk"),
    weights!("russian", "spantsiretti"),
    weights!("spantsiretti", "spantsiretti"),
    weights!("pool", "spantsiretti"),
    weights!("english", "english"),
    weights!("italian", "italian"),
    weights!("spanish", "spanish"),
    weights!("czech", "spanish"),
    weights!("thai", "thai"),
    weights!("turkish", "turkish"),
];

/// Whether two variants differ in each trait. The traits that change play most come first, so less means more alike.
fn differences(one: &Variant, other: &Variant) -> [bool; 10] {
    let (a, b): (&Rules, &Rules) = (&one.rules, &other.rules);
    [
        a.goal != b.goal,
        a.lines != b.lines,
        a.men_capture_backwards != b.men_capture_backwards,
        a.kings != b.kings,
        a.men_capture_kings != b.men_capture_kings,
        a.priority != b.priority,
        a.crowning != b.crowning,
        one.start != other.start,
        one.size != other.size,
        one.name != other.name,
    ]
}

impl Weights {
    /// The trained weights for `variant`: those of the named variant that is most like it.
    pub fn embedded(variant: &Variant) -> Result<Self> {
        let choices =
            Variant::all().filter_map(|named| Some((named, WEIGHTS.iter().find(|weights| weights.0 == named.name)?)));
        let (nearest, (_, own, general)) =
            choices.min_by_key(|(named, _)| differences(named, variant)).expect("the named variants have weights");
        let is_own_board = nearest.size == variant.size && nearest.rules.lines == variant.rules.lines;
        Self::from_bytes(if is_own_board { own } else { general })
    }
}
