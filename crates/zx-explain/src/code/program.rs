//! A stored program as trees, and the questions that every analysis asks of it.

use std::ops::Range;

use zx_listing::stored::line_bytes;
use zx_model::Family;
use zx_syntax::{Word, character};

use super::term::{Form, Line, Name, NameId, Statement, Term, TermId};

/// A quotation is cut short at this many characters.
const LONGEST_QUOTATION: usize = 72;
/// These hold that many characters, even if each is a digit with its hidden number.
const MOST_QUOTED_BYTES: usize = 8 * LONGEST_QUOTATION;

pub struct Code<'a> {
    pub family: Family,
    pub bytes: &'a [u8],
    pub lines: Vec<Line>,
    pub statements: Vec<Statement>,
    pub terms: Vec<Term>,
    pub names: Vec<Name>,
    /// The greatest number of any line up to each. Lines may be out of order, and a jump stops at the first that will do.
    pub(super) greatest: Vec<u16>,
}

impl Code<'_> {
    /// The index of the line at which a jump to this number arrives.
    pub fn line_from(&self, number: u16) -> Option<usize> {
        Some(self.greatest.partition_point(|&greatest| greatest < number)).filter(|&index| index < self.lines.len())
    }

    pub fn line_numbered(&self, number: u16) -> Option<usize> {
        self.line_from(number).filter(|&index| self.lines[index].number == number)
    }

    pub fn statements_in(&self, lines: Range<usize>) -> &[Statement] {
        let lines = &self.lines[lines];
        let all = lines.first().zip(lines.last()).map(|(first, last)| first.statements.start..last.statements.end);
        &self.statements[all.unwrap_or_default()]
    }

    /// Whether each statement of a line is one of these.
    pub fn has_only(&self, line: usize, words: &[Word]) -> bool {
        self.statements_in(line..line + 1).iter().all(|it| it.word.is_some_and(|word| words.contains(&word)))
    }

    /// Whether a line does nothing when it is run.
    pub fn is_idle(&self, line: usize) -> bool {
        self.has_only(line, &[Word::Rem, Word::Data, Word::DefFn])
    }

    pub fn line_of(&self, term: TermId) -> u16 {
        self.statements[self.terms[term].statement].line
    }

    /// A term, and all that is in it.
    pub fn tree(&self, term: TermId) -> &[Term] {
        &self.terms[self.terms[term].first..=term]
    }

    /// What is inside any brackets, or in the literal of a VAL.
    pub fn inner(&self, mut term: TermId) -> TermId {
        while let (Form::Bracket, &[inside]) | (Form::Function(Word::Val | Word::ValString), &[_, inside]) =
            (&self.terms[term].form, &self.terms[term].operands[..])
        {
            term = inside;
        }
        term
    }

    /// The form and the operands of [`Code::inner`].
    pub fn shape(&self, term: TermId) -> (&Form, &[TermId]) {
        let term = &self.terms[self.inner(term)];
        (&term.form, &term.operands)
    }

    pub fn variable(&self, term: TermId) -> Option<NameId> {
        if let (&Form::Variable(name), _) = self.shape(term) { Some(name) } else { None }
    }

    pub fn literal(&self, term: TermId) -> Option<&[u8]> {
        if let (Form::Text(codes), _) = self.shape(term) { Some(codes) } else { None }
    }

    pub fn keyword(&self, word: Word) -> &'static str {
        word.text(self.family)
    }

    /// Some of the program as LIST shows it.
    pub fn quote(&self, bytes: Range<usize>) -> String {
        let bytes = self.bytes.get(bytes).unwrap_or_default();
        let line = line_bytes(self.family, 0, &bytes[..bytes.len().min(MOST_QUOTED_BYTES)]);
        let listed = zx_listing::list(self.family, &line).pop().unwrap_or_default();
        shortened(listed.text.trim(), LONGEST_QUOTATION)
    }

    pub fn quote_term(&self, term: TermId) -> String {
        self.quote(self.terms[term].bytes.clone())
    }

    pub fn quote_statement(&self, statement: usize) -> String {
        self.quote(self.statements[statement].bytes.clone())
    }

    /// What follows the THEN of an IF.
    pub fn quote_action(&self, condition: usize) -> Option<String> {
        let line = self.statements[condition].line_index;
        let action = self.statements.get(condition + 1).filter(|it| it.line_index == line && !it.is(Word::Rem));
        action.map(|_| self.quote_from(condition + 1))
    }

    /// A statement and the rest of its line, without any REM.
    pub fn quote_from(&self, statement: usize) -> String {
        let rest = &self.statements[statement..self.lines[self.statements[statement].line_index].statements.end];
        let last = rest.iter().take(LONGEST_QUOTATION).rfind(|it| !it.is(Word::Rem)).unwrap_or(&rest[0]);
        self.quote(rest[0].bytes.start..last.bytes.end)
    }

    /// The words in a string or a REM, without colours, graphics, inverse video or ornaments.
    pub fn words(&self, codes: &[u8]) -> Option<String> {
        let is_zx81 = self.family.is_zx81();
        let mut text = String::new();
        let mut rest = &codes[..codes.len().min(MOST_QUOTED_BYTES)];
        while let Some(&code) = rest.split_off_first() {
            let plain = if is_zx81 && (128..192).contains(&code) { code - 128 } else { code };
            match character(self.family, plain).filter(|&shown| shown.is_ascii() || matches!(shown, '£' | '©')) {
                Some(shown) => text.push(shown),
                None if let Some(word) = Word::from_code(self.family, code) => {
                    text += &format!(" {} ", self.keyword(word))
                }
                None if !is_zx81 && (16..22).contains(&code) => rest = rest.get(1..).unwrap_or_default(),
                None if !is_zx81 && (22..24).contains(&code) => rest = rest.get(2..).unwrap_or_default(),
                None => text.push(' '),
            }
        }
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let text = text.trim_matches(|c: char| " *=-_#+<>/\\|~:;".contains(c));
        (text.chars().filter(char::is_ascii_alphabetic).count() > 1).then(|| text.to_owned())
    }

    /// What follows the keyword of a REM.
    pub fn remark(&self, statement: &Statement) -> &[u8] {
        self.bytes.get(statement.bytes.start + 1..statement.bytes.end).unwrap_or_default()
    }

    /// Whether a REM has many bytes that nobody would type, as machine code and packed data do.
    pub fn is_binary(&self, remark: &[u8]) -> bool {
        let is_odd = |&&code: &&u8| match self.family.is_zx81() {
            true => (1..11).contains(&code) || (64..128).contains(&code) || code >= 192,
            false => code < 16 || (24..32).contains(&code) || code >= 165,
        };
        let odd = remark.iter().filter(is_odd).count();
        odd >= 3 && 4 * odd >= remark.len()
    }
}

pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => format!("{}…", String::from_iter(text.chars().take(most - 1)).trim_end()),
        None => text.to_owned(),
    }
}
