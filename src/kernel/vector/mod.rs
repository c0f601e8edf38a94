//! Chooses the instruction set, once. `--cfg mineral_portable` rules out all but the portable one.
//!
//! ```text
//! x86-64 with AVX2, BMI and LZCNT  -->  Avx2        all of the project's `unsafe`
//! anything else                    -->  Portable    in `isa`
//! ```
//!
//! The two sets are *twins*: the tests check that they give the same results.

use super::isa::Isa;
use super::text::Lines;

#[cfg(all(target_arch = "x86_64", not(mineral_portable)))]
mod avx2;

/// The faster instruction set, if this processor has it.
#[cfg(all(target_arch = "x86_64", not(mineral_portable)))]
pub fn detect() -> Option<impl Isa> {
    avx2::Avx2::detect()
}

/// This build has no faster instruction set.
#[cfg(not(all(target_arch = "x86_64", not(mineral_portable))))]
pub fn detect() -> Option<impl Isa> {
    None::<super::isa::Portable>
}

/// Evaluates `work` with `isa` bound to the best instruction set that the processor has.
macro_rules! with_best {
    (|$isa:ident| $work:expr) => {
        match ($crate::kernel::vector::detect(), $crate::kernel::isa::Portable) {
            (Some($isa), _) => $work,
            (None, $isa) => $work,
        }
    };
}

/// The instructions that the engine uses on this processor: "AVX2" or "portable".
pub fn instructions() -> &'static str {
    fn name<I: Isa>(_: I) -> &'static str {
        I::NAME
    }
    with_best!(|isa| name(isa))
}

/// Does what `text::pack` does, with the best instructions.
pub fn pack(text: &[u8], lines: Lines, words: &mut [u64]) -> bool {
    with_best!(|isa| isa.pack(text, lines, words))
}

/// Does what `text::unpack` does, with the best instructions.
pub fn unpack(words: &[u64], lines: Lines, text: &mut [u8]) {
    with_best!(|isa| isa.unpack(words, lines, text));
}

/// How many bits are set in `words`.
pub fn count_ones(words: &[u64]) -> usize {
    with_best!(|isa| hot!(isa, words.iter().map(|word| word.count_ones() as usize).sum()))
}

#[cfg(test)]
mod tests {
    use super::super::isa::{Portable, Quad};
    use super::super::text;
    use super::*;

    /// What a quad's `words`, `is_empty` and `top_bits` give.
    type Facts = ([u64; 4], bool, u32);

    /// A word that looks random.
    fn scramble(number: usize) -> u64 {
        (number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(number as u32)
    }

    fn every_operation(isa: impl Isa, a: [u64; 4], b: [u64; 4], rows: usize) -> [Facts; 8] {
        let a = isa.load(&a);
        let b = isa.load(&b);
        let quads = [a & b, a | b, a ^ b, a & !a, !a, a << rows, a >> rows, a.tops()];
        quads.map(|quad| (quad.words(), quad.is_empty(), quad.top_bits()))
    }

    /// Where there is no AVX2, these tests have only one twin to look at.
    #[test]
    fn the_twins_agree_on_quads() {
        for round in 0..1000 {
            let a = [0, 1, 2, 3].map(|word| scramble(round + word) * (round as u64 >> word & 1));
            let b = [4, 5, 6, 7].map(|word| scramble(round + word));
            let best = with_best!(|isa| every_operation(isa, a, b, round % 64));
            assert_eq!(best, every_operation(Portable, a, b, round % 64));
        }
    }

    #[test]
    fn the_twins_put_every_cell_in_its_place() {
        for (cols, count) in (1..=70).flat_map(|cols| (1..=64).map(move |count| (cols, count))) {
            let words: Vec<u64> =
                (0..cols).map(|col| scramble(col + count) >> (64 - count)).collect();
            let cells = |bit| words.iter().map(move |word| b".x"[(word >> bit & 1) as usize]);
            let text: Vec<u8> =
                (0..count).rev().flat_map(|bit| cells(bit).chain(*b"\r\n")).collect();
            let lines = Lines { count, pitch: cols + 2 };
            for pack in [pack, text::pack] {
                let mut read = vec![!0; cols];
                assert!(pack(&text, lines, &mut read));
                assert_eq!(read, words);
            }
            for unpack in [unpack, text::unpack] {
                let mut drawn: Vec<u8> = text.iter().map(|&byte| byte.min(b' ')).collect();
                unpack(&words, lines, &mut drawn);
                assert_eq!(drawn, text);
            }
        }
    }

    #[test]
    fn the_twins_refuse_every_stray_byte_in_every_place() {
        for cols in [3, 41] {
            let lines = Lines { count: 9, pitch: cols };
            for (at, byte) in (0..9 * cols).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
                let mut text = vec![b".x"[at % 2]; 9 * cols];
                text[at] = byte;
                for pack in [pack, text::pack] {
                    assert_eq!(pack(&text, lines, &mut vec![0; cols]), b".x".contains(&byte));
                }
            }
        }
    }
}
