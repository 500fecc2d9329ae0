//! Times this processor beside rustzx's, on the same code: `cargo run --release -p zx-z80 --example race`.

#[path = "../tests/peer/mod.rs"]
mod peer;

use std::time::Instant;

use peer::Ram;

const T_STATES: u64 = 1_000_000_000;
/// For ever: copy a block, then rotate and sum it through IX and a subroutine.
const CODE: [u8; 40] = [
    0x21, 0x00, 0x40, 0x11, 0x00, 0x50, 0x01, 0x40, 0x00, 0xED, 0xB0, 0xDD, 0x21, 0x00, 0x40, 0xDD, 0x7E, 0x01, 0xCD,
    0x1C, 0x00, 0xDD, 0x23, 0x10, 0xF6, 0xC3, 0x00, 0x00, 0xC5, 0xCB, 0x07, 0x86, 0x77, 0xA9, 0x4F, 0x2C, 0x13, 0xB3,
    0xC1, 0xC9,
];

fn main() {
    let mut memory = Ram::default();
    memory.bytes[..CODE.len()].copy_from_slice(&CODE);
    let race = |name: &str, step: &mut dyn FnMut(&mut Ram)| {
        let (mut memory, start) = (memory.clone(), Instant::now());
        while memory.t_states < T_STATES {
            step(&mut memory);
        }
        println!("{name}: {:.0} million T-states a second", T_STATES as f64 / 1e6 / start.elapsed().as_secs_f64());
    };
    let (mut ours, mut theirs) = (zx_z80::Cpu::default(), rustzx_z80::Z80::default());
    race("zx-z80", &mut |memory| (0..1000).for_each(|_| memory.t_states += u64::from(ours.step(memory))));
    race("rustzx-z80", &mut |memory| (0..1000).for_each(|_| theirs.emulate(memory)));
}
