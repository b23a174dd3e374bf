//! Finds what small windows of a web already force. Each group fixed in this way cuts the web, and
//! on tangled boards that shrinks the tables by orders of magnitude.

use super::plan::Plan;
use super::tables::{Filled, Tables};
use super::web::Web;
use crate::Result;
use crate::mines::meter::Meter;

const OUTSIDE: u32 = u32::MAX;

/// Confines the groups of `web` by solving overlapping windows of `window_rules` rules each, until
/// nothing changes. Returns false if a window has no solution.
pub(crate) fn narrow(web: &mut Web, window_rules: usize, tables: &mut Tables, meter: &mut Meter) -> Result<bool> {
    let members = web.members();
    let (mut window, mut plan) = (Web::default(), Plan::default());
    let (mut rules, mut groups) = (Vec::new(), Vec::new());
    let mut rule_places = vec![OUTSIDE; web.rules.len()];
    let mut group_taken = vec![false; web.groups.len()];
    let mut due = vec![true; web.rules.len()];
    let mut centres: std::collections::VecDeque<u32> = (0..web.rules.len() as u32).collect();
    while let Some(centre) = centres.pop_front() {
        if !std::mem::take(&mut due[centre as usize]) {
            continue;
        }
        rules.push(centre);
        rule_places[centre as usize] = 0;
        let mut next = 0;
        while let Some(&rule) = rules.get(next) {
            next += 1;
            for &index in &members[rule as usize] {
                let group = &web.groups[index as usize];
                if group.room == 0 || std::mem::replace(&mut group_taken[index as usize], true) {
                    continue;
                }
                groups.push(index as usize);
                let mut copy = group.without_rules();
                for &other in group.rules() {
                    if rule_places[other as usize] == OUTSIDE && rules.len() < window_rules {
                        rule_places[other as usize] = rules.len() as u32;
                        rules.push(other);
                    }
                    if rule_places[other as usize] != OUTSIDE {
                        copy.add_rule(rule_places[other as usize]);
                    }
                }
                window.groups.push(copy);
            }
        }
        // The window also serves the rules near its centre.
        for &rule in &rules[..rules.len().min(window_rules / 4)] {
            due[rule as usize] = false;
        }
        window.rules.extend(rules.iter().map(|&rule| web.rules[rule as usize]));
        if !groups.is_empty() {
            plan.greedy(&window, meter)?;
            match tables.fill(&window, &plan, 10 * window_rules * window_rules + 1000, meter)? {
                Filled::Impossible => return Ok(false),
                Filled::TooCostly => {}
                Filled::Done => {
                    for (group, least, most) in ranges(tables) {
                        let index = groups[group];
                        if most - least == web.groups[index].room {
                            continue;
                        }
                        if !web.confine(index, least, most) {
                            return Ok(false);
                        }
                        for &rule in web.groups[index].rules() {
                            if !std::mem::replace(&mut due[rule as usize], true) {
                                centres.push_back(rule);
                            }
                        }
                    }
                }
            }
        }
        rules.drain(..).for_each(|rule| rule_places[rule as usize] = OUTSIDE);
        groups.drain(..).for_each(|group| group_taken[group] = false);
        window.clear();
    }
    Ok(true)
}

/// Each group with the fewest and most mines that it holds in a whole layout.
fn ranges(tables: &Tables) -> impl Iterator<Item = (usize, u8, u8)> {
    let mut alive =
        tables.choices.iter().zip(&tables.alive).filter(|(_, alive)| **alive).map(|(choice, _)| choice).peekable();
    std::iter::from_fn(move || {
        let first = alive.next()?;
        let last = std::iter::from_fn(|| alive.next_if(|choice| choice.group == first.group)).last();
        Some((first.group as usize, first.mines, last.unwrap_or(first).mines))
    })
}
