//! SVG pictures of boards and results.

mod bar_chart;
mod board;
mod heat_maps;
mod svg;

pub(super) use bar_chart::bar_chart;
pub(super) use heat_maps::heat_maps;
