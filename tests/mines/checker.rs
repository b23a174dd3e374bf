//! Checks proofs by reading their sentences and trying every placement of mines. It shares no code with the prover.

use std::collections::{BTreeMap, BTreeSet};

use boardcount::Coordinates;
use boardcount::mines::{Board, Cell, Proof};
use itertools::Itertools;

use crate::brute::{around, covered};

/// Cells that are known, each with whether it is a mine.
pub type Facts = BTreeMap<Coordinates, bool>;

pub fn trusted_mines(board: &Board) -> Facts {
    board.places().filter(|&place| board.get(place) == Some(Cell::Mine)).map(|place| (place, true)).collect()
}

/// The undecided cells of a number, and the mines that it still needs.
pub fn demand(board: &Board, number: Coordinates, facts: &Facts) -> (Vec<Coordinates>, i32) {
    let Some(Cell::Revealed(shown)) = board.get(number) else { panic!("{number:?} is no number") };
    let cells = || around(board.size(), number).filter(|&near| !matches!(board.get(near), Some(Cell::Revealed(_))));
    let placed = cells().filter(|cell| facts.get(cell) == Some(&true)).count();
    (cells().filter(|cell| !facts.contains_key(cell)).collect(), i32::from(shown) - placed as i32)
}

/// The numbers of mines with which `demands` can be met.
fn mine_counts(demands: &[(Vec<Coordinates>, i32)]) -> BTreeSet<i32> {
    // Each partial placement is known by what each number still needs, and by its mines.
    let mut placements = BTreeSet::from([(demands.iter().map(|(_, need)| *need).collect_vec(), 0)]);
    let mut unplaced = demands.iter().map(|(cells, _)| cells.len() as i32).collect_vec();
    let is_possible =
        |needs: &[i32], rooms: &[i32]| needs.iter().zip(rooms).all(|(need, room)| (0..=*room).contains(need));
    placements.retain(|(needs, _)| is_possible(needs, &unplaced));
    for cell in demands.iter().flat_map(|(cells, _)| cells).sorted().dedup() {
        let touches = demands.iter().map(|(cells, _)| i32::from(cells.contains(cell))).collect_vec();
        unplaced.iter_mut().zip(&touches).for_each(|(room, touch)| *room -= touch);
        let next = placements.iter().cartesian_product([0, 1]).map(|((needs, mines), mine)| {
            (needs.iter().zip(&touches).map(|(need, touch)| need - touch * mine).collect_vec(), mines + mine)
        });
        placements = next.filter(|(needs, _)| is_possible(needs, &unplaced)).collect();
    }
    placements.into_iter().map(|(_, mines)| mines).collect()
}

/// Whether `numbers`, and perhaps the mine total, can be right along with `facts`.
fn can_hold(board: &Board, numbers: &[Coordinates], uses_total: bool, facts: &Facts) -> bool {
    let demands = numbers.iter().map(|&number| demand(board, number, facts)).collect_vec();
    let counts = mine_counts(&demands);
    if !uses_total {
        return !counts.is_empty();
    }
    let free = covered(board).len() - facts.len() - demands.iter().flat_map(|(cells, _)| cells).unique().count();
    let left = board.mines().unwrap() as i32 - facts.values().filter(|is_mine| **is_mine).count() as i32;
    counts.iter().any(|count| (0..=free as i32).contains(&(left - count)))
}

pub fn proves(
    board: &Board,
    numbers: &[Coordinates],
    uses_total: bool,
    facts: &Facts,
    claim: (Coordinates, bool),
) -> bool {
    let mut opposite = facts.clone();
    opposite.insert(claim.0, !claim.1).is_none() && !can_hold(board, numbers, uses_total, &opposite)
}

/// The places in `text`, each with the text before it.
fn places(text: &str) -> impl Iterator<Item = (&str, Coordinates)> {
    text.match_indices('(').map(|(start, _)| {
        let (x, y) = text[start + 1..].split(')').next().unwrap().split_once(',').unwrap();
        (&text[..start], (x.parse().unwrap(), y.parse().unwrap()))
    })
}

/// Reads a clause like "(1,0) is a mine, and (2,0) and (3,0) are safe."
fn claims(clause: &str) -> Vec<(Coordinates, bool)> {
    let in_part = |part| places(part).map(move |(_, place)| (place, part.contains("mine")));
    clause.split(", and ").flat_map(in_part).collect()
}

