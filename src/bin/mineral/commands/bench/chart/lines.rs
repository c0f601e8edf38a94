//! The line chart, of time against the side of a square cave.
//!
//! Each shape has a panel for the engines, and another for any programs. All the panels of one kind
//! have the same scales, so that shapes can be compared.

use super::style::{
    Area, CHARACTER_WIDTH, INK, LINE_HEIGHT, MARGIN, SMALL_LINE_HEIGHT, TimeAxis, colour,
    faint_grid, font,
};
use crate::commands::bench::figures::{Figures, Kind, TimedRow};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

pub const NOTE: &str = "Both scales are logarithmic. The ratios are under each size.";

const PANELS_ACROSS: usize = 2;
/// These lengths are in pixels.
const PANEL_HEIGHT: u32 = 360;
const TIME_AXIS_WIDTH: u32 = 3 * LINE_HEIGHT;
const RIGHT_MARGIN: u32 = 2 * MARGIN;
/// The width of the longest label under a size, such as `~12345x`.
const LABEL_WIDTH: u32 = 7 * CHARACTER_WIDTH;
const MOST_TIME_TICKS: usize = 9;

struct Panel<'a> {
    /// The rows of one shape, from the smallest size.
    rows: &'a [TimedRow],
    kind: Kind,
}

fn panels(figures: &Figures) -> Vec<Panel<'_>> {
    let mut panels = vec![];
    for rows in figures.rows.chunk_by(|one, next| one.name == next.name) {
        panels.extend(figures.kinds().iter().map(|&kind| Panel { rows, kind }));
    }
    panels
}

/// The height of the whole plot, in pixels.
pub fn height(figures: &Figures) -> u32 {
    PANEL_HEIGHT * panels(figures).len().div_ceil(PANELS_ACROSS) as u32
}

pub fn draw(area: &Area, figures: &Figures) -> anyhow::Result<()> {
    let panels = panels(figures);
    let down = panels.len().div_ceil(PANELS_ACROSS);
    let across = panels.len().min(PANELS_ACROSS);
    for (panel, area) in panels.into_iter().zip(area.split_evenly((down, across))) {
        draw_panel(&area, figures, panel)?;
    }
    Ok(())
}

fn draw_panel(area: &Area, figures: &Figures, Panel { rows, kind }: Panel) -> anyhow::Result<()> {
    let sides = side_range(figures);
    let plot_width = area.dim_in_pixel().0 - TIME_AXIS_WIDTH - RIGHT_MARGIN;
    let labelled = rows_with_room_for_a_label(rows, &sides, plot_width);
    let side_ticks = labelled.iter().map(|row| side(row)).collect();
    let times = TimeAxis::new(figures, kind, MOST_TIME_TICKS);
    let bottom = times.range.start;
    let line_count = figures.names(kind).len();

    let mut chart = ChartBuilder::on(area)
        .caption(format!("{}, {}", rows[0].name, kind.heading()), font(14.0, INK))
        .margin_right(RIGHT_MARGIN)
        .x_label_area_size(2 * LINE_HEIGHT + SMALL_LINE_HEIGHT * line_count as u32)
        .y_label_area_size(TIME_AXIS_WIDTH)
        .build_cartesian_2d(
            sides.log_scale().with_key_points(side_ticks),
            times.range.log_scale().with_key_points(times.ticks),
        )?;
    let side_label = |tick: &f64| {
        let row = labelled.iter().find(|row| side(row) == *tick);
        format!("{tick}{}", row.map_or("", |row| row.repeated_mark()))
    };
    faint_grid(&mut chart.configure_mesh())
        .x_label_formatter(&side_label)
        .y_label_formatter(&TimeAxis::label)
        .draw()?;

    for index in 0..line_count {
        let colour = colour(kind, index);
        let point = |row: &TimedRow| Some((side(row), row.figures(kind)[index].seconds.ok()?));
        let pen = colour.stroke_width(2).filled();
        chart.draw_series(LineSeries::new(rows.iter().filter_map(point), pen).point_size(3))?;

        // Under each size goes this line's ratio, or else the reason that it has no point there.
        let below_axis = (LINE_HEIGHT + SMALL_LINE_HEIGHT * index as u32) as i32;
        let style = font(12.0, colour).pos(Pos::new(HPos::Center, VPos::Center));
        for row in &labelled {
            let figure = row.figures(kind)[index];
            let text =
                if figure.seconds.is_ok() { figure.ratio_text() } else { figure.time_text() };
            let label = Text::new(text, (0, below_axis), style.clone());
            chart.plotting_area().draw(&(EmptyElement::at((side(row), bottom)) + label))?;
        }
    }
    Ok(())
}

/// The row's place on the x axis.
fn side(row: &TimedRow) -> f64 {
    row.size.rows as f64
}

/// The span of the x axis: all the sides, with a little room at each end.
fn side_range(figures: &Figures) -> Range<f64> {
    const ROOM: f64 = 1.1;
    let least = figures.rows.iter().map(side).fold(f64::MAX, f64::min);
    let greatest = figures.rows.iter().map(side).fold(1.0, f64::max);
    least / ROOM..greatest * ROOM
}

/// The rows, less each one whose label would overlap that of the row before it.
fn rows_with_room_for_a_label<'a>(
    rows: &'a [TimedRow],
    sides: &Range<f64>,
    plot_width: u32,
) -> Vec<&'a TimedRow> {
    // On a logarithmic axis, a distance in pixels stands for a ratio of sides.
    let share_of_axis = f64::from(LABEL_WIDTH) / f64::from(plot_width);
    let least_ratio = (sides.end / sides.start).powf(share_of_axis);
    let mut labelled = Vec::from_iter(rows);
    labelled.dedup_by(|next, last| side(next) / side(last) < least_ratio);
    labelled
}
