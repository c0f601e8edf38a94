//! Commands as the user would type them, and what to type when a program cannot be started.

use crate::terminal;
use os_display::Quotable;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

/// One word of a command, quoted for this system's shell.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    terminal::as_text(&word.as_ref().maybe_quote().to_string())
}

pub fn quoted_command(command: &[OsString]) -> String {
    command.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// `ours` is our own command up to the `--`.
pub fn cannot_start(ours: &str, command: &[OsString], error: io::Error) -> anyhow::Error {
    let path = Path::new(&command[0]);
    let (file, typed) = (quoted(path), quoted_command(command));
    let run = |program: &str| format!("{ours} -- {program}");
    let interpret = |interpreter: &str| {
        format!(
            "\nIt is a source file. Name what runs it:\n    {}",
            run(&format!("{interpreter} {typed}"))
        )
    };
    let compile = |compiler: &str| {
        let build = format!("{compiler} -o main{} {file}", std::env::consts::EXE_SUFFIX);
        format!("\nIt is a source file. Compile it first:\n    {build}\n    {}", run("./main"))
    };
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let help = match extension.as_str() {
        _ if !path.exists() && path.to_string_lossy().contains(' ') => {
            "\nWrite the program and its arguments without quotes around them all.".into()
        }
        "py" => interpret(if cfg!(windows) { "python" } else { "python3" }),
        "js" | "mjs" => interpret("node"),
        "rb" => interpret("ruby"),
        "sh" => interpret("sh"),
        "jar" => format!("\nName what runs it:\n    {}", run(&format!("java -jar {typed}"))),
        "cpp" | "cc" | "cxx" => compile("g++ -O2"),
        "c" => compile("gcc -O2"),
        "rs" => compile("rustc -O"),
        "go" => compile("go build"),
        "java" | "class" => {
            let class = quoted(path.file_stem().unwrap_or_default());
            let source = quoted(path.with_extension("java"));
            format!(
                "\nCompile it, then name the class:\n    javac -d . {source}\n    {}",
                run(&format!("java {class}"))
            )
        }
        "kt" => format!(
            "\nIt is a source file. Compile it first:\n    kotlinc {file} -include-runtime -d main.jar\n    {}",
            run("java -jar main.jar")
        ),
        _ if error.kind() != io::ErrorKind::NotFound => String::new(),
        _ if path.is_file() && path.components().count() == 1 => {
            format!(
                "\nA program in this folder needs its path:\n    {}",
                run(&format!("./{typed}"))
            )
        }
        _ => String::new(),
    };
    anyhow::anyhow!("cannot start {file}: {error}{help}")
}
