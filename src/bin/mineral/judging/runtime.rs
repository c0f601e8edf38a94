//! Starts a program as the site would: with its stack, and with no check that the site lacks.
//!
//! Options for Java and Node.js go straight after the interpreter's name, so that the user's own
//! come later and win. Where a script hides that name, they go through the environment.

use super::language::{self, Language};
use super::site::base_megabytes;
use crate::subprocess::executable::with_its_files;
use crate::subprocess::{Launch, MB, Stack};
use anyhow::Context;
use mineral::Rules;
use std::env;
use std::ffi::OsString;
use std::io::Write;
use tempfile::TempPath;

const JAVA_STACK: u64 = 512 * MB;
const NODE_STACK: u64 = 64 * MB;

/// Left to itself, Java lets garbage pile up in step with the machine's memory and cores. The serial
/// collector keeps it within the young generation.
const JAVA_OPTIONS: [&str; 4] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:ActiveProcessorCount=1",
    "-XX:MaxNewSize=32m",
    // Or a smaller -Xmx would bring a warning on standard output.
    "-Xlog:gc+ergo=off",
];
const JAVA_VARIABLE: &str = "JDK_JAVA_OPTIONS";

/// Node.js takes its stack size only from its command line, so this has it start itself again.
const NODE_RESTART: &str = r#"
if (!process.execArgv.some((word) => /^--stack[-_]size/.test(word))) {
  const words = ["OPTION", ...process.execArgv, ...process.argv.slice(1)];
  const run = require("child_process").spawnSync(process.execPath, words, { stdio: "inherit" });
  if (run.signal) process.kill(process.pid, run.signal);
  process.exit(run.status === null ? 1 : run.status);
}
"#;

pub struct Runtime {
    pub launch: Launch,
    /// Deleted when dropped.
    node_restart: Option<TempPath>,
}

impl Runtime {
    pub fn new(command: &[OsString], language: Language, rules: Rules) -> anyhow::Result<Runtime> {
        let may_be = |wanted| language == wanted || language == Language::Unknown;
        let space = Stack::address_space();
        let mut bytes = match language {
            Language::Node => NODE_STACK / 4 * 5,
            _ => MB * base_megabytes(rules),
        };
        if let Some(space) = space.filter(|_| may_be(Language::Node)) {
            // It needs a gigabyte to start, and a stack for each of a dozen threads.
            bytes = bytes.min(space.saturating_sub(1024 * MB) / 12);
        }
        let stack = Stack::raised_to(bytes);
        let launch = Launch { words: command.to_vec(), variables: vec![], stack };
        let mut runtime = Runtime { launch, node_restart: None };

        runtime.allow_leaks();
        if may_be(Language::Java) {
            // Its heap takes half of the address space, and it too has a dozen threads.
            let stack = space.map_or(JAVA_STACK, |space| JAVA_STACK.min(space / 256));
            runtime.set_up_java(stack, language == Language::Java);
        }
        if may_be(Language::Node) {
            // Its own native code needs room below the limit that it checks.
            runtime.set_up_node(NODE_STACK.min(stack.0 / 8 * 7))?;
        }
        Ok(runtime)
    }

    /// Takes out of a program's standard error what only our options have put there.
    pub fn tidy(errors: &mut Vec<u8>) {
        let note = format!("NOTE: Picked up {JAVA_VARIABLE}");
        let lines = errors.split_inclusive(|&byte| byte == b'\n');
        *errors =
            lines.filter(|line| !line.starts_with(note.as_bytes())).collect::<Vec<_>>().concat();
    }

    fn allow_leaks(&mut self) {
        // A build with -fsanitize=address reads this too, even if its command sets ASAN_OPTIONS.
        if !self.user_sets("detect_leaks", "ASAN_OPTIONS") {
            self.prepend("LSAN_OPTIONS", "detect_leaks=0");
        }
    }

    fn set_up_java(&mut self, stack: u64, is_java: bool) {
        let mut options = JAVA_OPTIONS.map(String::from).to_vec();
        if !self.user_sets("-Xss", JAVA_VARIABLE) {
            options.push(format!("-Xss{}k", stack >> 10));
        }
        // Java refuses to start with two collectors, and a script may take one from any variable.
        let mut text = with_its_files(&self.launch.words);
        let is_seen = is_java || text.contains("java ");
        text.extend(env::vars_os().map(|(_, value)| format!(" {}", value.display())));
        let is_collector = |rest: &str| {
            rest.split(|c: char| !c.is_alphanumeric())
                .next()
                .is_some_and(|name| name.ends_with("GC"))
        };
        if is_seen && !text.split("-XX:+Use").skip(1).any(is_collector) {
            options.push("-XX:+UseSerialGC".into());
        }
        if !self.insert_after(&["java"], &options) {
            self.prepend(JAVA_VARIABLE, &options.join(" "));
        }
    }

    fn set_up_node(&mut self, stack: u64) -> anyhow::Result<()> {
        let option = format!("--stack-size={}", stack >> 10);
        if self.insert_after(&["node", "nodejs"], std::slice::from_ref(&option)) {
            return Ok(());
        }
        let script = tempfile::NamedTempFile::with_suffix(".cjs").and_then(|mut file| {
            file.write_all(NODE_RESTART.replace("OPTION", &option).as_bytes())?;
            Ok(file.into_temp_path())
        });
        let script = script.context("cannot write to the folder for temporary files")?;
        let escaped = script.to_string_lossy().replace('\\', r"\\").replace('"', r#"\""#);
        self.prepend("NODE_OPTIONS", &format!("--require \"{escaped}\""));
        self.node_restart = Some(script);
        Ok(())
    }

    /// Returns whether the command names one of the interpreters.
    fn insert_after(&mut self, interpreters: &[&str], options: &[String]) -> bool {
        let words = &mut self.launch.words;
        let at = words.len() - language::unwrapped(words).len();
        let named =
            words.get(at).is_some_and(|word| interpreters.contains(&&*language::name(word)));
        if named {
            words.splice(at + 1..at + 1, options.iter().map(OsString::from));
        }
        named
    }

    /// What the variable already holds comes later, and wins.
    fn prepend(&mut self, variable: &'static str, options: &str) {
        let mut value = OsString::from(options);
        value.extend(env::var_os(variable).into_iter().flat_map(|own| [" ".into(), own]));
        self.launch.variables.push((variable, value));
    }

    fn user_sets(&self, option: &str, variable: &str) -> bool {
        let sets = |text: &OsString| text.to_string_lossy().contains(option);
        self.launch.words.iter().chain(&env::var_os(variable)).any(sets)
    }
}
