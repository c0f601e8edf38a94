//! Starts a program and watches it until it has ended and its answer is complete, or until it
//! passes a limit. No process of the program's group is left running afterwards.
//!
//! Three threads report to the watching one: one for each output pipe, and one that waits for the
//! program to exit. Between their events, the watcher samples the program's time and memory.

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

/// A program may print twice the answer's length plus this many bytes before it is stopped.
const SPARE_OUTPUT_BYTES: usize = 1 << 20;
/// A very long standard error is cut in the middle. At least this much of each end is kept.
const ERROR_END_BYTES: usize = 1 << 17;
/// How long to wait for the pipes after a run, while the output is still shorter than the answer.
const LONG_DRAIN: Duration = Duration::from_secs(2);
/// How long to wait for the pipes after a run, once the output is as long as the answer.
const SHORT_DRAIN: Duration = Duration::from_millis(100);
/// How many events can wait in the channel. When it is full, the program's writes block.
const QUEUED_EVENTS: usize = 16;

/// A program that has been started.
pub struct Process {
    child: Child,
    group: Group,
    /// Our handle on the program's standard input. Its offset shows whether the program has read.
    input: File,
    started: Instant,
}

/// What the reading and waiting threads tell the watcher.
enum Event {
    Output(Vec<u8>),
    OutputClosed,
    Errors(Vec<u8>),
    Exited(io::Result<Exit>),
}

/// When the program's first process exited, with what status, and what it had used.
struct Exit {
    report: ResUse,
    time: Instant,
}

/// Puts a program's input in an unnamed temporary file. The site gives a file too, and not a pipe,
/// so programs may call `fstat` or `mmap` on their input.
pub fn input_file(text: &str) -> anyhow::Result<File> {
    let write = || -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        file.write_all(text.as_bytes())?;
        file.rewind()?;
        Ok(file)
    };
    write().context("cannot write the input to the folder for temporary files")
}

impl Process {
    pub fn start(launch: &Launch, input: File) -> io::Result<Process> {
        let mut command = launch.command();
        command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let started = Instant::now();
        let (child, group) = Group::spawn(&mut command)?;
        Ok(Process { child, group, input, started })
    }

    /// Watches the run to its end. `answer` is the expected output. It is not compared here, and
    /// only tells how much output to wait for and how much is too much.
    pub fn finish(self, limits: Limits, answer: &[u8]) -> anyhow::Result<Finished> {
        let Process { child, group, mut input, started } = self;
        let pid = child.id();
        let mut watcher = Watcher::new(spawn_reporters(child)?, answer);

        let watched = watcher.wait_for_ending(pid, started, limits);
        if watcher.exit.is_none() {
            group.kill_leader();
        }
        let (mut ending, usage) = watched?;
        if ending == Ending::Succeeded {
            // A child of the program may still be printing, so the group is not killed yet.
            watcher.drain_while(|watcher| watcher.is_output_open)?;
        }
        // Dropping the group kills it, which closes the pipes unless a child has left the group.
        drop(group);
        watcher.drain_while(|_| true)?;
        if ending == Ending::Succeeded && watcher.has_too_much_output() {
            ending = Ending::TooMuchOutput;
        }
        let read_input = input.stream_position()? > 0;
        Ok(Finished { ending, usage, output: watcher.output, errors: watcher.errors, read_input })
    }
}

/// Collects the events of one run, and decides when the run is over.
struct Watcher {
    events: Receiver<Event>,
    output: Vec<u8>,
    errors: Vec<u8>,
    is_output_open: bool,
    exit: Option<Exit>,
    output_limit: usize,
    /// How many more bytes the answer has than the output so far, not counting white space.
    missing_bytes: usize,
}

impl Watcher {
    fn new(events: Receiver<Event>, answer: &[u8]) -> Watcher {
        Watcher {
            events,
            output: vec![],
            errors: vec![],
            is_output_open: true,
            exit: None,
            output_limit: 2 * answer.len() + SPARE_OUTPUT_BYTES,
            missing_bytes: count_non_whitespace(answer),
        }
    }

    /// Waits until the program has failed, has passed a limit, or has succeeded with no more of its
    /// answer to come.
    fn wait_for_ending(
        &mut self,
        pid: u32,
        started: Instant,
        limits: Limits,
    ) -> anyhow::Result<(Ending, Usage)> {
        let mut clock = Clock::default();
        let mut last_sample = started;
        // What the exit status says, once the clock has been told of the exit.
        let mut exit_ending = None;
        loop {
            // The first samples come sooner, so that a short run's memory is seen at all.
            let interval = probe::INTERVAL.min(probe::INTERVAL / 10 + (last_sample - started));
            self.receive(interval.saturating_sub(last_sample.elapsed()))?;
            if let Some(exit) = &self.exit
                && exit_ending.is_none()
            {
                clock.tick(exit.time.saturating_duration_since(last_sample), exit.final_sample());
                exit_ending = Some(Ending::from(exit.report.status));
                last_sample = Instant::now();
            } else if last_sample.elapsed() >= interval {
                // A child that outlives the program cannot be sampled. An empty sample counts as
                // sleep, so all of that child's time is charged.
                let has_exited = exit_ending.is_some();
                let sample = if has_exited { Sample::default() } else { probe::sample(pid) };
                let now = Instant::now();
                clock.tick(now - last_sample, sample);
                last_sample = now;
            }

            let usage = clock.usage();
            if let Some(ending) = self.exceeded_limit(usage, limits) {
                return Ok((ending, usage));
            }
            match exit_ending {
                None => {}
                // The rest of the answer may still be in the pipe, or may come from a child.
                Some(Ending::Succeeded) if self.is_output_open && self.missing_bytes > 0 => {}
                Some(ending) => return Ok((ending, usage)),
            }
        }
    }

