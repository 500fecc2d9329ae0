//! A listing in colour, with its links.

use std::collections::{BTreeSet, HashSet};
use std::io;

use maud::{Markup, PreEscaped, html};
use zx_ide::Colour;
use zx_ide::outline::Symbol;
use zx_media::Picture;

use super::labels::counted;
use crate::gallery::listing::{Attributes, Line, Link, Look, Shape, Stretch};
use crate::gallery::section::Section;

/// Indexed by a bit each for top left, top right, bottom left and bottom right.
const BLOCKS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const QUARTERS: [&str; 4] = [" tl", " tr", " bl", " br"];
const WHITE: u8 = 7;

/// The anchor at which a page explains a variable, if it does.
pub type Anchors<'a> = &'a dyn Fn(&Symbol) -> Option<String>;

/// `graphics` are the rows of the UDGs. Without them, each is shown as its escape.
pub fn section(lines: &[Line], graphics: Option<&[[u8; 8]]>, anchors: Anchors) -> io::Result<Section> {
    let shapes = lines.iter().flat_map(|line| &line.stretches).map(|stretch| stretch.look.shape);
    let used = BTreeSet::from_iter(shapes.filter_map(|it| if let Shape::Udg(index) = it { Some(index) } else { None }));
    let rules = graphics.map(|bytes| String::from_iter(used.iter().map(|&index| udg_rule(index, bytes))));
    let mut numbers = HashSet::new();
    let body = html! {
        @if let Some(rules) = rules.filter(|rules| !rules.is_empty()) { style { (PreEscaped(rules)) } }
        div.listing.drawn[graphics.is_some()] translate="no" {
            @for line in lines {
                @let (text, binary) = line.stretches.split_at(line.binary.map_or(line.stretches.len(), |(at, _)| at));
                div id=[numbers.insert(line.number).then(|| format!("L{}", line.number))] {
                    a.at href={ "#L" (line.number) } tabindex="-1" { (line.number) } " "
                    (stretches(text, anchors))
                    @if let Some((_, size)) = line.binary {
                        details { summary { (counted(size, "byte")) " of code or data" } (stretches(binary, anchors)) }
                    }
                }
                "\n"
            }
        }
    };
    Section::new("listing", "Listing", body)
}

/// A rule of style that has only digits of the program's in it.
fn udg_rule(index: u8, graphics: &[[u8; 8]]) -> String {
    let path = pixels(&graphics[usize::from(index)]);
    let picture = format!(
        "%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'%3E\
        %3Cpath d='{path}' shape-rendering='crispEdges'/%3E%3C/svg%3E"
    );
    format!(".u{index}{{--shape:url(\"data:image/svg+xml,{picture}\")}}")
}

/// The path in SVG of some rows of eight pixels.
pub fn pixels(rows: &[u8]) -> String {
    let places =
        rows.iter().enumerate().flat_map(|(y, row)| (0..8).filter(move |x| row << x & 0x80 != 0).map(move |x| (x, y)));
    places.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect()
}

fn stretches(stretches: &[Stretch], anchors: Anchors) -> Markup {
    html! {
        @for Stretch { text, look } in stretches {
            @let class = Some(class(text, look)).filter(|class| !class.is_empty());
            @let style = style(look.attributes);
            @let address = match &look.link {
                Some(Link::Line(number)) => Some(format!("#L{number}")),
                Some(Link::Variable(symbol)) => anchors(symbol).map(|anchor| format!("#{anchor}")),
                None => None,
            };
            @let title = match look.shape {
                Shape::Udg(index) => Some(format!("UDG {}", char::from(b'A' + index))),
                _ => None,
            };
            @if let Some(address) = address {
                a class=[class] style=[style] href=(address) { (text) }
            } @else if class.is_some() || style.is_some() {
                span class=[class] style=[style] title=[title] { (text) }
            } @else {
                (text)
            }
        }
    }
}

fn class(text: &str, look: &Look) -> String {
    let mut class = match (look.shape, look.colour) {
        (Shape::Block, _) => block_class(text),
        (Shape::Udg(index), _) => format!("udg u{index}"),
        (Shape::Code, _) => "code".to_owned(),
        (Shape::Text, _) if matches!(look.link, Some(Link::Line(_))) => "jump".to_owned(),
        (Shape::Text, Some(Colour::Keyword)) => "k".to_owned(),
        (Shape::Text, Some(Colour::Number | Colour::Line)) => "n".to_owned(),
        (Shape::Text, Some(Colour::String)) => "s".to_owned(),
        (Shape::Text, Some(Colour::Comment)) => "c".to_owned(),
        (Shape::Text, None) => String::new(),
    };
    if look.attributes.is_inverse && style(look.attributes).is_none() {
        class += " inverse";
    }
    class.trim_start().to_owned()
}

/// Blocks are painted, since few fonts have the ZX81's greys, and none makes them meet.
fn block_class(text: &str) -> String {
    let parts = match text {
        "▒" | "🮐" => " grey-top grey-bottom".to_owned(),
        "🮎" => " grey-top".to_owned(),
        "🮏" => " grey-bottom".to_owned(),
        "🮑" => " tl tr grey-bottom".to_owned(),
        "🮒" => " grey-top bl br".to_owned(),
        _ => {
            let bits = BLOCKS.chars().position(|block| text.starts_with(block)).unwrap_or_default();
            (0..QUARTERS.len()).filter(|bit| bits >> bit & 1 == 1).map(|bit| QUARTERS[bit]).collect()
        }
    };
    format!("block{parts}")
}

/// The machine's own colours, where a line sets them. Text that they would hide is left as it is.
fn style(attributes: Attributes) -> Option<String> {
    attributes.ink.or(attributes.paper)?;
    // A program that sets only one of the two has surely set the other elsewhere to stand out from it.
    let contrast = |colour: Option<u8>| if colour < Some(4) { WHITE } else { 0 };
    let mut pair =
        [attributes.ink.unwrap_or(contrast(attributes.paper)), attributes.paper.unwrap_or(contrast(attributes.ink))];
    if attributes.is_inverse {
        pair.reverse();
    }
    let palette = Picture::palette();
    let bright = if attributes.is_bright { 8 } else { 0 };
    let [ink, paper] = pair.map(|colour| zx_listing::write_hex(&palette[3 * usize::from(colour + bright)..][..3]));
    (ink != paper).then(|| format!("color:#{ink};background-color:#{paper}"))
}
