//! Every answer about small random positions, against brute force.

use boardcount::mines::{self, Board, Cell, Claim, LinkedSet, Point, Solution};
use boardcount::{BigUint, Control, ErrorKind};
use itertools::Itertools;
use rand::RngExt;

use crate::assert_close;
use crate::brute::{self, around, bit, shown};
use crate::common::{Random, seeded};

struct Case {
    board: Board,
    layouts: Vec<u64>,
    solution: Solution,
    random: Random,
}

fn cases(seed: u64, count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(move |index| {
        let mut random = seeded(seed << 32 | index);
        let board = brute::random_board(&mut random, 16);
        let solution = mines::solve(&board, &Control::new()).unwrap();
        Case { layouts: brute::layouts(&board), board, solution, random }
    })
}

impl Case {
    fn count(&self, claims: &[Claim]) -> usize {
        let holds = |layout: u64, claim: &Claim| match *claim {
            Claim::Mine(point) => layout & bit(self.board.size(), point) != 0,
            Claim::Safe(point) => layout & bit(self.board.size(), point) == 0,
        };
        self.layouts.iter().filter(|&&layout| claims.iter().all(|claim| holds(layout, claim))).count()
    }

    fn never(&self, a: Claim, b: Claim) -> bool {
        self.count(&[a, b]) == 0
    }

    fn together(&self, a: Point, b: Point) -> bool {
        self.never(Claim::Mine(a), Claim::Safe(b)) && self.never(Claim::Safe(a), Claim::Mine(b))
    }

    fn opposite(&self, a: Point, b: Point) -> bool {
        self.never(Claim::Mine(a), Claim::Mine(b)) && self.never(Claim::Safe(a), Claim::Safe(b))
    }

    fn uncertain(&self) -> Vec<Point> {
        self.board
            .points()
            .filter(|&point| (1..self.layouts.len()).contains(&self.count(&[Claim::Mine(point)])))
            .collect()
    }

    fn random_claims(&mut self) -> Vec<Claim> {
        let cells = brute::covered(&self.board);
        let claim = |random: &mut Random| {
            let point = cells[random.random_range(0..cells.len())];
            if random.random_bool(0.4) { Claim::Mine(point) } else { Claim::Safe(point) }
        };
        (0..self.random.random_range(0..4)).map(|_| claim(&mut self.random)).collect()
    }

    fn linked_sets(&self) -> Vec<LinkedSet> {
        let uncertain = self.uncertain();
        let sets = uncertain.iter().map(|&first| LinkedSet {
            together: uncertain.iter().copied().filter(|&other| self.together(first, other)).collect(),
            opposite: uncertain.iter().copied().filter(|&other| self.opposite(first, other)).collect(),
        });
        let is_first = |set: &LinkedSet, (x, y): Point| {
            set.together[0] == (x, y) && set.opposite.iter().all(|other| (other.1, other.0) > (y, x))
        };
        let sets = sets.zip(&uncertain).filter(|(set, first)| is_first(set, **first)).map(|(set, _)| set);
        sets.filter(|set| set.together.len() + set.opposite.len() > 1).collect()
    }
}

#[test]
fn counts_and_probabilities() {
    let control = Control::new();
    for case in cases(1, 1500) {
        assert_eq!(case.solution.layouts(&control).unwrap(), case.layouts.len().into(), "{}", case.board);
        let counts = case.solution.mine_counts(&control).unwrap();
        assert!(counts.values.iter().all_unique());
        for (point, place) in case.board.points().zip(counts.cells) {
            let is_covered = !matches!(case.board.get(point), Ok(Cell::Revealed(_)));
            let expected = is_covered.then(|| case.count(&[Claim::Mine(point)]));
            assert_eq!(place.map(|place| counts.values[place as usize].clone()), expected.map(BigUint::from));
            assert_eq!(case.solution.probability(point).is_some(), is_covered);
            if let Some(count) = expected {
                assert_close(case.solution.probability(point).unwrap(), count as f64 / case.layouts.len() as f64);
            }
        }
    }
}

#[test]
fn joint_and_conditional_odds() {
    let control = Control::new();
    for mut case in cases(2, 600) {
        for _ in 0..8 {
            let (claims, given) = (case.random_claims(), case.random_claims());
            let (chance, assumed) =
                (case.solution.chance(&claims, &given, &control), case.solution.assume(&given, &control));
            match case.count(&given) {
                0 => assert!(chance.is_err() && assumed.is_err()),
                all => {
                    assert_close(chance.unwrap(), case.count(&[claims, given].concat()) as f64 / all as f64);
                    assert_eq!(assumed.unwrap().layouts(&control).unwrap(), all.into());
                }
            }
        }
    }
}

#[test]
fn numbers_and_dead_cells() {
    let control = Control::new();
    for mut case in cases(3, 600) {
        let (size, before) = (case.board.size(), case.solution.probabilities().collect_vec());
        let mut dead = case.uncertain();
        for point in brute::covered(&case.board) {
            let counts = case.layouts.iter().filter_map(|&layout| shown(size, layout, point)).counts();
            for (number, chance) in (0..).zip(case.solution.numbers(point, &control).unwrap()) {
                assert_close(chance, *counts.get(&number).unwrap_or(&0) as f64 / case.layouts.len() as f64);
            }
            dead.retain(|&cell| cell != point || counts.len() == 1);
        }
        assert_eq!(case.solution.dead_cells(&control).unwrap(), dead, "{}", case.board);
        assert!(case.solution.probabilities().eq(before));
    }
}

