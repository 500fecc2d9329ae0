//! What is unlikely to be as its author meant it.

use zx_ide::Document;
use zx_listing::{FileRow, printable};
use zx_syntax::Word;

use crate::analysis::Analysis;
use crate::facts::{Anomaly, Section, SectionKind};
use crate::wording::range;

const UNREACHABLE: &str = "unreachable";

pub fn anomalies(analysis: &Analysis, sections: &[Section], document: Option<&Document>) -> Vec<Anomaly> {
    let unreached = Vec::from_iter(sections.iter().filter(|it| it.kind == SectionKind::Unreached));
    // Whole sections are told of below. Lint knows nothing of the run, which has the last word.
    let is_told_better = |line: u16| {
        unreached.get(unreached.partition_point(|it| it.last < line)).is_some_and(|it| it.first <= line)
            || analysis.stage.as_ref().is_some_and(|stage| stage.reached.contains(&line))
                && is_whole_line(analysis, line)
    };
    let mut anomalies = document.map(of_lint).unwrap_or_default();
    anomalies.retain(|it| it.code != UNREACHABLE || !it.line.is_some_and(is_told_better));
    if !analysis.flow.goes_anywhere(&analysis.code, &analysis.estimates) {
        let idle = |section: &Section| Some(section.kind).filter(|_| is_idle(analysis, section));
        let stretches = sections.chunk_by(|a, b| idle(a) == idle(b)).filter(|it| is_idle(analysis, &it[0]));
        anomalies.extend(stretches.map(|stretch| of_unreached(analysis, &stretch[0], &stretch[stretch.len() - 1])));
    }
    let disorder = analysis.code.lines.windows(2).find(|pair| pair[0].number >= pair[1].number);
    anomalies.extend(disorder.map(|pair| Anomaly {
        code: "line-order",
        line: Some(pair[1].number),
        message: format!("this line is stored after line {}, so no jump can find it", pair[0].number),
    }));
    anomalies.sort_by_key(|anomaly| anomaly.line);
    anomalies
}

/// Lines that save the program are in use if it starts itself among them.
fn is_idle(analysis: &Analysis, section: &Section) -> bool {
    let has = |&start: &usize| (section.first..=section.last).contains(&analysis.code.statements[start].line);
    matches!(section.kind, SectionKind::Unreached | SectionKind::Saving) && !analysis.starts.iter().any(has)
}

/// Whether no statement of a line is cut off by one before it.
fn is_whole_line(analysis: &Analysis, number: u16) -> bool {
    let Some(line) = analysis.code.line_numbered(number) else { return false };
    analysis.code.lines[line].statements.clone().skip(1).all(|at| analysis.flow.next[at - 1].contains(&at))
}

fn of_unreached(analysis: &Analysis, first: &Section, last: &Section) -> Anomaly {
    let code = &analysis.code;
    let start = code.line_numbered(first.first).map_or(0, |line| code.lines[line].statements.start);
    let stop = code.statements[..start].last().filter(|it| it.is(Word::Stop) && !code.statements[start].is(Word::Stop));
    let by_hand = match (stop, first.kind) {
        (Some(stop), _) => format!(", but {} does, after the STOP at line {}", code.keyword(Word::Continue), stop.line),
        (None, SectionKind::Saving) => ", so the SAVE runs only if it is started by hand".to_owned(),
        _ => String::new(),
    };
    let noun = if first.first == last.last { "line" } else { "lines" };
    let message = format!("nothing in the BASIC leads to {noun} {}{by_hand}", range(first.first, last.last));
    Anomaly { code: UNREACHABLE, line: Some(first.first), message }
}

/// The lines that the editor would refuse, and the warnings of `zxrun check`, by line and not by row.
fn of_lint(document: &Document) -> Vec<Anomaly> {
    let listing = document.listing();
    let line_at = |row: FileRow| listing.line_index_at(row).map(|index| listing.lines[index].number);
    let refusals =
        document.refusals().filter(|&(_, is_error, _)| is_error).map(|(span, _, message)| ("syntax", span, message));
    let findings = document.lint().into_iter().map(|finding| (finding.code, finding.span, finding.message));
    let anomaly = |(code, span, message): (&'static str, zx_listing::Span, String)| {
        let row = document.files().row_of(span.position());
        let mut message = message.lines().next().unwrap_or_default().to_owned();
        if let Some((words, number)) = message.rsplit_once(" in row ").filter(|_| code == "loop-variable")
            && let Some(line) = number.parse().ok().and_then(|number| line_at(FileRow { number, ..row }))
        {
            message = format!("{words} in line {line}");
        }
        Anomaly { code, line: line_at(row), message: printable(&message) }
    };
    refusals.chain(findings).map(anomaly).collect()
}
