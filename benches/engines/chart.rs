//! The chart: speed-up by shape on the left, time against size on the right.

use crate::{Fallible, Measured, SERIES};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::collections::BTreeSet;
use std::path::Path;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const COLOURS: [RGBColor; 3] = [RGBColor(213, 94, 0), RGBColor(0, 114, 178), RGBColor(0, 158, 115)];
const TITLE: (&str, u32) = ("sans-serif", 19);
const LABEL: (&str, u32) = ("sans-serif", 15);

pub fn draw(path: &Path, shapes: &[Measured], sizes: &[Measured]) -> Fallible<()> {
    let page = SVGBackend::new(path, (960, 480)).into_drawing_area();
    page.fill(&WHITE)?;
    let (left, right) = page.split_horizontally(480);
    let speed_ups: Vec<_> = shapes.iter().map(|row| (row.0.name(), row.2.speed_up())).collect();
    by_shape(&left, &speed_ups)?;
    by_size(&right, sizes)?;
    Ok(page.present()?)
}

fn by_shape(area: &Area, speed_ups: &[(&str, f64)]) -> Fallible<()> {
    let (count, most) =
        (speed_ups.len() as f64, speed_ups.iter().map(|bar| bar.1).fold(1.0, f64::max));
    let mut chart = ChartBuilder::on(area)
        .caption("Speed-up over naive, 100×100", TITLE)
        .margin(12)
        .margin_left(80)
        .x_label_area_size(42)
        .build_cartesian_2d((1.0..4.0 * most).log_scale(), 0.0..count)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().max_light_lines(0).label_style(LABEL).x_desc("times faster (log scale)");
    mesh.x_label_formatter(&|times| format!("{times:.0}×")).draw()?;
    for (rank, &(shape, times)) in speed_ups.iter().enumerate() {
        let y = count - rank as f64 - 0.5;
        let style = |side| TextStyle::from(LABEL).pos(Pos::new(side, VPos::Center));
        let plot = chart.plotting_area();
        plot.draw(&Rectangle::new([(1.0, y - 0.38), (times, y + 0.38)], COLOURS[1].filled()))?;
        plot.draw(
            &(EmptyElement::at((times, y))
                + Text::new(format!("{times:.0}×"), (5, 0), style(HPos::Left))),
        )?;
        let (x, y) = chart.backend_coord(&(1.0, y));
        area.draw(&Text::new(shape.to_string(), (x - 6, y), style(HPos::Right)))?;
    }
    Ok(())
}

fn by_size(area: &Area, sizes: &[Measured]) -> Fallible<()> {
    let sides: BTreeSet<usize> = sizes.iter().map(|row| row.1).collect();
    let axis =
        (22.0..1150.0).log_scale().with_key_points(sides.iter().map(|&side| side as f64).collect());
    let mut chart = ChartBuilder::on(area)
        .caption("Time against size", TITLE)
        .margin(12)
        .x_label_area_size(42)
        .y_label_area_size(60)
        .build_cartesian_2d(axis, (1.0..3e7).log_scale())?;
    let duration = |us: &f64| match us.round() {
        us @ ..1e3 => format!("{us} µs"),
        us @ ..1e6 => format!("{} ms", us / 1e3),
        us => format!("{} s", us / 1e6),
    };
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).label_style(LABEL).x_desc("rows = columns = throws (log scale)");
    mesh.x_label_formatter(&|side| format!("{side:.0}")).y_label_formatter(&duration).draw()?;

    for (engine, width) in [("naive", 1), ("bitset", 3)] {
        for (shape, colour) in SERIES.into_iter().zip(COLOURS) {
            let (name, style) = (format!("{shape} {engine}"), colour.stroke_width(width));
            let points = sizes.iter().filter(|row| row.0 == shape).map(|&(_, side, times)| {
                (side as f64, 1e6 * if engine == "naive" { times.naive } else { times.bitset })
            });
            let line = chart.draw_series(LineSeries::new(points, style))?;
            line.label(&name).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
    }
    let mut legend = chart.configure_series_labels();
    Ok(legend
        .position(SeriesLabelPosition::UpperLeft)
        .background_style(WHITE)
        .label_font(LABEL)
        .draw()?)
}
