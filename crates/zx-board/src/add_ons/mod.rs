//! What is plugged into a computer, or built into only some. Each decodes its own ports.

pub mod joystick;
pub mod printer;
pub mod sound_chip;
