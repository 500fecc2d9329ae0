//! Errors and warnings, and how they are shown.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::layout::Caret;
use crate::{FileRow, Files, Span};

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 60;
const CUT: &str = "...";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The machine's editor would refuse the line, or a run has stopped there.
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    severity: Severity,
    pub row: FileRow,
    /// In characters, counted from 1.
    column: usize,
    excerpt: String,
    /// A byte offset into `excerpt`.
    caret: usize,
    /// How many bytes are marked from there.
    marked: usize,
    reason: String,
    pub hint: Option<String>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, place: Caret, reason: String, hint: Option<String>) -> Diagnostic {
        let Caret { row, before, after } = place;
        let mut excerpt = match before.char_indices().nth_back(CONTEXT - 1) {
            Some((start, _)) if start > 0 => CUT.to_owned() + &printable(&before[start..]),
            _ => printable(before),
        };
        let caret = excerpt.len();
        excerpt += &match after.char_indices().nth(CONTEXT) {
            Some((end, _)) => printable(&after[..end]) + CUT,
            None => printable(after),
        };
        let column = before.chars().count() + 1;
        let hint = hint.as_deref().map(printable);
        Diagnostic { severity, row, column, excerpt, caret, marked: 0, reason: printable(&reason), hint }
    }

    pub(crate) fn warning(place: Caret, reason: &str, hint: Option<&str>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, place, reason.into(), hint.map(String::from))
    }

    /// Shows the row in which a span begins, with the span marked.
    pub fn marking(severity: Severity, files: &Files, span: Span, reason: String) -> Diagnostic {
        let row = files.row_of(span.position());
        let whole = files.row(row);
        let (before, after) = files[whole].split_at(files[whole].floor_char_boundary(span.start - whole.start));
        let new = Diagnostic::new(severity, Caret { row, before, after }, reason, None);
        let length = printable(&after[..after.floor_char_boundary(span.range().len())]).len();
        Diagnostic { marked: new.excerpt[new.caret..].floor_char_boundary(length), ..new }
    }

    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, as printable text on one line.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Several lines for a terminal, with no newline after the last. `as_warning` labels an error as a warning.
    pub fn render(&self, files: &Files, as_warning: bool, colour: bool) -> String {
        let level = if self.is_error() && !as_warning { Level::ERROR } else { Level::WARNING };
        let path = printable(&files[self.row.file].name);
        let snippet = Snippet::source(&self.excerpt).path(&path).line_start(self.row.number);
        let report = Group::with_title(level.primary_title(&self.reason))
            .element(snippet.annotation(AnnotationKind::Primary.span(self.caret..self.caret + self.marked)))
            .elements(self.hint.iter().map(|hint| Level::HELP.with_name("hint").message(hint)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        // Wide enough that the renderer never cuts the excerpt again.
        let shown = renderer.term_width(8 * CONTEXT).render(&[report]);
        // The renderer counts columns from the start of the excerpt, which may not be the start of the line.
        let place = |column: usize| format!("{path}:{}:{column}", self.row.number);
        shown.replacen(&place(self.excerpt[..self.caret].chars().count() + 1), &place(self.column), 1)
    }
}

/// `text` without the characters that would steer a terminal, reorder the line or not show at all.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' => ' ',
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\u{7F}'..='\u{9F}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' => {
            char::REPLACEMENT_CHARACTER
        }
        '\u{2060}'..='\u{2069}' | '\u{FEFF}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}
