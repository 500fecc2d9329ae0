//! A ROM's bytes, and which computer they are for.

use std::fmt;
use std::sync::Arc;

use sha1_smol::Sha1;
use zx_board::{Board, CHUNK, Page};
use zx_model::Hardware;

use crate::refusals::WrongRom;

use super::landmarks::{Landmarks, WINDOW};

/// By SHA-1, and for each computer with the usual one first.
const NAMES: [(&str, &str); 13] = [
    ("7b143ee964e9ada89d1f9e88f0bd48d919184cfc", "ZX81, edition 3"),
    ("c6d8e06cb936989f6e1cc7a56d1f092da854a515", "ZX81, edition 2"),
    ("a0ade36540561cc1691bb6f0c42ceae12484a102", "ZX81, edition 1"),
    ("3eb437359221b4406d236085ec66fa02278e7495", "TS1500"),
    ("5ea7c2b824672e914525d1d5c419d71b84a426a2", "Spectrum 48K"),
    ("9e535e2e24231ccb65e33d107f6d0ceb23e99477", "Spectrum 48K, Spanish"),
    ("febb2d495b6eda7cdcb4074935d6e9d9f328972d", "TC2048"),
    ("16375d42ea109b47edded7a16028de7fdb3013a1", "Spectrum 128"),
    ("8cafb292af58617907b9e6b9093d3588a75849b8", "Spectrum +2"),
    ("57c0b6681224378ce1d279fde13d644478423783", "Spectrum 128, Spanish"),
    ("baca5d798b3e786078feded19486d9fc29dbd4b7", "Spectrum +2, Spanish"),
    ("8a5be00921afd4e2c74059c217b31b9fb51c3d41", "Spectrum +2, French"),
    ("34cd8113bf75b65a4da6eea355f9d46ad635f7e4", "TS2068"),
];

/// A ROM that the user owns. Clones share its bytes.
#[derive(Clone)]
pub struct Rom {
    bytes: Arc<[u8]>,
    checksum: Arc<str>,
    hardware: Hardware,
    pub(crate) landmarks: Option<&'static Landmarks>,
}

/// A file of a size that no ROM of these computers has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongRomSize(usize);

impl fmt::Display for WrongRomSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0x1000 => write!(out, "a ROM of 4K is a ZX80's, which zxrun does not emulate"),
            0x10000 => write!(out, "a ROM of 64K is a Spectrum +2A's or +3's, which zxrun does not emulate"),
            size => write!(
                out,
                "it ends at offset {size}, and a ROM has 8K (ZX81), 16K (Spectrum), 24K (TS2068) or 32K (Spectrum 128)"
            ),
        }
    }
}

impl std::error::Error for WrongRomSize {}

impl fmt::Debug for Rom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Rom({})", self.checksum)
    }
}

impl Rom {
    pub const MAX_SIZE: usize = 0x8000;

    /// The size tells which computer a ROM is for. Where that has two ROMs, the file holds one after the other.
    pub fn new(bytes: &[u8]) -> Result<Rom, WrongRomSize> {
        let hardware = match bytes.len() {
            0x2000 => Hardware::Zx81,
            0x4000 => Hardware::Spectrum48,
            0x6000 => Hardware::Ts2068,
            0x8000 => Hardware::Spectrum128,
            size => return Err(WrongRomSize(size)),
        };
        let landmarks = Landmarks::of(hardware);
        let mut fingerprint = Sha1::new();
        for (rom, hooks) in bytes.chunks(2 * CHUNK).zip(landmarks.hooks) {
            for &(address, _) in hooks.iter().filter(|(_, hook)| hook.is_in_fingerprint()) {
                fingerprint.update(&rom[address.into()..][..WINDOW]);
            }
        }
        let landmarks = (fingerprint.digest().to_string() == landmarks.fingerprint).then_some(landmarks);
        Ok(Rom { bytes: bytes.into(), checksum: Sha1::from(bytes).digest().to_string().into(), hardware, landmarks })
    }

    /// Its SHA-1, in hexadecimal.
    pub fn checksum(&self) -> &str {
        &self.checksum
    }

    /// Which ROM it is, if the checksum is known.
    pub fn name(&self) -> Option<&'static str> {
        NAMES.get(self.rank()).map(|&(_, name)| name)
    }

    /// Of two ROMs for one computer, the more usual has the lower rank.
    pub fn rank(&self) -> usize {
        NAMES.iter().position(|(checksum, _)| *checksum == self.checksum()).unwrap_or(NAMES.len())
    }

    /// The computer that it is for. A ZX81's serves the TS1000 too.
    pub fn hardware(&self) -> Hardware {
        self.hardware
    }

    pub fn check_fit(&self, hardware: Hardware) -> Result<(), WrongRom> {
        let fits = hardware == self.hardware || (hardware.is_zx81() && self.hardware.is_zx81());
        if fits { Ok(()) } else { Err(WrongRom { made_for: self.hardware, put_in: hardware }) }
    }

    /// Whether zxrun can see its statements and reports, and answer its INPUT.
    pub fn is_monitored(&self) -> bool {
        self.landmarks.is_some()
    }

    pub(crate) fn plug_into(&self, board: &mut Board) {
        for (number, page) in (0..).zip(self.bytes.as_chunks().0) {
            board.fill_page(Page::Rom(number), page);
        }
    }
}

#[cfg(test)]
mod tests {
    use zx_board::signal::Recording;
    use zx_model::Family;

    use super::*;
    use crate::{Key, Limit, Machine, Report, Site, Stop};

