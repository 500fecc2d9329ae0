//! How long a source takes to assemble, and a block to disassemble: `cargo bench -p zx-asm`.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::Instant;

use zx_asm::{Assembly, Block, Unit, assemble, disassemble};
use zx_listing::{FileId, Loader};
use zx_model::Family;

const RUNS: usize = 11;
const MACROS: &str = "
cell    macro row,column
        ld de,22528+32*row+column
        endm
";

/// Twenty-five rows, with a macro, local labels, data, and names that are defined further down.
fn routine(index: usize, next: usize) -> String {
    format!(
        "; Moves sprite {index}, and draws it if it is on the screen.
SPEED_{index} equ {index} mod 7+1
move_{index}:
        push bc
        ld ix,state_{index}          ; its place and direction
        ld a,(ix+0)
        add a,SPEED_{index}
        cp 256-16
        jr nc,.hidden
        ld (state_{index}+1),a
        cell 3,{index} mod 32
        ld hl,shape_{index}
        ld b,8
.row:   ld a,(de)
        xor (hl)                     ; drawing it twice rubs it out
        ld (de),a
        inc hl
        djnz .row
.hidden pop bc
        bit 7,(ix+2)
        jp nz,move_{next}
        ret

state_{index}: db 0,0,%10000000,\"Ship\"
shape_{index}: db $18,$3C,$7E,$FF,$FF,$7E,$3C,$18
"
    )
}

/// Memory holds only so much, and so each 10,000 rows begin at the same address.
fn source(rows: usize) -> String {
    let count = rows / 25;
    let org = |index: usize| if index.is_multiple_of(400) { " org 32768\n" } else { "" };
    (0..count).fold(MACROS.into(), |text, index| text + org(index) + &routine(index, (index + 1) % count))
}

fn build(text: &str) -> Assembly {
    let mut loader = Loader::new("main.asm", text, None);
    assemble(Family::Spectrum, &[Unit { text: loader.files().whole(FileId::MAIN), origin: 0 }], &[], &mut loader)
}

fn report<T>(name: &str, job: impl Fn() -> T) {
    let time = |_| {
        let began = Instant::now();
        black_box(job());
        began.elapsed().as_secs_f64() * 1000.0
    };
    let mut times = Vec::from_iter((0..RUNS).map(time));
    times.sort_by(f64::total_cmp);
    println!("{name:40} median {:6.1} ms, least {:6.1} ms", times[RUNS / 2], times[0]);
}

fn main() {
    for rows in [10_000, 100_000] {
        let text = source(rows);
        assert_eq!(build(&text).diagnostics, []);
        report(&format!("assembling {rows} rows"), || build(&text));
    }
    for (name, text) in [
        ("a macro that calls itself", "again macro\n again\n endm\n again"),
        ("repeats that never end", "n defl 0\n rept -1\n rept -1\nn defl n+1\n endm\n endm"),
        ("long passes that never settle", " rept 50000\n rept 4\nn defl 1\n endm\n endm\n ds last=0 and 1\nlast:"),
    ] {
        assert_eq!(build(text).errors().count(), 1);
        report(&format!("refusing {name}"), || build(text));
    }
    let (origin, bytes) = build(&source(10_000)).sections[0].binary().expect("it has bytes");
    let block = Block {
        family: Family::Spectrum,
        bytes: &bytes,
        origin,
        writes_org: true,
        executed: &BTreeSet::new(),
        entries: &[origin],
        names: &|_| None,
        includes: &[],
    };
    report(&format!("disassembling {} bytes", bytes.len()), || disassemble(&block));
}
