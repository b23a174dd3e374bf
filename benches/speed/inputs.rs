//! Seeded inputs of the kind that users bring.

use boardcount::draughts::{self, Colour, Duplicates, PerftOptions, Piece, Variant};
use boardcount::{Control, Coordinates, Size, go, mines};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
pub use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// A position without a capture after random play, in which up to `kings` pieces a side are then crowned.
pub fn middle_game(variant: Variant, kings: usize, random: &mut Random) -> draughts::Board {
    loop {
        let mut board = draughts::Board::new(variant).unwrap();
        let start = board.pieces().count();
        while let Some(chosen) =
            board.legal_moves().unwrap().choose(random).filter(|_| board.pieces().count() > start * 3 / 5)
        {
            board.play(chosen).unwrap();
        }
        for &(square, mut piece) in board.pieces().collect_vec().sample(random, 2 * kings) {
            piece.is_king = true;
            board.set(square, Some(piece)).unwrap();
        }
        if board.legal_moves().unwrap().first().is_some_and(|first| !first.is_capture()) {
            return draughts::Board::from_fen(variant, &board.fen()).unwrap();
        }
    }
}

/// The least depth, up to 30, at which `board` has so many `leaves`.
pub fn depth_with(board: &draughts::Board, leaves: u64) -> u32 {
    const DEEPEST: u32 = 30;
    let count = |depth| board.perft(depth, &PerftOptions::default(), &Control::new()).unwrap();
    (1..DEEPEST).find(|depth| count(*depth) >= leaves.into()).unwrap_or(DEEPEST)
}

/// The moves of a random game that lasts more than `plies`.
pub fn game(variant: Variant, plies: usize, random: &mut Random) -> String {
    let mut board = draughts::Board::new(variant).unwrap();
    let mut texts = Vec::new();
    while texts.len() <= plies {
        match board.named_moves(Duplicates::Drop).unwrap().choose(random) {
            Some((chosen, text)) => {
                board.play(chosen).unwrap();
                texts.push(text.clone());
            }
            None => {
                board.reset();
                texts.clear();
            }
        }
    }
    texts[..plies].join(" ")
}

/// So many `pieces` of random kinds on random squares, with the sides as even as can be.
pub fn ending(variant: Variant, pieces: usize, random: &mut Random) -> draughts::Board {
    let mut board = draughts::Board::new(variant).unwrap();
    let mut squares = board.grid().squares().collect_vec();
    let sides = [Colour::White, Colour::Black].into_iter().cycle().take(pieces);
    let pieces = sides.map(|colour| Piece { colour, is_king: random.random() }).collect_vec();
    loop {
        squares.shuffle(random);
        if board.set_pieces(Colour::White, squares.iter().copied().zip(pieces.clone())).is_ok() {
            return board;
        }
    }
}

/// The pieces of `board`, written like `KMvKK`.
pub fn material(board: &draughts::Board) -> String {
    let side = |side| {
        let pieces = board.pieces().filter(|(_, piece)| piece.colour == side);
        pieces.map(|(_, piece)| if piece.is_king { 'K' } else { 'M' }).sorted().collect::<String>()
    };
    format!("{}v{}", side(Colour::White), side(Colour::Black))
}

/// A board on which so many points are `fixed`, as they are in a random legal position.
pub fn go_diagram(size: Size, fixed: usize, random: &mut Random) -> go::Board {
    let mut sampler = go::Sampler::new(&go::Board::new(size).unwrap(), random.random()).unwrap();
    let mut position = sampler.draw(&Control::new()).unwrap();
    for index in rand::seq::index::sample(random, size.area(), size.area() - fixed) {
        position.points_mut()[index] = go::Point::Free;
    }
    position
}

/// An EVF replay of a player who opens the safe cells of `layout` one by one, from `first_click` on.
pub fn replay(layout: &mines::Board, first_click: Coordinates) -> Vec<u8> {
    const CELL_PIXELS: usize = 16;
    let (Size { width, height }, mut field) = (layout.size(), mines::Minefield::with_layout(layout).unwrap());
    let two_bytes = |number: usize| (number as u16).to_be_bytes();
    // Version 0 has no summary, mode, 3BV or time here, and seven empty texts.
    let mut bytes = vec![0, 0, height as u8, width as u8];
    bytes.extend(two_bytes(layout.mines().unwrap()).into_iter().chain([CELL_PIXELS as u8]).chain([0; 7 + 7]));
    let bits =
        |cells: &[mines::Cell]| cells.iter().positions(|it| *it == mines::Cell::Mine).map(|it| 128 >> it).sum::<u8>();
    bytes.extend(layout.cells().chunks(8).map(bits));
    let mut clicks = vec![first_click];
    while !clicks.is_empty() {
        for (x, y) in clicks {
            // The left button goes down, and then up.
            for event in [2, 3] {
                bytes.extend(
                    [event, 0, 0, 0].into_iter().chain([x, y].into_iter().flat_map(|it| two_bytes(it * CELL_PIXELS))),
                );
            }
            if field.board().get((x, y)) == Some(mines::Cell::Covered) {
                field.open((x, y)).unwrap();
            }
        }
        clicks = mines::solve(field.board(), &Control::new()).unwrap().safe_cells();
    }
    bytes.push(255);
    bytes
}

/// A game that has come to a guess with a third or more of its cells open. All earlier guesses were lucky.
pub fn minefield(size: Size, mines: usize, random: &mut Random) -> mines::Board {
    loop {
        let mut is_mine = (0..size.area()).map(|index| index < mines).collect_vec();
        is_mine.shuffle(random);
        let is_mine = |(x, y): Coordinates| x < size.width && y < size.height && is_mine[y * size.width + x];
        let number = |(x, y): Coordinates| {
            let around = |middle: usize| middle.saturating_sub(1)..=middle + 1;
            around(x).cartesian_product(around(y)).filter(|point| is_mine(*point)).count() as u8
        };
        let mut board = mines::Board::new(size, mines).unwrap();
        let mut open = 0;
        while open < size.area() - mines {
            let solution = mines::solve(&board, &Control::new()).unwrap();
            let mut clicks = solution.safe_cells();
            if clicks.is_empty() {
                if open >= size.area() / 3 {
                    return board;
                }
                let lucky = board.places().filter(|point| solution.probability(*point).is_some() && !is_mine(*point));
                clicks.extend(lucky.collect_vec().choose(random));
            }
            open += clicks.len();
            clicks.into_iter().for_each(|point| board.set(point, mines::Cell::Revealed(number(point))).unwrap());
        }
    }
}
