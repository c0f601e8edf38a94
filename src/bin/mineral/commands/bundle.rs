//! `mineral bundle`: the submission program, with the kernel's own files in place of its `mod`.

use crate::{Status, terminal};

macro_rules! kernel_files {
    ($($name:ident)*) => {
        [$((stringify!($name), include_str!(concat!("../../../kernel/", stringify!($name), ".rs")))),*]
    };
}

const PROGRAM: &str = include_str!("../../../submission.rs");
/// From the top down, the order in which they read best.
const KERNEL: [(&str, &str); 13] =
    kernel_files!(grid engine aim sides race flood skyline fall avalanche region word text vector);

pub(crate) fn run() -> anyhow::Result<Status> {
    // `lines` also drops the CRs of a checkout on Windows.
    let declares_kernel = |line: &&str| line.starts_with("#[") || *line == "mod kernel;";
    let mut bundle: String = PROGRAM
        .lines()
        .filter(|line| !declares_kernel(line))
        .flat_map(|line| [line, "\n"])
        .collect();
    bundle = bundle.replace("\n\n\n", "\n\n") + "\n#[allow(dead_code)]\nmod kernel {\n";
    for (name, source) in KERNEL {
        bundle += &format!("\npub mod {name} {{\n");
        bundle.extend(source.lines().flat_map(|line| [line, "\n"]));
        bundle += &format!("}} // mod {name}\n");
    }
    bundle += "\n} // mod kernel\n";
    terminal::write_plain(|out| out.write_all(bundle.as_bytes()))?;
    Ok(Status::Success)
}
