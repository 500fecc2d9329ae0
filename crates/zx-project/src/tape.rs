//! The tape that a listing's `#tape` rows lay out.

use std::collections::HashMap;

use zx_asm::Unit;
use zx_formats::{
    Basic, Cue, CueSheet, DATA_FLAG, Encoding, Format, Header, Kind, MAX_SIZE, Program, SCREEN_ADDRESS, Timing,
    UNUSED_PARAMETER, framed, image, names, padded,
};
use zx_listing::{FileId, NamedPart, PartKind, Span, TapeRow, label_of_file, uses_128_commands};
use zx_model::{Computer, Hardware};

use crate::link::{Link, MOST_FAULTY_SOURCES, Names, is_faulty};
use crate::loaders;
use crate::sources::{Fault, Material, Sources};

/// The program that each `#tape program` names, by the file of its row and the path as written. A faulty one has none.
pub type Programs = HashMap<(FileId, String), Option<Program>>;

struct Recorder<'a> {
    link: &'a mut Link,
    names: Names,
    sheet: CueSheet,
    size: usize,
    /// How many files of assembler have had errors.
    faulty: usize,
    /// A `#tape header` that waits for its block, and its place among the cues.
    header: Option<(NamedPart, usize)>,
    /// A tape that holds the same blocks as sound or in pieces, and that stands for them until they are changed.
    original: Option<Program>,
}

/// The labels of the tape's blocks of code, for the listing to use. Whatever is wrong with them is found later.
pub fn labels(link: &Link) -> HashMap<String, i32> {
    let family = link.listing.family;
    let mut sources = Sources::new(family, link.sources.loader.clone());
    let constants = zx_asm::assemble(family, &[], &link.names, &mut sources);
    let mut labels = HashMap::new();
    let mut faulty = 0;
    for part in link.listing.parts.iter().rev().filter(|part| part.kind == PartKind::Tape(TapeRow::Code)) {
        let at = sources.number(part, "at", u16::MAX, &constants).ok().flatten();
        labels.extend(at.map(|at| (label_of_file(sources.text(part.operand)), at.into())));
        if faulty < MOST_FAULTY_SOURCES
            && let Ok(Material::Assembler(text)) = sources.material(part)
        {
            let assembly =
                zx_asm::assemble(family, &[Unit { text, origin: at.unwrap_or(0) }], &link.names, &mut sources);
            faulty += usize::from(is_faulty(&assembly));
            labels.extend(assembly.symbols.into_iter().map(|symbol| (symbol.name, symbol.value)));
        }
    }
    labels
}

/// `own` is the listing's program, unless that is faulty.
pub fn record(link: &mut Link, own: Option<&Program>, programs: &Programs) -> Option<Program> {
    let listing = &link.listing;
    let mut rows = Vec::from_iter(listing.parts.iter().filter(|part| matches!(part.kind, PartKind::Tape(_))).cloned());
    let has_own = !listing.lines.is_empty() || !listing.program().is_empty() || !link.pieces.is_empty();
    if has_own && !rows.iter().any(|row| row.kind == PartKind::Tape(TapeRow::This)) {
        rows.insert(0, NamedPart::implied(PartKind::Tape(TapeRow::This), rows[0].row));
    }
    let sheet = CueSheet { is_zx81: listing.family.is_zx81(), ..CueSheet::default() };
    let mut recorder =
        Recorder { names: link.all_names(), link, sheet, size: 0, faulty: 0, header: None, original: None };
    for row in &rows {
        let program = match row.kind {
            PartKind::Tape(TapeRow::This) => own,
            _ => programs.get(&(row.row.file, recorder.text(row.operand).to_owned())).and_then(Option::as_ref),
        };
        let added = recorder.add(row, program);
        recorder.link.sources.check(added);
        if recorder.faulty == MOST_FAULTY_SOURCES {
            return None;
        }
        if recorder.size > MAX_SIZE {
            let reason = format!("the tape passes the limit of {} MiB", MAX_SIZE >> 20);
            return recorder.link.sources.check(Err(Fault::at(row.row, reason)));
        }
    }
    if let Some((row, _)) = recorder.header {
        return recorder.link.sources.check(Err(Fault::at(row.row, "no block follows this header")));
    }
    let is_unchanged = |original: &Program| CueSheet::of_blocks(original).cues == recorder.sheet.cues;
    let mut tape = recorder.original.filter(is_unchanged).unwrap_or_else(|| recorder.sheet.record());
    declare(&mut tape, own?);
    Some(tape)
}

