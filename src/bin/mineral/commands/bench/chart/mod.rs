//! The figures as an SVG chart: what the bars and the lines have in common.
//!
//! It has no background, and every colour is of middle lightness, so it reads on any page.

mod bars;
mod lines;

use super::figures::{self, Cell, Figures, Row, SPREAD, in_unit, shortened};
use mineral::bench::{Median, Times};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;
use textwrap::core::display_width;

const INK: RGBColor = RGBColor(118, 125, 134);
const NAIVE: RGBColor = RGBColor(217, 100, 35);
const BITSET: RGBColor = RGBColor(38, 128, 217);
const PROGRAMS: [RGBColor; 7] = [
    RGBColor(24, 152, 112),
    RGBColor(158, 100, 214),
    RGBColor(178, 138, 0),
    RGBColor(216, 78, 138),
    RGBColor(18, 152, 176),
    RGBColor(150, 112, 84),
    RGBColor(112, 148, 40),
];

/// In pixels. Fonts differ, so a character is given the width that it has in a wide one.
const WIDTH: i32 = 880;
const MARGIN: i32 = 16;
const LINE: i32 = 20;
const CHARACTER: i32 = 8;
const LONGEST_NAME: usize = 28;

type Page<'a> = DrawingArea<SVGBackend<'a>, Shift>;
/// Pixels from the left and from the top.
type Point = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
enum Timed {
    Naive,
    Bitset,
    /// The index of a program.
    Process(usize),
}

impl Timed {
    /// The engines, and the programs if there are any, each under its heading.
    fn groups(figures: &Figures) -> Vec<(&'static str, Vec<Timed>)> {
        let processes = (0..figures.programs.len()).map(Timed::Process).collect();
        let mut groups =
            vec![("In process", vec![Timed::Naive, Timed::Bitset]), ("Whole process", processes)];
        groups.retain(|(_, group)| !group.is_empty());
        groups
    }

    fn all(figures: &Figures) -> impl Iterator<Item = Timed> {
        Timed::groups(figures).into_iter().flat_map(|(_, group)| group)
    }

    fn on(self, row: &Row) -> Cell {
        match self {
            Timed::Naive => Cell::Seconds(Median { value: row.times.naive, spread: None }),
            Timed::Bitset => Cell::Seconds(Median { value: row.times.bitset, spread: None }),
            Timed::Process(index) => row.processes[index],
        }
    }

    fn colour(self) -> RGBColor {
        match self {
            Timed::Naive => NAIVE,
            Timed::Bitset => BITSET,
            Timed::Process(index) => PROGRAMS[index % PROGRAMS.len()],
        }
    }

    /// With the program's verdict, if it failed anywhere.
    fn name(self, figures: &Figures) -> String {
        let name = match self {
            Timed::Naive => "naive".into(),
            Timed::Bitset => format!("bitset ({})", mineral::instructions()),
            Timed::Process(index) => shortened(&figures.programs[index], LONGEST_NAME),
        };
        let failure = figures.rows.iter().find_map(|row| self.on(row).failure());
        name + &failure.map_or(String::new(), |verdict| format!(" ({verdict})"))
    }
}

pub fn draw(figures: &Figures) -> anyhow::Result<String> {
    let (legend, notes) = (legend(figures), notes(figures));
    let top = legend.iter().map(|entry| entry.at.1).max().unwrap_or(0) + LINE;
    let body = if figures.by_size { lines::height(figures) } else { bars::height(figures) };
    let height = top + body + LINE * notes.len() as i32 + MARGIN;

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32));
        let page = page.into_drawing_area();
        write(&page, &title(figures), (MARGIN, MARGIN + 8), bold(17.0))?;
        for Entry { text, key, at: (x, y) } in legend {
            let Some(timed) = key else {
                write(&page, &text, (x, y), plain(13.0))?;
                continue;
            };
            match figures.by_size {
                true => lines::stroke(&page, timed, vec![(x, y), (x + 22, y)])?,
                false => bars::bar(&page, timed, (x + 6, y), x + 22)?,
            }
            write(&page, &text, (x + 28, y), plain(13.0).color(&timed.colour()))?;
        }
        let plot = page.margin(top, height - top - body, 0, 0);
        if figures.by_size { lines::draw(&plot, figures) } else { bars::draw(&plot, figures) }?;
        for (line, note) in (0..).zip(&notes) {
            write(&page, note, (MARGIN, top + body + LINE * line + LINE / 2), plain(12.0))?;
        }
        page.present()?;
    }
    Ok(svg)
}

