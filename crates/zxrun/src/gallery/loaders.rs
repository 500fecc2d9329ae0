//! Programs that only bring in another.

use std::ops::Range;

use zx_formats::{Basic, Content, Part, Program};
use zx_listing::stored::{self, Piece, StoredLine};
use zx_model::Family;
use zx_syntax::Word;

use super::parts::bytes_of;

/// BASIC that loads or calls something, and is no longer than this, says little of which program it is.
const LOADER_SIZE: usize = 1024;
/// How many further programs on its tape a loader may lead through.
const MAX_STAGES: usize = 4;

/// Whether a program is known by what it loads or calls, more than by its own lines.
pub fn is_loader(program: &Program) -> bool {
    let Some(basic) = program.basic().filter(|basic| !basic.lines.is_empty()) else { return true };
    let is_code = |part: &&Part| matches!(part.content, Content::Code(_) | Content::Block | Content::Placed(_));
    let code: usize = program.parts().iter().filter(is_code).map(|part| bytes_of(part).len()).sum();
    basic.lines.len() < code.max(LOADER_SIZE)
        && (loads(program) || zx_listing::calls_code(program.family, &basic.lines))
}

pub fn loads(program: &Program) -> bool {
    program.basic().is_some_and(|basic| zx_listing::uses_any(program.family, &basic.lines, &[Word::Load]))
}

/// The parts of a tape from one program on, as far as its loaders seem to lead.
pub fn with_later_stages(tape: &Program, first: usize) -> Range<usize> {
    let mut stage = tape.parts_with(first);
    for _ in 0..MAX_STAGES {
        let Some(basic) = tape.parts().get(stage.start).and_then(Part::basic) else { break };
        if stage.end == tape.parts().len() || !loads_program(tape.family, basic) {
            break;
        }
        stage = tape.parts_with(stage.end);
    }
    first..stage.end
}

/// Whether it is short, starts itself, and has a LOAD that is of no code, screen or array.
fn loads_program(family: Family, basic: &Basic) -> bool {
    let has = |statement: &[Piece], word: Word| statement.contains(&Piece::Keyword(word));
    let is_load = |statement: &[Piece]| {
        has(statement, Word::Load) && ![Word::Code, Word::Screen, Word::Data].iter().any(|&word| has(statement, word))
    };
    let has_load =
        |line: StoredLine| stored::pieces(family, line.body()).split(|&it| it == Piece::Code(b':')).any(is_load);
    basic.lines.len() < LOADER_SIZE && basic.auto_start.is_some() && stored::lines(&basic.lines).any(has_load)
}
