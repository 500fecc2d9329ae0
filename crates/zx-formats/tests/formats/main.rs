//! Tests through the public interface, on files that are built here byte by byte.

mod archive;
mod damage;
mod parts;
mod snapshots;
mod sound;
mod tapes;
mod tzx;

use rand::Rng;
use rand::rngs::StdRng;
use zx_formats::{Format, Program};
use zx_model::Family;

const SPECTRUM_LINE: &[u8] = &[0, 10, 2, 0, 0xFB, 0x0D];
const ZX81_LINE: &[u8] = &[0, 10, 2, 0, 0xFB, 0x76];

trait Convert {
    fn to(&self, format: Format) -> Vec<u8>;
}

impl Convert for Program {
    fn to(&self, format: Format) -> Vec<u8> {
        zx_formats::write(self, format).unwrap().bytes
    }
}

fn refusal(program: &Program, format: Format) -> String {
    zx_formats::write(program, format).err().expect("a refusal").to_string()
}

/// The format of a file that has no name.
fn identify(file: &[u8]) -> Format {
    zx_formats::identify("", file)
}

fn read(file: &[u8], format: Format) -> Program {
    zx_formats::read_as(file, format).unwrap()
}

fn open(file: &[u8]) -> Program {
    read(file, identify(file))
}

/// The lines, variables and auto-start of each BASIC program.
fn basics(tape: &Program) -> Vec<(&[u8], &[u8], Option<u16>)> {
    tape.basics().map(|(_, basic)| (&basic.lines[..], &basic.variables[..], basic.auto_start)).collect()
}

fn problems(tape: &Program) -> Vec<String> {
    tape.problems.iter().map(ToString::to_string).collect()
}

fn contents(tape: &Program) -> Vec<&[u8]> {
    tape.blocks().map(|block| block.bytes).collect()
}

fn framed(flag: u8, data: &[u8]) -> Vec<u8> {
    [&[flag], data, &[data.iter().fold(flag, |sum, byte| sum ^ byte)]].concat()
}

fn tap(blocks: &[&[u8]]) -> Vec<u8> {
    blocks.iter().flat_map(|block| [&(block.len() as u16).to_le_bytes()[..], block].concat()).collect()
}

fn sample() -> Program {
    Program::of_lines(b"demo", SPECTRUM_LINE, &[0x61, 0, 0, 7, 0, 0], Some(10))
}

/// A .p image with a collapsed display file.
fn image(program: &[u8], variables: &[u8], starts_itself: bool) -> Vec<u8> {
    let mut image = [&[0; 116], program, &[0x76; 25], variables, &[0x80]].concat();
    let display = 16509 + program.len();
    let next_line = if starts_itself { 16509 } else { display };
    let end = 16393 + image.len();
    for (address, value) in [(16396, display), (16400, display + 25), (16404, end), (16415, 16477), (16425, next_line)]
    {
        image[address - 16393..][..2].copy_from_slice(&(value as u16).to_le_bytes());
    }
    image[16476 - 16393] = 0x76;
    image
}

fn random_bytes(random: &mut StdRng, most: usize) -> Vec<u8> {
    (0..random.random_range(0..=most)).map(|_| random.random()).collect()
}
