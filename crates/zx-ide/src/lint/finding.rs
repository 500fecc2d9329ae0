//! A warning, and what would mend it.

use zx_listing::Span;

use crate::edit::Edit;

/// One warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Its kind, by which a comment can silence it.
    pub code: &'static str,
    pub span: Span,
    /// What is wrong, on one line.
    pub message: String,
    /// The likeliest first. The last one silences it.
    pub fixes: Vec<Fix>,
}

/// A way to be rid of a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// For a menu.
    pub title: String,
    /// The change.
    pub edit: Edit,
}

impl Finding {
    pub(crate) fn new(code: &'static str, span: Span, message: String) -> Finding {
        Finding { code, span, message, fixes: Vec::new() }
    }

    /// Offers to put other text in its place.
    pub(crate) fn or_write(mut self, text: Option<impl ToString>) -> Finding {
        let edit = text.map(|text| Edit::new(self.span, text));
        self.fixes.extend(edit.map(|edit| Fix { title: format!("Change to {}", edit.text), edit }));
        self
    }
}
