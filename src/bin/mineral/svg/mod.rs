//! Draws throws as one looping SVG animation, which needs only CSS.
//!
//! A frame for each throw would not fit in a megabyte, so each mineral is drawn once, where it
//! starts. Minerals that make the same falls share a *group*, and one CSS animation takes the group
//! through all of those falls. A mineral that breaks fades out, and rides on unseen with its group.
//! So SVG elements nest only two deep, however many falls there are.
//!
//! A *turn* is a throw, counted from 0. A *moment* is a time within a turn, from 0 to 1. The cave
//! is drawn with one unit for each cell, and with `y` counted down from the top row.

mod groups;

use anyhow::ensure;
use groups::{Broken, Descent, Group, Groups};
use mineral::{Cell, Col, Game, Outcome, Puzzle, Row, Side, Size};
use std::ops::Range;

/// The most rows, columns and throws. With more, a cell is too small to see or the loop too long.
const LIMIT: usize = 300;
const SECONDS_PER_THROW: usize = 2;
/// The loop is this many turns longer than its throws, so that the cave rests at both ends.
const RESTING_TURNS: usize = 2;
/// How much of that rest comes before the first throw, in turns.
const OPENING_REST: f64 = 0.5;

/// The moment at which the stick reaches the mineral.
const HIT: f64 = 0.3;
/// The moment at which loose clusters start to fall.
const DROP: f64 = 0.5;
/// The moment at which the last cluster lands.
const LAND: f64 = 0.8;
/// How long a change takes that should look instant.
const INSTANT: f64 = 0.01;
/// How long a loose cluster takes to change its colour.
const LIGHTING_UP: f64 = 0.05;

// Lengths in pixels.
/// The length that the cave's longer side is scaled to, within the limits on a cell.
const CAVE_LENGTH: usize = 720;
const SMALLEST_CELL: usize = 2;
const LARGEST_CELL: usize = 28;
/// The width that a caption needs.
const LEAST_WIDTH: usize = 440;
/// The height of the part under the floor, and how far down in it the caption's first line is.
const CAPTION_HEIGHT: usize = 60;
const CAPTION_BASELINE: usize = 28;

const BACKGROUND: &str = "#161b22";
const MINERAL: &str = "#58a6ff";
const FALLING: &str = "#3fb950";
const STICK: &str = "#f0b429";

/// A moment within a turn, and the CSS declarations that hold at that moment.
type Keyframe<'a> = (f64, &'a str);

/// The parts of the SVG document, as they are built up.
struct Animation {
    size: Size,
    /// The turns that are shown.
    turns: Range<usize>,
    /// How many throws the whole puzzle has.
    throws: usize,
    css: String,
    minerals: String,
    sticks: String,
    captions: String,
}

