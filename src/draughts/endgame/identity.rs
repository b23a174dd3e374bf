//! The rules and the board that a table is for, as its header and its file name spell them. Both are part of the
//! format.

use super::{Material, TableKind};
use crate::draughts::{Crowning, DrawRules, Endings, Goal, Kings, Lines, Priority, Removal, Rules, Variant};

/// The kind, the rules and the board of a set of tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub kind: TableKind,
    rules: String,
    board: String,
    /// How the name of each file starts.
    prefix: String,
}

impl Identity {
    pub(crate) fn new(variant: &Variant, kind: TableKind) -> Self {
        let describe = |rules: &Rules| match kind {
            TableKind::Distance => describe_moves(rules),
            TableKind::Results | TableKind::Conversion => {
                format!("{} {}", describe_moves(rules), describe_draws(rules.draws))
            }
        };
        let rules = describe(&variant.rules);
        let all_played = variant.rules.lines.use_every_square();
        let squares = match (all_played, variant.corner_is_played) {
            (true, _) => "every square played",
            (false, true) => "bottom-left square played",
            (false, false) => "bottom-left square not played",
        };
        // The file name only keeps different variants apart. Opening a table checks its header.
        let named = Variant::all().find(|named| named.name == variant.name).unwrap_or_default();
        let mut prefix = format!("{}-{}-", named.name, variant.size);
        if !all_played && variant.corner_is_played != named.corner_is_played {
            prefix += "opposite-";
        }
        if rules != describe(&named.rules) {
            prefix += &format!("{:08x}-", crc32fast::hash(rules.as_bytes()));
        }
        Self { kind, rules, board: format!("{}, {squares}", variant.size), prefix }
    }

    /// The lines of a table's header.
    pub(crate) fn description(&self, material: Material) -> String {
        let kind = if self.kind == TableKind::Distance { String::new() } else { format!("kind: {}\n", self.kind) };
        format!("rules: {}\nboard: {}\nmaterial: {material}\n{kind}", self.rules, self.board)
    }

    pub(crate) fn file_name(&self, material: Material) -> String {
        format!("{}{material}.{}", self.prefix, self.kind.extension())
    }

    /// The material of which `file_name` is the file.
    pub(crate) fn material_of(&self, file_name: &str) -> Option<Material> {
        let material = file_name.strip_prefix(&self.prefix)?.rsplit_once('.')?.0.parse().ok()?;
        (self.file_name(material) == file_name).then_some(material)
    }
}

/// The draw rules that count moves. A fastest win repeats no position, so no value depends on the rule of repetition.
fn describe_draws(DrawRules { repetitions: _, idle_plies, man_move_is_progress, endings }: DrawRules) -> String {
    let endings = match endings {
        Endings::None => "none",
        Endings::International => "international",
        Endings::Russian => "russian",
        Endings::Frisian => "frisian",
        Endings::Turkish => "turkish",
        Endings::Pool => "pool",
        Endings::Spanish => "spanish",
    };
    format!("idle-plies={idle_plies} man-move-is-progress={} endings={endings}", yes_or_no(man_move_is_progress))
}

fn yes_or_no(flag: bool) -> &'static str {
    if flag { "yes" } else { "no" }
}

/// Every rule that a value without draw rules depends on.
fn describe_moves(rules: &Rules) -> String {
    let Rules {
        lines,
        men_capture_backwards,
        men_capture_kings,
        kings,
        priority,
        removal,
        crowning,
        king_move_limit,
        goal,
        draws: _,
    } = *rules;
    let lines = match lines {
        Lines::Diagonal => "diagonal",
        Lines::Frisian => "frisian",
        Lines::Orthogonal => "orthogonal",
    };
    let kings = match kings {
        Kings::Short => "short",
        Kings::Flying => "flying",
        Kings::Killer => "killer",
        Kings::Halting => "halting",
    };
    let priority = match priority {
        Priority::Free => "free",
        Priority::MostPieces => "most-pieces",
        Priority::MostPiecesThenKings => "most-pieces-then-kings",
        Priority::Italian => "italian",
        Priority::Frisian => "frisian",
        Priority::KingFirst => "king-first",
    };
    let removal = match removal {
        Removal::AfterMove => "after-move",
        Removal::AtOnce => "at-once",
        Removal::AtOnceWithReversal => "at-once-with-reversal",
    };
    let crowning = match crowning {
        Crowning::AtEnd => "at-end",
        Crowning::AtOnce => "at-once",
        Crowning::EndsMove => "ends-move",
    };
    let goal = match goal {
        Goal::LastMove => "last-move",
        Goal::NoMove => "no-move",
        Goal::FirstKing => "first-king",
    };
    format!(
        "lines={lines} men-capture-backwards={} men-capture-kings={} kings={kings} priority={priority} \
         removal={removal} crowning={crowning} king-move-limit={} goal={goal}",
        yes_or_no(men_capture_backwards),
        yes_or_no(men_capture_kings),
        yes_or_no(king_move_limit)
    )
}
