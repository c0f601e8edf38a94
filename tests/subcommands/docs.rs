//! Runs the examples in the README and the manual, and compares what they print.

use crate::{MINERAL, mineral_in, run};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// In a `console` block, a line after `$ ` is a command, and the lines under it are its output.
/// Returns how many commands there were.
fn check_examples(page: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    for shared in ["docs", "tests"] {
        std::os::unix::fs::symlink(Path::new(ROOT).join(shared), folder.path().join(shared))
            .unwrap();
    }
    let path =
        format!("{}:{}", Path::new(MINERAL).parent().unwrap().display(), env::var("PATH").unwrap());
    let text = fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let check = |example: &&str| {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let script = format!("exec 2>&1; {line}");
        let ran = run(
            Command::new("sh").args(["-c", &script]).env("PATH", &path).current_dir(&folder),
            "",
        );
        assert_eq!(ran.out.trim_end(), shown.trim_end(), "{page}: {line}");
    };
    examples.inspect(check).count()
}

#[test]
fn the_readme_is_true() {
    assert!(check_examples("README.md") >= 3);
}

#[test]
fn the_manual_is_true() {
    assert!(check_examples("docs/commands.md") >= 5);
}

#[test]
fn the_animation_in_the_manual_is_current() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(Path::new(ROOT).join("docs/cave.txt"), folder.path().join("cave.txt")).unwrap();
    mineral_in(folder.path(), "replay cave.txt --throw 1 --svg cave.svg").says(0, &[]);
    assert_eq!(
        fs::read_to_string(folder.path().join("cave.svg")).unwrap(),
        include_str!("../../docs/cave.svg")
    );
}

#[test]
fn the_benchmark_in_the_manual_is_the_one_that_is_built() {
    let source = include_str!("../../benches/your_solver.rs");
    let example =
        &source[source.find("use criterion").unwrap()..source.find("\n/// Stands in").unwrap()];
    assert!(include_str!("../../docs/library.md").contains(example));
}
