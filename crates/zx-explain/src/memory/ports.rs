//! What answers at each port.

use zx_model::Family;

/// From address line 8 up, and each from bit 0 up.
const HALF_ROWS: [[&str; 5]; 8] = [
    ["CAPS SHIFT", "z", "x", "c", "v"],
    ["a", "s", "d", "f", "g"],
    ["q", "w", "e", "r", "t"],
    ["1", "2", "3", "4", "5"],
    ["0", "9", "8", "7", "6"],
    ["p", "o", "i", "u", "y"],
    ["ENTER", "l", "k", "j", "h"],
    ["SPACE", "SYMBOL SHIFT", "m", "n", "b"],
];

/// The keys that a port reads, if it reads one half-row of the keyboard.
pub fn half_row(port: u16) -> Option<[&'static str; 5]> {
    let [low, high] = port.to_le_bytes();
    (low == 0xFE && high.count_zeros() == 1).then(|| HALF_ROWS[high.trailing_ones() as usize])
}

pub fn describe(family: Family, port: u16, is_read: bool) -> Option<String> {
    if let Some(keys) = half_row(port).filter(|_| is_read) {
        return Some(format!("The keys {}", keys.join(", ")));
    }
    let is_timex = family == Family::Ts2068;
    let meaning = match (port, port.to_le_bytes()[0], is_read) {
        (_, 0xFE, true) => "The keyboard, and the tape's input",
        (_, 0xFE, false) => "The border, the speaker and the tape's output",
        (_, 0xFB, _) => "The printer",
        (_, 0xF4, _) if is_timex => "The choice of memory banks",
        (_, 0xF5, _) if is_timex => "The choice of the sound chip's register",
        (_, 0xF6, _) if is_timex => "The sound chip's register, or the joysticks",
        (_, 0xFF, _) if is_timex => "The display's mode",
        (32765, _, false) => "The 128's paging of memory",
        (65533, _, false) => "The choice of the sound chip's register",
        (65533, _, true) | (49149, _, false) => "The sound chip's register",
        (64223, _, true) => "A Kempston mouse's buttons",
        (64479, _, true) => "A Kempston mouse's x",
        (65503, _, true) => "A Kempston mouse's y",
        (48955, _, false) => "The choice of a register, if ULAplus is fitted",
        (65339, _, _) => "The palette or the mode, if ULAplus is fitted",
        (31, _, true) => "A Kempston joystick",
        (127, _, true) => "A Fuller Box's joystick",
        (63, _, false) => "The choice of a register, if a Fuller Box is fitted",
        (95, _, false) => "The sound chip's register, if a Fuller Box is fitted",
        _ => return None,
    };
    Some(meaning.to_owned())
}
