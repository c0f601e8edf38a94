//! The bar chart. Each row of the table is a group of bars, with one for each engine or program.
//!
//! The engines have one panel. Any programs have a second beside it, with a scale of its own.

use super::style::{
    Area, CHARACTER_WIDTH, INK, LINE_HEIGHT, LONGEST_NAME, SMALL_LINE_HEIGHT, TimeAxis, colour,
    faint_grid, font,
};
use crate::commands::bench::figures::{Figure, Figures, Kind, TimedRow, shortened};
use mineral::internals::bench::{NAIVE, SOLVERS};
use plotters::prelude::*;
use textwrap::core::display_width;

pub const NOTE: &str = "The scale is logarithmic. The ratios are in brackets.";

/// The heights of a panel's heading and of the axis under it, in pixels.
const HEADING_HEIGHT: u32 = LINE_HEIGHT + 12;
const AXIS_HEIGHT: u32 = LINE_HEIGHT + 8;
/// The room that the longest bar needs for its label, in pixels.
const LABEL_WIDTH: u32 = 150;
/// How many ticks there may be across all the panels.
const MOST_TICKS: usize = 8;
/// A bar fills this much of its line, which leaves a thin gap between bars.
const BAR_FILL: f64 = 0.84;

/// The height of the whole plot, in pixels.
pub fn height(figures: &Figures) -> u32 {
    let groups = figures.rows.len() + usize::from(figures.mean().is_some());
    HEADING_HEIGHT + (groups * lines_in_group(figures)) as u32 * SMALL_LINE_HEIGHT + AXIS_HEIGHT
}

/// A group has a line for each bar of the fuller panel, and one more as a gap.
fn lines_in_group(figures: &Figures) -> usize {
    figures.programs.len().max(SOLVERS.len()) + 1
}

/// Draws the rows from the greatest speed-up over the naive engine down, and then their mean.
pub fn draw(area: &Area, figures: &Figures) -> anyhow::Result<()> {
    let mean = figures.mean();
    let speed_up = |row: &TimedRow| row.engine(NAIVE).ratio.unwrap_or_default();
    let mut rows: Vec<_> = figures.rows.iter().collect();
    rows.sort_by(|one, other| speed_up(other).total_cmp(&speed_up(one)));
    rows.extend(&mean);

    let labels: Vec<_> =
        rows.iter().map(|row| shortened(&row.label, LONGEST_NAME) + row.repeated_mark()).collect();
    let widest = labels.iter().map(|label| display_width(label)).max().unwrap_or(0);
    let (margin, panels) = area.split_horizontally(CHARACTER_WIDTH * (widest as u32 + 1));
    let group_height = lines_in_group(figures) as u32 * SMALL_LINE_HEIGHT;
    for (group, label) in (0..).zip(&labels) {
        let middle = HEADING_HEIGHT + group * group_height + group_height / 2;
        margin.draw_text(label, &font(13.0, INK), (0, middle as i32))?;
    }

    let kinds = figures.kinds();
    for (&kind, panel) in kinds.iter().zip(panels.split_evenly((1, kinds.len()))) {
        draw_panel(&panel, figures, &rows, kind)?;
    }
    Ok(())
}

/// Draws one panel of bars. In its coordinates x is in seconds, and group number `n` spans y from
/// `n` to `n + 1`.
fn draw_panel(
    area: &Area,
    figures: &Figures,
    rows: &[&TimedRow],
    kind: Kind,
) -> anyhow::Result<()> {
    let (heading, area) = area.split_vertically(HEADING_HEIGHT);
    heading.draw_text(kind.heading(), &font(14.0, INK), (0, LINE_HEIGHT as i32))?;

    let TimeAxis { range, ticks } =
        TimeAxis::new(figures, kind, MOST_TICKS / figures.kinds().len());
    let left = range.start;
    let mut chart = ChartBuilder::on(&area)
        .margin_right(LABEL_WIDTH)
        .x_label_area_size(AXIS_HEIGHT)
        .build_cartesian_2d(range.log_scale().with_key_points(ticks), rows.len() as f64..0.0)?;
    faint_grid(&mut chart.configure_mesh())
        .x_label_formatter(&TimeAxis::label)
        .disable_y_mesh()
        .draw()?;

    let line_height = 1.0 / lines_in_group(figures) as f64;
    let half_bar = line_height * BAR_FILL / 2.0;
    for (group, row) in rows.iter().enumerate() {
        let bars = row.figures(kind);
        // The bars are centred in their group.
        let first_middle = group as f64 + 0.5 - line_height * (bars.len() - 1) as f64 / 2.0;
        for (index, &figure) in bars.iter().enumerate() {
            let middle = first_middle + line_height * index as f64;
            let right = figure.seconds.unwrap_or(left);
            let colour = colour(kind, index);
            let corners = [(left, middle - half_bar), (right, middle + half_bar)];
            chart.plotting_area().draw(&Rectangle::new(corners, colour.filled()))?;
            let label = Text::new(bar_label(figure), (4, 1), font(11.0, colour));
            chart.plotting_area().draw(&(EmptyElement::at((right, middle)) + label))?;
        }
    }
    Ok(())
}

/// As in `1.50 ms (12x ±3%)`.
fn bar_label(figure: Figure) -> String {
    if figure.ratio.is_none() {
        return figure.time_text();
    }
    let ratio = format!("{} {}", figure.ratio_text(), figure.spread_text());
    format!("{} ({})", figure.time_text(), ratio.trim_end())
}
