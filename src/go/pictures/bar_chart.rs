//! The shares of the legal positions by number of stones, as a bar chart.

use super::svg::{BASELINE_DROP, INK, MARGIN, Picture};

// The plot, within its labels.
const LEFT: f64 = 64.0;
const TOP: f64 = 40.0;
const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 300.0;
const BOTTOM: f64 = TOP + HEIGHT;

const TITLE_BASELINE: f64 = 22.0;
const LABEL_BASELINE: f64 = BOTTOM + 16.0;
const AXIS_NAME_BASELINE: f64 = BOTTOM + 36.0;
const MOST_GRID_LINES: f64 = 6.0;
const MOST_LABELS: f64 = 12.0;
/// Gives an axis to a board with no legal position.
const LEAST_SHARE: f64 = 1e-6;

/// The shares of 0, 1, 2, ... stones.
pub(in crate::go) fn bar_chart(shares: &[f64]) -> String {
    let mut picture = Picture::new(LEFT + WIDTH + MARGIN, AXIS_NAME_BASELINE + MARGIN);
    picture.text([LEFT, TITLE_BASELINE], "start", INK, "Share of the legal positions, by number of stones");
    let top_percent = draw_grid(&mut picture, 100.0 * shares.iter().copied().fold(LEAST_SHARE, f64::max));
    let pitch = WIDTH / shares.len() as f64;
    let label_step = tick_step(shares.len() as f64, MOST_LABELS).max(1.0) as usize;
    for (stones, share) in shares.iter().enumerate() {
        let (x, bar) = (LEFT + stones as f64 * pitch, HEIGHT * 100.0 * share / top_percent);
        let tip = format_args!("{stones} stones: {share:.3e}");
        picture.rectangle([x + 0.1 * pitch, BOTTOM - bar, 0.8 * pitch, bar], "#2b6cb0", tip);
        if stones % label_step == 0 {
            picture.text([x + pitch / 2.0, LABEL_BASELINE], "middle", INK, stones);
        }
    }
    picture.text([LEFT + WIDTH / 2.0, AXIS_NAME_BASELINE], "middle", INK, "stones");
    picture.finish()
}

/// Draws lines at round percentages up to at least `highest`, and returns that of the top line.
fn draw_grid(picture: &mut Picture, highest: f64) -> f64 {
    let step = tick_step(highest, MOST_GRID_LINES);
    let (ticks, decimals) = ((highest / step).ceil(), (-step.log10()).ceil().max(0.0) as usize);
    for tick in 0..=ticks as usize {
        let (y, label) = (TOP + HEIGHT * (1.0 - tick as f64 / ticks), format!("{:.decimals$}%", tick as f64 * step));
        picture.rectangle([LEFT, y, WIDTH, 0.6], "#ccc", &label);
        picture.text([LEFT - 6.0, y + BASELINE_DROP], "end", INK, label);
    }
    ticks * step
}

/// The smallest of 1, 2, 5, 10, ... (or their tenths) that cuts `range` into at most `ticks` parts.
fn tick_step(range: f64, ticks: f64) -> f64 {
    let power = 10f64.powf((range / ticks).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|step| step * ticks >= range).unwrap_or(10.0 * power)
}
