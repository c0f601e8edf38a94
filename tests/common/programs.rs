//! Builds the programs that the command tests and the process benchmark run.

use std::path::{Path, PathBuf};
use std::process::Command;

pub const MINERAL: &str = env!("CARGO_BIN_EXE_mineral");

/// Compiles a source text as a judge would.
pub fn compile(rustc: &str, edition: &str, name: &str, source: &[u8]) -> PathBuf {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("rs");
    std::fs::write(&file, source).unwrap();
    build(rustc, edition, name, &file)
}

/// One of `tests/programs`.
#[allow(dead_code)] // The benchmark has no use for them.
pub fn test_program(name: &str) -> PathBuf {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name);
    build("rustc", "2024", name, &file.with_extension("rs"))
}

/// Insists that there is no warning. Where tests cannot start `rustc`, as under Wine, the variable
/// `PREBUILT` names a folder that has the programs.
fn build(rustc: &str, edition: &str, name: &str, file: &Path) -> PathBuf {
    let program = |folder: &Path| folder.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    if let Some(folder) = std::env::var_os("PREBUILT") {
        return program(folder.as_ref());
    }
    let (program, mut rustc) = (program(env!("CARGO_TARGET_TMPDIR").as_ref()), Command::new(rustc));
    let built =
        rustc.args(["-O", "--edition", edition, "-o"]).args([&program, file]).output().unwrap();
    let messages = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success() && messages.is_empty(), "{messages}");
    program
}

pub fn bundle_source() -> Vec<u8> {
    Command::new(MINERAL).arg("bundle").output().unwrap().stdout
}
