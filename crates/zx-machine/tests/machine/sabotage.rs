//! No program can panic the host, or outlast its limit.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng, rngs::StdRng};
use zx_machine::{Key, Limit, Machine, Stop};
use zx_model::Family;
use zx_z80::Pair;

use crate::running;

const COMMON: &str = "PRINT A;A$;N(2),AT 20,30;\"ABC\";TAB 4;.5|LET A$=A$+\"XY\"|LET A=A+VAL \"A\"|DIM N(9)|LET N(2)=1|LIST|\
    LET LONG=1|FOR I=1 TO 3|NEXT I|FOR J=2 TO 1|NEXT J|GOSUB 900|RETURN|CLS|CLEAR|PLOT 9,9|INPUT A|INPUT B$|LPRINT A$;TAB 3|\
    COPY|DIM B$(3,4)|LET B$(2)=A$(1 TO )|LET A$(1)=STR$ A|SAVE \"X\"|LOAD \"\"|PAUSE 2|CONT|GOTO 30000|RUN 100|LLIST 900";
const ZX81: &str = "SCROLL|UNPLOT 63,0|FAST|SLOW";
const SPECTRUM: &str = "READ A,A$|RESTORE|PRINT FN F(A);SCREEN$ (0,0);CHR$ 8;#0;INKEY$#1|CIRCLE 90,90,9|DRAW 5,5,1|\
    INPUT AT 9,0; LINE A$|OPEN #4,\"P\"|CLOSE #4|BEEP .01,0|INK 9|SAVE \"X\" DATA N()|SAVE \"X\" CODE 65530,9|MERGE \"\"|CLEAR 27000";

/// Runs to the limit, and tells whether it got beyond the first statements.
fn survives(mut machine: Machine) -> bool {
    machine.script(&[Key::Char('a')]);
    let limit = Limit { steps: 300, time: 3000 * machine.frame(), ..Limit::NONE };
    for _ in 0..20 {
        if machine.run_without_saving(limit) != Stop::Input {
            break;
        }
        machine.answer(&[if machine.family().is_zx81() { 29 } else { b'1' }]);
    }
    assert!(machine.steps() <= limit.steps);
    assert_eq!(machine.screen_text().len(), 24);
    machine.display().printer_text();
    machine.steps() > 8
}

