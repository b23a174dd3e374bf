//! The traits in which draughts variants differ.
//!
//! Generators ask a trait what it means through its methods here. Each of those is an exhaustive `match`, so a new
//! value does not compile until every question has an answer for it.

/// One of the two sides. White sits at the bottom of the board and moves up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The side at the bottom.
    White,
    /// The side at the top.
    Black,
}

impl Colour {
    /// White, then Black.
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The other side.
    pub const fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["White", "Black"][*self as usize])
    }
}

/// The lines along which pieces move and capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lines {
    /// Diagonals, on the squares of one colour.
    Diagonal,
    /// Diagonals, and for captures also rows and columns, where the next played square is two columns or rows away.
    Frisian,
    /// Rows and columns, on every square. Men go forward and sideways.
    Orthogonal,
}

impl Lines {
    /// Whether the squares of both colours are played.
    pub(crate) const fn use_every_square(self) -> bool {
        match self {
            Self::Diagonal | Self::Frisian => false,
            Self::Orthogonal => true,
        }
    }

    /// One step, in columns and rows, along each line of capture. Quiet moves use the first two.
    pub(crate) const fn capture_axes(self) -> &'static [(isize, isize)] {
        match self {
            Self::Diagonal => &[(1, 1), (-1, 1)],
            Self::Frisian => &[(1, 1), (-1, 1), (2, 0), (0, 2)],
            Self::Orthogonal => &[(1, 0), (0, 1)],
        }
    }
}

/// How far kings go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kings {
    /// One step, and they capture only their neighbours.
    Short,
    /// Any distance, landing anywhere behind the victim. If some landing squares let the capture go on, one of those.
    Flying,
    /// As `Flying`, but a king whose last victim is a king stops right behind it.
    Killer,
    /// Any distance, landing right behind each victim.
    Halting,
}

impl Kings {
    /// Whether a king moves, and reaches its victim, over any distance.
    #[inline(always)]
    pub(crate) fn fly(self) -> bool {
        match self {
            Self::Short => false,
            Self::Flying | Self::Killer | Self::Halting => true,
        }
    }

    /// Whether a king has a choice of landing squares behind a victim.
    #[inline(always)]
    pub(crate) fn land_anywhere(self) -> bool {
        match self {
            Self::Flying | Self::Killer => true,
            Self::Short | Self::Halting => false,
        }
    }

    /// The killer rule: whether a king loses that choice behind its last victim, if that is a king.
    #[inline(always)]
    pub(crate) fn halt_behind_last_king(self) -> bool {
        match self {
            Self::Killer => true,
            Self::Short | Self::Flying | Self::Halting => false,
        }
    }
}

/// Which captures are legal when there are several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Priority {
    /// Any.
    Free,
    /// Those that take the most pieces.
    MostPieces,
    /// The most pieces, then the most kings.
    MostPiecesThenKings,
    /// The most pieces, then by a king, then the most kings, then kings earliest in the sequence.
    Italian,
    /// The highest value, a king being worth a little less than two men, then by a king.
    Frisian,
    /// Any capture by a king, and a man's only if there is none.
    KingFirst,
}

/// When captured pieces leave the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Removal {
    /// After the move. Until then they block, and cannot be jumped again.
    AfterMove,
    /// As they are jumped. A king may not turn straight back.
    AtOnce,
    /// As they are jumped, and a king may turn straight back.
    AtOnceWithReversal,
}

impl Removal {
    /// Whether a jumped piece's square is empty for the rest of the capture.
    #[inline(always)]
    pub(crate) fn empties_square(self) -> bool {
        match self {
            Self::AfterMove => false,
            Self::AtOnce | Self::AtOnceWithReversal => true,
        }
    }

    /// Whether a king may turn straight back after a jump.
    #[inline(always)]
    pub(crate) fn allows_reversal(self) -> bool {
        match self {
            Self::AfterMove | Self::AtOnce => false,
            Self::AtOnceWithReversal => true,
        }
    }
}

/// What happens to a man that reaches the far row during a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Crowning {
    /// It goes on as a man, and is crowned only if the move ends there.
    AtEnd,
    /// It is crowned and goes on as a king.
    AtOnce,
    /// It is crowned and the move ends.
    EndsMove,
}

impl Crowning {
    /// Whether a man that lands on the far row in mid-capture may jump on as a man.
    #[inline(always)]
    pub(crate) fn goes_on_as_man(self) -> bool {
        match self {
            Self::AtEnd => true,
            Self::AtOnce | Self::EndsMove => false,
        }
    }

