//! What the engine asks of an instruction set, and the portable one. `vector` has its twin.
//!
//! A loop that treats all columns alike is written once, over a *quad* of four words.
//!
//! ```text
//! a band   [ . . . . ][ . . . . ][ . . . . ][ . . . . ]      one AVX2 register each
//! ```

use super::text::{self, Lines};
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// An instruction set. Whoever holds one may use its instructions.
pub trait Isa: Copy {
    type Quad: Quad;
    const NAME: &str;

    fn load(self, words: &[u64; 4]) -> Self::Quad;

    /// Calls `work` in a function of its own, which is compiled for these instructions.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// As `text::pack`.
    fn pack(self, text: &[u8], lines: Lines, words: &mut [u64]) -> bool;

    /// As `text::unpack`.
    fn unpack(self, words: &[u64], lines: Lines, text: &mut [u8]);
}

/// Each operator works on each of the four words alone.
pub trait Quad:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    fn words(self) -> [u64; 4];

    fn is_empty(self) -> bool;

    /// Fills each word with its highest row.
    fn tops(self) -> Self;

    /// The highest row of each word, with that of the first at bit 0.
    fn top_bits(self) -> u32;
}

/// Gives a loop a function of its own, and so all of the registers. Only what is inlined into that
/// function gets the instructions of `isa`, which is why so much here is `#[inline(always)]`.
#[rustfmt::skip]
macro_rules! hot {
    ($isa:expr, $work:expr) => { $crate::kernel::isa::Isa::run($isa, #[inline(always)] || $work) };
}

/// `Vec::push`, with its growing marked as rare, so that the loop round it keeps its registers.
#[inline(always)]
pub fn push<T>(list: &mut Vec<T>, item: T) {
    #[cold]
    #[inline(never)]
    fn grow<T>(list: &mut Vec<T>) {
        list.reserve(1);
    }
    while list.len() == list.capacity() {
        grow(list);
    }
    list.push(item);
}

/// Implements an operator for a type that wraps its bits.
macro_rules! operator {
    ($quad:ident, $trait:ident::$method:ident, |$a:ident $(, $b:ident: $type:ty)?| $result:expr) => {
        impl std::ops::$trait$(<$type>)? for $quad {
            type Output = $quad;

            #[inline(always)]
            fn $method(self $(, $b: $type)?) -> $quad {
                let $a = self.0;
                $quad($result)
            }
        }
    };
}

/// What every 64-bit processor has.
#[derive(Clone, Copy)]
pub struct Portable;

#[derive(Clone, Copy)]
pub struct Words([u64; 4]);

impl Isa for Portable {
    type Quad = Words;
    const NAME: &str = "portable";

    #[inline(always)]
    fn load(self, words: &[u64; 4]) -> Words {
        Words(*words)
    }

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn pack(self, text: &[u8], lines: Lines, words: &mut [u64]) -> bool {
        text::pack(text, lines, words)
    }

    fn unpack(self, words: &[u64], lines: Lines, text: &mut [u8]) {
        text::unpack(words, lines, text);
    }
}

impl Quad for Words {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    fn tops(self) -> Words {
        Words(each(|i| super::word::top(self.0[i])))
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        (0..4).fold(0, |bits, i| bits | ((self.0[i] >> 63) as u32) << i)
    }
}

operator!(Words, BitAnd::bitand, |a, b: Words| each(|i| a[i] & b.0[i]));
operator!(Words, BitOr::bitor, |a, b: Words| each(|i| a[i] | b.0[i]));
operator!(Words, BitXor::bitxor, |a, b: Words| each(|i| a[i] ^ b.0[i]));
operator!(Words, Not::not, |a| each(|i| !a[i]));
operator!(Words, Shl::shl, |a, rows: usize| each(|i| a[i] << rows));
operator!(Words, Shr::shr, |a, rows: usize| each(|i| a[i] >> rows));

#[inline(always)]
fn each(word: impl Fn(usize) -> u64) -> [u64; 4] {
    [word(0), word(1), word(2), word(3)]
}
