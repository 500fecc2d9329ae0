//! Warnings about programs that the machine would take, and that are unlikely to do what was meant.

mod bounds;
mod jumps;
mod loops;
mod names;
mod silence;

use zx_listing::{Edit, Span};

pub(crate) use names::likely_spelling;

use crate::document::Document;
use crate::flow::Flow;

const MOST_FINDINGS: usize = 1000;

/// A warning, and what would mend it.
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
    fn new(code: &'static str, span: Span, message: String) -> Finding {
        Finding { code, span, message, fixes: Vec::new() }
    }

    fn with_replacement(mut self, text: Option<impl ToString>) -> Finding {
        let edit = text.map(|text| Edit::new(self.span, text));
        self.fixes.extend(edit.map(|edit| Fix { title: format!("Change to {}", edit.text), edit }));
        self
    }
}

impl Document {
    /// The first thousand findings in the text, leaving out those that a comment silences.
    pub fn lint(&self) -> Vec<Finding> {
        let flow = Flow::new(&self.outline);
        let mut findings = names::check(self);
        findings.extend(jumps::check(self, &flow));
        findings.extend(loops::check(self, &flow));
        findings.extend(bounds::check(self));
        for finding in &mut findings {
            // What a constant stands for is to be mended where it is defined.
            finding.fixes.retain(|fix| !self.files()[fix.edit.span].starts_with('@'));
        }
        findings.sort_by_key(|finding| finding.span.position());
        silence::apply(self, findings).into_iter().take(MOST_FINDINGS).collect()
    }
}