    /// A ROM of our own, which has the original's landmarks and nothing else of it. It loads two bytes to 40000. Then
    /// each statement is a line that reads the keys as INKEY$ does, until there is one.
    fn monitored() -> Machine {
        monitored_with(&[])
    }

    fn monitored_with(patches: &[(usize, &[u8])]) -> Machine {
        let mut bytes = vec![0; 0x4000];
        let mut put = |at: usize, code: &[u8]| bytes[at..][..code.len()].copy_from_slice(code);
        // LD SP; LD IX; LD DE; LD A,FF; SCF; CALL LD-BYTES; LD (FLAGS),FF; JP to the statement.
        put(
            0,
            &[
                0x31, 0, 0x80, 0xDD, 0x21, 0x40, 0x9C, 0x11, 2, 0, 0x3E, 0xFF, 0x37, 0xCD, 0x56, 5, 0x3E, 0xFF, 0x32,
                0x3B, 0x5C, 0xC3, 0x3D, 0x1B,
            ],
        );
        put(0x053F, &[0xC9]);
        // INC (PPC); JP to INKEY$.
        put(0x1B3D, &[0x21, 0x45, 0x5C, 0x34, 0xC3, 0x46, 0x26]);
        // CALL KEY-SCAN; JP C to the statement; JP to the report.
        put(0x2646, &[0xCD, 0x8E, 2, 0xDA, 0x3D, 0x1B, 0xC3, 0x62, 0x13]);
        // XOR A; IN A,(FE); RRA; RET.
        put(0x028E, &[0xAF, 0xDB, 0xFE, 0x1F, 0xC9]);
        for (at, code) in patches {
            put(*at, code);
        }
        let rom = Rom { landmarks: Some(Landmarks::of(Hardware::Spectrum48)), ..Rom::new(&bytes).unwrap() };
        let board = Board::new(Family::Spectrum.into());
        Machine::resume(board, Some(&rom)).unwrap()
    }

    #[test]
    fn the_monitor_loads_counts_steps_stops_and_gives_a_scripts_keys() {
        let mut machine = monitored();
        machine.script(&[Key::Char('a')]);
        assert_eq!(machine.run(Limit::NONE), Stop::Tape);
        machine.deck_mut().extend([Recording::of_spectrum([0xFF, 6, 7, 0xFE].into(), 0).into()]);
        assert_eq!(
            (machine.run(Limit { steps: 3, ..Limit::NONE }), machine.is_between_statements()),
            (Stop::Steps, true)
        );
        assert_eq!(machine.memory()[40000..40002], [6, 7]);

        machine.set_breakpoints(&[Site { line: 9, statement: 0 }], 0);
        assert_eq!((machine.run(Limit::NONE), machine.steps()), (Stop::Breakpoint, 9));
        machine.set_breakpoints(&[], 0);
        assert_eq!(
            machine.run(Limit::NONE),
            Stop::Report(Report::new(crate::report::Error::NEXT_WITHOUT_FOR, false, 21, 0))
        );
    }

    #[test]
    fn a_statement_can_be_stopped_at_after_a_pause() {
        // LD (FLAGS),FF; and then each statement is LD BC,1; CALL PAUSE, which returns.
        let start: &[u8] = &[0x31, 0, 0x80, 0x3E, 0xFF, 0x32, 0x3B, 0x5C, 0xC3, 0x3D, 0x1B];
        let statement: &[u8] = &[1, 1, 0, 0xCD, 0x3D, 0x1F, 0xC3, 0x3D, 0x1B];
        let mut machine = monitored_with(&[(0, start), (0x1B3D, statement), (0x1F3D, &[0xC9])]);
        machine.script(&[]);
        assert_eq!(machine.run(Limit { steps: 1, ..Limit::NONE }), Stop::Steps);
        assert!(machine.is_between_statements());
    }

    /// The memory of a machine with no ROM, under an editor that has no room for any line: like the original, it moves
    /// its cursor to the line all the same.
    fn with_full_editor() -> Machine {
        // RES 5,(IY+1); LD HL,(S TOP); LD (E PPC),HL; and back to the wait for a key.
        let editor: &[u8] = &[0xFD, 0xCB, 1, 0xAE, 0x2A, 0x6C, 0x5C, 0x22, 0x49, 0x5C, 0xC3, 0xAF, 0x10];
        let rom = monitored_with(&[(0x10AF, editor)]).rom().unwrap().clone();
        let mut board = Machine::new(Family::Spectrum).board().clone();
        let error_address = u16::from_le_bytes([board.read(23613), board.read(23614)]);
        board.memory.write(error_address, &[0x7F, 0x10]);
        board.cpu.pc = 0x10AF;
        board.cpu.set(zx_z80::Pair::IY, 23610);
        Machine::resume(board, Some(&rom)).unwrap()
    }

    #[test]
    fn a_line_that_the_editor_has_not_stored_is_never_dropped() {
        const REM: u8 = 0xEA;
        let mut machine = with_full_editor();
        machine.enter_line(10, &[REM; 30_000]).unwrap_err();
        machine.enter_line(20, &[REM]).unwrap();
        assert_eq!(machine.program(), [0, 20, 2, 0, REM, 13]);
    }

    #[test]
    fn a_typed_command_leaves_the_keys_giving_letters() {
        let mut machine = with_full_editor();
        machine.start();
        assert_eq!(machine.memory()[23611] & 0x0C, 0x0C);
    }

    #[test]
    fn other_bytes_are_not_monitored() {
        let rom = Rom::new(&[0; 0x2000]).unwrap();
        assert_eq!(
            (rom.is_monitored(), rom.name(), rom.checksum()),
            (false, None, "0631457264ff7f8d5fb1edc2c0211992a67c73e6")
        );
    }
}
