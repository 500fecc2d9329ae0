//! What each part of a program holds.

use zx_formats::{Content, Part, Program, Role, SCREEN_SIZE};
use zx_model::Family;
use zx_project::arrays::{self, Array};
use zx_project::pictures::cells;

use super::listing::UDGS;

const RAM_START: usize = 16384;
const FONT_SIZE: usize = 768;
/// Where a 48K Spectrum and a 16K one keep their graphics.
const UDG_ADDRESSES: [u16; 2] = [65368, 32600];
/// How much of a part's text is shown and searched.
const MAX_TEXT: usize = 16 << 10;
const MAX_PHRASES: usize = 60;
const SHORTEST_PHRASE: usize = 8;
const INSTRUCTIONS: usize = 16;
const DUMP_SIZE: usize = 128;
const DUMP_WIDTH: usize = 8;
/// Word processors such as Tasword save their text in rows of this width.
const TEXT_WIDTH: usize = 64;

pub struct Description {
    pub kind: &'static str,
    pub name: String,
    pub size: usize,
    pub address: Option<u16>,
    pub views: Vec<View>,
}

/// One way to look at a part.
pub enum View {
    Screen(Vec<u8>),
    /// A PNG of characters or graphics.
    Cells(Vec<u8>),
    /// A caption, and words that are worth searching.
    Text(&'static str, String),
    /// A caption, and rows in columns.
    Dump(&'static str, String),
}

/// A part without its views.
pub fn describe(part: &Part, family: Family) -> Description {
    let (kind, address) = match &part.content {
        Content::Basic(_) => ("BASIC", None),
        Content::Code(header) => ("Code", Some(header.parameter1)),
        Content::Screen(header) => ("Screen", Some(header.parameter1)),
        Content::Array(_) => ("Array", None),
        Content::Placed(placed) => {
            let kind = match placed.role {
                Role::Code => "Code",
                Role::Screen => "Screen",
                Role::Font => "Font",
                Role::Graphics => "Graphics",
            };
            (kind, Some(placed.address))
        }
        Content::Block if part.label(family).is_some() => ("Header with no data", None),
        Content::Block => ("Data with no header", None),
        Content::Signal => ("Signal for a loader of its own", None),
        Content::State(_) => ("Snapshot of memory", None),
        Content::Cartridge(_) => ("Cartridge", None),
    };
    let (name, variables) = match &part.content {
        Content::Basic(basic) => (basic.name.clone(), basic.variables.len()),
        Content::Placed(placed) => (placed.name.clone(), 0),
        _ => (part.label(family).map(|(_, name)| name).unwrap_or_default(), 0),
    };
    Description { kind, name, size: bytes_of(part).len() + variables, address, views: Vec::new() }
}

/// What a part holds, without its name.
pub fn bytes_of(part: &Part) -> &[u8] {
    match &part.content {
        Content::Basic(basic) => &basic.lines,
        Content::Placed(placed) => &placed.bytes,
        Content::State(board) => &board.memory.all()[RAM_START..],
        Content::Cartridge(board) => board.own_rom.as_ref().map_or(board.memory.all(), |rom| &rom.bytes),
        _ => part.data().or_else(|| Some(part.blocks().last()?.data())).unwrap_or_default(),
    }
}

/// The first screen among a program's parts.
pub fn screen(program: &Program) -> Option<&[u8; SCREEN_SIZE]> {
    program.parts().iter().filter(|_| !program.family.is_zx81()).find_map(screen_in)
}

fn screen_in(part: &Part) -> Option<&[u8; SCREEN_SIZE]> {
    let is_screen = match &part.content {
        Content::Screen(_) => true,
        Content::Placed(placed) => placed.role == Role::Screen,
        Content::Block => bytes_of(part).len() == SCREEN_SIZE,
        _ => false,
    };
    bytes_of(part).first_chunk().filter(|_| is_screen)
}

pub fn views(part: &Part, family: Family) -> Vec<View> {
    let bytes = bytes_of(part);
    let Description { address, .. } = describe(part, family);
    let view = match &part.content {
        Content::Basic(_) | Content::Signal => None,
        _ if family.is_zx81() || bytes.is_empty() => None,
        Content::State(_) | Content::Cartridge(_) => phrases(bytes),
        Content::Array(header) => {
            let csv = Array::of_block(family, header, part.data()).and_then(|array| arrays::to_csv(&array, false));
            csv.ok().map(|csv| View::Text("Its elements", shortened(&String::from_utf8_lossy(&csv))))
        }
        _ if let Some(screen) = screen_in(part) => zx_project::pictures::screen::to_png(screen).ok().map(View::Screen),
        _ if is_text(bytes) => Some(View::Text("Its text", shortened(&as_text(bytes)))),
        _ if holds_cells(part, address) => cells::to_png(bytes).ok().map(View::Cells),
        _ => {
            let code = address.map(|address| View::Dump("Its start, read as Z80 code", instructions(bytes, address)));
            let dump = View::Dump("Its first bytes", dump(bytes, address.unwrap_or(0)));
            return [code, Some(dump), phrases(bytes)].into_iter().flatten().collect();
        }
    };
    view.into_iter().collect()
}

fn holds_cells(part: &Part, address: Option<u16>) -> bool {
    let bytes = bytes_of(part);
    let is_declared = matches!(&part.content, Content::Placed(placed) if placed.role != Role::Code);
    // A font begins with its space.
    let is_font = bytes.len() == FONT_SIZE && bytes.starts_with(&[0; 8]);
    let is_graphics = bytes.len() <= 8 * usize::from(UDGS) && address.is_some_and(|it| UDG_ADDRESSES.contains(&it));
    bytes.len() >= 8 && (is_declared || is_font || is_graphics)
}

fn is_printable(byte: u8) -> bool {
    (32..127).contains(&byte)
}

/// The attributes of a screen are printable too, but have no words in them.
fn is_text(bytes: &[u8]) -> bool {
    let printable = bytes.iter().filter(|&&byte| is_printable(byte) || byte == 13).count();
    20 * printable >= 19 * bytes.len() && bytes.contains(&b' ') && bytes.iter().any(u8::is_ascii_alphabetic)
}

fn as_text(bytes: &[u8]) -> String {
    let shown = |&byte: &u8| zx_syntax::character(Family::Spectrum, byte).unwrap_or(' ');
    let rows = bytes.split(|&byte| byte == 13).flat_map(|row| row.chunks(TEXT_WIDTH));
    Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(shown)).trim_end().to_owned())).join("\n")
}