    /// The ending for the limit that the run has gone over, if there is one.
    fn exceeded_limit(&self, usage: Usage, limits: Limits) -> Option<Ending> {
        if let Some(limit) = limits.memory
            && usage.memory > limit
        {
            Some(Ending::OutOfMemory(limit))
        } else if self.has_too_much_output() {
            Some(Ending::TooMuchOutput)
        } else if usage.charged > limits.time || usage.clock > limits.clock {
            Some(Ending::OutOfTime(limits.time))
        } else {
            None
        }
    }

    fn has_too_much_output(&self) -> bool {
        self.output.len() > self.output_limit
    }

    /// Reads what is left in the pipes while `condition` holds, for at most `LONG_DRAIN`.
    fn drain_while(&mut self, condition: impl Fn(&Watcher) -> bool) -> anyhow::Result<()> {
        let mut deadline = Instant::now() + LONG_DRAIN;
        while condition(self) && !self.has_too_much_output() {
            if self.missing_bytes == 0 {
                deadline = deadline.min(Instant::now() + SHORT_DRAIN);
            }
            let time_left = deadline.saturating_duration_since(Instant::now());
            if time_left.is_zero() {
                break;
            }
            // Each wait is short, so that Ctrl-C is noticed soon.
            let more_can_come = self.receive(time_left.min(SHORT_DRAIN))?;
            if !more_can_come {
                break;
            }
        }
        Ok(())
    }

    /// Waits for one event and records it. Returns false once every reporting thread has finished,
    /// and an error if the user has interrupted us.
    fn receive(&mut self, timeout: Duration) -> anyhow::Result<bool> {
        match self.events.recv_timeout(timeout) {
            Ok(Event::Output(bytes)) => {
                self.missing_bytes =
                    self.missing_bytes.saturating_sub(count_non_whitespace(&bytes));
                self.output.extend(bytes);
            }
            Ok(Event::OutputClosed) => self.is_output_open = false,
            Ok(Event::Errors(bytes)) => {
                self.errors.extend(bytes);
                if self.errors.len() > 3 * ERROR_END_BYTES {
                    self.errors.drain(ERROR_END_BYTES..self.errors.len() - ERROR_END_BYTES);
                }
            }
            Ok(Event::Exited(exit)) => self.exit = Some(exit?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(false),
        }
        interrupt::check()?;
        Ok(true)
    }
}

impl Exit {
    /// The system's totals for the whole run, as the last sample for the clock.
    fn final_sample(&self) -> Sample {
        let usage = &self.report.rusage;
        // A peak that is no higher than what the program inherited from us says nothing about the
        // program. One byte stands in for it, so that no run is reported as using 0 MB.
        let memory = if usage.maxrss > probe::inherited_memory() { usage.maxrss } else { 1 };
        Sample { cpu: usage.utime + usage.stime, memory, runnable: Some(true) }
    }
}

fn count_non_whitespace(text: &[u8]) -> usize {
    text.iter().filter(|byte| !byte.is_ascii_whitespace()).count()
}

/// Starts the threads that report a child's output, its standard error and its exit. They are never
/// joined: each thread ends with its pipe or its process.
fn spawn_reporters(mut child: Child) -> io::Result<Receiver<Event>> {
    let (sender, events) = mpsc::sync_channel(QUEUED_EVENTS);

    let stdout = child.stdout.take().expect("standard output is piped");
    let output_sender = sender.clone();
    thread::Builder::new().spawn(move || {
        forward(stdout, Event::Output, &output_sender);
        let _ = output_sender.send(Event::OutputClosed);
    })?;

    let stderr = child.stderr.take().expect("standard error is piped");
    let error_sender = sender.clone();
    thread::Builder::new().spawn(move || forward(stderr, Event::Errors, &error_sender))?;

    thread::Builder::new().spawn(move || {
        let exit = child.wait4().map(|report| Exit { report, time: Instant::now() });
        let _ = sender.send(Event::Exited(exit));
    })?;
    Ok(events)
}

/// Sends each chunk that comes through a pipe as an event, until the pipe or the channel closes.
fn forward(mut pipe: impl Read, to_event: fn(Vec<u8>) -> Event, sender: &SyncSender<Event>) {
    let mut buffer = [0; 1 << 14];
    loop {
        let length = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(length) => length,
        };
        if sender.send(to_event(buffer[..length].to_vec())).is_err() {
            return;
        }
    }
}
