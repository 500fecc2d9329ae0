//! The ZX Printer and Timex's 2040, as a program sees them that drives the stylus itself.

use serde::{Deserialize, Serialize};

use crate::paper::Paper;

/// The low byte of its port.
const PORT: u8 = 0xFB;

// What the port reads. Bit 6 is low, which says that there is a printer.
const AT_REST: u8 = 0x3E;
const READY_FOR_DOT: u8 = 0x01;
const AT_LEFT_EDGE: u8 = 0x80;

// What it is sent.
const MOTOR_OFF: u8 = 0x04;
const STYLUS: u8 = 0x80;

/// It keeps no time: the stylus is at the next dot whenever the program looks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Printer {
    is_running: bool,
    /// Only what is sent after a look is a dot. Anything else is for the motor.
    has_been_polled: bool,
    column: u8,
    row: [u8; 32],
    /// Rows of dots that do not yet make a line.
    rows: Vec<[u8; 32]>,
}

impl Printer {
    /// Its status, if the port is its own.
    pub fn read(&self, port: u16) -> Option<u8> {
        (port as u8 == PORT).then_some(match (self.is_running, self.column) {
            (false, _) => AT_REST,
            (true, 0) => AT_REST | READY_FOR_DOT | AT_LEFT_EDGE,
            (true, _) => AT_REST | READY_FOR_DOT,
        })
    }

    /// The processor has read a port.
    pub fn poll(&mut self, port: u16) {
        if port as u8 == PORT {
            self.has_been_polled = self.is_running;
        }
    }

    /// Tells whether the port is its own.
    pub fn write(&mut self, port: u16, value: u8, paper: &mut Paper) -> bool {
        if port as u8 != PORT {
            return false;
        }
        self.is_running = value & MOTOR_OFF == 0;
        if std::mem::take(&mut self.has_been_polled) && self.is_running {
            self.row[usize::from(self.column / 8)] |= (value & STYLUS) >> (self.column % 8);
            self.column = self.column.wrapping_add(1);
            if self.column == 0 {
                let row = std::mem::take(&mut self.row);
                self.print_row(row, paper);
            }
        }
        true
    }

    pub fn print_row(&mut self, row: [u8; 32], paper: &mut Paper) {
        self.rows.push(row);
        if let Ok(rows) = <[[u8; 32]; 8]>::try_from(&self.rows[..]) {
            paper.add(std::array::from_fn(|column| rows.map(|row| row[column])));
            self.rows.clear();
        }
    }
}
