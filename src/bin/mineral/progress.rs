//! A progress bar on standard error.

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1000;

/// It shows only on a terminal that takes styles, and clears itself when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &'static str) -> Progress {
        let target = match AutoStream::choice(&std::io::stderr()) {
            ColorChoice::Never => ProgressDrawTarget::hidden(),
            _ => ProgressDrawTarget::stderr(),
        };
        let style = ProgressStyle::with_template("{prefix} [{bar:20}] {wide_msg}");
        let style = style.expect("the template is well-formed").progress_chars("#-");
        let bar = ProgressBar::with_draw_target(Some(STEPS), target).with_style(style);
        Progress(bar.with_prefix(label).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, fraction: f64, message: &str) {
        if self.0.is_finished() {
            self.0.reset();
        }
        self.0.set_position((fraction * STEPS as f64) as u64);
        self.0.set_message(message.to_owned());
    }

    /// Makes way for other output, until it is next shown.
    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}
