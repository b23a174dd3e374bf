//! The game object.

use boardcount::mines::{self, Board, Cell, Game, Minefield, Start, State};
use boardcount::{Control, ErrorKind};

fn field() -> Minefield {
    Minefield::with_layout(&"4x3x2\nHHHI\nHHHH\nHHIH".parse().unwrap()).unwrap()
}

#[test]
fn zeros_open_their_neighbours_and_chords_follow_flags() {
    let mut field = field();
    field.flag((1, 0)).unwrap();
    assert_eq!(field.open((1, 0)), Ok(State::Playing));
    assert_eq!(field.board().to_string(), "4x3x2\nHFHH\nHHHH\nHHHH\n");
    field.open((0, 0)).unwrap();
    field.chord((2, 1)).unwrap();
    assert_eq!(field.board().to_string(), "4x3x2\n001H\n012H\n01HH\n");
    [(3, 0), (3, 1), (3, 1), (2, 2)].into_iter().for_each(|place| field.flag(place).unwrap());
    assert_eq!(field.chord((2, 1)), Ok(State::Won));
    assert_eq!(field.board().to_string(), "4x3x2\n001F\n0122\n01F1\n");
    assert_eq!(field.open((3, 0)).unwrap_err().kind(), ErrorKind::Illegal);
}

#[test]
fn a_wrong_flag_makes_a_chord_lose() {
    let mut field = field();
    field.open((0, 0)).unwrap();
    field.flag((3, 1)).unwrap();
    assert_eq!(field.open((4, 0)).unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!((field.chord((2, 0)), field.exploded()), (Ok(State::Lost), Some((3, 0))));
    assert_eq!(field.flag((3, 2)).unwrap_err().kind(), ErrorKind::Illegal);
}

#[test]
fn the_first_click_keeps_the_rule_wherever_it_is() {
    for (text, start, shown) in [("4x4x15", Start::Safe, 8), ("4x4x7", Start::Opening, 0)] {
        let mut field = Minefield::new(&Game { start, ..text.parse().unwrap() }, 5, 0).unwrap();
        assert_eq!((field.layout().is_none(), field.open((2, 2))), (true, Ok(State::Won)));
        assert_eq!(field.board().get((2, 2)), Some(Cell::Revealed(shown)));
    }
    let mut crowded = Minefield::new(&Game { start: Start::Opening, .."4x4x12".parse().unwrap() }, 5, 0).unwrap();
    assert!(crowded.open((2, 2)).unwrap_err().to_string().contains("room for only 7"));
    assert_eq!(crowded.open((0, 0)), Ok(State::Won));
    assert!(Minefield::new(&"3x3x9".parse().unwrap(), 0, 0).is_err());
    assert!(Minefield::with_layout(&Board::new("3x3".parse().unwrap(), 1).unwrap()).is_err());
}

/// A bot that follows the advice wins and loses just the games that `play` does.
#[test]
fn games_are_dealt_as_play_deals_them() {
    let control = Control::new().with_threads(1);
    for (text, start) in [("4x3x3", Start::Safe), ("5x4x5", Start::Opening)] {
        let (game, mut wins) = (Game { start, ..text.parse().unwrap() }, 0);
        for index in 0..16 {
            let mut field = Minefield::new(&game, 9, index).unwrap();
            field.open(game.first_click()).unwrap();
            while field.state() == State::Playing {
                field.open(mines::advise(field.board(), &control).unwrap().cell).unwrap();
            }
            wins += u64::from(field.state() == State::Won);
            assert_eq!(mines::play(&game, index + 1, 9, &control).unwrap().wins, wins, "game {index}");
        }
        assert!((2..15).contains(&wins), "{wins}");
    }
}
