//! The progress bar on stderr, which draws nothing unless that is a terminal.

use boardcount::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::Mutex;

/// The bar of the current stage, which is wiped when it is dropped.
#[derive(Default)]
pub struct Bar(Mutex<Option<ProgressBar>>);

impl Bar {
    pub fn show(&self, progress: &Progress<'_>) {
        let mut bar = self.0.lock();
        bar.take_if(|bar| bar.message() != progress.stage);
        let bar = bar.get_or_insert_with(|| new_bar(progress));
        bar.set_length(progress.total);
        bar.set_position(progress.done);
        bar.tick();
    }

    /// Makes way for a line of output.
    pub fn clear(&self) {
        *self.0.lock() = None;
    }
}

fn new_bar(progress: &Progress<'_>) -> ProgressBar {
    let template = match progress.total {
        0 => "{spinner} {msg} {elapsed}",
        _ => "{msg} {wide_bar} {percent}%, {eta} left",
    };
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let bar = ProgressBar::new(progress.total).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.with_message(progress.stage.to_owned())
}
