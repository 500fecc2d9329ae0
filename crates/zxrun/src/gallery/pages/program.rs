//! A program's own page.

use anyhow::Result;
use maud::{Markup, html};

use super::frame;
use super::labels::{self, counted};
use crate::gallery::addresses::{self, INDEX, ROOT};
use crate::gallery::entry::{Entry, Kind};
use crate::gallery::likeness::{Likeness, NEAR};
use crate::gallery::verdict::Verdict;

/// A page lists no more other versions than this, so that the pages of a large group stay small.
const MAX_VERSIONS: usize = 12;

/// The page of `group[own]`. It says nothing of the rest of the archive, so a new program changes few pages.
pub fn html(site: &str, group: &[&Entry], own: usize) -> Result<String> {
    let entry = group[own];
    let mut sections = Vec::new();
    for section in &entry.sections {
        sections.push((section.anchor, section.heading, section.body()?));
    }
    if !entry.texts.screen.is_empty() {
        sections.push(("screen", "Screen text", html! { pre.screen { (entry.texts.screen) } }));
    }
    if group.len() > 1 {
        sections.push(("versions", "Versions", versions(group, own)));
    }
    let body = html! {
        nav.bar aria-label="Site and page" {
            div.wide {
                a.back href={ (ROOT) (INDEX) "#" (entry.id) } aria-label={ "Back to " (site) } { span { (site) } }
                @for (anchor, heading, _) in &sections { a href={ "#" (anchor) } { (heading) } }
            }
        }
        main.wide.program {
            header.hero {
                div.heading { h1 { (entry.title) } p.tags { (labels::tags(entry)) } }
                (pictures(entry))
                div.about {
                    @if let Some(play) = &entry.player {
                        a.play href={ (ROOT) (addresses::play_from(play, &entry.id)) } {
                            @if entry.kind == Kind::Picture { "Show" } @else { "Play" }
                        }
                    }
                    (facts(entry, group.len()))
                    (downloads(entry))
                }
            }
            (faults(entry))
            @for (anchor, heading, body) in &sections { section id=(anchor) { h2 { (heading) } (body) } }
        }
    };
    let machine = entry.hardware().map(|hardware| format!(" for the {hardware}")).unwrap_or_default();
    let description = format!("{}{machine}, from {}.", entry.title, entry.path());
    Ok(frame::page(ROOT, &format!("{} · {site}", entry.title), &description, body))
}

fn pictures(entry: &Entry) -> Markup {
    html! {
        @if !entry.pictures.is_empty() && entry.kind != Kind::Data {
            div.pictures {
                @for picture in &entry.pictures {
                    figure {
                        a href={ (ROOT) (picture.address) } {
                            img src={ (ROOT) (picture.address) } alt={ (entry.title) ": " (picture.caption) };
                        }
                        figcaption { (picture.caption) }
                    }
                }
            }
        }
    }
}

fn facts(entry: &Entry, versions: usize) -> Markup {
    let lines = entry.line_numbers.len();
    let has_own_name = entry.kind == Kind::Program && !entry.path().contains(&entry.name);
    html! {
        dl.facts {
            dt { "File" } dd { (labels::source(entry)) }
            @if has_own_name { dt { "Saved as" } dd { code { (entry.name) } } }
            @if entry.bytes > 0 {
                dt { "Size" }
                dd { (counted(entry.bytes, "byte")) @if lines > 0 { ", with " (counted(lines, "line")) " of BASIC" } }
            }
            @match entry.kind {
                Kind::Picture => {},
                Kind::Data => { dt { "Holds" } dd { "Code or data for another program, and no BASIC" } },
                _ if entry.run.is_none() => { dt { "Cannot be run" } dd { (entry.outcome) } },
                _ => { dt { "Trial run" } dd { (outcome(entry)) } },
            }
            @if versions > 1 {
                dt { "See also" }
                dd { a href="#versions" { (counted(versions - 1, "related program")) } }
            }
        }
    }
}

fn outcome(entry: &Entry) -> Markup {
    let report = entry.run.as_ref().and_then(|run| run.ending.report());
    let linked =
        report.and_then(|report| Some((entry.outcome.strip_suffix(&format!("line {}", report.line))?, report.line)));
    html! {
        (labels::state(entry))
        @if matches!(entry.verdict, Verdict::Running | Verdict::Waiting) { " " } @else { ": " }
        @match linked.filter(|&(_, line)| entry.line_numbers.contains(&line)) {
            Some((words, line)) => { (words) a href={ "#L" (line) } { "line " (line) } },
            None => (entry.outcome),
        }
    }
}

fn downloads(entry: &Entry) -> Markup {
    html! {
        @if !entry.downloads.is_empty() {
            ul.downloads aria-label="Downloads" {
                @for download in &entry.downloads {
                    li {
                        a href={ (ROOT) (download.address) } download=(download.name) {
                            b { (download.label) } " " span { (download.name) } " "
                            small { (counted(download.size, "byte")) }
                        }
                        @if !download.losses.is_empty() { p { "It leaves out " (download.losses.join("; ")) "." } }
                    }
                }
            }
        }
    }
}

fn faults(entry: &Entry) -> Markup {
    html! {
        @if !entry.own_warnings.is_empty() {
            section.faults {
                h2 { @if entry.is_damaged { "This copy is damaged" } @else { "Warnings" } }
                ul { @for warning in &entry.own_warnings { li { (warning) } } }
            }
        }
    }
}

/// Like stands with like in a group, so a page lists its neighbours.
fn versions(group: &[&Entry], own: usize) -> Markup {
    let first = own.saturating_sub(MAX_VERSIONS / 2).min(group.len().saturating_sub(MAX_VERSIONS + 1));
    let others = group.iter().enumerate().skip(first).take(MAX_VERSIONS + 1).filter(|&(index, _)| index != own);
    let id = &group[own].id;
    html! {
        ul.others {
            @for (_, other) in others {
                li {
                    @if let Some(picture) = other.pictures.first() {
                        img src={ (ROOT) (picture.address) } alt="" loading="lazy";
                    }
                    div {
                        a href={ (ROOT) (addresses::page(&other.id)) } { (other.title) }
                        p { (likeness(group[own], other)) @if other.is_damaged { ", damaged" } }
                        p.file { (labels::source(other)) }
                    }
                }
            }
        }
        @if group.len() > MAX_VERSIONS + 1 {
            p { a href={ (ROOT) (INDEX) "?versions=" (id) "#" (id) } { "See all " (counted(group.len(), "version")) } }
        }
    }
}

fn likeness(own: &Entry, other: &Entry) -> String {
    let likeness = own.fingerprint.as_ref().zip(other.fingerprint.as_ref()).map(|(own, other)| own.likeness(other));
    match likeness {
        _ if own.loads(other) => "The program that this one loads".to_owned(),
        _ if other.loads(own) => "The loader of this program".to_owned(),
        Some(Likeness::SameBytes) => "The same bytes".to_owned(),
        Some(Likeness::SameLines) => "The same lines".to_owned(),
        Some(Likeness::Renumbered) => "The same lines, renumbered".to_owned(),
        Some(Likeness::Near(95..)) => "A near version, almost the same".to_owned(),
        Some(Likeness::Near(percent @ NEAR..)) => format!("A near version, about {}% alike", (percent + 2) / 5 * 5),
        _ => "Related through another version".to_owned(),
    }
}
