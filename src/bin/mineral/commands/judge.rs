//! `mineral judge`

use crate::Status;
use crate::cli::{RulesOption, TrialOptions};
use crate::files::{self, Input};
use crate::terminal::{self, BAD, GOOD, counted};
use crate::trial::{
    Failure, Interrupted, Program, Report, Verdict, all_cores, lines_that_count, quoted,
};
use anyhow::{Context, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use mineral::{Puzzle, Rules};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// Use this folder's NAME.in files, with NAME.out or NAME.ans where there is one
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    #[command(flatten)]
    trial: TrialOptions,
}

struct Case {
    name: String,
    puzzle: Puzzle,
    /// The answer that came with it, if that is not the solver's.
    disputed_answer: Option<Vec<u8>>,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let rules = self.rules.rules;
        let mut ours = format!("mineral judge --rules {rules}");
        let cases = match &self.tests {
            Some(folder) => {
                ours += &format!(" --tests={}", quoted(folder));
                load_folder(folder, rules)?
            }
            None => {
                let suite = mineral::generate::suite(rules).into_iter();
                suite.map(|(name, puzzle)| Case { name, puzzle, disputed_answer: None }).collect()
            }
        };
        let program = Program::new(ours, &self.trial)?;

        let width = cases.iter().map(|case| case.name.chars().count()).fold(0, usize::max);
        let (mut tally, mut first_failure) = (BTreeMap::new(), None);
        for Case { name, puzzle, disputed_answer } in cases {
            let answer =
                disputed_answer.clone().unwrap_or_else(|| puzzle.answer().to_string().into());
            let run = match program.run(&puzzle, &answer, program.timeout) {
                // The report on a failure that has been found is still worth having.
                Err(error) if error.is::<Interrupted>() && first_failure.is_some() => break,
                run => run?,
            };
            let (verdict, seconds) = (run.verdict, run.process.time.as_secs_f64());
            let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
            terminal::print(format_args!(
                "{name:width$}  {style}{verdict:3}{style:#} {seconds:7.3} s\n"
            ))?;
            if verdict == Verdict::TimeLimit && !tally.contains_key(&verdict) {
                terminal::remark(
                    "To wait less, lower --timeout, or press Ctrl-C for the report so far.",
                );
            }
            *tally.entry(verdict).or_insert(0) += 1;
            if verdict != Verdict::Accepted {
                first_failure.get_or_insert((name, Failure { puzzle, run }, disputed_answer));
            }
        }
        let total = tally.values().sum();
        let tally: Vec<_> =
            tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        terminal::print(format_args!("\n{}: {}.\n", counted(total, "case"), tally.join(", ")))?;

        let Some((name, failure, disputed_answer)) = first_failure else {
            return Ok(Status::Success);
        };
        terminal::print(format_args!("The first to fail is {name}.\n"))?;
        // A case of the user's may be outside the rules. It shrinks within the next that it keeps.
        let rules =
            [rules, Rules::P18500].into_iter().find(|rules| rules.check(&failure.puzzle).is_ok());
        let (rules, out) = (rules.unwrap_or(Rules::Free), self.trial.out.as_deref());
        let report = Report {
            program: &program,
            rules,
            jobs: all_cores(),
            out,
            repeat_options: String::new(),
        };
        match disputed_answer {
            Some(answer) => report.show(&failure, &answer)?,
            None => report.explain(failure)?,
        }
        Ok(Status::NegativeVerdict)
    }
}

fn load_folder(folder: &Path, rules: Rules) -> anyhow::Result<Vec<Case>> {
    let entries = std::fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.with_context(|| format!("cannot read the folder {}", files::name(folder)))?;
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
    });
    if paths.is_empty() {
        bail!("there is no .in file in {}", files::name(folder));
    }
    // 2.in comes before 10.in.
    let numbered = |path: &Path| path.file_stem()?.to_str()?.parse::<u64>().ok();
    paths.sort_by_key(|path| (numbered(path), path.clone()));
    paths.iter().map(|path| load_case(path, rules)).collect()
}

fn load_case(path: &Path, rules: Rules) -> anyhow::Result<Case> {
    let input = Input::open(Some(path))?;
    let (puzzle, surplus) = Puzzle::read(input.source).context(input.name.clone())?;
    if let Some(surplus) = surplus {
        terminal::warning(format_args!("{}: {surplus}", input.name));
    }
    if let Err(violation) = rules.check(&puzzle) {
        terminal::warning(format_args!("{} is outside rules {rules}: {violation}", input.name));
    }

    let mut disputed_answer = None;
    let mut answers =
        ["out", "ans", "OUT", "ANS"].map(|extension| path.with_extension(extension)).into_iter();
    if let Some(path) = answers.find(|path| path.exists()) {
        let (Input { name, source }, mut answer) = (Input::open(Some(&path))?, vec![]);
        let mut decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        decoded.read_to_end(&mut answer).with_context(|| format!("cannot read {name}"))?;
        if lines_that_count(&answer) != lines_that_count(puzzle.answer().to_string().as_bytes()) {
            terminal::warning(format_args!(
                "{name} is not the solver's answer; judging by it all the same"
            ));
            disputed_answer = Some(answer);
        }
    }
    Ok(Case {
        name: files::name(Path::new(path.file_stem().unwrap_or_default())),
        puzzle,
        disputed_answer,
    })
}
