//! Times a game of machine code with history and without, and then `who` after ten minutes of it:
//! `cargo run --release -p zx-debug --example who`.

use std::time::Instant;

use zx_board::probe::{AccessKind, Watch};
use zx_debug::{Debugger, Subject};
use zx_machine::{Limit, Machine};
use zx_model::Family;

const FRAMES: u64 = 30_000;
const START: u16 = 0x8000;
const LIVES: u16 = 0x9000;

/// Sets the lives, and draws one cell in a buffer. Then it never rests: it calls a routine to count in the next byte,
/// and copies the buffer to the screen.
const GAME: [u8; 30] = [
    0x3E, 0x03, 0x32, 0x00, 0x90, 0x32, 0x00, 0xA0, // LD A,3; LD (lives),A; LD (buffer),A
    0xCD, 0x19, 0x80, 0x21, 0x00, 0xA0, 0x11, 0x00, 0x40, // CALL count; LD HL,buffer; LD DE,screen
    0x01, 0x00, 0x1B, 0xED, 0xB0, 0x18, 0xF0, 0x00, // LD BC,6912; LDIR; JR to the CALL
    0x21, 0x01, 0x90, 0x34, 0xC9, // count: LD HL,lives+1; INC (HL); RET
];

fn game() -> Result<Machine, Box<dyn std::error::Error>> {
    let mut machine = Machine::new(Family::Spectrum);
    machine.script(&[]);
    for line in zx_listing::read(format!("10 RANDOMIZE USR {START}").as_bytes(), Some(Family::Spectrum))?.lines {
        machine.enter_line(line.number, &line.tokens)?;
    }
    for (address, byte) in (START..).zip(GAME) {
        machine.poke(address, byte);
    }
    machine.start();
    Ok(machine)
}

/// A frame at a time, as a window runs it.
fn play(name: &str, mut debugger: Debugger) -> Debugger {
    let start = Instant::now();
    for frame in 1..=FRAMES {
        debugger.run(Limit { time: frame * debugger.machine().frame(), ..Limit::NONE });
    }
    println!("ten minutes {name}: {:.2?}", start.elapsed());
    debugger
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    play("with no history", Debugger::with_no_history(game()?));
    let debugger = play("with history", Debugger::new(game()?));
    let byte = |address: u16| Subject::Access(Watch::of_byte(AccessKind::Write, address.into()));
    let subjects = [
        ("a byte that was written at the start", byte(LIVES)),
        ("a byte that has just been written", byte(LIVES + 1)),
        ("a byte that was never written", byte(LIVES + 2)),
        ("a cell that was drawn at the start, and copied ever since", Subject::Cell { row: 0, column: 0 }),
    ];
    for (name, subject) in subjects {
        let start = Instant::now();
        let author = debugger.author(&subject, &|| false).and_then(|author| author.access?.by);
        println!("who, of {name}: {:.2?}, {}", start.elapsed(), author.map_or("nothing".into(), |at| at.to_string()));
    }
    Ok(())
}
