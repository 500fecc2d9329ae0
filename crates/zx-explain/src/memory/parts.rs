//! What a file holds beside the BASIC that is explained.

use zx_formats::{Content, Header, Program, Role, SCREEN_SIZE, names};
use zx_listing::{printable, read_variables};
use zx_model::Family;

use super::places::region;
use crate::code::shortened;
use crate::facts::Part;
use crate::wording::counted;

const FONT_SIZE: usize = 768;
const MOST_TEXTS: usize = 3;
const SHORTEST_TEXT: usize = 12;
const LONGEST_TEXT: usize = 40;

pub fn parts(program: &Program) -> Vec<Part> {
    let own = program.basics().next().map(|(index, _)| index);
    let others = program.parts().iter().enumerate().filter(|&(index, _)| Some(index) != own);
    others.map(|(_, part)| describe(program.family, part)).collect()
}

fn describe(family: Family, part: &zx_formats::Part) -> Part {
    let name = printable(part.label(family).map(|(_, name)| name).unwrap_or_default().trim());
    let data = part.data().unwrap_or_default();
    let plain = |kind: &'static str| Part { kind, name: name.clone(), bytes: data.len(), ..Part::default() };
    match &part.content {
        Content::Basic(basic) => {
            Part { name: printable(basic.name.trim()), bytes: basic.lines.len(), ..plain("program") }
        }
        Content::Code(header) => Part {
            address: Some(header.parameter1),
            notes: notes(family, Some(header.parameter1), data),
            ..plain("code")
        },
        Content::Screen(header) => Part { address: Some(header.parameter1), ..plain("screen") },
        Content::Array(header) => Part { notes: array(family, header, data), ..plain("array") },
        Content::Placed(placed) => {
            let kind = match placed.role {
                Role::Code => "code",
                Role::Screen => "screen",
                Role::Font => "font",
                Role::Graphics => "graphics",
            };
            let address = Some(placed.address).filter(|_| placed.role != Role::Screen || !family.is_zx81());
            Part { kind, name: printable(&placed.name), address, bytes: placed.bytes.len(), notes: Vec::new() }
        }
        Content::Block => match part.blocks().next() {
            Some(block) if let Some(header) = block.header() => {
                let note =
                    format!("a header whose data is missing: {}", printable(&names::describe_header(&header, family)));
                Part { notes: vec![note], ..plain("block") }
            }
            block => {
                let data = block.map(|block| block.data()).unwrap_or_default();
                let notes = ["it has no header".to_owned()].into_iter().chain(notes(family, None, data));
                Part { bytes: data.len(), notes: notes.collect(), ..plain("block") }
            }
        },
        Content::Signal => Part { notes: vec!["it is in no block that zxrun can read".to_owned()], ..plain("signal") },
        Content::State(board) => {
            let computer = board.computer();
            let note =
                format!("a {} with {}K, whose processor is at {}", computer.hardware, computer.ram, board.cpu.pc);
            Part { notes: vec![note], ..plain("snapshot") }
        }
        Content::Cartridge(_) => plain("cartridge"),
    }
}

/// What its place, its size and its bytes tell of a block.
fn notes(family: Family, address: Option<u16>, data: &[u8]) -> Vec<String> {
    let last = address.map(|address| address.saturating_add(data.len().saturating_sub(1) as u16));
    let place = address
        .and_then(|address| region(family, address))
        .filter(|&it| last.and_then(|last| region(family, last)) == Some(it));
    let size = match data.len() {
        FONT_SIZE if place.is_none() => Some("it has the size of a font"),
        SCREEN_SIZE => Some("it has the size of a screen"),
        _ => None,
    };
    let notes = [
        place.map(|place| format!("{}{}", place[..1].to_lowercase(), &place[1..])),
        size.map(str::to_owned),
        texts(data),
    ];
    notes.into_iter().flatten().collect()
}

/// The first stretches of a block that read as words.
fn texts(data: &[u8]) -> Option<String> {
    let is_text = |text: &&str| {
        let letters = text.chars().filter(char::is_ascii_alphabetic).count();
        let vowels = text.chars().filter(|c| "aeiouAEIOU".contains(*c)).count();
        text.len() >= SHORTEST_TEXT && text.contains(' ') && 3 * letters >= 2 * text.len() && 4 * vowels >= letters
    };
    let stretches = data.split(|code| !(b' '..=b'z').contains(code)).filter_map(|it| str::from_utf8(it).ok());
    let texts = Vec::from_iter(stretches.map(str::trim).filter(is_text));
    let shown =
        Vec::from_iter(texts.iter().take(MOST_TEXTS).map(|text| format!("\"{}\"", shortened(text, LONGEST_TEXT))));
    let more = texts.len().checked_sub(MOST_TEXTS + 1).map(|more| format!(" and {}", counted(more + 1, "other text")));
    (!texts.is_empty()).then(|| format!("it has {}{}", shown.join(", "), more.unwrap_or_default()))
}

/// An array is saved as it is among the variables, but for its name and its length.
fn array(family: Family, header: &Header, data: &[u8]) -> Vec<String> {
    let kind = if header.kind == zx_formats::Kind::Characters { 0xC0 } else { 0x80 };
    let name = header.parameter1.to_be_bytes()[0] & 0x1F | kind;
    let stored = [&[name][..], &(data.len() as u16).to_le_bytes(), data].concat();
    let count = read_variables(family, &stored).len();
    zx_listing::describe_variables(family, &stored).into_iter().take(count).collect()
}
