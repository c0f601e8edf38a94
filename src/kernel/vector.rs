//! Vector instructions on x86-64, chosen at run time. All of the project's `unsafe` is here.
//!
//! Text has AVX2 code of its own, whose portable twin is `text`. The other hot loops are
//! written once and compiled twice, by `Isa::run`. `--cfg mineral_portable` turns all of it off.

// Compilers disagree on which intrinsics need `unsafe`, so whole functions are.
#![allow(unsafe_code, unused_unsafe, unsafe_op_in_unsafe_fn)]

use super::text::{self, Lines};

/// The instructions that may be used. Only `detect` makes one that allows AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isa {
    avx2: bool,
}

/// The instructions that the engine uses on this processor: "AVX2" or "portable".
pub fn instructions() -> &'static str {
    if Isa::detect().avx2 { "AVX2" } else { "portable" }
}

impl Isa {
    pub const PORTABLE: Isa = Isa { avx2: false };

    pub fn detect() -> Isa {
        #[cfg(target_arch = "x86_64")]
        if !cfg!(mineral_portable)
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
        {
            return Isa { avx2: true };
        }
        Isa::PORTABLE
    }

    /// Calls `work`. Whatever is inlined into it is compiled for these instructions.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `detect` found every feature that the function enables.
            return unsafe { avx2::run(work) };
        }
        work()
    }

    /// As `text::pack`.
    pub fn pack(self, text: &[u8], lines: Lines, words: &mut [u64]) -> bool {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 && words.len() >= 32 {
            // SAFETY: `detect` found AVX2.
            return unsafe { avx2::pack(text, lines, words) };
        }
        text::pack(text, lines, words)
    }

    /// As `text::unpack`.
    pub fn unpack(self, words: &[u64], lines: Lines, text: &mut [u8]) {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 && words.len() >= 32 {
            // SAFETY: `detect` found AVX2.
            return unsafe { avx2::unpack(words, lines, text) };
        }
        text::unpack(words, lines, text)
    }
}

/// Each function needs a processor with the features that it enables, and nothing more. A pointer
/// into words comes from a slice cut to the length accessed. A pointer into text is at most
/// `count - 1` pitches and `cols - 32` bytes in, which `fit` has checked.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::super::text::{Lines, blocks};
    use std::arch::x86_64::*;

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
    pub unsafe fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx2")]
    pub unsafe fn pack(text: &[u8], lines: Lines, words: &mut [u64]) -> bool {
        let (zero, dot, x) = (_mm256_setzero_si256(), splat(b'.'), splat(b'x'));
        assert!(fit(lines, words.len(), text.len()));
        let mut strays = zero;
        for first in blocks(words.len(), 32) {
            let mut octets = [zero; 8];
            let mut at = first;
            for (octet, folded) in octets.iter_mut().enumerate().rev() {
                for _ in 8 * octet..lines.count.min(8 * octet + 8) {
                    let cells = _mm256_loadu_si256(text.as_ptr().add(at).cast());
                    at += lines.pitch;
                    let minerals = _mm256_cmpeq_epi8(cells, x);
                    let others = _mm256_andnot_si256(minerals, _mm256_xor_si256(cells, dot));
                    strays = _mm256_or_si256(strays, others);
                    // A match is -1, so this shifts each byte left and brings in a one.
                    *folded = _mm256_sub_epi8(_mm256_add_epi8(*folded, *folded), minerals);
                }
            }
            let block = &mut words[first..first + 32];
            for (pair, &columns) in riffle(riffle(riffle(octets))).iter().enumerate() {
                let low = block[2 * pair..][..2].as_mut_ptr();
                _mm_storeu_si128(low.cast(), _mm256_castsi256_si128(columns));
                let high = block[16 + 2 * pair..][..2].as_mut_ptr();
                _mm_storeu_si128(high.cast(), _mm256_extracti128_si256::<1>(columns));
            }
        }
        _mm256_testz_si256(strays, strays) == 1
    }

    #[target_feature(enable = "avx2")]
    pub unsafe fn unpack(words: &[u64], lines: Lines, text: &mut [u8]) {
        assert!(fit(lines, words.len(), text.len()));
        let (dot, x) = (splat(b'.'), splat(b'x'));
        for first in blocks(words.len(), 32) {
            let block = &words[first..first + 32];
            let mut columns = [_mm256_setzero_si256(); 8];
            for (pair, both) in columns.iter_mut().enumerate() {
                let (low, high) = (&block[2 * pair..][..2], &block[16 + 2 * pair..][..2]);
                *both = _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast());
            }
            let (octets, mut at) = (riffle(riffle(riffle(riffle(columns)))), first);
            for (octet, &folded) in octets.iter().enumerate().rev() {
                let count = lines.count.saturating_sub(8 * octet).min(8);
                // The blend looks at the top bit of each byte, so each line's bit is moved there.
                let mut folded = _mm256_sll_epi64(folded, _mm_cvtsi32_si128(8 - count as i32));
                for _ in 0..count {
                    _mm256_storeu_si256(
                        text.as_mut_ptr().add(at).cast(),
                        _mm256_blendv_epi8(dot, x, folded),
                    );
                    folded = _mm256_add_epi8(folded, folded);
                    at += lines.pitch;
                }
            }
        }
    }

    /// Whether the lines are at least a vector wide, and lie within `bytes`.
    fn fit(lines: Lines, cols: usize, bytes: usize) -> bool {
        let last = lines.count.checked_sub(1).and_then(|above| above.checked_mul(lines.pitch));
        cols >= 32 && last.and_then(|last| last.checked_add(cols)).map_or(false, |end| end <= bytes)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn splat(byte: u8) -> __m256i {
        _mm256_set1_epi8(byte as i8)
    }

    /// The portable twin's riffle, on the 128 bytes in each half of eight vectors.
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn riffle(deck: [__m256i; 8]) -> [__m256i; 8] {
        let mut mixed = deck;
        for i in 0..4 {
            mixed[2 * i] = _mm256_unpacklo_epi8(deck[i], deck[i + 4]);
            mixed[2 * i + 1] = _mm256_unpackhi_epi8(deck[i], deck[i + 4]);
        }
        mixed
    }
}
