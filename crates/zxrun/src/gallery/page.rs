//! The gallery as HTML, with no script and nothing from the network.

use super::entry::{Entry, Skipped, Verdict};
use crate::html::escape;

const STYLE: &str = include_str!("page.css");
/// A second guard, behind the escaping.
const POLICY: &str = "script-src 'none'; object-src 'none'; base-uri 'none'; form-action 'none'";

pub fn html(title: &str, seconds: u64, entries: &[Entry], skipped: &[Skipped]) -> String {
    let title = escape(title);
    let filters: String = Verdict::counts(entries).map(|(verdict, count)| filter(verdict.name(), count)).collect();
    let all = filter("all", entries.len());
    let cards: String = entries.iter().map(card).collect();
    let reasons: String = skipped.iter().map(|other| format!("{}: {}\n", other.file, other.reason)).collect();
    let left_out = fold(&format!("Files left out: {}", skipped.len()), &reasons);
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{title}</h1>
<p>zxrun ran each program for up to {seconds} s of emulated time, with stock keys and answers. A click on a picture plays it.
The same as <a href="gallery.json">JSON</a>.</p>
{all}{filters}<main>
{cards}</main>
{left_out}
</body>
</html>
"#
    )
}

fn filter(name: &str, count: usize) -> String {
    let checked = if name == "all" { " checked" } else { "" };
    format!("<input type=\"radio\" name=\"show\" id=\"{name}\"{checked}><label for=\"{name}\">{name} {count}</label>\n")
}

fn card(entry: &Entry) -> String {
    let (verdict, name, file) = (entry.verdict.name(), escape(&entry.name), escape(&entry.file));
    let picture = match &entry.screenshot {
        Some(address) => {
            let link = escape(entry.player.as_ref().unwrap_or(address));
            let title = if entry.player.is_some() { format!(r#" title="Play {name}""#) } else { String::new() };
            format!(r#"<a href="{link}"{title}><img src="{address}" alt="The screen of {name}" loading="lazy"></a>"#)
        }
        None => r#"<div class="none">no picture</div>"#.to_owned(),
    };
    let hardware = entry.run.as_ref().map(|run| run.hardware).or(entry.family.map(|family| family.hardware()));
    let family = hardware.map(|hardware| format!("{hardware} · ")).unwrap_or_default();
    let number = entry.number.filter(|&number| number > 1).map(|number| format!(", program {number}"));
    let screen = entry.run.as_ref().map(|run| run.screen.join("\n")).unwrap_or_default();
    format!(
        "<article class=\"{verdict}\">{picture}<h2>{name}</h2><p class=\"file\">{family}{file}{}</p>\
         <p><b>{verdict}</b> {}</p>{}{}{}</article>\n",
        number.unwrap_or_default(),
        escape(&entry.outcome),
        fold("Listing", entry.listing.as_deref().unwrap_or_default()),
        fold("Screen text", &screen),
        fold("Warnings", &entry.warnings.join("\n")),
    )
}

fn fold(heading: &str, text: &str) -> String {
    match text.trim_end() {
        "" => String::new(),
        text => format!("<details><summary>{heading}</summary><pre>{}</pre></details>", escape(text)),
    }
}
