//! Programs that are hard to judge, on any system: `unruly HABIT [NUMBER]`. Unless its habit
//! prevents that, each ends by printing the right answer.

#[allow(dead_code)]
mod learner;

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio, exit};
use std::thread::sleep;
use std::time::Duration;

fn again(habit: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(habit);
    command
}

/// Counted from 1, even among copies that start at once.
fn run_number() -> usize {
    (1..).find(|number| fs::create_dir(format!("run-{number}")).is_ok()).unwrap()
}

fn recurse(kilobytes: usize) -> usize {
    let frame = black_box([1u8; 1024]);
    if kilobytes == 0 { 0 } else { recurse(kilobytes - 1) + usize::from(black_box(&frame)[0]) }
}

#[allow(clippy::zombie_processes)] // Leaving children behind is the point.
fn main() {
    let habit = std::env::args().nth(1).unwrap();
    let number: usize = std::env::args().nth(2).map_or(0, |number| number.parse().unwrap());
    let mut input = String::new();
    match habit.as_str() {
        "right" => {}
        "silent" => return,
        "exits" => exit(number as i32),
        // Rust catches the first such signal, to see whether the stack has overflowed.
        "segfaults" => loop {
            let kill = format!("kill -SEGV {}", std::process::id());
            Command::new("sh").args(["-c", &kill]).status().unwrap();
        },
        "korean" => {
            exit(io::stderr().write_all(b"\xEC\x98\xA4\xEB\xA5\x98 \xBF").map_or(2, |()| 1))
        }
        "floods" => loop {
            println!("{}", "x".repeat(1000));
        },
        "sleeps" => sleep(Duration::from_millis(number as u64)),
        "spins" => loop {
            black_box(());
        },
        "holds" => {
            let _held = black_box(vec![1u8; number << 20]);
            // Wine forgets the peak of a process that has ended, so it must be seen alive.
            sleep(Duration::from_millis(if cfg!(windows) { 3000 } else { 0 }));
        }
        // Slowly enough that no test depends on how soon it is seen, and not without end.
        "grows" => (0..1000).for_each(|_| {
            black_box(vec![1u8; 2 << 20].leak());
            sleep(Duration::from_millis(5));
        }),
        "recurses" => _ = black_box(recurse(number << 10)),
        "slow-first" if run_number() == 1 => sleep(Duration::from_secs(60)),
        "slow-every" if run_number().is_multiple_of(number) => sleep(Duration::from_secs(60)),
        "wrong-first" if run_number() == 1 => return,
        "wrong-every" if run_number().is_multiple_of(number) => return,
        "slow-first" | "slow-every" | "wrong-first" | "wrong-every" => {}
        // It is wrong whenever another copy is running.
        "needs-to-be-alone" => {
            let alone = fs::create_dir("scratch").is_ok();
            // Only the first runs linger, so that the rest of the suite passes quickly.
            sleep(Duration::from_millis(if run_number() <= 16 { number as u64 } else { 0 }));
            if !alone || fs::remove_dir("scratch").is_err() {
                return;
            }
        }
        "reads-by-size" => {
            #[cfg(unix)]
            let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
            #[cfg(windows)]
            let handle =
                std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
            let file = File::from(handle.unwrap());
            (&file).take(file.metadata().unwrap().len()).read_to_string(&mut input).unwrap();
            return print!("{}", learner::solve(&input, "none"));
        }
        "answers-through-a-child" => {
            return drop(again("sleeps").arg(number.to_string()).spawn().unwrap());
        }
        "leaves-a-child" => {
            again("beats").stdin(Stdio::null()).spawn().unwrap();
            while fs::metadata("beats").is_err() {
                sleep(Duration::from_millis(10));
            }
            sleep(Duration::from_millis(number as u64));
        }
        "beats" => (0..3000).for_each(|_| {
            let beats = File::options().create(true).append(true).open("beats");
            beats.unwrap().write_all(b".").unwrap();
            sleep(Duration::from_millis(20));
        }),
        _ => panic!("there is no habit {habit}"),
    }
    io::stdin().read_to_string(&mut input).unwrap();
    print!("{}", learner::solve(&input, "none"));
}
