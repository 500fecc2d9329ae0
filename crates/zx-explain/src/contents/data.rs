//! DATA, and the READs that take it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use zx_syntax::{Kind, Node, Word};

use crate::analysis::{Analysis, sorted};
use crate::code::{Code, Statement};
use crate::facts::{Data, Evidence, Reader};
use crate::tracking::{Effect, track};
use crate::values::{Values, rounded};

/// READs are traced back to this many of the places that RESTORE leads to.
const MOST_TRACED: usize = 256;
/// A READ that may take more stretches than this is put down only to the first.
const MOST_POSSIBLE: usize = 4;
/// DATA this few lines after a READ is likely to be meant for it.
const NEAR: usize = 3;

pub fn data(analysis: &Analysis) -> Vec<Data> {
    let code = &analysis.code;
    let items = Vec::from_iter((0..code.statements.len()).filter(|&at| code.statements[at].is(Word::Data)));
    if items.is_empty() {
        return Vec::new();
    }
    let restores = restores(analysis, &items);
    let origins = BTreeSet::from_iter(restores.values().flatten().copied().chain([items[0]]));
    let stands_by = |&a: &usize, &b: &usize| {
        !origins.contains(&b) && code.statements[a + 1..b].iter().all(|between| between.is(Word::Rem))
    };
    let stretches = Vec::from_iter(items.chunk_by(stands_by).map(|it| it[0]..it[it.len() - 1] + 1));
    let mut all = Vec::from_iter(stretches.iter().map(|stretch| contents(&code.statements[stretch.clone()])));
    let stretch_of = |statement: usize| stretches.partition_point(|stretch| stretch.end <= statement);
    for (&restore, targets) in restores.iter().filter(|(_, targets)| targets.len() == 1) {
        all[stretch_of(targets[0])].restored_by.push(code.statements[restore].line);
    }
    for (read, chains) in chains_read(analysis, &restores, &origins) {
        let statement = &code.statements[read];
        // A READ goes on from its RESTORE's line, at least until the next line that has a RESTORE of its own.
        let chain = |&origin: &usize| {
            stretch_of(origin)..origins.range(origin + 1..).next().map_or(all.len(), |&next| stretch_of(next))
        };
        let possible = Vec::from_iter(chains.iter().map(chain));
        let near = Some(stretch_of(read)).filter(|&next| {
            stretches.get(next).is_some_and(|it| code.statements[it.start].line_index <= statement.line_index + NEAR)
        });
        let seen = Vec::from_iter(seen_read(analysis, statement).map(stretch_of).filter(|&it| it < all.len()));
        for (stretch, evidence) in likeliest(&possible, near, &seen) {
            add_reader(code, statement, evidence, &mut all[stretch].readers);
        }
    }
    for data in &mut all {
        data.restored_by = sorted(data.restored_by.drain(..));
    }
    all
}

fn contents(statements: &[Statement]) -> Data {
    let count =
        |kind: Kind| statements.iter().flat_map(|it| &it.clauses).filter(|it| it.node == Node::Print(kind)).count();
    Data {
        first: statements[0].line,
        last: statements[statements.len() - 1].line,
        numbers: count(Kind::Number),
        strings: count(Kind::String),
        ..Data::default()
    }
}

/// The DATA statements to which each RESTORE can lead. One that is computed from who knows what has none.
fn restores(analysis: &Analysis, items: &[usize]) -> BTreeMap<usize, Vec<usize>> {
    let Analysis { code, estimates, .. } = analysis;
    let item_from = |&value: &f64| {
        let start = code.lines[code.line_from(rounded(value)?)?].statements.start;
        items.get(items.partition_point(|&item| item < start)).copied()
    };
    let targets = |statement: &Statement| match statement.operands().first().map(|&line| &estimates[line]) {
        Some(Values::Listed(values)) => Vec::from_iter(BTreeSet::from_iter(values.iter().filter_map(item_from))),
        _ => Vec::new(),
    };
    let restores = code.statements.iter().enumerate().filter(|(_, it)| it.is(Word::Restore));
    restores.map(|(index, statement)| (index, targets(statement))).collect()
}

