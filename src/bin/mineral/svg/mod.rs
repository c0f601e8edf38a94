//! Throws as one looping SVG animation, in CSS alone.
//!
//! Frames would not fit in a megabyte, so each mineral is drawn once, where it starts. Minerals
//! that make the same falls share a group, and one animation takes it through all of them. A
//! mineral that breaks fades, and rides on unseen with its group. So groups nest only two deep,
//! however many falls there are.

mod groups;

use anyhow::ensure;
use groups::{Descent, Group, Groups};
use mineral::{Cell, Col, Game, Outcome, Puzzle, Side, Size};
use std::ops::Range;

/// Beyond this, a cell is too small to see and the loop too long to watch.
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

struct Animation {
    size: Size,
    /// The turns that are shown, and how many the puzzle has.
    turns: Range<usize>,
    throws: usize,
    css: String,
    minerals: String,
    sticks: String,
    captions: String,
}

/// Shows these turns, counted from 0.
pub fn animate(puzzle: &Puzzle, turns: Range<usize>) -> anyhow::Result<String> {
    let (size, shown) = (puzzle.cave().size(), turns.len());
    ensure!(
        size.rows.max(size.cols).max(shown) <= MOST,
        "an animation has at most {MOST} rows, columns and throws, but this is {size} with {}",
        crate::terminal::counted(shown, "throw")
    );
    let mut animation = Animation {
        size,
        turns: turns.clone(),
        throws: puzzle.throws().len(),
        css: String::new(),
        minerals: String::new(),
        sticks: String::new(),
        captions: String::new(),
    };
    let mut game = Game::new(puzzle.cave().clone());
    game.throw_all(&puzzle.throws()[..turns.start]);
    let mut groups = Groups::new(game.cave());
    for turn in turns {
        let outcome = game.throw(puzzle.throws()[turn]);
        animation.add_stick(turn, &outcome);
        animation.add_caption(turn, &outcome);
        groups.follow(turn, &outcome);
    }
    for (number, group) in groups.finish().iter().enumerate() {
        animation.add_group(number, group);
    }
    Ok(animation.document())
}

impl Animation {
    /// A time within a throw, as a share of the loop.
    fn at(&self, turn: usize, time: f64) -> String {
        // The cave is at rest for half a throw's time at the start, and for longer at the end.
        let throws = (turn - self.turns.start) as f64 + 0.5 + time;
        format!("{:.3}%", 100.0 * throws / (self.turns.len() + 2) as f64)
    }

    fn define(&mut self, class: &str, keyframes: &str) {
        self.css +=
            &format!(".{class}{{animation-name:{class}}}@keyframes {class}{{{keyframes}}}\n");
    }

    /// Defines a class that goes through these styles at these times within a throw.
    fn define_for_turn(&mut self, class: &str, turn: usize, frames: &[(f64, &str)]) {
        let step = |&(time, style): &(f64, &str)| format!("{}{{{style}}}", self.at(turn, time));
        let steps: String = frames.iter().map(step).collect();
        let (first, last) = (frames[0].1, frames[frames.len() - 1].1);
        self.define(class, &format!("0%{{{first}}}{steps}to{{{last}}}"));
    }

    fn add_stick(&mut self, turn: usize, outcome: &Outcome) {
        let (cols, y) = (self.size.cols as isize, self.size.rows - 1 - outcome.row.0);
        let length = 2 + cols / 20;
        let (from, to) = match (outcome.side, outcome.hit.map(|col| col.0 as isize)) {
            (Side::Left, hit) => (-length - 1, hit.map_or(cols + 1, |col| col - length)),
            (Side::Right, hit) => (cols + 1, hit.map_or(-length - 1, |col| col + 1)),
        };
        let at = |x, opacity| format!("transform:translate({x}px);opacity:{opacity}");
        self.define_for_turn(
            &format!("s{turn}"),
            turn,
            &[(0.0, &at(from, 0)), (0.01, &at(from, 1)), (HIT, &at(to, 1)), (DROP, &at(to, 0))],
        );
        self.sticks += &format!("<path class=\"s{turn}\" opacity=\"0\" d=\"M0 {y}h{length}\"/>\n");
    }

