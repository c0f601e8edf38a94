//! `mineral bundle`: the submission program, with the kernel's own files in place of its `mod`.

use crate::{Status, terminal};

macro_rules! modules {
    ($($name:ident)*) => {
        &[
            $((stringify!($name), include_str!(concat!("../../../kernel/", stringify!($name), ".rs"))),)*
            ("vector", include_str!("../../../kernel/no_vector.rs")),
        ]
    };
}

const PROGRAM: &str = include_str!("../../../submission.rs");
/// From the top down, the order in which they read best.
const KERNEL: &[(&str, &str)] =
    modules!(grid engine aim sides race flood skyline fall avalanche region word text);

pub(crate) fn run() -> anyhow::Result<Status> {
    let declares_kernel = |line: &&str| line.starts_with("#[") || *line == "mod kernel;";
    let program: String =
        PROGRAM.lines().filter(|line| !declares_kernel(line)).map(tabbed).collect();
    let mut bundle = program.replace("\n\n\n", "\n\n") + "\n#[allow(dead_code)]\nmod kernel {\n";
    for (name, source) in KERNEL {
        let body: String = source.lines().map(tabbed).collect();
        bundle += &format!("\npub mod {name} {{\n{body}}} // mod {name}\n");
    }
    bundle += "\n} // mod kernel\n";
    terminal::write_plain(|out| out.write_all(bundle.as_bytes()))?;
    Ok(Status::Success)
}

/// Tabs leave room for the comments within a judge's limit on source size.
fn tabbed(line: &str) -> String {
    let code = line.trim_start_matches("    ");
    format!("{}{code}\n", "\t".repeat((line.len() - code.len()) / 4))
}
