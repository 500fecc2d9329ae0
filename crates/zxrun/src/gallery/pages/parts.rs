//! What a tape or a project holds beside its BASIC.

use anyhow::Result;
use maud::{Markup, html};

use super::labels::counted;
use crate::gallery::addresses::ROOT;
use crate::gallery::assets::Assets;
use crate::gallery::parts::{Description, View};
use crate::gallery::section::Section;

/// On a tape with no program, so many parts start unfolded.
const OPEN_PARTS: usize = 6;

/// `unlisted` more parts follow those that are described.
pub fn section(parts: &[Description], unlisted: usize, assets: &Assets) -> Result<Section> {
    let is_alone = parts.iter().all(|part| part.kind != "BASIC");
    let body = html! {
        ol.parts {
            @for (index, part) in parts.iter().enumerate() {
                li {
                    @if part.views.is_empty() {
                        p { (summary(part)) }
                    } @else {
                        details open[is_alone && index < OPEN_PARTS] {
                            summary { (summary(part)) }
                            div.views { @for view in &part.views { (figure(view, assets)?) } }
                        }
                    }
                }
            }
        }
        @if unlisted > 0 { p { "It has " (counted(unlisted, "more part")) "." } }
    };
    Ok(Section::new("contents", "Contents", body)?)
}

fn summary(part: &Description) -> Markup {
    html! {
        b { (part.kind) } " "
        @if !part.name.is_empty() { code { (part.name) } " " }
        @if part.size > 0 {
            small { (counted(part.size, "byte")) @if let Some(address) = part.address { " at " (address) } }
        }
    }
}

fn figure(view: &View, assets: &Assets) -> Result<Markup> {
    Ok(html! {
        figure {
            @match view {
                View::Screen(png) => img src={ (ROOT) (assets.add_picture(png)?) } alt="The screen" loading="lazy";,
                View::Cells(png) => img.cells src={ (ROOT) (assets.add_picture(png)?) } alt="Its characters";,
                View::Text(caption, text) | View::Dump(caption, text) => {
                    figcaption { (caption) }
                    pre tabindex="0" { "\n" (text) }
                },
            }
        }
    })
}
