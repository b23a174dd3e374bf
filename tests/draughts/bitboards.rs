//! The generator for plain values, against the plain generator.

use boardcount::draughts::{
    BitboardGenerator, BitboardMove, Bitboards, Board, Colour, Duplicates, KingMoveCount, Move, Square, Variant,
};
use boardcount::{ErrorKind, Size};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::board;
use crate::common::seeded;
use crate::generated::{self, describe};
use crate::oracle::Oracle;

#[test]
fn moves_positions_and_keys_agree_throughout_random_games() {
    let (random, mut positions) = (&mut seeded(1), 0);
    for _ in 0..1500 {
        let variant = if random.random() { Variant::all().choose(random).unwrap() } else { generated::variant(random) };
        let mut board = generated::position(variant, 20, random);
        let duplicates = *[Duplicates::Drop, Duplicates::Keep].choose(random).unwrap();
        let generator = match BitboardGenerator::new(variant, duplicates) {
            Err(error) if board.grid().squares().len() > 64 && error.kind() == ErrorKind::Unsupported => continue,
            made => made.unwrap(),
        };
        assert_eq!(Some(generator.start()), Board::new(variant).unwrap().position().bitboards());
        let (mut position, mut oracle) = (board.position().bitboards().unwrap(), Oracle::new(&board));
        for _ in 0..16 {
            let paths = oracle.paths(duplicates);
            let plain = paths.iter().map(|path| path.as_move(board.grid())).sorted().collect_vec();
            let ours = generator.moves(&position).unwrap();
            assert_eq!(ours.iter().copied().map(Move::from).sorted().collect_vec(), plain, "{}", describe(&board));
            assert_eq!(generator.count_moves(&position).unwrap(), plain.len(), "{}", describe(&board));
            assert_eq!(generator.has_capture(&position).unwrap(), plain.iter().any(Move::is_capture));
            positions += 1;

            let Some(played) = ours.choose(random) else { break };
            let (next, key) = (generator.play(&position, played).unwrap(), board.key());
            oracle = oracle.after(paths.iter().find(|path| path.as_move(board.grid()) == Move::from(*played)).unwrap());
            board.play(&Move::from(*played)).unwrap();
            assert_eq!(next.position().unwrap(), board.position(), "{played:?} to {}", describe(&board));
            assert_eq!((next.key(), position.key_change(&next)), (board.key(), key ^ board.key()));
            position = next;
        }
    }
    assert!(positions > 8000, "only {positions} positions were compared");
}

#[test]
fn impossible_positions_are_refused_with_their_square() {
    let generator = BitboardGenerator::new(Variant::default(), Duplicates::Drop).unwrap();
    let position = |white, black, kings| Bitboards::new(white, black, kings, Colour::White);
    let counted = Bitboards { king_moves: [Some(KingMoveCount::new(Square::new(1), 2)), None], ..position(1, 2, 1) };
    for (position, cause) in [
        (position(1 << 50, 1, 0), "square 51 is not on the board"),
        (position(1 << 20, 1 << 20, 0), "square 21 has both colours"),
        (position(1 << 20, 1, 4), "square 3 has a king of no colour"),
        (position(2, 1, 0), "square 2 stands on its crowning row"),
        (counted, "no king of White on square 1"),
    ] {
        let errors = [generator.count_moves(&position).err(), generator.moves(&position).err()];
        for error in errors.into_iter().chain([generator.has_capture(&position).err()]) {
            assert!(error.as_ref().is_some_and(|error| error.to_string().contains(cause)), "{cause}: {error:?}");
        }
    }
    assert!(BitboardGenerator::new(Variant::default().with_size(Size::new(13, 10)), Duplicates::Drop).is_err());
}

#[test]
fn a_move_that_does_not_fit_the_pieces_is_refused() {
    let mut game = board("frisian", "W:W7,K46,50:B20");
    game.play_text("46-41 20-25 41-47 25-30 47-36 30-35").unwrap();
    let generator = BitboardGenerator::new(*game.variant(), Duplicates::Drop).unwrap();
    for (from, to, captured, cause) in [
        (0, 44, 0, "no piece on square 0"),
        (35, 40, 0, "no piece on square 35"),
        (50, 35, 0, "square 35 is not an empty square"),
        (50, 999, 0, "square 999 is not an empty square"),
        (50, 39, 1 << 43, "no piece to capture"),
        (7, 1, 0, "must be crowned"),
        (36, 31, 0, "its most moves in a row"),
    ] {
        let played = BitboardMove { from: Square::new(from), to: Square::new(to), captured, crowns: false };
        let error = generator.play(&game.position().bitboards().unwrap(), &played).unwrap_err();
        assert!(error.kind() == ErrorKind::Illegal && error.to_string().contains(cause), "{error}");
    }
}
