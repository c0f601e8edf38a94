//! Errors for a program that cannot be started as the user named it. Where it can, each error
//! shows the command to type instead.
//!
//! In every function here, `command` is the user's program with its arguments, and `ours` is the
//! `mineral` command that comes before the `--`, such as `mineral judge --rules 18500`.

use super::executable::{Executable, is_bare};
use crate::shell::{HERE, PYTHON, quoted, quoted_command};
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

/// Explains the system's refusal to start a command.
pub fn cannot_start(ours: &str, command: &[OsString], error: io::Error) -> anyhow::Error {
    let path = Path::new(&command[0]);
    let file = quoted(path);
    let mut help = if !path.exists() && path.to_string_lossy().contains(' ') {
        "\nWrite the program and its arguments without quotes around them all.".into()
    } else if let Some(help) = source_file_help(ours, command) {
        help
    } else if error.kind() == io::ErrorKind::NotFound && is_in_this_folder(path) {
        format!("\nA program in this folder needs its path:\n    {}", corrected(ours, command))
    } else {
        String::new()
    };
    let is_denied = cfg!(unix) && error.kind() == io::ErrorKind::PermissionDenied;
    if is_denied && path.is_file() && !help.contains(COMPILE_FIRST) {
        help += &format!("\nTo run it as it is, make it executable:\n    chmod +x {file}");
    }
    anyhow::anyhow!("cannot start {file}: {error}{help}")
}

/// Refuses a command that only a shell would understand, such as one with a pipe or a redirect.
pub fn check_needs_no_shell(ours: &str, command: &[OsString]) -> anyhow::Result<()> {
    // The words after `-c` or `/c` are not checked, as they may be meant for a shell.
    let checked = command.iter().take_while(|word| *word != "-c" && *word != "/c");
    let Some((_, culprit)) = checked.enumerate().find(|(at, word)| is_shell_syntax(word, *at))
    else {
        return Ok(());
    };
    let mut shell_words = vec![];
    for (position, word) in command.iter().enumerate() {
        if is_shell_syntax(word, position) {
            shell_words.push(word.to_string_lossy().into_owned());
        } else {
            shell_words.push(quoted(word));
        }
    }
    let line = quoted(shell_words.join(" "));
    let culprit = quoted(culprit);
    let shell = if cfg!(windows) { "cmd /c" } else { "sh -c" };
    anyhow::bail!(
        "{culprit} needs a shell, and no shell is started. `{shell}` starts one:\n    \
         {ours} -- {shell} {line}"
    )
}

/// Whether the word at this position of a command means something only to a shell. The name of an
/// existing file or program never counts, whatever characters are in it.
fn is_shell_syntax(word: &OsStr, position: usize) -> bool {
    let is_program = position == 0;
    let text = word.to_string_lossy();
    if Path::new(&*text).exists() || (is_program && Executable::find(word).is_some()) {
        return false;
    }
    if text.starts_with("~/") || ["|", "||", "&", "&&", ";"].contains(&&*text) {
        return true;
    }
    if is_program {
        return text.contains(['=', '<', '>', '|', '&', ';', '$']);
    }
    // An argument is shell syntax if it is a redirect, such as `<in`, `2>log` or `&>log`.
    text.trim_start_matches(['0', '1', '2', '&']).starts_with(['<', '>'])
}

/// The error for a command that the user did not put after a `--`.
pub fn needs_dashes(ours: &str, command: &[OsString]) -> anyhow::Error {
    let help = source_file_help(ours, command)
        .unwrap_or_else(|| format!("\n    {}", corrected(ours, command)));
    anyhow::anyhow!("the command that runs your program goes after `--`.{help}")
}

/// Whether a name with no folder in it is that of a file in the current folder.
fn is_in_this_folder(path: &Path) -> bool {
    let with_suffix = format!("{}{EXE_SUFFIX}", path.display());
    is_bare(path.as_os_str()) && (path.is_file() || Path::new(&with_suffix).is_file())
}

/// The whole line to type, with the `--`, and with `./` before a program in the current folder.
fn corrected(ours: &str, command: &[OsString]) -> String {
    let mut command = command.to_vec();
    if is_in_this_folder(Path::new(&command[0])) {
        command[0] = Path::new(HERE).join(&command[0]).into();
    }
    format!("{ours} -- {}", quoted_command(&command))
}

const COMPILE_FIRST: &str = "It is a source file. Compile it first:";

/// How to build or run the program, if its extension shows that it is a source file or a jar.
fn source_file_help(ours: &str, command: &[OsString]) -> Option<String> {
    let path = Path::new(&command[0]);
    let file = quoted(path);
    let words = quoted_command(command);
    let interpret = |interpreter: &str| {
        format!("\nIt is a source file. Name what runs it:\n    {ours} -- {interpreter} {words}")
    };
    let build_and_run =
        |build: &str, run: &str| format!("\n{COMPILE_FIRST}\n    {build}\n    {ours} -- {run}");
    let compile = |compiler: &str, libraries: &str| {
        let build = format!("{compiler} -o main{EXE_SUFFIX} {file}{libraries}");
        build_and_run(&build, &format!("{HERE}main"))
    };
    let extension = path.extension()?.to_string_lossy().to_lowercase();
    let help = match extension.as_str() {
        "py" => interpret(PYTHON),
        "js" | "mjs" => interpret("node"),
        "rb" => interpret("ruby"),
        "sh" => interpret("sh"),
        "jar" => format!("\nName what runs it:\n    {ours} -- java -jar {words}"),
        "cpp" | "cc" | "cxx" => compile("g++ -O2 -DONLINE_JUDGE", " -lm"),
        "c" => compile("gcc -O2 -DONLINE_JUDGE", " -lm"),
        "rs" => compile("rustc --edition 2021 -O", ""),
        "go" => compile("go build", ""),
        "java" | "class" => build_and_run(
            &format!("javac -d . {}", quoted(path.with_extension("java"))),
            &format!("java {}", quoted(path.file_stem()?)),
        ),
        "kt" => build_and_run(
            &format!("kotlinc {file} -include-runtime -d main.jar"),
            "java -jar main.jar",
        ),
        _ => return None,
    };
    Some(help)
}
