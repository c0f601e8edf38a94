//! A puzzle as one looping SVG animation, in CSS alone.
//!
//! Frames would not fit in a megabyte, so each mineral is drawn once, where it starts. Minerals
//! that have had the same history share a group, and each fall or break nests a new group, with
//! one animation, inside the old.

use crate::picture;
use anyhow::ensure;
use mineral::{Col, Game, Outcome, Puzzle, Row, Side, Size};
use std::collections::{BTreeSet, HashMap};

/// Groups nest once for each fall, and viewers limit how deep.
const MOST: usize = 300;
const SECONDS_PER_THROW: usize = 2;
/// When in a throw the stick arrives, the cluster starts to fall, and it lands.
const HIT: f64 = 0.3;
const DROP: f64 = 0.5;
const LAND: f64 = 0.8;

const BACKGROUND: &str = "#161b22";
const MINERAL: &str = "#58a6ff";
const FALLING: &str = "#3fb950";
const STICK: &str = "#f0b429";

type Cell = (Row, Col);

struct Mineral {
    start: Cell,
    group: usize,
}

#[derive(Default)]
struct Group {
    class: String,
    children: Vec<usize>,
    /// Where its own minerals start.
    cells: BTreeSet<Cell>,
}

struct Animation {
    size: Size,
    throws: usize,
    groups: Vec<Group>,
    /// By where they are now.
    minerals: HashMap<Cell, Mineral>,
    css: String,
    sticks: String,
    captions: String,
}

pub fn animate(puzzle: &Puzzle) -> anyhow::Result<String> {
    let (cave, size, throws) = (puzzle.cave(), puzzle.cave().size(), puzzle.throws().len());
    ensure!(
        size.rows.max(size.cols).max(throws) <= MOST,
        "an animation has at most {MOST} rows, columns and throws, but this is {size} with {throws} throws"
    );
    let cells = (0..size.cols)
        .map(Col)
        .flat_map(|col| cave.column(col).minerals().map(move |row| (row, col)));
    let cells: BTreeSet<_> = cells.collect();
    let mut animation = Animation {
        size,
        throws,
        groups: vec![Group { cells: cells.clone(), ..Group::default() }],
        minerals: cells.into_iter().map(|cell| (cell, Mineral { start: cell, group: 0 })).collect(),
        css: String::new(),
        sticks: String::new(),
        captions: String::new(),
    };
    let mut game = Game::new(cave.clone());
    for (turn, &row) in puzzle.throws().iter().enumerate() {
        let outcome = game.throw(row);
        animation.add_stick(turn, &outcome);
        animation.add_changes(turn, &outcome);
    }
    Ok(animation.document())
}

impl Animation {
    /// Defines a class that goes through these styles at these times within a throw.
    fn define(&mut self, class: &str, turn: usize, frames: &[(f64, &str)]) {
        // The cave is at rest for half a throw's time at the start, and for longer at the end.
        let percent = |time: f64| 100.0 * (turn as f64 + 0.5 + time) / (self.throws + 2) as f64;
        let steps: String = frames
            .iter()
            .map(|(time, style)| format!("{:.4}%{{{style}}}", percent(*time)))
            .collect();
        let (first, last) = (frames[0].1, frames[frames.len() - 1].1);
        self.css += &format!(
            ".{class}{{animation-name:{class}}}@keyframes {class}{{0%{{{first}}}{steps}to{{{last}}}}}\n"
        );
    }

    fn add_stick(&mut self, turn: usize, outcome: &Outcome) {
        let (cols, y) = (self.size.cols as isize, self.size.rows - 1 - outcome.row.0);
        let length = 2 + cols / 20;
        let (from, to) = match (outcome.side, outcome.hit.map(|col| col.0 as isize)) {
            (Side::Left, hit) => (-length - 1, hit.map_or(cols + 1, |col| col - length)),
            (Side::Right, hit) => (cols + 1, hit.map_or(-length - 1, |col| col + 1)),
        };
        let at = |x, opacity| format!("transform:translate({x}px);opacity:{opacity}");
        self.define(
            &format!("s{turn}"),
            turn,
            &[(0.0, &at(from, 0)), (0.01, &at(from, 1)), (HIT, &at(to, 1)), (DROP, &at(to, 0))],
        );
        self.sticks += &format!("<path class=\"s{turn}\" opacity=\"0\" d=\"M0 {y}h{length}\"/>\n");

        let (hidden, shown) = ("opacity:0", "opacity:1");
        self.define(
            &format!("c{turn}"),
            turn,
            &[(0.0, hidden), (0.01, shown), (0.99, shown), (1.0, hidden)],
        );
        let sentence = picture::describe(outcome);
        let (throw, falls) = sentence.split_once(";\n").unwrap_or((&sentence, ""));
        let heading = format!("{} of {}: {throw}", turn + 1, self.throws);
        self.captions += &format!(
            "<text class=\"c{turn}\" opacity=\"0\">{heading}<tspan x=\"0\" dy=\"18\">{falls}</tspan></text>\n"
        );
    }

