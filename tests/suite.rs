//! The suite covers every situation that a throw can end a case in.
//!
//! A situation is a name, such as `left-up-falls-ahead-air-down-stands`. Random small puzzles show
//! which situations can arise. Each test fails if one of them has no case in the suite, and then
//! prints cases that would fill the gap.

use mineral::generate::{Request, Shape, suite};
use mineral::internals::explain::{FACTS, Throw, clusters};
use mineral::internals::stress::{EDGE_CASES, EdgeCase, small_cases};
use mineral::internals::transform::Support;
use mineral::{Cave, Cell, Col, Puzzle, Row, Rules, Side, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// There are 25 from each side. A few are too rare for the random puzzles to meet.
const SITUATIONS_OF_A_HIT: usize = 50;

type Situations = BTreeSet<String>;

/// Small caves of noise with one to three throws, and a few with hooks. All keep the rules.
fn random_puzzles(rules: Rules, count: usize) -> Vec<Puzzle> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let hooks = Request::new(rules).shape(Shape::Hooks).rows(9).cols(5).throws(1);
    let mut puzzles: Vec<Puzzle> = (0..20).filter_map(|seed| hooks.generate(seed).ok()).collect();
    while puzzles.len() < count {
        let size = Size { rows: rng.random_range(1..=7), cols: rng.random_range(1..=6) };
        let density = rng.random_range(0.4..0.8);
        let cave = Cave::from_fn(size, |_, _| rng.random_bool(density)).unwrap();
        let throws = (0..rng.random_range(1..=3)).map(|_| Row(rng.random_range(0..size.rows)));
        let puzzle = Puzzle::new(cave.without_floating(), throws.collect()).unwrap();
        // Most random throws drop nothing, and those have few situations.
        let drops = !Throw::last_of(&puzzle).unwrap().loose.is_empty();
        if rules.check(&puzzle).is_ok() && (drops || rng.random_bool(0.05)) {
            puzzles.push(puzzle);
        }
    }
    puzzles
}

/// Fails unless the suite has met every situation that a candidate meets. Each candidate has a line
/// that would add it to the suite.
fn assert_covered(met: &Situations, candidates: &[(String, Situations)]) {
    let mut missing: Situations = candidates.iter().flat_map(|(_, all)| all - met).collect();
    let mut advice = String::new();
    while !missing.is_empty() {
        // The situations of a hit need a case each, so the best of those also serves for the rest.
        let worth = |name: &String| if is_of_a_hit(name) { 100 } else { 1 };
        let (line, situations) = candidates
            .iter()
            .max_by_key(|(line, all)| {
                (all.intersection(&missing).map(worth).sum::<usize>(), Reverse(line.len()))
            })
            .unwrap();
        let new: Vec<_> = situations.intersection(&missing).take(12).collect();
        advice += &format!("{line} // {new:?}\n");
        missing = &missing - situations;
    }
    assert!(advice.is_empty(), "these cases would meet what the suite does not:\n{advice}");
}

fn on_one_line(puzzle: &Puzzle) -> String {
    let Size { rows, cols } = puzzle.cave().size();
    let cave = puzzle.cave().to_string().replace('\n', " ");
    let heights: Vec<_> = puzzle.throws().iter().map(|row| row.height().to_string()).collect();
    format!("{rows} {cols}  {cave} {}  {}", heights.len(), heights.join(" "))
}

/// The cells above, ahead of and under the hit, as the stick sees them.
fn around_the_hit(throw: &Throw) -> Option<[(&'static str, Cell); 3]> {
    let (Row(y), Col(x)) = throw.hit()?;
    let ahead = if throw.outcome.side == Side::Left { x + 1 } else { x.wrapping_sub(1) };
    Some([
        ("up", (Row(y + 1), Col(x))),
        ("ahead", (Row(y), Col(ahead))),
        ("down", (Row(y.wrapping_sub(1)), Col(x))),
    ])
}

/// What becomes of a cell next to the hit.
fn fate(throw: &Throw, (row, col): Cell) -> &'static str {
    let size = throw.size();
    if row.0 >= size.rows || col.0 >= size.cols {
        return "outside";
    }
    if throw.loose.contains(&(row, col)) {
        return "falls";
    }
    match clusters(&throw.standing).iter().find(|cluster| cluster.contains(&(row, col))) {
        None => "air",
        Some(cluster) if cluster.len() == 1 => "alone",
        Some(_) => "stands",
    }
}

fn side(throw: &Throw) -> &'static str {
    if throw.outcome.side == Side::Left { "left" } else { "right" }
}

