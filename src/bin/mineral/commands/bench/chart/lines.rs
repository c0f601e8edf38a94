//! Lines of time against size, in a panel for each shape. All panels have the same scales.

use super::super::figures::{Figures, Row};
use super::{
    LINE, MARGIN, Page, Point, Timed, WIDTH, aligned, bold, decades, grid_line, plain, speed_up,
    time_range, width_of, write,
};
use plotters::coord::combinators::LogCoord;
use plotters::coord::ranged1d::Ranged;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// In pixels.
const PANEL: i32 = 340;
const TIME_LABELS: i32 = 64;

fn shapes(figures: &Figures) -> Vec<&[Row]> {
    figures.rows.chunk_by(|a, b| a.name == b.name).collect()
}

/// Panels down, and panels across.
fn grid(figures: &Figures) -> (usize, usize) {
    let count = shapes(figures).len();
    let across = if count == 4 { 2 } else { count.min(3) };
    (count.div_ceil(across), across)
}

pub fn height(figures: &Figures) -> i32 {
    PANEL * grid(figures).0 as i32
}

pub fn draw(page: &Page, figures: &Figures) -> anyhow::Result<()> {
    let (down, across) = grid(figures);
    let (left, width) = (MARGIN + TIME_LABELS, (WIDTH - MARGIN - TIME_LABELS) / across as i32);
    let corners = (0..down as i32)
        .flat_map(|y| (0..across as i32).map(move |x| (left + x * width, y * PANEL)));
    for (rows, (x, y)) in shapes(figures).into_iter().zip(corners) {
        write(page, &rows[0].name, (x, y + LINE - 4), bold(14.0))?;
        let (top, bottom) = (y + LINE + 12, y + PANEL - 2 * LINE - 16);
        panel(page, figures, rows, (x, top), (x + width - MARGIN, bottom), x == left)?;
    }
    Ok(())
}

fn panel(
    page: &Page,
    figures: &Figures,
    rows: &[Row],
    (left, top): Point,
    (right, bottom): Point,
    is_leftmost: bool,
) -> anyhow::Result<()> {
    let sides = || figures.rows.iter().map(|row| row.size.rows as f64);
    // The ends differ even if the time ran out after one size.
    let sides = sides().fold(f64::INFINITY, f64::min) / 1.01..sides().fold(1.0, f64::max) * 1.01;
    let mut times = time_range(figures);
    times.end *= 1.5;
    let (across, up) =
        (LogCoord::from(sides.log_scale()), LogCoord::from(times.clone().log_scale()));
    let x_of = |row: &Row| across.map(&(row.size.rows as f64), (left + 24, right - 24));
    let y_of = |seconds: f64| up.map(&seconds, (bottom, top));

    let (sizes_y, speed_ups_y) = (bottom + 18, bottom + 16 + LINE);
    let beside = |text: &str, y| match is_leftmost {
        true => write(page, text, (left - 6, y), aligned(plain(12.0), HPos::Right)),
        false => Ok(()),
    };
    beside("N", sizes_y)?;
    beside("speed-up", speed_ups_y)?;
    for (seconds, label) in decades(&times) {
        grid_line(page, (left, y_of(seconds)), (right, y_of(seconds)))?;
        beside(&label, y_of(seconds))?;
    }
    let mut free_from = i32::MIN;
    for row in rows {
        let (x, side, speed_up) = (x_of(row), row.size.rows.to_string(), speed_up(row.times));
        grid_line(page, (x, top), (x, bottom + 4))?;
        let half = width_of(&side).max(width_of(&speed_up)) / 2 + 2;
        if x - half >= free_from {
            write(page, &side, (x, sizes_y), aligned(plain(12.0), HPos::Center))?;
            write(page, &speed_up, (x, speed_ups_y), aligned(bold(12.0), HPos::Center))?;
            free_from = x + half;
        }
    }

    for timed in Timed::all(figures) {
        let point = |row: &Row| Some((x_of(row), y_of(timed.on(row).seconds()?)));
        stroke(page, timed, rows.iter().filter_map(point).collect())?;
        for (row, point) in rows.iter().filter_map(|row| Some((row, point(row)?))) {
            page.draw(&match timed == Timed::Naive && row.times.estimated {
                true => Circle::new(point, 5, timed.colour().stroke_width(2)),
                false => Circle::new(point, 3, timed.colour().filled()),
            })?;
        }
    }
    Ok(())
}

/// An engine's line is solid, and a whole process's is dashed.
pub fn stroke(page: &Page, timed: Timed, points: Vec<Point>) -> anyhow::Result<()> {
    let style = timed.colour().stroke_width(2);
    Ok(match timed {
        Timed::Process(_) => page.draw(&DashedPathElement::new(points, 5, 4, style)),
        _ => page.draw(&PathElement::new(points, style)),
    }?)
}
