//! Looking up positions given as bitboards.

use std::sync::Arc;

use super::index::Places;
use super::material::{Material, by_kind};
use super::shelf::Shelf;
use super::value::{GAME_OVER, Value};
use crate::Result;
use crate::draughts::Goal;
use crate::draughts::position::Position;
use crate::draughts::spec::Spec;

/// The tables of one game, for any number of threads.
#[derive(Clone)]
pub(crate) struct Prober {
    pub(super) shelf: Arc<Shelf>,
    pub(super) places: Arc<Places>,
}

impl Prober {
    /// The most pieces of any table, or 0 if there is none.
    pub(crate) fn most_pieces(&self) -> u32 {
        self.shelf.most_pieces()
    }

    /// The value of `position`, if a table has it. A table that fails to open counts as missing from then on, so
    /// that a search can report the error and go on.
    #[inline]
    pub(crate) fn probe<const N: usize>(&self, spec: &Spec<N>, position: &Position<N>) -> Result<Option<Value>> {
        self.look_up(spec, position)
            .inspect_err(|_| self.shelf.set_listed(self.shelf.geometry.stored(Material::of(position)), false))
    }

    pub(super) fn look_up<const N: usize>(&self, spec: &Spec<N>, position: &Position<N>) -> Result<Option<Value>> {
        let shelf = &*self.shelf;
        let is_crowned = spec.rules.goal == Goal::FirstKing && position.kings.any();
        if is_crowned || !position.own.any() || !position.opponent.any() {
            return Ok(self.value_without_table(spec, position));
        }
        let material = Material::of(position);
        let Some(table) = shelf.find(shelf.geometry.stored(material))? else { return Ok(None) };
        let is_flipped = shelf.geometry.is_stored_flipped(material, position.mover);
        let entry = table.index.locator(&self.places, position.mover, is_flipped).entry(&by_kind(position));
        Ok(Some(shelf.coding.value(table.codes().get(entry))))
    }

    /// The value of a position in which the game is over, or will be after any move.
    pub(super) fn value_without_table<const N: usize>(&self, spec: &Spec<N>, position: &Position<N>) -> Option<Value> {
        let game_over = self.shelf.coding.value(GAME_OVER);
        if spec.has_move(position) {
            return (!position.opponent.any()).then(|| game_over.before_move());
        }
        let has_only_kings = position.own_kings().any() && position.own_kings() == position.kings;
        Some(if spec.rules.goal == Goal::FirstKing && has_only_kings { Value::Win(0) } else { game_over })
    }
}
