//! What printing leaves for the processor and the caches, so that it needs neither of them.

/// Output that waits for a routine which the program has put in a channel.
#[derive(Clone, Copy)]
pub enum Spooled {
    /// `is_plain` is the TS2068's choice between keyword and character.
    Code { channel: u16, code: u8, is_plain: bool },
    /// A change to the flag that leaves out a keyword's leading space.
    OmitSpace(bool),
}

/// What printing has done outside the screen and the font.
#[derive(Clone, Copy)]
pub enum Stray {
    /// It has written over the byte `old`, beyond the screen.
    Write { address: u16, old: u8 },
    /// It has taken a glyph from here, in the ROM's range.
    Read(u16),
}

#[derive(Clone, Default)]
pub struct Spool {
    pub output: Vec<Spooled>,
    pub strays: Vec<Stray>,
}

impl Spool {
    #[inline]
    pub fn is_pending(&self) -> bool {
        self.output.len() | self.strays.len() != 0
    }

    /// Whether output must join the queue to keep its order.
    #[inline]
    pub fn has_output(&self) -> bool {
        !self.output.is_empty()
    }

    #[cold]
    pub fn note_stray(&mut self, stray: Stray) {
        self.strays.push(stray);
    }
}
