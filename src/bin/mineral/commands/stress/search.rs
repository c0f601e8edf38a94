//! Runs a program on a list of cases in parallel, up to the first failure that counts.
//!
//! A failure is excused if it is the trial's first timeout and does not repeat, or if it came from
//! copies of the program that clash, as over a shared file. The search then goes on with one job.

use crate::judging::{self, Caught, Failure, Program, Retrial, Ruling, Run, Verdict};
use crate::progress::Progress;
use crate::terminal;
use mineral::Puzzle;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A list of cases to search.
pub struct Stage<'a> {
    /// Names the case with a given index, for messages.
    pub name: &'a (dyn Fn(usize) -> String + Sync),
    pub count: usize,
    /// No case is started after this time.
    pub time: Option<Duration>,
    /// Makes the case with a given index.
    pub puzzle: &'a (dyn Fn(usize) -> Puzzle + Sync),
}

impl Stage<'_> {
    /// How much of the stage is done, from 0 to 1, by its cases or by its time.
    fn progress(&self, index: usize, started: Instant) -> f64 {
        let by_time = self.time.map_or(0.0, |time| started.elapsed().div_duration_f64(time));
        by_time.max(index as f64 / self.count as f64)
    }
}

pub struct Search<'a> {
    program: &'a Program,
    /// How many copies of the program run at once.
    pub jobs: usize,
    retrial: Retrial,
    /// Copies of the program have been shown to clash.
    is_known_to_clash: bool,
}

impl Search<'_> {
    pub fn new(program: &Program, jobs: usize) -> Search<'_> {
        Search { program, jobs, retrial: Retrial::default(), is_known_to_clash: false }
    }

    /// The first failure that counts, with its case's index. `passed` counts the cases that pass,
    /// and is right even after an error such as an interruption.
    pub fn first_failure(
        &mut self,
        stage: &Stage,
        passed: &mut usize,
    ) -> anyhow::Result<Option<(usize, Caught)>> {
        let started = Instant::now();
        let deadline = stage.time.map(|time| started + time);
        let bar = Progress::new("searching");
        let mut next = 0;
        loop {
            let jobs = self.jobs.min(stage.count - next);
            let passed_now = AtomicUsize::new(0);
            let failures = judging::first_matches(next..stage.count, jobs, deadline, |index| {
                let name = (stage.name)(index);
                bar.show(stage.progress(index, started), &name);
                let run = self.program.run_case(&name, &(stage.puzzle)(index))?;
                if run.passed() {
                    passed_now.fetch_add(1, Relaxed);
                    return Ok(None);
                }
                Ok(Some(run))
            });
            *passed = next + passed_now.into_inner();
            if failures.is_empty() {
                return Ok(None);
            }

            bar.clear();
            for failure in failures {
                let (index, run) = failure?;
                *passed = index;
                if let Some(caught) = self.retry(stage, index, run, jobs)? {
                    return Ok(Some((index, caught)));
                }
                next = index + 1;
                self.jobs = 1;
            }
        }
    }

    /// Runs a failed case again, and returns `None` if its failure is excused. `jobs` is the number
    /// of copies that were running when it failed.
    fn retry(
        &mut self,
        stage: &Stage,
        index: usize,
        run: Run,
        jobs: usize,
    ) -> anyhow::Result<Option<Caught>> {
        let name = (stage.name)(index);
        let failure = Failure { puzzle: (stage.puzzle)(index), run };
        let ran_alone = jobs == 1;
        let Ruling::Counts(caught) = self.retrial.retry(self.program, &name, failure, ran_alone)?
        else {
            return Ok(None);
        };
        let verdict = caught.failure.run.verdict;
        if caught.repeats || ran_alone || verdict == Verdict::TimeLimit {
            return Ok(Some(caught));
        }

        if !self.is_known_to_clash {
            if !self.copies_clash(stage, index, jobs)? {
                return Ok(Some(caught));
            }
            self.is_known_to_clash = true;
            terminal::warning(format_args!(
                "{name} got {verdict} beside other runs, but passed alone.\n\
                 Do its copies share a file? Going on with one job."
            ));
        }
        Ok(None)
    }

    /// Tests for a clash on the cases from `failed` backwards, round and round. It takes at least
    /// two, since copies that share a file may go wrong only if their inputs differ.
    fn copies_clash(&self, stage: &Stage, failed: usize, jobs: usize) -> anyhow::Result<bool> {
        let last = failed.max(1);
        judging::copies_clash(jobs, |run_number| {
            let puzzle = (stage.puzzle)(last - run_number % (last + 1));
            Ok(self.program.run_on(&puzzle, self.program.limits)?.passed())
        })
    }
}
