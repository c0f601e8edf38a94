//! Sorts minerals into groups that make the same falls.

use mineral::{Cave, Cell, Col, Outcome, Row};
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Copy)]
pub struct Descent {
    pub turn: usize,
    pub distance: usize,
    /// The longest fall in that turn.
    pub furthest: usize,
}

/// Its minerals are given by where they start.
#[derive(Default)]
pub struct Group {
    pub descents: Vec<Descent>,
    /// Sorted, and filled in only at the end.
    pub whole: Vec<Cell>,
    /// Each with the turn in which it breaks.
    pub broken: Vec<(usize, Cell)>,
    /// How many of its minerals are not yet broken.
    left: usize,
}

struct Mineral {
    start: Cell,
    group: usize,
}

pub struct Groups {
    groups: Vec<Group>,
    /// By where they are now.
    minerals: HashMap<Cell, Mineral>,
}

impl Groups {
    pub fn new(cave: &Cave) -> Groups {
        let cols = (0..cave.size().cols).map(Col);
        let cells = cols.flat_map(|col| cave.column(col).minerals().map(move |row| (row, col)));
        Groups {
            groups: vec![Group { left: cave.minerals(), ..Group::default() }],
            minerals: cells.map(|start| (start, Mineral { start, group: 0 })).collect(),
        }
    }

    pub fn follow(&mut self, turn: usize, outcome: &Outcome) {
        if let Some(col) = outcome.hit {
            let Mineral { start, group } = self.take((outcome.row, col));
            self.groups[group].broken.push((turn, start));
        }
        // All leave their cells before any lands, since one may land where another was.
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for fall in &outcome.falls {
            for (row, col) in fall.cells() {
                let Mineral { start, group } = self.take((row, col));
                let lands = (Row(row.0 - fall.distance()), col);
                parts.entry((group, fall.distance())).or_default().push((lands, start));
            }
        }
        let furthest = outcome.falls.iter().map(|fall| fall.distance()).fold(1, usize::max);
        for ((mut group, distance), part) in parts {
            // A group that falls whole goes on. A part of one starts another with the same past.
            if self.groups[group].left > 0 {
                let past = self.groups[group].descents.iter().filter(|descent| descent.turn < turn);
                self.groups.push(Group { descents: past.copied().collect(), ..Group::default() });
                group = self.groups.len() - 1;
            }
            self.groups[group].descents.push(Descent { turn, distance, furthest });
            self.groups[group].left = part.len();
            let landed = part.into_iter().map(|(cell, start)| (cell, Mineral { start, group }));
            self.minerals.extend(landed);
        }
    }

    pub fn finish(mut self) -> Vec<Group> {
        for Mineral { start, group } in self.minerals.into_values() {
            self.groups[group].whole.push(start);
        }
        self.groups.iter_mut().for_each(|group| group.whole.sort_unstable());
        self.groups
    }

    fn take(&mut self, cell: Cell) -> Mineral {
        let mineral = self.minerals.remove(&cell).expect("the engine reports minerals");
        self.groups[mineral.group].left -= 1;
        mineral
    }
}
