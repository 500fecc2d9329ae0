//! The processor, instruction by instruction.

mod peer;

use rand::{Rng, SeedableRng, rngs::StdRng};
use zx_z80::{Cpu, Pair};

use peer::Ram;

const PAIRS: [Pair; 6] = [Pair::AF, Pair::BC, Pair::DE, Pair::HL, Pair::IX, Pair::IY];

fn randomise(random: &mut StdRng) -> (Cpu, rustzx_z80::Z80) {
    let (mut ours, mut theirs) = (Cpu::default(), rustzx_z80::Z80::default());
    for _ in 0..2 {
        ours.exchange_af();
        ours.exchange_pairs();
        theirs.regs.swap_af_alt();
        theirs.regs.exx();
        for pair in PAIRS {
            ours.set(pair, random.random());
        }
        theirs.regs.set_af(ours.get(Pair::AF));
        theirs.regs.set_bc(ours.get(Pair::BC));
        theirs.regs.set_de(ours.get(Pair::DE));
        theirs.regs.set_hl(ours.get(Pair::HL));
    }
    (ours.pc, ours.sp) = random.random();
    theirs.regs.set_ix(ours.get(Pair::IX));
    theirs.regs.set_iy(ours.get(Pair::IY));
    theirs.regs.set_pc(ours.pc);
    theirs.regs.set_sp(ours.sp);
    (ours, theirs)
}

#[test]
fn random_instructions_do_what_rustzx_does() {
    let mut random = StdRng::seed_from_u64(80);
    let mut memory = Ram::default();
    random.fill(&mut memory.bytes[..]);
    let mut their_memory = memory.clone();
    for _ in 0..20_000 {
        let (mut ours, mut theirs) = randomise(&mut random);
        for count in 0..10 {
            let prefix: &[u8] =
                [&[][..], &[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB]][random.random_range(0..7)];
            let mut opcode: u8 = random.random();
            // rustzx keeps PC on a HALT and takes a chain of prefixes in its own steps. The first NOP clears its Q.
            while matches!(opcode, 0x76 | 0xDD | 0xED | 0xFD) && !matches!(prefix, [.., 0xCB]) {
                opcode = random.random();
            }
            let code = if count == 0 { vec![0] } else { [prefix, &[opcode]].concat() };
            for (offset, &byte) in code.iter().enumerate() {
                let at = usize::from(ours.pc.wrapping_add(offset as u16));
                memory.bytes[at] = byte;
                their_memory.bytes[at] = byte;
            }
            let code = [0, 1, 2, 3].map(|at| memory.bytes[usize::from(ours.pc.wrapping_add(at))]);
            their_memory.t_states = 0;
            let t_states = ours.step(&mut memory);
            theirs.emulate(&mut their_memory);
            let r = &theirs.regs;
            let wanted = [r.get_af(), r.get_bc(), r.get_de(), r.get_hl(), r.get_ix(), r.get_iy()];
            assert_eq!(PAIRS.map(|pair| ours.get(pair)), wanted, "{code:02X?}");
            assert_eq!(
                (ours.pc, ours.sp, ours.i, ours.r),
                (r.get_pc(), r.get_sp(), r.get_i(), r.get_r()),
                "{code:02X?}"
            );
            assert_eq!((ours.iff1, u64::from(t_states)), (r.get_iff1(), their_memory.t_states), "{code:02X?}");
            assert_eq!(std::mem::take(&mut memory.effects), std::mem::take(&mut their_memory.effects), "{code:02X?}");
            ours.memptr = r.get_mem_ptr();
        }
    }
}

#[test]
fn an_interrupt_waits_for_the_instruction_after_ei_and_ends_a_halt() {
    let (mut cpu, mut memory) = (Cpu::default(), Ram::default());
    memory.bytes[..4].copy_from_slice(&[0xED, 0x5E, 0xFB, 0x76]);
    memory.bytes[0x80FF..0x8101].copy_from_slice(&[0x34, 0x12]);
    cpu.i = 0x80;
    for _ in 0..2 {
        cpu.step(&mut memory);
        assert_eq!(cpu.interrupt(&mut memory), 0);
    }
    cpu.step(&mut memory);
    cpu.step(&mut memory);
    assert_eq!((cpu.interrupt(&mut memory), cpu.pc, cpu.is_halted, cpu.iff1), (19, 0x1234, false, false));
    assert_eq!(cpu.pop(&mut memory), 4);
}