#[test]
fn links_and_fifty_fifties() {
    let (control, mut seen) = (Control::new(), 0);
    for mut case in cases(4, 1000) {
        let (size, uncertain) = (case.board.size(), case.uncertain());
        for &point in uncertain.iter().take(3) {
            let others = |test: &dyn Fn(Point) -> bool| {
                uncertain.iter().copied().filter(|&other| other != point && test(other)).collect()
            };
            let expected = mines::Links {
                together: others(&|other| case.together(point, other)),
                opposite: others(&|other| case.opposite(point, other)),
                excluded: others(&|other| {
                    case.never(Claim::Mine(point), Claim::Mine(other)) && !case.opposite(point, other)
                }),
            };
            assert_eq!(case.solution.links(point, &control).unwrap(), expected, "{}", case.board);
        }
        let mut sets = case.linked_sets();
        assert_eq!(case.solution.linked_sets(&control).unwrap(), sets, "{}", case.board);
        // Swapping the sides of a 50/50 gives another layout that looks the same from every other cell.
        sets.retain(|set| {
            let cells: u64 = set.together.iter().chain(&set.opposite).map(|&point| bit(size, point)).sum();
            let others = || case.board.points().filter(|&point| bit(size, point) & cells == 0);
            let alike =
                |layout: u64| others().all(|point| shown(size, layout, point) == shown(size, layout ^ cells, point));
            case.layouts.iter().all(|&layout| case.layouts.contains(&(layout ^ cells)) && alike(layout))
        });
        assert_eq!(case.solution.fifty_fifties(&control).unwrap(), sets, "{}", case.board);
        seen += sets.len();
    }
    assert!(seen > 20, "{seen}");
}

#[test]
fn explanations_add_up() {
    for case in cases(5, 500) {
        let explanation = case.solution.explain(&Control::new()).unwrap();
        let all = BigUint::from(case.layouts.len());
        for region in &explanation.regions {
            assert_eq!(region.rows.iter().map(|row| &row.ways * &row.weight).sum::<BigUint>(), all);
            for configuration in &region.configurations {
                let mines_in = |layout: u64, group: &[Point]| {
                    group.iter().filter(|&&point| layout & bit(case.board.size(), point) != 0).count() as u8
                };
                let matches = |&&layout: &&u64| {
                    region.groups.iter().map(|group| mines_in(layout, group)).eq(configuration.mines.iter().copied())
                };
                assert_eq!(configuration.layouts, case.layouts.iter().filter(matches).count().into());
            }
        }
        let combined: BigUint = explanation.combinations.iter().map(|row| &row.ways * &row.free_ways).sum();
        assert!(explanation.combinations.is_empty() || combined == all, "{}", case.board);
        assert!(explanation.to_string().starts_with(&format!("Layouts: {all}\n")));
    }
}

#[test]
fn contradictions_are_explained() {
    let (mut totals, mut clashes) = (0, 0);
    for Case { mut board, mut random, .. } in cases(6, 700) {
        let spoilt = board.points().nth(random.random_range(0..board.cells().len())).unwrap();
        board.set(spoilt, Cell::Revealed(random.random_range(0..4))).unwrap();
        let outcome = mines::solve(&board, &Control::new());
        assert_eq!(outcome.is_err(), brute::layouts(&board).is_empty(), "{board}");
        let Err(error) = outcome else { continue };
        assert_eq!(error.kind(), ErrorKind::Illegal);
        let message = error.to_string();
        let figures: Vec<usize> =
            message.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
        if message.contains("total") {
            let fits = |mines: &usize| {
                !brute::layouts(&Board::from_cells(board.size(), *mines, board.cells().to_vec()).unwrap()).is_empty()
            };
            let range = (0..=16).filter(fits).minmax().into_option().unwrap();
            assert_eq!((figures[0], figures[figures.len() - 2]), range, "{board}{message}");
            totals += 1;
        } else {
            let named = figures.chunks_exact(3).map(|number| (number[1], number[2])).collect_vec();
            assert!(!can_agree(&board, &named), "{board}{message}");
            assert!(
                named.iter().copied().combinations(named.len() - 1).all(|fewer| can_agree(&board, &fewer)),
                "{board}{message}"
            );
            clashes += usize::from(named.len() > 1);
        }
    }
    assert!(totals > 20 && clashes > 20, "{totals} {clashes}");
}

/// Whether the `numbers` of `board` can all be right, with any mine total.
fn can_agree(board: &Board, numbers: &[Point]) -> bool {
    let size = board.size();
    let near = numbers.iter().flat_map(|&number| around(size, number)).unique().collect_vec();
    let cells = |wanted: &[Cell]| {
        near.iter()
            .copied()
            .filter(|&point| wanted.contains(&board.get(point).unwrap()))
            .map(|point| bit(size, point))
            .collect_vec()
    };
    let trusted: u64 = cells(&[Cell::Mine]).iter().sum();
    cells(&[Cell::Covered, Cell::Flag]).into_iter().powerset().any(|set| {
        let layout = trusted + set.iter().sum::<u64>();
        numbers.iter().all(|&number| shown(size, layout, number).map(Cell::Revealed) == board.get(number).ok())
    })
}
