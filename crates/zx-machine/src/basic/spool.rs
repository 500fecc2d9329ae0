//! What printing leaves for the processor and the caches, so that it needs neither of them.

/// Output that waits for a routine which the program has put in a channel.
#[derive(Clone, Copy)]
pub enum Spooled {
    /// `is_plain` is the TS2068's choice between keyword and character.
    Code { channel: u16, code: u8, is_plain: bool },
    /// A change to the flag that leaves out a keyword's leading space.
    OmitSpace(bool),
}

#[derive(Clone, Default)]
pub struct Spool {
    output: Vec<Spooled>,
    /// Addresses beyond the screen that have been printed on, and what they held.
    stray_writes: Vec<(u16, u8)>,
}

impl Spool {
    #[inline]
    pub fn is_pending(&self) -> bool {
        self.output.len() | self.stray_writes.len() != 0
    }

    /// Whether output must join the queue to keep its order.
    #[inline]
    pub fn has_output(&self) -> bool {
        !self.output.is_empty()
    }

    pub fn add(&mut self, spooled: Spooled) {
        self.output.push(spooled);
    }

    #[cold]
    pub fn note_stray_write(&mut self, address: u16, old: u8) {
        self.stray_writes.push((address, old));
    }

    pub fn take_output(&mut self) -> Vec<Spooled> {
        std::mem::take(&mut self.output)
    }

    pub fn take_stray_writes(&mut self) -> Vec<(u16, u8)> {
        std::mem::take(&mut self.stray_writes)
    }
}
