//! A condition under which a solver fails, and the sentence that a report gives for it.

use super::facts::FACTS;
use super::throw::Throw;
use std::fmt;

/// One or two terms that are true of the throws that a solver fails, and of few others.
pub struct Condition {
    pub(super) terms: Vec<Term>,
    pub(super) counts: Counts,
}

/// A fact, or its negation.
#[derive(Clone, Copy)]
pub struct Term {
    /// An index into [`FACTS`].
    pub fact: usize,
    pub holds: bool,
}

/// How a solver did on the throws that it is claimed to fail, and on the others.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub claimed: Count,
    pub others: Count,
}

#[derive(Clone, Copy, Default)]
pub struct Count {
    pub failed: usize,
    pub total: usize,
}

impl Counts {
    pub fn add(&mut self, is_claimed: bool, has_failed: bool) {
        let count = if is_claimed { &mut self.claimed } else { &mut self.others };
        count.failed += usize::from(has_failed);
        count.total += 1;
    }

    /// The number of throws that the claim is wrong about, either way.
    pub fn exceptions(self) -> usize {
        let claimed_but_passed = self.claimed.total - self.claimed.failed;
        claimed_but_passed + self.others.failed
    }
}

impl Condition {
    /// Whether the condition says that the solver fails this throw.
    pub fn is_met_by(&self, throw: &Throw) -> bool {
        self.terms.iter().all(|term| (FACTS[term.fact].holds)(throw) == term.holds)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let first = self.terms[0];
        let link = if first.holds { "when" } else { "unless" };
        write!(f, "It fails {link} {}", FACTS[first.fact].words)?;
        if let Some(second) = self.terms.get(1) {
            let link = if second.holds { " and" } else { ", unless" };
            write!(f, "{link} {}", FACTS[second.fact].words)?;
        }
        let Counts { claimed, others } = self.counts;
        write!(f, ": {} of {} such throws, ", claimed.failed, claimed.total)?;
        write!(f, "and {} of {} others.", others.failed, others.total)
    }
}
