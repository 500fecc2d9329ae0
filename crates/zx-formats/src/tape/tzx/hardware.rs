//! The computer that a .tzx declares: in its hardware block, and in a note for whatever that has no number for.

use zx_model::{Computer, Hardware};

use super::parse::{Content, Entry, HARDWARE, TEXT};

// Kinds of hardware, and their members.
const COMPUTERS: u8 = 0;
const SPECTRUM_16: u8 = 0x00;
const SPECTRUM_48: u8 = 0x01;
const ISSUE_1: u8 = 0x02;
/// Sinclair's, the grey +2, the +2A or +3, the Pentagon and the Spanish one.
const SPECTRUM_128: [u8; 5] = [0x03, 0x04, 0x05, 0x08, 0x0E];
const TS2068: u8 = 0x07;
/// Later versions of the format give this number to the ZX80, which cannot load a ZX81's tape.
const ZX81_1K: u8 = 0x0C;
const ZX81: u8 = 0x0D;
const TS1500: u8 = 0x2A;
const SOUND_DEVICES: u8 = 3;
const CLASSIC_AY: u8 = 0;

// What the tape does on each. 2 is that it runs, and uses nothing special.
const RUNS: u8 = 0;
const USES: u8 = 1;
const FAILS: u8 = 3;

/// Each is a kind, a member and what the tape does.
struct Claims(Vec<[u8; 3]>);

impl Claims {
    fn verdicts(&self, members: &[u8]) -> impl Iterator<Item = u8> {
        self.0.iter().filter(|[kind, id, _]| *kind == COMPUTERS && members.contains(id)).map(|claim| claim[2])
    }

    fn runs(&self, members: &[u8]) -> bool {
        self.verdicts(members).any(|verdict| verdict < FAILS)
    }

    fn uses(&self, members: &[u8]) -> bool {
        self.verdicts(members).any(|verdict| verdict == USES)
    }

    fn fails(&self, member: u8) -> bool {
        self.verdicts(&[member]).any(|verdict| verdict == FAILS)
    }

    /// One whose features the tape uses, else the most usual one that it runs on, else one that is not ruled out.
    fn spectrum(&self) -> Option<Computer> {
        let [usual, large, timex] = [Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068].map(Computer::from);
        let may_be_large = !self.fails(SPECTRUM_128[0]) || self.runs(&SPECTRUM_128[1..2]);
        let uses_sound_chip = self.0.contains(&[SOUND_DEVICES, CLASSIC_AY, USES]);
        let choices = [
            (self.uses(&SPECTRUM_128) && may_be_large, large),
            (self.uses(&[TS2068]), timex),
            (uses_sound_chip && may_be_large, large),
            (self.runs(&[SPECTRUM_48]), usual),
            (self.runs(&[SPECTRUM_16]), Computer { ram: 16, ..usual }),
            (self.runs(&[ISSUE_1]), Computer { is_issue_2: true, ..usual }),
            (self.runs(&SPECTRUM_128) && may_be_large, large),
            (self.runs(&[TS2068]), timex),
            (self.fails(SPECTRUM_48) && may_be_large, large),
            (!self.fails(SPECTRUM_48) && !may_be_large, usual),
        ];
        choices.into_iter().find_map(|(is_so, computer)| is_so.then_some(computer))
    }

    /// To say that it is for a ZX81 says nothing of its memory.
    fn zx81(&self) -> Option<Computer> {
        let choices = [
            (self.runs(&[ZX81_1K]) && self.fails(ZX81), Computer { ram: 1, ..Hardware::Zx81.into() }),
            (self.runs(&[TS1500]) && !self.runs(&[ZX81]), Computer::for_tape(Hardware::Ts1000)),
        ];
        choices.into_iter().find_map(|(is_so, computer)| is_so.then_some(computer))
    }

    fn computer(&self, is_zx81: bool) -> Option<Computer> {
        if is_zx81 { self.zx81() } else { self.spectrum() }
    }
}

pub fn read(entries: &[Entry], is_zx81: bool) -> Option<Computer> {
    let mut claims = Vec::new();
    for entry in entries {
        match entry.content {
            Content::Text(text) if let Some(computer) = Computer::from_note(text) => return Some(computer),
            Content::Hardware(own) => claims.extend(own),
            _ => {}
        }
    }
    Claims(claims).computer(is_zx81)
}

/// `overrides` is whether the file has another declaration, which the note must outweigh.
pub fn write(file: &mut Vec<u8>, computer: Computer, overrides: bool) {
    let (member, verdict) = match computer.hardware {
        Hardware::Zx81 | Hardware::Ts1000 => (ZX81, RUNS),
        Hardware::Spectrum128 => (SPECTRUM_128[0], USES),
        Hardware::Ts2068 => (TS2068, USES),
        Hardware::Spectrum48 => (if computer.ram == 16 { SPECTRUM_16 } else { SPECTRUM_48 }, RUNS),
    };
    let claim = [COMPUTERS, member, verdict];
    file.extend([HARDWARE, 1]);
    file.extend(claim);
    if overrides || Claims(vec![claim]).computer(computer.hardware.is_zx81()) != Some(computer) {
        let note = computer.to_note();
        file.extend([TEXT, note.len() as u8]);
        file.extend(note.bytes());
    }
}