/// The figure that follows `words`, if they occur.
fn figure_after(sentence: &str, words: &str) -> Option<i32> {
    sentence.split_once(words)?.1.split([' ', '.', ',']).next()?.parse().ok()
}

/// Checks the figures that a sentence about `numbers` gives.
fn check_figures(board: &Board, sentence: &str, numbers: &[Coordinates], facts: &Facts) {
    let demands = numbers.iter().map(|&number| demand(board, number, facts)).collect_vec();
    let check =
        |words, expected: i32| assert!(figure_after(sentence, words).is_none_or(|it| it == expected), "{sentence}");
    if sentence.starts_with("That makes") {
        check("That makes ", facts.values().filter(|is_mine| **is_mine).count() as i32);
        check("the total is ", board.mines().unwrap() as i32);
        let (total, bound) = (board.mines().unwrap() as i32, |words| figure_after(sentence, words));
        let (fewest, most) = (bound("that is at least "), bound("that is at most "));
        assert!(fewest.is_some_and(|fewest| fewest > total) || most.is_some_and(|most| most < total), "{sentence}");
    } else if let [(first_cells, first_need), (second_cells, second_need)] = &demands[..] {
        check(" needs ", *first_need);
        check("at most ", *second_need);
        check("It has only ", first_cells.iter().filter(|cell| !second_cells.contains(cell)).count() as i32);
    }
}

/// Checks each step of `proof` in turn, and that together they use just its numbers and reach its conclusion.
pub fn check(board: &Board, proof: &Proof) {
    let context = format!("{board}{proof}");
    let (mut facts, mut outer_facts, mut used) = (trusted_mines(board), Vec::new(), BTreeSet::new());
    let (mut is_contradicted, mut used_total) = (false, false);
    for sentence in &proof.steps {
        let (reason, conclusion) = sentence.rsplit_once(", so ").unwrap_or((sentence, ""));
        let numbers =
            places(reason).filter(|(before, _)| before.ends_with(" at ")).map(|(_, place)| place).collect_vec();
        for (before, number) in places(reason).filter(|(before, _)| before.ends_with(" at ")) {
            assert_eq!(
                board.get(number),
                Some(Cell::Revealed(before.as_bytes()[before.len() - 5] - b'0')),
                "{context}"
            );
        }
        used.extend(numbers.iter().map(|&(x, y)| (y, x)));
        check_figures(board, sentence, &numbers, &facts);
        assert_eq!(is_contradicted, reason == "That cannot be", "{context}");
        if let Some(supposition) = sentence.strip_prefix("Suppose that ") {
            let [(cell, is_mine)] = claims(supposition)[..] else { panic!("{context}") };
            outer_facts.push((facts.clone(), (cell, !is_mine)));
            assert_eq!(facts.insert(cell, is_mine), None, "{context}");
        } else if is_contradicted {
            let (outer, opposite) = outer_facts.pop().unwrap();
            assert_eq!(claims(conclusion), [opposite], "{context}");
            (facts, is_contradicted) = (outer.into_iter().chain([opposite]).collect(), false);
        } else if conclusion.is_empty() {
            let uses_total = sentence.contains("the total is");
            assert!(uses_total || numbers.len() <= 2, "{context}");
            assert!(!can_hold(board, &numbers, uses_total, &facts), "{sentence} in {context}");
            (is_contradicted, used_total) = (true, used_total || uses_total);
        } else {
            for claim in claims(conclusion) {
                let is_proved_by = |numbers: &[Coordinates]| proves(board, numbers, false, &facts, claim);
                let is_proved =
                    if numbers.len() <= 2 { is_proved_by(&numbers) } else { numbers.chunks(1).any(is_proved_by) };
                assert!(is_proved, "{sentence} in {context}");
            }
            facts.extend(claims(conclusion));
        }
    }
    assert!(outer_facts.is_empty() && facts.get(&proof.cell) == Some(&proof.is_mine), "{context}");
    assert!(used.into_iter().map(|(y, x)| (x, y)).eq(proof.numbers.iter().copied()), "{context}");
    assert_eq!(used_total, proof.uses_total, "{context}");
}