/// For each READ, the DATA statements to which the latest RESTORE or RUN may have led.
fn chains_read(
    analysis: &Analysis,
    restores: &BTreeMap<usize, Vec<usize>>,
    origins: &BTreeSet<usize>,
) -> BTreeMap<usize, Vec<usize>> {
    let statements = &analysis.code.statements;
    let reads = (0..statements.len()).filter(|&at| statements[at].is(Word::Read));
    let mut chains = BTreeMap::from_iter(reads.map(|read| (read, Vec::new())));
    let traced = Vec::from_iter(origins.iter().copied().take(MOST_TRACED));
    for some in traced.chunks(u64::BITS as usize) {
        let bit = |origin: &usize| some.binary_search(origin).map_or(0, |index| 1u64 << index);
        let effect = |at: usize| match restores.get(&at) {
            Some(targets) if targets.is_empty() => Effect { makes: !0, ends: 0 },
            Some(targets) => Effect { makes: targets.iter().fold(0, |bits, origin| bits | bit(origin)), ends: !0 },
            None if statements[at].is(Word::Run) => Effect { makes: bit(&traced[0]), ends: !0 },
            None => Effect::default(),
        };
        let bits = track(analysis, &Vec::from_iter((0..statements.len()).map(effect)), bit(&traced[0]));
        for (&read, chains) in &mut chains {
            chains.extend(some.iter().filter(|origin| bits[read] & bit(origin) != 0));
        }
    }
    chains
}

/// The DATA statements in which the run saw a READ finish.
fn seen_read<'a>(analysis: &'a Analysis, read: &Statement) -> impl Iterator<Item = usize> + 'a {
    let site = (read.line, read.number);
    let offsets = analysis.stage.iter().flat_map(move |stage| stage.reads.range((site, 0)..=(site, usize::MAX)));
    offsets.map(|&(_, offset)| analysis.code.statements.partition_point(|it| it.bytes.end < offset))
}

/// The stretches to put a READ down to.
fn likeliest(possible: &[Range<usize>], near: Option<usize>, seen: &[usize]) -> Vec<(usize, Evidence)> {
    let count: usize = possible.iter().map(Range::len).sum();
    let all = possible.iter().cloned().flatten();
    let with = |evidence: Evidence| move |stretch: usize| (stretch, evidence);
    match near.filter(|near| possible.iter().any(|range| range.contains(near))) {
        _ if count == 1 && seen.iter().all(|stretch| possible[0].contains(stretch)) => {
            all.map(with(Evidence::Written)).collect()
        }
        _ if !seen.is_empty() && count > MOST_POSSIBLE => seen.iter().copied().map(with(Evidence::Seen)).collect(),
        _ if !seen.is_empty() => {
            let others = all.filter(|_| possible.len() > 1).map(with(Evidence::Possible));
            seen.iter().copied().map(with(Evidence::Seen)).chain(others).collect()
        }
        Some(near) if possible.len() == 1 => vec![(near, Evidence::Possible)],
        _ if count <= MOST_POSSIBLE => all.map(with(Evidence::Possible)).collect(),
        _ => possible.iter().map(|range| (range.start, Evidence::Possible)).collect(),
    }
}

/// The READs of one line count as one reader.
fn add_reader(code: &Code, read: &Statement, evidence: Evidence, readers: &mut Vec<Reader>) {
    const MOST_NAMES: usize = 16;
    let mut reader = readers.pop_if(|last| last.line == read.line).unwrap_or(Reader {
        line: read.line,
        variables: Vec::new(),
        evidence,
    });
    reader.evidence = reader.evidence.min(evidence);
    for name in read.clauses.iter().take(MOST_NAMES).filter_map(|clause| code.variable(*clause.operands.first()?)) {
        let name = &code.names[name].written;
        if !reader.variables.contains(name) {
            reader.variables.push(name.clone());
        }
    }
    readers.push(reader);
}
