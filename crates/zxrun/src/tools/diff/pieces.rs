//! What a file holds, in pieces that do not depend on its format.

use zx_board::signal::Segment;
use zx_formats::{Basic, Block, Content, Header, Kind, Part, Program, Role, image, names};
use zx_model::Family;

#[derive(PartialEq, Eq, Hash)]
pub struct Saved {
    pub lines: Vec<u8>,
    pub variables: Vec<u8>,
    pub auto_start: Option<u16>,
    /// The rows of a ZX81's saved screen, if it is on tape.
    pub screen: Option<Vec<String>>,
    /// A ZX81's system variables, if it has machine code in them. Any others differ from one SAVE to the next.
    pub system_code: Vec<u8>,
}

#[derive(PartialEq, Eq, Hash)]
pub enum Body {
    Basic(Saved),
    /// Bytes for an address, which with a bank of the 128 is in that.
    Code {
        address: u16,
        bank: u8,
        bytes: Vec<u8>,
    },
    /// An array, as it is stored among the variables.
    Array(Vec<u8>),
    /// A block by itself, from its flag to its checksum.
    Block(Vec<u8>),
    /// Sound that holds no block, without its silences, since each format has its own.
    Signal(Vec<Segment>),
}

pub struct Piece {
    /// A phrase such as `the screen "title"`.
    pub title: String,
    /// Its name on tape, if it has one.
    pub name: Option<String>,
    pub is_damaged: bool,
    pub body: Body,
}

pub fn of(program: &Program) -> Vec<Piece> {
    let family = program.family;
    let piece = |(index, part): (usize, &Part)| {
        let body = match &part.content {
            Content::Basic(basic) => basic_body(family, basic, part.blocks().next().filter(|_| family.is_zx81())),
            Content::Code(header) | Content::Screen(header) => {
                Body::Code { address: header.parameter1, bank: 0, bytes: part.data()?.to_vec() }
            }
            Content::Placed(placed) => {
                let address = if placed.role == Role::Screen && family.is_zx81() { 0 } else { placed.address };
                Body::Code { address, bank: placed.bank, bytes: placed.bytes.clone() }
            }
            Content::Array(header) => Body::Array(stored_array(header, part.data()?)),
            Content::Block => Body::Block(part.blocks().flat_map(|block| block.bytes).copied().collect()),
            Content::Signal => Body::Signal(signal(program, index)),
            Content::State(_) | Content::Cartridge(_) => return None,
        };
        let is_damaged = |block: Block| match family.is_zx81() {
            true => image::is_guessed(block.bytes),
            false => !block.checksum_is_right(),
        };
        let name = part.label(family).map(|(_, name)| name).filter(|name| !name.is_empty());
        Some(Piece { title: part.describe(family), name, is_damaged: part.blocks().any(is_damaged), body })
    };
    program.parts().iter().enumerate().filter_map(piece).collect()
}

fn basic_body(family: Family, basic: &Basic, image: Option<Block>) -> Body {
    let image = image.map(|block| block.bytes);
    let system_code = image.filter(|image| image::starts_in_system_variables(image)).unwrap_or_default();
    Body::Basic(Saved {
        lines: basic.lines.clone(),
        variables: basic.variables.clone(),
        auto_start: basic.auto_start,
        screen: image.map(|image| screen_rows(family, image)),
        system_code: system_code[..system_code.len().min(image::PROGRAM)].to_vec(),
    })
}

fn screen_rows(family: Family, image: &[u8]) -> Vec<String> {
    let area = image::pointer(image, image::D_FILE).zip(image::pointer(image, image::VARS));
    let display = area.and_then(|(start, end)| image.get(start + 1..end)).unwrap_or_default();
    let row = |codes: &[u8]| zx_listing::write_as_shown(family, codes).trim_end().to_owned();
    display.split(|&code| code == image::NEWLINE).map(row).collect()
}

fn stored_array(header: &Header, data: &[u8]) -> Vec<u8> {
    let kind = if header.kind == Kind::Numbers { 0x80 } else { 0xC0 };
    let letter = header.parameter1.to_be_bytes()[0] & 0x1F;
    [&[kind | letter][..], &(data.len() as u16).to_le_bytes(), data].concat()
}

fn signal(program: &Program, part: usize) -> Vec<Segment> {
    let segments = program.excerpt(part..part + 1).recordings().flat_map(|it| it.signal.clone()).collect::<Vec<_>>();
    segments.into_iter().filter(|segment| !matches!(segment, Segment::Hold(_) | Segment::Level(_))).collect()
}

/// The codes of the name under which a tape begins.
pub fn first_name(tape: &Program) -> Option<Vec<u8>> {
    let (_, name) = tape.parts().first()?.label(tape.family)?;
    Some(names::to_codes(tape.family, &name))
}
