//! A BASIC program in its stored form.

use std::sync::Arc;

use zx_listing::Listing;

use crate::block::Header;

/// Lines and variables as the machine stores them, or as much of them as a damaged tape has.
#[derive(Clone, Debug, Default)]
pub struct Basic {
    /// Its name on the tape, or else that of its file.
    pub name: String,
    /// The name that a listing's `#name` gives it, in the machine's codes.
    pub name_codes: Option<Vec<u8>>,
    pub lines: Vec<u8>,
    /// These have no end marker.
    pub variables: Vec<u8>,
    /// The line at which it starts itself.
    pub auto_start: Option<u16>,
    /// The text after a listing's `#speed`.
    pub speed: Option<String>,
    /// The text after its `#controls`.
    pub controls: Option<String>,
    /// The text that it was read from, with that text's labels, places and faults.
    pub listing: Option<Arc<Listing>>,
}

impl Basic {
    /// What a listing stores, without its text.
    pub fn of_listing(listing: &Listing) -> Basic {
        Basic {
            lines: listing.program(),
            variables: listing.variables.clone(),
            auto_start: listing.auto_start,
            speed: listing.speed.clone(),
            controls: listing.controls.clone(),
            ..Basic::default()
        }
    }

    /// The program that a Spectrum's header announces.
    pub(crate) fn of_file(name: String, header: Header, data: &[u8]) -> Basic {
        let (lines, variables) = data.split_at(data.len().min(header.parameter2.into()));
        // LOAD starts the program only if the line's top two bits are clear.
        let auto_start = Some(header.parameter1).filter(|&line| line < 0x4000);
        Basic { name, lines: lines.to_vec(), variables: variables.to_vec(), auto_start, ..Basic::default() }
    }

    /// Whether on a ZX81 it would pass the 16K that the ROM finds by itself.
    pub fn passes_16k(&self) -> bool {
        /// The system variables, a full display file and the stack.
        const OVERHEAD: usize = 125 + 793 + 5;
        self.lines.len() + self.variables.len() + OVERHEAD > 16 * 1024
    }
}
