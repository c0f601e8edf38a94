//! What both kinds of chart share: colours, fonts, lengths in pixels, and the axis of time.
//!
//! A chart has no background, and every colour is of middle lightness, so that it can be read on a
//! light page or a dark one.

use crate::commands::bench::figures::{
    FIRST_USER_PROGRAM, Figures, Kind, NAIVE_PROGRAM, duration, engine_index,
};
use mineral::internals::bench::{BITSET, NAIVE, SOLVERS};
use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

/// A rectangle of the page to draw in.
pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub const MARGIN: u32 = 16;
pub const LINE_HEIGHT: u32 = 20;
/// The height of a bar with its label, or of a line of small text.
pub const SMALL_LINE_HEIGHT: u32 = 13;
/// The viewer chooses the font, so this is the width of a character in a wide one.
pub const CHARACTER_WIDTH: u32 = 8;
/// The most characters of a row's or a program's name that are shown.
pub const LONGEST_NAME: usize = 24;

/// The colour of axes and of ordinary text.
pub const INK: RGBColor = RGBColor(118, 125, 134);
pub const WARNING_INK: RGBColor = RGBColor(224, 60, 60);
const ENGINE_COLOURS: [RGBColor; SOLVERS.len()] =
    [RGBColor(38, 128, 217), RGBColor(24, 152, 112), RGBColor(217, 100, 35)];
const USER_PROGRAM_COLOURS: [RGBColor; 4] = [
    RGBColor(158, 100, 214),
    RGBColor(178, 138, 0),
    RGBColor(216, 78, 138),
    RGBColor(18, 152, 176),
];

/// The colour of the engine or program at `index`. Each of our own two processes has the colour of
/// the engine that it runs.
pub fn colour(kind: Kind, index: usize) -> RGBColor {
    match (kind, index) {
        (Kind::InProcess, _) => ENGINE_COLOURS[index],
        (Kind::WholeProcess, 0) => ENGINE_COLOURS[engine_index(BITSET)],
        (Kind::WholeProcess, NAIVE_PROGRAM) => ENGINE_COLOURS[engine_index(NAIVE)],
        (Kind::WholeProcess, _) => {
            USER_PROGRAM_COLOURS[(index - FIRST_USER_PROGRAM) % USER_PROGRAM_COLOURS.len()]
        }
    }
}

/// Text of the given size in pixels, placed by the middle of its left edge.
pub fn font(size: f64, colour: RGBColor) -> TextStyle<'static> {
    // plotters takes the height of a line, which it makes this many times the font's size.
    const LINE_OVER_SIZE: f64 = 1.24;
    let font = ("sans-serif", size * LINE_OVER_SIZE).into_font();
    font.color(&colour).pos(Pos::new(HPos::Left, VPos::Center))
}

/// Gives a panel faint grid lines at its ticks only, and axes and labels in the ordinary ink.
pub fn faint_grid<'m, 'a, 'b, X, Y, Backend>(
    mesh: &'m mut MeshStyle<'a, 'b, X, Y, Backend>,
) -> &'m mut MeshStyle<'a, 'b, X, Y, Backend>
where
    X: Ranged,
    Y: Ranged,
    Backend: DrawingBackend,
{
    mesh.bold_line_style(INK.mix(0.25))
        .light_line_style(TRANSPARENT)
        .axis_style(INK)
        .label_style(font(12.0, INK))
}

/// A logarithmic axis of seconds.
pub struct TimeAxis {
    pub range: Range<f64>,
    /// The times that get a grid line and a label.
    pub ticks: Vec<f64>,
}

impl TimeAxis {
    /// An axis that spans all the times of one kind, with a little room at each end.
    pub fn new(figures: &Figures, kind: Kind, most_ticks: usize) -> TimeAxis {
        const ROOM: f64 = 1.5;
        let all = figures.rows.iter().flat_map(|row| row.figures(kind));
        let times = all.filter_map(|figure| figure.seconds.ok());
        let least = times.clone().reduce(f64::min).unwrap_or(1.0);
        let longest = times.fold(least, f64::max);
        let range = least / ROOM..longest * ROOM;

        let mut ticks = round_times(&range, &[1.0, 2.0, 5.0]);
        if ticks.len() > most_ticks {
            let powers_of_ten = round_times(&range, &[1.0]);
            let step = powers_of_ten.len().div_ceil(most_ticks).max(1);
            ticks = powers_of_ten.into_iter().step_by(step).collect();
        }
        TimeAxis { range, ticks }
    }

    /// A tick's label, with no zeros after the point: `1 ms`.
    pub fn label(&seconds: &f64) -> String {
        duration(seconds).replace(".00 ", " ").replace(".0 ", " ")
    }
}

/// The times in `range` that are one of `digits` times a power of ten, from the least.
fn round_times(range: &Range<f64>, digits: &[f64]) -> Vec<f64> {
    let all = (-9..9).flat_map(|power| digits.iter().map(move |digit| digit * 10f64.powi(power)));
    all.filter(|time| range.contains(time)).collect()
}
