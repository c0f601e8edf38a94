//! What a program's file shows: whether it is a script or native, and whether it has sanitizers.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// How an executable starts on Linux, on Windows, and on macOS for one processor and for several.
pub const NATIVE: [&[u8]; 4] = [b"\x7FELF", b"MZ", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"];
/// Symbols of the sanitizers. They are in capitals so that `mineral` itself does not hold them.
const SANITIZERS: [&str; 4] = ["__ASAN_INIT", "__MSAN_INIT", "__TSAN_INIT", "__UBSAN_HANDLE_"];
/// No solution's source is longer.
const MOST_READ: u64 = 1 << 20;

pub struct Executable {
    path: PathBuf,
    head: Vec<u8>,
}

impl Executable {
    /// The file that a command's first word would start.
    pub fn find(word: &OsStr) -> Option<Executable> {
        let folders = env::var_os("PATH").unwrap_or_default();
        let places = match is_bare(word) {
            true => env::split_paths(&folders).map(|folder| folder.join(word)).collect(),
            false => vec![PathBuf::from(word)],
        };
        let suffixed = |path: PathBuf| {
            let mut name = path.clone().into_os_string();
            name.push(env::consts::EXE_SUFFIX);
            [name.into(), path]
        };
        let mut paths = places.into_iter().flat_map(suffixed);
        paths.find_map(|path| Some(Executable { head: start_of(&path)?, path }))
    }

    /// What follows the `#!` of a script.
    pub fn shebang(&self) -> Option<String> {
        String::from_utf8_lossy(self.head.strip_prefix(b"#!")?).lines().next().map(String::from)
    }

    pub fn is_native(&self) -> bool {
        NATIVE.iter().any(|start| self.head.starts_with(start))
    }

    pub fn has_sanitizers(&self) -> bool {
        let bytes = fs::read(&self.path).unwrap_or_default();
        let holds = |symbol: &&str| memchr::memmem::find(&bytes, symbol.to_lowercase().as_bytes());
        SANITIZERS.iter().find_map(holds).is_some()
    }
}

/// Whether it names no folder, and so is sought among the system's commands.
pub fn is_bare(word: &OsStr) -> bool {
    Path::new(word).components().count() == 1
}

fn start_of(path: &Path) -> Option<Vec<u8>> {
    let (file, mut bytes) = (path.is_file().then(|| File::open(path).ok())??, vec![]);
    file.take(MOST_READ).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// The words of a command, and the text of the files that they name, with or without an `@`.
pub fn with_its_files(command: &[OsString]) -> String {
    let words = command.join(OsStr::new(" ")).to_string_lossy().into_owned();
    let names = command.iter().map(Path::new).chain(words.split([' ', '@']).map(Path::new));
    let texts: Vec<_> = names.filter_map(start_of).collect();
    format!("{words} {}", String::from_utf8_lossy(&texts.join(&b' ')))
}
