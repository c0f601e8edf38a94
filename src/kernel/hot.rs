//! Gives a hot loop a function of its own, and so all of the registers.

#[derive(Clone, Copy)]
pub struct Hot {
    /// The instructions that the function is compiled for.
    #[cfg(not(submission))]
    pub isa: super::vector::Isa,
    #[cfg(not(submission))]
    pub switches: super::switches::Switches,
}

impl Hot {
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(not(submission))]
        if self.isa != super::vector::Isa::PORTABLE {
            return self.isa.run(work);
        }
        apart(work)
    }
}

#[inline(never)]
fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[rustfmt::skip]
macro_rules! hot {
    ($hot:expr, $work:expr) => { $hot.run(#[inline(always)] || $work) };
}

/// Whether the shortcut may be taken. It counts as taken.
#[cfg(not(submission))]
macro_rules! admit {
    ($hot:expr, $shortcut:ident) => {
        $hot.switches.admit(super::switches::Shortcut::$shortcut)
    };
}
