//! The switches that a person works.

/// The joystick's switches, as bits of [`Keys::joystick`]. They are in the order of a Kempston interface.
pub mod joystick {
    pub const RIGHT: u8 = 1;
    pub const LEFT: u8 = 2;
    pub const DOWN: u8 = 4;
    pub const UP: u8 = 8;
    pub const FIRE: u8 = 16;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    /// The keys that are down: bit 5r+b is column b of half-row r.
    pub matrix: u64,
    pub joystick: u8,
}

impl Keys {
    /// A 1 for each column that has a key down in any of the half-rows that `rows` has a 1 for.
    #[inline]
    pub fn columns(self, rows: u8) -> u8 {
        let chosen = (0..8).filter(|row| rows >> row & 1 != 0);
        chosen.fold(0, |columns, row| columns | (self.matrix >> (5 * row)) as u8 & 0x1F)
    }
}
