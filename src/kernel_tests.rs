//! The vector path against its portable twin, and the fill. These stand outside the kernel to stay
//! out of the bundle.

use crate::generate::Request;
use crate::kernel::hot::Hot;
use crate::kernel::text::Lines;
use crate::kernel::vector::Isa;
use crate::kernel::word::fill;
use crate::{Game, Rules};

fn both() -> [Isa; 2] {
    [Isa::PORTABLE, Isa::detect()]
}

#[test]
fn both_paths_put_every_cell_in_its_place() {
    for (cols, count) in (1..=70).flat_map(|cols| (1..=64).map(move |count| (cols, count))) {
        let scramble = |col: u64| {
            (col + count as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(col as u32)
        };
        let words: Vec<u64> = (0..cols as u64).map(|col| scramble(col) >> (64 - count)).collect();
        let line =
            |bit| words.iter().map(move |word| b".x"[(word >> bit & 1) as usize]).chain(*b"\r\n");
        let text: Vec<u8> = (0..count).rev().flat_map(line).collect();
        let lines = Lines { count, pitch: cols + 2 };
        for isa in both() {
            let mut read = vec![!0; cols];
            assert!(isa.pack(&text, lines, &mut read));
            assert_eq!(read, words, "{isa:?}");
            let mut drawn: Vec<u8> =
                text.iter().map(|&byte| if byte < b' ' { byte } else { b'?' }).collect();
            isa.unpack(&words, lines, &mut drawn);
            assert_eq!(drawn, text, "{isa:?}");
        }
    }
}

#[test]
fn both_paths_refuse_every_stray_byte_in_every_place() {
    for cols in [3, 41] {
        let lines = Lines { count: 9, pitch: cols };
        for (at, byte) in (0..9 * cols).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
            let mut text = vec![b".x"[at % 2]; 9 * cols];
            text[at] = byte;
            for isa in both() {
                assert_eq!(isa.pack(&text, lines, &mut vec![0; cols]), b".x".contains(&byte));
            }
        }
    }
}

#[test]
fn both_paths_play_alike() {
    for seed in 0..300 {
        let puzzle = Request::new(Rules::Free).generate(seed).unwrap();
        let [portable, vector] = both().map(|isa| {
            let hot = Hot { isa, switches: Default::default() };
            let mut game = Game::start(puzzle.cave().clone(), hot);
            game.throw_all(puzzle.throws());
            game.into_cave()
        });
        assert!(portable == vector, "the paths differ on\n{puzzle}");
    }
}

#[test]
fn a_run_of_any_length_is_filled_from_any_of_its_cells() {
    for (foot, top) in (0..64).flat_map(|foot| (foot..64).map(move |top| (foot, top))) {
        let run = u64::MAX << foot & u64::MAX >> (63 - top);
        let open = run | !(run << 1 | run >> 1);
        assert!((foot..=top).all(|seed| fill(1 << seed, open) == run), "{run:b}");
    }
}
