//! A tape as `#tape` rows, each of which names a file.

use std::collections::HashSet;

use anyhow::Result;
use zx_formats::image::{self, END_OF_VARIABLES};
use zx_formats::{
    Block, Cue, CueSheet, DATA_FLAG, Encoding, Format, HEADER_SIZE, Header, Kind, Program, SCREEN_ADDRESS, Timing,
    UNUSED_PARAMETER, names, parity,
};
use zx_listing::{Stored, read_variables, write_hex};
use zx_model::Family;

use super::listing::{as_comments, header, quoted_name};
use super::system::BasicMemory;
use super::writer::Writer;
use crate::memory_map::program_address;
use crate::preserved::Layout;

/// More sound than this between two blocks goes in a file.
const MOST_ROWS: usize = 8;
const LONGEST_ROW: usize = 600;
/// Short enough to be a header's length, and so no program's start.
const FIRST_UNUSED_LINE: u16 = 0x4000;

struct Rows<'a, 'b> {
    writer: &'a mut Writer<'b>,
    text: String,
    /// The first listing, without the tape's rows.
    main: Option<String>,
    /// How many blocks have been passed.
    count: usize,
}

/// The text of the main listing.
pub fn unpack(writer: &mut Writer, tape: &Program) -> Result<String> {
    let mut sheet = CueSheet::of(tape);
    let mut rows = Rows { writer, text: String::new(), main: None, count: 0 };
    if hides_blocks(&sheet, tape) {
        let file = sheet.to_tzx();
        sheet = CueSheet::of_blocks(&zx_formats::read_as(&file, Format::Tzx)?);
        rows.text += &format!("#tape original \"{}\"\n", rows.writer.add("original", "tzx", file));
    }
    if let Some([major, minor]) = sheet.version {
        rows.text += &format!("#tape version {major}.{minor:02}\n");
    }
    let is_block = |cue: &Cue| matches!(cue, Cue::Block { .. });
    let stretches = Vec::from_iter(sheet.cues.chunk_by(|one, next| !is_block(one) && !is_block(next)));
    let mut waiting = None;
    for (index, cues) in stretches.iter().enumerate() {
        let [Cue::Block { name, bytes, timing }] = cues else {
            rows.add_sound(cues, sheet.is_zx81);
            continue;
        };
        rows.count += 1;
        if sheet.is_zx81 {
            rows.add_image(name, bytes, timing)?;
            continue;
        }
        let mut later = stretches[index + 1..].iter().take(2).enumerate();
        let next =
            later.find_map(|(gap, cues)| if let [Cue::Block { bytes, .. }] = cues { Some((gap, bytes)) } else { None });
        match (as_header(bytes), next) {
            (Some(header), Some((gap, data))) if waiting.is_none() && data.len() >= 2 && as_header(data).is_none() => {
                let is_plain = gap == 0 && timing.encoding == Encoding::Standard && parity(bytes) == 0;
                if !is_plain {
                    rows.text += &format!("#tape header{}{}\n", checksum_error(bytes), timing_settings(timing));
                }
                waiting =
                    Some((header, Some(timing.pause).filter(|&pause| is_plain && pause != Timing::default().pause)));
            }
            _ => rows.add_block(waiting.take(), bytes, timing)?,
        }
    }
    let main = rows.main.unwrap_or_else(|| header(tape.family, &[]));
    let is_lone_image = sheet.is_zx81 && rows.text == "#tape this\n";
    Ok(if is_lone_image { main } else { format!("{main}\n{}", rows.text) })
}

fn as_header(bytes: &[u8]) -> Option<Header> {
    Header::parse(bytes).filter(|_| bytes.len() == HEADER_SIZE)
}

/// Whether a program on the tape, or a file with a header, is in no cue of its own.
fn hides_blocks(sheet: &CueSheet, tape: &Program) -> bool {
    let blocks =
        sheet.cues.iter().filter_map(|cue| if let Cue::Block { bytes, .. } = cue { Some(bytes) } else { None });
    let whole: HashSet<&[u8]> = blocks.map(Vec::as_slice).collect();
    let is_hidden = |block: Block| match sheet.is_zx81 {
        true => !whole.iter().any(|bytes| bytes.starts_with(block.bytes)),
        false => !whole.contains(block.bytes),
    };
    tape.parts().iter().filter(|part| part.label(tape.family).is_some()).any(|part| part.blocks().any(is_hidden))
}

fn listed(numbers: &[u16]) -> String {
    Vec::from_iter(numbers.iter().map(u16::to_string)).join(",")
}

fn timing_settings(Timing { encoding, pause }: &Timing) -> String {
    let pause = if *pause == Timing::default().pause { String::new() } else { format!(" pause {pause}") };
    match encoding {
        Encoding::Standard => pause,
        Encoding::Turbo(numbers) => format!(" turbo {}{pause}", listed(numbers)),
        Encoding::Pure(numbers) => format!(" pure {}{pause}", listed(numbers)),
        Encoding::Symbols(tables) => format!(" symbols {}{pause}", write_hex(tables)),
    }
}

