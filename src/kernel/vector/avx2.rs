//! The AVX2 instruction set, which handles four words or 32 cells of text in one instruction. The
//! modules `isa` and `text` explain the methods, and have the portable versions.
//!
//! An `Avx2` comes only from `detect`, and a `Vector` only from an `Avx2`, so either is *proof*
//! that the processor has the instructions.

#![allow(unsafe_code)]

use super::super::isa::{Isa, Quad};
use super::super::text::{self, Lines, blocks};
use std::arch::x86_64::*;
use std::sync::LazyLock;

/// Proof that the processor has AVX2, BMI1, BMI2 and LZCNT.
#[derive(Clone, Copy)]
pub struct Avx2(());

/// Four words in one register.
#[derive(Clone, Copy)]
pub struct Vector(__m256i);

impl Avx2 {
    #[inline(always)]
    pub fn detect() -> Option<Avx2> {
        static FOUND: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
        });
        FOUND.then_some(Avx2(()))
    }
}

impl Isa for Avx2 {
    type Quad = Vector;
    const NAME: &str = "AVX2";

    #[inline(always)]
    fn load(self, words: &[u64; 4]) -> Vector {
        // SAFETY: both are 32 bytes, of which any are valid.
        Vector(unsafe { std::mem::transmute::<[u64; 4], __m256i>(*words) })
    }

