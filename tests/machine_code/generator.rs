//! Seeded programs whose routines call each other, and juggle their stack in each way that real ones do.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

const ROUTINES: usize = 5;

/// Each of these routines comes back to the row that is marked `back`, after the row that is marked `call`.
const TRICKS: &str = "
inline: pop hl
.skip: ld a,(hl)
 inc hl
 or a
 jr z,.done
 call leaf
 jr .skip
.done: jp (hl)
swapped: ex (sp),hl
 inc hl
 ex (sp),hl
 ret
borrowed: ld (saved),sp
 ld sp,scratch+200
 push hl
 pop de
 ld sp,(saved)
 ret
jumper: ld hl,leaf
 push hl
 ret
dropper: call dropped
 ld a,1
dropped: pop af
 ret
patched: pop hl
 ld (.out+1),hl
 ld hl,0
.out: jp 0
tidy: pop hl
 pop de
 push hl
 ret
recursive: dec b
 call nz,recursive
leaf: ret
handler: push af
 call leaf
 pop af
 ei
 reti
saved: dw 0
scratch: ds 900
";

fn piece(random: &mut StdRng, routine: usize, number: usize, has_interrupts: bool) -> String {
    let callee = random.random_range(routine + 1..=ROUTINES);
    let callee = if callee == ROUTINES { "leaf".to_owned() } else { format!("r{callee}") };
    let called = |call: &str, data: &str| format!(" {call} ;call\n{data} nop ;back\n");
    match random.random_range(0..17) {
        0..3 => called(&format!("call {callee}"), ""),
        3 => " xor a\n".to_owned() + &called(&format!("call {},{callee}", ["z", "nz"][number % 2]), ""),
        4 => called("call inline", " db 1,2,0\n"),
        5 => called("call swapped", " db 0\n"),
        6 => called("call borrowed", ""),
        7 => called("call jumper", ""),
        8 => called("call dropper", ""),
        9 => called("call patched", ""),
        10 => " push de\n".to_owned() + &called("call tidy", ""),
        11 => " ld b,3\n".to_owned() + &called("call recursive", ""),
        12 => called("rst $18", ""),
        13 => " ld hl,scratch+300\n ld de,scratch+301\n ld bc,500\n".to_owned() + &called("ldir", ""),
        14 if has_interrupts => called("halt", ""),
        15 => format!(" ld b,2\n.l{number}: djnz .l{number}\n"),
        _ => called("twice", ""),
    }
}

pub fn program(computer: &str, seed: u64) -> String {
    // Half of them take the interrupts themselves, even while BASIC runs.
    generate(computer, seed, seed.is_multiple_of(2), "")
}

/// One whose own handler is sure to interrupt its code, at the label `waits`.
pub fn interrupted(computer: &str, seed: u64) -> String {
    generate(computer, seed, true, " ei\nwaits: halt\n")
}

fn generate(computer: &str, seed: u64, takes_interrupts: bool, opening: &str) -> String {
    let mut random = StdRng::seed_from_u64(seed);
    let is_zx81 = computer == "zx81";
    let mut text = format!("#machine {computer}\n#asm\ntwice macro\n inc c\n inc c\n endm\nstart:\n");
    let is_vectored = takes_interrupts && !is_zx81;
    if is_vectored {
        text += " ld a,high vectors\n ld i,a\n im 2\n";
        text += opening;
    }
    for routine in 0..ROUTINES {
        text += &format!("r{routine}:\n");
        for number in 0..random.random_range(2..6) {
            text += &piece(&mut random, routine, number, !is_zx81);
        }
        text += " ret\n";
    }
    text += TRICKS;
    if is_vectored {
        text += " org $FCFC\n jp handler\n org $FD00\nvectors: ds 257,$FC\n";
    }
    text + "#endasm\n10 FOR I=1 TO 3\n20 GOSUB 100\n30 NEXT I\n40 STOP\n100 LET A=USR @start\n110 RETURN\n"
}
