//! Finds out whether the user has chosen Java's stack size or garbage collector.
//!
//! An option reaches Java from its command line, from one of three environment variables, or from
//! an options file such as `@options`. If a shell script starts Java, the option may also be in the
//! script, or in any variable that the script expands. No other variable counts.

use crate::judging::language::{self, PREPARATIONS};
use crate::subprocess::executable::{Executable, text_of_file};
use std::collections::HashSet;
use std::env;
use std::ffi::OsString;

/// The variables that Java itself reads. A later one overrides an earlier one.
const JAVA_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];
/// Each of these prefixes is followed by the path of a file that holds more options.
const FILE_PREFIXES: [&str; 3] = ["@", "-XX:VMOptionsFile=", "-XX:Flags="];

/// What the user has told Java.
pub struct UserOptions {
    /// The stack size that Java's variables set, as an `-Xss` option.
    pub stack_option: Option<String>,
    /// True if an option names a collector, and also if some options could not be seen.
    pub may_name_collector: bool,
}

impl UserOptions {
    pub fn of(command: &[OsString]) -> UserOptions {
        let mut search = Search::default();
        let words = search.words_of_command(command);
        let mut options = vec![];
        for variable in JAVA_VARIABLES {
            search.expand_variable(variable, &mut options);
        }
        let stack_option = options.iter().rev().find_map(|option| as_stack_option(option));
        for word in words {
            search.expand_word(word, &mut options);
        }
        let is_named = options.iter().any(|option| names_collector(option));
        UserOptions { stack_option, may_name_collector: is_named || search.is_incomplete }
    }
}

/// A word of the form `NAME=value`, in a command or a script.
struct Assignment {
    name: String,
    value: String,
}

impl Assignment {
    fn parse(word: &str) -> Option<Assignment> {
        let (name, value) = word.split_once('=')?;
        let is_name = !name.is_empty() && name.chars().all(is_name_character);
        is_name.then(|| Assignment { name: name.into(), value: value.into() })
    }
}

/// The state of a search for every word that may reach Java as an option.
#[derive(Default)]
struct Search {
    assignments: Vec<Assignment>,
    /// The variables and files that are already expanded. They may refer to each other in a circle.
    visited: HashSet<String>,
    /// Whether options may come from a place that we cannot read, such as another program.
    is_incomplete: bool,
}

impl Search {
    /// The words of a command and of the script that it runs. Assignments are recorded instead.
    fn words_of_command(&mut self, command: &[OsString]) -> Vec<String> {
        let mut words: Vec<_> = command.iter().map(|word| word.display().to_string()).collect();
        let unwrapped = language::unwrapped(command);
        if let Some(script) = script_run_by(unwrapped) {
            // After `sh -c`, the script is itself one of the words.
            words.retain(|word| *word != script);
            for line in script.lines() {
                self.add_script_line(line, &mut words);
            }
        } else {
            self.check_is_java(unwrapped, &mut words);
        }
        self.assignments = words.iter().filter_map(|word| Assignment::parse(word)).collect();
        words.retain(|word| Assignment::parse(word).is_none());
        words
    }

    fn add_script_line(&mut self, line: &str, words: &mut Vec<String>) {
        if line.trim_start().starts_with('#') {
            return;
        }
        let Some(commands) = language::split_commands(line) else {
            self.is_incomplete = true;
            return;
        };
        for command in commands {
            let from_program = command.iter().skip_while(|word| Assignment::parse(word).is_some());
            let from_program: Vec<_> = from_program.map(OsString::from).collect();
            match from_program.first() {
                // The name of a folder is no option, however the script computes it.
                Some(program) if program == "cd" => continue,
                Some(program) if !PREPARATIONS.iter().any(|name| program == name) => {
                    self.check_is_java(language::unwrapped(&from_program), words);
                }
                _ => {}
            }
            let runs_subcommand = |word: &String| word.contains("$(") || word.contains('`');
            self.is_incomplete |= command.iter().any(runs_subcommand);
            words.extend(command);
        }
    }

