//! When each shortcut is tried, and for how long. No choice made here changes an answer.

#[cfg(not(submission))]
use super::switches::{Shortcut, Switches};

/// The skyline's steps for every eight of a flood: at first, and at most.
const FIRST_SHARE: usize = 16;
const MOST_SHARE: usize = 1024;
/// A cluster this wide is worth a shortcut. A narrower one is flooded as quickly.
const WIDE: usize = 16;

#[derive(Clone, Default)]
pub struct Policy {
    /// It rises when the skyline wins a race, and sinks when it loses one.
    skyline_share: usize,
    #[cfg(not(submission))]
    pub switches: Switches,
}

impl Policy {
    pub fn new() -> Policy {
        Policy { skyline_share: FIRST_SHARE, ..Policy::default() }
    }

    #[cfg(not(submission))]
    pub fn with(self, switches: Switches) -> Policy {
        Policy { switches, ..self }
    }

    /// How many steps a flood takes at its turn: few at first, when the race is likeliest to end.
    pub fn turn(&self, flood_steps: usize) -> usize {
        (8 + flood_steps).min(512)
    }

    pub fn tries_block(&self) -> bool {
        #[cfg(not(submission))]
        if let Some(on) = self.switches.setting(Shortcut::Block) {
            return on;
        }
        self.skyline_share > FIRST_SHARE
    }

    /// How many steps the skyline may have taken by now. It does not start for just a few.
    pub fn skyline_steps(&self, flood_steps: usize) -> Option<usize> {
        #[cfg(not(submission))]
        if let Some(on) = self.switches.setting(Shortcut::Skyline) {
            return on.then_some(usize::MAX / 2);
        }
        Some(self.skyline_share * (1 + flood_steps) / 8).filter(|&steps| steps >= 16)
    }

    /// Returns whether a cluster of this width was worth it.
    pub fn skyline_won(&mut self, width: usize) -> bool {
        if width >= WIDE {
            self.skyline_share = MOST_SHARE.min(self.skyline_share * 4);
        }
        width >= WIDE
    }

    /// The longer the lost trace was, the more of its share goes.
    pub fn skyline_lost(&mut self, steps_per_column: usize) {
        self.skyline_share = 1.max(self.skyline_share >> (1 + steps_per_column).min(10));
    }

    /// Whether a flood has wound about in its `words` so much that the frame is worth learning.
    /// The skyline then gets a fresh chance.
    pub fn learns_frame(&mut self, flood_steps: usize, words: impl Fn() -> usize) -> bool {
        #[cfg(not(submission))]
        if let Some(on) = self.switches.setting(Shortcut::Frame) {
            return on;
        }
        let learns = flood_steps >= 128 && flood_steps >= 4 * words();
        if learns {
            self.skyline_share = FIRST_SHARE.max(self.skyline_share);
        }
        learns
    }
}
