//! Asking the terminal what it can do.
//!
//! crossterm discards the device's attributes, so the answers are read here, and with them any keys typed meanwhile.
#![cfg_attr(not(unix), allow(dead_code))]

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

const ESCAPE: u8 = 0x1B;
/// The device's attribute for sixel graphics.
const SIXEL: usize = 4;
/// Whether an image of one pixel would be taken.
const KITTY_QUERY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
const KITTY_OK: &[u8] = b"Gi=31;OK";
/// The size of a character in pixels.
const CELL_QUERY: &str = "\x1b[16t";
/// The kitty keyboard's flags, then the device's attributes, which nearly every terminal gives: they end the wait.
const LAST_QUERIES: &str = "\x1b[?u\x1b[c";

#[derive(Debug, Default, PartialEq)]
pub struct Answers {
    pub reports_releases: bool,
    pub has_sixel: bool,
    pub has_kitty_graphics: bool,
    /// A character's width and height in pixels.
    pub cell: Option<(usize, usize)>,
    pub typed: Vec<Event>,
    pub is_complete: bool,
}

/// Call it in raw mode, before any key is read and before keys are given other codes than the usual.
#[cfg(unix)]
pub fn ask(about_kitty_graphics: bool) -> Answers {
    use std::io::{self, Write};
    use std::time::{Duration, Instant};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const TIMEOUT: Duration = Duration::from_millis(500);
    /// An answer that has begun is waited for a little longer, since its tail would be taken for keys.
    const TIMEOUT_WITHIN_ANSWER: Duration = Duration::from_millis(1000);

    let input = io::stdin();
    let mut out = io::stdout();
    let began = Instant::now();
    let kitty = if about_kitty_graphics { KITTY_QUERY } else { "" };
    let mut reader = Reader::default();
    if write!(out, "{kitty}{CELL_QUERY}{LAST_QUERIES}").and_then(|()| out.flush()).is_err() {
        return reader.finish();
    }
    while !reader.answers.is_complete {
        let timeout = if reader.unread.is_empty() { TIMEOUT } else { TIMEOUT_WITHIN_ANSWER };
        let Some(Ok(left)) = timeout.checked_sub(began.elapsed()).map(Timespec::try_from) else { break };
        // A byte at a time, so that whatever follows the last answer is left for crossterm.
        let mut byte = [0];
        match poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&left)) {
            Ok(1..) if rustix::io::read(&input, &mut byte) == Ok(1) => reader.push(byte[0]),
            Err(rustix::io::Errno::INTR) => {}
            _ => break,
        }
    }
    reader.finish()
}

/// The Windows console always reports releases, and is asked nothing.
#[cfg(not(unix))]
pub fn ask(_about_kitty_graphics: bool) -> Answers {
    Answers { reports_releases: true, is_complete: true, ..Answers::default() }
}

/// Sorts the terminal's bytes into answers and keys.
#[derive(Default)]
struct Reader {
    answers: Answers,
    /// The start of a sequence or of a character.
    unread: Vec<u8>,
}

impl Reader {
    fn push(&mut self, byte: u8) {
        let mut bytes = std::mem::take(&mut self.unread);
        bytes.push(byte);
        match &bytes[..] {
            [ESCAPE, b'_', text @ .., ESCAPE, b'\\'] => self.answers.has_kitty_graphics |= text == KITTY_OK,
            [ESCAPE, b'[' | b'O', parameters @ .., last @ b'@'..=b'~'] => self.take_sequence(parameters, *last),
            [ESCAPE]
            | [ESCAPE, b'[' | b'O' | b'_']
            | [ESCAPE, b'[', .., b' '..=b'?']
            | [ESCAPE, b'_', .., b' '..=b'~' | ESCAPE] => self.unread = bytes,
            // A key has come after Escape, or has cut a sequence short.
            [ESCAPE, between @ .., _] => {
                if between.is_empty() {
                    self.press(KeyCode::Esc);
                }
                self.push(byte);
            }
            _ => match std::str::from_utf8(&bytes) {
                Ok(text) if let Ok(character) = text.parse() => self.take_character(character),
                Err(fault) if fault.error_len().is_none() => self.unread = bytes,
                Err(_) if bytes.len() > 1 => self.push(byte),
                _ => {}
            },
        }
    }

    fn take_sequence(&mut self, parameters: &[u8], last: u8) {
        let text = String::from_utf8_lossy(parameters);
        let numbers: Vec<usize> = text.trim_start_matches('?').split(';').flat_map(str::parse).collect();
        match (text.starts_with('?'), last, &numbers[..]) {
            (true, b'u', _) => self.answers.reports_releases = true,
            (true, b'c', _) => {
                // The first number is the terminal's class.
                self.answers.has_sixel = numbers.iter().skip(1).any(|&attribute| attribute == SIXEL);
                self.answers.is_complete = true;
            }
            (false, b't', &[6, height, width]) => self.answers.cell = Some((width, height)),
            (false, ..) if let Some(code) = named_key(last, numbers.first().copied()) => self.press(code),
            _ => {}
        }
    }

