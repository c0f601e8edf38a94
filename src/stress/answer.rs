//! Compares answers as the judge does.

/// The lines without CRs, and without white space at the end of a line or of the text.
pub fn lines_that_count(text: &[u8]) -> Vec<Vec<u8>> {
    let text = text.trim_ascii_end();
    let lines = text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    lines.map(|line| line.iter().copied().filter(|&byte| byte != b'\r').collect()).collect()
}

/// Whether the two have the same [`lines_that_count`].
pub fn same_answer(a: &[u8], b: &[u8]) -> bool {
    a == b || lines_that_count(a) == lines_that_count(b)
}
