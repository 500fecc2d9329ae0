//! The analysis of a piece of work, and the language's reference.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_explain::Chapter;
use zx_ide::reference;
use zx_model::Family;

use crate::host::{complaint, json};
use crate::options;
use crate::work::Work;

#[derive(Serialize)]
struct Analysis {
    name: String,
    chapters: Vec<Chapter>,
    /// The diagram of its flow, as SVG.
    diagram: String,
}

/// One for the program, and one for each that it goes on to load.
#[wasm_bindgen]
pub fn explain(work: &Work, machine: Option<String>) -> Result<String, JsError> {
    let config = options::for_machine(machine.as_deref()).map_err(complaint)?;
    let chosen = work.choose(&config).map_err(complaint)?;
    let (first, _) = zx_session::explain(&chosen, Some(&config)).map_err(complaint)?;
    let analysis = |it: &zx_explain::Explanation| Analysis {
        name: it.name.clone(),
        chapters: it.chapters(),
        diagram: it.to_svg(),
    };
    Ok(json(&Vec::from_iter([&first].into_iter().chain(&first.chained).map(analysis))))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    kind: &'static str,
    /// What a link to it names: a keyword, a system variable, or a report's code and words.
    name: String,
    heading: String,
    /// This is Markdown.
    meaning: &'static str,
}

#[wasm_bindgen]
pub fn reference(family: &str) -> String {
    let family = family.parse().unwrap_or(Family::Spectrum);
    let keywords = reference::keywords(family).map(|it| Entry {
        kind: "keyword",
        name: it.word.text(family).trim().to_owned(),
        heading: it.form_on(family),
        meaning: it.meaning,
    });
    let reports = reference::reports(family).map(|it| {
        let name = format!("{} {}", it.code, it.message);
        Entry { kind: "report", heading: name.clone(), name, meaning: it.meaning }
    });
    let variables = reference::system_variables(family).map(|it| Entry {
        kind: "system variable",
        name: it.name.to_owned(),
        heading: format!("{} at {}", it.name, it.address),
        meaning: it.meaning,
    });
    json(&Vec::from_iter(keywords.chain(reports).chain(variables)))
}