fn checksum_error(bytes: &[u8]) -> String {
    setting("checksum-error", parity(bytes).into(), 0)
}

/// Nothing, if the value is the usual one.
fn setting(name: &str, value: u16, usual: u16) -> String {
    if value == usual { String::new() } else { format!(" {name} {value}") }
}

impl Rows<'_, '_> {
    fn add_sound(&mut self, cues: &[Cue], is_zx81: bool) {
        let is_plain = |text: &[u8]| text.iter().all(|&byte| matches!(byte, b' '..=b'~') && byte != b'"');
        let row = |cue: &Cue| match cue {
            Cue::Pause(length) => format!("#tape pause {length}\n"),
            Cue::Tone(numbers) => format!("#tape tone {}\n", listed(numbers)),
            Cue::Pulses(lengths) => format!("#tape pulses {}\n", listed(lengths)),
            Cue::Text(text) if is_plain(text) => format!("#tape text \"{}\"\n", String::from_utf8_lossy(text)),
            _ => {
                let bytes = CueSheet { is_zx81, version: None, cues: vec![cue.clone()] }.entries();
                format!("{}#tape entry {}\n", words_in(&bytes), write_hex(&bytes[..bytes.len().min(LONGEST_ROW)]))
            }
        };
        let rows = Vec::from_iter(cues.iter().take(MOST_ROWS + 1).map(row));
        // A row's hex must begin with a digit.
        let is_written = |row: &String| {
            row.len() < LONGEST_ROW
                && !row.split("#tape entry ").skip(1).any(|hex| hex.starts_with(char::is_alphabetic))
        };
        if rows.len() <= MOST_ROWS && rows.iter().all(is_written) {
            self.text += &rows.concat();
        } else {
            let file = CueSheet { is_zx81, version: None, cues: cues.to_vec() }.to_tzx();
            self.text += &format!("#tape signal \"{}\"\n", self.writer.add("signal", "tzx", file));
        }
    }

    /// The start of the row for a listing, which is the main one if it is the first.
    fn add_listing(&mut self, name: &str, text: String) -> String {
        if self.main.is_some() {
            return format!("program \"{}\"", self.writer.add(name, "bas", text));
        }
        self.main = Some(text);
        "this".into()
    }

    /// `header` comes with its pause, if that is to be given here.
    fn add_block(&mut self, header: Option<(Header, Option<u16>)>, bytes: &[u8], timing: &Timing) -> Result<()> {
        // A loader of its own may have no flag or checksum.
        let has_own_framing = header.is_none() && timing.encoding != Encoding::Standard && parity(bytes) != 0;
        let (data, framing) = match bytes {
            [flag, data @ .., _] if !has_own_framing => {
                (data, setting("flag", (*flag).into(), DATA_FLAG.into()) + &checksum_error(bytes))
            }
            _ => (bytes, " bare".to_owned()),
        };
        let row = match header {
            Some((header, gap)) => {
                let length = if usize::from(header.length) == data.len() {
                    String::new()
                } else {
                    format!(" length {}", header.length)
                };
                let gap = gap.map(|pause| format!(" gap {pause}")).unwrap_or_default();
                format!("{}{length}{gap}", self.add_file(&header, data)?)
            }
            None => {
                let about = Header::parse(bytes).map(|header| names::describe_header(&header, self.writer.family));
                self.text.extend(about.map(|about| format!("# A header for {about}\n")));
                format!("{} headerless", self.add_bytes(&format!("block-{}", self.count), data, None)?)
            }
        };
        self.text += &format!("#tape {row}{framing}{}\n", timing_settings(timing));
        Ok(())
    }

    fn add_file(&mut self, header: &Header, data: &[u8]) -> Result<String> {
        let family = self.writer.family;
        let Header { kind, parameter1, parameter2, .. } = *header;
        let name = names::to_text(family, &header.name);
        let length = header.name.iter().rposition(|&code| code != b' ').map_or(0, |last| last + 1);
        let quoted = quoted_name(family, &header.name[..length]);
        let (start, usual) = match kind {
            Kind::Program => {
                let (program, variables) = data.split_at(data.len().min(parameter2.into()));
                let auto_start = Some(parameter1).filter(|&line| line < FIRST_UNUSED_LINE);
                let layout = Layout::of(program_address(family), program, 0, variables.len(), auto_start);
                let basic = Stored { family, program, variables, auto_start };
                let text = self.writer.listing(&name, &format!("#name {quoted}\n"), basic, &layout)?;
                (self.add_listing(&name, text), [auto_start.unwrap_or(UNUSED_PARAMETER), program.len() as u16])
            }
            Kind::Code => {
                let start = self.add_bytes(&name, data, Some(parameter1))?;
                (format!("{start} name {quoted}"), [parameter1, UNUSED_PARAMETER])
            }
            Kind::Numbers | Kind::Characters => {
                let (path, declaration) = match self.writer.add_array(&name, header, data) {
                    Some(added) => added,
                    None => (
                        self.writer.add_code(&name, data, 0, false)?,
                        if kind == Kind::Numbers { "a" } else { "a$" }.into(),
                    ),
                };
                let letter = declaration.bytes().next().unwrap_or_default() & 0x1F;
                let variable = letter | if kind == Kind::Numbers { 0x80 } else { 0xC0 };
                (
                    format!("array \"{path}\" name {quoted} as {declaration}"),
                    [u16::from(variable) << 8, UNUSED_PARAMETER],
                )
            }
        };
        Ok(start + &setting("param1", parameter1, usual[0]) + &setting("param2", parameter2, usual[1]))
    }

