//! The sound at each flaw, drawn in text and on a page.

use std::fmt::Write;

use zx_formats::Flaw;

use super::side::Title;
use crate::html::escape;

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const TEXT_COLUMNS: usize = 64;
const HEIGHT: f32 = 120.0;
const STYLE: &str = "body{font:16px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem}\
    figure{margin:1.5rem 0}svg{width:100%;border:1px solid #8886}rect{fill:#e334}path{fill:none;stroke:currentColor}";

/// A row for the level of the sound, and a row that points to the flaw.
pub fn rows(flaw: &Flaw) -> Vec<String> {
    let step = flaw.wave.len() / TEXT_COLUMNS;
    if step == 0 {
        return Vec::new();
    }
    let bar = |columns: &[[f32; 2]]| {
        let peak = columns.as_flattened().iter().fold(0.0, |peak: f32, level| peak.max(level.abs()));
        BARS[((peak * BARS.len() as f32) as usize).min(BARS.len() - 1)]
    };
    let first = flaw.columns.start / step;
    let pointer = " ".repeat(first) + &"^".repeat(flaw.columns.end.div_ceil(step) - first);
    vec![flaw.wave.chunks(step).map(bar).collect(), pointer]
}

pub fn caption(flaw: &Flaw) -> String {
    match flaw.milliseconds {
        0 => format!("At {}: {}", flaw.start, flaw.words),
        length => format!("At {}, for {length} ms: {}", flaw.start, flaw.words),
    }
}

fn picture(flaw: &Flaw) -> String {
    let y = |level: f32| (HEIGHT * (0.5 - 0.47 * level)) as i32;
    let mut path = String::new();
    for (x, [low, high]) in flaw.wave.iter().enumerate() {
        let _ = write!(path, "{}{x} {}V{}", if x == 0 { 'M' } else { 'L' }, y(*low), y(*high));
    }
    let (x, width) = (flaw.columns.start, flaw.columns.len());
    format!(
        "<svg viewBox=\"0 0 {} {HEIGHT}\" role=\"img\" aria-label=\"The sound around the fault\">\
        <rect x=\"{x}\" width=\"{width}\" height=\"{HEIGHT}\"/><path d=\"{path}\"/></svg>",
        flaw.wave.len()
    )
}

pub fn page(name: &str, titles: &[Title]) -> String {
    let heading = escape(&format!("The faults in {name}"));
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"color-scheme\" content=\"light dark\">\
        <meta name=\"viewport\" content=\"width=device-width\"><title>{heading}</title><style>{STYLE}</style><h1>{heading}</h1>\n"
    );
    for title in titles.iter().filter(|title| title.count_of_faults() > 0) {
        page += &format!("<h2>{}</h2>\n", escape(&format!("\"{}\", in {}", title.name, title.stem)));
        for flaw in title.flaws() {
            let picture = if flaw.wave.is_empty() { String::new() } else { picture(flaw) };
            page += &format!("<figure><figcaption>{}</figcaption>{picture}</figure>\n", escape(&caption(flaw)));
        }
        page.extend(title.problems.iter().map(|problem| format!("<p>{}</p>\n", escape(problem))));
    }
    page
}
