//! The game cell by cell, with a setting for each rule that learners get wrong.

use mineral::{Cave, Col, Row, Side, Size};

pub type Cell = (Row, Col);

/// The default is the true game, where one cluster falls at a time.
#[derive(Clone, Copy, Default)]
pub struct Model {
    pub feet: Feet,
    pub trigger: Trigger,
    pub falls_one_row: bool,
    pub corners_join: bool,
    pub miss_keeps_turn: bool,
    pub right_first: bool,
    pub heights_from_top: bool,
}

/// Which cells of a cluster can stop its fall.
#[derive(Clone, Copy, Default)]
pub enum Feet {
    #[default]
    All,
    LowestOfEachColumn,
    BottomRow,
}

/// When a loose cluster is noticed.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Trigger {
    #[default]
    AnyHit,
    TwoNeighbours,
    StraightAbove,
}

impl Model {
    /// The cave after each throw.
    pub fn play<'a>(self, cave: &Cave, throws: &'a [Row]) -> impl Iterator<Item = Cave> + 'a {
        let (mut cave, mut turn) = (cave.clone(), usize::from(self.right_first));
        throws.iter().map(move |&row| {
            let row = if self.heights_from_top { Row(cave.size().rows - 1 - row.0) } else { row };
            let hit = first_mineral(&cave, row, [Side::Left, Side::Right][turn % 2]);
            turn += usize::from(hit.is_some() || !self.miss_keeps_turn);
            if let Some(col) = hit {
                cave.set(row, col, false);
                self.drop_loose(&mut cave, (row, col));
            }
            cave.clone()
        })
    }

    fn drop_loose(self, cave: &mut Cave, hit: Cell) {
        let noticed = |cluster: &Vec<Cell>| match self.trigger {
            Trigger::AnyHit => true,
            Trigger::TwoNeighbours => neighbours(cave, hit, false).count() >= 2,
            Trigger::StraightAbove => cluster.contains(&(Row(hit.0.0 + 1), hit.1)),
        };
        let floats = |cluster: &Vec<Cell>| cluster.iter().all(|cell| cell.0 > Row(0));
        let Some(loose) =
            clusters(cave, self.corners_join).into_iter().filter(floats).find(noticed)
        else {
            return;
        };
        let mut lowest = vec![Row(usize::MAX); cave.size().cols];
        for &(row, col) in &loose {
            cave.set(row, col, false);
            lowest[col.0] = lowest[col.0].min(row);
        }
        let bottom = lowest.iter().copied().min();
        let feet = loose.iter().filter(|&&(row, col)| match self.feet {
            Feet::All => true,
            Feet::LowestOfEachColumn => row == lowest[col.0],
            Feet::BottomRow => Some(row) == bottom,
        });
        let gap =
            |&(row, col): &Cell| (0..row.0).rev().take_while(|&y| !cave.get(Row(y), col)).count();
        let distance =
            feet.map(gap).fold(if self.falls_one_row { 1 } else { usize::MAX }, usize::min);
        loose.iter().for_each(|&(row, col)| cave.set(Row(row.0 - distance), col, true));
    }
}

pub fn first_mineral(cave: &Cave, row: Row, side: Side) -> Option<Col> {
    let mut minerals = (0..cave.size().cols).map(Col).filter(|&col| cave.get(row, col));
    if side == Side::Left { minerals.next() } else { minerals.next_back() }
}

/// In reading order.
pub fn cells(Size { rows, cols }: Size) -> impl Iterator<Item = Cell> {
    (0..rows).rev().flat_map(move |row| (0..cols).map(move |col| (Row(row), Col(col))))
}

fn neighbours(cave: &Cave, (row, col): Cell, corners: bool) -> impl Iterator<Item = Cell> {
    let ways = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let step = move |(up, right)| {
        (Row(row.0.wrapping_add_signed(up)), Col(col.0.wrapping_add_signed(right)))
    };
    ways.into_iter()
        .take(if corners { 8 } else { 4 })
        .map(step)
        .filter(|&(row, col)| cave.get(row, col))
}

pub fn clusters(cave: &Cave, corners_join: bool) -> Vec<Vec<Cell>> {
    let (mut unseen, mut clusters) = (cave.clone(), vec![]);
    for start in cells(cave.size()) {
        let (mut cluster, mut reached) = (vec![], vec![start]);
        while let Some((row, col)) = reached.pop() {
            if unseen.get(row, col) {
                unseen.set(row, col, false);
                cluster.push((row, col));
                reached.extend(neighbours(&unseen, (row, col), corners_join));
            }
        }
        clusters.extend((!cluster.is_empty()).then_some(cluster));
    }
    clusters
}

#[test]
fn with_no_mistake_it_is_the_true_game() {
    for seed in 0..200 {
        let request = mineral::generate::Request::new(mineral::Rules::P18500).rows(12).cols(9);
        let puzzle = request.generate(seed).unwrap();
        assert_eq!(
            Model::default().play(puzzle.cave(), puzzle.throws()).last(),
            Some(puzzle.answer())
        );
    }
}
