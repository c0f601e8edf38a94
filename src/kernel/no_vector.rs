//! Stands in for the vector module where there is none: off x86-64, and in the submission.

use super::text::Lines;

#[derive(Clone, Copy, Debug)]
pub struct Isa;

impl Isa {
    pub const PORTABLE: Isa = Isa;

    pub fn detect() -> Isa {
        Isa
    }

    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn pack(self, _: &[u8], _: Lines, _: &mut [u64]) -> Option<bool> {
        None
    }

    pub fn unpack(self, _: &[u64], _: Lines, _: &mut [u8]) -> bool {
        false
    }
}
