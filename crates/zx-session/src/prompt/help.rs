//! What `help` puts on the machine's screen.

use zx_ide::reference;
use zx_machine::{Limit, Machine};
use zx_model::Family;
use zx_syntax::{Word, code_of};

use crate::bindings;
use crate::text::wrapped;
use crate::typing::command::QUOTE_IMAGE_ZX81;
use crate::typing::keycaps::keycaps;

const WIDTH: usize = 32;
/// With one more row, the machine would ask to scroll.
const ROWS: usize = 21;
/// This is more seconds than a ZX81 takes to print a page.
const TIMEOUT: u64 = 20;

const IN_STRINGS: &str = " A function in the string must be typed by its own keys: spelled out, it stays letters.";
const SUMMARY: &str = "A line with a number is kept. One with none is done at once.

10 PRINT 6*7  keeps line 10
10            deletes it
RUN           runs the program
LIST          shows it
EDIT 10       changes a line
AUTO 10,10    numbers new lines
RENUMBER      from 10, in tens
DELETE 10-50  deletes lines
RECOVER       unsaved lines
HELP PRINT    any keyword
HELP 3        any report
HELP KEYWORDS lists them all";

/// The page for a topic, or else why there is none.
pub fn page(family: Family, topic: &str) -> Result<String, String> {
    let plain = |text: &str| text.replace([' ', '$', '#'], "").to_ascii_uppercase();
    let is_named =
        |word: Word| [family, Family::Spectrum, Family::Zx81].iter().any(|&it| plain(word.text(it)) == plain(topic));
    let named = || reference::keywords(family).filter(|keyword| is_named(keyword.word));
    // VAL and VAL$ differ only in what may be left off.
    let keyword =
        named().find(|keyword| keyword.word.text(family).eq_ignore_ascii_case(topic)).or_else(|| named().next());
    if let Some(keyword) = keyword {
        let caveat = if matches!(keyword.word, Word::Val | Word::ValString) { IN_STRINGS } else { "" };
        let form = keyword.form_on(family);
        let keys = keys(family, keyword.word);
        return Ok(format!("{form}\n\n{}{caveat}\n\n{keys}", keyword.meaning));
    }
    if let Some(report) = reference::reports(family).find(|report| report.code.to_string() == plain(topic)) {
        return Ok(format!("{} {}\n\n{}", report.code, report.message, report.meaning));
    }
    match plain(topic).as_str() {
        "" | "AUTO" | "RENUMBER" | "DELETE" | "EDIT" | "RECOVER" | "HELP" => {
            Ok(format!("{SUMMARY}\n{}", bindings::help::prompt().join("\n")))
        }
        "KEYWORDS" => Ok(Vec::from_iter(reference::keywords(family).map(|it| it.word.text(family))).join(" ")),
        _ => Err(format!("the {family} has no keyword or report \"{topic}\": HELP KEYWORDS lists its keywords")),
    }
}

/// How the original's keyboard gives a word.
fn keys(family: Family, word: Word) -> String {
    let (shift, extend) = if family.is_zx81() { ("SHIFT", "SHIFT-NEW LINE") } else { ("SYMBOL SHIFT", "both shifts") };
    let way = keycaps(family).into_iter().find_map(|cap| {
        let name = &cap.name;
        let ways = [
            (&cap.keyword, format!("{name} at the K cursor")),
            (&cap.shifted, format!("{shift} with {name}")),
            (&cap.control, format!("CAPS SHIFT with {name} at the K cursor")),
            (&cap.extended, format!("{extend}, then {name}")),
            (&cap.extended_shifted, format!("{extend}, then {shift} with {name}")),
        ];
        ways.into_iter().find(|(legend, _)| *legend == word.text(family)).map(|(_, way)| way)
    });
    way.map(|way| format!("Its own keys: {way}.")).unwrap_or_default()
}

/// A copy of the machine with the page on its screen.
pub fn shown(machine: &Machine, page: &str) -> Machine {
    let family = machine.family();
    let mut copy = machine.clone();
    let token = |word: Word| word.code(family).unwrap_or_default();
    let quote = zx_syntax::quote(family);
    let mut command = if family.is_zx81() { Vec::new() } else { vec![token(Word::Cls), b':'] };
    command.extend([token(Word::Print), quote]);
    for row in page.replace('`', "").lines().flat_map(|paragraph| wrapped(paragraph, WIDTH)).take(ROWS) {
        for character in format!("{row:WIDTH$}").chars() {
            match character {
                '"' if family.is_zx81() => command.push(QUOTE_IMAGE_ZX81),
                '"' => command.extend([quote; 2]),
                _ => command.extend(code_of(family, character).or(code_of(family, ' '))),
            }
        }
    }
    command.push(quote);
    command.extend(code_of(family, ';'));
    copy.command(&command);
    copy.run(Limit { time: copy.time() + TIMEOUT * copy.hertz(), ..Limit::NONE });
    copy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_fits_the_screen() {
        for family in [Family::Zx81, Family::Spectrum, Family::Ts2068] {
            let words = reference::keywords(family).map(|keyword| keyword.word.text(family).to_owned());
            let reports = reference::reports(family).map(|report| report.code.to_string());
            for topic in words.chain(reports).chain(["", "keywords"].map(String::from)) {
                assert!(
                    page(family, &topic).unwrap().lines().flat_map(|paragraph| wrapped(paragraph, WIDTH)).count()
                        <= ROWS,
                    "{family}: {topic}"
                );
            }
        }
    }
}
