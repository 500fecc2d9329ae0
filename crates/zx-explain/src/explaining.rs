//! From a program to all its facts.

use zx_formats::{Basic, Program};
use zx_ide::Document;
use zx_project::Project;
use zx_syntax::{Node, TapeContent, Word};

use crate::analysis::Analysis;
use crate::facts::{Explanation, Quotation, Run, Variable};
use crate::observation::Observation;
use crate::{anomalies, contents, idioms, memory, structure};

/// A chain of programs that load each other is followed this far.
const MOST_CHAINED: usize = 16;

/// Explains the first BASIC in a program, the parts that come with it, and any later programs that it goes on to load.
///
/// `project` is what the program was built from, if it was. With no observation, it tells only what the bytes show.
pub fn explain(program: &Program, project: Option<&Project>, observation: Option<&Observation>) -> Explanation {
    let (mut first, mut loads) = explain_one(program, project, observation);
    for (part, _) in program.basics().skip(1).take(MOST_CHAINED) {
        if !loads {
            break;
        }
        let (mut next, goes_on) = explain_one(&program.excerpt(program.parts_with(part)), None, observation);
        next.run.take_if(|run| run.reached.is_empty() && run.variables.is_empty());
        first.chained.push(next);
        loads = goes_on;
    }
    first
}

/// With it comes whether the program can load another.
fn explain_one(program: &Program, project: Option<&Project>, observation: Option<&Observation>) -> (Explanation, bool) {
    let none = Basic::default();
    let basic = program.basic().unwrap_or(&none);
    let analysis = Analysis::new(program.family, basic, observation);
    let code = &analysis.code;
    let document = match (project, &basic.listing) {
        (Some(project), Some(_)) => Some(Document::of_project((*project.listing).clone(), project.assemblies.clone())),
        (None, Some(listing)) => Some(Document::of((**listing).clone())),
        (_, None) => Document::new(&program.to_text(), &Some(program.family).into()).ok(),
    };
    let extents = structure::Extents::new(&analysis);
    let sections = structure::sections(&analysis, &extents);
    let variables = contents::variables(&analysis);
    let key_tests = contents::key_tests(&analysis);
    let parts = memory::parts(program);
    let on_tape =
        |at: &usize| matches!(code.statements[*at].word, Some(Word::Save | Word::Load | Word::Merge | Word::Verify));
    let quotation = |at: usize| Quotation { line: code.statements[at].line, text: code.quote_statement(at) };
    let explanation = Explanation {
        name: zx_listing::printable(basic.name.trim()),
        machine: program.family.name(),
        lines: code.lines.len(),
        bytes: basic.lines.len(),
        auto_start: basic.auto_start,
        routines: structure::routines(&analysis, &extents),
        loops: structure::loops(&analysis, &extents),
        computed_jumps: structure::computed_jumps(&analysis),
        functions: contents::functions(code),
        tables: contents::tables(&analysis),
        keys: contents::keys(&key_tests),
        inputs: contents::inputs(code),
        data: contents::data(&analysis),
        graphics: memory::graphics(&analysis, program, observation.map_or(&[], |it| &it.rom_graphics)),
        accesses: memory::accesses(&analysis, &parts, project),
        files: (0..code.statements.len()).filter(on_tape).map(quotation).collect(),
        idioms: idioms::idioms(&analysis),
        anomalies: anomalies::anomalies(&analysis, &sections, document.as_ref()),
        run: observation.map(|observation| run(&analysis, observation, &variables)),
        chained: Vec::new(),
        parts,
        sections,
        variables,
        key_tests,
    };
    let loads = |node: &Node| matches!(node, Node::Tape(Word::Load | Word::Merge, TapeContent::Program));
    (explanation, code.statements.iter().filter_map(|statement| statement.last_node()).any(loads))
}

fn run(analysis: &Analysis, observation: &Observation, variables: &[Variable]) -> Run {
    let reached = analysis.stage.iter().flat_map(|stage| stage.reached.iter().copied());
    Run {
        steps: observation.steps,
        seconds: observation.seconds,
        ending: observation.ending_of(analysis.code.bytes),
        reached: reached.filter(|&line| analysis.code.line_numbered(line).is_some()).collect(),
        variables: variables.iter().filter(|it| it.is_seen).map(|it| it.name.clone()).collect(),
    }
}
