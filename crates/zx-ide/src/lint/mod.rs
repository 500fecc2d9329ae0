//! Warnings about programs that the machine would take, and that are unlikely to do what was meant.

mod bounds;
mod finding;
mod jumps;
mod loops;
mod names;
mod silence;

pub use finding::{Finding, Fix};
pub(crate) use names::likely_spelling;

use crate::document::Document;
use crate::flow::Flow;

const MOST_FINDINGS: usize = 1000;

impl Document {
    /// The first thousand findings in the text, leaving out those that a comment silences.
    pub fn lint(&self) -> Vec<Finding> {
        let flow = Flow::new(&self.outline);
        let mut findings = names::check(self);
        findings.extend(jumps::check(self, &flow));
        findings.extend(loops::check(self, &flow));
        findings.extend(bounds::check(self));
        findings.sort_by_key(|finding| finding.span.position());
        silence::apply(self, findings).into_iter().take(MOST_FINDINGS).collect()
    }
}
