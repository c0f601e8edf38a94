//! Builds the programs that the command tests and the process benchmark run.

use std::path::{Path, PathBuf};
use std::process::Command;

pub const MINERAL: &str = env!("CARGO_BIN_EXE_mineral");

/// Compiles a source text as a judge would.
pub fn compile(rustc: &str, edition: &str, name: &str, source: &[u8]) -> PathBuf {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name).with_extension("rs");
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
    // Built aside, since a test in another process may be building or running the same program.
    let home = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let aside = tempfile::tempdir_in(home).unwrap();
    let mut rustc = Command::new(rustc);
    rustc.args(["-O", "--edition", edition, "-o"]).args([&program(aside.path()), file]);
    // A report quotes a panic's place whole, so that must not grow with the checkout's path.
    rustc.arg(format!("--remap-path-prefix={}=", file.parent().unwrap().display()));
    let built = rustc.output().unwrap();
    let messages = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success() && messages.is_empty(), "{messages}");
    std::fs::rename(program(aside.path()), program(home)).unwrap();
    program(home)
}

pub fn bundle_source() -> Vec<u8> {
    Command::new(MINERAL).arg("bundle").output().unwrap().stdout
}
