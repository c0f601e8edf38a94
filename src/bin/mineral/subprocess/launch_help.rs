//! What to type when a program cannot be started as it was named.

use super::executable::{Executable, is_bare};
use crate::shell::{HERE, PYTHON, quoted, quoted_command};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io;
use std::path::Path;

/// `ours` is our own command up to the `--`.
pub fn cannot_start(ours: &str, command: &[OsString], error: io::Error) -> anyhow::Error {
    let (path, file) = (Path::new(&command[0]), quoted(&command[0]));
    let mut help = match source_help(ours, command) {
        _ if !path.exists() && path.to_string_lossy().contains(' ') => {
            "\nWrite the program and its arguments without quotes around them all.".into()
        }
        Some(help) => help,
        None if error.kind() == io::ErrorKind::NotFound && is_in_this_folder(path) => {
            format!("\nA program in this folder needs its path:\n    {}", typed(ours, command))
        }
        None => String::new(),
    };
    let could_run = !help.contains("ompile") && path.is_file();
    if cfg!(unix) && error.kind() == io::ErrorKind::PermissionDenied && could_run {
        help += &format!("\nTo run it as it is, make it executable:\n    chmod +x {file}");
    }
    anyhow::anyhow!("cannot start {file}: {error}{help}")
}

/// Refuses a command that only a shell would understand. What follows a `-c` may be for one.
pub fn check_needs_no_shell(ours: &str, command: &[OsString]) -> anyhow::Result<()> {
    let words: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
    let is_for_a_shell = |at: usize| match &*words[at] {
        word if Path::new(word).exists() => false,
        _ if at == 0 && Executable::find(&command[0]).is_some() => false,
        word if word.starts_with("~/") || ["|", "||", "&", "&&", ";"].contains(&word) => true,
        word if at == 0 => word.contains(['=', '<', '>', '|', '&', ';', '$']),
        word => word.trim_start_matches(['0', '1', '2', '&']).starts_with(['<', '>']),
    };
    let mut own = (0..words.len()).take_while(|&at| !["-c", "/c"].contains(&&*words[at]));
    let Some(first) = own.find(|&at| is_for_a_shell(at)) else { return Ok(()) };
    let as_typed =
        |at: usize| if is_for_a_shell(at) { words[at].to_string() } else { quoted(&command[at]) };
    let line = quoted((0..words.len()).map(as_typed).collect::<Vec<_>>().join(" "));
    let (word, shell) = (quoted(&command[first]), if cfg!(windows) { "cmd /c" } else { "sh -c" });
    anyhow::bail!(
        "{word} needs a shell, and no shell is started. `{shell}` starts one:\n    \
         {ours} -- {shell} {line}"
    )
}

/// For a command that was not put after a `--`.
pub fn needs_dashes(ours: &str, command: &[OsString]) -> anyhow::Error {
    let help =
        source_help(ours, command).unwrap_or_else(|| format!("\n    {}", typed(ours, command)));
    anyhow::anyhow!("the command that runs your program goes after `--`.{help}")
}

fn is_in_this_folder(path: &Path) -> bool {
    let with_suffix = format!("{}{EXE_SUFFIX}", path.display());
    is_bare(path.as_os_str()) && (path.is_file() || Path::new(&with_suffix).is_file())
}

fn typed(ours: &str, command: &[OsString]) -> String {
    let mut command = command.to_vec();
    if is_in_this_folder(Path::new(&command[0])) {
        command[0] = Path::new(HERE).join(&command[0]).into();
    }
    format!("{ours} -- {}", quoted_command(&command))
}

fn source_help(ours: &str, command: &[OsString]) -> Option<String> {
    let path = Path::new(&command[0]);
    let (file, words) = (quoted(path), quoted_command(command));
    let interpret = |interpreter: &str| {
        format!("\nIt is a source file. Name what runs it:\n    {ours} -- {interpreter} {words}")
    };
    let build = |build: String, run: &str| {
        format!("\nIt is a source file. Compile it first:\n    {build}\n    {ours} -- {run}")
    };
    let compile = |compiler: &str, libraries: &str| {
        build(format!("{compiler} -o main{EXE_SUFFIX} {file}{libraries}"), &format!("{HERE}main"))
    };
    Some(match path.extension()?.to_string_lossy().to_lowercase().as_str() {
        "py" => interpret(PYTHON),
        "js" | "mjs" => interpret("node"),
        "rb" => interpret("ruby"),
        "sh" => interpret("sh"),
        "jar" => format!("\nName what runs it:\n    {ours} -- java -jar {words}"),
        "cpp" | "cc" | "cxx" => compile("g++ -O2 -DONLINE_JUDGE", " -lm"),
        "c" => compile("gcc -O2 -DONLINE_JUDGE", " -lm"),
        "rs" => compile("rustc --edition 2021 -O", ""),
        "go" => compile("go build", ""),
        "java" | "class" => build(
            format!("javac -d . {}", quoted(path.with_extension("java"))),
            &format!("java {}", quoted(path.file_stem()?)),
        ),
        "kt" => build(format!("kotlinc {file} -include-runtime -d main.jar"), "java -jar main.jar"),
        _ => return None,
    })
}