/// A tape is given the listing's computer, unless it would be taken for that one anyway.
fn declare(tape: &mut Program, own: &Program) {
    let needs_128 = || tape.basics().any(|(_, basic)| uses_128_commands(&basic.lines));
    let is_implied = |computer: &Computer| *computer == Hardware::Spectrum128.into() && needs_128();
    let by_family = (own.family != tape.family).then(|| own.family.into());
    tape.computer = own.computer.filter(|computer| !is_implied(computer)).or(by_family).or(tape.computer);
    tape.family = own.family;
}

impl Recorder<'_> {
    fn text(&self, span: Span) -> &str {
        self.link.sources.text(span)
    }

    fn number(&self, row: &NamedPart, name: &str, most: u16) -> Result<Option<u16>, Fault> {
        self.link.sources.number(row, name, most, &self.link.assemblies[0])
    }

    fn numbers(&self, span: Span) -> Result<Vec<u16>, Fault> {
        let numbers = self.text(span).split(',').map(|number| number.trim().parse().ok());
        numbers.collect::<Option<_>>().ok_or_else(|| Fault::at(span, "give numbers up to 65535, with commas between"))
    }

    fn exactly<const COUNT: usize>(&self, span: Span) -> Result<[u16; COUNT], Fault> {
        let refusal = |given: Vec<u16>| Fault::at(span, format!("this takes {COUNT} numbers, and has {}", given.len()));
        self.numbers(span)?.try_into().map_err(refusal)
    }

    fn hex(&self, span: Span) -> Result<Vec<u8>, Fault> {
        zx_listing::read_hex(self.text(span)).ok_or_else(|| Fault::at(span, "give pairs of hex digits"))
    }

    fn add(&mut self, row: &NamedPart, program: Option<&Program>) -> Result<(), Fault> {
        let PartKind::Tape(kind) = row.kind else { return Ok(()) };
        let operand = row.operand;
        let cue = match kind {
            TapeRow::This | TapeRow::Program => {
                return program.map_or(Ok(()), |program| self.add_program(row, program));
            }
            TapeRow::Image | TapeRow::Code | TapeRow::Screen | TapeRow::Array => return self.add_file(row, kind),
            TapeRow::Header => {
                let earlier = self.header.replace((row.clone(), self.sheet.cues.len()));
                return earlier.map_or(Ok(()), |(row, _)| Err(Fault::at(row.row, "no block follows this header")));
            }
            TapeRow::Version => {
                let numbers =
                    self.text(operand).split_once('.').and_then(|(a, b)| Some([a.parse().ok()?, b.parse().ok()?]));
                self.sheet.version = Some(numbers.ok_or_else(|| Fault::at(operand, "a version is like 1.20"))?);
                return Ok(());
            }
            TapeRow::Signal => {
                let file = self.link.sources.file(operand)?;
                let cues = CueSheet::cues_in(&file, self.sheet.is_zx81);
                self.sheet.cues.extend(cues.ok_or_else(|| Fault::at(operand, "a signal is read from a .tzx"))?);
                self.size += file.len();
                return Ok(());
            }
            TapeRow::Original => {
                let file = self.link.sources.file(operand)?;
                let is_tzx = zx_formats::identify("", &file) == Format::Tzx;
                let original = zx_formats::read_as(&file, Format::Tzx).ok().filter(|_| is_tzx);
                self.original = Some(original.ok_or_else(|| Fault::at(operand, "an original is a .tzx"))?);
                return Ok(());
            }
            TapeRow::Pause => Cue::Pause(self.exactly::<1>(operand)?[0]),
            TapeRow::Tone => Cue::Tone(self.exactly(operand)?),
            TapeRow::Pulses => Cue::Pulses(self.numbers(operand)?),
            TapeRow::Text if self.text(operand).len() > u8::MAX.into() => {
                return Err(Fault::at(operand, "a tape's note has at most 255 bytes"));
            }
            TapeRow::Text => Cue::Text(self.text(operand).into()),
            TapeRow::Entry => Cue::Entry(self.hex(operand)?),
        };
        self.sheet.cues.push(cue);
        Ok(())
    }

    fn add_program(&mut self, row: &NamedPart, program: &Program) -> Result<(), Fault> {
        let fault = |error| Fault::at(row.row, error);
        let is_plain = !program.is_tape() && program.placed().next().is_none() && !self.sheet.is_zx81;
        let file = if row.kind == PartKind::Tape(TapeRow::This) {
            &self.link.listing.files()[FileId::MAIN].path
        } else {
            self.text(row.operand)
        };
        let name = program.basic().and_then(|basic| basic.name_codes.clone());
        let name = name.unwrap_or_else(|| names::to_codes(program.family, &label_of_file(file)));
        if let Some(Basic { lines, variables, auto_start, .. }) = program.basic().filter(|_| is_plain) {
            let parameter1 = auto_start.unwrap_or(UNUSED_PARAMETER);
            let header = Header {
                kind: Kind::Program,
                name: padded(&name),
                length: 0,
                parameter1,
                parameter2: lines.len() as u16,
            };
            return self.add_data(row, header, &[&lines[..], variables].concat());
        }
        let mut named = program.clone();
        if !named.is_tape()
            && let Some(basic) = named.basic_mut()
        {
            basic.name_codes = Some(name);
        }
        let tape = if named.is_tape() { named } else { loaders::save(&named).map_err(fault)?.tape };
        match Vec::from_iter(tape.blocks())[..] {
            [image] if self.sheet.is_zx81 => return self.add_image(row, image.name, image.bytes),
            _ => self.sheet.cues.extend(CueSheet::of(&tape.without_computer()).cues),
        }
        self.size += tape.size();
        Ok(())
    }

    fn add_file(&mut self, row: &NamedPart, kind: TapeRow) -> Result<(), Fault> {
        let family = self.link.listing.family;
        if family.is_zx81() != (kind == TapeRow::Image) {
            let reason =
                if family.is_zx81() { "a ZX81's tape holds only programs" } else { "only a ZX81 saves an image" };
            return Err(Fault::at(row.row, reason));
        }
        let usual = match kind {
            TapeRow::Image => Some(image::ORIGIN as u16),
            TapeRow::Screen => Some(SCREEN_ADDRESS),
            _ => None,
        };
        let at = self.number(row, "at", u16::MAX)?.or(usual);
        let (lowest, data) = match self.link.sources.material(row)? {
            Material::Bytes(bytes) => (None, bytes.to_vec()),
            Material::Assembler(text) => {
                let unit = Unit { text, origin: at.unwrap_or(0) };
                let assembly = zx_asm::assemble(family, &[unit], &self.names, &mut self.link.sources);
                let (lowest, bytes) = assembly.sections[0].binary().unwrap_or_default();
                let is_fixed = assembly.sections[0].is_fixed;
                self.link.sources.take_diagnostics(&assembly);
                self.faulty += usize::from(is_faulty(&assembly));
                self.link.assemblies.push(assembly);
                (is_fixed.then_some(lowest), bytes)
            }
        };
        let name = names::to_codes(family, &label_of_file(self.text(row.operand)));
        let has_header = row.setting("headerless").is_none();
        match (kind, at.or(lowest)) {
            (TapeRow::Image, _) => self.add_image(row, &[], &data),
            (TapeRow::Array, _) => {
                let array = self.link.sources.array(row, &data)?;
                self.add_data(row, array.header(&name), &array.body)
            }
            (_, None) if has_header => Err(Fault::at(row.row, "its header needs an address: give it `at`, or an ORG")),
            (_, address) => {
                let parameter1 = address.unwrap_or(0);
                let header = Header {
                    kind: Kind::Code,
                    name: padded(&name),
                    length: 0,
                    parameter1,
                    parameter2: UNUSED_PARAMETER,
                };
                self.add_data(row, header, &data)
            }
        }
    }

    fn add_image(&mut self, row: &NamedPart, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        let given = row.setting("name").map(|span| self.link.sources.codes(span)).transpose()?;
        let name = image::recorded_name(given.as_deref().unwrap_or(name).iter().copied());
        let extra = row.setting("extra").map(|span| self.hex(span)).transpose()?.unwrap_or_default();
        self.size += bytes.len();
        self.sheet.cues.push(Cue::Block { name, bytes: [bytes, &extra].concat(), timing: self.timing(row)? });
        Ok(())
    }

    /// `header` is what the row's settings may override.
    fn add_data(&mut self, row: &NamedPart, header: Header, data: &[u8]) -> Result<(), Fault> {
        let waiting = self.header.take();
        if row.setting("headerless").is_none() {
            let name = row.setting("name").map(|span| self.link.sources.codes(span)).transpose()?;
            let length = self.number(row, "length", u16::MAX)?.or(data.len().try_into().ok());
            let too_long = || Fault::at(row.row, format!("it has {} bytes, and a header allows 65535", data.len()));
            let header = Header {
                kind: header.kind,
                name: name.as_deref().map_or(header.name, padded),
                length: length.ok_or_else(too_long)?,
                parameter1: self.number(row, "param1", u16::MAX)?.unwrap_or(header.parameter1),
                parameter2: self.number(row, "param2", u16::MAX)?.unwrap_or(header.parameter2),
            };
            let (cue, place) = match waiting {
                Some((own, place)) => (self.block(&own, header.to_bytes())?, place),
                None => {
                    let pause = self.number(row, "gap", u16::MAX)?.unwrap_or(Timing::default().pause);
                    let timing = Timing { pause, ..Timing::default() };
                    (Cue::Block { name: Vec::new(), bytes: header.to_bytes(), timing }, self.sheet.cues.len())
                }
            };
            self.sheet.cues.insert(place, cue);
        }
        let flag = self.number(row, "flag", u8::MAX.into())?.map_or(DATA_FLAG, |flag| flag as u8);
        let bytes = if row.setting("bare").is_some() { data.to_vec() } else { framed(flag, data) };
        self.size += bytes.len();
        self.sheet.cues.push(self.block(row, bytes)?);
        Ok(())
    }

    fn block(&self, row: &NamedPart, mut bytes: Vec<u8>) -> Result<Cue, Fault> {
        if let Some((error, last)) = self.number(row, "checksum-error", u8::MAX.into())?.zip(bytes.last_mut()) {
            *last ^= error as u8;
        }
        Ok(Cue::Block { name: Vec::new(), bytes, timing: self.timing(row)? })
    }

    fn timing(&self, row: &NamedPart) -> Result<Timing, Fault> {
        let encoding = match ["turbo", "pure", "symbols"].map(|name| row.setting(name)) {
            [None, None, None] => Encoding::Standard,
            [Some(span), None, None] if !self.sheet.is_zx81 => Encoding::Turbo(self.exactly(span)?),
            [None, Some(span), None] if !self.sheet.is_zx81 => Encoding::Pure(self.exactly(span)?),
            [None, None, Some(span)] => Encoding::Symbols(self.hex(span)?),
            _ => {
                return Err(Fault::at(
                    row.row,
                    "a block has one of turbo, pure and symbols, and a ZX81's only the last",
                ));
            }
        };
        Ok(Timing { encoding, pause: self.number(row, "pause", u16::MAX)?.unwrap_or(Timing::default().pause) })
    }
}
