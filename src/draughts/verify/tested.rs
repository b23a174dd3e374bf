//! The generator under test: a function, or another process.

use super::compare::Claim;
use crate::Result;
use crate::draughts::game::Game;

/// A generator in another process. It is sent many positions at once, because a round trip takes longer than a position.
pub trait RemoteGenerator {
    /// Queues a position, as a FEN without counters.
    fn ask(&mut self, fen: String);

    /// The moves that it claims for the earliest position that has no answer yet.
    fn answer(&mut self) -> Result<Vec<Claim>>;
}

pub(crate) enum Tested<'a> {
    Function(&'a mut dyn FnMut(&Game) -> Result<Vec<Claim>>),
    Remote(&'a mut dyn RemoteGenerator),
}

impl Tested<'_> {
    /// How many positions are [announced](Self::announce) before the first of them is compared.
    pub(super) fn batch_size(&self) -> usize {
        match self {
            Self::Function(_) => 1,
            Self::Remote(_) => 64,
        }
    }

    pub(super) fn announce(&mut self, game: &Game) {
        if let Self::Remote(generator) = self {
            generator.ask(crate::draughts::notation::plain_fen(game));
        }
    }

    /// The claims for `game`, which is the earliest announced position that has had none.
    pub(super) fn claims(&mut self, game: &Game) -> Result<Vec<Claim>> {
        match self {
            Self::Function(generator) => generator(game),
            Self::Remote(generator) => generator.answer(),
        }
    }
}
