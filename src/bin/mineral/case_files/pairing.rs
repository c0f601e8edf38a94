//! Gives each file of rows to the input whose name is nearest.

use super::folder::{Entry, Folder, Kind};
use super::names::Name;
use crate::{files, terminal};
use anyhow::{Context, bail};
use mineral::Puzzle;
use std::collections::HashMap;
use std::path::PathBuf;

/// How many of the files that hold no test are named.
const LISTED: usize = 10;

pub struct TestFiles {
    pub input: PathBuf,
    /// Several may be equally near, as `1.out` and `1.ans` are.
    pub answers: Vec<PathBuf>,
}

/// An answer that is nearer to one input than to any other. It is an index of an entry.
struct Claim {
    answer: usize,
    /// How many words of their names differ.
    distance: usize,
}

impl Folder {
    /// Fails if a file of rows has no input, or several. Names the files that it leaves out.
    pub fn pair(&self) -> anyhow::Result<Vec<TestFiles>> {
        let (mut claims, mut used) = (self.claims()?, vec![false; self.entries.len()]);
        let mut tests = vec![];
        for (index, entry) in self.entries.iter().enumerate() {
            if entry.kind == Kind::Input && entry.asked_for {
                let mut claims = claims.remove(&index).unwrap_or_default();
                let least = claims.iter().map(|claim| claim.distance).min();
                claims.retain(|claim| Some(claim.distance) == least);
                claims.iter().for_each(|claim| used[claim.answer] = true);
                used[index] = true;
                let answers = claims.iter().map(|claim| self.entries[claim.answer].path.clone());
                tests.push(TestFiles { input: entry.path.clone(), answers: answers.collect() });
            }
        }
        let unused = self.entries.iter().zip(used).filter(|(file, used)| file.asked_for && !used);
        account_for(&unused.map(|(entry, _)| entry).collect::<Vec<_>>())?;
        Ok(tests)
    }

    /// The claims on each input.
    fn claims(&self) -> anyhow::Result<HashMap<usize, Vec<Claim>>> {
        let names: Vec<_> = self.entries.iter().map(|entry| Name::of(&entry.path)).collect();
        let of_kind = |kind| (0..names.len()).filter(move |&i| self.entries[i].kind == kind);
        let mut by_numbers = HashMap::<_, Vec<_>>::new();
        for input in of_kind(Kind::Input) {
            by_numbers.entry(names[input].numbers()).or_default().push(input);
        }

        let mut claims = HashMap::<_, Vec<_>>::new();
        for answer in of_kind(Kind::Rows).chain(of_kind(Kind::NamedAnswer)) {
            let (name, entry) = (&names[answer], &self.entries[answer]);
            let inputs = by_numbers.get(&name.numbers()).into_iter().flatten();
            let mut ranked: Vec<_> =
                inputs.map(|&input| (name.distance(&names[input]), input)).collect();
            ranked.sort_unstable();
            match ranked[..] {
                [(best, one), (second, other), ..] if best == second => {
                    let [file, one, other] =
                        [answer, one, other].map(|index| files::name(&self.entries[index].path));
                    let doubt = format!("{file} may be the answer to {one} or to {other}");
                    match (entry.kind, entry.asked_for) {
                        (Kind::Rows, true) => bail!("{doubt}; name it after one of them"),
                        (Kind::Rows, false) => terminal::warning(doubt + ", so it is not used"),
                        _ => {}
                    }
                }
                // With no rows, only a name that differs in folder and file alone marks an answer.
                [(best, input), ..] if entry.kind == Kind::Rows || best.words <= 2 => {
                    claims.entry(input).or_default().push(Claim { answer, distance: best.words });
                }
                _ => {}
            }
        }
        Ok(claims)
    }
}

fn account_for(unused: &[&Entry]) -> anyhow::Result<()> {
    if let Some(Entry { path, .. }) = unused.iter().find(|entry| entry.kind == Kind::Rows) {
        let file = files::name(path);
        let as_input = Puzzle::read(std::fs::File::open(path).context(file.clone())?).err();
        let as_input = as_input.map(|error| format!("\nIf it is meant as an input: {error}"));
        bail!(
            "{file} holds rows, but there is no input for it to be the answer to; name it after \
             one, or move it{}",
            as_input.unwrap_or_default()
        );
    }
    let mut names: Vec<_> =
        unused.iter().take(LISTED).map(|file| files::name(&file.path)).collect();
    if unused.len() > LISTED {
        names.push(format!("and {} more", unused.len() - LISTED));
    }
    if !names.is_empty() {
        terminal::remark(format_args!("Not taken as tests: {}", names.join(", ")));
    }
    Ok(())
}
