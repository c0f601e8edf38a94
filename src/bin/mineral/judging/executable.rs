//! What a program's file shows: whether it is a script or native, and how it was built.

use object::{Object, ObjectSymbol, ReadCache};
use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Parts of telltale symbols.
const SYMBOLS: [(&str, Build); 7] = [
    ("san_init", Build::Sanitized),
    ("ubsan_handle_", Build::Sanitized),
    // `std::forward`, `std::max` and placement `new`, which any optimiser inlines. It is such
    // calls that make the standard library slow. Code without them hardly slows down.
    ("ZSt7forwardI", Build::Unoptimised),
    ("ZSt3maxImE", Build::Unoptimised),
    ("ZnwmPv", Build::Unoptimised),
    ("ZnwyPv", Build::Unoptimised),
    // Rust's standard library checks itself only in a debug build.
    ("18precondition_check", Build::Unoptimised),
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
        let bytes = ReadCache::new(File::open(&self.path).ok()?);
        let file = object::File::parse(&bytes).ok()?;
        let own = file.symbols().filter_map(|symbol| symbol.name_bytes().ok());
        let imported = file.imports().unwrap_or_default().into_iter().map(|import| import.name());
        let shown_by = |name| {
            let name = str::from_utf8(name).ok()?;
            SYMBOLS.iter().find(|(part, _)| name.contains(part)).map(|&(_, build)| build)
        };
        Some(own.chain(imported).filter_map(shown_by).max().unwrap_or(Build::Plain))
    }
}

fn folders_on_the_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}
