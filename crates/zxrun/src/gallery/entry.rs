//! What the gallery says of each program and file.

use anyhow::Result;
use serde_json::{Value, json};
use zx_machine::Need;
use zx_model::{Family, Hardware};
use zx_session::Ending;

use super::addresses;
use super::assets::Assets;
use super::downloads::Download;
use super::likeness::Fingerprint;
use super::search::Texts;
use super::section::Section;
use super::verdict::Verdict;
use crate::needs;

pub struct Gallery {
    pub title: String,
    /// How long each program could run.
    pub seconds: u64,
    /// In the order of their paths.
    pub entries: Vec<Entry>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Program,
    Picture,
    /// A tape of code or data, with no program.
    Data,
    /// Nothing in it could be read.
    #[default]
    Unknown,
}

#[derive(Default)]
pub struct Entry {
    /// The name of its page.
    pub id: String,
    /// From the gallery's folder.
    pub file: String,
    /// Its path within that file, if that is a .zip.
    pub member: Option<String>,
    /// As `--program` counts.
    pub number: Option<usize>,
    pub name: String,
    pub title: String,
    pub kind: Kind,
    pub family: Option<Family>,
    pub verdict: Verdict,
    pub outcome: String,
    pub warnings: Vec<String>,
    /// The same, without the faults of other programs on its tape.
    pub own_warnings: Vec<String>,
    pub is_damaged: bool,
    pub listing: Option<String>,
    pub screenshot: Option<String>,
    /// The first stands for the program in the index.
    pub pictures: Vec<Picture>,
    /// The address at which it plays.
    pub player: Option<String>,
    pub downloads: Vec<Download>,
    pub run: Option<Run>,
    pub line_numbers: Vec<u16>,
    /// How many there are in all its parts.
    pub bytes: usize,
    /// Whether it is a loader for the next program on its tape, which is the next entry.
    pub loads_next: bool,
    pub fingerprint: Option<Fingerprint>,
    pub texts: Texts,
    pub sections: Vec<Section>,
}

pub struct Picture {
    pub address: String,
    pub caption: &'static str,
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
    pub fn hardware(&self) -> Option<Hardware> {
        self.run.as_ref().map(|run| run.hardware).or(self.family.map(Family::hardware))
    }

    /// Returns its address. A picture that the entry has already is not added again.
    pub fn add_picture(&mut self, assets: &Assets, caption: &'static str, png: &[u8]) -> Result<String> {
        let address = assets.add_picture(png)?;
        if self.pictures.iter().all(|picture| picture.address != address) {
            self.pictures.push(Picture { address: address.clone(), caption });
        }
        Ok(address)
    }

    pub fn loads(&self, other: &Entry) -> bool {
        self.loads_next && self.file == other.file && self.number.map(|number| number + 1) == other.number
    }

    /// Its file, with its member of that file.
    pub fn path(&self) -> String {
        self.member.as_ref().map_or(self.file.clone(), |member| format!("{}/{member}", self.file))
    }

    /// `group` is the entry that stands for it and its other versions, if it has any.
    pub fn to_json(&self, group: Option<&Entry>) -> Value {
        let run = self.run.as_ref();
        let report = run.and_then(|run| run.ending.report());
        let kind = match self.kind {
            Kind::Program => Some("program"),
            Kind::Picture => Some("picture"),
            Kind::Data => Some("data"),
            Kind::Unknown => None,
        };
        json!({
            "file": self.file,
            "program": self.number,
            "name": self.name,
            "title": self.title,
            "kind": kind,
            "page": addresses::page(&self.id),
            "group": group.map(|first| addresses::page(&first.id)),
            "downloads": Value::from_iter(self.downloads.iter().map(|download| download.address.as_str())),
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
