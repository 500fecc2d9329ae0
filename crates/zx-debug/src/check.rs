//! Sums of a machine, by which a replay knows that it keeps to its recording.

use crc32fast::Hasher;
use zx_board::Page;
use zx_machine::Machine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    /// The CRC-32 of the screen's cells, each as its rows and its attribute.
    pub screen: u32,
    /// That of the eight banks of RAM, of which a computer may use only some.
    pub memory: u32,
}

impl Check {
    pub fn of(machine: &Machine) -> Check {
        let [mut screen, mut memory] = [Hasher::new(), Hasher::new()];
        for cell in machine.display().cells() {
            screen.update(&cell.rows);
            screen.update(&[cell.attribute]);
        }
        for page in 0..16 {
            memory.update(machine.board().page_bytes(Page::Ram(page)));
        }
        Check { screen: screen.finalize(), memory: memory.finalize() }
    }
}
