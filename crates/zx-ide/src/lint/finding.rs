//! A warning, and what would mend it.

use zx_listing::Span;

use crate::edit::Edit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Its kind, by which a comment can silence it.
    pub code: &'static str,
    pub span: Span,
    pub message: String,
    /// The likeliest comes first, and the last one silences the warning.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edit: Edit,
}

impl Finding {
    pub(crate) fn new(code: &'static str, span: Span, message: String) -> Finding {
        Finding { code, span, message, fixes: Vec::new() }
    }

    pub(crate) fn with_replacement(mut self, text: Option<impl ToString>) -> Finding {
        let edit = text.map(|text| Edit::new(self.span, text));
        self.fixes.extend(edit.map(|edit| Fix { title: format!("Change to {}", edit.text), edit }));
        self
    }
}
