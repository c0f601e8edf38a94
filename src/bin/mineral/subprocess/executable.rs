//! Finds the file that a command would start, and tells from its bytes whether it is a script or a
//! native executable, and whether it was built with sanitizers.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The first bytes of a native executable: ELF (Linux), PE (Windows), and Mach-O (macOS) for one
/// architecture and for several.
pub const NATIVE_MAGIC: [&[u8]; 4] = [b"\x7FELF", b"MZ", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"];

/// Text that only a build with sanitizers contains. The search is for the lower-case form. Capitals
/// are stored so that `mineral`, which can be judged too, does not look like such a build.
const SANITIZER_MARKS: [&str; 7] = [
    // These symbols call into a sanitizer's shared library, so stripping cannot remove them.
    "__ASAN_INIT",
    "__HWASAN_INIT",
    "__LSAN_INIT",
    "__MSAN_INIT",
    "__TSAN_INIT",
    "__UBSAN_HANDLE_",
    // A statically linked sanitizer loses its symbols to stripping, but keeps its error messages,
    // which name this part of its source.
    "SANITIZER_COMMON",
];

/// How much of a file's start is read. No solution's source is longer.
const HEAD_BYTES: u64 = 1 << 20;

/// A program's file: a script or a native executable.
pub struct Executable {
    path: PathBuf,
    /// The start of the file, up to `HEAD_BYTES`.
    head: Vec<u8>,
}

impl Executable {
    /// The file that a command's first word names: at that path, or for a bare name the first
    /// readable one on `PATH`.
    pub fn find(word: &OsStr) -> Option<Executable> {
        let places = if is_bare(word) {
            let folders = env::var_os("PATH").unwrap_or_default();
            env::split_paths(&folders).map(|folder| folder.join(word)).collect()
        } else {
            vec![PathBuf::from(word)]
        };
        for place in places {
            let mut with_suffix = place.clone().into_os_string();
            with_suffix.push(env::consts::EXE_SUFFIX);
            for path in [with_suffix.into(), place] {
                if let Some(head) = read_head(&path) {
                    return Some(Executable { path, head });
                }
            }
        }
        None
    }

    /// The file's text, if the file starts with `#!`.
    pub fn script(&self) -> Option<String> {
        self.head.starts_with(b"#!").then(|| String::from_utf8_lossy(&self.head).into_owned())
    }

    /// The rest of the first line, if the file starts with `#!`.
    pub fn shebang(&self) -> Option<String> {
        self.script()?.strip_prefix("#!")?.lines().next().map(String::from)
    }

    pub fn is_native(&self) -> bool {
        NATIVE_MAGIC.iter().any(|magic| self.head.starts_with(magic))
    }

    pub fn has_sanitizers(&self) -> bool {
        let bytes = fs::read(&self.path).unwrap_or_default();
        SANITIZER_MARKS
            .iter()
            .any(|mark| memchr::memmem::find(&bytes, mark.to_lowercase().as_bytes()).is_some())
    }
}

/// Whether a program's name has no folder in it, so that the system looks for it on the `PATH`.
pub fn is_bare(word: &OsStr) -> bool {
    Path::new(word).components().count() == 1
}

/// Reads up to `HEAD_BYTES` of a regular file. Anything else, such as a pipe, gives `None`.
fn read_head(path: &Path) -> Option<Vec<u8>> {
    if !path.is_file() {
        return None;
    }
    let mut head = vec![];
    File::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    Some(head)
}

/// The text of a regular file, up to `HEAD_BYTES`, if the file can be read.
pub fn text_of_file(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&read_head(path)?).into_owned())
}

/// One text to search, made of a command's words and the contents of every file that they name.
pub fn text_of_command_and_files(command: &[OsString]) -> String {
    let line = command.join(OsStr::new(" ")).to_string_lossy().into_owned();
    let whole_words = command.iter().map(Path::new);
    // A name may also be part of a word, as in `sh -c 'python3 main.py'` or `@options`.
    let parts_of_words = line.split([' ', '@']).map(Path::new);
    let texts: Vec<_> = whole_words.chain(parts_of_words).filter_map(text_of_file).collect();
    format!("{line} {}", texts.join(" "))
}
