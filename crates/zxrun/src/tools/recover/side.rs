//! A side of a cassette, as the programs on it.

use zx_formats::{Flaw, Program, Provenance, names};

/// A program, with the parts that follow it up to the next.
pub struct Title {
    /// As it is on the tape.
    pub name: String,
    /// What its files are called, without their extensions.
    pub stem: String,
    pub program: Program,
    /// What is wrong with it and has no place in the sound.
    pub problems: Vec<String>,
}

impl Title {
    pub fn provenances(&self) -> impl Iterator<Item = &Provenance> {
        self.program.parts().iter().flat_map(|part| part.provenances())
    }

    pub fn flaws(&self) -> impl Iterator<Item = &Flaw> {
        self.provenances().flat_map(|provenance| &provenance.flaws)
    }

    pub fn count_of_faults(&self) -> usize {
        self.flaws().count() + self.problems.len()
    }
}

/// They are in the order of their times, where the tapes are those of two machines on one side.
pub fn titles(tapes: &[Program]) -> Vec<Title> {
    let mut titles = Vec::from_iter(tapes.iter().flat_map(titles_of));
    if tapes.len() > 1 {
        titles.sort_by_key(|title| title.provenances().next().map(|first| first.start.clone()));
    }
    let width = titles.len().to_string().len().max(2);
    for (number, title) in (1..).zip(&mut titles) {
        title.stem = format!("{number:0width$}-{}", title.stem);
    }
    titles
}

fn titles_of(tape: &Program) -> Vec<Title> {
    let parts = tape.parts();
    let mut starts = Vec::from_iter(tape.basics().map(|(index, _)| index));
    // What comes before the first program is a title of its own, unless it is only a damaged start of that.
    if starts.first().is_none_or(|&first| parts[..first].iter().any(|part| part.blocks().next().is_some())) {
        starts.insert(0, 0);
    }
    starts[0] = 0;
    let ends = starts.iter().skip(1).copied().chain([parts.len()]);
    let mut blocks = 0;
    let title = |(&start, end): (&usize, usize)| {
        let program = tape.excerpt(start..end);
        let label = program.parts().iter().find_map(|part| part.label(tape.family)).map(|(_, name)| name);
        let name = program.basic().map(|basic| basic.name.clone()).or(label).unwrap_or_default().trim().to_owned();
        let own = blocks..blocks + program.blocks().count();
        blocks = own.end;
        let problems = tape.problems.iter().filter(|problem| problem.is_loss_among(own.clone()) && !problem.is_flaw());
        let stem = names::file_stem(&name);
        Title { name, stem, program, problems: problems.map(ToString::to_string).collect() }
    };
    starts.iter().zip(ends).map(title).collect()
}
