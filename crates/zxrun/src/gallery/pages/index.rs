//! The index: a card for every program. `web/src/gallery/index.ts` searches the cards, and shows some at a time.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::frame;
use super::labels::{self, counted};
use crate::gallery::addresses::{self, CATALOGUE};
use crate::gallery::entry::{Entry, Gallery, Kind};

/// `search` is the address of the programs' texts.
pub fn html(gallery: &Gallery, groups: &[Vec<&Entry>], search: &str) -> String {
    let Gallery { title, seconds, entries, skipped } = gallery;
    let machines = entries.iter().filter_map(|entry| Some(entry.hardware()?.to_string()));
    let outcomes = entries.iter().flat_map(states).map(str::to_owned);
    let summary = match entries.len() - groups.len() {
        0 => format!("{} to play, read and download.", counted(groups.len(), "title")),
        _ => format!(
            "{}, and {} with all their versions.",
            counted(groups.len(), "title"),
            counted(entries.len(), "program")
        ),
    };
    let body = html! {
        header.masthead { div.wide { h1 { (title) } p { (summary) } } }
        main.wide {
            form #search role="search" data-texts=(search) {
                input #words type="search" aria-label="Search names, listings and screens"
                    placeholder="Search names, listings and screens"
                    autocomplete="off" autocapitalize="off" spellcheck="false";
                (filter("machine", "Computer", "All computers", machines))
                (filter("state", "Outcome", "All outcomes", outcomes))
                label hidden[entries.len() == groups.len()] { input #apart type="checkbox"; " Every version" }
            }
            p #status role="status" {}
            // The script takes each card from its row of this text.
            noscript #all-cards {
                ul #cards {
                    @for group in groups {
                        @let versions = labels::versions_in(group);
                        @for entry in group { "\n" (card(entry, versions)) }
                    }
                    "\n"
                }
            }
            script #facts type="application/json" { (facts(groups)) }
            button #more type="button" hidden { "Show more" }
        }
        footer.wide {
            @if !skipped.is_empty() {
                details {
                    summary { "Files left out: " (skipped.len()) }
                    ul { @for other in skipped { li { (other.file) ": " (other.reason) } } }
                }
            }
            p {
                "zxrun took the pictures as it ran each program for up to " (counted(*seconds as usize, "second"))
                ", with stock keys and answers. The catalogue is also here as " a href=(CATALOGUE) { "JSON" } "."
            }
        }
    };
    frame::page("", title, &summary, body)
}

/// The outcomes under which the filter finds an entry.
fn states(entry: &Entry) -> impl Iterator<Item = &'static str> {
    [labels::state(entry)].into_iter().chain(entry.is_damaged.then_some("Damaged"))
}

/// What `web/src/gallery/card.ts` needs of each card. It has no `<`, so nothing in it can end its script.
fn facts(groups: &[Vec<&Entry>]) -> Markup {
    let of_card = |group: usize, entry: &Entry| {
        json!({
            "id": entry.id,
            "group": group,
            "title": entry.title,
            "file": labels::source(entry),
            "name": entry.name,
            "machine": entry.hardware().map(|hardware| hardware.to_string()),
            "states": Value::from_iter(states(entry)),
        })
    };
    let cards = groups.iter().enumerate().flat_map(|(number, group)| group.iter().map(move |it| of_card(number, it)));
    PreEscaped(Value::from_iter(cards).to_string().replace('<', "\\u003c"))
}

fn filter(id: &str, label: &str, all: &str, values: impl Iterator<Item = String>) -> Markup {
    let mut counts = BTreeMap::<String, usize>::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    html! {
        select id=(id) aria-label=(label) hidden[counts.len() < 2] {
            option value="" { (all) }
            @for (value, count) in counts { option value=(value) { (value) " (" (count) ")" } }
        }
    }
}

fn card(entry: &Entry, versions: usize) -> Markup {
    let page = addresses::page(&entry.id);
    let play = entry.player.as_ref().map(|play| addresses::play_from(play, &entry.id));
    html! {
        li id=(entry.id) {
            h2 { a href=(page) { (entry.title) } }
            @match (entry.pictures.first(), play) {
                (Some(picture), Some(play)) => a.shot.plays href=(play) aria-label={ "Play " (entry.title) } {
                    img src=(picture.address) alt={ "The screen of " (entry.title) } loading="lazy";
                },
                (Some(picture), None) => div.shot.cells[entry.kind == Kind::Data] {
                    img src=(picture.address) alt="" loading="lazy";
                },
                (None, _) => div.shot.bare {
                    @if entry.kind == Kind::Data { (counted(entry.bytes, "byte")) } @else { "No picture" }
                },
            }
            p.file { (labels::source(entry)) }
            p.tags { (labels::tags(entry)) @if versions > 1 { span.tag.versions { (counted(versions, "version")) } } }
        }
    }
}