    /// The start of the row for code, a screen or a font. `address` is its header's.
    fn add_bytes(&mut self, name: &str, data: &[u8], address: Option<u16>) -> Result<String> {
        let writer = &mut *self.writer;
        let origin = writer.observation.origin_of(data, address);
        let at = |usual: Option<u16>| {
            address.filter(|&it| Some(it) != usual).map(|it| format!(" at {it}")).unwrap_or_default()
        };
        let is_run = origin.is_some_and(|origin| origin != SCREEN_ADDRESS && writer.has_code(data, origin));
        if let (Ok(screen), false) = (data.try_into(), is_run) {
            return Ok(format!("screen \"{}\"{}", writer.add_screen(name, screen)?, at(Some(SCREEN_ADDRESS))));
        }
        let origin = origin.unwrap_or(0);
        let path = match writer.add_characters(name, data, origin)? {
            Some(path) => path,
            None => writer.add_code(name, data, origin, true)?,
        };
        Ok(format!("code \"{path}\"{}", at(None)))
    }

    fn add_image(&mut self, name: &[u8], bytes: &[u8], timing: &Timing) -> Result<()> {
        let family = self.writer.family;
        let stem = Some(names::to_text(family, name)).filter(|name| !name.is_empty()).unwrap_or("program".into());
        let codes = Vec::from_iter(name.iter().map(|code| code & 0x7F));
        let named = |start: &str| {
            if name.is_empty() { String::new() } else { format!("{start} {}", quoted_name(family, &codes)) }
        };
        let row = match basic_in(bytes) {
            Some(basic) => {
                let rows = if name.is_empty() { String::new() } else { named("#name") + "\n" };
                let text = self.writer.listing_with_system(&stem, &rows, &basic)?;
                let extra = &bytes[basic.bytes.len()..];
                let extra = if extra.is_empty() { String::new() } else { format!(" extra {}", write_hex(extra)) };
                self.add_listing(&stem, text) + &extra
            }
            None => {
                self.text += &as_comments(family, &image::basic(Block { offset: 0, name, bytes }).lines);
                let path = self.writer.add_code(&stem, bytes, image::ORIGIN as u16, true)?;
                format!("image \"{path}\"{}", named(" name"))
            }
        };
        self.text += &format!("#tape {row}{}\n", timing_settings(timing));
        Ok(())
    }
}

/// A comment with the words in one of a .tzx's notes, if it has any.
fn words_in(entry: &[u8]) -> String {
    let runs = entry[1..].split(|byte| !matches!(byte, b' '..=b'~')).filter(|run| run.len() > 3).take(MOST_ROWS);
    let words = Vec::from_iter(runs.map(|run| String::from_utf8_lossy(&run[..run.len().min(60)]))).join(" / ");
    if words.is_empty() { words } else { format!("# {words}\n") }
}

/// There is none unless the image has a program, a display file and variables, one after another.
fn basic_in(bytes: &[u8]) -> Option<BasicMemory<'_>> {
    let [display, variables, end] = [image::D_FILE, image::VARS, image::E_LINE].map(|at| image::pointer(bytes, at));
    let (display, variables, end) = (display?, variables?, end?);
    if ![image::PROGRAM, display, variables, end.checked_sub(1)?].is_sorted()
        || image::starts_in_system_variables(bytes)
    {
        return None;
    }
    // A compiler may put its code after the variables, and count that as part of them.
    let area = bytes.get(variables..end)?;
    let sound = read_variables(Family::Zx81, area).iter().map(|variable| variable.bytes.len()).sum();
    let marker = [area.len() - 1, sound].into_iter().find(|&at| area.get(at) == Some(&END_OF_VARIABLES))?;
    let end_of_image = (variables + marker + 1 < end).then_some(image::ORIGIN + end);
    let start = image::ORIGIN + image::PROGRAM;
    let layout = |line| Layout {
        end_of_image,
        ..Layout::of(start, &bytes[image::PROGRAM..display], variables - display, marker, line)
    };
    let next = image::pointer(bytes, image::NXTLIN).map(|offset| image::ORIGIN + offset);
    let auto_start = image::basic(Block { offset: 0, name: &[], bytes }).auto_start;
    let auto_start = auto_start.filter(|&line| Some(layout(Some(line)).auto_start) == next);
    let origin = image::ORIGIN as u16;
    Some(BasicMemory { origin, bytes: &bytes[..end], layout: layout(auto_start), auto_start, is_running: false })
}
