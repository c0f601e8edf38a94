//! Tests of `mineral replay`, as text and as an SVG animation.

use crate::common::{expected, puzzle};
use crate::{command, mineral, run};
use mineral::generate::{Request, Shape};
use mineral::{Cave, Col, Puzzle, Row, Rules};
use roxmltree::Node;
use std::fs;

#[test]
fn each_throw_is_drawn_before_and_after() {
    let text = "\
> < the stick   * the mineral that breaks   o what falls

Throw 1 of 2: from the left at height 4, misses;
nothing falls.
     before   after
  4  >>>>     ....
  3  xxx.     xxx.
  2  ..x.     ..x.
  1  ..x.     ..x.

Throw 2 of 2: from the right at height 3, breaks column 3;
a cluster of 2 falls 2 rows.
     before   after
  4  ....     ....
  3  oo*<     ....
  2  ..x.     ..x.
  1  ..x.     oox.

The final cave:
....
....
..x.
xxx.
";
    assert_eq!(mineral("replay", "4 4  .... xxx. ..x. ..x.  2  4 3").says(0, &[]).out, text);
}

#[test]
fn marks_are_coloured_where_colours_are_wanted() {
    const PUZZLE: &str = "2 1  x x  1  1";
    // `run` would turn colours off.
    let mut replay = assert_cmd::Command::from_std(command("replay"));
    replay.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").write_stdin(PUZZLE);
    let coloured = String::from_utf8(replay.unwrap().stdout).unwrap();
    assert!(coloured.contains("\x1b[32mo\x1b[0m"), "{coloured}");
    let stripped = anstream::adapter::strip_str(&coloured).to_string();
    assert_eq!(stripped, mineral("replay", PUZZLE).out);
}

#[test]
fn one_throw_can_be_asked_for() {
    const PUZZLE: &str = "4 4  .... xxx. ..x. ..x.  2  4 3";
    let second = mineral("replay --throw 2", PUZZLE);
    second.says(0, &["Throw 2 of 2: from the right", "  3  oo*<     ...."]);
    assert!(!second.out.contains("Throw 1") && !second.out.contains("final"));
    mineral("replay --throw 3", PUZZLE).fails(&["there is no throw 3: the puzzle has 2 throws"]);
}

#[test]
fn a_cave_of_any_width_is_drawn() {
    let row = "x".repeat(70_000);
    mineral("replay", &format!("1 70000 {row} 1 1")).says(0, &[&format!("  1  *{}\n", &row[1..])]);
}

#[test]
fn a_cave_past_the_limit_is_refused() {
    let input = format!("1001 1000 {} 1 1", ("x".repeat(1000) + "\n").repeat(1001));
    mineral("replay --throw 1", &input).fails(&["1001x1000 is past replay's limit of 1000000"]);
}

/// The cave as the animation leaves it, worked out from the SVG alone.
fn last_frame(svg: &str, puzzle: &Puzzle) -> String {
    let size = puzzle.cave().size();
    let mut cave = Cave::new(size).unwrap();
    let document = roxmltree::Document::parse(svg).unwrap();
    // A path with a class of its own is a stick. The other paths are minerals.
    let is_mineral = |node: &Node| node.has_tag_name("path") && !node.has_attribute("class");
    for path in document.descendants().filter(is_mineral) {
        let classes = path.ancestors().filter_map(|group| group.attribute("class"));
        let fallen: Option<usize> = classes.map(|class| rows_fallen(svg, class)).sum();
        let Some(fallen) = fallen else { continue };
        // Each stroke is `Mx yhLENGTH`, with `y` counted from the top.
        for stroke in path.attribute("d").unwrap().split('M').skip(1) {
            let numbers: Vec<usize> =
                stroke.split([' ', 'h']).map(|number| number.parse().unwrap()).collect();
            let [left, y, length] = numbers[..] else { panic!("not a stroke: {stroke}") };
            for x in left..left + length {
                cave.set(Row(size.rows - 1 - y - fallen), Col(x), true);
            }
        }
    }
    cave.to_string()
}

/// How far the last keyframe of a CSS class has moved its element down. Returns `None` for a class
/// that does not move its element, since every such class fades it out.
fn rows_fallen(svg: &str, class: &str) -> Option<usize> {
    let rule = svg.lines().find(|line| line.starts_with(&format!(".{class}{{"))).unwrap();
    let (_, last_keyframe) = rule.rsplit_once("to{").unwrap();
    let (_, distance) = last_keyframe.split_once("translateY(")?;
    let (rows, _) = distance.split_once("px")?;
    rows.parse().ok()
}

#[test]
fn the_animation_ends_on_the_answer_and_stays_under_a_megabyte() {
    let folder = tempfile::tempdir().unwrap();
    for &shape in Shape::ALL {
        let puzzle = Request::new(Rules::Free)
            .shape(shape)
            .rows(100)
            .cols(100)
            .throws(100)
            .generate(1)
            .unwrap();
        let file = folder.path().join(shape.name());
        run(command("replay --svg").arg(&file), &puzzle.to_string()).says(0, &["Wrote"]);
        let svg = fs::read_to_string(file).unwrap();
        assert!(svg.len() < 1_000_000, "{shape}: {} bytes", svg.len());
        assert_eq!(last_frame(&svg, &puzzle), expected(&puzzle), "{shape}");
    }
}

/// libxml2 refuses a document that nests deeper than 256.
#[test]
fn the_animation_nests_no_deeper_for_more_falls() {
    let depth = |falls: usize| {
        let tower = format!("300 1 {} {falls} {}", "x ".repeat(300), "1 ".repeat(falls));
        let svg = mineral("replay --svg -", &tower).out;
        assert_eq!(last_frame(&svg, &puzzle(&tower)), expected(&puzzle(&tower)));
        let document = roxmltree::Document::parse(&svg).unwrap();
        document.descendants().map(|node| node.ancestors().count()).max().unwrap()
    };
    assert_eq!(depth(299), depth(2));
}

#[test]
fn one_throw_can_be_animated() {
    let cave = "4 4  .... xxx. ..x. ..x.";
    let many = format!("{cave} 400  4 3 {}", "1 ".repeat(398));
    let svg = mineral("replay --throw 2 --svg -", &many);
    svg.says(0, &["2 of 400: from the right at height 3"]);
    let so_far = puzzle(&format!("{cave} 2  4 3"));
    assert_eq!(last_frame(&svg.out, &so_far), expected(&so_far));
    assert_eq!(svg.out.matches("<text").count(), 1);
    mineral("replay --throw 401 --svg -", &many).fails(&["there is no throw 401"]);
}

#[test]
fn no_file_is_overwritten() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "mine").unwrap();
    run(command("replay --svg").arg(file.path()), "1 1 x 1 1").fails(&["already exists"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
}
