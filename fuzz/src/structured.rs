//! Turns the fuzzer's bytes into a cave of bars, stairs and noise, with throws at its mineral.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use mineral::{Cave, Col, Puzzle, Row, Size};

/// Any bytes give a puzzle. Sides reach 200, so past two edges of words.
pub fn puzzle(bytes: &mut Unstructured) -> Result<Puzzle> {
    let size = Size { rows: bytes.int_in_range(2..=200)?, cols: bytes.int_in_range(1..=200)? };
    let mut cave = Cave::from_fn(size, |_, _| false).expect("the size is allowed");
    let (keep_floating, throws) = (bytes.ratio(1, 8)?, bytes.int_in_range(1..=24)?);
    let picks = bytes.bytes(throws.min(bytes.len()))?;

    // A pen that starts on the floor, and mostly stays down, keeps most of the drawing connected.
    let (mut y, mut x) = (0, bytes.int_in_range(0..=size.cols - 1)?);
    let mut drawn_rows = vec![0];
    let mut stroke = (0b0000_0010, bytes.int_in_range(2..=size.rows)?);
    loop {
        let (kind, length): (u8, usize) = stroke;
        let (dy, dx) = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
            [usize::from(kind & 7)];
        for step in 0..length {
            // A stair moves one way at a time, so that its cells share sides.
            let (dy, dx) = if dy == 0 || dx == 0 { (dy, dx) } else { [(dy, 0), (0, dx)][step % 2] };
            match kind >> 3 & 7 {
                0..=4 => cave.set(Row(y), Col(x), true),
                5 => speckle(&mut cave, y, x, kind),
                6 => cave.set(Row(y), Col(x), false),
                _ => {}
            }
            y = y.saturating_add_signed(dy).clamp(1, size.rows - 1);
            x = x.saturating_add_signed(dx).min(size.cols - 1);
        }
        drawn_rows.push(y);
        if bytes.is_empty() {
            break;
        }
        let kind = bytes.arbitrary()?;
        stroke = (
            kind,
            1 + usize::from(bytes.arbitrary::<u8>()?) % if kind & 0x40 == 0 { 8 } else { 200 },
        );
    }

    if !keep_floating {
        cave = cave.without_floating();
    }
    let aimed = picks.iter().map(|&pick| {
        let near = drawn_rows[usize::from(pick >> 2) % drawn_rows.len()];
        Row(near.saturating_sub(usize::from(pick & 3)))
    });
    Ok(Puzzle::new(cave, aimed.chain([Row(0)]).collect()).expect("the throws are within the cave"))
}

/// A patch of noise above the pen.
fn speckle(cave: &mut Cave, y: usize, x: usize, salt: u8) {
    let noise =
        ((y * 200 + x + usize::from(salt)) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    for above in 0..12.min(cave.size().rows - y) {
        cave.set(Row(y + above), Col(x), above == 0 || noise >> (2 * above) & 3 != 0);
    }
}
