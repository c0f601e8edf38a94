//! A progress bar on standard error.
//!
//! indicatif needs the system's maths library, and loading that adds about a tenth to every start
//! of the command.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const BAR: usize = 20;
/// Short enough not to wrap in a narrow terminal, where it could not be drawn over.
const LINE: usize = 50;
const REDRAW: Duration = Duration::from_millis(50);

/// It shows only on a terminal that takes styles, and clears itself when dropped.
pub struct Progress {
    label: &'static str,
    wanted: bool,
    drawn: Mutex<Option<Instant>>,
}

impl Progress {
    pub fn new(label: &'static str) -> Progress {
        let wanted = io::stderr().is_terminal()
            && anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        Progress { label, wanted, drawn: Mutex::default() }
    }

    pub fn show(&self, fraction: f64, message: &str) {
        let mut drawn = self.drawn.lock().expect("no holder panics");
        if self.wanted && drawn.is_none_or(|at| at.elapsed() >= REDRAW) {
            *drawn = Some(Instant::now());
            draw_over(&line(self.label, fraction, message));
        }
    }

    /// Makes way for other output, until it is next shown.
    pub fn clear(&self) {
        if self.drawn.lock().expect("no holder panics").take().is_some() {
            draw_over("");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

fn line(label: &str, fraction: f64, message: &str) -> String {
    let done = "#".repeat(BAR.min((fraction * BAR as f64) as usize));
    // A character outside ASCII may be two columns wide.
    let mut columns = 0;
    let fits = |c: &char| {
        columns += if c.is_ascii() { 1 } else { 2 };
        columns <= LINE
    };
    format!("{label} [{done:-<BAR$}] {message}").chars().take_while(fits).collect()
}

fn draw_over(line: &str) {
    let _ = io::stderr().write_all(format!("\r{:LINE$}\r{line}", "").as_bytes());
}

#[test]
fn a_line_shows_the_fraction_and_never_grows() {
    assert_eq!(line("timing", 0.26, "maze"), "timing [#####---------------] maze");
    assert_eq!(
        line("timing", 7.0, &"굴".repeat(99)),
        "timing [####################] 굴굴굴굴굴굴굴굴굴굴"
    );
}
