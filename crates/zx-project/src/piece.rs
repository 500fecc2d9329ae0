//! A part that goes in memory, while it is being built.

use zx_asm::Section;
use zx_formats::{Placed, Role, SCREEN_ADDRESS};
use zx_listing::{NamedPart, PartKind, Within};

use crate::sources::{Fault, Material, Sources};

/// There are 21 user-defined graphics.
pub const GRAPHICS_SIZE: usize = 21 * 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    /// Memory that BASIC leaves alone, or else a ZX81's first REM.
    Memory(Role),
    Within(Within),
    /// A ZX81's display file.
    Display,
    /// The system variables, which the program follows.
    System,
}

/// Bytes that follow each other.
#[derive(Clone)]
pub struct Run {
    pub address: u16,
    pub bytes: Vec<u8>,
}

pub struct Piece {
    /// Its place among the listing's parts.
    pub index: usize,
    pub part: NamedPart,
    pub name: String,
    pub destination: Destination,
    pub material: Material,
    pub origin: u16,
    pub bank: u8,
    /// Whether nothing says where its first run is to go.
    pub floats: bool,
    /// The most bytes that its first run has had. A size may turn on an address, and this lets the two settle.
    pub room: usize,
    /// From the lowest address to the highest.
    pub runs: Vec<Run>,
    /// Where its code starts.
    pub entry: u16,
}

impl Piece {
    /// There is none for a part that does not go in memory.
    pub fn of(index: usize, part: &NamedPart, sources: &mut Sources) -> Result<Option<Piece>, Fault> {
        let is_zx81 = sources.family.is_zx81();
        let destination = match (part.kind, part.within) {
            (PartKind::Snapshot | PartKind::Tape(_), _) => return Ok(None),
            (_, Some(_)) if part.setting("at").or(part.setting("bank")).is_some() => {
                return Err(Fault::at(part.row, "a part that is `in` the program has no `at` or `bank`"));
            }
            (_, Some(within)) => Destination::Within(within),
            (PartKind::System, _) => Destination::System,
            (PartKind::Screen, _) if is_zx81 => Destination::Display,
            (PartKind::Screen, _) => Destination::Memory(Role::Screen),
            (PartKind::Font, _) => Destination::Memory(Role::Font),
            (PartKind::Udg, _) if is_zx81 => {
                return Err(Fault::at(part.row, "the ZX81 has no user-defined graphics: draw them in a #font"));
            }
            (PartKind::Udg, _) => Destination::Memory(Role::Graphics),
            (PartKind::Code | PartKind::Asm | PartKind::Array, _) => Destination::Memory(Role::Code),
        };
        let material = match sources.material(part)? {
            Material::Bytes(bytes) => Material::Bytes(fitted(part, bytes.to_vec(), sources)?.into()),
            Material::Assembler(_) if part.kind == PartKind::Array => {
                return Err(Fault::at(part.operand, "an array is read from a CSV"));
            }
            assembler => assembler,
        };
        Ok(Some(Piece {
            index,
            part: part.clone(),
            name: sources.name_of(part),
            destination,
            material,
            origin: SCREEN_ADDRESS,
            bank: 0,
            floats: false,
            room: 0,
            runs: Vec::new(),
            entry: 0,
        }))
    }

    /// Takes its bytes for its origin. A `section` is what the assembler has made of it.
    pub fn fill(&mut self, section: Option<&Section>) {
        self.runs = match (&self.material, section) {
            (Material::Bytes(bytes), _) => vec![Run { address: self.origin, bytes: bytes.to_vec() }],
            (Material::Assembler(_), section) => section.map(runs_of).unwrap_or_default(),
        };
        self.runs.retain(|run| !run.bytes.is_empty());
        let first = section.and_then(|section| section.segments.first()).map(|segment| segment.address);
        self.entry = section.and_then(|section| section.entry).or(first).unwrap_or(self.origin);
        self.floats = matches!(self.destination, Destination::Memory(role) if role != Role::Screen)
            && self.part.setting("at").is_none()
            && !section.is_some_and(|section| section.is_fixed);
        let size = match section {
            Some(section) => section.segments.first().map_or(0, |segment| segment.bytes.len()),
            None => self.runs.first().map_or(0, |run| run.bytes.len()),
        };
        self.room = self.room.max(size);
    }

    /// Its bytes from the lowest address to the highest, with zeros in any gaps.
    pub fn bytes(&self) -> Vec<u8> {
        joined(&self.runs)
    }

    pub fn address(&self) -> u16 {
        self.runs.first().map_or(self.origin, |run| run.address)
    }

    pub fn placed(&self, run: &Run) -> Placed {
        let role = if let Destination::Memory(role) = self.destination { role } else { Role::Code };
        Placed { role, name: self.name.clone(), address: run.address, bank: self.bank, bytes: run.bytes.clone() }
    }
}

impl Run {
    pub fn end(&self) -> usize {
        usize::from(self.address) + self.bytes.len()
    }
}

/// The bytes of some runs that are in order, with zeros in any gaps.
pub fn joined<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut first = None;
    for run in runs {
        bytes.resize(usize::from(run.address - *first.get_or_insert(run.address)), 0);
        bytes.extend(&run.bytes);
    }
    bytes
}

/// Where a source writes an address twice, the later byte stands.
fn runs_of(section: &Section) -> Vec<Run> {
    let Some((lowest, bytes)) = section.binary() else { return Vec::new() };
    let mut is_written = vec![false; bytes.len()];
    for segment in &section.segments {
        is_written[usize::from(segment.address - lowest)..][..segment.bytes.len()].fill(true);
    }
    let mut runs = Vec::new();
    let mut offset = 0;
    for stretch in is_written.chunk_by(|one, next| one == next) {
        if stretch[0] {
            runs.push(Run { address: lowest + offset as u16, bytes: bytes[offset..][..stretch.len()].to_vec() });
        }
        offset += stretch.len();
    }
    runs
}

/// A file's bytes as the part needs them. A font that stops short is made up from zxrun's own.
fn fitted(part: &NamedPart, mut bytes: Vec<u8>, sources: &mut Sources) -> Result<Vec<u8>, Fault> {
    let font = zx_roms_free::font(sources.family);
    let size = bytes.len();
    let refusal = match part.kind {
        PartKind::Array => return Ok(sources.array(part, &bytes)?.variable()),
        PartKind::Font | PartKind::Udg if size == 0 || !size.is_multiple_of(8) => {
            format!("it has {size} bytes, and each character has 8")
        }
        PartKind::Font if size > font.len() => {
            format!("it has {} characters, and the {} has {}", size / 8, sources.family, font.len() / 8)
        }
        PartKind::Udg if size > GRAPHICS_SIZE && part.setting("at").is_none() => {
            format!("it has {} cells, and there are 21 graphics: give more than that an address with `at`", size / 8)
        }
        _ if size > 1 << 16 => format!("it has {size} bytes, and the Z80 has only 65536 addresses"),
        PartKind::Font => {
            bytes.extend(&font[size..]);
            return Ok(bytes);
        }
        _ => return Ok(bytes),
    };
    Err(sources.fault_in(part.operand, refusal))
}
