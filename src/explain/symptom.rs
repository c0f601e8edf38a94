//! Says in words what is wrong with a solver's output. Each text follows the label "Symptom:".

use super::cells::is_within;
use super::throw::Throw;
use crate::answer::{is_row, lines_that_count};
use crate::picture::counted;
use crate::{Cave, Cell, Row, Size};

/// The symptom of an output that is no cave of this size.
pub fn of_format(output: &[u8], Size { rows, cols }: Size) -> String {
    let lines = lines_that_count(output);
    if lines.is_empty() {
        return "it printed nothing".into();
    }
    let first_bad_line = lines.iter().zip(1..).find(|(line, _)| !is_row(line, cols));
    if let Some((line, number)) = first_bad_line {
        if is_row(line.trim_ascii_end(), cols) {
            return format!("line {number} ends in white space, and only one space is forgiven");
        }
        if lines.iter().filter(|line| is_row(line, cols)).count() >= rows {
            let what = if line.is_empty() { "a blank line" } else { "extra text" };
            return format!("it printed {what} besides the cave, on line {number}");
        }
    }

    let is_foreign = |byte: &&u8| !b".x".contains(byte) && !byte.is_ascii_whitespace();
    if let Some(&byte) = lines.iter().flatten().find(is_foreign) {
        let what = if byte.is_ascii_graphic() {
            format!("`{}`", char::from(byte))
        } else {
            format!("the byte 0x{byte:02X}")
        };
        return format!("the output has {what}, but a cave has only `.` and `x`");
    }
    if lines.iter().any(|line| line.trim_ascii().iter().any(u8::is_ascii_whitespace)) {
        return "there are spaces between the cells, but a row must have none".into();
    }
    if lines.iter().any(|line| line.first().is_some_and(u8::is_ascii_whitespace)) {
        return "a line starts with a space".into();
    }
    if lines.len() == 1 && lines[0].len() == rows * cols {
        return "the rows have no line ends between them".into();
    }
    if let Some((line, number)) = first_bad_line
        && lines.len() == rows
    {
        return format!("line {number} has {}, but a row has {cols}", counted(line.len(), "cell"));
    }
    format!(
        "the output has {}, but the cave has {} of {}",
        counted(lines.len(), "line"),
        counted(rows, "row"),
        counted(cols, "cell")
    )
}

/// The symptom of a wrong cave, where no throw is known to be to blame.
pub fn of_cave(expected: &Cave, actual: &Cave) -> String {
    if actual.minerals() < expected.minerals() {
        surplus(expected, actual, "vanished")
    } else if actual.minerals() > expected.minerals() {
        surplus(actual, expected, "appeared")
    } else if actual.without_floating() != *actual {
        "mineral is left floating".into()
    } else {
        "the right number of minerals is there, but some are in the wrong place".into()
    }
}

/// Says how many more minerals one cave has than another, and where one of them is.
fn surplus(more: &Cave, fewer: &Cave, verb: &str) -> String {
    let count = more.minerals() - fewer.minerals();
    let is_extra = |&(row, col): &Cell| more.get(row, col) && !fewer.get(row, col);
    let example = more.size().cells().find(is_extra).expect("one cave has more minerals");
    let at = if count == 1 { "at" } else { "one at" };
    format!("{} {verb}, {at} {}", counted(count, "mineral"), place(example))
}

/// Whether the solver's cave is the right one with its rows in reverse order.
pub fn is_upside_down(throw: &Throw) -> bool {
    let size = throw.size();
    let flipped =
        Cave::from_fn(size, |row, col| throw.expected.get(Row(size.rows - row.height()), col));
    throw.actual == flipped.ok()
}

/// The symptom of a cave that was right before this throw, and is wrong after it. There is none if
/// the solver printed no cave.
pub fn of_throw(throw: &Throw) -> Option<String> {
    let actual = throw.actual.as_ref()?;
    if let Some(distance) = throw.actual_distance() {
        return Some(of_wrong_distance(throw, actual, distance));
    }

    let right_hit = match throw.hit() {
        Some(hit) => format!("the stick hits {}", place(hit)),
        None => "the stick misses".into(),
    };
    if throw.failed_to_hit() {
        return Some(format!("no mineral broke, but {right_hit}"));
    }
    if let Some(cell) = throw.wrong_hit() {
        return Some(format!(
            "the wrong mineral broke: the one at {}, but {right_hit}",
            place(cell)
        ));
    }

    if actual.minerals() == throw.expected.minerals() {
        let falls = throw.outcome.falls.len();
        if falls == 0 {
            return Some("mineral is out of place, though nothing came loose".into());
        }
        if falls == 1 && is_within(&throw.standing, actual) {
            return Some("the cluster changed shape as it fell".into());
        }
    }
    Some(of_cave(&throw.expected, actual))
}

/// The symptom of a solver that let the right cluster fall `distance` rows, which is wrong.
fn of_wrong_distance(throw: &Throw, actual: &Cave, distance: usize) -> String {
    let right = throw.distance();
    if distance == 0 {
        let rows = counted(right, "row");
        return format!("mineral is left floating: the loose cluster should fall {rows}");
    }
    if *actual == throw.standing {
        return format!("the falling cluster of {} vanished", throw.loose.len());
    }
    let rows = counted(distance, "row");
    if distance < right {
        return format!("the cluster stopped short: it fell {rows}, not {right}");
    }
    let mut symptom = format!("the cluster fell too far: {rows}, not {right}");
    let lost = throw.expected.minerals() - actual.minerals();
    if lost > 0 {
        symptom += &format!(", and {} vanished", counted(lost, "mineral"));
    }
    symptom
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
