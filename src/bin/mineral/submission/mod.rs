//! The one-file submission: `program.rs`, and the kernel's own files less what it never runs.
//!
//! The cutting goes by lines, which `cargo fmt` keeps regular. The tests build the result, and
//! allow no warning.

macro_rules! modules {
    ($($name:ident)*) => {
        &[$((stringify!($name), include_str!(concat!("../../../kernel/", stringify!($name), ".rs"))),)*]
    };
}

/// From the top down, the order in which they read best, but for the macro that the rest use.
const KERNEL: &[(&str, &str)] = modules!(
    hot grid player search branches race policy flood block skyline traced frame fall standing
    avalanche region word text
);

const FENCE: &str = "```";
const LIBRARY_ONLY: &str = "#[cfg(not(submission))]";

/// Within a judge's limit on source size, there is room only for the docs that have a diagram,
/// and these modules, which are off the path of a throw, keep only their first line of docs.
const BARE: [&str; 3] = ["standing", "avalanche", "text"];

pub fn source() -> String {
    let mut source = trimmed(include_str!("program.rs"), true) + "\nmod kernel {\n";
    for (name, text) in KERNEL {
        let attribute = if *name == "hot" { "#[macro_use]\n" } else { "" };
        let body = trimmed(text, !BARE.contains(name));
        source += &format!("\n{attribute}pub mod {name} {{\n{body}}} // mod {name}\n");
    }
    source + "\n} // mod kernel\n"
}

fn trimmed(text: &str, diagrams: bool) -> String {
    let (mut lines, mut kept, mut docs) = (text.lines(), String::new(), vec![]);
    while let Some(line) = lines.next() {
        let code = line.trim_start();
        if code.starts_with("//!") && !diagrams && !kept.is_empty() {
            continue;
        } else if code.starts_with("///") {
            docs.push(line);
            continue;
        }
        let docs = std::mem::take(&mut docs);
        let docs = docs.iter().filter(|_| diagrams && docs.iter().any(|doc| doc.ends_with(FENCE)));
        if code == LIBRARY_ONLY {
            pass_item(&mut lines);
        } else if code.starts_with("debug_assert") || code.starts_with("admit!") {
            pass_item(&mut [line].into_iter().chain(&mut lines));
        } else if !code.starts_with(LIBRARY_ONLY) {
            kept.extend(
                docs.chain([&line]).filter(|line| !line.contains(FENCE)).map(|line| tabbed(line)),
            );
        }
    }
    kept.replace("\n\n\n", "\n\n").trim_end().to_owned() + "\n"
}

fn tabbed(line: &str) -> String {
    let code = line.trim_start();
    format!("{}{}\n", "\t".repeat((line.len() - code.len()) / 4), without_switch(code))
}

/// Passes one item, field or statement: up to a line that leaves no bracket open.
fn pass_item<'a>(lines: &mut impl Iterator<Item = &'a str>) {
    let mut open = 0;
    for line in lines {
        open += line.matches(['(', '{']).count();
        open -= line.matches([')', '}']).count();
        if open == 0 && !line.trim_start().starts_with("#[") {
            break;
        }
    }
}

fn without_switch(code: &str) -> String {
    match code.split_once(" && admit!(") {
        Some((before, rest)) => {
            before.to_owned() + rest.split_once(')').map_or("", |split| split.1)
        }
        None => code.into(),
    }
}
