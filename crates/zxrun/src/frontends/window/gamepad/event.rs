//! What a gamepad does, on any system.

use zx_session::Control;

/// It tells the pads that are plugged in apart.
pub type PadId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    StickX,
    StickY,
    /// Some directional pads are two axes, and others four buttons.
    HatX,
    HatY,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    /// With its name.
    Plugged(String),
    Unplugged,
    Button(Control, bool),
    StartPressed,
    /// From -1 at the left or the top, to 1.
    Moved(Axis, f32),
}