fn shortened(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end().replace("\r\n", "\n");
    if text.len() <= MAX_TEXT { text } else { format!("{}\n…", &text[..text.floor_char_boundary(MAX_TEXT)]) }
}

/// The messages among some code.
fn phrases(bytes: &[u8]) -> Option<View> {
    let is_phrase = |run: &&[u8]| {
        let plain = run.iter().filter(|&&byte| byte.is_ascii_alphabetic() || byte == b' ').count();
        let has_vowels = 5 * run.iter().filter(|byte| b"aeiouAEIOU".contains(byte)).count() >= plain;
        run.len() >= SHORTEST_PHRASE && 5 * plain >= 4 * run.len() && run.contains(&b' ') && has_vowels
    };
    let runs = bytes.split(|&byte| !is_printable(byte)).map(<[u8]>::trim_ascii).filter(is_phrase).take(MAX_PHRASES);
    let text = Vec::from_iter(runs.map(as_text)).join("\n");
    (!text.is_empty()).then(|| View::Text("Words in it", shortened(&text)))
}

fn instructions(bytes: &[u8], origin: u16) -> String {
    let byte_at = |address: u16| bytes.get(usize::from(address.wrapping_sub(origin))).copied().unwrap_or_default();
    let mut rows = Vec::new();
    let mut offset = 0;
    while usize::from(offset) < bytes.len() && rows.len() < INSTRUCTIONS {
        let address = origin.wrapping_add(offset);
        let instruction = zx_asm::decode(address, byte_at);
        rows.push(format!("{address:5}  {}", instruction.text));
        offset += instruction.length;
    }
    rows.join("\n")
}

fn dump(bytes: &[u8], origin: u16) -> String {
    let row = |(index, row): (usize, &[u8])| {
        let hex = String::from_iter(row.iter().map(|byte| format!(" {byte:02X}")));
        format!("{:5} {hex}", usize::from(origin) + index * DUMP_WIDTH)
    };
    Vec::from_iter(bytes[..bytes.len().min(DUMP_SIZE)].chunks(DUMP_WIDTH).enumerate().map(row)).join("\n")
}