    fn add_caption(&mut self, turn: usize, outcome: &Outcome) {
        // The caption of a single throw stays, so that a still picture has it too.
        let mut fading = String::new();
        if self.turns.len() > 1 {
            let (hidden, shown) = ("opacity:0", "opacity:1");
            let frames = [(0.0, hidden), (0.01, shown), (0.99, shown), (1.0, hidden)];
            self.define_for_turn(&format!("c{turn}"), turn, &frames);
            fading = format!(" class=\"c{turn}\" opacity=\"0\"");
        }
        let sentence = outcome.to_string();
        let (throw, falls) = sentence.split_once(";\n").unwrap_or((&sentence, ""));
        let heading = format!("{} of {}: {throw}", turn + 1, self.throws);
        self.captions +=
            &format!("<text{fading}>{heading}<tspan x=\"0\" dy=\"18\">{falls}</tspan></text>\n");
    }

    fn add_group(&mut self, number: usize, group: &Group) {
        let mut drawing = self.path(&group.whole);
        for &(turn, cell) in &group.broken {
            let (class, lit) = (format!("b{turn}"), format!("stroke:{STICK};opacity"));
            let whole = "stroke:inherit;opacity:1";
            self.define_for_turn(
                &class,
                turn,
                &[(HIT - 0.01, whole), (HIT, &format!("{lit}:1")), (DROP, &format!("{lit}:0"))],
            );
            drawing += &format!("<g class=\"{class}\">{}</g>", self.path(&[cell]));
        }
        if group.descents.is_empty() {
            self.minerals += &drawing;
        } else {
            self.define(&format!("g{number}"), &self.keyframes(&group.descents));
            self.minerals += &format!("<g class=\"g{number}\">{drawing}</g>");
        }
    }

    /// Colour and place each have keyframes of their own, and times that share a style are listed.
    fn keyframes(&self, descents: &[Descent]) -> String {
        let (mut resting, mut lit, mut places) = (vec![], vec![], String::new());
        let (mut since, mut fallen) = ("0%".to_owned(), 0);
        for &Descent { turn, distance, furthest } in descents {
            let lands = self.at(turn, DROP + (LAND - DROP) * distance as f64 / furthest as f64);
            resting.extend([self.at(turn, HIT), self.at(turn, 1.0)]);
            lit.extend([self.at(turn, HIT + 0.05), lands.clone()]);
            let drops = self.at(turn, DROP);
            places += &format!("{since},{drops}{{transform:translateY({fallen}px)}}");
            (since, fallen) = (lands, fallen + distance);
        }
        format!(
            "{}{{stroke:{MINERAL}}}{}{{stroke:{FALLING}}}{places}{since},to{{transform:translateY({fallen}px)}}",
            resting.join(","),
            lit.join(",")
        )
    }

    /// Each horizontal run of the sorted cells is a stroke one cell thick.
    fn path(&self, cells: &[Cell]) -> String {
        let runs = cells.chunk_by(|&(row, col), &next| (row, Col(col.0 + 1)) == next);
        let stroke = |run: &[Cell]| {
            let (row, col) = run[0];
            format!("M{} {}h{}", col.0, self.size.rows - 1 - row.0, run.len())
        };
        let strokes: String = runs.map(stroke).collect();
        if strokes.is_empty() { strokes } else { format!("<path d=\"{strokes}\"/>") }
    }

    fn document(&self) -> String {
        let Animation { size: size @ Size { rows, cols }, css, minerals, sticks, captions, .. } =
            self;
        let cell = (720 / rows.max(cols)).clamp(2, 28);
        let (width, floor) = (((cols + 4) * cell).max(440), (rows + 1) * cell);
        let (left, top, height) = ((width - cols * cell) / 2, cell + cell / 2, floor + 60);
        let (seconds, caption) = ((self.turns.len() + 2) * SECONDS_PER_THROW, floor + 28);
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
