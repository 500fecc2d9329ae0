//! The table of instructions, held against pasmo and the processor.

use std::collections::{BTreeMap, BTreeSet};

use zx_asm::{Flow, Instruction, decode};
use zx_z80::{Bus, Cpu, Pair};

use crate::support::{bytes, pasmo};

const ORIGIN: u16 = 0x8000;

fn decoded(code: &[u8]) -> Instruction {
    decode(ORIGIN, |at| code.get(usize::from(at - ORIGIN)).copied().unwrap_or(0))
}

/// Every opcode after every prefix, with its operands.
fn every_opcode() -> impl Iterator<Item = Vec<u8>> {
    let prefixes: [&[u8]; 7] = [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 0x85], &[0xFD, 0xCB, 0x05]];
    prefixes.into_iter().flat_map(|prefix| (0..=255).map(move |opcode| [prefix, &[opcode, 0x12, 0x34]].concat()))
}

#[test]
fn every_instruction_assembles_to_its_first_encoding_here_and_in_pasmo() {
    let mut first_encodings = BTreeMap::new();
    for mut code in every_opcode() {
        let Instruction { text, length, .. } = decoded(&code);
        code.truncate(length.into());
        let again = bytes(&format!(" org {ORIGIN}\n {text}"));
        // Behind a prefix that does nothing, a relative jump is one byte further on.
        assert_eq!(decoded(&again).text, text, "{code:02X?}");
        assert!(again.len() <= code.len(), "{text}");
        first_encodings.insert(text, again);
    }
    let is_lacking = |text: &str| {
        let copies_result = text.contains("),") && !["LD", "OUT", "EX"].iter().any(|start| text.starts_with(start));
        copies_result || ["IN F,(C)", "OUT (C),0"].contains(&text)
    };
    let mut source = format!(" org {ORIGIN}\n");
    for text in first_encodings.keys().filter(|text| !is_lacking(text)) {
        let is_relative = text.starts_with("JR") || text.starts_with("DJNZ");
        source += &format!(" {}\n", if is_relative { text.replace("$80", "$+$") } else { text.clone() });
    }
    assert!(source.lines().count() > 790);
    if let Some(theirs) = pasmo(&source) {
        assert_eq!(bytes(&source), theirs);
    }
}

struct Memory(Vec<u8>);

impl Bus for Memory {
    fn read(&mut self, address: u16) -> u8 {
        self.0.get(usize::from(address.wrapping_sub(ORIGIN))).copied().unwrap_or(0x55)
    }

    fn write(&mut self, _: u16, _: u8) {}

    fn input(&mut self, _: u16) -> u8 {
        0
    }

    fn output(&mut self, _: u16, _: u8) {}
}

#[test]
fn t_states_lengths_and_flow_are_the_processors() {
    // A prefix that another follows is a step of its own only to the disassembler.
    for code in every_opcode().filter(|code| !matches!(code[..], [0xDD | 0xFD, 0xDD | 0xED | 0xFD, ..])) {
        let Instruction { text, length, t_states, flow } = decoded(&code);
        let mut seen = BTreeSet::new();
        for (flags, count) in [(0x00, 0x0001), (0xFF, 0x0100), (0x00, 0x0202)] {
            let mut cpu = Cpu::default();
            cpu.pc = ORIGIN;
            cpu.set(Pair::AF, flags);
            cpu.set(Pair::BC, count);
            seen.insert(cpu.step(&mut Memory(code.clone())) as u8);
            let next = ORIGIN + length;
            let is_foreseen = match flow {
                Flow::Next => cpu.pc == next || t_states.0 != t_states.1 || text == "HALT",
                Flow::Jump(target) => cpu.pc == target,
                Flow::Branch(target) | Flow::Call(target) => cpu.pc == target || cpu.pc == next,
                Flow::Leave => cpu.pc != next,
            };
            assert!(is_foreseen, "{text}");
        }
        assert_eq!(seen, BTreeSet::from([t_states.0, t_states.1]), "{text}");
        assert!(t_states.0 <= t_states.1, "{text}");
    }
}

#[test]
fn instructions_read_as_text() {
    for (code, text) in [
        (&[0x21, 0x00, 0x40][..], "LD HL,$4000"),
        (&[0x10, 0xFE], "DJNZ $8000"),
        (&[0xDD, 0x36, 0xFF, 0x07], "LD (IX-1),$07"),
        (&[0xFD, 0x66, 0x02], "LD H,(IY+2)"),
        (&[0xFD, 0x65], "LD IYH,IYL"),
        (&[0xDD, 0xCB, 0x01, 0xC4], "SET 0,(IX+1),H"),
        (&[0xED, 0x7B, 0x3D, 0x5C], "LD SP,($5C3D)"),
        (&[0xED, 0xBB], "OTDR"),
        (&[0xED, 0x70], "IN F,(C)"),
        (&[0xDD, 0xEB], "EX DE,HL"),
        (&[0xFF], "RST $38"),
    ] {
        let instruction = decoded(code);
        assert_eq!((&instruction.text[..], instruction.length), (text, code.len() as u16));
    }
}
