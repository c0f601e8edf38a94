//! What the engine needs from an instruction set (an *ISA*), and the portable set that every
//! processor has. The AVX2 set is in `vector`.
//!
//! A loop that treats all columns alike is written once, over a *quad* of four words.
//!
//! ```text
//! a band   [ . . . . ][ . . . . ][ . . . . ][ . . . . ]      one AVX2 register each
//! ```

use super::text::{self, Lines};
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// An instruction set. Holding a value of the type is proof that the processor has it.
pub trait Isa: Copy {
    type Quad: Quad;
    const NAME: &str;

    fn load(self, words: &[u64; 4]) -> Self::Quad;

    /// Calls `work` in a function of its own, which is compiled for these instructions.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// Does what `text::pack` does.
    fn pack(self, text: &[u8], lines: Lines, words: &mut [u64]) -> bool;

    /// Does what `text::unpack` does.
    fn unpack(self, words: &[u64], lines: Lines, text: &mut [u8]);
}

/// Four words, in a vector register if there is one. Each operator works on each word alone.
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

    /// Four bits: the highest row of each word, with that of the first word at bit 0.
    fn top_bits(self) -> u32;
}

/// Runs a hot loop in a function of its own, where it has all of the registers to itself. Only code
/// that is inlined into that function is compiled with the instructions of `isa`. That is why so
/// much of the kernel is `#[inline(always)]`.
#[rustfmt::skip]
macro_rules! hot {
    ($isa:expr, $work:expr) => { $crate::kernel::isa::Isa::run($isa, #[inline(always)] || $work) };
}

/// Does what `Vec::push` does, but marks growing as rare, so that a loop that pushes can keep its
/// values in registers.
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

/// The instructions that every 64-bit processor has.
#[derive(Clone, Copy)]
pub struct Portable;

/// The portable quad: a plain array.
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

/// The four words that `word` gives for the indices 0 to 3.
#[inline(always)]
fn each(word: impl Fn(usize) -> u64) -> [u64; 4] {
    [word(0), word(1), word(2), word(3)]
}
