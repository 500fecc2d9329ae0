//! Runs the JSON files of SingleStepTests/z80: `cargo run --release -p zx-z80 --example vectors -- FOLDER/v1/*.json`.

use std::collections::HashMap;
use std::process::ExitCode;

use serde_json::Value;
use zx_z80::{Bus, Cpu, Pair, Register};

struct Sparse {
    bytes: HashMap<u16, u8>,
    /// Port, value and whether it is written.
    ports: Vec<(u16, u8, bool)>,
    /// For each T-state, the address on the bus and the strobes as the vectors spell them.
    cycles: Vec<(u16, &'static str)>,
}

const QUIET: &str = "----";

impl Sparse {
    fn log(&mut self, address: u16, strobes: &[&'static str]) {
        self.cycles.extend(strobes.iter().map(|&strobes| (address, strobes)));
    }
}

impl Bus for Sparse {
    fn read(&mut self, address: u16) -> u8 {
        self.log(address, &[QUIET, "r-m-", QUIET]);
        self.peek(address)
    }

    fn peek(&mut self, address: u16) -> u8 {
        self.bytes.get(&address).copied().unwrap_or(0)
    }

    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.log(address, &[QUIET, "r-m-"]);
        self.log(refresh, &[QUIET; 2]);
        self.peek(address)
    }

    fn idle(&mut self, address: u16, t_states: u32) {
        self.log(address, &vec![QUIET; t_states as usize]);
    }

    fn write(&mut self, address: u16, value: u8) {
        self.log(address, &[QUIET, "-wm-", QUIET]);
        self.bytes.insert(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.log(port, &[QUIET, QUIET, "r--i", QUIET]);
        self.ports.pop_if(|access| access.0 == port && !access.2).map_or(0, |access| access.1)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.log(port, &[QUIET, QUIET, "-w-i", QUIET]);
        self.ports.pop_if(|access| *access == (port, value, true));
    }
}

fn number(value: &Value) -> u16 {
    value.as_u64().unwrap_or(0) as u16
}

fn rows(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn state(json: &Value) -> (Cpu, HashMap<u16, u8>) {
    let (mut cpu, get) = (Cpu::default(), |name: &str| number(&json[name]));
    for (pair, name) in
        [(Pair::AF, "af_"), (Pair::BC, "bc_"), (Pair::DE, "de_"), (Pair::HL, "hl_"), (Pair::IX, "ix"), (Pair::IY, "iy")]
    {
        cpu.set(pair, get(name));
    }
    cpu.exchange_af();
    cpu.exchange_pairs();
    for register in
        [Register::A, Register::F, Register::B, Register::C, Register::D, Register::E, Register::H, Register::L]
    {
        cpu[register] = get(&format!("{register:?}").to_lowercase()) as u8;
    }
    cpu.pc = get("pc");
    cpu.sp = get("sp");
    cpu.memptr = get("wz");
    cpu.iff1 = get("iff1") != 0;
    cpu.iff2 = get("iff2") != 0;
    [cpu.i, cpu.r, cpu.q, cpu.mode] = ["i", "r", "q", "im"].map(|name| get(name) as u8);
    (cpu, rows(&json["ram"]).map(|cell| (number(&cell[0]), number(&cell[1]) as u8)).collect())
}

fn passes(vector: &Value) -> bool {
    let ((mut cpu, bytes), (wanted, wanted_bytes)) = (state(&vector["initial"]), state(&vector["final"]));
    let ports = rows(&vector["ports"]).map(|port| (number(&port[0]), number(&port[1]) as u8, port[2] == "w")).collect();
    let mut bus = Sparse { bytes, ports, cycles: Vec::new() };
    let t_states = cpu.step(&mut bus) as usize;
    let is_shielded_rightly = cpu.accepts_interrupt() == (wanted.iff1 && vector["final"]["ei"] == 0);
    // A HALT that is under way changes nothing but R, and clears what `state` cannot set.
    let settle = |mut cpu: Cpu| {
        let q = cpu.q;
        cpu.is_halted = true;
        cpu.step(&mut Sparse { bytes: HashMap::new(), ports: Vec::new(), cycles: Vec::new() });
        (cpu, q)
    };
    let cycles = rows(&vector["cycles"]).map(|cycle| (number(&cycle[0]), cycle[2].as_str().unwrap_or_default()));
    is_shielded_rightly
        && cycles.eq(bus.cycles)
        && settle(cpu) == settle(wanted)
        && (bus.bytes, bus.ports.len(), t_states) == (wanted_bytes, 0, rows(&vector["cycles"]).count())
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let (mut passed, mut failed) = (0, 0);
    for path in std::env::args().skip(1) {
        let vectors: Vec<Value> = serde_json::from_slice(&std::fs::read(&path)?)?;
        let wrong: Vec<&Value> = vectors.iter().filter(|vector| !passes(vector)).collect();
        if let Some(first) = wrong.first() {
            println!("{path}: {} fail, the first being {}", wrong.len(), first["name"]);
        }
        passed = passed + vectors.len() - wrong.len();
        failed += wrong.len();
    }
    println!("{passed} passed, {failed} failed");
    Ok(ExitCode::from(u8::from(failed > 0 || passed == 0)))
}