/// The SVG document that shows these turns of the puzzle.
pub fn animate(puzzle: &Puzzle, turns: Range<usize>) -> anyhow::Result<String> {
    let size = puzzle.cave().size();
    let shown = turns.len();
    ensure!(
        size.rows.max(size.cols).max(shown) <= LIMIT,
        "an animation has at most {LIMIT} rows, columns and throws, but this is {size} with {}",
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
    /// A moment within a turn as a CSS percentage of the whole loop.
    fn percent(&self, turn: usize, moment: f64) -> String {
        let turns_so_far = (turn - self.turns.start) as f64 + OPENING_REST + moment;
        format!("{:.3}%", 100.0 * turns_so_far / self.turns_in_loop() as f64)
    }

    fn turns_in_loop(&self) -> usize {
        self.turns.len() + RESTING_TURNS
    }

    /// The `y` of the middle of a row.
    fn y(&self, row: Row) -> usize {
        self.size.rows - 1 - row.0
    }

    /// Adds a CSS class, and an animation with the same name that plays these keyframes.
    fn define(&mut self, class: &str, keyframes: &str) {
        self.css +=
            &format!(".{class}{{animation-name:{class}}}@keyframes {class}{{{keyframes}}}\n");
    }

    /// Adds a CSS class that goes through the keyframes in one turn. Before that turn it has the
    /// style of the first keyframe, and afterwards that of the last.
    fn define_for_turn(&mut self, class: &str, turn: usize, keyframes: &[Keyframe]) {
        let (_, first_style) = keyframes[0];
        let (_, last_style) = keyframes[keyframes.len() - 1];
        let mut css = format!("0%{{{first_style}}}");
        for &(moment, style) in keyframes {
            css += &format!("{}{{{style}}}", self.percent(turn, moment));
        }
        css += &format!("to{{{last_style}}}");
        self.define(class, &css);
    }

    /// Adds a stick that flies in from outside the cave, stops at its hit, and fades out.
    fn add_stick(&mut self, turn: usize, outcome: &Outcome) {
        let cols = self.size.cols as isize;
        let length = 2 + cols / 20;
        // Each of these places is the `x` of the stick's left end.
        let left_of_cave = -length - 1;
        let right_of_cave = cols + 1;
        let hit = outcome.hit.map(|col| col.0 as isize);
        let (from, to) = match outcome.side {
            Side::Left => (left_of_cave, hit.map_or(right_of_cave, |col| col - length)),
            Side::Right => (right_of_cave, hit.map_or(left_of_cave, |col| col + 1)),
        };
        let hidden_at = |x| format!("transform:translate({x}px);opacity:0");
        let shown_at = |x| format!("transform:translate({x}px);opacity:1");
        let keyframes: [Keyframe; 4] = [
            (0.0, &hidden_at(from)),
            (INSTANT, &shown_at(from)),
            (HIT, &shown_at(to)),
            (DROP, &hidden_at(to)),
        ];
        self.define_for_turn(&format!("s{turn}"), turn, &keyframes);
        let y = self.y(outcome.row);
        self.sticks += &format!("<path class=\"s{turn}\" opacity=\"0\" d=\"M0 {y}h{length}\"/>\n");
    }

    /// Adds two lines of text about the throw, which show only during its turn.
    fn add_caption(&mut self, turn: usize, outcome: &Outcome) {
        // The caption of a single throw always shows, so that a still picture has it too.
        let mut attributes = String::new();
        if self.turns.len() > 1 {
            let hidden = "opacity:0";
            let shown = "opacity:1";
            let keyframes =
                [(0.0, hidden), (INSTANT, shown), (1.0 - INSTANT, shown), (1.0, hidden)];
            self.define_for_turn(&format!("c{turn}"), turn, &keyframes);
            attributes = format!(" class=\"c{turn}\" opacity=\"0\"");
        }
        let sentence = outcome.to_string();
        let (throw, falls) = sentence.split_once(";\n").unwrap_or((&sentence, ""));
        let heading = format!("{} of {}: {throw}", turn + 1, self.throws);
        self.captions += &format!(
            "<text{attributes}>{heading}<tspan x=\"0\" dy=\"18\">{falls}</tspan></text>\n"
        );
    }

    /// Draws a group's minerals, and animates the group if it ever falls. `number` makes the name
    /// of its CSS class unique.
    fn add_group(&mut self, number: usize, group: &Group) {
        let mut drawing = self.path(&group.unbroken);
        for &broken in &group.broken {
            drawing += &self.breaking_mineral(broken);
        }
        if group.descents.is_empty() {
            self.minerals += &drawing;
        } else {
            self.define(&format!("g{number}"), &self.falling_keyframes(&group.descents));
            self.minerals += &format!("<g class=\"g{number}\">{drawing}</g>");
        }
    }

    /// Returns the element for a mineral that flashes when it is hit and then fades out, and adds
    /// its CSS class.
    fn breaking_mineral(&mut self, Broken { turn, start }: Broken) -> String {
        let class = format!("b{turn}");
        let keyframes: [Keyframe; 3] = [
            (HIT - INSTANT, "stroke:inherit;opacity:1"),
            (HIT, &format!("stroke:{STICK};opacity:1")),
            (DROP, &format!("stroke:{STICK};opacity:0")),
        ];
        self.define_for_turn(&class, turn, &keyframes);
        format!("<g class=\"{class}\">{}</g>", self.path(&[start]))
    }

    /// The CSS keyframes that take a group through its falls, lit up during each. To keep the file
    /// small, each style is written once, after a list of all the times at which it holds.
    fn falling_keyframes(&self, descents: &[Descent]) -> String {
        let mut plain_times = vec![];
        let mut lit_times = vec![];
        let mut places = String::new();
        let mut at_rest_since = "0%".to_owned();
        let mut fallen = 0;
        for &Descent { turn, distance, longest } in descents {
            // All clusters fall at one speed, so a shorter fall ends sooner.
            let drops = self.percent(turn, DROP);
            let lands = self.percent(turn, DROP + (LAND - DROP) * distance as f64 / longest as f64);
            plain_times.extend([self.percent(turn, HIT), self.percent(turn, 1.0)]);
            lit_times.extend([self.percent(turn, HIT + LIGHTING_UP), lands.clone()]);
            places += &format!("{at_rest_since},{drops}{{transform:translateY({fallen}px)}}");
            at_rest_since = lands;
            fallen += distance;
        }
        places += &format!("{at_rest_since},to{{transform:translateY({fallen}px)}}");
        let plain = format!("{}{{stroke:{MINERAL}}}", plain_times.join(","));
        let lit = format!("{}{{stroke:{FALLING}}}", lit_times.join(","));
        plain + &lit + &places
    }

    /// A `<path>` that covers the cells, which must be sorted. Each horizontal run of cells is one
    /// stroke, one cell thick.
    fn path(&self, cells: &[Cell]) -> String {
        if cells.is_empty() {
            return String::new();
        }
        let mut strokes = String::new();
        for run in cells.chunk_by(|&(row, col), &next| next == (row, Col(col.0 + 1))) {
            let (row, col) = run[0];
            strokes += &format!("M{} {}h{}", col.0, self.y(row), run.len());
        }
        format!("<path d=\"{strokes}\"/>")
    }

    /// Puts the parts together into the whole document.
    fn document(&self) -> String {
        let Animation { size, css, minerals, sticks, captions, .. } = self;
        let Size { rows, cols } = *size;
        let seconds = self.turns_in_loop() * SECONDS_PER_THROW;

        // These are in pixels. The margin is two cells at each side, and one at the top.
        let cell = (CAVE_LENGTH / rows.max(cols)).clamp(SMALLEST_CELL, LARGEST_CELL);
        let width = ((cols + 4) * cell).max(LEAST_WIDTH);
        let left = (width - cols * cell) / 2;
        // A stroke is centred on its line, so `y` is 0 in the middle of the top row.
        let top = cell + cell / 2;
        let floor = (rows + 1) * cell;
        let caption = floor + CAPTION_BASELINE;
        let height = floor + CAPTION_HEIGHT;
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
