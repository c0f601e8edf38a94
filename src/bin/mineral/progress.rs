//! The progress bar that long-running subcommands draw on standard error.

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// The bar counts in whole steps. This many steps stand for the whole job.
const STEPS: u64 = 1000;

/// A progress bar. It is drawn only if standard error is a terminal that supports colours, and it
/// is erased when dropped.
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

    /// Draws the bar with `fraction` of the job done, from 0 to 1, and a message beside it.
    pub fn show(&self, fraction: f64, message: &str) {
        if self.0.is_finished() {
            self.0.reset();
        }
        self.0.set_position((fraction * STEPS as f64) as u64);
        self.0.set_message(message.to_owned());
    }

    /// Erases the bar so that other text can be printed. The next `show` draws it again.
    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}
