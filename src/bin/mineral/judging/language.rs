//! Tells a program's language from the command that runs it.

use crate::subprocess::executable::{Executable, is_bare};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Each runs the rest of its command as it is.
const WRAPPERS: [&str; 8] =
    ["env", "exec", "nice", "nohup", "stdbuf", "taskset", "time", "timeout"];
const SHELLS: [&str; 4] = ["sh", "bash", "dash", "zsh"];
/// These only prepare for a shell's next command.
const PREPARATIONS: [&str; 4] = ["cd", "export", "set", "ulimit"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    /// It counts as C++.
    Native,
    /// Native, and built with sanitizers.
    Sanitized,
    Java,
    Node,
    PyPy,
    Python,
    Unknown,
}

impl Language {
    pub fn of(command: &[OsString]) -> Language {
        let Some((program, arguments)) = unwrapped(command).split_first() else {
            return Language::Unknown;
        };
        let known = match arguments {
            [option, line, ..] if option == "-c" && SHELLS.contains(&&*name(program)) => {
                only_command(&line.to_string_lossy()).map(|command| Language::of(&command))
            }
            _ => Language::run_by(program).or_else(|| Language::of_file(program, arguments)),
        };
        known.unwrap_or(Language::Unknown)
    }

    fn run_by(interpreter: &OsStr) -> Option<Language> {
        match &*name(interpreter) {
            "java" | "kotlin" => Some(Language::Java),
            "node" | "nodejs" => Some(Language::Node),
            "pypy" => Some(Language::PyPy),
            "python" | "py" => Some(Language::Python),
            _ => None,
        }
    }

    fn of_file(program: &OsStr, arguments: &[OsString]) -> Option<Language> {
        let file = Executable::find(program)?;
        if let Some(line) = file.shebang() {
            return line.split_whitespace().find_map(|word| Language::run_by(word.as_ref()));
        }
        // `cargo run` and `/opt/ruby main.rb` are native too, but only run the program.
        let is_source = |word: &OsString| {
            let extension = Path::new(word).extension().unwrap_or_default().to_string_lossy();
            extension.starts_with(char::is_alphabetic)
                && !["in", "out", "txt"].contains(&&*extension)
        };
        let runs_another = !arguments.is_empty() && is_bare(program)
            || SHELLS.contains(&&*name(program))
            || arguments.iter().any(is_source);
        (file.is_native() && !runs_another)
            .then(|| if file.has_sanitizers() { Language::Sanitized } else { Language::Native })
    }
}

/// The end of a command, from the word that names the program itself.
pub fn unwrapped(command: &[OsString]) -> &[OsString] {
    match command.split_first() {
        Some((first, rest)) if WRAPPERS.contains(&&*name(first)) => from_a_program(rest),
        _ => command,
    }
}

/// Skips options and variables.
fn from_a_program(words: &[OsString]) -> &[OsString] {
    let is_program = |word: &OsString| {
        let is_variable = word.as_encoded_bytes().contains(&b'=');
        Executable::find(word).is_some() || !is_variable && Language::run_by(word).is_some()
    };
    unwrapped(&words[words.iter().position(is_program).unwrap_or(words.len())..])
}

/// The command in a shell's line, if it has just one, less its variables and redirects.
fn only_command(line: &str) -> Option<Vec<OsString>> {
    let line = line.replace(">&", ">").replace("&>", ">").replace("> ", ">").replace("< ", "<");
    let (mut folder, mut commands) = (PathBuf::new(), vec![]);
    for command in line.split([';', '&', '|', '\n']) {
        let words = shell_words::split(command).ok()?.into_iter();
        let words = words.skip_while(|word| word.contains('='));
        let path = |word: String| match word.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest).into(),
            None if word.starts_with('.') && word.contains('/') => folder.join(word).into(),
            None => OsString::from(word),
        };
        let words: Vec<_> = words.filter(|word| !word.contains(['<', '>'])).map(path).collect();
        match &words[..] {
            [cd, to] if cd == "cd" => folder = to.into(),
            [first, ..] if !PREPARATIONS.iter().any(|name| first == name) => commands.push(words),
            _ => {}
        }
    }
    commands.pop().filter(|_| commands.is_empty())
}

/// `python`, for `/usr/bin/python3.11` or `Python.exe`.
pub fn name(program: &OsStr) -> String {
    let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.trim_end_matches(".exe").trim_end_matches(".bat");
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').into()
}

#[cfg(target_os = "linux")]
#[test]
fn it_sees_through_wrappers_and_does_not_guess() {
    use Language::*;
    let folder = tempfile::tempdir().unwrap();
    for name in ["main", "lua"] {
        std::os::unix::fs::symlink("/bin/cat", folder.path().join(name)).unwrap();
    }
    std::fs::write(folder.path().join("script"), "#!/bin/sh\npython3 main.py").unwrap();
    std::fs::write(folder.path().join("snake"), "#!/usr/bin/env -S pypy3 -u\r\n").unwrap();
    let checked = format!("\x7FELF {}\0", "__ASAN_INIT".to_lowercase());
    std::fs::write(folder.path().join("checked"), checked).unwrap();
    std::os::unix::fs::symlink("/proc/self/exe", folder.path().join("ourselves")).unwrap();
    for (line, language) in [
        ("./main", Native),
        ("./main python", Native),
        ("./main ./script ./missing input.txt 0.5", Native),
        ("./checked", Sanitized),
        ("./ourselves", Native),
        ("env A=/opt/java nice -n 5 ./main", Native),
        ("sh -c 'ulimit -s 9999 && A=b exec ./main'", Native),
        ("sh -c './main 2>&1 > /dev/null 2>errors.log'", Native),
        ("sh -c 'cd ./ && FOLDER/main'", Native),
        ("/usr/bin/python3.11 main.py", Python),
        ("./snake", PyPy),
        ("Java.exe -Xss512m Main", Java),
        ("kotlin MainKt", Java),
        ("bash -c 'cd out; java Main'", Java),
        ("timeout -s KILL 5 node main", Node),
        ("./script", Unknown),
        ("./lua main.lua", Unknown),
        ("/bin/sh ./script", Unknown),
        ("awk '{ print }'", Unknown),
        ("sh -c './script | cat'", Unknown),
        ("./missing", Unknown),
        ("env", Unknown),
    ] {
        let words = shell_words::split(line).unwrap().into_iter();
        let here = format!("{}/", folder.path().display());
        let relative = format!("../{}", folder.path().file_name().unwrap().display());
        let placed = |word: String| {
            let here = if word.contains(' ') { &*shell_words::quote(&here) } else { &here };
            word.replace("./", here).replace("FOLDER", &relative).into()
        };
        let command: Vec<_> = words.map(placed).collect();
        assert_eq!(Language::of(&command), language, "{line}");
    }
}
