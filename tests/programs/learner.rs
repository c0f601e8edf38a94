//! A textbook solution with a switch for each mistake that learners make: `learner MISTAKE`.
//! With `none` it is right under every set of rules but `free`.

use std::io::Read;

const MISTAKES: &str = "none lone-floor-cell only-if-split only-above full-height-vanishes
rows-cols-mixed stale-marks miss-keeps-turn corners-join lowest-cell last-row last-column
last-throw longest-fall heaviest many-clusters most-clusters hangs floods bottom-row
one-row three-rows right-first always-right heights-from-top never-falls loses-last-column
cells-fall-alone self-block overwrite falls-twice";

type Cell = (usize, usize);

fn main() {
    let mistake = std::env::args().nth(1).unwrap_or_default();
    if !MISTAKES.split_whitespace().any(|known| known == mistake) {
        eprintln!("usage: learner MISTAKE, which is one of:\n{MISTAKES}");
        std::process::exit(2);
    }
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    print!("{}", solve(&input, &mistake));
}

/// Text to text, for tests that start no process.
pub fn solve(input: &str, mistake: &str) -> String {
    let has = |name: &str| mistake == name;
    let words: Vec<&str> = input.split_whitespace().collect();
    let (rows, cols): Cell = (words[0].parse().unwrap(), words[1].parse().unwrap());
    let row = |line: &&str| line.bytes().map(|cell| cell == b'x').collect();
    let mut cave: Vec<Vec<bool>> = words[2..rows + 2].iter().rev().map(row).collect();
    let throws = words[rows + 3..].iter().map(|height| height.parse::<usize>().unwrap() - 1);

    let width = if has("rows-cols-mixed") { cols.min(rows) } else { cols };
    let mut stale = vec![vec![false; cols]; rows];
    let mut turn = 0;
    for (number, y) in (1..).zip(throws) {
        if has("last-throw") && number == 100 || has("last-row") && y == 99 {
            continue;
        }
        let y = if has("heights-from-top") { rows - 1 - y } else { y };
        let reach = if has("last-column") { cols.min(99) } else { cols };
        let mut minerals = (0..reach).filter(|&x| cave[y][x]);
        let from_left = (turn % 2 == 0) != has("right-first") && !has("always-right");
        let hit = if from_left { minerals.next() } else { minerals.next_back() };
        turn += usize::from(hit.is_some() || !has("miss-keeps-turn"));
        let Some(x) = hit else { continue };
        cave[y][x] = false;
        let touching = around((y, x), rows, cols, false).filter(|&(y, x)| cave[y][x]).count();
        if has("only-if-split") && touching < 2 || has("never-falls") {
            continue;
        }

        if has("falls-twice") {
            let mut seen = vec![vec![false; cols]; rows];
            for start in (0..rows).rev().flat_map(|y| (0..cols).map(move |x| (y, x))) {
                let cluster = search(&cave, &mut seen, start, false).unwrap_or_default();
                lower(&mut cave, &cluster);
            }
            continue;
        }

        let mut seen =
            if has("stale-marks") { stale.clone() } else { vec![vec![false; cols]; rows] };
        let mut clusters = vec![];
        for start in (0..rows).flat_map(|y| (0..width).map(move |x| (y, x))) {
            clusters.extend(search(&cave, &mut seen, start, has("corners-join")));
        }
        assert!(!has("many-clusters") || clusters.len() <= 32, "no room for another cluster");
        assert!(!has("most-clusters") || clusters.len() <= 50, "no room for another cluster");
        let lone = |cluster: &Vec<Cell>| has("lone-floor-cell") && cluster.len() == 1;
        let floats = |cluster: &&Vec<Cell>| cluster.iter().all(|&(y, _)| y > 0);
        let Some(loose) = clusters.iter().find(floats) else { continue };
        if has("only-above") && loose.iter().all(|&cell| cell != (y + 1, x)) {
            continue;
        }
        let mut loose = loose.clone();
        loose.extend(clusters.iter().filter(|c| lone(c) && c[0].0 == 0).flatten());
        assert!(!has("heaviest") || loose.len() < 9000, "the queue is full");

        let hanging = cave.clone();
        for &(y, x) in &loose {
            cave[y][x] = false;
        }
        if has("cells-fall-alone") {
            loose.sort();
            for &cell in &loose {
                lower(&mut cave, &[cell]);
            }
            continue;
        }
        let lowest = |&&(y, x): &&Cell| !loose.iter().any(|&(other, same)| same == x && other < y);
        let bottom = loose.iter().map(|&(y, _)| y).min();
        let feet = loose.iter().filter(|cell| !has("lowest-cell") || lowest(cell));
        let feet = feet.filter(|&&(y, _)| !has("bottom-row") || Some(y) == bottom);
        let gaps = feet.map(|&cell| gap(if has("self-block") { &hanging } else { &cave }, cell));
        let mut fall = gaps.filter(|&gap| gap > 0 || !has("self-block")).min().unwrap();
        while has("hangs") && fall > 1 {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
        while has("floods") && fall > 1 {
            println!("{}", "falling ".repeat(100));
        }
        for (name, most) in [("one-row", 1), ("three-rows", 3), ("longest-fall", 98)] {
            fall = if has(name) { fall.min(most) } else { fall };
        }
        if !has("full-height-vanishes") || fall + 1 < rows {
            for &(y, x) in &loose {
                cave[y - fall][x] = true;
            }
        }
        if has("overwrite") {
            for &(y, x) in &loose {
                cave[y][x] = false;
            }
        }
        for &(y, x) in &loose {
            stale[y - fall][x] = true;
        }
    }
    let cell = |row: &[bool], x: usize| row[x] && !(has("loses-last-column") && x + 1 == cols);
    let line = |row: &Vec<bool>| {
        (0..cols).map(|x| if cell(row, x) { 'x' } else { '.' }).collect::<String>() + "\n"
    };
    cave.iter().rev().map(line).collect()
}

fn gap(cave: &[Vec<bool>], (y, x): Cell) -> usize {
    (0..y).rev().take_while(|&below| !cave[below][x]).count()
}

fn lower(cave: &mut [Vec<bool>], cells: &[Cell]) {
    for &(y, x) in cells {
        cave[y][x] = false;
    }
    let fall = cells.iter().map(|&cell| gap(cave, cell)).min().unwrap_or(0);
    for &(y, x) in cells {
        cave[y - fall][x] = true;
    }
}

fn around((y, x): Cell, rows: usize, cols: usize, corners: bool) -> impl Iterator<Item = Cell> {
    let ways = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let cells = ways.into_iter().take(if corners { 8 } else { 4 });
    cells
        .map(move |(dy, dx)| (y.wrapping_add_signed(dy), x.wrapping_add_signed(dx)))
        .filter(move |&(y, x)| y < rows && x < cols)
}

fn search(
    cave: &[Vec<bool>],
    seen: &mut [Vec<bool>],
    start: Cell,
    corners: bool,
) -> Option<Vec<Cell>> {
    let mut claim = |&(y, x): &Cell| cave[y][x] && !std::mem::replace(&mut seen[y][x], true);
    let mut cluster = claim(&start).then(|| vec![start])?;
    let mut next = 0;
    while let Some(&cell) = cluster.get(next) {
        cluster.extend(around(cell, cave.len(), cave[0].len(), corners).filter(&mut claim));
        next += 1;
    }
    Some(cluster)
}
