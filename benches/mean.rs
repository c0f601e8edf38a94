//! Prints the one number by which to judge a change to the bitset engine: its time for one input,
//! as a geometric mean over all the shapes.
//!
//! The inputs and the method are those of `mineral bench`. But only the bitset engine is timed, so
//! it has far more rounds, and its least times are steadier. This benchmark needs neither the
//! command nor criterion, so it is also the quickest to link:
//!
//! ```sh
//! cargo bench --no-default-features --features bench --bench mean
//! ```

mod mode;

use mineral::generate::Shape;
use mineral::internals::bench::{BITSET, Measurement, Workload, geometric_mean};
use mineral::internals::engine::instructions;
use mode::Mode;

/// The rows, columns and throws of every input.
const SIDE: usize = 100;
/// A round runs every input once. The count is fixed, not the time, because a least time goes on
/// falling a little with more rounds, and a busy machine would have fewer of them.
const ROUNDS: usize = 300;

fn main() {
    let rounds = match Mode::of("mean") {
        Mode::Measure => ROUNDS,
        Mode::Test => 1,
        Mode::Skip => return,
    };
    let mut measurements = vec![];
    for &shape in Shape::ALL {
        let puzzles = Workload::square(shape, SIDE).puzzles().unwrap();
        measurements.push(Measurement::new(BITSET, &puzzles));
    }
    for _ in 0..rounds {
        for measurement in &mut measurements {
            measurement.run_round();
        }
    }

    let microseconds = measurements.iter().map(|measurement| measurement.timing.seconds() * 1e6);
    for (shape, time) in Shape::ALL.iter().zip(microseconds.clone()) {
        println!("{shape:14} {time:7.2} µs");
    }
    println!(
        "geometric mean {:7.2} µs on the {} path",
        geometric_mean(microseconds),
        instructions()
    );
}
