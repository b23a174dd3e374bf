//! The inputs of the features, at each scale.

use boardcount::draughts::Variant;
use boardcount::draughts::endgame::Tables;
use boardcount::{Control, go, mines};
use itertools::Itertools;

use super::case::Case;
use crate::inputs::{self, Random};

/// Tiny, usual, or ten times the usual.
pub type Scale = usize;

pub fn variant(case: &Case) -> Variant {
    Variant::default().with_size(case.size())
}

pub fn square(case: Case, sides: [usize; 3], scale: Scale) -> Case {
    case.on(sides[scale], sides[scale])
}

pub fn middle_game(case: Case, random: &mut Random) -> Case {
    Case { text: inputs::middle_game(variant(&case), 0, random).fen(), ..case }
}

pub fn any_board(case: Case, scale: Scale, random: &mut Random) -> Case {
    middle_game(square(case, [6, 10, 26], scale), random)
}

pub fn game(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = square(case, [10, 10, 26], scale).of([2, 80, 800][scale], "plies");
    Case { text: inputs::game(variant(&case), case.amount as usize, random), ..case }
}

pub fn perft(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = case.on(10, 10);
    let board = inputs::middle_game(variant(&case), 0, random);
    let depth = inputs::depth_with(&board, [100, 1_000_000_000, 10_000_000_000][scale]);
    Case { text: board.fen(), ..case.of(depth.into(), "plies") }
}

pub fn material(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = square(case, [8, 10, 13], scale);
    let text = inputs::material(&inputs::ending(variant(&case), [2, 4, 4][scale], random));
    Case { label: format!("{}, {text}", case.label), text, ..case }
}

pub fn ending(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = case.on(10, 10).of(2 + scale as u64, "pieces");
    let board = inputs::ending(variant(&case), case.amount as usize, random);
    Tables::open(&case.folder).unwrap().probe(&board, &Control::new()).unwrap();
    Case { text: board.fen(), ..case }
}

/// A Go diagram in which so many `percent` of the points are fixed.
pub fn diagram(case: Case, scale: Scale, percent: usize, random: &mut Random) -> Case {
    let case = case.on([3, 19, 50][scale], [3, 19, 72][scale]);
    Case { text: inputs::go_diagram(case.size(), case.size().area() * percent / 100, random).to_string(), ..case }
}

/// Beginner, expert, and ten times the cells and mines of expert.
pub fn mines_game(case: Case, scale: Scale) -> Case {
    Case { mines: [10, 99, 990][scale], ..case.on([9, 30, 96][scale], [9, 16, 50][scale]) }
}

pub fn minefield(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = mines_game(case, scale);
    Case { text: inputs::minefield(case.size(), case.mines, random).to_string(), ..case }
}

pub fn collection(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = case.on(10, 10).of([1, 200, 2000][scale], "games");
    let game = |round| format!("[Round \"{round}\"]\n{} *\n", inputs::game(variant(&case), 60, random));
    Case { text: (1..=case.amount).map(game).collect(), ..case }
}

pub fn game_to_annotate(case: Case, scale: Scale, random: &mut Random) -> Case {
    let text = inputs::game(Variant::default(), [2, 60, 60][scale], random);
    Case { text, ..case.on(10, 10).of([100, 20_000, 200_000][scale], "nodes a move") }
}

/// A game record in SGF, whose moves put the stones of a random legal position on the board.
pub fn sgf(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = square(case, [3, 19, 52], scale);
    let position = inputs::go_diagram(case.size(), case.size().area(), random);
    let letter = |index| ('a'..='z').chain('A'..='Z').nth(index).unwrap();
    let moves = position.points().iter().enumerate().filter_map(|(index, point)| {
        let (_, colour) = [(go::Point::Black, 'B'), (go::Point::White, 'W')].into_iter().find(|it| it.0 == *point)?;
        Some(format!(";{colour}[{}{}]", letter(index % case.width), letter(index / case.width)))
    });
    Case { text: format!("(;SZ[{}]{})", case.width, moves.format("")), ..case }
}

/// The rows of a position, without its mine total.
pub fn cropped_minefield(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = minefield(case, scale, random);
    Case { text: case.text.split_once('\n').unwrap().1.into(), ..case }
}

/// The numbers of a position as bare constraints, whose cells are named by their indices.
pub fn constraints(case: Case, scale: Scale, random: &mut Random) -> Case {
    let case = mines_game(case, scale);
    let board = inputs::minefield(case.size(), case.mines, random);
    let covered = board.places().filter(|place| board.get(*place) == Some(mines::Cell::Covered)).collect_vec();
    let lines = board.places().filter_map(|(x, y)| {
        let Some(mines::Cell::Revealed(number @ 1..)) = board.get((x, y)) else { return None };
        let around = covered.iter().positions(|cell| cell.0.abs_diff(x) <= 1 && cell.1.abs_diff(y) <= 1);
        Some(format!("{} = {number}", around.format(" ")))
    });
    let text = format!("mines: {}\ncells: {}\n{}\n", case.mines, covered.len(), lines.format("\n"));
    Case { text, amount: covered.len() as u64, ..case }
}

/// A layout that needs no guess after a first click on (4,4).
fn layout(case: &Case) -> mines::Board {
    let game = mines::Game { size: case.size(), mines: case.mines, start: mines::Start::Opening };
    mines::generate(&game, Some((4, 4)), case.seed, &Control::new()).unwrap().layout
}

pub fn layout_to_grade(case: Case, scale: Scale, _: &mut Random) -> Case {
    let case = mines_game(case, scale);
    Case { text: layout(&case).to_string(), ..case }
}

/// A replay is no text, so it goes into the folder.
pub fn replay(case: Case, scale: Scale, _: &mut Random) -> Case {
    let case = mines_game(case, scale);
    std::fs::write(format!("{}/game.evf", case.folder), inputs::replay(&layout(&case), (4, 4))).unwrap();
    case
}
