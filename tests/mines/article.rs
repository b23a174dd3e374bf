//! The worked figures of Sean Barrett's "Minesweeper: Advanced Tactics", on boards with the same constraints.

use boardcount::mines::{Claim, LinkedSet, Solution};
use boardcount::{BigUint, Control, Coordinates};
use itertools::Itertools;

use crate::{assert_close, refusal, solve};

pub const TEE: &str = "5x4x4\n12321\n1FFF1\n13H31\n01H10\n";
const CORNER: &str = "122100\n2FF321\n2FHFHH\n13FHHH\n02HHHH\n01HHHH\n";
pub const FINAL_POSITION: &str = include_str!("../data/mines/barrett.mine");

fn small(count: &BigUint) -> u64 {
    count.try_into().unwrap()
}

fn counts<const N: usize>(solution: &Solution, places: [Coordinates; N]) -> [u64; N] {
    let counts = solution.mine_counts(&Control::new()).unwrap();
    let value = |(x, y): Coordinates| counts.cells[y * solution.board().size().width + x].unwrap();
    places.map(|place| small(&counts.values[value(place) as usize]))
}

#[test]
fn the_tee_is_a_fifty_fifty() {
    let (mut solution, control) = (solve(TEE), Control::new());
    assert_eq!(counts(&solution, [(2, 2), (2, 3), (1, 1)]), [1, 1, 2]);
    assert_eq!(
        solution.fifty_fifties(&control).unwrap(),
        [LinkedSet { together: vec![(2, 2)], opposite: vec![(2, 3)] }]
    );
    assert_eq!(solution.dead_cells(&control).unwrap(), [(2, 2), (2, 3)]);
}

#[test]
fn the_corner_depends_on_the_mines_left() {
    let layouts = [1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1];
    let with_a = [0, 1, 9, 36, 84, 126, 126, 84, 36, 9, 1];
    for ((mines, layouts), a) in (7..).zip(layouts).zip(with_a) {
        let solution = solve(&format!("6x6x{mines}\n{CORNER}"));
        assert_eq!(small(&solution.layouts(&Control::new()).unwrap()), layouts);
        assert_eq!(
            counts(&solution, [(2, 5), (2, 2), (5, 2), (4, 4), (2, 4), (4, 2)]),
            [a, a, a, a, layouts - a, layouts - a]
        );
    }
    for (mines, end) in [(6, "not 6"), (18, "not 18. For part of a board, leave the total out")] {
        assert!(refusal(&format!("6x6x{mines}\n{CORNER}")).ends_with(&format!("a total of 7 to 17 mines, {end}")));
    }
}

#[test]
fn the_final_position_cell_by_cell() {
    let cells =
        [(0, 3), (0, 0), (1, 3), (1, 0), (3, 2), (3, 0), (3, 1), (5, 1), (6, 9), (12, 10), (12, 9), (4, 0), (15, 10)];
    assert_eq!(counts(&solve(FINAL_POSITION), cells), [56, 56, 416, 416, 108, 108, 420, 236, 236, 60, 412, 60, 60]);
}

#[test]
fn the_final_position_jointly() {
    let (mut solution, control) = (solve(FINAL_POSITION), Control::new());
    let (a, b) = ([(12, 7), (15, 7), (12, 10)], [(14, 7), (12, 9)]);
    let free = (0..3).flat_map(|row| [(4, row), (13, 8 + row), (14, 8 + row), (15, 8 + row)]);
    for (claims, layouts) in [
        (b.map(Claim::Mine).to_vec(), 412),
        (a.map(Claim::Mine).to_vec(), 60),
        (vec![Claim::Mine(a[0]), Claim::Mine(b[1])], 0),
        (vec![Claim::Mine((4, 0)), Claim::Mine((14, 9))], 4),
        (free.map(Claim::Safe).collect(), 472 - 456),
        (vec![Claim::Mine((1, 3)), Claim::Mine(b[0])], 360),
    ] {
        assert_close(solution.chance(&claims, &[], &control).unwrap(), f64::from(layouts) / 472.0);
    }
    assert!(solution.linked_sets(&control).unwrap().contains(&LinkedSet { together: a.into(), opposite: b.into() }));
}

#[test]
fn the_final_position_explained() {
    let explanation = solve(FINAL_POSITION).explain(&Control::new()).unwrap();
    assert_eq!((small(&explanation.layouts), explanation.mines_left, explanation.free_cells), (472, 9, 12));
    // Each of the two pairs doubles the article's figures.
    let rows = explanation.combinations.iter().map(|row| (small(&row.ways), small(&row.free_ways)));
    assert!(rows.sorted().eq([1, 1, 1, 1, 12, 12, 12, 12, 66].map(|free_ways| (4, free_ways))));
    let region = |cell| explanation.regions.iter().find(|region| region.groups.concat().contains(&cell)).unwrap();
    let table = |cell| {
        region(cell).configurations.iter().map(|row| (row.total(), small(&row.layouts) / 4)).sorted().collect_vec()
    };
    // The article counts the pair beside the upper left with it, and so has one mine more and ten patterns.
    assert_eq!(table((0, 0)), [(3, 78), (4, 13), (4, 13), (4, 13), (5, 1)]);
    assert_eq!(table((5, 1)), [(1, 118)]);
    assert_eq!(region((0, 0)).rows.iter().map(|row| small(&row.ways)).sum::<u64>(), 5);
    assert_eq!(table((12, 9)), [(2, 103), (3, 15)]);

    let beside_the_six = explanation.cells.iter().find(|odds| odds.cell == (1, 3)).unwrap();
    assert_close(beside_the_six.probability, 104.0 / 118.0);
    assert_close(beside_the_six.region_alone, 3.0 / 5.0);
    assert!(
        beside_the_six
            .numbers_alone
            .iter()
            .map(|&(_, mines, cells)| (mines, cells))
            .unique()
            .sorted()
            .eq([(1, 2), (2, 3)])
    );
}
