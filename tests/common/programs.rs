//! Builds the programs that the command tests and the process benchmark run.

use std::path::{Path, PathBuf};
use std::process::Command;

pub const MINERAL: &str = env!("CARGO_BIN_EXE_mineral");

/// Compiles one file as a judge would, and insists that there is no warning.
pub fn compile(rustc: &str, edition: &str, name: &str, source: &[u8]) -> PathBuf {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("rs");
    let program = file.with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::write(&file, source).unwrap();
    let built = Command::new(rustc)
        .args(["-O", "--edition", edition, "-o"])
        .args([&program, &file])
        .output()
        .unwrap();
    assert!(
        built.status.success() && built.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
    program
}

pub fn bundle_source() -> Vec<u8> {
    Command::new(MINERAL).arg("bundle").output().unwrap().stdout
}
