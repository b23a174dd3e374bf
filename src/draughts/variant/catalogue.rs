//! The named variants, each as its differences from a relative.
//!
//! The move rules are those of DCTL, Scan, lidraughts and kish, and the notation is that of PDN 3.0. The draw rules
//! follow lidraughts (RoepStoep/lidraughts, `modules/draughts/src/main`) where it plays the variant, and else the
//! federation.

use super::rules::{Colour, Crowning, DrawRules, Endings, Goal, Kings, Lines, Priority, Removal, Rules};
use super::{Corner, Naming, Start, Variant};
use crate::Size;

/// Each variant with its other names. A name may also end in "draughts" or "checkers".
const ENTRIES: [(Variant, &[&str]); 17] = [
    (INTERNATIONAL, &["normal", "standard", "polish", "fromposition", "99"]),
    (BRAZILIAN, &[]),
    (CANADIAN, &[]),
    (KILLER, &[]),
    (BREAKTHROUGH, &["bt"]),
    (LOSING, &["antidraughts", "giveaway", "suicide"]),
    (FRISIAN, &[]),
    (FRYSK, &[]),
    (RUSSIAN, &["shashki"]),
    (SPANTSIRETTI, &[]),
    (POOL, &["americanpool"]),
    (ENGLISH, &["checkers", "american"]),
    (ITALIAN, &[]),
    (SPANISH, &["portuguese", "28"]),
    (CZECH, &[]),
    (THAI, &["makhos"]),
    (TURKISH, &["dama"]),
];

/// The variants for which the fastest kernels are compiled with constants. `with_constants!` lists their indices.
pub(crate) const MOST_PLAYED: [Variant; 7] = [INTERNATIONAL, ENGLISH, FRISIAN, RUSSIAN, BRAZILIAN, KILLER, TURKISH];

impl Variant {
    /// The named variants.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        ENTRIES.iter().map(|(variant, _)| *variant)
    }

    /// The named variant that this one was made from.
    pub(crate) fn namesake(&self) -> Self {
        Self::all().find(|variant| variant.name == self.name).unwrap_or_default()
    }

    /// The other names under which this variant is known.
    pub fn aliases(&self) -> &'static [&'static str] {
        ENTRIES.iter().find(|(variant, _)| variant.name == self.name).map_or(&[], |(_, aliases)| aliases)
    }
}

impl Default for Variant {
    fn default() -> Self {
        INTERNATIONAL
    }
}

const EIGHT: Size = Size::new(8, 8);
const LETTERS: Naming = Naming::Letters(Corner::BottomLeft);

/// The usual draw rules, in which the third repetition draws and a man's move is progress.
const fn draws(idle_plies: u16, endings: Endings) -> DrawRules {
    DrawRules { repetitions: 3, idle_plies, man_move_is_progress: true, endings }
}

/// lidraughts, Standard.scala: 25 moves each.
const INTERNATIONAL_DRAWS: DrawRules = draws(50, Endings::International);
/// Killer exists to make small endings winnable, so their move limits do not carry over.
const KILLER_DRAWS: DrawRules = draws(50, Endings::None);
/// lidraughts, Breakthrough.scala: the game ends before any move can be idle.
const BREAKTHROUGH_DRAWS: DrawRules = DrawRules { repetitions: 0, ..draws(0, Endings::None) };
/// lidraughts, Antidraughts.scala: repetition alone.
const LOSING_DRAWS: DrawRules = draws(0, Endings::None);
/// lidraughts, Frisian.scala and DraughtsHistory.scala: neither repetition nor idle moves draw.
const FRISIAN_DRAWS: DrawRules = DrawRules { repetitions: 0, ..draws(0, Endings::Frisian) };
/// lidraughts, Russian.scala and Brazilian.scala: 15 moves each. The count also runs in a small ending, as article
/// 7.2.5 of the FMJD's Section 64 has it, whereas lidraughts keeps only the ending's count there.
const SECTION_64_DRAWS: DrawRules = draws(30, Endings::Russian);
/// The American Pool Checker Association's rule 26, known at second hand: 30 moves each.
const POOL_DRAWS: DrawRules = draws(60, Endings::Pool);
/// DCTL's rules for checkers: 40 moves each.
const ENGLISH_DRAWS: DrawRules = draws(80, Endings::None);
/// DCTL's Italian rules: the fourth repetition, and 40 moves each.
const ITALIAN_DRAWS: DrawRules = DrawRules { repetitions: 4, ..ENGLISH_DRAWS };
/// The Portuguese federation's rules, as PlayStrategy quotes them: 20 moves each.
const SPANISH_DRAWS: DrawRules = draws(40, Endings::Spanish);
/// The FMJD's page on Czech draughts: 15 moves each.
const CZECH_DRAWS: DrawRules = draws(30, Endings::None);
/// No source gives Thai draw rules, so repetition alone applies.
const THAI_DRAWS: DrawRules = draws(0, Endings::None);
/// The generator kish: 25 moves each without a capture.
const TURKISH_DRAWS: DrawRules = DrawRules { man_move_is_progress: false, ..draws(50, Endings::Turkish) };

