//! The figures as an SVG chart: bars by shape or, if there are several sizes, lines against size.
//!
//! From the top, the page has a title, any warnings, the legend, the plot and the notes. The
//! warnings and notes are those of the table, so that a chart can be published by itself.
//! All lengths are in pixels.

mod bars;
mod lines;
mod style;

use super::figures::{FIRST_USER_PROGRAM, Figures, Kind, shortened};
use super::notes;
use plotters::prelude::*;
use style::{CHARACTER_WIDTH, INK, LINE_HEIGHT, LONGEST_NAME, MARGIN, WARNING_INK, colour, font};

const WIDTH: u32 = 920;
/// How many names a line of the legend has.
const LEGEND_COLUMNS: usize = 4;

pub fn draw(figures: &Figures) -> anyhow::Result<String> {
    let warnings: Vec<_> =
        notes::warnings(figures).iter().map(|warning| format!("Warning: {warning}.")).collect();
    let warnings = wrapped(&warnings);
    let legend = legend(figures);
    let scale = if figures.by_size { lines::NOTE } else { bars::NOTE };
    let notes =
        wrapped(&[notes::method(figures), vec![scale.into()], notes::key(figures)].concat());

    // The title takes two lines, and the notes have half a line above and below them.
    let lines_above = 2 + warnings.len() + legend.len().div_ceil(LEGEND_COLUMNS);
    let top_height = LINE_HEIGHT * lines_above as u32;
    let plot_height = if figures.by_size { lines::height(figures) } else { bars::height(figures) };
    let notes_height = LINE_HEIGHT * (notes.len() as u32 + 1);

    let mut svg = String::new();
    {
        let size = (WIDTH, top_height + plot_height + notes_height);
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let (top, rest) = page.margin(0, 0, MARGIN, 0).split_vertically(top_height);
        let (plot, bottom) = rest.split_vertically(plot_height);

        top.draw_text(&title(figures), &font(17.0, INK), (0, LINE_HEIGHT as i32))?;
        for (line, warning) in (2..).zip(&warnings) {
            top.draw_text(warning, &font(13.0, WARNING_INK), (0, middle_of_line(line)))?;
        }
        for (index, (name, colour)) in legend.iter().enumerate() {
            let x = index % LEGEND_COLUMNS * WIDTH as usize / LEGEND_COLUMNS;
            let y = middle_of_line(2 + warnings.len() + index / LEGEND_COLUMNS);
            top.draw_text(&format!("■ {name}"), &font(13.0, *colour), (x as i32, y))?;
        }
        if figures.by_size {
            lines::draw(&plot, figures)?;
        } else {
            bars::draw(&plot, figures)?;
        }
        for (line, note) in notes.iter().enumerate() {
            bottom.draw_text(note, &font(12.0, INK), (0, middle_of_line(line)))?;
        }
        page.present()?;
    }
    // plotters escapes markup, but XML has no way at all to write these two characters.
    Ok(svg.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"))
}

/// The y coordinate at which to draw a line of text, where the top line is number 0.
fn middle_of_line(line: usize) -> i32 {
    (line as u32 * LINE_HEIGHT + LINE_HEIGHT / 2) as i32
}

/// The sentences, broken into lines that fit the page.
fn wrapped(sentences: &[String]) -> Vec<String> {
    let characters = ((WIDTH - 2 * MARGIN) / CHARACTER_WIDTH) as usize;
    let lines = sentences.iter().flat_map(|sentence| textwrap::wrap(sentence, characters));
    lines.map(String::from).collect()
}

fn title(figures: &Figures) -> String {
    if figures.by_size {
        return "Time for one input against its size N".into();
    }
    let Some(mean) = figures.mean() else { return "Time for one input".into() };
    let mut claims = vec![];
    for (name, figure) in figures.names(Kind::InProcess).iter().zip(mean.engines) {
        if figure.ratio.is_some() {
            claims.push(format!("{} as fast as {name}", figure.ratio_text()));
        }
    }
    format!("In the mean, the bitset engine is {}", claims.join(", and "))
}

/// The name and colour of each engine, and of each of the user's programs. Our own processes need
/// no entry, because each has the colour of the engine that it runs.
fn legend(figures: &Figures) -> Vec<(String, RGBColor)> {
    let mut legend = vec![];
    for (index, name) in figures.names(Kind::InProcess).into_iter().enumerate() {
        legend.push((name.to_owned(), colour(Kind::InProcess, index)));
    }
    if !figures.programs.is_empty() {
        legend[0].0 += ", in mineral";
    }
    for (index, name) in figures.programs.iter().enumerate().skip(FIRST_USER_PROGRAM) {
        legend.push((shortened(name, LONGEST_NAME), colour(Kind::WholeProcess, index)));
    }
    legend
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text of every element of the chart, which must be well formed.
    fn texts(figures: &Figures) -> Vec<String> {
        let svg = draw(figures).unwrap();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let elements = svg.descendants().filter(|node| node.has_tag_name("text"));
        elements.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
    }

    #[test]
    fn either_chart_has_the_marks_notes_and_warnings_of_the_table() {
        for by_size in [false, true] {
            let cut_short = Some("the time ran out at comb".into());
            let figures = Figures { by_size, cut_short, ..Figures::example("<b>&\u{FFFF}") };
            let texts = texts(&figures);
            for mark in ["WA", "n/a", "-"] {
                assert!(texts.iter().any(|text| text == mark), "{mark} in {texts:?}");
            }
            let all = texts.join(" ");
            let notes = [notes::method(&figures), notes::key(&figures), notes::warnings(&figures)];
            let others = ["<b>&\u{FFFD}", "whole process", "~40000x", "too short", "out at comb"];
            for text in notes.iter().flatten().map(String::as_str).chain(others) {
                assert!(all.contains(text), "{text} in {all}");
            }
        }
    }

    #[test]
    fn the_bars_end_with_the_means_of_engines_and_programs() {
        let texts = texts(&Figures::example("solid"));
        for text in ["geometric mean", "~40.0 ms (~400x)", "4.47 ms"] {
            assert!(texts.contains(&text.into()), "{text} in {texts:?}");
        }
        assert!(texts[0].ends_with("2.0x as fast as scalar, and ~400x as fast as naive"));
    }
}
