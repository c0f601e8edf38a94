//! Chooses the cases that `judge` runs.
//!
//! If the user gave `--rules`, the cases that break them are skipped. If not, every case is run,
//! and those that break 2933 are only counted.

use crate::case_files::Case;
use crate::terminal::counted;
use anyhow::bail;
use mineral::Rules;

pub struct Selection {
    pub cases: Vec<Case>,
    /// The length of the longest name, skipped cases included, to line up the table.
    pub name_width: usize,
    /// A line for each case that is skipped.
    pub skipped: String,
    /// The summary's lines on how many cases break the rules.
    pub counts: String,
}

impl Selection {
    /// Fails if every case is skipped.
    pub fn of(all: Vec<Case>, given: Option<Rules>) -> anyhow::Result<Selection> {
        let rules = given.unwrap_or(Rules::P2933);
        let name_width = all.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        let mut cases = vec![];
        let mut skipped = String::new();
        // For each case that breaks the rules, the strictest rules that it keeps.
        let mut needed = vec![];
        for case in all {
            if let Err(violation) = rules.check(&case.puzzle) {
                let keeps_18500 = Rules::P18500.check(&case.puzzle).is_ok();
                needed.push(if keeps_18500 { Rules::P18500 } else { Rules::Free });
                if given.is_some() {
                    skipped += &format!("{:name_width$}  skipped: {violation}\n", case.name);
                    continue;
                }
            }
            cases.push(case);
        }

        let mut counts = String::new();
        for wider in [Rules::P18500, Rules::Free] {
            let count = needed.iter().filter(|&&rules| rules == wider).count();
            let cases = counted(count, "case");
            if count > 0 && given.is_some() {
                counts += &format!("Skipped {cases} that --rules {wider} would run.\n");
            } else if count > 0 {
                counts += &format!("Also ran {cases} that only --rules {wider} would count.\n");
            }
        }
        if cases.is_empty()
            && let Some(first) = skipped.lines().next()
        {
            bail!("no case keeps rules {rules}.\n{first}\n{}", counts.trim_end());
        }
        Ok(Selection { cases, name_width, skipped, counts })
    }
}