fn rounds() -> u64 {
    std::env::var("ZXRUN_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap())
}

#[test]
fn pokes_to_system_variables_and_program() {
    let mut deep = 0;
    for seed in 0..rounds() {
        let (mut random, family) = (StdRng::seed_from_u64(seed), Family::ALL[seed as usize % 3]);
        let own = if family.is_zx81() { ZX81 } else { SPECTRUM };
        let statements: Vec<&str> = COMMON.split('|').chain(own.split('|')).collect();
        let mut source = String::from("1 LET A=1\n2 LET A$=\"ABC\"\n3 DIM N(3)\n900 RETURN\n");
        if !family.is_zx81() {
            source += "910 DATA 1,\"A\": DEF FN F(X)=X*2\n";
        }
        if family == Family::Ts2068 {
            source += "4 ON ERR GO TO 950\n950 GO TO PEEK 23736+256*PEEK 23737+1\n";
        }
        for line in 100..130 {
            let address = match (family, random.random_bool(0.6)) {
                (Family::Zx81, true) => random.random_range(16384..16445),
                (Family::Zx81, false) => random.random_range(16509..18200),
                (_, true) => random.random_range(23560..23746),
                (Family::Spectrum, false) => random.random_range(23734..24600),
                (Family::Ts2068, false) => random.random_range(26688..27600),
            };
            let value =
                *[0, 255, 13, 14, 118, 128, random.random::<u8>(), random.random()].choose(&mut random).unwrap();
            let poke = format!("POKE {address},{value}");
            source += &format!(
                "{line} {}\n",
                if random.random_bool(0.5) { &poke } else { *statements.choose(&mut random).unwrap() }
            );
        }
        deep += u64::from(survives(running(family, &source)));
    }
    assert!(deep > rounds() / 3, "only {deep} programs got far");
}

#[test]
fn lines_of_random_bytes() {
    for seed in 0..rounds() {
        let (mut random, family) = (StdRng::seed_from_u64(seed), Family::ALL[seed as usize % 3]);
        let mut machine = Machine::new(family);
        let signs: Vec<u8> = "A$(),;1\"=".chars().filter_map(|c| zx_syntax::code_of(family, c)).collect();
        let mut line = vec![random.random_range(225..=255)];
        for _ in 0..random.random_range(0..12) {
            line.push(if random.random_bool(0.3) { random.random() } else { *signs.choose(&mut random).unwrap() });
        }
        machine.enter_line(10, &line).unwrap();
        machine.start();
        survives(machine);
    }
}

/// Random bytes alone soon call an address with no service, so calls of real services are mixed in.
#[test]
fn random_bytes_as_machine_code() {
    let services = Family::ALL
        .map(|family| (8..0x4000).filter(|&at| zx_roms_free::Service::at(family, at).is_some()).collect::<Vec<u16>>());
    let mut instructions = 0;
    for seed in 0..rounds() {
        let (mut random, family) = (StdRng::seed_from_u64(seed), Family::ALL[seed as usize % 3]);
        let services = &services[family as usize];
        let mut code: Vec<u8> = Vec::new();
        while code.len() < 200 {
            match random.random_range(0..8) {
                0 => code.extend([0xCD].into_iter().chain(services.choose(&mut random).unwrap().to_le_bytes())),
                1 => code.extend([0xEF, 0xA4, 0xA1, random.random(), random.random_range(0..0x3E), 0x38]),
                2 => code.extend([*[0x01, 0x11, 0x21].choose(&mut random).unwrap(), random.random(), random.random()]),
                _ => code.push(random.random_range(0..if seed % 2 == 0 { 0xC0 } else { 0xFF })),
            }
        }
        let mut machine = running(family, "10 LET A$=\"AB\"\n30 GOTO 10");
        machine.script(&[]);
        let remark = [&[0xEA][..], &code].concat();
        let start = [16514, 23760, 26715][family as usize];
        let mut call = zx_listing::read(format!("20 PRINT USR {start};A$").as_bytes(), Some(family)).unwrap().lines;
        machine.enter_line(1, &remark).unwrap();
        machine.enter_line(20, &call.remove(0).tokens).unwrap();
        machine.start();
        let limit = Limit { steps: 100, time: 20 * family.hardware().spec().frame(), ..Limit::NONE };
        assert!(machine.run_without_saving(limit) != Stop::Time || machine.time() >= limit.time);
        instructions += machine.instructions();
    }
    assert!(instructions > 20 * rounds());
}

/// A working machine, whose processor is put anywhere in the ROM, over a stack of the ROM's addresses.
#[test]
fn snapshots_with_random_registers_and_stacks() {
    let mut endings = std::collections::HashSet::new();
    for seed in 0..rounds() {
        let (mut random, family) = (StdRng::seed_from_u64(seed), Family::ALL[seed as usize % 3]);
        let own = if family.is_zx81() { ZX81 } else { SPECTRUM };
        let statements: Vec<&str> = COMMON.split('|').chain(own.split('|')).collect();
        let statement = statements.choose(&mut random).unwrap();
        let mut machine = running(family, &format!("10 LET A$=STR$ SIN 1\n20 LET A=1\n30 {statement}\n40 GOTO 10"));
        machine.run_without_saving(Limit {
            steps: random.random_range(1..4),
            time: 300 * family.hardware().spec().frame(),
            ..Limit::NONE
        });
        let (mut board, _) = machine.board_to_resume();
        let rom = if family.is_zx81() { 0x2000 } else { 0x4000 };
        // Half of the Spectrums are within the statement, which is to return to STMT-RET.
        if !family.is_zx81() && random.random() {
            board.cpu.sp -= 2;
            board.memory.set_word(board.cpu.sp, if family == Family::Ts2068 { 0x1AB9 } else { 0x1B76 });
            board.memory.add(0x5C47, 1);
            board.memory.add(0x5C5D, random.random_range(0..40));
        }
        for _ in 0..random.random_range(0..8) {
            board.cpu.sp -= 2;
            board.memory.set_word(board.cpu.sp, random.random_range(0..rom));
        }
        for _ in 0..random.random_range(0..4) {
            board
                .memory
                .set(if family.is_zx81() { 0x4000 } else { 0x5C30 } + random.random_range(0..64), random.random());
        }
        [Pair::AF, Pair::BC, Pair::DE, Pair::HL].into_iter().for_each(|pair| board.cpu.set(pair, random.random()));
        board.cpu.pc = random.random_range(0..rom);
        let mut machine = Machine::resume(board, None).unwrap();
        machine.script(&[]);
        let limit = Limit { steps: 100, time: machine.time() + 20 * family.hardware().spec().frame(), ..Limit::NONE };
        endings.insert(std::mem::discriminant(&machine.run_without_saving(limit)));
    }
    assert!(endings.len() > 2, "{endings:?}");
}
