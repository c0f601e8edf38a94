//! The figures as an SVG chart: bars by shape, or lines against size.
//!
//! It has no background, and every colour is of middle lightness, so it reads on any page.

use super::figures::{
    Cell, ESTIMATE, Figures, Row, SPREAD, duration, in_unit, naive_time, shortened, speed_up,
    spread,
};
use mineral::bench::Median;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;
use textwrap::core::display_width;

const INK: RGBColor = RGBColor(118, 125, 134);
/// For the two engines, and then the programs.
const COLOURS: [RGBColor; 8] = [
    RGBColor(217, 100, 35),
    RGBColor(38, 128, 217),
    RGBColor(24, 152, 112),
    RGBColor(158, 100, 214),
    RGBColor(178, 138, 0),
    RGBColor(216, 78, 138),
    RGBColor(18, 152, 176),
    RGBColor(150, 112, 84),
];
const NAIVE: usize = 0;
const BITSET: usize = 1;
const ENGINES: usize = 2;

/// In pixels. Fonts differ, so a character is given the width that it has in a wide one.
const WIDTH: usize = 880;
const MARGIN: i32 = 16;
const LINE: usize = 20;
const BAR: usize = 13;
const PANEL: usize = 340;
const CHARACTER: usize = 8;

const LONGEST_NAME: usize = 24;
const NAMES_ACROSS: usize = 3;

type Page<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// The engines, and the programs if there are any. A series is an index into a row's times.
fn groups(figures: &Figures) -> Vec<(&'static str, Range<usize>)> {
    let programs = ENGINES..ENGINES + figures.programs.len();
    let groups = [("In process", 0..ENGINES), ("Whole process", programs)];
    groups.into_iter().filter(|(_, group)| !group.is_empty()).collect()
}

fn cells(row: &Row) -> Vec<Cell> {
    let engine = |value| Cell::Seconds(Median { value, spread: None });
    [&[engine(row.times.naive), engine(row.times.bitset)], &row.processes[..]].concat()
}

fn colour(series: usize) -> RGBColor {
    COLOURS[series % COLOURS.len()]
}

pub fn draw(figures: &Figures) -> anyhow::Result<String> {
    let shapes: Vec<_> = figures.rows.chunk_by(|a, b| a.name == b.name).collect();
    let across = shapes.len().min(2);
    let down = shapes.len().div_ceil(across);
    let body = match figures.by_size {
        true => PANEL * down,
        false => 3 * LINE + figures.rows.len() * bars_in_row(figures) * BAR,
    };
    let (legend, notes) = (legend(figures), notes(figures));
    let top = LINE * (legend.len() + 2);
    let height = top + body + LINE * (notes.lines().count() + 1);

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32));
        let page = page.into_drawing_area().margin(0, 0, MARGIN, 0);
        page.draw_text(&title(figures), &font(17.0, INK, HPos::Left), (0, LINE as i32))?;
        for ((heading, line), y) in legend.into_iter().zip((2 * LINE as i32 + 6..).step_by(LINE)) {
            page.draw_text(heading, &font(13.0, INK, HPos::Left), (0, y))?;
            for (series, x) in line.zip((110..).step_by(CHARACTER * (LONGEST_NAME + 7))) {
                let style = font(13.0, colour(series), HPos::Left);
                page.draw_text(&format!("■ {}", name(figures, series)), &style, (x, y))?;
            }
        }
        let (plot, foot) = page.margin(top as u32, 0, 0, 0).split_vertically(body as u32);
        if figures.by_size {
            for (rows, panel) in shapes.into_iter().zip(plot.split_evenly((down, across))) {
                lines(&panel, figures, rows)?;
            }
        } else {
            bars(&plot, figures)?;
        }
        for (note, y) in notes.lines().zip((LINE as i32 / 2..).step_by(LINE)) {
            foot.draw_text(note, &font(12.0, INK, HPos::Left), (0, y))?;
        }
        page.present()?;
    }
    // plotters escapes markup, but XML has no way to write these two.
    Ok(svg.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"))
}

/// The gap between rows counts as one.
fn bars_in_row(figures: &Figures) -> usize {
    figures.programs.len().max(ENGINES) + 1
}

