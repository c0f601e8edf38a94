//! Says in words what is wrong with an output.

use super::cells::within;
use super::throw::Throw;
use crate::terminal::counted;
use mineral::internals::stress::lines_that_count;
use mineral::{Cave, Cell, Row, Size};

/// For an output that is no cave of this size.
pub fn of_format(output: &[u8], Size { rows, cols }: Size) -> String {
    let lines = lines_that_count(output);
    let is_cell = |byte: &u8| b".x".contains(byte);
    let is_row = |line: &&Vec<u8>| line.len() == cols && line.iter().all(is_cell);
    let spaced = |line: &Vec<u8>| line.trim_ascii().iter().any(u8::is_ascii_whitespace);
    let stray = lines.iter().flatten().find(|byte| !is_cell(byte) && !byte.is_ascii_whitespace());
    let bad_line = lines.iter().position(|line| !is_row(&line));
    let (count, wanted) = (counted(lines.len(), "line"), counted(rows, "row"));
    match (stray, bad_line) {
        _ if lines.is_empty() => "it printed nothing".into(),
        (_, Some(line)) if is_row(&&lines[line].trim_ascii_end().to_vec()) => {
            format!("line {} ends in white space, and only one space is forgiven", line + 1)
        }
        (_, Some(line)) if lines.iter().filter(is_row).count() >= rows => {
            let what = if lines[line].is_empty() { "a blank line" } else { "extra text" };
            format!("it printed {what} besides the cave, on line {}", line + 1)
        }
        (Some(&byte), _) => {
            let what = if byte.is_ascii_graphic() {
                format!("`{}`", char::from(byte))
            } else {
                format!("the byte 0x{byte:02X}")
            };
            format!("the output has {what}, but a cave has only `.` and `x`")
        }
        _ if lines.iter().any(spaced) => {
            "there are spaces between the cells, but a row has none".into()
        }
        _ if lines.iter().any(|line| line.trim_ascii_start().len() < line.len()) => {
            "a line starts with a space".into()
        }
        _ if lines.len() == 1 && lines[0].len() == rows * cols => {
            "the rows have no line ends between them".into()
        }
        (_, Some(line)) if lines.len() == rows => {
            format!(
                "line {} has {}, but a row has {cols}",
                line + 1,
                counted(lines[line].len(), "cell")
            )
        }
        _ => format!(
            "the output has {count}, but the cave has {wanted} of {}",
            counted(cols, "cell")
        ),
    }
}

/// For a cave that differs from the right one, whatever the throws did.
pub fn of_cave(expected: &Cave, actual: &Cave) -> String {
    let (right, printed) = (expected.minerals(), actual.minerals());
    let first = |from: &Cave, not: &Cave| {
        let cell = from.size().cells().find(|&(row, col)| from.get(row, col) && !not.get(row, col));
        cell.map_or(String::new(), |cell| {
            format!(
                ", {} {}",
                if right.abs_diff(printed) == 1 { "at" } else { "one at" },
                place(cell)
            )
        })
    };
    if printed < right {
        format!("{} vanished{}", counted(right - printed, "mineral"), first(expected, actual))
    } else if printed > right {
        format!("{} appeared{}", counted(printed - right, "mineral"), first(actual, expected))
    } else if actual.without_floating() != *actual {
        "mineral is left floating".into()
    } else {
        "the right number of minerals is there, but some are in the wrong place".into()
    }
}

pub fn is_upside_down(Throw { expected, actual, .. }: &Throw) -> bool {
    let size = expected.size();
    *actual == Cave::from_fn(size, |row, col| expected.get(Row(size.rows - 1 - row.0), col)).ok()
}

