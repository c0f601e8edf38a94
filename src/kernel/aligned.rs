//! Words that start on a multiple of 32 bytes, so that no quad lies across two cache lines.

use std::collections::TryReserveError;
use std::ops::{Deref, DerefMut};

/// The most words that are skipped.
const SLACK: usize = 3;

#[derive(Default)]
pub struct Aligned {
    words: Vec<u64>,
    skip: usize,
}

impl Aligned {
    /// The system hands out zeros only as they are touched, so a huge cave's tools cost little.
    pub fn zeros(len: usize) -> Aligned {
        let mut words = vec![0; len + SLACK];
        let skip = to_skip(&words);
        words.truncate(skip + len);
        Aligned { words, skip }
    }

    /// Adds zeros up to `len` words. If that takes more room, it makes enough for `room`.
    pub fn grow(&mut self, len: usize, room: usize) -> Result<(), TryReserveError> {
        if len + SLACK > self.words.capacity() {
            self.words.try_reserve_exact(room + SLACK - self.words.len())?;
            let skip = to_skip(&self.words);
            self.words.splice(
                ..std::mem::replace(&mut self.skip, skip),
                [0; SLACK].into_iter().take(skip),
            );
        }
        self.words.resize(self.skip + len, 0);
        Ok(())
    }
}

fn to_skip(words: &[u64]) -> usize {
    words.as_ptr().align_offset(32).min(SLACK)
}

impl Clone for Aligned {
    fn clone(&self) -> Aligned {
        let mut words = Vec::with_capacity(self.len() + SLACK);
        let skip = to_skip(&words);
        words.resize(skip, 0);
        words.extend_from_slice(self);
        Aligned { words, skip }
    }
}

impl Deref for Aligned {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.words[self.skip..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.skip..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_and_cloning_keep_the_words_and_their_alignment() {
        let (mut words, mut clones) = (Aligned::default(), vec![]);
        for len in 1..200 {
            words.grow(len, len).unwrap();
            words[len - 1] = len as u64;
            clones.push(words.clone());
            for words in [&words, &clones[len - 1]] {
                assert!(words.iter().copied().eq(1..=len as u64));
                assert_eq!(words.as_ptr().addr() % 32, 0);
            }
        }
    }
}
