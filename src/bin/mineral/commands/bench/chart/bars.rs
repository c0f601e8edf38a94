//! Bars for each shape or file, from the greatest speed-up down. Whole processes have a panel of
//! their own, on the same scale.

use super::super::figures::{Cell, Figures, Row, duration, naive_time, shortened, spread};
use super::{
    LINE, LONGEST_NAME, MARGIN, Page, Point, Timed, WIDTH, aligned, bold, decades, grid_line,
    plain, speed_up, time_range, width_of, write,
};
use plotters::coord::combinators::LogCoord;
use plotters::coord::ranged1d::Ranged;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use std::ops::Range;

/// In pixels.
const BAR: i32 = 12;
const HEADINGS: i32 = LINE + 8;
const AXIS: i32 = LINE + 12;
const SPEED_UPS: i32 = 124;
/// Past the longest bar, for its time.
const TIME_LABEL: i32 = 68;

fn row_height(figures: &Figures) -> i32 {
    BAR * figures.programs.len().max(2) as i32 + 9
}

pub fn height(figures: &Figures) -> i32 {
    HEADINGS + row_height(figures) * figures.rows.len() as i32 + AXIS
}

pub fn draw(page: &Page, figures: &Figures) -> anyhow::Result<()> {
    let mut rows: Vec<_> = figures.rows.iter().collect();
    rows.sort_by(|a, b| b.times.speed_up().total_cmp(&a.times.speed_up()));
    let step = row_height(figures);
    let rows: Vec<_> =
        rows.into_iter().zip((HEADINGS + step / 2..).step_by(step as usize)).collect();

    let name = |row: &Row| shortened(&row.label, LONGEST_NAME);
    let names_end = MARGIN + rows.iter().map(|(row, _)| width_of(&name(row))).max().unwrap_or(0);
    let speed_ups_end = names_end + SPEED_UPS - 54;
    write(page, "speed-up", (speed_ups_end, HEADINGS / 2), aligned(bold(12.0), HPos::Right))?;
    for &(row, y) in &rows {
        write(page, &name(row), (MARGIN, y), plain(13.0))?;
        write(page, &speed_up(row.times), (speed_ups_end, y), aligned(bold(13.0), HPos::Right))?;
        write(page, &spread(row.times.spread), (speed_ups_end + 6, y), plain(11.0))?;
    }

    let (groups, left) = (Timed::groups(figures), names_end + SPEED_UPS);
    let width = (WIDTH - left) / groups.len() as i32;
    for ((heading, group), left) in groups.iter().zip((left..).step_by(width as usize)) {
        write(page, &format!("{heading}, on a log scale"), (left, HEADINGS / 2), bold(12.0))?;
        panel(page, figures, group, &rows, left..left + width - TIME_LABEL)?;
    }
    Ok(())
}

/// Each row comes with the height of its middle.
fn panel(
    page: &Page,
    figures: &Figures,
    group: &[Timed],
    rows: &[(&Row, i32)],
    span: Range<i32>,
) -> anyhow::Result<()> {
    let (times, bottom) = (time_range(figures), height(figures) - AXIS);
    let scale = LogCoord::from(times.clone().log_scale());
    let x_of = |seconds: f64| scale.map(&seconds, (span.start, span.end));
    let mut free_from = i32::MIN;
    for (seconds, label) in decades(&times) {
        let (x, half) = (x_of(seconds), width_of(&label) / 2);
        grid_line(page, (x, HEADINGS), (x, bottom + 3))?;
        if x - half >= free_from {
            write(page, &label, (x, bottom + 13), aligned(plain(12.0), HPos::Center))?;
            free_from = x + half;
        }
    }
    for &(row, middle) in rows {
        let first = middle - BAR * (group.len() as i32 - 1) / 2;
        for (&timed, y) in group.iter().zip((first..).step_by(BAR as usize)) {
            let (end, label) = match timed.on(row) {
                Cell::Seconds(time) => {
                    let end = x_of(time.value);
                    bar(page, timed, (span.start, y), end)?;
                    let is_naive = timed == Timed::Naive;
                    (end, if is_naive { naive_time(row.times) } else { duration(time.value) })
                }
                Cell::Failed(verdict) => (span.start, verdict.to_string()),
                Cell::Unfinished => (span.start, "the time ran out".into()),
            };
            write(page, &label, (end + 4, y), plain(11.0).color(&timed.colour()))?;
        }
    }
    Ok(())
}

pub fn bar(page: &Page, timed: Timed, (start, y): Point, end: i32) -> anyhow::Result<()> {
    let half = BAR / 2 - 1;
    Ok(page.draw(&Rectangle::new([(start, y - half), (end, y + half)], timed.colour().filled()))?)
}