    // Rust may ignore this attribute on a function that has a `target_feature`, so it stands here.
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` is proof of the instructions.
        unsafe { run(work) }
    }

    fn pack(self, text: &[u8], lines: Lines, words: &mut [u64]) -> bool {
        match words.len() {
            // SAFETY: `self` is proof of the instructions.
            32.. => unsafe { pack(text, lines, words) },
            _ => text::pack(text, lines, words),
        }
    }

    fn unpack(self, words: &[u64], lines: Lines, text: &mut [u8]) {
        match words.len() {
            // SAFETY: `self` is proof of the instructions.
            32.. => unsafe { unpack(words, lines, text) },
            _ => text::unpack(words, lines, text),
        }
    }
}

impl Quad for Vector {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: both are 32 bytes, of which any are valid.
        unsafe { std::mem::transmute::<__m256i, [u64; 4]>(self.0) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: `self` is proof of the instructions.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn tops(self) -> Vector {
        // SAFETY: `self` is proof of the instructions.
        Vector(unsafe { _mm256_cmpgt_epi64(_mm256_setzero_si256(), self.0) })
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        // SAFETY: `self` is proof of the instructions.
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u32 }
    }
}

/// Implements an operator by an instruction that takes two vectors, and so touches no memory.
macro_rules! instruction {
    ($trait:ident::$method:ident, $name:ident, $words:expr $(, $b:ident: $type:ty)?) => {
        operator!(Vector, $trait::$method, |a $(, $b: $type)?| {
            let b = Avx2(()).load(&$words).0;
            // SAFETY: a `Vector` is proof of the instructions.
            unsafe { $name(a, b) }
        });
    };
}

instruction!(BitAnd::bitand, _mm256_and_si256, b.words(), b: Vector);
instruction!(BitOr::bitor, _mm256_or_si256, b.words(), b: Vector);
instruction!(BitXor::bitxor, _mm256_xor_si256, b.words(), b: Vector);
instruction!(Not::not, _mm256_xor_si256, [!0; 4]);
instruction!(Shl::shl, _mm256_sllv_epi64, [rows as u64; 4], rows: usize);
instruction!(Shr::shr, _mm256_srlv_epi64, [rows as u64; 4], rows: usize);

/// Calls `work`, which gets these instructions if it is inlined here.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn run<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Does what `text::pack` does, for at least 32 columns.
#[target_feature(enable = "avx2")]
fn pack(text: &[u8], lines: Lines, words: &mut [u64]) -> bool {
    let zero = _mm256_setzero_si256();
    let dot = splat(b'.');
    let x = splat(b'x');
    // This stays zero unless some cell is neither `.` nor `x`.
    let mut strays = zero;
    // The last place at which 32 bytes start. One comparison with it checks both ends of a load.
    let last = text.len().checked_sub(32).expect("a line is that long");
    for first in blocks(words.len(), 32) {
        let mut octets = [zero; 8];
        let mut at = first;
        for (octet, folded) in octets.iter_mut().enumerate().rev() {
            for _ in 8 * octet..lines.count.min(8 * octet + 8) {
                assert!(at <= last);
                let cells = from_bytes(text[at..at + 32].try_into().expect("it is 32 bytes"));
                at += lines.pitch;
                let minerals = _mm256_cmpeq_epi8(cells, x);
                let others = _mm256_andnot_si256(minerals, _mm256_xor_si256(cells, dot));
                strays = _mm256_or_si256(strays, others);
                // A match is -1, so this shifts each byte left and brings in a one.
                *folded = _mm256_sub_epi8(_mm256_add_epi8(*folded, *folded), minerals);
            }
        }
        // Each half of a vector has been transposed alone: columns 0 to 15, and 16 to 31.
        let block = &mut words[first..first + 32];
        for (pair, &columns) in riffle(riffle(riffle(octets))).iter().enumerate() {
            let columns = Vector(columns).words();
            block[2 * pair..][..2].copy_from_slice(&columns[..2]);
            block[16 + 2 * pair..][..2].copy_from_slice(&columns[2..]);
        }
    }
    _mm256_testz_si256(strays, strays) == 1
}

/// Does what `text::unpack` does, for at least 32 columns.
#[target_feature(enable = "avx2")]
fn unpack(words: &[u64], lines: Lines, text: &mut [u8]) {
    let dot = splat(b'.');
    let x = splat(b'x');
    let last = text.len().checked_sub(32).expect("a line is that long");
    for first in blocks(words.len(), 32) {
        let block = &words[first..first + 32];
        let mut columns = [_mm256_setzero_si256(); 8];
        for (pair, both) in columns.iter_mut().enumerate() {
            let low = &block[2 * pair..][..2];
            let high = &block[16 + 2 * pair..][..2];
            *both = Avx2(()).load(&[low[0], low[1], high[0], high[1]]).0;
        }
        let octets = riffle(riffle(riffle(riffle(columns))));
        let mut at = first;
        for (octet, &folded) in octets.iter().enumerate().rev() {
            let count = lines.count.saturating_sub(8 * octet).min(8);
            // The blend looks at the top bit of each byte, so each line's bit is moved there.
            let mut folded = _mm256_sll_epi64(folded, _mm_cvtsi32_si128(8 - count as i32));
            for _ in 0..count {
                let cells = _mm256_blendv_epi8(dot, x, folded);
                assert!(at <= last);
                text[at..at + 32].copy_from_slice(&to_bytes(cells));
                folded = _mm256_add_epi8(folded, folded);
                at += lines.pitch;
            }
        }
    }
}

#[inline(always)]
fn from_bytes(bytes: [u8; 32]) -> __m256i {
    // SAFETY: both are 32 bytes, of which any are valid.
    unsafe { std::mem::transmute(bytes) }
}

#[inline(always)]
fn to_bytes(vector: __m256i) -> [u8; 32] {
    // SAFETY: both are 32 bytes, of which any are valid.
    unsafe { std::mem::transmute(vector) }
}

/// A vector of 32 copies of `byte`.
#[inline]
#[target_feature(enable = "avx2")]
fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

/// Does what `text::riffle` does, on the 128 bytes in each half of eight vectors.
#[inline]
#[target_feature(enable = "avx2")]
fn riffle(deck: [__m256i; 8]) -> [__m256i; 8] {
    let mut mixed = deck;
    for i in 0..4 {
        mixed[2 * i] = _mm256_unpacklo_epi8(deck[i], deck[i + 4]);
        mixed[2 * i + 1] = _mm256_unpackhi_epi8(deck[i], deck[i + 4]);
    }
    mixed
}
