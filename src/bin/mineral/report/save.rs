//! Saves a failing case as files, and never overwrites one.

use crate::files::{self, CaseFiles};
use crate::judging::Failure;
use mineral::Puzzle;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

/// Saves the case and its answer under the first name that is free, such as `wa-1`.
pub fn in_folder(folder: &Path, failure: &Failure) -> anyhow::Result<CaseFiles> {
    files::create_folder(folder)?;
    let verdict = failure.run.verdict.to_string().to_lowercase();
    let mut names =
        (1u64..).map(|number| CaseFiles::new(folder, &format!("{verdict}-{number}"), "out"));
    let free = names.find(|files| files.existing().is_none()).expect("the names are endless");
    free.write(&failure.puzzle)?;
    Ok(free)
}

/// Saves an input in the folder for temporary files. The file's name is a hash of the input, so a
/// repeated run prints the same name and adds no file.
pub fn temporarily(puzzle: &Puzzle) -> anyhow::Result<PathBuf> {
    let text = puzzle.to_string();
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&text) as u32;
    let holds_it = |path: &Path| {
        path.is_file() && std::fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
    };
    let mut names = (0..).map(|step| {
        std::env::temp_dir().join(format!("mineral-{:08x}.in", hash.wrapping_add(step)))
    });
    let path = names
        .find(|path| path.symlink_metadata().is_err() || holds_it(path))
        .expect("the names are endless");
    if !holds_it(&path) {
        files::create(&path, |file| puzzle.write_to(file))?;
    }
    Ok(path)
}
