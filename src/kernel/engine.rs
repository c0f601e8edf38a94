//! One throw, from the hit to the landing.

use super::aim::Aim;
use super::avalanche;
use super::fall::{distance, land};
use super::grid::{Band, Col, Heading, Patch, Row, Side, Size, Slot};
use super::race::{Race, Sides};
use super::region::Region;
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
            let flood = &mut race.insert(Race::new(size)).floods[0];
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
        self.throw_each(cave, rows, None, |turn, thrown| {
            if thrown.clusters > 1 {
                several.get_or_insert(turn);
            }
        });
        several
    }

    /// Throws at `row`, adds what fell to `log`, and returns the column that was hit.
    pub fn throw(&mut self, cave: &mut [u64], row: Row, log: &mut Vec<Landing>) -> Option<Col> {
        let mut hit = None;
        self.throw_each(cave, &[row], Some(log), |_, thrown| hit = thrown.hit);
        hit
    }

    fn throw_each(
        &mut self,
        cave: &mut [u64],
        rows: &[Row],
        mut log: Option<&mut Vec<Landing>>,
        mut done: impl FnMut(usize, Thrown),
    ) {
        self.isa.run(
            #[inline(always)]
            || {
                for &row in rows {
                    done(self.turn, self.throw_one(cave, row, log.as_deref_mut()));
                    self.turn += 1;
                }
            },
        )
    }

    #[inline(always)]
    fn throw_one(&mut self, cave: &mut [u64], row: Row, log: Option<&mut Vec<Landing>>) -> Thrown {
        let (size, side) = (self.size, Side::of_turn(self.turn));
        let hit = self.aim.first_mineral(cave, row, side);
        if let Some(col) = hit {
            cave[size.index(row.band(), col.slot())] ^= row.bit();
        }
        let clusters = if std::mem::take(&mut self.floating) {
            self.aim = Aim::new(size);
            let race = self.race.get_or_insert_with(|| Race::new(size));
            avalanche::settle(self.isa, &mut race.floods[0], cave, log)
        } else {
            match hit.and_then(|col| sides_of_hit(size, cave, row, col.slot(), side)) {
                Some(sides) => self.drop_loose(cave, &sides, log),
                None => 0,
            }
        };
        Thrown { hit, clusters }
    }

    #[inline(always)]
    fn drop_loose(
        &mut self,
        cave: &mut [u64],
        sides: &Sides,
        mut log: Option<&mut Vec<Landing>>,
    ) -> usize {
        let size = self.size;
        let race = self.race.get_or_insert_with(|| Race::new(size));
        let loose = race.lift_loose(cave, sides);
        let distances = match loose {
            [Some(only), None] => [distance(only, cave), 0],
            [Some(a), Some(b)] => distances_of_pair(a, b, cave),
            _ => [0, 0],
        };
        let mut clusters = 0;
        for (cluster, &distance) in loose.iter().flatten().zip(&distances) {
            land(cluster, distance, cave);
            for band in cluster.bands() {
                let slots = cluster.slots(band);
                let upper = band.0 - distance / 64;
                for band in [upper, upper.saturating_sub(1)] {
                    self.aim.refill(Band(band), slots.start - 1..slots.end - 1);
                }
            }
            if let Some(log) = &mut log {
                log.push(Landing { patches: cluster.patches().collect(), distance });
            }
            clusters += 1;
        }
        race.clear();
        clusters
    }
}

/// Each of two clusters stops on the rest, or on the other once that has stopped.
fn distances_of_pair(a: &Region, b: &Region, rest: &[u64]) -> [usize; 2] {
    let (a_alone, b_alone) = (distance(a, rest), distance(b, rest));
    [a_alone.min(b_alone + distance(a, &b.words)), b_alone.min(a_alone + distance(b, &a.words))]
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
    let ahead = slot.step(heading, 1);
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