    /// Marks the search as incomplete unless the command runs `java`, since any other program may
    /// start Java with options of its own. If `java` is a wrapper script, its words are added.
    fn check_is_java(&mut self, command: &[OsString], words: &mut Vec<String>) {
        match command.first() {
            Some(program) if language::name(program) == "java" => {
                let wrapper = Executable::find(program).and_then(|file| file.script());
                words.extend(split_options(&wrapper.unwrap_or_default()));
            }
            _ => self.is_incomplete = true,
        }
    }

    /// Adds a word to `options`, and then the contents of the variables and the file that it names.
    fn expand_word(&mut self, word: String, options: &mut Vec<String>) {
        options.push(word.clone());
        // We cannot tell what an option such as `-XX:+Use${NAME}GC` will turn out to be.
        self.is_incomplete |= word.starts_with("-XX:") && word.contains('$');
        for after_dollar in word.split('$').skip(1) {
            let mut parts = after_dollar.trim_start_matches('{').split(|c| !is_name_character(c));
            self.expand_variable(parts.next().unwrap_or_default(), options);
        }
        let Some(path) = FILE_PREFIXES.iter().find_map(|prefix| word.strip_prefix(prefix)) else {
            return;
        };
        if self.visited.insert(word.clone()) {
            match text_of_file(path.as_ref()) {
                Some(text) => self.expand_text(&text, options),
                None => self.is_incomplete = true,
            }
        }
    }

    /// Adds the options in a variable: its value in our environment, then each value assigned to
    /// it.
    fn expand_variable(&mut self, name: &str, options: &mut Vec<String>) {
        if name.is_empty() || !self.visited.insert(name.into()) {
            return;
        }
        let mut text = env::var_os(name).unwrap_or_default().display().to_string();
        for assignment in self.assignments.iter().filter(|assignment| assignment.name == name) {
            text += "\n";
            text += &assignment.value;
        }
        self.expand_text(&text, options);
    }

    fn expand_text(&mut self, text: &str, options: &mut Vec<String>) {
        for word in split_options(text) {
            self.expand_word(word, options);
        }
    }
}

/// The text of the script that a command runs: `sh -c TEXT`, `sh FILE` or a file with a `#!` line.
/// A script named `java` counts as Java itself.
fn script_run_by(command: &[OsString]) -> Option<String> {
    match command {
        [shell, option, text, ..] if language::is_shell(shell) && option == "-c" => {
            Some(text.display().to_string())
        }
        [shell, file, ..] if language::is_shell(shell) => text_of_file(file.as_ref()),
        [program, ..] if language::name(program) != "java" => Executable::find(program)?.script(),
        _ => None,
    }
}

/// Splits text at white space, and drops quotes and lines that are comments.
fn split_options(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(str::split_whitespace).map(|word| word.replace(['"', '\''], "")).collect()
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// If an option sets the stack size, returns the `-Xss` option that says the same.
fn as_stack_option(option: &str) -> Option<String> {
    if let Some(kilobytes) = option.strip_prefix("-XX:ThreadStackSize=") {
        return Some(format!("-Xss{}k", kilobytes.parse::<u64>().ok()?));
    }
    let size = option.strip_prefix("-Xss")?;
    // A size such as `$SIZE` is not known until the script runs.
    let is_number = size.trim_end_matches(char::is_alphabetic).parse::<u64>().is_ok();
    is_number.then(|| option.into())
}

/// Whether an option selects a collector, as `-XX:+UseG1GC` does.
fn names_collector(option: &str) -> bool {
    option.split('+').skip(1).any(|after_plus| {
        let flag = after_plus.split(|c| !is_name_character(c)).next().unwrap_or_default();
        // AggressiveHeap selects the parallel collector.
        flag.starts_with("Use") && flag.ends_with("GC") || flag == "AggressiveHeap"
    })
}
