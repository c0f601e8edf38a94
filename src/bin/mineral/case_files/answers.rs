//! Matches files of rows with cases, by their cells alone.

use super::Case;
use crate::{files, terminal};
use mineral::internals::read::Rows;
use mineral::{Cave, Rules};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;

fn cells(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|&byte| byte != b'\n').collect()
}

/// Notes which cases have their answer among the files, and gives the files that are no answer.
/// One of those is an error if it has the size of a case that no file answers.
pub fn check(
    cases: &mut [Case],
    files: Vec<(PathBuf, Rows)>,
    not_ours: &[Cave],
) -> anyhow::Result<Vec<PathBuf>> {
    // A file may answer one case, or all those of one input.
    let (mut groups, mut start) = (Vec::from_iter((0..cases.len()).map(|at| at..at + 1)), 0);
    for input in cases.chunk_by(|a, b| a.file == b.file) {
        groups.extend((input.len() > 1).then_some(start..start + input.len()));
        start += input.len();
    }
    let answer_to = |group: &Range<usize>| {
        cases[group.clone()].iter().flat_map(|case| cells(&case.answer)).collect()
    };
    let answers: Vec<Vec<u8>> = groups.iter().map(answer_to).collect();
    let mut by_answer = HashMap::<_, Vec<_>>::new();
    for (answer, group) in answers.iter().zip(&groups) {
        by_answer.entry(answer).or_default().push(group.clone());
    }
    let widths = Vec::from_iter(cases.iter().map(|case| case.puzzle.cave().size().cols));
    let answered_by = |rows: &Rows| {
        let groups = by_answer.get(&rows.cells).into_iter().flatten().cloned();
        let (fitting, others): (Vec<_>, _) =
            groups.partition(|group| widths[group.start] == rows.width);
        // Spaced cells on one line do not show where a row ends.
        if fitting.is_empty() && rows.width == rows.cells.len() { others } else { fitting }
    };

    let (right, mut strays): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(_, rows)| !answered_by(rows).is_empty());
    let not_ours = Vec::from_iter(not_ours.iter().map(|cave| cells(cave.to_string().as_bytes())));
    strays.retain(|(_, rows)| !not_ours.contains(&rows.cells));
    let mut answered: HashSet<_> = (0..cases.len()).filter(|&at| cases[at].has_answer).collect();
    for (_, rows) in &right {
        let groups = answered_by(rows);
        answered.extend(groups.iter().cloned().flatten());
        let mut groups = groups.into_iter();
        let new = groups.find(|group| cases[group.clone()].iter().any(|case| !case.has_answer));
        new.into_iter().flatten().for_each(|at| cases[at].has_answer = true);
    }

    for (path, rows) in &strays {
        let is_of_its_size = |(answer, group): &(&Vec<u8>, &Range<usize>)| {
            answer.len() == rows.cells.len()
                && [widths[group.start], answer.len()].contains(&rows.width)
        };
        let alike = answers.iter().zip(&groups).filter(is_of_its_size);
        let open = alike.filter(|(_, group)| (*group).clone().any(|at| !answered.contains(&at)));
        let differences =
            |answer: &[u8]| answer.iter().zip(&rows.cells).filter(|(a, b)| a != b).count();
        let Some((answer, group)) = open.min_by_key(|(answer, _)| differences(answer)) else {
            continue;
        };

        let mut right_cells = answer.iter().zip(&rows.cells).take_while(|(a, b)| a == b).count();
        for Case { name, puzzle, .. } in &cases[group.clone()] {
            let size = puzzle.cave().size();
            if let Some(rest) = right_cells.checked_sub(size.rows * size.cols) {
                right_cells = rest;
                continue;
            }
            let (file, row) = (files::name(path), 1 + right_cells / size.cols);
            let fault = format!("{file} is not the answer to {name}: its row {row} is wrong");
            // Where these promises are kept, all right solvers agree.
            anyhow::ensure!(
                Rules::P18500.check(puzzle).is_err(),
                "{fault}. Correct it or delete it; `mineral solve` prints the right one"
            );
            terminal::warning(format_args!(
                "{fault}, by our solver. Outside the promises of 18500 solvers may differ, and ours is used"
            ));
            break;
        }
    }
    Ok(strays.into_iter().map(|(path, _)| path).collect())
}