    /// Whether it may jump on as a king.
    #[inline(always)]
    pub(crate) fn goes_on_as_king(self) -> bool {
        match self {
            Self::AtOnce => true,
            Self::AtEnd | Self::EndsMove => false,
        }
    }

    /// Whether its move ends there, because it may do neither.
    #[inline(always)]
    pub(crate) fn ends_move(self) -> bool {
        !self.goes_on_as_man() && !self.goes_on_as_king()
    }
}

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The side without a move loses.
    LastMove,
    /// The side without a move wins.
    NoMove,
    /// The first king wins, and a position that holds a king has no moves. Before that, as `LastMove`.
    FirstKing,
}

impl Goal {
    /// Whether the game is over once there is a king.
    #[inline(always)]
    pub(crate) fn ends_at_first_king(self) -> bool {
        match self {
            Self::FirstKing => true,
            Self::LastMove | Self::NoMove => false,
        }
    }
}

/// The small endings that are drawn after a set number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endings {
    /// None.
    None,
    /// A lone king against three pieces with a king: 16 moves each. Against one or two with a king: 5.
    International,
    /// A lone king against three kings or more and no man: 15 moves each. Against one or two pieces with a king, or
    /// alone on the long diagonal against three: 5. With kings on both sides and unchanged material: 30 moves for
    /// 4 or 5 pieces, 60 for 6 or 7.
    Russian,
    /// Two kings against one: 7 moves each. One against one: 2.
    Frisian,
    /// One piece each: at once.
    Turkish,
    /// Three kings against one: 13 moves each.
    Pool,
    /// Three kings against one: 12 moves each, from when one of the three first stands on the long diagonal.
    Spanish,
}

/// When a game is drawn. Perft and distance tables ignore these rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawRules {
    /// The occurrence of one position that draws, or 0 for no such rule.
    pub repetitions: u8,
    /// The plies in a row without progress that draw, or 0 for no such rule. A capture is always progress.
    pub idle_plies: u16,
    /// Whether a man's move is progress.
    pub man_move_is_progress: bool,
    /// The endings with a move limit of their own.
    pub endings: Endings,
}

/// A set of rules. Every combination is playable. Capturing is always compulsory, and goes on while it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The lines along which pieces move and capture.
    pub lines: Lines,
    /// Whether men capture backwards too.
    pub men_capture_backwards: bool,
    /// Whether men may capture kings.
    pub men_capture_kings: bool,
    /// How far kings go.
    pub kings: Kings,
    /// Which captures are legal when there are several.
    pub priority: Priority,
    /// When captured pieces leave the board.
    pub removal: Removal,
    /// What happens to a man that reaches the far row during a capture.
    pub crowning: Crowning,
    /// Whether a side that has a man may not make a fourth quiet move in a row with one king.
    pub king_move_limit: bool,
    /// How a game is won.
    pub goal: Goal,
    /// When a game is drawn.
    pub draws: DrawRules,
}

/// A [`Priority`] as a sum: a capture's rank is its victims' values, plus `by_king` if a king makes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaptureValues {
    pub man: u32,
    pub king: u32,
    pub by_king: u32,
}

impl Priority {
    /// Whether captures of equal rank are told apart by how early they take their kings.
    #[inline(always)]
    pub(crate) fn ranks_by_order(self) -> bool {
        match self {
            Self::Italian => true,
            Self::Free | Self::MostPieces | Self::MostPiecesThenKings | Self::Frisian | Self::KingFirst => false,
        }
    }

    pub(crate) const fn values(self) -> CaptureValues {
        // Each unit outweighs the sum of the smaller ones over a whole board.
        const PIECE: u32 = 1 << 20;
        let (man, king, by_king) = match self {
            Self::Free => (0, 0, 0),
            Self::MostPieces => (PIECE, PIECE, 0),
            Self::MostPiecesThenKings => (PIECE, PIECE + 1, 0),
            Self::Italian => (PIECE, PIECE + 1, 1 << 10),
            Self::Frisian => (PIECE, 2 * PIECE - 2, 1),
            Self::KingFirst => (0, 0, 1),
        };
        CaptureValues { man, king, by_king }
    }
}

/// Whether captures that differ only in their route count once or once for each route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Duplicates {
    /// Captures are one move when their start, end, captured squares and crowning agree.
    #[default]
    Drop,
    /// Each order of captured pieces, with its turning squares, is a move.
    Keep,
}