    fn take_character(&mut self, character: char) {
        match character {
            // What was typed before raw mode began has had its CR turned into LF.
            '\r' | '\n' => self.press(KeyCode::Enter),
            '\t' => self.press(KeyCode::Tab),
            '\x7F' => self.press(KeyCode::Backspace),
            '\0'..' ' => {
                let letter = KeyCode::Char((character as u8 + b'`').into());
                self.answers.typed.push(Event::Key(KeyEvent::new(letter, KeyModifiers::CONTROL)));
            }
            _ => self.press(KeyCode::Char(character)),
        }
    }

    fn press(&mut self, code: KeyCode) {
        self.answers.typed.push(Event::Key(code.into()));
    }

    fn finish(mut self) -> Answers {
        if self.unread == [ESCAPE] {
            self.press(KeyCode::Esc);
        }
        self.answers
    }
}

/// Finds a key by the last byte and the first number of xterm's sequence for it.
fn named_key(last: u8, number: Option<usize>) -> Option<KeyCode> {
    const FUNCTION_KEYS: [usize; 12] = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
    Some(match (last, number) {
        (b'A', _) => KeyCode::Up,
        (b'B', _) => KeyCode::Down,
        (b'C', _) => KeyCode::Right,
        (b'D', _) => KeyCode::Left,
        (b'H', _) | (b'~', Some(1 | 7)) => KeyCode::Home,
        (b'F', _) | (b'~', Some(4 | 8)) => KeyCode::End,
        (b'P'..=b'S', _) => KeyCode::F(last - b'P' + 1),
        (b'~', Some(2)) => KeyCode::Insert,
        (b'~', Some(3)) => KeyCode::Delete,
        (b'~', Some(5)) => KeyCode::PageUp,
        (b'~', Some(6)) => KeyCode::PageDown,
        (b'~', Some(number)) => KeyCode::F(FUNCTION_KEYS.iter().position(|&known| known == number)? as u8 + 1),
        _ => return None,
    })
}

/// crossterm drops the other answers if they come late, but reads the one about kitty graphics as keys.
#[derive(Clone, Copy, Default)]
pub enum LateAnswer {
    #[default]
    NotExpected,
    Expected,
    Opened,
    Within,
}

impl LateAnswer {
    /// Whether the key is really a part of that answer, `ESC _ G … ESC \`.
    pub fn swallows(&mut self, key: KeyEvent) -> bool {
        use LateAnswer::*;
        let (next, is_part) = match (*self, key.code, key.modifiers - KeyModifiers::SHIFT) {
            (Expected, KeyCode::Char('_'), KeyModifiers::ALT) => (Opened, true),
            (Opened, KeyCode::Char('G'), _) | (Within, KeyCode::Char(_), KeyModifiers::NONE) => (Within, true),
            (Within, KeyCode::Char('\\'), KeyModifiers::ALT) => (NotExpected, true),
            (NotExpected | Within, ..) => (NotExpected, false),
            (Expected | Opened, ..) => (Expected, false),
        };
        *self = next;
        is_part
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    fn read(bytes: &[u8]) -> Answers {
        let mut reader = Reader::default();
        for &byte in bytes {
            reader.push(byte);
        }
        reader.finish()
    }

    #[test]
    fn answers_and_keys_are_sorted_however_they_mingle() {
        use KeyCode::*;
        let answers = read("a\x1b\x1b_Gi=31;OK\x1b\\£\x1b[6;20;10t\x1bOA\x1b[21~\x1b[?0u\x03\r\x1b[?62;4c".as_bytes());
        let mut keys = [Char('a'), Esc, Char('£'), Up, F(10), Char('c'), Enter].map(KeyEvent::from);
        keys[5].modifiers = KeyModifiers::CONTROL;
        assert_eq!(answers.typed, keys.map(Event::Key));
        assert_eq!(answers.cell, Some((10, 20)));
        assert!(answers.has_sixel && answers.has_kitty_graphics && answers.reports_releases && answers.is_complete);
    }

    #[test]
    fn refusals_and_near_misses_offer_nothing() {
        for bytes in [&b"\x1b[?4;6c"[..], b"\x1b[?64;42;14c", b"\x1b_Gi=31;ENOTSUP\x1b\\\x1b[?c"] {
            assert_eq!(read(bytes), Answers { is_complete: true, ..Answers::default() });
        }
    }

    #[test]
    fn ctrl_c_is_heard_after_any_noise() {
        const NOISE: &[u8] = b"\x1b\x1b[_O\\?;19ct~\xC2\xF0\x80";
        let mut random = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..2000 {
            let noise: Vec<u8> = (0..12).map(|_| NOISE[random.random_range(..NOISE.len())]).chain([3]).collect();
            let ctrl_c = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
            assert_eq!(read(&noise).typed.last(), Some(&ctrl_c), "{noise:?}");
        }
    }
}