const INTERNATIONAL: Variant = Variant {
    name: "international",
    game_type: Some(20),
    rules: Rules {
        lines: Lines::Diagonal,
        men_capture_backwards: true,
        men_capture_kings: true,
        kings: Kings::Flying,
        priority: Priority::MostPieces,
        removal: Removal::AfterMove,
        crowning: Crowning::AtEnd,
        king_move_limit: false,
        goal: Goal::LastMove,
        draws: INTERNATIONAL_DRAWS,
    },
    size: Size::new(10, 10),
    corner_is_played: true,
    first_mover: Colour::White,
    start: Start::Leaving(2),
    naming: Naming::Numbers(Corner::TopLeft),
    capture_mark: 'x',
};

const BRAZILIAN: Variant = Variant {
    name: "brazilian",
    game_type: Some(26),
    rules: Rules { draws: SECTION_64_DRAWS, ..INTERNATIONAL.rules },
    size: EIGHT,
    naming: LETTERS,
    ..INTERNATIONAL
};

const CANADIAN: Variant = Variant { name: "canadian", game_type: Some(27), size: Size::new(12, 12), ..INTERNATIONAL };

const KILLER: Variant = Variant {
    name: "killer",
    game_type: None,
    rules: Rules { kings: Kings::Killer, draws: KILLER_DRAWS, ..INTERNATIONAL.rules },
    ..INTERNATIONAL
};

const BREAKTHROUGH: Variant = Variant {
    name: "breakthrough",
    game_type: Some(96),
    rules: Rules { goal: Goal::FirstKing, draws: BREAKTHROUGH_DRAWS, ..INTERNATIONAL.rules },
    ..INTERNATIONAL
};

const LOSING: Variant = Variant {
    name: "losing",
    game_type: Some(98),
    rules: Rules { goal: Goal::NoMove, draws: LOSING_DRAWS, ..INTERNATIONAL.rules },
    ..INTERNATIONAL
};

const FRISIAN: Variant = Variant {
    name: "frisian",
    game_type: Some(40),
    rules: Rules {
        lines: Lines::Frisian,
        priority: Priority::Frisian,
        king_move_limit: true,
        draws: FRISIAN_DRAWS,
        ..INTERNATIONAL.rules
    },
    ..INTERNATIONAL
};

const FRYSK: Variant = Variant { name: "frysk", game_type: Some(97), start: Start::BackRow, ..FRISIAN };

const RUSSIAN: Variant = Variant {
    name: "russian",
    game_type: Some(25),
    rules: Rules { priority: Priority::Free, crowning: Crowning::AtOnce, ..BRAZILIAN.rules },
    capture_mark: ':',
    ..BRAZILIAN
};

const SPANTSIRETTI: Variant = Variant { name: "spantsiretti", game_type: Some(41), size: Size::new(10, 8), ..RUSSIAN };

const POOL: Variant = Variant {
    name: "pool",
    game_type: Some(23),
    rules: Rules { priority: Priority::Free, draws: POOL_DRAWS, ..INTERNATIONAL.rules },
    size: EIGHT,
    first_mover: Colour::Black,
    ..INTERNATIONAL
};

const ENGLISH: Variant = Variant {
    name: "english",
    game_type: Some(21),
    rules: Rules {
        men_capture_backwards: false,
        kings: Kings::Short,
        crowning: Crowning::EndsMove,
        draws: ENGLISH_DRAWS,
        ..POOL.rules
    },
    ..POOL
};

const ITALIAN: Variant = Variant {
    name: "italian",
    game_type: Some(22),
    rules: Rules { men_capture_kings: false, priority: Priority::Italian, draws: ITALIAN_DRAWS, ..ENGLISH.rules },
    corner_is_played: false,
    first_mover: Colour::White,
    ..ENGLISH
};

const SPANISH: Variant = Variant {
    name: "spanish",
    game_type: Some(24),
    rules: Rules {
        kings: Kings::Flying,
        priority: Priority::MostPiecesThenKings,
        draws: SPANISH_DRAWS,
        ..ENGLISH.rules
    },
    naming: Naming::Numbers(Corner::BottomRight),
    ..ITALIAN
};

const CZECH: Variant = Variant {
    name: "czech",
    game_type: Some(29),
    rules: Rules { priority: Priority::KingFirst, draws: CZECH_DRAWS, ..SPANISH.rules },
    ..BRAZILIAN
};

const THAI: Variant = Variant {
    name: "thai",
    game_type: Some(31),
    rules: Rules { kings: Kings::Halting, removal: Removal::AtOnceWithReversal, draws: THAI_DRAWS, ..ENGLISH.rules },
    start: Start::Leaving(4),
    capture_mark: '-',
    naming: Naming::Numbers(Corner::BottomRight),
    ..ENGLISH
};

const TURKISH: Variant = Variant {
    name: "turkish",
    game_type: Some(30),
    rules: Rules {
        lines: Lines::Orthogonal,
        men_capture_backwards: false,
        removal: Removal::AtOnce,
        draws: TURKISH_DRAWS,
        ..INTERNATIONAL.rules
    },
    start: Start::BeforeBackRow,
    ..BRAZILIAN
};
