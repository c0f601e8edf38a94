//! Words that start at a multiple of 32 bytes.
//!
//! A vector instruction loads four words at once, and is slower if they lie across two cache lines.
//! A `Vec<u64>` promises only an alignment of 8 bytes, so up to three words of padding go first.

use std::collections::TryReserveError;
use std::iter::repeat_n;
use std::ops::{Deref, DerefMut};

const ALIGNMENT: usize = 32;
const MOST_PADDING: usize = ALIGNMENT / 8 - 1;

/// A vector of words, which derefs to the aligned words after its padding.
#[derive(Default)]
pub struct Aligned {
    padded: Vec<u64>,
    padding: usize,
}

impl Aligned {
    /// `len` zeros. The system provides pages of zeros only as they are touched, so a huge vector
    /// that is mostly unused costs little.
    pub fn zeros(len: usize) -> Aligned {
        let mut padded = vec![0; len + MOST_PADDING];
        let padding = padding_for(&padded);
        padded.truncate(padding + len);
        Aligned { padded, padding }
    }

    pub fn copy_of(words: &[u64]) -> Aligned {
        let mut padded = Vec::with_capacity(words.len() + MOST_PADDING);
        let padding = padding_for(&padded);
        padded.resize(padding, 0);
        padded.extend_from_slice(words);
        Aligned { padded, padding }
    }

    /// Adds zeros up to `len` words. If that needs more memory, it takes enough for `room` words.
    pub fn grow(&mut self, len: usize, room: usize) -> Result<(), TryReserveError> {
        if len + MOST_PADDING > self.padded.capacity() {
            self.padded.try_reserve_exact(room + MOST_PADDING - self.padded.len())?;
            // The words may have moved to an address that needs other padding.
            let padding = padding_for(&self.padded);
            self.padded.splice(..self.padding, repeat_n(0, padding));
            self.padding = padding;
        }
        self.padded.resize(self.padding + len, 0);
        Ok(())
    }

    /// How many words of padding there are.
    pub fn padding(&self) -> usize {
        self.padding
    }

    /// The padding and the words, still at the same address.
    pub fn into_padded_vec(self) -> Vec<u64> {
        self.padded
    }
}

/// How many words lie between the start of this memory and the first aligned address.
fn padding_for(memory: &[u64]) -> usize {
    memory.as_ptr().align_offset(ALIGNMENT).min(MOST_PADDING)
}

impl Deref for Aligned {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.padded[self.padding..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.padded[self.padding..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_and_copying_keep_the_words_and_their_alignment() {
        let mut words = Aligned::default();
        // The copies stay alive, so that the allocator has to hand out new addresses.
        let mut copies = vec![];
        for len in 1..200 {
            words.grow(len, len).unwrap();
            words[len - 1] = len as u64;
            copies.push(Aligned::copy_of(&words));
            for words in [&words, &copies[len - 1]] {
                assert!(words.iter().copied().eq(1..=len as u64));
                assert_eq!(words.as_ptr().addr() % ALIGNMENT, 0);
            }
        }
    }
}
