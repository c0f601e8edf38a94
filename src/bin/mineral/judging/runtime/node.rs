//! Gives Node.js the stack that it has at the site.
//!
//! Two sizes matter. The system limits the stack of the process, and Node.js keeps JavaScript
//! within a smaller limit of its own, which `--stack-size` sets.

use super::{insert_options, prepend_to_variable};
use crate::subprocess::{Launch, MB};
use anyhow::Context;
use std::io::{self, Write};
use tempfile::{NamedTempFile, TempPath};

/// The site's `--stack-size`.
const JAVASCRIPT_STACK_BYTES: u64 = 64 * MB;
/// The stack of the process is a quarter larger, which leaves room for Node's native code.
pub const PROCESS_STACK_BYTES: u64 = JAVASCRIPT_STACK_BYTES / 4 * 5;

/// Node.js takes its stack size only from its command line. This script, loaded before the user's
/// program, starts Node.js again with our option in place of `OPTION`.
const RESTART_SCRIPT: &str = r#"
if (!process.execArgv.some((word) => /^--stack[-_]size/.test(word))) {
  const words = ["OPTION", ...process.execArgv, ...process.argv.slice(1)];
  const run = require("child_process").spawnSync(process.execPath, words, { stdio: "inherit" });
  if (run.signal) process.kill(process.pid, run.signal);
  process.exit(run.status === null ? 1 : run.status);
}
"#;

/// The largest stack with which Node.js can still start in an address space of this many bytes.
pub fn largest_stack_in(address_space: u64) -> u64 {
    const BYTES_TO_START: u64 = 1024 * MB;
    /// Each thread reserves a whole stack.
    const THREADS: u64 = 12;
    address_space.saturating_sub(BYTES_TO_START) / THREADS
}

/// Adds `--stack-size` to a launch. If the command does not name Node.js itself, the option goes in
/// a temporary script, whose path is returned and must be kept for as long as the launch is used.
pub fn set_up(launch: &mut Launch) -> anyhow::Result<Option<TempPath>> {
    // At least an eighth of the process's stack is left for Node's native code.
    let stack_bytes = JAVASCRIPT_STACK_BYTES.min(launch.stack.bytes / 8 * 7);
    let option = format!("--stack-size={}", stack_bytes / 1024);
    if insert_options(launch, &["node", "nodejs"], std::slice::from_ref(&option)) {
        return Ok(None);
    }
    let script =
        write_restart_script(&option).context("cannot write to the folder for temporary files")?;
    let escaped_path = script.to_string_lossy().replace('\\', r"\\").replace('"', r#"\""#);
    prepend_to_variable(launch, "NODE_OPTIONS", &format!("--require \"{escaped_path}\""));
    Ok(Some(script))
}

fn write_restart_script(option: &str) -> io::Result<TempPath> {
    let mut file = NamedTempFile::with_suffix(".cjs")?;
    file.write_all(RESTART_SCRIPT.replace("OPTION", option).as_bytes())?;
    Ok(file.into_temp_path())
}
