//! DXP (DamExchange), version 01: games between two programs over a connection.
//!
//! The initiator asks for games and the follower answers, whichever of them listens. Make a [`Link`] from the two
//! halves of the connection, then call [`Player::follow`] or [`Player::initiate`].

mod follower;
mod game;
mod initiator;
mod link;
mod message;
mod openings;
mod player;
mod record;
mod standing;

pub use initiator::Match;
pub use link::{Event, Link};
pub use player::Player;
pub use record::{Ending, Record};
pub use standing::Standing;
