//! Starts a program as the site (acmicpc.net) would: with the site's stack size, and without checks
//! that the site does not make.
//!
//! Java and Node.js take these settings as options. Ours go straight after the interpreter's name,
//! so that the user's own come later and win. If a script hides that name, ours go in an
//! environment variable. A program in an unknown language is set up for both interpreters.

mod java;
mod java_options;
mod node;

use super::language::{self, Language};
use super::site::base_megabytes;
use crate::subprocess::{Launch, MB, Stack};
use mineral::Rules;
use std::env;
use std::ffi::OsString;
use tempfile::TempPath;

/// The user's command, with the options, variables and stack that make it run as at the site.
pub struct Runtime {
    pub launch: Launch,
    /// A script that `launch` tells Node.js to load. Dropping the path deletes the file.
    _node_script: Option<TempPath>,
}

impl Runtime {
    pub fn new(command: &[OsString], language: Language, rules: Rules) -> anyhow::Result<Runtime> {
        let stack = Stack::raised_to(wanted_stack_bytes(language, rules));
        let mut launch = Launch { words: command.to_vec(), variables: vec![], stack };
        allow_leaks(&mut launch);
        if language.may_be(Language::Java) {
            java::set_up(&mut launch);
        }
        let mut node_script = None;
        if language.may_be(Language::Node) {
            node_script = node::set_up(&mut launch)?;
        }
        Ok(Runtime { launch, _node_script: node_script })
    }

    /// Removes from a program's standard error the line in which Java repeats our options.
    pub fn remove_java_note(errors: &mut Vec<u8>) {
        let note = format!("NOTE: Picked up {}", java::OUR_VARIABLE);
        let lines = errors.split_inclusive(|&byte| byte == b'\n');
        let kept: Vec<_> = lines.filter(|line| !line.starts_with(note.as_bytes())).collect();
        *errors = kept.concat();
    }
}

/// The stack size to ask of the system: the problem's memory limit, unless Node.js needs another.
fn wanted_stack_bytes(language: Language, rules: Rules) -> u64 {
    let bytes = match language {
        Language::Node => node::PROCESS_STACK_BYTES,
        _ => MB * base_megabytes(rules),
    };
    match Stack::address_space() {
        Some(space) if language.may_be(Language::Node) => bytes.min(node::largest_stack_in(space)),
        _ => bytes,
    }
}

/// Turns off the sanitizers' search for memory leaks, unless the user has set `detect_leaks`.
fn allow_leaks(launch: &mut Launch) {
    let mentions_leaks = |text: &OsString| text.to_string_lossy().contains("detect_leaks");
    let asan_options = env::var_os("ASAN_OPTIONS");
    if !launch.words.iter().chain(&asan_options).any(mentions_leaks) {
        // AddressSanitizer reads this variable too, even if the command sets ASAN_OPTIONS.
        prepend_to_variable(launch, "LSAN_OPTIONS", "detect_leaks=0");
    }
}

/// Inserts options straight after the program's name, if that name is one of `interpreters`.
/// Returns whether the options were inserted.
fn insert_options(launch: &mut Launch, interpreters: &[&str], options: &[String]) -> bool {
    let unwrapped = language::unwrapped(&launch.words);
    let Some(program) = unwrapped.first() else { return false };
    if !interpreters.contains(&language::name(program).as_str()) {
        return false;
    }
    let after_program = launch.words.len() - unwrapped.len() + 1;
    launch.words.splice(after_program..after_program, options.iter().map(OsString::from));
    true
}

/// Puts options at the front of an environment variable, so that the user's own come later and win.
fn prepend_to_variable(launch: &mut Launch, variable: &'static str, options: &str) {
    let mut value = OsString::from(options);
    if let Some(users_value) = env::var_os(variable) {
        value.push(" ");
        value.push(users_value);
    }
    launch.variables.push((variable, value));
}