/// From the greatest speed-up down. Whole processes have a panel of their own, on the same scale.
fn bars(page: &Page, figures: &Figures) -> anyhow::Result<()> {
    let mut rows: Vec<_> = figures.rows.iter().collect();
    rows.sort_by(|a, b| b.times.speed_up().total_cmp(&a.times.speed_up()));
    let labels: Vec<_> = rows.iter().map(|row| shortened(&row.label, LONGEST_NAME)).collect();
    let widest = labels.iter().map(|label| display_width(label)).max().unwrap_or(0);
    let (names, panels) = page.split_horizontally((CHARACTER * (widest + 1)) as u32);
    let (groups, times) = (groups(figures), time_range(figures));

    for ((heading, group), panel) in groups.iter().zip(panels.split_evenly((1, groups.len()))) {
        let mut chart = ChartBuilder::on(&panel)
            .caption(if groups.len() > 1 { heading } else { "" }, font(14.0, INK, HPos::Left))
            .margin_right(135)
            .x_label_area_size(LINE as u32 + 8)
            .build_cartesian_2d(times.clone().log_scale(), rows.len() as f64..0.0)?;
        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(INK.mix(0.25)).light_line_style(TRANSPARENT).axis_style(INK);
        mesh.label_style(font(12.0, INK, HPos::Left)).x_labels(8 / groups.len());
        mesh.x_label_formatter(&tick).disable_y_mesh().draw()?;

        for (index, (row, label)) in rows.iter().zip(&labels).enumerate() {
            let place = |fraction: f64| index as f64 + fraction;
            if group.contains(&NAIVE) {
                let y = chart.backend_coord(&(times.start, place(0.5))).1;
                let at = (0, y - names.get_base_pixel().1);
                names.draw_text(label, &font(13.0, INK, HPos::Left), at)?;
            }
            let thickness = 1.0 / bars_in_row(figures) as f64;
            for (nth, series) in group.clone().enumerate() {
                let y = place(0.5 + thickness * (nth as f64 - (group.len() - 1) as f64 / 2.0));
                let (end, half) = (cells(row)[series].seconds(), thickness * 0.42);
                let end = end.unwrap_or(times.start);
                let bar = [(times.start, y - half), (end, y + half)];
                chart.plotting_area().draw(&Rectangle::new(bar, colour(series).filled()))?;
                let style = font(11.0, colour(series), HPos::Left);
                let text = Text::new(beside_bar(row, series), (4, 1), style);
                chart.plotting_area().draw(&(EmptyElement::at((end, y)) + text))?;
            }
        }
    }
    Ok(())
}

fn beside_bar(row: &Row, series: usize) -> String {
    let times = row.times;
    match (series, cells(row)[series]) {
        (NAIVE, _) => naive_time(times),
        (BITSET, _) => {
            let speed_up = format!("{} {}", speed_up(times), spread(times.spread));
            format!("{} ({})", duration(times.bitset), speed_up.trim_end())
        }
        (_, Cell::Seconds(time)) => format!("{} {}", duration(time.value), spread(time.spread)),
        (_, Cell::Failed(verdict)) => verdict.to_string(),
        (_, Cell::Unfinished) => "the time ran out".into(),
    }
}

/// One shape's panel. All have the same scales.
fn lines(page: &Page, figures: &Figures, rows: &[Row]) -> anyhow::Result<()> {
    let side = |row: &Row| row.size.rows as f64;
    let sides = || figures.rows.iter().map(side);
    let sides = sides().fold(f64::MAX, f64::min) / 1.1..sides().fold(1.0, f64::max) * 1.1;
    let (times, mut labelled) = (time_range(figures), Vec::from_iter(rows));
    // On a log scale, a label's width is a ratio of sizes.
    let plot_width = f64::from(page.dim_in_pixel().0 - 3 * LINE as u32 - 2 * MARGIN as u32);
    let label_width = (sides.end / sides.start).powf((7 * CHARACTER) as f64 / plot_width);
    labelled.dedup_by(|next, last| side(next) / side(last) < label_width);

    let sides = sides.log_scale().with_key_points(labelled.iter().map(|row| side(row)).collect());
    let mut chart = ChartBuilder::on(page)
        .caption(&rows[0].name, font(14.0, INK, HPos::Left))
        .margin_right(2 * MARGIN)
        .x_label_area_size(3 * LINE as u32)
        .y_label_area_size(3 * LINE as u32)
        .build_cartesian_2d(sides, times.clone().log_scale())?;
    let mut mesh = chart.configure_mesh();
    mesh.bold_line_style(INK.mix(0.25)).light_line_style(TRANSPARENT).axis_style(INK);
    mesh.label_style(font(12.0, INK, HPos::Left)).x_label_formatter(&|side| side.to_string());
    mesh.y_labels(9).y_label_formatter(&tick).draw()?;
    chart.draw_series(labelled.iter().map(|row| {
        let text =
            Text::new(speed_up(row.times), (0, 34), font(12.0, colour(BITSET), HPos::Center));
        EmptyElement::at((side(row), times.start)) + text
    }))?;

    for series in 0..ENGINES + figures.programs.len() {
        let point = |row: &Row| Some((side(row), cells(row)[series].seconds()?));
        let points: Vec<_> = rows.iter().filter_map(point).collect();
        let pen = colour(series).stroke_width(2);
        match series < ENGINES {
            true => chart.draw_series(LineSeries::new(points, pen))?,
            false => chart.draw_series(DashedLineSeries::new(points, 5, 4, pen))?,
        };
        chart.draw_series(rows.iter().filter_map(|row| {
            Some(match series == NAIVE && row.times.estimated {
                true => Circle::new(point(row)?, 5, pen),
                false => Circle::new(point(row)?, 3, pen.filled()),
            })
        }))?;
    }
    Ok(())
}

