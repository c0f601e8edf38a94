//! Which case `stress` tries when.

use crate::generate::{Request, Shape, suite};
use crate::{Puzzle, Rules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use std::iter::once_with;

/// The first cases are all small, and grow slowly.
const WARM_UP: usize = 32;
/// It ends with falls that chance seldom makes in a small cave, and that are slow to shrink from a
/// large one: further than a gap within the cluster, and into the place beside the hit.
const RARE: [&str; 2] = ["5 3  xx. x.. xx. .xx ..x  1  2", "4 2  xx .x xx x.  1  2"];

/// Case `number` of a run: a function of these three and nothing else.
///
/// After the warm-up, six kinds take turns, so that even a slow program soon meets the limits.
pub fn case(rules: Rules, seed: u64, number: usize) -> Puzzle {
    if let Some(rare) =
        WARM_UP.checked_sub(number.saturating_add(1)).and_then(|left| RARE.get(left))
    {
        return rare.parse().expect("it is well formed");
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ (number as u64).rotate_right(24));
    let seed = random.next_u64();
    let mut up_to = |most: usize| 1 + (random.next_u64() % most as u64) as usize;
    let (round, kind) = (number / 6, number % 6);
    let small = if number < WARM_UP { 2 + number / 6 } else { 9 };

    let request = Request::new(rules);
    let limit = request.limit();
    let sized =
        |rows: usize, cols: usize, throws: usize| request.rows(rows).cols(cols).throws(throws);
    let in_turn = Some(Shape::ALL[round % Shape::ALL.len()]);
    let (request, shape) = match kind {
        _ if number < WARM_UP => (sized(up_to(small), up_to(small), up_to(small)), None),
        0 | 1 => (sized(1 + up_to(small), up_to(small), up_to(2 * small)), None),
        2 => (request, None),
        3 => (sized(limit, limit, limit), in_turn),
        // Later throws can repair a mistake, so the limits are also met with the opening alone.
        4 => (sized(limit, limit, up_to(2)), in_turn),
        _ => {
            let (thin, throws) = (1 + up_to(4), if up_to(2) == 1 { limit } else { up_to(8) });
            let (rows, cols) = [(limit, thin), (thin, limit), (thin, up_to(8))][round % 3];
            (sized(rows, cols, throws), in_turn)
        }
    };
    // If the rules or the size forbid this round's shape, any other will do.
    let generated = request.shape(shape).generate(seed).or_else(|_| request.generate(seed));
    generated.expect("some shape fits every size within the rules")
}

/// What a unit test can afford without optimisation: many small cases, and then the suite.
pub fn test_cases(rules: Rules) -> impl Iterator<Item = Puzzle> {
    let small = (0..3000).filter(|number| number % 6 < 2).map(move |number| case(rules, 1, number));
    small.chain(once_with(move || suite(rules)).flatten().map(|(_, puzzle)| puzzle))
}

/// A few fixed cases at the limits, which a short search may not have come to.
pub fn limit_cases(rules: Rules) -> Vec<Puzzle> {
    use Shape::*;
    let request = Request::new(rules);
    let most = request.limit();
    let cases = [
        (Solid, 1, most, most),
        (Solid, most, 1, most),
        (Cliff, most, 2, 1),
        (Pillars, most, most, 1),
        (Block, most, most, 1),
        (Solid, most, most, most),
        (Porous, most, most, most),
        (Snake, most, most, most),
        (Hooks, most, most, most),
    ];
    // A shape that the rules forbid is refused, and left out.
    let generate = |(shape, rows, cols, throws)| {
        request.shape(shape).rows(rows).cols(cols).throws(throws).generate(1).ok()
    };
    cases.into_iter().filter_map(generate).collect()
}
