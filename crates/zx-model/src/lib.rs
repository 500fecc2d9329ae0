//! The computers that zxrun emulates.
//!
//! A [`Computer`] is one [`Hardware`] with its memory and add-ons. Each hardware has a [`Spec`], which is its table of
//! timings and ports, and belongs to a [`Family`], which decides its dialect of BASIC.

mod computer;
mod family;
mod hardware;
mod spec;

pub use computer::{Computer, ImpossibleComputer, SoundBox};
pub use family::Family;
pub use hardware::Hardware;
pub use spec::{Joystick, Paging, SoundPorts, Spec};
