//! Which keys steer a game, and how the arrows, a pad and its buttons come to press them.
//!
//! A [`survey`] holds each key in turn on a copy of the machine, and compares its [`scene`]s with those of a copy that
//! is left alone. That gives the [`effects`] of the keys, which add up to the [`evidence`] from which [`choice`] picks
//! the five. [`knowledge`] keeps those steady, [`finder`] says when to survey again, and [`mapping`] decides what is pressed.

mod choice;
pub mod controls;
mod effects;
mod evidence;
pub mod finder;
pub mod joystick;
mod knowledge;
pub mod layout;
mod listed;
pub mod mapping;
mod names;
mod scene;
mod survey;
#[cfg(test)]
mod tests;
