//! Which addresses the processor has written in some stretch of time, so that a search can pass over that stretch.

const WRITTEN: u8 = 1;
const CHANGED: u8 = 2;

/// Two bits for each address.
#[derive(Clone)]
pub struct Marks {
    bits: [u8; 0x4000],
    /// Firmware has stood in for a routine of the ROM, which leaves no marks.
    pub has_service_run: bool,
}

impl Default for Marks {
    fn default() -> Marks {
        Marks { bits: [0; 0x4000], has_service_run: false }
    }
}

impl Marks {
    #[inline(always)]
    pub fn note(&mut self, address: u16, is_change: bool) {
        self.bits[usize::from(address / 4)] |= (WRITTEN | (u8::from(is_change) * CHANGED)) << (address % 4 * 2);
    }

    fn has(&self, address: u16, mark: u8) -> bool {
        self.bits[usize::from(address / 4)] >> (address % 4 * 2) & mark != 0
    }

    pub fn is_written(&self, address: u16) -> bool {
        self.has(address, WRITTEN)
    }

    pub fn is_changed(&self, address: u16) -> bool {
        self.has(address, CHANGED)
    }

    pub fn add(&mut self, other: &Marks) {
        for (own, other) in self.bits.iter_mut().zip(&other.bits) {
            *own |= other;
        }
        self.has_service_run |= other.has_service_run;
    }
}