    fn add_changes(&mut self, turn: usize, outcome: &Outcome) {
        let resting = "stroke:inherit";
        if let Some(col) = outcome.hit {
            let (class, lit) = (format!("b{turn}"), format!("stroke:{STICK};opacity"));
            let whole = format!("{resting};opacity:1");
            self.define(
                &class,
                turn,
                &[(HIT - 0.01, &whole), (HIT, &format!("{lit}:1")), (DROP, &format!("{lit}:0"))],
            );
            self.regroup(&class, [(outcome.row, col)].into_iter());
        }
        let mut landed = vec![];
        for distance in outcome.falls.iter().map(|fall| fall.distance()).collect::<BTreeSet<_>>() {
            let (class, lit) = (format!("f{turn}-{distance}"), format!("stroke:{FALLING}"));
            let at = |stroke: &str, y| format!("{stroke};transform:translateY({y}px)");
            let furthest = outcome.falls.iter().map(|fall| fall.distance()).fold(1, usize::max);
            let lands = DROP + (LAND - DROP) * distance as f64 / furthest as f64;
            let frames = [
                (HIT, at(resting, 0)),
                (HIT + 0.05, at(&lit, 0)),
                (DROP, at(&lit, 0)),
                (lands, at(&lit, distance)),
                (1.0, at(resting, distance)),
            ];
            self.define(
                &class,
                turn,
                &frames.each_ref().map(|(time, style)| (*time, style.as_str())),
            );
            let falls = outcome.falls.iter().filter(|fall| fall.distance() == distance);
            let moved = self.regroup(&class, falls.flat_map(|fall| fall.cells()));
            landed.extend(
                moved
                    .into_iter()
                    .map(|((row, col), mineral)| ((Row(row.0 - distance), col), mineral)),
            );
        }
        self.minerals.extend(landed);
    }

    /// Takes the minerals out of the cave, and moves each into a new child of its group.
    fn regroup(&mut self, class: &str, cells: impl Iterator<Item = Cell>) -> Vec<(Cell, Mineral)> {
        let mut children = HashMap::new();
        let regroup = |cell| {
            let Mineral { start, group: parent } =
                self.minerals.remove(&cell).expect("the engine reports minerals");
            let child = *children.entry(parent).or_insert_with(|| {
                let child = self.groups.len();
                self.groups.push(Group { class: class.into(), ..Group::default() });
                self.groups[parent].children.push(child);
                child
            });
            self.groups[parent].cells.remove(&start);
            self.groups[child].cells.insert(start);
            (cell, Mineral { start, group: child })
        };
        cells.map(regroup).collect()
    }

    /// Each horizontal run is a stroke one cell thick.
    fn draw(&self, group: &Group, svg: &mut String) {
        let cells: Vec<_> = group.cells.iter().collect();
        let runs = cells.chunk_by(|(row, col), next| (*row, Col(col.0 + 1)) == **next);
        let path: String = runs
            .map(|run| format!("M{} {}h{}", run[0].1.0, self.size.rows - 1 - run[0].0.0, run.len()))
            .collect();
        if !path.is_empty() {
            *svg += &format!("<path d=\"{path}\"/>");
        }
        for child in group.children.iter().map(|&child| &self.groups[child]) {
            *svg += &format!("<g class=\"{}\">", child.class);
            self.draw(child, svg);
            *svg += "</g>";
        }
    }

    fn document(&self) -> String {
        let Animation { size: size @ Size { rows, cols }, throws, css, sticks, captions, .. } =
            self;
        let cell = (720 / rows.max(cols)).clamp(2, 28);
        let (width, floor) = (((cols + 4) * cell).max(440), (rows + 1) * cell);
        let (left, top, height) = ((width - cols * cell) / 2, cell + cell / 2, floor + 60);
        let (seconds, caption) = ((throws + 2) * SECONDS_PER_THROW, floor + 28);
        let mut minerals = String::new();
        self.draw(&self.groups[0], &mut minerals);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>A cave of {size}, throw by throw</title>
<style>[class]{{animation-duration:{seconds}s;animation-timing-function:linear;animation-iteration-count:infinite}}
{css}</style>
<pattern id="grid" y=".5" width="1" height="1" patternUnits="userSpaceOnUse"><rect width="1" height="1" fill="none" stroke="{BACKGROUND}" stroke-width=".08"/></pattern>
<rect width="{width}" height="{height}" fill="{BACKGROUND}"/>
<g transform="translate({left} {top}) scale({cell})" fill="none">
<rect y="-.5" width="{cols}" height="{rows}" fill="#262c36"/>
<g stroke="{MINERAL}">{minerals}</g>
<rect y="-.5" width="{cols}" height="{rows}" fill="url(#grid)"/>
<g stroke="{STICK}" stroke-width=".3">
{sticks}</g>
</g>
<rect y="{floor}" width="{width}" height="6" fill="#6e7681"/>
<g transform="translate(12 {caption})" fill="#e6edf3" font-family="sans-serif" font-size="13">
{captions}</g>
</svg>
"##
        )
    }
}
