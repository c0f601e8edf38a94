//! Runs a process in bounded time and memory, and leaves nothing of its process group behind.

use super::interrupt;
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// How much of the end of standard error is kept.
const ERROR_TAIL: usize = 4096;
const TICK: Duration = Duration::from_millis(5);
/// If a tick takes longer than this, we were suspended or starved. The program is not charged.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// How long to wait for the rest of the output once the process has ended. Only a child that has
/// left the group and holds the pipe can use it all.
const DRAIN: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime(Duration),
    TooMuchOutput,
}

pub struct Finished {
    pub ending: Ending,
    pub time: Duration,
    pub output: Vec<u8>,
    pub error_tail: Vec<u8>,
}

pub struct Limits {
    pub time: Duration,
    pub output: usize,
}

/// Kills the whole group when dropped.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    last_tick: Instant,
}

enum Chunk {
    Output(Vec<u8>),
    Error(Vec<u8>),
}

impl Process {
    pub fn start(command: &[OsString]) -> io::Result<Process> {
        let mut wrapped = CommandWrap::with_new(&command[0], |process| {
            process
                .args(&command[1..])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        #[cfg(unix)]
        wrapped.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        wrapped.wrap(process_wrap::std::JobObject);
        Ok(Process { child: wrapped.spawn()?, last_tick: Instant::now() })
    }

    pub fn finish(mut self, input: String, limits: Limits) -> anyhow::Result<Finished> {
        // The threads are not joined: each ends when its pipe closes.
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(self.child.stdout().take(), Chunk::Output, sender.clone())?;
        forward(self.child.stderr().take(), Chunk::Error, sender)?;
        let mut stdin = self.child.stdin().take().expect("it is piped");
        // A program need not read its input, so a failed write is no error.
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;

        let (mut output, mut error_tail, mut exit) = (vec![], vec![], None);
        let (mut now, mut nap) = (Duration::ZERO, Duration::from_micros(20));
        let (ending, time) = loop {
            let mut pipes_closed = false;
            match chunks.recv_timeout(TICK) {
                Ok(Chunk::Output(bytes)) => output.extend(bytes),
                Ok(Chunk::Error(bytes)) => {
                    error_tail.extend(bytes);
                    error_tail.drain(..error_tail.len().saturating_sub(ERROR_TAIL));
                }
                Err(reason) => pipes_closed = reason == RecvTimeoutError::Disconnected,
            }
            let tick = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
            now += tick.min(LONGEST_TICK);
            interrupt::check()?;
            if exit.is_none() {
                exit = self.child.inner_mut().try_wait()?.map(|status| (status, now));
                if exit.is_some() {
                    self.kill_group();
                }
            }
            match exit {
                _ if output.len() > limits.output => break (Ending::TooMuchOutput, now),
                _ if exit.map_or(now, |(_, time)| time) > limits.time => {
                    break (Ending::OutOfTime(limits.time), now);
                }
                Some((status, time)) if pipes_closed || now > time + DRAIN => {
                    break (Ending::Exited(status), time);
                }
                None if pipes_closed => {
                    thread::sleep(nap);
                    nap = TICK.min(nap * 2);
                }
                _ => {}
            }
        };
        Ok(Finished { ending, time, output, error_tail })
    }

    fn kill_group(&mut self) {
        // This fails only if nothing is left to kill.
        let _ = self.child.start_kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill_group();
        // The process may have moved itself to another group.
        let _ = self.child.inner_mut().kill();
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.expect("it is piped");
    let reader = move || {
        let mut buffer = [0; 1 << 14];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if sender.send(wrap(buffer[..length].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    };
    thread::Builder::new().spawn(reader).map(drop)
}
