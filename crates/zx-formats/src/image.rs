//! The image that a ZX81 saves: its memory from VERSN up to E_LINE. On tape, a name comes before it.

use zx_model::{Computer, Family};

use crate::basic::Basic;
use crate::block::Block;
use crate::names;

pub const ORIGIN: usize = 0x4009;
// Offsets in an image.
pub const D_FILE: usize = 0x400C - ORIGIN;
pub const VARS: usize = 0x4010 - ORIGIN;
pub const E_LINE: usize = 0x4014 - ORIGIN;
const MEM: usize = 0x401F - ORIGIN;
const MARGIN: usize = 0x4028 - ORIGIN;
pub const NXTLIN: usize = 0x4029 - ORIGIN;
const CDFLAG: usize = 0x403B - ORIGIN;
const PRBUFF: usize = 0x403C - ORIGIN;
const PRBUFF_END: usize = 0x405C - ORIGIN;
pub const MEMBOT: usize = 0x405D - ORIGIN;
pub const MEMBOT_END: usize = 0x407B - ORIGIN;
pub const PROGRAM: usize = 0x407D - ORIGIN;

pub const NEWLINE: u8 = 0x76;
pub const END_OF_VARIABLES: u8 = 0x80;
const INVERSE: u8 = 0x80;
/// Blank lines above the picture, at 50 Hz and at 60 Hz.
const MARGINS: [u8; 2] = [55, 31];
/// Its shorter bit has eight pulses, of which a file may leave the last to the pause; the Spectrum's has two.
pub const FEWEST_PULSES: usize = 7;
const MAX_NAME: usize = 127;
const GUESSED: &[u8; 18] = b"zxrun: has guesses";
/// ZXRUN: a signal cannot do without a name.
const DEFAULT_NAME: &[u8] = &[0x3F, 0x3D, 0x37, 0x3A, 0x33 | INVERSE];

/// The offset that a system variable points to.
pub fn pointer(image: &[u8], variable: usize) -> Option<usize> {
    usize::from(u16::from_le_bytes(*image.get(variable..)?.first_chunk()?)).checked_sub(ORIGIN)
}

/// Weighs several signs, since damage or an assembler may have spoilt any one of them.
pub fn is_image(image: &[u8]) -> bool {
    let [display, variables, end] = [D_FILE, VARS, E_LINE].map(|variable| pointer(image, variable));
    let byte = |at: Option<usize>| image.get(at?).copied();
    let signs = [
        image.first() == Some(&0),
        Some(PROGRAM) <= display && display < variables && variables < end,
        pointer(image, MEM) == Some(MEMBOT),
        byte(Some(PRBUFF_END)) == Some(NEWLINE),
        byte(display) == Some(NEWLINE),
        byte(end.and_then(|end| end.checked_sub(1))) == Some(END_OF_VARIABLES),
    ];
    signs.iter().filter(|&&sign| sign).count() >= if image.len() < PROGRAM { 2 } else { 3 }
        || starts_in_system_variables(image)
}

/// A program for 1K may fill the system variables with code, and keep only those that LOAD and the display need.
/// NXTLIN then points to a line among them, which calls the code.
pub fn starts_in_system_variables(image: &[u8]) -> bool {
    let Some(end) = pointer(image, E_LINE).filter(|end| (PRBUFF..=image.len()).contains(end)) else { return false };
    let has_line = pointer(image, NXTLIN).is_some_and(|line| line < PROGRAM.min(end) && image[line] < 0x40);
    has_line && (end == image.len() || image[end - 1] == END_OF_VARIABLES || MARGINS.contains(&image[MARGIN]))
}

pub fn split_name(recording: &[u8]) -> Option<(&[u8], &[u8])> {
    let last = recording.iter().take(MAX_NAME).position(|code| code & INVERSE != 0)?;
    Some(recording.split_at(last + 1))
}

pub fn is_named_image(recording: &[u8]) -> bool {
    split_name(recording).is_some_and(|(_, image)| is_image(image))
}

/// Codes as SAVE sends them for a name: the last one, and no other, is inverted.
pub fn recorded_name(codes: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut name: Vec<u8> = codes.take(MAX_NAME).map(|code| code & !INVERSE).collect();
    if let Some(last) = name.last_mut() {
        *last |= INVERSE;
    }
    name
}

