//! Sorts the minerals of a cave into *groups* that make the same falls in the same turns.
//!
//! All minerals start in one group. When only part of a group falls, that part becomes a new group,
//! which inherits the falls that it has made so far. A mineral is known by the cell in which it
//! starts, since that is where the animation draws it. A *turn* is a throw, counted from 0.

use mineral::{Cave, Cell, Col, Fall, Outcome, Row, Size};
use std::collections::BTreeMap;

/// Minerals that move together for the whole animation, or until they break.
#[derive(Default)]
pub struct Group {
    /// The falls that the group makes, in order.
    pub descents: Vec<Descent>,
    /// The starting cells of the minerals that never break, sorted. `Groups::finish` fills this in.
    pub unbroken: Vec<Cell>,
    /// The minerals that break while they are in this group.
    pub broken: Vec<Broken>,
    /// How many minerals the group has in the cave now.
    in_cave: usize,
}

/// One fall of a group.
#[derive(Clone, Copy)]
pub struct Descent {
    pub turn: usize,
    /// How many rows the group falls.
    pub distance: usize,
    /// The longest distance that anything falls in that turn.
    pub longest: usize,
}

/// A mineral that a stick breaks.
#[derive(Clone, Copy)]
pub struct Broken {
    pub turn: usize,
    pub start: Cell,
}

/// A mineral that is still in the cave.
#[derive(Clone, Copy)]
struct Mineral {
    start: Cell,
    /// An index into `Groups::groups`.
    group: usize,
}

/// A mineral that has been taken out of the cave for a fall.
struct Falling {
    start: Cell,
    lands_in: Cell,
}

/// Follows a game, and keeps track of the group that each mineral is in.
pub struct Groups {
    size: Size,
    groups: Vec<Group>,
    /// What is in each cell of the cave now, row by row from the floor.
    cells: Vec<Option<Mineral>>,
}

impl Groups {
    /// Puts all of the cave's minerals into one group.
    pub fn new(cave: &Cave) -> Groups {
        let size = cave.size();
        let everything = Group { in_cave: cave.minerals(), ..Group::default() };
        let cells = vec![None; size.rows * size.cols];
        let mut groups = Groups { size, groups: vec![everything], cells };
        for col in (0..size.cols).map(Col) {
            for start in cave.column(col).minerals().map(|row| (row, col)) {
                *groups.cell(start) = Some(Mineral { start, group: 0 });
            }
        }
        groups
    }

    /// Records what the throw in this turn did.
    pub fn follow(&mut self, turn: usize, outcome: &Outcome) {
        if let Some(col) = outcome.hit {
            let Mineral { start, group } = self.take((outcome.row, col));
            self.groups[group].broken.push(Broken { turn, start });
        }
        // All minerals leave their cells before any lands, since one may land where another was.
        // They are sorted into parts, by their group and by how far they fall.
        let mut parts = BTreeMap::<(usize, usize), Vec<Falling>>::new();
        for fall in &outcome.falls {
            for (row, col) in fall.cells() {
                let Mineral { start, group } = self.take((row, col));
                let lands_in = (Row(row.0 - fall.distance()), col);
                let part = parts.entry((group, fall.distance())).or_default();
                part.push(Falling { start, lands_in });
            }
        }
        let longest = outcome.falls.iter().map(Fall::distance).max().unwrap_or(0);
        for ((group, distance), part) in parts {
            self.land(&part, group, Descent { turn, distance, longest });
        }
    }

    /// The groups, once the last throw has been followed.
    pub fn finish(mut self) -> Vec<Group> {
        for Mineral { start, group } in self.cells.into_iter().flatten() {
            self.groups[group].unbroken.push(start);
        }
        for group in &mut self.groups {
            group.unbroken.sort_unstable();
        }
        self.groups
    }

    /// Puts a part of `old_group` back into the cave. The part stays in that group only if the
    /// group has no other mineral in the cave.
    fn land(&mut self, part: &[Falling], old_group: usize, descent: Descent) {
        let mut group = old_group;
        if self.groups[old_group].in_cave > 0 {
            // Another part of the old group may have landed in this turn. That fall is not shared.
            let mut descents = self.groups[old_group].descents.clone();
            descents.retain(|earlier| earlier.turn < descent.turn);
            group = self.groups.len();
            self.groups.push(Group { descents, ..Group::default() });
        }
        self.groups[group].descents.push(descent);
        self.groups[group].in_cave = part.len();
        for &Falling { start, lands_in } in part {
            *self.cell(lands_in) = Some(Mineral { start, group });
        }
    }

    /// Takes the mineral in this cell out of the cave.
    fn take(&mut self, cell: Cell) -> Mineral {
        let mineral = self.cell(cell).take().expect("the engine reports only cells with mineral");
        self.groups[mineral.group].in_cave -= 1;
        mineral
    }

    fn cell(&mut self, (row, col): Cell) -> &mut Option<Mineral> {
        &mut self.cells[row.0 * self.size.cols + col.0]
    }
}
