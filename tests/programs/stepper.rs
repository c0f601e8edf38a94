//! A second solution with a switch for each mistake, written unlike `learner`: it keeps the text,
//! searches from the hit's neighbours, and lowers a cluster a row at a time.

type Cell = (usize, usize);

pub fn solve(input: &str, mistake: &str) -> String {
    let has = |name: &str| mistake == name;
    let words: Vec<&str> = input.split_whitespace().collect();
    let (rows, cols): Cell = (words[0].parse().unwrap(), words[1].parse().unwrap());
    let mut cave: Vec<Vec<u8>> = words[2..rows + 2].iter().map(|&line| line.into()).collect();
    let width = if has("rows-cols-mixed") { rows } else { cols };
    let around = |(y, x): Cell| {
        let up = if has("top-wraps") { (y + rows - 1) % rows } else { y.wrapping_sub(1) };
        let cells = [(y, x.wrapping_sub(1)), (up, x), (y, x + 1), (y + 1, x)];
        cells.into_iter().filter(|&(y, x)| y < rows && x < width)
    };

    let (mut marked, mut from_left) = (vec![], false);
    for (turn, height) in words[rows + 3..].iter().enumerate() {
        let y = rows - height.parse::<usize>().unwrap();
        let count = words.len() - rows - 3;
        from_left = match mistake {
            "side-by-count" => count % 2 == 1,
            "side-by-countdown" => (count - turn) % 2 == 1,
            _ => !from_left || has("always-left"),
        };
        let first = usize::from(has("skips-first-column") && !from_left);
        let mut minerals = (first..cols).filter(|&x| cave[y][x] == b'x');
        let Some(x) = (if from_left { minerals.next() } else { minerals.next_back() }) else {
            continue;
        };
        cave[y][x] = b'.';
        if !has("stale-state") {
            marked.clear();
        }
        for start in around((y, x)) {
            let ignored = has("skips-top-row") && start.0 == 0
                || has("skips-right-edge") && start.1 + 1 == cols
                || has("no-fall-at-floor") && y + 1 == rows
                || has("no-fall-when-lanky") && rows >= 10 && cols < 6
                || has("no-late-fall") && turn > 1
                || has("no-fall-from-right") && !from_left;
            if ignored || cave[start.0][start.1] != b'x' || marked.contains(&start) {
                continue;
            }
            let (mut cluster, mut next) = (vec![start], 0);
            while let Some(&cell) = cluster.get(next) {
                for (y, x) in around(cell) {
                    if cave[y][x] == b'x' && !marked.contains(&(y, x)) && !cluster.contains(&(y, x))
                    {
                        cluster.push((y, x));
                    }
                }
                next += 1;
            }
            marked.extend(&cluster);
            let floor = if has("air-holds") { rows.saturating_sub(2) } else { rows - 1 };
            let tested = &cluster[usize::from(has("start-untested"))..];
            let is_loose = tested.iter().all(|&(y, _)| y < floor);
            assert!(!is_loose || start.0 + 1 < rows, "it falls through the floor");
            let is_last = has("needs-a-floor") && !cave[rows - 1].contains(&b'x');
            if has("lone-floor-cell") && cluster == [(rows - 1, start.1)] {
                cave[start.0][start.1] = b'.';
            } else if is_loose && !is_last {
                lower(&mut cave, cluster, mistake);
                from_left ^= has("fall-keeps-turn");
                if !has("falls-twice") {
                    break;
                }
            }
        }
    }
    cave.iter().map(|line| String::from_utf8_lossy(line) + "\n").collect()
}

fn lower(cave: &mut [Vec<u8>], mut cluster: Vec<Cell>, mistake: &str) {
    let (rows, has) = (cave.len(), |name: &str| mistake == name);
    for _ in 0..if has("full-height-fall") { rows - 2 } else { rows } {
        let is_free = |cave: &[Vec<u8>], (y, x): Cell| y + 1 < rows && cave[y + 1][x] == b'.';
        if has("cells-fall-alone") {
            for (y, x) in &mut cluster {
                if is_free(cave, (*y, *x)) {
                    (cave[*y][*x], cave[*y + 1][*x], *y) = (b'.', b'x', *y + 1);
                }
            }
            continue;
        }
        let is_own = |cell: Cell| !has("self-block") && cluster.contains(&cell);
        if !cluster.iter().all(|&(y, x)| is_free(cave, (y, x)) || is_own((y + 1, x))) {
            return;
        }
        if !has("overwrite") {
            cluster.sort_by_key(|&(y, _)| rows - y);
        }
        for (y, x) in &mut cluster {
            let left_behind = if has("leaves-a-trail") { b'x' } else { b'.' };
            (cave[*y][*x], cave[*y + 1][*x], *y) = (left_behind, b'x', *y + 1);
        }
    }
}