/// For a cave that was right before a throw, and is not after it.
pub fn of_throw(throw: &Throw) -> Option<String> {
    let (Throw { expected, loose, .. }, actual) = (throw, throw.actual.as_ref()?);
    let (standing, falls) = (throw.standing(), throw.outcome.falls.len());
    if let Some(distance) = throw.fell() {
        let (went, should) = (counted(distance, "row"), throw.distance());
        let lost = match expected.minerals() - actual.minerals() {
            0 => String::new(),
            lost => format!(", and {} vanished", counted(lost, "mineral")),
        };
        return Some(match distance {
            0 => format!(
                "mineral is left floating: the loose cluster should fall {}",
                counted(should, "row")
            ),
            _ if *actual == standing => format!("the falling cluster of {} vanished", loose.len()),
            _ if distance < should => {
                format!("the cluster stopped short: it fell {went}, not {should}")
            }
            _ => format!("the cluster fell too far: {went}, not {should}{lost}"),
        });
    }

    let should = throw
        .hit()
        .map_or("the stick misses".into(), |hit| format!("the stick hits {}", place(hit)));
    let keeps_the_rest = within(&standing, actual);
    Some(match throw.wrong_hit() {
        _ if throw.no_hit() => format!("no mineral broke, but {should}"),
        Some(cell) => format!("the wrong mineral broke: the one at {}, but {should}", place(cell)),
        None if actual.minerals() != expected.minerals() => of_cave(expected, actual),
        None if falls == 1 && keeps_the_rest => "the cluster changed shape as it fell".into(),
        None if falls == 0 => "mineral is out of place, though nothing came loose".into(),
        None => of_cave(expected, actual),
    })
}

fn place((row, col): Cell) -> String {
    format!("height {}, column {}", row.height(), col.0 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_of_format_is_named() {
        for (output, symptom) in [
            ("\n", "it printed nothing"),
            ("x . x\nx x x", "there are spaces between"),
            ("x.xxxx", "the rows have no line ends"),
            ("\nx.x\nxxx", "it printed a blank line besides the cave, on line 1"),
            ("x.x\nxxx\ntook 3 ms", "it printed extra text besides the cave, on line 3"),
            ("x.x \nxxx   ", "line 2 ends in white space"),
            ("X.X\nXXX", "the output has `X`"),
            ("x.x\0\nxxx\0", "the output has the byte 0x00"),
            (" x.x\n xxx", "a line starts with a space"),
            ("x.\nxx", "line 1 has 2 cells, but a row has 3"),
            ("xxx", "the output has 1 line, but the cave has 2 rows of 3 cells"),
        ] {
            let said = of_format(output.as_bytes(), Size { rows: 2, cols: 3 });
            assert!(said.starts_with(symptom), "{said}");
        }
    }

    #[test]
    fn each_fault_of_a_throw_is_named() {
        let cave = |rows: &str| rows.replace(' ', "\n").parse::<Cave>().unwrap();
        let said = |input: &str, actual| {
            let throw = Throw::last_of(&input.parse().unwrap()).unwrap();
            of_throw(&Throw { actual: Some(cave(actual)), ..throw }).unwrap()
        };
        for (actual, symptom) in [
            (
                ".xxx x..x x... x... x... xx..",
                "mineral is left floating: the loose cluster should fall 4 rows",
            ),
            (".... xxxx x..x x... x... xx..", "the cluster stopped short: it fell 1 row, not 4"),
            (".... x... x... x... x... xxxx", "2 minerals vanished"),
            (".... x... x... x... xx.x xxxx", "the cluster changed shape"),
            (
                "xxxx x..x x... x... x... xx..",
                "no mineral broke, but the stick hits height 6, column 1",
            ),
            (
                "xxx. x... x... x... x... xx.x",
                "the wrong mineral broke: the one at height 6, column 4",
            ),
            (".... x... x... x... x... xx..", "4 minerals vanished, one at height 2, column 2"),
            ("...x x... x... x... xxxx xx.x", "1 mineral appeared, at height 6, column 4"),
        ] {
            let said = said("6 4  xxxx x..x x... x... x... xx..  1  6", actual);
            assert!(said.starts_with(symptom), "{said}");
        }
        // Faults in the fall, though another hit, or none, would give the same cave.
        assert_eq!(
            said("2 2  xx xx  1  1", ".x xx"),
            "mineral is out of place, though nothing came loose"
        );
        assert_eq!(said("2 2  xx x.  1  1", ".x x."), "the cluster changed shape as it fell");
        assert_eq!(said("2 1  x x  1  1", "x x"), "1 mineral appeared, at height 2, column 1");
    }
}