/// For a hit that drops something: the stick's side, and the fate of the three cells it touches.
fn situation_of_the_hit(throw: &Throw) -> Option<String> {
    if throw.loose.is_empty() {
        return None;
    }
    let fates = around_the_hit(throw)?.map(|(name, cell)| format!("{name}-{}", fate(throw, cell)));
    Some(format!("{}-{}", side(throw), fates.join("-")))
}

fn is_of_a_hit(name: &str) -> bool {
    name.starts_with("left-up-") || name.starts_with("right-up-")
}

/// Situations that trip a solver which moves a cluster in place, or searches on after the fall.
fn meetings_with_itself(throw: &Throw) -> Situations {
    let mut situations = Situations::new();
    let is_loose = |y: usize, col: Col| throw.loose.contains(&(Row(y), col));
    for &(Row(y), col) in &throw.loose {
        let landing = y - throw.distance();
        if !is_loose(y - 1, col) && (landing..y).any(|passed| is_loose(passed, col)) {
            situations.insert("a cell falls across a gap to where another was".into());
        }
        let neighbours = around_the_hit(throw).into_iter().flatten();
        for (way, _) in neighbours.filter(|&(_, cell)| cell == (Row(landing), col)) {
            situations.insert(format!("a cell lands next to the hit: {way}"));
        }
    }
    situations
}

/// The situation of the hit, and each pair of the facts that a report can give as a condition.
fn situations(puzzle: &Puzzle) -> Situations {
    let throw = Throw::last_of(puzzle).unwrap();
    let holds: Vec<bool> = FACTS.iter().map(|fact| (fact.holds)(&throw)).collect();
    let mut situations: Situations = situation_of_the_hit(&throw).into_iter().collect();
    situations.extend(meetings_with_itself(&throw));
    for first in (0..FACTS.len()).filter(|&fact| holds[fact]) {
        for second in (first..FACTS.len()).filter(|&fact| holds[fact]) {
            situations.insert(format!("{}, and {}", FACTS[first].words, FACTS[second].words));
        }
    }
    situations
}

#[test]
fn every_situation_ends_a_small_case() {
    let cases = small_cases(Rules::P2933);
    let met: Situations = cases.iter().flat_map(|(_, puzzle)| situations(puzzle)).collect();
    let candidate = |puzzle: &Puzzle| {
        let name = situation_of_the_hit(&Throw::last_of(puzzle).unwrap()).unwrap_or_default();
        (format!("({name:?}, {:?}),", on_one_line(puzzle)), situations(puzzle))
    };
    let candidates: Vec<_> = random_puzzles(Rules::P2933, 4000).iter().map(candidate).collect();
    assert_covered(&met, &candidates);
    assert_eq!(met.iter().filter(|name| is_of_a_hit(name)).count(), SITUATIONS_OF_A_HIT);
}

#[test]
fn a_case_that_is_named_after_its_hit_has_that_hit() {
    let mut named = small_cases(Rules::P2933);
    named.retain(|(name, _)| is_of_a_hit(name));
    assert_eq!(named.len(), SITUATIONS_OF_A_HIT);
    for (name, puzzle) in named {
        assert_eq!(situation_of_the_hit(&Throw::last_of(&puzzle).unwrap()), Some(name));
    }
}

/// The part of a cave that `keep` chooses.
fn part(cave: &Cave, keep: impl Fn(Cell) -> bool) -> Cave {
    Cave::from_fn(cave.size(), |row, col| cave.get(row, col) && keep((row, col))).unwrap()
}