fn title(figures: &Figures) -> String {
    match figures.mean() {
        Some((mean, _)) => format!(
            "The bitset engine is {} as fast as the naive one (geometric mean)",
            speed_up(mean)
        ),
        None if figures.by_size => "Time for one input against its size N".into(),
        None => "Time for one input".into(),
    }
}

/// Its lines. The first of each group has the heading.
fn legend(figures: &Figures) -> Vec<(&'static str, Range<usize>)> {
    let lines = |(heading, group): (&'static str, Range<usize>)| {
        group.clone().step_by(NAMES_ACROSS).map(move |first| {
            let heading = if first == group.start { heading } else { "" };
            (heading, first..group.end.min(first + NAMES_ACROSS))
        })
    };
    groups(figures).into_iter().flat_map(lines).collect()
}

/// With the program's verdict, if it failed anywhere.
fn name(figures: &Figures, series: usize) -> String {
    let name = match series {
        NAIVE => "naive".into(),
        BITSET => format!("bitset ({})", mineral::instructions()),
        _ => shortened(&figures.programs[series - ENGINES], LONGEST_NAME),
    };
    let failure = figures.rows.iter().find_map(|row| cells(row)[series].failure());
    name + &failure.map_or(String::new(), |verdict| format!(" ({verdict})"))
}

fn notes(figures: &Figures) -> String {
    let (lines, estimate) = (figures.by_size, figures.has_estimate());
    figures.method_with(&[
        (!lines, "The scale is logarithmic. The speed-up is in brackets."),
        (!lines, SPREAD),
        (lines, "Both scales are logarithmic. Under each size is the speed-up."),
        (
            lines && !figures.programs.is_empty(),
            "Whole processes are dashed, and have no point where they failed or the time ran out.",
        ),
        (estimate, ESTIMATE),
        (estimate && lines, "The point of an estimate is a ring."),
    ])
}

/// From a power of ten that is well under every time, to a little past the longest.
fn time_range(figures: &Figures) -> Range<f64> {
    let times = || figures.rows.iter().flat_map(cells).filter_map(Cell::seconds);
    let least = times().fold(f64::MAX, f64::min).max(1e-9);
    0.999 * 10f64.powf((least / 1.5).log10().floor())..1.5 * times().fold(least, f64::max)
}

fn tick(&seconds: &f64) -> String {
    let (value, unit) = in_unit(seconds);
    format!("{value:.0} {unit}")
}

fn font(pixels: f64, colour: RGBColor, side: HPos) -> TextStyle<'static> {
    // plotters takes the height of a line.
    ("sans-serif", pixels * 1.24).into_font().color(&colour).pos(Pos::new(side, VPos::Center))
}

#[test]
fn either_chart_is_well_formed_and_shows_names_as_text() {
    for by_size in [false, true] {
        let svg = draw(&Figures { by_size, ..Figures::example("<b>&\u{FFFF}") }).unwrap();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let texts: String = svg.descendants().filter_map(|node| node.text()).collect();
        for text in ["<b>&\u{FFFD}", "Whole process", "@home/main (WA)", "~40000x", "100 ns"] {
            assert!(texts.contains(text), "{text} in {texts}");
        }
    }
}