pub fn basic(block: Block) -> Basic {
    let image = block.bytes;
    let area = |start: Option<usize>, end: Option<usize>| image.get(start?..end?.min(image.len()));
    let variables = area(pointer(image, VARS), pointer(image, E_LINE).map(|end| end.saturating_sub(1)));
    Basic {
        name: names::to_text(Family::Zx81, block.name),
        lines: area(Some(PROGRAM), pointer(image, D_FILE)).unwrap_or_default().to_vec(),
        variables: variables.unwrap_or_default().to_vec(),
        auto_start: auto_start(image),
        ..Basic::default()
    }
}

/// After LOAD the machine goes on with the line at NXTLIN, unless what stands there cannot be a line number.
fn auto_start(image: &[u8]) -> Option<u16> {
    let number = image.get(pointer(image, NXTLIN)?..)?.first_chunk()?;
    Some(u16::from_be_bytes(*number)).filter(|&line| line < 0x4000)
}

/// The bytes that SAVE would send out.
pub fn recording(block: Block) -> Vec<u8> {
    [if block.name.is_empty() { DEFAULT_NAME } else { block.name }, block.bytes].concat()
}

/// The computer that zxrun has noted in an image.
pub fn computer(image: &[u8]) -> Option<Computer> {
    Computer::from_note(image.get(MEMBOT..MEMBOT_END)?)
}

/// Whether zxrun has noted in an image that some of its bytes are guesses.
pub fn is_guessed(image: &[u8]) -> bool {
    image.get(MEMBOT..).is_some_and(|memories| memories.starts_with(GUESSED))
}

/// An image has no checksum to spoil, so the note is in the calculator's memories, whose bytes mean nothing after LOAD.
pub fn mark_as_guessed(image: &mut [u8], is_so: bool) {
    let has_room = !starts_in_system_variables(image) && is_guessed(image) != is_so;
    if let Some(memories) = image.get_mut(MEMBOT..MEMBOT + GUESSED.len()).filter(|_| has_room) {
        memories.copy_from_slice(if is_so { GUESSED } else { &[0; GUESSED.len()] });
    }
}

/// The system variables of a program that does not start itself. The three places are offsets in its image.
pub fn usual_system_variables(display: usize, variables: usize, end: usize) -> [u8; PROGRAM] {
    let at = |offset: usize| (ORIGIN + offset) as u16;
    let words = [
        (0x400C, at(display)),
        (0x400E, at(display + 1)),
        (0x4010, at(variables)),
        (0x4014, at(end)),
        (0x4016, at(end + 4)),
        (0x401A, at(end + 5)),
        (0x401C, at(end + 5)),
        (0x401F, at(MEMBOT)),
        (0x4022, 2),
        (0x4025, 0xFFFF),
        (0x4028, MARGINS[0].into()),
        (0x4029, at(display)),
        (0x4034, 0xFFFF),
        (0x4038, 0x21BC),
        (0x403A, 0x4018),
        (0x405C, NEWLINE.into()),
    ];
    let mut bytes = [0; PROGRAM];
    for (address, word) in words {
        bytes[address - ORIGIN..][..2].copy_from_slice(&u16::to_le_bytes(word));
    }
    bytes
}

/// What an image has beside its lines and variables that bears on its run, each as a phrase.
pub fn beside_basic(block: Block) -> Vec<String> {
    const WANTS_SLOW: u8 = 0x40;
    let image = block.bytes;
    let display = pointer(image, D_FILE).zip(pointer(image, VARS)).and_then(|(start, end)| image.get(start..end));
    // RUN begins by clearing the screen.
    let shows_picture = auto_start(image).is_some()
        && display.is_some_and(|codes| codes.iter().any(|code| !matches!(*code, 0 | NEWLINE)));
    let parts = [
        (starts_in_system_variables(image), "the machine code in its system variables"),
        (shows_picture, "the screen that it starts with"),
        (image.get(CDFLAG).is_some_and(|flags| flags & WANTS_SLOW == 0), "that it starts in FAST"),
    ];
    parts.into_iter().filter(|&(is_so, _)| is_so).map(|(_, words)| words.into()).collect()
}
