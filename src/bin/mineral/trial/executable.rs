//! What a program's file shows: whether it is a script or native, and how it was built.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// How ELF, Windows, Mach-O and universal Mach-O files begin.
const NATIVE: [&[u8]; 4] = [b"\x7FELF", b"MZ", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"];

/// The starts of telltale symbols, less their leading underscores.
const SYMBOLS: [(&str, Build); 9] = [
    ("asan_init", Build::Sanitized),
    ("hwasan_init", Build::Sanitized),
    ("msan_init", Build::Sanitized),
    ("tsan_init", Build::Sanitized),
    ("ubsan_handle_", Build::Sanitized),
    // `std::forward`, `std::max` and placement `new`, which any optimiser inlines. It is such
    // calls that make the standard library slow. Code without them hardly slows down.
    ("ZSt7forwardI", Build::Unoptimised),
    ("ZSt3maxImE", Build::Unoptimised),
    ("ZnwmPv", Build::Unoptimised),
    ("ZnwyPv", Build::Unoptimised),
];

/// From the fastest to the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Build {
    Plain,
    Unoptimised,
    Sanitized,
}

pub struct Executable {
    path: PathBuf,
    head: Vec<u8>,
}

impl Executable {
    /// The file that a command's first word would start.
    pub fn find(word: &OsStr) -> Option<Executable> {
        let places = match Path::new(word).components().count() {
            1 => folders_on_the_path().iter().map(|folder| folder.join(word)).collect(),
            _ => vec![PathBuf::from(word)],
        };
        let suffixed = |path: PathBuf| {
            let mut name = path.clone().into_os_string();
            name.push(env::consts::EXE_SUFFIX);
            [name.into(), path]
        };
        let path: PathBuf = places.into_iter().flat_map(suffixed).find(|path| path.is_file())?;
        let mut head = vec![];
        File::open(&path).ok()?.take(256).read_to_end(&mut head).ok()?;
        Some(Executable { path, head })
    }

    /// Whether it is in one of the system's folders of commands.
    pub fn is_installed(&self) -> bool {
        let holds_it = |folder: &PathBuf| self.path.parent() == Some(folder);
        self.path.is_absolute() && folders_on_the_path().iter().any(holds_it)
    }

    /// What follows the `#!` of a script.
    pub fn shebang(&self) -> Option<String> {
        String::from_utf8_lossy(self.head.strip_prefix(b"#!")?).lines().next().map(String::from)
    }

    /// None, unless it is native.
    pub fn build(&self) -> Option<Build> {
        NATIVE.iter().find(|start| self.head.starts_with(start))?;
        // In each of the formats, the names of symbols stand between NULs.
        let names = BufReader::new(File::open(&self.path).ok()?).split(0).map_while(Result::ok);
        let shown_by = |name: Vec<u8>| {
            let name = name.strip_prefix(b"_")?;
            let name = &name[name.iter().position(|&byte| byte != b'_')?..];
            SYMBOLS.iter().find(|(start, _)| name.starts_with(start.as_bytes())).map(|sign| sign.1)
        };
        Some(names.filter_map(shown_by).max().unwrap_or(Build::Plain))
    }
}

fn folders_on_the_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}
