//! The one value that says which computer a program is for, or a board is.

use std::fmt;

use crate::family::Family;
use crate::hardware::Hardware;

/// What a file's note on its computer begins with.
const NOTE: &str = "zxrun: ";
const ISSUE_2: &str = "issue2";
const LOW_RAM: &str = "low-ram";

/// A make of computer with its memory and add-ons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computer {
    pub hardware: Hardware,
    /// In kilobytes: one of the sizes in the hardware's table.
    pub ram: u8,
    /// An early Spectrum, whose tape input reads high while the MIC bit is set.
    pub is_issue_2: bool,
    /// A ZX81 with RAM from 8K to 16K, for character sets and high resolution.
    pub has_low_ram: bool,
    /// A Spectrum whose ULA has warmed up, and so fetches the picture one T-state later.
    pub has_late_timings: bool,
    pub sound_box: Option<SoundBox>,
}

/// An add-on that gives a Spectrum a sound chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundBox {
    /// It has the chip at the 128's ports.
    Melodik,
    /// It has ports of its own, and a joystick.
    Fuller,
}

impl From<Hardware> for Computer {
    fn from(hardware: Hardware) -> Computer {
        Computer {
            hardware,
            ram: hardware.spec().usual_ram,
            is_issue_2: false,
            has_low_ram: false,
            has_late_timings: false,
            sound_box: None,
        }
    }
}

impl From<Family> for Computer {
    fn from(family: Family) -> Computer {
        family.hardware().into()
    }
}

impl Computer {
    /// The one that a tape gets unless it declares another. A ZX81's may be in high resolution, and so has low RAM.
    pub fn for_tape(hardware: Hardware) -> Computer {
        Computer { has_low_ram: hardware.is_zx81(), ..hardware.into() }
    }

    pub const fn family(self) -> Family {
        self.hardware.family()
    }

    /// With this many kilobytes, if a size is given. The size of a Spectrum's memory decides whether it is a 128.
    pub fn with_ram(self, ram: Option<u8>) -> Computer {
        let Some(ram) = ram else { return self };
        let has_size = |it: &Hardware| it.family() == self.family() && it.spec().ram_sizes.contains(&ram);
        let hardware = [self.hardware].into_iter().chain(Hardware::ALL).find(has_size).unwrap_or(self.hardware);
        Computer { hardware, ram, ..self }
    }

    /// As far as a listing or a tape can declare it. Only a snapshot holds the rest.
    pub fn declarable(self) -> Computer {
        Computer { has_late_timings: false, sound_box: None, ..self }
    }

    /// Refuses a computer that never existed.
    pub fn check(self) -> Result<Computer, ImpossibleComputer> {
        let spec = self.hardware.spec();
        if self.is_issue_2 && !spec.has_spectrum_ula {
            Err(ImpossibleComputer::Issue2(self.family()))
        } else if self.has_low_ram && !self.hardware.is_zx81() {
            Err(ImpossibleComputer::LowRam(self.family()))
        } else if !spec.ram_sizes.contains(&self.ram) {
            Err(ImpossibleComputer::Ram(self.family()))
        } else {
            Ok(self)
        }
    }

    /// One short line of ASCII for a file's comment, such as `zxrun: ts1000 2K`.
    pub fn to_note(self) -> String {
        let mut note = format!("{NOTE}{} {}K", self.hardware.name(), self.ram);
        for (is_fitted, word) in [(self.is_issue_2, ISSUE_2), (self.has_low_ram, LOW_RAM)] {
            if is_fitted {
                note.extend([" ", word]);
            }
        }
        note
    }

    /// Reads such a line, which may be padded with zeros.
    pub fn from_note(note: &[u8]) -> Option<Computer> {
        let text = str::from_utf8(note.split(|&byte| byte == 0).next()?).ok()?;
        let mut words = text.strip_prefix(NOTE)?.split(' ');
        let mut computer = Computer::from(Hardware::named(words.next()?)?);
        computer.ram = words.next()?.strip_suffix('K')?.parse().ok()?;
        for word in words {
            computer.is_issue_2 |= word == ISSUE_2;
            computer.has_low_ram |= word == LOW_RAM;
        }
        computer.check().ok()
    }
}

/// The name in prose, with whatever is unusual about it.
impl fmt::Display for Computer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.hardware)?;
        if self.hardware.is_zx81() {
            write!(out, " with {}K and {}RAM from 8K", self.ram, if self.has_low_ram { "" } else { "no " })?;
        } else if self.ram != self.hardware.spec().usual_ram {
            write!(out, " with {}K", self.ram)?;
        }
        if self.is_issue_2 {
            write!(out, " of issue 2")?;
        }
        Ok(())
    }
}

/// What was asked of a family that never had it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpossibleComputer {
    Issue2(Family),
    LowRam(Family),
    Ram(Family),
}

impl fmt::Display for ImpossibleComputer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Issue2(family) => write!(out, "issue 2 is a kind of Spectrum, and this is a {family}"),
            Self::LowRam(family) => write!(out, "only a ZX81 can have RAM from 8K, and this is a {family}"),
            Self::Ram(family) => {
                let exists = |&ram: &u8| Computer::from(family).with_ram(Some(ram)).check().is_ok();
                let sizes: Vec<String> = (1..=u8::MAX).filter(exists).map(|size| format!("{size}K")).collect();
                write!(out, "the {family} comes with {}", sizes.join(" or "))
            }
        }
    }
}

impl std::error::Error for ImpossibleComputer {}
