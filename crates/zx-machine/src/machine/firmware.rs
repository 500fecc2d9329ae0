//! The two firmwares, and what a host can ask of either.

use crate::basic::control::{Phase, Wait};
use crate::basic::interpreter::Interpreter;
use crate::basic::state::Basic;
use crate::rom::monitor::{Monitor, OnRom, Position};

/// What runs on the board.
#[derive(Clone)]
pub enum Firmware {
    Native(Box<Basic>),
    Rom(Box<Monitor>),
}

/// The firmware, with the board and the shared state that it works on.
pub enum Running<'a> {
    Native(Interpreter<'a>),
    Rom(OnRom<'a>),
}

impl Firmware {
    pub fn native(&self) -> Option<&Basic> {
        match self {
            Firmware::Native(basic) => Some(basic),
            Firmware::Rom(_) => None,
        }
    }

    pub fn monitor(&self) -> Option<&Monitor> {
        match self {
            Firmware::Native(_) => None,
            Firmware::Rom(monitor) => Some(monitor),
        }
    }

    pub fn is_before_statement(&self) -> bool {
        match self {
            Firmware::Native(basic) => basic.control.phase == Phase::Before,
            Firmware::Rom(monitor) => monitor.position == Position::BeforeStatement,
        }
    }

    pub fn is_in_code(&self) -> bool {
        match self {
            Firmware::Native(basic) => basic.control.is_in_code(),
            Firmware::Rom(monitor) => monitor.position == Position::InCode,
        }
    }

    pub fn has_ended(&self) -> bool {
        match self {
            Firmware::Native(basic) => matches!(basic.control.wait, Some(Wait::Ended(_))),
            Firmware::Rom(monitor) => monitor.ending.is_some(),
        }
    }
}
