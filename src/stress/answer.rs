//! Compares answers as the judge does.

/// The lines without CRs, without one space at the end of each, and without blank ones at the end.
pub fn lines_that_count(text: &[u8]) -> Vec<Vec<u8>> {
    let text: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
    let lines = text.split(|&byte| byte == b'\n');
    let mut lines: Vec<_> =
        lines.map(|line| line.strip_suffix(b" ").unwrap_or(line).to_vec()).collect();
    while lines.pop_if(|line| line.trim_ascii().is_empty()).is_some() {}
    lines
}

/// Whether the two have the same [`lines_that_count`].
pub fn same_answer(a: &[u8], b: &[u8]) -> bool {
    a == b || lines_that_count(a) == lines_that_count(b)
}
