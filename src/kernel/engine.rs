//! One throw, from the hit to the landing.

use super::aim::Aim;
use super::avalanche;
use super::fall::{distance, land};
use super::grid::{Col, Heading, Patch, Row, Side, Size, Slot};
use super::race::{Loose, Race, Sides};
use super::vector::Isa;

/// A cluster where it was before it fell, and how far it fell.
pub struct Landing {
    pub patches: Vec<Patch>,
    pub distance: usize,
}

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
            if let Some(sides) = sides_of_hit(size, cave, row, slot, side) {
                clusters = self.drop_loose(cave, &sides, log);
            }
        }
        Thrown { hit: hit.map(Slot::col), clusters }
    }

    fn drop_loose(
        &mut self,
        cave: &mut [u64],
        sides: &Sides,
        mut log: Option<&mut Vec<Landing>>,
    ) -> usize {
        let (isa, size, aim) = (self.isa, self.size, &mut self.aim);
        let race = self.race.get_or_insert_with(|| Race::new(isa, size));
        let loose = race.find_loose(cave, sides);
        let clusters = isa.run(
            #[inline(always)]
            || {
                let (first, second) = match loose {
                    Loose::Nothing => return 0,
                    Loose::Lifted(first, second) => (first, second),
                    Loose::Traced(side) => {
                        let distance = race.skyline.distance(sides.seeds[side].slot, cave);
                        if distance < 64 {
                            if let Some(log) = &mut log {
                                log.push(Landing { patches: race.skyline.patches(cave), distance });
                            }
                            race.skyline.sink(distance, cave, aim);
                            return 1;
                        }
                        race.lift_traced(cave, side);
                        (side, None)
                    }
                };
                let floods = &mut race.floods;
                let loose = [Some(first), second];
                let mut distances = [0; 3];
                for &side in loose.iter().flatten() {
                    distances[side] = distance(&floods[side].reached, sides.seeds[side], cave);
                }
                // Each of two clusters may also stop on the other, once that has stopped.
                if let Some(second) = second {
                    for (upper, lower) in [(first, second), (second, first)] {
                        let gap = distance(
                            &floods[upper].reached,
                            sides.seeds[upper],
                            &floods[lower].reached.words,
                        );
                        distances[upper] = distances[upper].min(distances[lower] + gap);
                    }
                }
                for &side in loose.iter().flatten() {
                    let (cluster, distance) = (&mut floods[side].reached, distances[side]);
                    if let Some(log) = &mut log {
                        log.push(Landing { patches: cluster.patches().collect(), distance });
                    }
                    land(cluster, distance, cave, aim);
                }
                loose.iter().flatten().count()
            },
        );
        race.clear();
        clusters
    }
}

/// The sides of a hit, unless there is only one, which means that nothing came loose.
/// The stick came through air, so five cells decide; the corners only join their neighbours.
///
/// ```text
///        U c         x x        x .        x .
///   -->  * A         * x        * x        * x
///        D d         x x        x x        x .
///                  one side    U, A+D     U, A, D
/// ```
#[inline(always)]
fn sides_of_hit(size: Size, cave: &[u64], row: Row, slot: Slot, side: Side) -> Option<Sides> {
    let heading = if side == Side::Left { Heading::East } else { Heading::West };
    let ahead = slot.step(heading);
    let (own, next) = (three_rows(size, cave, row, slot), three_rows(size, cave, row, ahead));
    let joined = if next & 0b010 != 0 { own & next } else { 0 };
    let (up, down) = (own & !joined & 0b100 != 0, own & 0b001 != 0);
    let forward = next & 0b010 != 0 && joined & 0b001 == 0;
    if usize::from(up) + usize::from(forward) + usize::from(down) < 2 {
        return None;
    }

    let on_floor = row == Row(0);
    let mut sides = Sides { seeds: [Patch::cell(row, slot); 3], count: 0, on_floor, heading };
    let candidates = [
        (up, Row(row.0 + 1), slot),
        (forward, row, ahead),
        (down && !on_floor, Row(row.0.wrapping_sub(1)), slot),
    ];
    for (present, row, slot) in candidates {
        sides.seeds[sides.count] = Patch::cell(row, slot);
        sides.count += usize::from(present);
    }
    Some(sides)
}

/// The cells above, at and below `row` as bits 2, 1 and 0. The floor counts as mineral.
#[inline(always)]
fn three_rows(size: Size, cave: &[u64], row: Row, slot: Slot) -> u64 {
    let (at, stride) = (size.index(row.band(), slot), size.stride());
    0b111
        & match row.0 % 64 {
            0 => cave[at] << 1 | at.checked_sub(stride).map_or(1, |below| cave[below] >> 63),
            63 => cave[at] >> 62 | cave.get(at + stride).map_or(0, |above| above << 2),
            bit => cave[at] >> (bit - 1),
        }
}
