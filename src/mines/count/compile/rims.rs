//! The rim of each cluster of a plan, and the place of each rule in a key.
//!
//! Places are handed out from the root down, as registers are: a rule takes the lowest one that is free at the merge
//! that completes it. The time is linear in the length of all rims.

use super::key::PLACES_PER_WORD;
use super::plan::Plan;
use crate::mines::count::lists::Lists;
use crate::mines::count::web::{ORDINARY_GROUPS, Stub, Web, zip_rims};

/// A set of places is the bits of one word.
const MOST_PLACES: usize = u64::BITS as usize;

pub(super) struct Rims {
    /// By cluster.
    open: Lists<Stub>,
    /// By merge: the rules on both of its sides, with their room after it.
    pub shared: Lists<Stub>,
    /// By rule.
    pub places: Vec<u8>,
}

impl Default for Rims {
    /// With room for an ordinary region.
    fn default() -> Self {
        Self {
            open: Lists::with_capacity(2 * ORDINARY_GROUPS, 5 * ORDINARY_GROUPS),
            shared: Lists::with_capacity(ORDINARY_GROUPS, 2 * ORDINARY_GROUPS),
            places: Vec::with_capacity(ORDINARY_GROUPS),
        }
    }
}

impl Rims {
    /// Finds the rims of `plan`. Returns how many places a key needs, unless that is too many.
    pub fn lay_out(&mut self, web: &Web, plan: &Plan) -> Option<usize> {
        self.find_rims(web, plan)?;
        self.assign_places(web, plan)
    }

    fn find_rims(&mut self, web: &Web, plan: &Plan) -> Option<()> {
        let Self { open, shared, .. } = self;
        open.restart();
        shared.restart();
        for group in &web.groups {
            open.push_list(web.stubs(group));
        }
        let mut rim: [Stub; 2 * MOST_PLACES] = bytemuck::Zeroable::zeroed();
        for &[a, b] in &plan.merges {
            let mut len = 0;
            zip_rims(&open[a as usize], &open[b as usize], |rule, left, right| {
                rim[len] = Stub { rule, room: left + right };
                if left > 0 && right > 0 {
                    shared.push(rim[len]);
                }
                len += usize::from(left + right < web.rules[rule as usize].room);
            });
            if len > MOST_PLACES {
                return None;
            }
            open.push_list(rim[..len].iter().copied());
            shared.close();
        }
        Some(())
    }

    fn assign_places(&mut self, web: &Web, plan: &Plan) -> Option<usize> {
        let Self { open, shared, places } = self;
        places.clear();
        // Where one word has a place for every rule, sharing places gains nothing.
        if web.rules.len() <= PLACES_PER_WORD {
            places.extend(0..web.rules.len() as u8);
            return Some(web.rules.len());
        }
        // Only a probe is open at the root, and it keeps place 0.
        places.resize(web.rules.len(), 0);
        let mut ever_taken = 1u64;
        for merge in (0..plan.merges.len()).rev() {
            let rim = &open[web.groups.len() + merge];
            let mut taken = rim.iter().fold(0u64, |taken, stub| taken | 1 << places[stub.rule as usize]);
            for stub in &shared[merge] {
                if stub.room == web.rules[stub.rule as usize].room {
                    let place = taken.trailing_ones();
                    taken |= 1u64.checked_shl(place)?;
                    places[stub.rule as usize] = place as u8;
                }
            }
            ever_taken |= taken;
        }
        Some(MOST_PLACES - ever_taken.leading_zeros() as usize)
    }
}
