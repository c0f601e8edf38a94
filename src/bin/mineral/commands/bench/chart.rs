//! The figures as an SVG chart: bars by shape, or lines against size.
//!
//! It has no background, and every colour is of middle lightness, so it reads on any page.

use super::figures::{BITSET, Entry, Figures, MINERAL, NAIVE, TimedRow, duration, shortened};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;
use textwrap::core::display_width;

const INK: RGBColor = RGBColor(118, 125, 134);
/// For the bitset engine, the naive one, and then the user's programs.
const COLOURS: [RGBColor; 7] = [
    RGBColor(38, 128, 217),
    RGBColor(217, 100, 35),
    RGBColor(24, 152, 112),
    RGBColor(158, 100, 214),
    RGBColor(178, 138, 0),
    RGBColor(216, 78, 138),
    RGBColor(18, 152, 176),
];

/// In pixels. Fonts differ, so a character is given the width that it has in a wide one.
const WIDTH: usize = 880;
const MARGIN: i32 = 16;
const LINE: usize = 20;
const BAR: usize = 13;
const PANEL: usize = 340;
const CHARACTER: usize = 8;

const LONGEST_NAME: usize = 20;
const NAMES_ACROSS: usize = 4;

type Page<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn draw(figures: &Figures) -> anyhow::Result<String> {
    let (shapes, kinds) = (figures.rows.chunk_by(|a, b| a.name == b.name), figures.kinds());
    let panels: Vec<_> =
        shapes.flat_map(|rows| kinds.iter().map(move |kind| (rows, kind))).collect();
    let (count, legend) = (panels.len(), legend(figures));
    let body = match figures.by_size {
        true => PANEL * count.div_ceil(2),
        false => 3 * LINE + figures.rows.len() * bars_in_row(figures) * BAR,
    };
    let notes = figures.method_with(&[
        (
            !figures.by_size,
            "The scale is logarithmic. In brackets: the ratio to the bitset engine.",
        ),
        (
            figures.by_size,
            "Both scales are logarithmic. Under each size: the ratios to the bitset engine.",
        ),
    ]);
    let top = LINE * (legend.len().div_ceil(NAMES_ACROSS) + 2);
    let height = top + body + LINE * (notes.lines().count() + 1);

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32));
        let page = page.into_drawing_area().margin(0, 0, MARGIN, 0);
        page.draw_text(&title(figures), &font(17.0, INK, HPos::Left), (0, LINE as i32))?;
        for (index, (name, colour)) in legend.iter().enumerate() {
            let x = index % NAMES_ACROSS * WIDTH / NAMES_ACROSS;
            let y = (2 + index / NAMES_ACROSS) * LINE + 6;
            page.draw_text(name, &font(13.0, *colour, HPos::Left), (x as i32, y as i32))?;
        }
        let (plot, foot) = page.margin(top as u32, 0, 0, 0).split_vertically(body as u32);
        if figures.by_size {
            let areas = plot.split_evenly((count.div_ceil(2), count.min(2)));
            for ((rows, kind), area) in panels.into_iter().zip(areas) {
                lines(&area, figures, rows, kind)?;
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
    figures.programs.len().max(2) + 1
}

/// From the greatest speed-up down. Whole processes have a panel and a scale of their own.
fn bars(page: &Page, figures: &Figures) -> anyhow::Result<()> {
    let mut rows: Vec<_> = figures.rows.iter().collect();
    let speed_up = |row: &TimedRow| row.ratio(NAIVE).0.unwrap_or_default();
    rows.sort_by(|a, b| speed_up(b).total_cmp(&speed_up(a)));
    let labels: Vec<_> = rows.iter().map(|row| shortened(&row.label, LONGEST_NAME)).collect();
    let widest = labels.iter().map(|label| display_width(label)).max().unwrap_or(0);
    let (names, panels) = page.split_horizontally((CHARACTER * (widest + 1)) as u32);
    let (kinds, thickness) = (figures.kinds(), 1.0 / bars_in_row(figures) as f64);

    for ((heading, entrants), panel) in kinds.iter().zip(panels.split_evenly((1, kinds.len()))) {
        let (times, ticks) = time_axis(figures, entrants, 8 / kinds.len());
        let axis = times.clone().log_scale().with_key_points(ticks);
        let mut chart = ChartBuilder::on(&panel)
            .caption(heading, font(14.0, INK, HPos::Left))
            .margin_right(135)
            .x_label_area_size(LINE as u32 + 8)
            .build_cartesian_2d(axis, rows.len() as f64..0.0)?;
        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(INK.mix(0.25)).light_line_style(TRANSPARENT).axis_style(INK);
        mesh.label_style(font(12.0, INK, HPos::Left)).x_label_formatter(&tick);
        mesh.disable_y_mesh().draw()?;

        for ((row, label), middle) in rows.iter().zip(&labels).zip((0..).map(|y| y as f64 + 0.5)) {
            if entrants.contains(&NAIVE) {
                let y = chart.backend_coord(&(times.start, middle)).1 - names.get_base_pixel().1;
                names.draw_text(label, &font(13.0, INK, HPos::Left), (0, y))?;
            }
            for (nth, entrant) in entrants.clone().enumerate() {
                let y = middle + thickness * (nth as f64 - (entrants.len() - 1) as f64 / 2.0);
                let end = row.entries[entrant].seconds().unwrap_or(times.start);
                let bar = [(times.start, y - thickness * 0.42), (end, y + thickness * 0.42)];
                chart.plotting_area().draw(&Rectangle::new(bar, colour(entrant).filled()))?;
                let text = match row.in_words(entrant) {
                    [time, ratio, _] if ratio.is_empty() => time,
                    [time, ratio, spread] => {
                        format!("{time} ({})", [ratio, spread].join(" ").trim())
                    }
                };
                let text = Text::new(text, (4, 1), font(11.0, colour(entrant), HPos::Left));
                chart.plotting_area().draw(&(EmptyElement::at((end, y)) + text))?;
            }
        }
    }
    Ok(())
}

/// One shape's panel for one kind of entrant. All of that kind have the same scales.
fn lines(
    page: &Page,
    figures: &Figures,
    rows: &[TimedRow],
    (heading, entrants): &(&str, Range<usize>),
) -> anyhow::Result<()> {
    let side = |row: &TimedRow| row.size.rows as f64;
    let sides = || figures.rows.iter().map(side);
    let sides = sides().fold(f64::MAX, f64::min) / 1.1..sides().fold(1.0, f64::max) * 1.1;
    let ((times, ticks), mut labelled) = (time_axis(figures, entrants, 9), Vec::from_iter(rows));
    // On a log scale, a label's width is a ratio of sizes.
    let plot_width = f64::from(page.dim_in_pixel().0 - 3 * LINE as u32 - 2 * MARGIN as u32);
    let label_width = (sides.end / sides.start).powf((7 * CHARACTER) as f64 / plot_width);
    labelled.dedup_by(|next, last| side(next) / side(last) < label_width);

    let sides = sides.log_scale().with_key_points(labelled.iter().map(|row| side(row)).collect());
    let mut chart = ChartBuilder::on(page)
        .caption(format!("{}, {heading}", rows[0].name), font(14.0, INK, HPos::Left))
        .margin_right(2 * MARGIN)
        .x_label_area_size((2 * LINE + BAR * (bars_in_row(figures) - 1)) as u32)
        .y_label_area_size(3 * LINE as u32)
        .build_cartesian_2d(sides, times.clone().log_scale().with_key_points(ticks))?;
    let mut mesh = chart.configure_mesh();
    mesh.bold_line_style(INK.mix(0.25)).light_line_style(TRANSPARENT).axis_style(INK);
    mesh.label_style(font(12.0, INK, HPos::Left)).x_label_formatter(&|side| side.to_string());
    mesh.y_label_formatter(&tick).draw()?;

    for (entrant, below) in entrants.clone().zip((LINE as i32..).step_by(BAR)) {
        let point = |row: &TimedRow| Some((side(row), row.entries[entrant].seconds()?));
        let pen = colour(entrant).stroke_width(2);
        chart.draw_series(
            LineSeries::new(rows.iter().filter_map(point), pen.filled()).point_size(3),
        )?;
        chart.draw_series(labelled.iter().map(|row| {
            let ([_, ratio, _], style) =
                (row.in_words(entrant), font(12.0, colour(entrant), HPos::Center));
            EmptyElement::at((side(row), times.start)) + Text::new(ratio, (0, below), style)
        }))?;
    }
    Ok(())
}

fn title(figures: &Figures) -> String {
    match figures.mean().map(|mean| mean.in_words(NAIVE)) {
        Some([_, speed_up, _]) => {
            format!("The bitset engine is {speed_up} as fast as the naive one (geometric mean)")
        }
        None if figures.by_size => "Time for one input against its size N".into(),
        None => "Time for one input".into(),
    }
}

/// Each entrant's name in its colour, with its verdict if it failed anywhere.
fn legend(figures: &Figures) -> Vec<(String, RGBColor)> {
    let bitset = if figures.programs.is_empty() { "bitset" } else { "bitset, in mineral" };
    let users = figures.programs.iter().map(String::as_str).zip(MINERAL..).skip(2);
    let entry = |(name, entrant): (&str, usize)| {
        let failure = figures.rows.iter().find_map(|row| row.entries[entrant].failure());
        let failure = failure.map_or(String::new(), |verdict| format!(" ({verdict})"));
        (format!("■ {}{failure}", shortened(name, LONGEST_NAME)), colour(entrant))
    };
    [(bitset, BITSET), ("naive", NAIVE)].into_iter().chain(users).map(entry).collect()
}

/// An engine has one colour, in process and as a whole one.
fn colour(entrant: usize) -> RGBColor {
    COLOURS[entrant.checked_sub(MINERAL).unwrap_or(entrant) % COLOURS.len()]
}

/// From a little under the least time to a little past the longest, with at most so many ticks.
fn time_axis(figures: &Figures, entrants: &Range<usize>, most: usize) -> (Range<f64>, Vec<f64>) {
    let entries = figures.rows.iter().flat_map(|row| &row.entries[entrants.clone()]);
    let times = entries.filter_map(Entry::seconds);
    let least = times.clone().reduce(f64::min).unwrap_or(1.0);
    let range = least / 1.5..1.5 * times.fold(least, f64::max);
    let round = |digits: &[f64]| -> Vec<f64> {
        let all =
            (-9..9).flat_map(|power| digits.iter().map(move |digit| digit * 10f64.powi(power)));
        all.filter(|time| range.contains(time)).collect()
    };
    let ticks = Some(round(&[1.0, 2.0, 5.0])).filter(|ticks| ticks.len() <= most);
    let ticks = ticks.unwrap_or_else(|| round(&[1.0]));
    (range, ticks.iter().copied().step_by(ticks.len().div_ceil(most).max(1)).collect())
}

fn tick(&seconds: &f64) -> String {
    duration(seconds).replace(".00 ", " ").replace(".0 ", " ")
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
        for text in ["<b>&\u{FFFD}", "whole process", "@home/main (WA)", "~40000x", "mineral 0."] {
            assert!(texts.contains(text), "{text} in {texts}");
        }
    }
}
