//! The faults and the uses of symbols that one pass finds. Only the last pass's are shown.

use zx_listing::{Diagnostic, Files, Severity, Span};

use crate::limits::MAX_DIAGNOSTICS;
use crate::syntax::names::Name;

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub span: Span,
    pub reason: String,
    pub hint: Option<String>,
    /// A word that means nothing. The search for a near one is slow, and so it waits for the last pass.
    pub unknown: Option<Unknown>,
    /// The outermost call of a macro.
    pub call: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Symbol(Name),
    Operation(Name),
}

pub type Outcome<T = ()> = Result<T, Box<Problem>>;

pub fn error(span: Span, reason: impl Into<String>) -> Box<Problem> {
    Box::new(Problem { severity: Severity::Error, span, reason: reason.into(), hint: None, unknown: None, call: None })
}

pub fn warning(span: Span, reason: impl Into<String>) -> Box<Problem> {
    let mut problem = error(span, reason);
    problem.severity = Severity::Warning;
    problem
}

impl Problem {
    pub fn hint(mut self: Box<Self>, hint: impl Into<String>) -> Box<Problem> {
        self.hint = Some(hint.into());
        self
    }

    pub fn about(mut self: Box<Self>, unknown: Unknown) -> Box<Problem> {
        self.unknown = Some(unknown);
        self
    }

    pub fn diagnostic(self, files: &Files) -> Diagnostic {
        let call = self.call.map(|call| {
            let name = files[call].split_whitespace().next().unwrap_or_default();
            format!("this is in the macro `{}`, which is called at {}", shortened(name), files.describe_row(call))
        });
        let mut diagnostic = Diagnostic::marking(self.severity, files, self.span, self.reason);
        let hint = [self.hint, call].into_iter().flatten().reduce(|hint, call| format!("{hint}; {call}"));
        // A file's name may hold anything.
        diagnostic.hint = hint.map(|hint| hint.replace(char::is_control, " "));
        diagnostic
    }
}

/// As much of a source's text as a message quotes.
pub fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(100)]
}

#[derive(Default)]
pub struct Log {
    pub problems: Vec<Problem>,
    pub references: Vec<(Span, Name)>,
    /// The outermost call of a macro that is being assembled.
    pub call: Option<Span>,
    /// Any name may yet be defined in the first pass, and so it notes none.
    pub is_first_pass: bool,
    /// The first use of a symbol that is defined but has no value.
    pub valueless: Option<(Span, Name)>,
    /// The cost of the reports, in tokens.
    pub work: usize,
    errors: usize,
    warnings: usize,
    /// The first error that there was no room for.
    pub overflow: Option<Span>,
}

impl Log {
    pub fn new(is_first_pass: bool) -> Log {
        Log { is_first_pass, ..Log::default() }
    }

    /// A place, and an unknown word, are each reported once.
    #[expect(clippy::boxed_local, reason = "an Outcome boxes its problem, to stay small")]
    pub fn report(&mut self, mut problem: Box<Problem>) {
        self.work += 20;
        let is_error = problem.severity == Severity::Error;
        let count = if is_error { &mut self.errors } else { &mut self.warnings };
        let is_alike = |other: &Problem| {
            (other.span == problem.span && other.severity == problem.severity)
                || (other.unknown.is_some() && other.unknown == problem.unknown)
        };
        if (*count == MAX_DIAGNOSTICS && (!is_error || self.overflow.is_some())) || self.problems.iter().any(is_alike) {
            return;
        }
        if *count == MAX_DIAGNOSTICS {
            self.overflow = Some(problem.span);
            return;
        }
        *count += 1;
        problem.call = self.call;
        self.problems.push(*problem);
    }

    pub fn first_error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.severity == Severity::Error)
    }
}
