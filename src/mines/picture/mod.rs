//! Positions and their probabilities as pictures.

mod shade;
mod svg;

pub use shade::{Shade, cell_label};
