//! Works out a program's language from the command that runs it and from the program's file.
//!
//! The language decides the program's limits. Wrappers such as `env` and `nice` are skipped, and so
//! is `sh -c` with a single command. Where the evidence is unclear, the language is `Unknown`.

use crate::subprocess::executable::{Executable, is_bare};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Programs that run the rest of their command line as another command.
const WRAPPERS: [&str; 8] =
    ["env", "exec", "nice", "nohup", "stdbuf", "taskset", "time", "timeout"];
const SHELLS: [&str; 4] = ["sh", "bash", "dash", "zsh"];
/// Shell commands that start no program, and only prepare for the next command.
pub const PREPARATIONS: [&str; 4] = ["cd", "export", "set", "ulimit"];
/// An argument with one of these extensions is data, and not a program's source.
const DATA_EXTENSIONS: [&str; 3] = ["in", "out", "txt"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    /// A compiled executable, from any language. It gets the limits of C++.
    Native,
    /// A compiled executable that was built with sanitizers.
    Sanitized,
    Java,
    Node,
    PyPy,
    Python,
    Unknown,
}

impl Language {
    pub fn of(command: &[OsString]) -> Language {
        let language = match unwrapped(command) {
            [] => None,
            [shell, option, line, ..] if is_shell(shell) && option == "-c" => {
                only_command(&line.to_string_lossy()).map(|command| Language::of(&command))
            }
            [program, arguments @ ..] => {
                Language::of_interpreter(program).or_else(|| Language::of_file(program, arguments))
            }
        };
        language.unwrap_or(Language::Unknown)
    }

    /// Whether the program is in the `other` language, or could be because its own is unknown.
    pub(super) fn may_be(self, other: Language) -> bool {
        self == other || self == Language::Unknown
    }

    fn of_interpreter(interpreter: &OsStr) -> Option<Language> {
        match name(interpreter).as_str() {
            "java" | "kotlin" => Some(Language::Java),
            "node" | "nodejs" => Some(Language::Node),
            "pypy" => Some(Language::PyPy),
            "python" | "py" => Some(Language::Python),
            _ => None,
        }
    }

    /// The language that the contents of the program's file show.
    fn of_file(program: &OsStr, arguments: &[OsString]) -> Option<Language> {
        let file = Executable::find(program)?;
        if let Some(line) = file.shebang() {
            let mut words = line.split_whitespace();
            return words.find_map(|word| Language::of_interpreter(word.as_ref()));
        }
        if !file.is_native() || runs_another_program(program, arguments) {
            return None;
        }
        Some(if file.has_sanitizers() { Language::Sanitized } else { Language::Native })
    }
}

/// Whether a native executable only starts the real solution, as in `cargo run` or
/// `/opt/ruby main.rb`.
fn runs_another_program(program: &OsStr, arguments: &[OsString]) -> bool {
    let is_installed_tool = is_bare(program) && !arguments.is_empty();
    is_installed_tool || is_shell(program) || arguments.iter().any(|word| is_source_file(word))
}

fn is_source_file(word: &OsStr) -> bool {
    let extension = Path::new(word).extension().unwrap_or_default().to_string_lossy();
    extension.starts_with(char::is_alphabetic) && !DATA_EXTENSIONS.contains(&&*extension)
}

pub fn is_shell(program: &OsStr) -> bool {
    SHELLS.contains(&name(program).as_str())
}

/// A command without the wrappers at its front: `java Main`, for `env A=b nice -n 5 java Main`.
pub fn unwrapped(mut command: &[OsString]) -> &[OsString] {
    while let [first, rest @ ..] = command
        && WRAPPERS.contains(&name(first).as_str())
    {
        // The wrapper's own options and variables come before the program that it runs.
        let program_at = rest.iter().position(|word| names_program(word)).unwrap_or(rest.len());
        command = &rest[program_at..];
    }
    command
}

/// Whether a word names an existing program or a known interpreter.
fn names_program(word: &OsStr) -> bool {
    let is_assignment = word.as_encoded_bytes().contains(&b'=');
    let is_interpreter = !is_assignment && Language::of_interpreter(word).is_some();
    is_interpreter || Executable::find(word).is_some()
}

/// Splits a line of shell into commands, and each command into words. A redirect such as `> file`
/// becomes one word. Returns `None` if a command has an unclosed quote.
pub fn split_commands(line: &str) -> Option<Vec<Vec<String>>> {
    // The `&` in a redirect does not end a command.
    let line = line.replace(">&", ">").replace("&>", ">");
    let line = line.replace("> ", ">").replace("< ", "<");
    line.split([';', '&', '|', '\n']).map(|command| shell_words::split(command).ok()).collect()
}

/// The one command in a line of shell that starts a program, without its variables and redirects.
/// Returns `None` if the line starts no program, or several.
fn only_command(line: &str) -> Option<Vec<OsString>> {
    let mut folder = PathBuf::new();
    let mut commands = vec![];
    for command in split_commands(line)? {
        let words: Vec<_> = command
            .into_iter()
            .skip_while(|word| word.contains('='))
            .filter(|word| !word.contains(['<', '>']))
            .map(|word| resolve_path(word, &folder))
            .collect();
        match &words[..] {
            [cd, destination] if cd == "cd" => folder = destination.into(),
            [first, ..] if !PREPARATIONS.iter().any(|name| first == name) => commands.push(words),
            _ => {}
        }
    }
    if commands.len() == 1 { commands.pop() } else { None }
}

/// Resolves `~/path`, `./path` and `../path` as a shell in `folder` would. Other words stay as they
/// are.
fn resolve_path(word: String, folder: &Path) -> OsString {
    if let Some(rest) = word.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        home.join(rest).into()
    } else if word.starts_with('.') && word.contains('/') {
        folder.join(word).into()
    } else {
        word.into()
    }
}

/// A program's name without its folder, version or extension: `python`, for `/usr/bin/python3.11`
/// or `Python.exe`.
pub fn name(program: &OsStr) -> String {
    let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.trim_end_matches(".exe").trim_end_matches(".bat");
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').into()
}

#[cfg(target_os = "linux")]
#[test]
fn the_language_is_seen_through_wrappers_and_never_guessed() {
    use Language::{Java, Native, Node, PyPy, Python, Sanitized, Unknown};
    let folder = tempfile::tempdir().unwrap();
    for name in ["main", "lua"] {
        std::os::unix::fs::symlink("/bin/cat", folder.path().join(name)).unwrap();
    }
    std::fs::write(folder.path().join("script"), "#!/bin/sh\npython3 main.py").unwrap();
    std::fs::write(folder.path().join("snake"), "#!/usr/bin/env -S pypy3 -u\r\n").unwrap();
    // The symbol is in capitals here so that this test's own executable does not contain it.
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
        // In the table, `./` and `FOLDER` stand for the absolute and a relative path of the folder.
        let placed = |word: String| {
            let here = if word.contains(' ') { &*shell_words::quote(&here) } else { &here };
            word.replace("./", here).replace("FOLDER", &relative).into()
        };
        let command: Vec<_> = words.map(placed).collect();
        assert_eq!(Language::of(&command), language, "{line}");
    }
}
