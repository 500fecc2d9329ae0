//! Which keys steer a game, and how the arrows, a pad and its buttons come to press them.

pub mod controls;
pub mod joystick;