/// What the last throw does at the edge of a word, which comes after `edge` rows and columns.
fn situations_at(edge: usize, puzzle: &Puzzle) -> Situations {
    let throw = Throw::last_of(puzzle).unwrap();
    let mut situations = Situations::new();
    let (Some((row, col)), Some(around)) = (throw.hit(), around_the_hit(&throw)) else {
        return situations;
    };
    if throw.loose.is_empty() {
        return situations;
    }
    let mut note = |holds: bool, name: &str| situations.extend(holds.then(|| name.to_string()));

    let fates = around.map(|(_, cell)| fate(&throw, cell));
    for (line, place) in [(edge - 1, "before"), (edge, "past")] {
        for (&(way, _), fate) in around.iter().zip(fates) {
            note(row.0 == line && fate == "falls", &format!("hit in the row {place}, {way} falls"));
        }
        let is_between = fates == ["stands", "falls", "stands"];
        note(
            row.0 == line && is_between,
            &format!("hit in the row {place}, in a wall that stands"),
        );
        let name = format!("hit in the column {place} from the {}, ahead falls", side(&throw));
        note(col.0 == line && fates[1] == "falls", &name);
    }

    let distance = throw.distance();
    let any_loose = |test: &dyn Fn(Cell) -> bool| throw.loose.iter().any(|&cell| test(cell));
    let spans_row =
        |edge| any_loose(&|(row, _)| row.0 < edge) && any_loose(&|(row, _)| row.0 >= edge);
    note(spans_row(edge), "the cluster hangs across the edge");
    note(spans_row(edge + distance), "the cluster lands across the edge");
    note(distance == edge, "the fall is a whole word");
    note(distance > edge, "the fall is over a word");

    // The cells that stop the fall, and the rows of air that each comes through.
    let is_caught = |&(row, col): &Cell| {
        row.0 == distance || throw.standing.get(Row(row.0 - distance - 1), col)
    };
    let feet: Vec<Cell> = throw.loose.iter().copied().filter(is_caught).collect();
    let all_feet = |test: &dyn Fn(Cell) -> bool| feet.iter().all(|&cell| test(cell));
    let is_upper_arm = |(y, x): Cell| any_loose(&|(row, col)| col == x && row < y);
    let gap_spans = |(row, _): Cell| row.0 >= edge && row.0 - distance < edge;
    let lands_on_the_edge = |(row, _): Cell| row.0 - distance == edge;
    note(all_feet(&gap_spans), "the least gap crosses the edge");
    note(all_feet(&|(row, _)| row.0 == edge), "the least gap starts at the edge");
    note(all_feet(&lands_on_the_edge), "the least gap ends at the edge");
    note(all_feet(&is_upper_arm) && all_feet(&gap_spans), "a hook's gap crosses the edge");
    note(all_feet(&is_upper_arm) && all_feet(&lands_on_the_edge), "a hook's gap ends at the edge");
    note(
        any_loose(&|(_, col)| col.0 < edge) && all_feet(&|(_, col)| col.0 >= edge),
        "caught on the right",
    );
    note(
        any_loose(&|(_, col)| col.0 >= edge) && all_feet(&|(_, col)| col.0 < edge),
        "caught on the left",
    );

    let loose = part(&throw.before, |cell| throw.loose.contains(&cell));
    let halves: [(&str, &dyn Fn(Cell) -> bool); 4] = [
        ("under", &|(row, _)| row.0 < edge),
        ("over", &|(row, _)| row.0 >= edge),
        ("left of", &|(_, col)| col.0 < edge),
        ("right of", &|(_, col)| col.0 >= edge),
    ];
    for (place, is_in_half) in halves {
        let is_split = clusters(&part(&loose, is_in_half)).len() > 1;
        note(is_split, &format!("the cluster's parts {place} the edge are linked across it"));
        let standing = part(&throw.standing, is_in_half);
        let is_held = place != "over" && standing.without_floating() != standing;
        note(is_held, &format!("mineral {place} the edge is held from across it"));
    }
    situations
}

#[test]
fn every_situation_at_an_edge_ends_a_case_at_32_and_at_64() {
    // Candidates are tried at a nearer edge, which is quicker.
    const EDGE: usize = 10;
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for rules in [Rules::P2933, Rules::P18500] {
        let mut candidates = vec![];
        for small in random_puzzles(rules, 2000) {
            for _ in 0..4 {
                let row = Row(rng.random_range(0..small.cave().size().rows));
                let col = Col(rng.random_range(0..small.cave().size().cols));
                let support = [Support::Rock, Support::Stilts][rng.random_range(0..2)];
                let case = EdgeCase { name: "", puzzle: "", row, col, support };
                let placed = case.placed(&small, EDGE, 2 * EDGE);
                let line = format!(
                    "puzzle: {:?}, row: {row:?}, col: {col:?}, support: Support::{support:?}",
                    on_one_line(&small)
                );
                if rules.check(&placed).is_ok() {
                    candidates.push((line, situations_at(EDGE, &placed)));
                }
            }
        }
        for edge in [32, 64] {
            let mut cases = suite(rules);
            cases.retain(|(name, _)| name.contains(&format!("-edge-{edge}-")));
            let met = cases.iter().flat_map(|(_, puzzle)| situations_at(edge, puzzle)).collect();
            assert_covered(&met, &candidates);
        }
    }
}

#[test]
fn every_case_is_used_and_the_suite_stays_short() {
    let on_an_edge = suite(Rules::P18500).into_iter().filter(|(name, _)| name.contains("-edge-"));
    assert_eq!(on_an_edge.count(), 2 * EDGE_CASES.len());
    assert!(suite(Rules::P2933).len() <= 130);
}
