//! DXP (DamExchange), version 01: games between two programs over a connection.
//!
//! The initiator asks for games and the follower answers, whichever of them listens. Make a [`Link`] from the two
//! halves of the connection. Then call [`Player::follow`], or initiate by giving a [`DxpContestant`] to a
//! [`Referee`](super::matches::Referee).

// The design: `link` carries `message`s. A `player` is a `follower`, which agrees on games that `game` plays. A
// `contestant` asks for the games of a match.
mod contestant;
mod follower;
mod game;
mod link;
mod message;
mod player;

pub use contestant::DxpContestant;
pub use link::{Event, Link};
pub use player::Player;
