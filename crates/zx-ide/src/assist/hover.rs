//! What there is to say of a place in the text, as Markdown.

use zx_listing::{FilePosition, Span};
use zx_syntax::{Word, quote};

use super::navigation::Subject;
use crate::document::Document;
use crate::names::{Meaning, Name};
use crate::outline::{Operand, Operator, Statement};
use crate::reference;

/// A user-defined graphic has this many rows of dots.
const GLYPH: usize = 8;

type Hover = Option<(Span, String)>;

/// The text is indented, so that nothing in a program can be taken for markup.
fn code_block(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

impl Document {
    pub fn hover(&self, at: FilePosition) -> Option<(Span, String)> {
        if self.is_in_assembler(at) {
            return self.assembler_at(at);
        }
        let index = self.outline.statements.iter().position(|statement| statement.span.contains(at));
        let about_statement = |index: usize| {
            (self.shared_name_at(at))
                .or_else(|| self.keyword_at(&self.outline.statements[index], at))
                .or_else(|| self.graphic_at(index, at))
                .or_else(|| self.target_at(at))
                .or_else(|| self.variable_at(at))
                .or_else(|| self.system_variable_at(at))
        };
        index.map_or_else(|| self.shared_name_at(at), about_statement).or_else(|| self.report_at(at))
    }

    /// The tokens of a statement that are outside strings and remarks, each with its keyword and its span.
    pub(crate) fn bare_tokens(&self, statement: &Statement) -> impl Iterator<Item = (u8, Option<Word>, Span)> {
        let line = &self.listing.lines[statement.line_index];
        let origin = &self.listing.origins[statement.line_index];
        let count = if statement.word == Some(Word::Rem) { 1 } else { usize::MAX };
        let token = |at| Some((*line.tokens.get(at)?, line.word_at(self.family(), at), origin.span(at..at + 1)));
        let mut is_quoted = false;
        statement.tokens.clone().take(count).filter_map(token).filter(move |&(code, ..)| {
            is_quoted ^= code == quote(self.family());
            !is_quoted
        })
    }

    fn keyword_at(&self, statement: &Statement, at: FilePosition) -> Hover {
        let family = self.family();
        let (_, word, span) = self.bare_tokens(statement).find(|(.., span)| span.contains(at))?;
        let keyword = reference::keywords(family).find(|keyword| Some(keyword.word) == word)?;
        Some((span, format!("{}\n{}", code_block(&keyword.form_on(family)), keyword.meaning)))
    }

    /// The eight bytes of DATA that the offset is among: in one statement, or in eight that have one each.
    fn graphic_at(&self, index: usize, at: FilePosition) -> Hover {
        let items = |index: usize| {
            let mut data = self.outline.operations.iter().filter(|it| it.operator == Operator::Word(Word::Data));
            data.find(|it| it.statement == index).map(|it| &it.operands[..])
        };
        let own = items(index)?;
        let span = |item: &Operand| self.span_in(index, &item.tokens);
        let place = own.iter().position(|item| span(item).end >= at.offset)?;
        let eight: Vec<_> = if own.len() == 1 {
            let before =
                (0..index).rev().take(21 * GLYPH).take_while(|&at| items(at).is_some_and(|it| it.len() == 1)).count();
            (index - before % GLYPH..).take(GLYPH).map(|at| items(at)?.first()).collect::<Option<_>>()?
        } else {
            // A letter or an address may come before each eight.
            let width = if own.len() % GLYPH != 0 && own.len() % (GLYPH + 1) == 0 { GLYPH + 1 } else { GLYPH };
            own.chunks_exact(width).nth(place / width)?[width - GLYPH..].iter().collect()
        };
        let byte = |value: f64| (value.fract() == 0.0 && (0.0..256.0).contains(&value)).then_some(value as u8);
        let bytes: Vec<u8> = eight.iter().map(|item| item.constant.and_then(byte)).collect::<Option<_>>()?;
        let dots =
            |byte: u8| (0..8).rev().map(|bit| if byte >> bit & 1 != 0 { "██" } else { "··" }).collect::<String>();
        let picture: String = bytes.iter().map(|&byte| format!("{} {byte}\n", dots(byte))).collect();
        Some((span(&own[place]), code_block(&picture)))
    }

    fn row_text(&self, span: Span) -> String {
        let text = self.files()[self.files().row_around(span.position())].trim();
        code_block(&text[..text.floor_char_boundary(200)])
    }

    /// The line to which a jump to `number` leads.
    fn describe_line(&self, number: u16) -> Option<String> {
        let (line, line_index) = self.outline.line_from(number)?;
        Some(format!("Line {line}\n\n{}", self.row_text(self.listing.origins[line_index].span(0..1))))
    }

    fn target_at(&self, at: FilePosition) -> Hover {
        let jump = self.outline.jumps.iter().find(|jump| jump.span.contains(at))?;
        Some((jump.span, self.describe_line(jump.target?)?))
    }

    fn shared_name_at(&self, at: FilePosition) -> Hover {
        let (Subject::Shared(index), span) = self.subject_at(at)? else { return None };
        let Name { text, definition, meaning } = &self.names().all[index];
        let value = match *meaning {
            Meaning::Line(line) if let Some(said) = self.describe_line(line) => return Some((span, said)),
            Meaning::Address(value) | Meaning::Value(value) => Some(value.to_string()),
            Meaning::Line(_) | Meaning::Constant(_) | Meaning::Part | Meaning::LineAddress(_) => self.value(text),
        };
        let hex = value.as_ref().and_then(|value| value.parse::<u16>().ok()).filter(|&number| number > 9);
        let hex = hex.map(|number| format!(" (${number:04X})")).unwrap_or_default();
        let value = value.map(|value| format!(" = {value}{hex}")).unwrap_or_default();
        let said = code_block(&format!("{text}{value}"));
        Some((span, format!("{said}\nFrom {}\n\n{}", self.row_name(*definition), self.row_text(*definition))))
    }

    /// The symbol at a place, and then what its row assembles to.
    fn assembler_at(&self, at: FilePosition) -> Hover {
        let row = self.files().row_around(at);
        match (self.shared_name_at(at), super::code::describe_row(&self.assemblies, row)) {
            (Some((span, name)), Some(code)) => Some((span, format!("{name}\n---\n\n{}", code_block(&code)))),
            (name, code) => name.or(code.map(|code| (row, code_block(&code)))),
        }
    }

    fn variable_at(&self, at: FilePosition) -> Hover {
        let mention = self.outline.mentions.iter().find(|mention| mention.span.contains(at))?;
        let said = match self.definition(at) {
            Some(first) => format!("is first set in {}\n\n{}", self.row_name(first), self.row_text(first)),
            None => "is not set in the program".into(),
        };
        Some((mention.span, format!("`{}` {said}", mention.symbol)))
    }

    fn system_variable_at(&self, at: FilePosition) -> Hover {
        let is_digit = |c: char| c.is_ascii_digit();
        let text = &self.files()[at.file].text;
        let (before, after) = text.split_at_checked(at.offset)?;
        let start = before.trim_end_matches(is_digit).len();
        let span = at.file.span(start..text.len() - after.trim_start_matches(is_digit).len());
        let address: u16 = self.files()[span].parse().ok()?;
        let found = reference::system_variables(self.family())
            .find(|it| (it.address..it.address + it.size).contains(&address))?;
        let byte = address - found.address + 1;
        let part = if found.size > 1 { format!(", byte {byte} of {}", found.size) } else { String::new() };
        Some((span, format!("`{}`{part}\n\n{}.", found.name, found.meaning)))
    }

    /// A report is named in a comment or a string, by its words or as "report 5".
    fn report_at(&self, at: FilePosition) -> Hover {
        let row = self.files().row_around(at);
        let text = self.files()[row].to_ascii_lowercase();
        let find = |words: String| {
            let found = text.match_indices(&words).map(|(start, _)| start..start + words.len());
            let whole = found.filter(|it| {
                !text[..it.start].ends_with(char::is_alphabetic) && !text[it.end..].starts_with(char::is_alphabetic)
            });
            whole.map(|it| row.file.span(row.start + it.start..row.start + it.end)).find(|span| span.contains(at))
        };
        reference::reports(self.family()).find_map(|report| {
            let by_code = format!("report {}", report.code.to_ascii_lowercase());
            let span = find(report.message.to_ascii_lowercase()).or_else(|| find(by_code))?;
            Some((span, format!("Report {}, {}\n\n{}.", report.code, report.message, report.meaning)))
        })
    }
}
