//! Passes over the source until its symbols settle. `state` has the assembler, and each other file one of its jobs.

mod conditions;
mod data;
mod defines;
mod directives;
mod files;
mod finish;
mod frames;
mod instruction;
mod locals;
mod macros;
mod operand;
mod output;
mod shorthand;
mod state;
mod statement;
mod structs;
mod substitution;

use zx_listing::FileId;
use zx_model::Family;

use crate::assembly::{Assembly, Unit};
use crate::includes::Includes;
use crate::limits::{MAX_PASSES, MAX_WORK, MIN_PASSES};
use crate::log::error;
use crate::symbols::{Given, Symbols};
use crate::syntax::lexer::lex_expression;
use state::{Assembler, Cache};

/// Assembles units that share one set of symbols and macros. END ends only its own unit.
///
/// `family` gives the character set of `zxtext`. `given` are names that the listing supplies, each with the text of an
/// expression. That may use other symbols, and is an error only where it is used. A name that the source defines wins
/// over a given one.
///
/// ```
/// use zx_asm::{Unit, assemble};
/// let mut loader = zx_listing::Loader::new("main.asm", "again: ld a,LIVES\n jr again", None);
/// let unit = Unit { text: loader.files().whole(zx_listing::FileId::MAIN), origin: 32768 };
/// let assembly = assemble(zx_model::Family::Spectrum, &[unit], &[("LIVES".into(), "3".into())], &mut loader);
/// assert_eq!(assembly.sections[0].binary(), Some((32768, vec![0x3E, 3, 0x18, 0xFC])));
/// assert_eq!(assembly.evaluate("again+LIVES"), Ok(32771));
/// ```
pub fn assemble(family: Family, units: &[Unit], given: &[(String, String)], includes: &mut dyn Includes) -> Assembly {
    let mut symbols = Symbols::default();
    for (name, text) in given {
        let tokens = lex_expression(text, FileId::MAIN.span(0..text.len()), &mut symbols.names).into();
        let name = symbols.names.word(name.strip_prefix('@').unwrap_or(name));
        *symbols.given.slot(name) = Some(Given { text: text.clone(), tokens, result: None });
    }
    let mut cache = Cache::default();
    let mut work = 0;
    let mut pass = 0;
    loop {
        pass += 1;
        symbols.begin_pass();
        let mut assembler = Assembler::new(family, includes, &mut cache, symbols, pass == 1);
        for unit in units {
            assembler.assemble_unit(unit);
        }
        work += assembler.whole_work();
        let unsettled = assembler.symbols.unsettled().copied();
        if assembler.halt.is_some() || (pass > 1 && unsettled.is_none()) {
            return assembler.finish();
        }
        if let Some(symbol) = unsettled.filter(|_| pass == MAX_PASSES || (pass >= MIN_PASSES && work > MAX_WORK)) {
            let name = assembler.symbols.names.text(symbol.written);
            let problem = error(symbol.span, format!("the value of `{name}` has not settled after {pass} passes"));
            assembler.halt = Some(problem.hint("an ORG, DS, IF or EQU above it may depend on a name that is below"));
            return assembler.finish();
        }
        symbols = assembler.symbols;
    }
}
