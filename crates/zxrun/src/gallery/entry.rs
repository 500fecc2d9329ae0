//! What the gallery says of each program and file.

use serde_json::{Value, json};
use zx_machine::Need;
use zx_model::{Family, Hardware};
use zx_session::Ending;

use crate::needs;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Verdict {
    Finished,
    Running,
    Waiting,
    Stuck,
    NeedsRom,
    Failed,
    #[default]
    Unreadable,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Finished => "finished",
            Verdict::Running => "running",
            Verdict::Waiting => "waiting",
            Verdict::Stuck => "stuck",
            Verdict::NeedsRom => "needs-rom",
            Verdict::Failed => "failed",
            Verdict::Unreadable => "unreadable",
        }
    }

    /// The verdicts that occur, and how often.
    pub fn counts(entries: &[Entry]) -> impl Iterator<Item = (Verdict, usize)> {
        use Verdict::*;
        let all = [Finished, Running, Waiting, Stuck, NeedsRom, Failed, Unreadable];
        let counts = all.map(|verdict| (verdict, entries.iter().filter(|entry| entry.verdict == verdict).count()));
        counts.into_iter().filter(|&(_, count)| count > 0)
    }
}

#[derive(Default)]
pub struct Entry {
    /// From the gallery's folder.
    pub file: String,
    /// As `--program` counts.
    pub number: Option<usize>,
    pub name: String,
    pub family: Option<Family>,
    pub verdict: Verdict,
    pub outcome: String,
    pub warnings: Vec<String>,
    pub listing: Option<String>,
    pub screenshot: Option<String>,
    /// The address at which it plays.
    pub player: Option<String>,
    pub run: Option<Run>,
}

pub struct Run {
    pub ending: Ending,
    pub hardware: Hardware,
    pub need: Option<Need>,
    pub steps: u64,
    pub seconds: f64,
    /// The text of the screenshot.
    pub screen: Vec<String>,
}

impl Entry {
    pub fn to_json(&self) -> Value {
        let run = self.run.as_ref();
        let report = run.and_then(|run| run.ending.report());
        json!({
            "file": self.file,
            "program": self.number,
            "name": self.name,
            "machine": self.family.map(|family| family.name()),
            "hardware": run.map(|run| run.hardware.name()),
            "needs": run.and_then(|run| run.need).map(needs::to_json),
            "verdict": self.verdict.name(),
            "outcome": self.outcome,
            "warnings": self.warnings,
            "listing": self.listing,
            "screenshot": self.screenshot,
            "play": self.player,
            "screen": run.map(|run| &run.screen),
            "end": run.map(|run| run.ending.name()),
            "report": report.map(|at| json!({"code": at.code, "line": at.line, "statement": at.statement})),
            "steps": run.map(|run| run.steps),
            "seconds": run.map(|run| run.seconds),
        })
    }
}

/// A file that has no entry, and why.
pub struct Skipped {
    pub file: String,
    pub reason: String,
}
