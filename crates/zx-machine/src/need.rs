//! What a program needs that the machine lacks.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// A part of the ROM for which nothing stands in.
    Routine,
    /// The rest of a routine that the ROM was half way through when a snapshot was taken.
    HalfDone,
    /// The ROM's code, which the program has copied and is running.
    CopiedCode,
    /// The ROM's bytes. The program has read them and then gone wrong, perhaps for that reason.
    Bytes,
    /// A byte of the ROM for which BASIC has asked. It gets a stand-in only with the user's consent.
    AskedByte,
    /// The way in which the ROM calls a routine that the program has put in a channel, for its input.
    InputRoutine,
    /// The program has done this, after which the original runs its ROM's code astray.
    Crash(&'static str),
    /// The ROM's bytes as patterns of pixels, on a ZX81.
    PseudoHiRes,
    /// The ROM's very instructions, which a recording of the input has counted.
    RecordedCode,
    /// A byte of the ROM that was read while such a recording was made.
    RecordedByte,
    /// Hardware with a ROM of its own, by name.
    AddOn(&'static str),
}

/// What is lacking, and where the program asked for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    pub lack: Lack,
    /// The address that was called or read.
    pub address: u16,
    /// The instruction or the statement that did so.
    pub caller: u16,
}

impl Need {
    /// Whether the computer's own ROM would meet it.
    pub fn is_met_by_rom(&self) -> bool {
        !matches!(self.lack, Lack::AddOn(_))
    }
}

impl fmt::Display for Need {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [address, caller] = [self.address, self.caller].map(|at| format!("${at:04X} ({at})"));
        match self.lack {
            Lack::Routine => write!(out, "needs a ROM: cannot run the machine code at {address}, called from {caller}"),
            Lack::HalfDone => {
                write!(out, "needs a ROM: the snapshot was taken half way through the ROM's routine at {address}")
            }
            Lack::CopiedCode => write!(out, "needs a ROM: at {caller} it runs a copy of the ROM's code from {address}"),
            Lack::Bytes => write!(out, "may need a ROM: from {caller} it read the ROM's own bytes at {address}"),
            Lack::AskedByte => write!(out, "needs a ROM: its BASIC reads the ROM's own byte at {address}"),
            Lack::InputRoutine => write!(out, "needs a ROM: it reads a channel through the routine at {address}"),
            Lack::Crash(cause) => write!(out, "needs a ROM to go further: it {cause}, which sends the original astray"),
            Lack::PseudoHiRes => {
                write!(
                    out,
                    "needs a ROM: its pseudo high resolution takes pixels from the ROM's own bytes at {address}"
                )
            }
            Lack::RecordedCode => {
                write!(out, "needs a ROM: from {caller} its recording enters the ROM's own code at {address}")
            }
            Lack::RecordedByte => {
                write!(out, "needs a ROM: from {caller} its recording reads the ROM's own byte at {address}")
            }
            Lack::AddOn(name) => write!(out, "needs {name}, which zxrun does not emulate: {caller} calls {address}"),
        }
    }
}
