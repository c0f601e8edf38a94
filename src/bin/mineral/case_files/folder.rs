//! Sorts the files of a folder by what they hold. A name counts only where that leaves doubt:
//! `1.in` or `1.out` that cannot be read is an error, and `notes.txt` is no case.

use super::names::{Name, Role};
use crate::files;
use anyhow::{Context, bail};
use mineral::Puzzle;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A source may quote a puzzle, in a comment or a string.
const SOURCES: &[&str] = &[
    "asm", "bat", "c", "c++", "cc", "cjs", "clj", "cmd", "cpp", "cs", "cxx", "d", "dart", "erl",
    "ex", "f90", "fs", "go", "groovy", "h", "hpp", "hs", "html", "ipynb", "java", "jl", "js", "kt",
    "kts", "lisp", "lua", "mjs", "ml", "nim", "pas", "php", "pl", "ps1", "py", "rb", "rkt", "rs",
    "scala", "scm", "sh", "svg", "swift", "tex", "ts", "vb", "zig",
];
/// How a script starts, and an executable for Linux, Windows and macOS.
const PROGRAMS: &[&[u8]] = &[b"#!", b"\x7FELF", b"MZ", b"\xCF\xFA\xED\xFE"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Input,
    Rows,
    /// It is named as an answer, but no rows were seen in it.
    NamedAnswer,
    Other,
}

pub struct Entry {
    pub path: PathBuf,
    pub kind: Kind,
    /// Otherwise it only lies near what was asked for, and may be the answer to that.
    pub asked_for: bool,
}

/// The files that `--tests PATH` stands for, in natural order.
pub struct Folder {
    pub(super) entries: Vec<Entry>,
}

impl Folder {
    pub fn read(root: &Path) -> anyhow::Result<Folder> {
        let mut entries = match root.is_dir() {
            true => walk(root)?,
            false => vec![Entry { path: root.into(), kind: Kind::Input, asked_for: true }],
        };
        if !entries.iter().any(|entry| entry.kind == Kind::Input) {
            bail!("no file in {} or its subfolders holds a puzzle", files::name(root));
        }
        for path in neighbours(root) {
            let named = (Role::of(&path) == Some(Role::Answer)).then_some(Kind::NamedAnswer);
            let kind = kind_of(&path).ok().or(named);
            entries.extend(kind.map(|kind| Entry { path, kind, asked_for: false }));
        }
        entries.sort_by(|a, b| {
            let (a, b) = (&a.path, &b.path);
            natord::compare(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
        });
        Ok(Folder { entries })
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let inputs = self.entries.iter().filter(|file| file.asked_for && file.kind == Kind::Input);
        inputs.map(|file| file.path.as_path())
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn walk(root: &Path) -> anyhow::Result<Vec<Entry>> {
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let mut walk = walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()));
    let mut entries = vec![];
    while let Some(entry) = walk.next() {
        let (path, kind) = match entry {
            Ok(entry) if !entry.file_type().is_dir() => {
                (entry.path().to_owned(), kind_of(entry.path())?)
            }
            // A problem package keeps what its validators must refuse in `invalid_input/` and the like.
            Ok(entry) if entry.depth() > 0 && lower_name(entry.path()).starts_with("invalid_") => {
                walk.skip_current_dir();
                (entry.into_path(), Kind::Other)
            }
            Ok(_) => continue,
            // A link that leads nowhere, or round in a circle, matters only if it is named as a test.
            Err(error) => match error.path() {
                Some(path) if is_hidden(path) && error.depth() > 0 => continue,
                Some(path) if path.is_symlink() && Role::of(path).is_none() => {
                    (path.to_owned(), Kind::Other)
                }
                _ => {
                    return Err(error)
                        .context(format!("cannot read the folder {}", files::name(root)));
                }
            },
        };
        entries.push(Entry { path, kind, asked_for: true });
    }
    Ok(entries)
}

/// The files outside `root` that may hold its answers, or be the inputs that those belong to:
/// beside a single file, and in `out/` or the like for `in/`.
fn neighbours(root: &Path) -> Vec<PathBuf> {
    let list = |folder: &Path| {
        // `folder` is empty for a bare file name.
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        entries.map(|entry| folder.join(entry.file_name())).collect::<Vec<_>>()
    };
    let (folder, mut paths) = match root.parent() {
        Some(folder) if root.is_file() => (folder, list(folder)),
        _ => (root, vec![]),
    };
    if let (Some(Role::Input), Some(parent)) = (Role::of(folder), folder.parent()) {
        let answers = list(parent).into_iter().filter(|path| Role::of(path) == Some(Role::Answer));
        paths.extend(answers.flat_map(|folder| list(&folder)));
    }
    let own = root.is_file().then(|| Name::of(lower_name(root)));
    paths.retain(|path| {
        let name = Name::of(lower_name(path));
        let near = |own: &Name| own.numbers() == name.numbers() && own.distance(&name).words <= 1;
        path != root && !is_hidden(path) && own.as_ref().is_none_or(near)
    });
    paths
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn kind_of(path: &Path) -> anyhow::Result<Kind> {
    let name = lower_name(path);
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    let is_source = extension.is_some_and(|extension| SOURCES.contains(&extension));
    if is_source || name.ends_with('~') || !path.is_file() {
        return Ok(Kind::Other);
    }
    let unreadable = || format!("cannot read {}", files::name(path));
    let open = || File::open(path).with_context(unreadable);
    let mut start = vec![];
    open()?.take(4).read_to_end(&mut start).with_context(unreadable)?;
    if PROGRAMS.iter().any(|program| start.starts_with(program)) {
        return Ok(Kind::Other);
    }
    let opening = Puzzle::first_part(open()?).with_context(unreadable)?;
    let is_text = extension.is_none_or(|extension| extension == "txt");
    let folder_role = path.parent().and_then(Role::of).filter(|_| is_text);
    let named_answer = Role::of(path).or(folder_role) == Some(Role::Answer);
    Ok(if name.starts_with("readme") {
        // It may also draw caves, or explain the format.
        if Puzzle::read_all(open()?).1.is_none() { Kind::Input } else { Kind::Other }
    } else if opening.header && named_answer && Puzzle::read(open()?).is_err() {
        // The two numbers are a title, or repeat the size.
        Kind::Rows
    } else if opening.header || Role::of(path) == Some(Role::Input) {
        Kind::Input
    } else if opening.rows {
        Kind::Rows
    } else if named_answer {
        Kind::NamedAnswer
    } else if folder_role == Some(Role::Input) {
        Kind::Input
    } else {
        Kind::Other
    })
}