fn title(figures: &Figures) -> String {
    match figures.mean() {
        Some((mean, _)) => format!(
            "The bitset engine is {} as fast as the naive one (geometric mean)",
            speed_up(mean)
        ),
        None if figures.by_size => "Time for one input against size, on log scales".into(),
        None => "Time for one input".into(),
    }
}

fn notes(figures: &Figures) -> Vec<String> {
    let mut notes: Vec<_> = figures.method().lines().map(String::from).collect();
    if !figures.by_size {
        notes.push(SPREAD.into());
    }
    if figures.has_estimate() {
        let mark = if figures.by_size { "~ and a ring mark" } else { "~ marks" };
        notes.push(format!("{mark} an estimate, from what the naive engine had time for."));
    }
    let mut cells = figures.rows.iter().flat_map(|row| &row.processes);
    if figures.by_size && cells.any(|cell| cell.seconds().is_none()) {
        notes.push("A program has no point where it failed, or where the time ran out.".into());
    }
    notes
}

/// A heading of the legend, or a name beside its key.
struct Entry {
    text: String,
    key: Option<Timed>,
    at: Point,
}

fn legend(figures: &Figures) -> Vec<Entry> {
    const INDENT: i32 = MARGIN + 110;
    let (mut entries, mut y) = (vec![], MARGIN + 16);
    for (heading, group) in Timed::groups(figures) {
        y += LINE;
        entries.push(Entry { text: format!("{heading}:"), key: None, at: (MARGIN, y) });
        let mut x = INDENT;
        for timed in group {
            let text = timed.name(figures);
            let width = 44 + width_of(&text);
            if x + width > WIDTH {
                (x, y) = (INDENT, y + LINE);
            }
            entries.push(Entry { text, key: Some(timed), at: (x, y) });
            x += width;
        }
    }
    entries
}

/// From a power of ten that is well under every time, up to the longest.
fn time_range(figures: &Figures) -> Range<f64> {
    let times = || {
        let on_each_row = |timed: Timed| figures.rows.iter().map(move |row| timed.on(row));
        Timed::all(figures).flat_map(on_each_row).filter_map(Cell::seconds)
    };
    let least = times().fold(f64::INFINITY, f64::min).max(1e-9);
    10f64.powf((least / 1.5).log10().floor())..times().fold(least, f64::max)
}

/// The powers of ten in a range of times, each with its label.
fn decades(times: &Range<f64>) -> impl Iterator<Item = (f64, String)> {
    let powers = times.start.log10().round() as i32..=times.end.log10().floor() as i32;
    powers.map(|power| 10f64.powi(power)).map(|seconds| {
        let (value, unit) = in_unit(seconds);
        (seconds, format!("{value:.0} {unit}"))
    })
}

fn speed_up(times: Times) -> String {
    figures::speed_up(times).replace('x', "×")
}

fn width_of(text: &str) -> i32 {
    CHARACTER * display_width(text) as i32
}

fn plain(pixels: f64) -> TextStyle<'static> {
    font(pixels, FontStyle::Normal)
}

fn bold(pixels: f64) -> TextStyle<'static> {
    font(pixels, FontStyle::Bold)
}

fn font(pixels: f64, style: FontStyle) -> TextStyle<'static> {
    // plotters takes the height of a line.
    aligned(FontDesc::new(FontFamily::SansSerif, pixels * 1.24, style).color(&INK), HPos::Left)
}

fn aligned(style: TextStyle<'static>, side: HPos) -> TextStyle<'static> {
    style.pos(Pos::new(side, VPos::Center))
}

fn write(page: &Page, text: &str, at: Point, style: TextStyle) -> anyhow::Result<()> {
    // plotters escapes markup, but XML has no way to write these two.
    Ok(page.draw_text(&text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"), &style, at)?)
}

fn grid_line(page: &Page, from: Point, to: Point) -> anyhow::Result<()> {
    Ok(page.draw(&PathElement::new([from, to], INK.mix(0.25)))?)
}

#[test]
fn either_chart_is_well_formed_and_shows_names_as_text() {
    for by_size in [false, true] {
        let svg = draw(&Figures { by_size, ..Figures::example("<b>&\u{FFFF}") }).unwrap();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let texts: Vec<_> =
            svg.descendants().filter_map(|node| node.text()).map(str::trim).collect();
        for text in ["<b>&\u{FFFD}", "Whole process:", "@home/main (WA)", "~40000×", "1 ms"] {
            assert!(texts.contains(&text), "{text} in {texts:?}");
        }
    }
}
