//! Watches a process until it has ended and its answer is complete, or it passes a limit. Leaves
//! nothing of its group behind.

use super::clock::{Clock, Sample};
use super::group::Group;
use super::launch::Launch;
use super::outcome::{Ending, Finished, Limits, Usage};
use super::{interrupt, probe};
use anyhow::Context;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};
use wait4::{ResUse, Wait4};

/// Output beyond twice the answer plus this is cut off. Up to it, stray printing is a wrong answer.
const SPARE_OUTPUT: usize = 1 << 20;
/// How much is kept of each end of standard error.
const ERROR_END: usize = 1 << 17;
/// How long the pipes may take once a run is over: while the output is shorter than the answer, and
/// once it is not.
const DRAIN: [Duration; 2] = [Duration::from_secs(2), Duration::from_millis(100)];

pub struct Process {
    child: Child,
    group: Group,
    /// Shares its offset with the program's standard input.
    input: File,
    started: Instant,
}

enum Event {
    Output(Vec<u8>),
    OutputClosed,
    Errors(Vec<u8>),
    Ended(io::Result<ResUse>, Instant),
}

/// As at the site, input is a file, which a program may measure or map. It has no name.
pub fn input_file(text: &str) -> anyhow::Result<File> {
    let written = tempfile::tempfile().and_then(|mut file| {
        file.write_all(text.as_bytes())?;
        file.rewind().map(|()| file)
    });
    written.context("cannot write the input to the folder for temporary files")
}

impl Process {
    pub fn start(launch: &Launch, input: File) -> io::Result<Process> {
        let mut command = launch.command();
        command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let started = Instant::now();
        let (child, group) = Group::spawn(&mut command)?;
        Ok(Process { child, group, input, started })
    }

    pub fn finish(self, limits: Limits, answer: &[u8]) -> anyhow::Result<Finished> {
        let Process { mut child, group, mut input, started } = self;
        // The threads are not joined: each ends with its pipe or its process.
        let (pid, (sender, events)) = (child.id(), mpsc::sync_channel(16));
        forward(child.stdout.take(), Event::Output, Some(Event::OutputClosed), sender.clone())?;
        forward(child.stderr.take(), Event::Errors, None, sender.clone())?;
        thread::Builder::new()
            .spawn(move || sender.send(Event::Ended(child.wait4(), Instant::now())).is_ok())?;

        let mut watch = Watch {
            events,
            run: Finished::default(),
            output_open: true,
            ended: None,
            answer_length: answer.len(),
            cells_due: visible(answer),
        };
        let watched = watch.until_ended(pid, started, limits);
        if watch.ended.is_none() {
            group.kill_leader();
        }
        let (ending, usage) = watched?;
        if ending == Ending::Succeeded {
            watch.drain(|watch| watch.output_open)?;
        }
        drop(group);
        // What is in the pipes comes at once, unless a child that has left the group holds them.
        watch.drain(|_| true)?;
        let flooded = ending == Ending::Succeeded && watch.is_flooded();
        Ok(Finished {
            ending: if flooded { Ending::TooMuchOutput } else { ending },
            usage,
            read_input: input.stream_position()? > 0,
            ..watch.run
        })
    }
}

struct Watch {
    events: Receiver<Event>,
    run: Finished,
    output_open: bool,
    ended: Option<(ResUse, Instant)>,
    answer_length: usize,
    /// How many more characters the answer has than the output, white space aside.
    cells_due: usize,
}

fn visible(text: &[u8]) -> usize {
    text.iter().filter(|byte| !byte.is_ascii_whitespace()).count()
}

impl Watch {
    fn until_ended(
        &mut self,
        pid: u32,
        started: Instant,
        limits: Limits,
    ) -> anyhow::Result<(Ending, Usage)> {
        let (mut clock, mut last_look, mut ending) = (Clock::default(), started, None);
        loop {
            // The first looks come sooner, to see a short run's memory at all.
            let interval = probe::INTERVAL.min(probe::INTERVAL / 10 + (last_look - started));
            self.receive(interval.saturating_sub(last_look.elapsed()))?;
            if let (Some((ResUse { status, rusage }, at)), None) = (&self.ended, &ending) {
                let memory =
                    if rusage.maxrss > probe::inherited_memory() { rusage.maxrss } else { 1 };
                let sample =
                    Sample { cpu: rusage.utime + rusage.stime, memory, runnable: Some(true) };
                clock.tick(at.saturating_duration_since(last_look), sample);
                (ending, last_look) = (Some(Ending::from(*status)), Instant::now());
            } else if last_look.elapsed() >= interval {
                // A child that outlives the program cannot be seen, so all its time counts.
                let sample = if ending.is_none() { probe::sample(pid) } else { Sample::default() };
                let now = Instant::now();
                clock.tick(now - std::mem::replace(&mut last_look, now), sample);
            }

            let usage = clock.usage();
            if let Some(limit) = limits.memory.filter(|&limit| usage.memory > limit) {
                ending = Some(Ending::OutOfMemory(limit));
            } else if self.is_flooded() {
                ending = Some(Ending::TooMuchOutput);
            } else if usage.charged > limits.time || usage.clock > limits.clock {
                ending = Some(Ending::OutOfTime(limits.time));
            }
            let is_due =
                ending == Some(Ending::Succeeded) && self.output_open && self.cells_due > 0;
            if let Some(ending) = ending.take_if(|_| !is_due) {
                return Ok((ending, usage));
            }
        }
    }

    /// Takes in output for a bounded time, while `wanted` and while any can come.
    fn drain(&mut self, wanted: impl Fn(&Watch) -> bool) -> anyhow::Result<()> {
        let mut end = Instant::now() + DRAIN[0];
        while wanted(self) && !self.is_flooded() {
            if self.cells_due == 0 {
                end = end.min(Instant::now() + DRAIN[1]);
            }
            let left = end.saturating_duration_since(Instant::now());
            if left.is_zero() || !self.receive(left.min(DRAIN[1]))? {
                break;
            }
        }
        Ok(())
    }

    fn is_flooded(&self) -> bool {
        self.run.output.len() > 2 * self.answer_length + SPARE_OUTPUT
    }

    /// Returns whether more can come.
    fn receive(&mut self, wait: Duration) -> anyhow::Result<bool> {
        match self.events.recv_timeout(wait) {
            Ok(Event::Output(bytes)) => {
                self.cells_due = self.cells_due.saturating_sub(visible(&bytes));
                self.run.output.extend(bytes);
            }
            Ok(Event::OutputClosed) => self.output_open = false,
            Ok(Event::Errors(bytes)) => {
                let errors = &mut self.run.errors;
                errors.extend(bytes);
                if errors.len() > 3 * ERROR_END {
                    errors.drain(ERROR_END..errors.len() - ERROR_END);
                }
            }
            Ok(Event::Ended(used, at)) => self.ended = Some((used?, at)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(false),
        }
        interrupt::check()?;
        Ok(true)
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Event,
    closed: Option<Event>,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let mut pipe = pipe.expect("it is piped");
    let reader = move || {
        let mut buffer = [0; 1 << 14];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if sender.send(wrap(buffer[..length].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return closed.is_some_and(|closed| sender.send(closed).is_ok()),
            }
        }
    };
    thread::Builder::new().spawn(reader).map(drop)
}
