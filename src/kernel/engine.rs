//! One throw, from the hit to the landing.

use super::aim::Aim;
use super::avalanche;
use super::fall::{self, Landing};
use super::grid::{Col, Row, Side, Size, Slot};
use super::race::{Loose, Race};
use super::sides::Sides;
use super::vector::Isa;

/// What a throw did, in brief.
pub struct Thrown {
    pub hit: Option<Col>,
    pub clusters: usize,
}

/// Plays on words that the caller owns. They must not change between calls.
#[derive(Clone)]
pub struct Engine {
    size: Size,
    isa: Isa,
    turn: usize,
    floating: bool,
    aim: Aim,
    /// Made when first needed: many caves are played without a single flood.
    race: Option<Race>,
}

impl Engine {
    pub fn new(isa: Isa, size: Size, cave: &[u64]) -> Engine {
        let (mut race, mut floating) = (None, false);
        if !avalanche::plainly_stands(size, cave) {
            let flood = &mut race.insert(Race::new(isa, size)).floods[0];
            floating = avalanche::flood_ground(isa, flood, cave);
            flood.clear();
        }
        Engine { size, isa, turn: 0, floating, aim: Aim::new(size), race }
    }

    /// Whether mineral is drawn floating and has yet to fall.
    pub fn floating(&self) -> bool {
        self.floating
    }

    /// How many sticks have been thrown.
    pub fn turn(&self) -> usize {
        self.turn
    }

    /// Throws at each of `rows`. Returns the first turn that dropped several clusters.
    pub fn play(&mut self, cave: &mut [u64], rows: &[Row]) -> Option<usize> {
        let mut several = None;
        self.isa.run(
            #[inline(always)]
            || {
                for &row in rows {
                    if self.throw(cave, row, None).clusters > 1 {
                        several.get_or_insert(self.turn - 1);
                    }
                }
            },
        );
        several
    }

    /// Throws at `row`, and adds what fell to `log`.
    #[inline(always)]
    pub fn throw(&mut self, cave: &mut [u64], row: Row, log: Option<&mut Vec<Landing>>) -> Thrown {
        let (isa, size, side) = (self.isa, self.size, Side::of_turn(self.turn));
        self.turn += 1;
        let hit = self.aim.first_mineral(cave, row, side);
        if let Some(slot) = hit {
            cave[size.index(row.band(), slot)] ^= row.bit();
        }
        let mut clusters = 0;
        if self.floating {
            (self.floating, self.aim) = (false, Aim::new(size));
            let race = self.race.get_or_insert_with(|| Race::new(isa, size));
            clusters = avalanche::settle(isa, &mut race.floods[0], cave, log);
        } else if let Some(slot) = hit {
            if let Some(sides) = Sides::of_hit(size, cave, row, slot, side) {
                let race = self.race.get_or_insert_with(|| Race::new(isa, size));
                clusters = drop_loose(isa, race, &sides, cave, &mut self.aim, log);
            }
        }
        Thrown { hit: hit.map(Slot::col), clusters }
    }
}

/// Finds what came loose, lets it fall, and returns how many clusters that was.
fn drop_loose(
    isa: Isa,
    race: &mut Race,
    sides: &Sides,
    cave: &mut [u64],
    aim: &mut Aim,
    mut log: Option<&mut Vec<Landing>>,
) -> usize {
    let mut loose = race.find_loose(cave, sides);
    let clusters = isa.run(
        #[inline(always)]
        || {
            if let Loose { sides: [Some(side), None], traced: true } = loose {
                let distance = race.skyline.distance(sides.seeds[side].slot, cave);
                if distance < 64 {
                    if let Some(log) = log {
                        log.push(Landing { patches: race.skyline.patches(cave), distance });
                    }
                    race.skyline.sink(distance, cave, aim);
                    return 1;
                }
            }
            race.lift_traced(cave, &mut loose);
            let lifted = loose.sides;
            let distances = distances(race, sides, lifted, cave);
            for &side in lifted.iter().flatten() {
                let (cluster, distance) = (&mut race.floods[side].reached, distances[side]);
                if let Some(log) = &mut log {
                    log.push(Landing { patches: cluster.patches().collect(), distance });
                }
                fall::land(cluster, distance, cave, aim);
            }
            lifted.iter().flatten().count()
        },
    );
    race.clear();
    clusters
}

/// How far each lifted side falls: onto the rest, or onto the other once that has stopped.
#[inline(always)]
fn distances(race: &Race, sides: &Sides, lifted: [Option<usize>; 2], rest: &[u64]) -> [usize; 3] {
    let cluster = |side: usize| &race.floods[side].reached;
    let mut distances = [0; 3];
    for &side in lifted.iter().flatten() {
        distances[side] = fall::distance(cluster(side), sides.seeds[side], rest);
    }
    if let [Some(a), Some(b)] = lifted {
        for (upper, lower) in [(a, b), (b, a)] {
            let gap = fall::distance(cluster(upper), sides.seeds[upper], &cluster(lower).words);
            distances[upper] = distances[upper].min(distances[lower] + gap);
        }
    }
    distances
}
