//! The console's commands for machine code.

use super::{COMPUTERS, borrowed, each_firmware};
use crate::projects::project;
use crate::support::Folder;
use crate::tools::debugging::{check, debug};

const CODE: &str = "start: ld hl,lives
 ld b,2
.again: call lose
 djnz .again
 ld a,(hl)
 out ($77),a
 ld c,a
 ret
lose: dec (hl)
 ret
unused: nop
 ret
lives: db 3
score: dw $1234
message: db \"GAME OVER\"
";

pub fn game(computer: &str) -> Folder {
    let main = format!(
        "#machine {computer}\n#code \"a.asm\"\n10 LET A=7\n20 GOSUB 100\n30 STOP\n100 LET N=USR @start\n110 RETURN\n"
    );
    let code = if computer == "zx81" { CODE.replace("db \"", "dbzx \"") } else { CODE.to_owned() };
    project(&[("main.bas", main.as_bytes()), ("a.asm", code.as_bytes())])
}

#[track_caller]
fn check_everywhere(script: &[(&str, &str)]) {
    for computer in COMPUTERS {
        for arguments in each_firmware("game") {
            eprintln!("{computer} {arguments:?}");
            check(&game(computer), &borrowed(&arguments), script);
        }
    }
}

#[test]
fn steps_breakpoints_and_the_stack_go_by_rows() {
    check_everywhere(&[
        ("step 3", "start: ld hl,lives  (game/a.asm:1)\n=> $"),
        ("next 3", "start.again+3: djnz .again  (game/a.asm:4)"),
        ("break lose if B=1", " lose  (game/a.asm:9)"),
        ("break a.asm:7", "(game/a.asm:7)"),
        ("continue", "Breakpoint 1\n"),
        ("stack", " start.again: call lose  (game/a.asm:3)\n#2 100:1 LET N=USR"),
        ("stack", "\n#3 20:1 GO"),
        ("list", "\n=>    9 lose: dec (hl)\n"),
        ("finish", "(game/a.asm:4)"),
        ("reverse-next", "(game/a.asm:3)"),
        ("continue", "Breakpoint 1\n"),
        ("continue", "Breakpoint 2\n"),
        ("finish", "\n110:1 => RETURN"),
        ("back", "ret  (game/a.asm:8)"),
        ("reverse-continue", "Breakpoint 2\n"),
        ("reverse-finish", "\n100:1 => LET N=USR"),
        ("reverse-finish", "\n20:1 => GO"),
        ("until unused", "Breakpoint 1\n"),
    ]);
}

#[test]
fn expressions_have_registers_flags_labels_and_words() {
    check_everywhere(&[
        ("print $FF+0x10+%11", "\n274\n"),
        ("print/x DPEEK @score", "\n$1234\n"),
        ("print PEEK lives", "\n3\n"),
        ("until lose", "dec (hl)"),
        ("print HL=lives AND (HL)=3 AND b=2", "\n1\n"),
        ("print a", "\n7\n"),
        ("let A=200", "A=$C8"),
        ("print A>>4 & 7", "\n4\n"),
        ("print INT (A/3)+a", "\n73\n"),
        ("print STR$ B+\"?\"", "\n2?\n"),
        ("let (HL)=1", ""),
        ("let DPEEK score=-1", ""),
        ("display HL-lives+DPEEK score", "= 65535 ($FFFF)"),
        ("step", "flags "),
        ("print ZF+2*NZ", "\n1\n"),
        ("let BC'=$1234", ""),
        ("regs", "BC'=$1234"),
        ("back", "dec (hl)"),
        ("print A+(HL)", "\n201\n"),
        ("watch B", "now 2"),
        ("continue", "Watch 1: B goes from 2 to 1"),
        ("reverse-continue", "djnz .again"),
        ("who HL", " start: ld hl,lives  (game/a.asm:1)\n"),
    ]);
}

#[test]
fn memory_and_ports_are_shown_searched_and_watched() {
    check_everywhere(&[
        ("memory message,9", "  GAME OVER\n"),
        ("find \"GAME\",?,\"OVER\"", ") message  (game/a.asm:15)\n"),
        ("find 3,$1234", " lives "),
        ("watch *lives", " lives, now 3"),
        ("continue", " lives goes from 3 to 2\nby "),
        ("delete", ""),
        ("watch read *lives..score if B=0", "reads of "),
        ("continue", ": ld a,(hl)  (game/a.asm:5)\n"),
        ("watch write port $77", "writes of port $0077"),
        ("continue", "port $0177 (375) is written with 1"),
        ("reverse-continue", "out ($77),a  (game/a.asm:6)\n=> "),
        ("delete", ""),
        ("continue", "Report 9"),
        ("who *lives", " lose: dec (hl)  (game/a.asm:9)\n  "),
        ("print B", "\n1\n"),
        ("who lives", " goes from 3 to 2"),
        ("who *lives", "There have been no writes of"),
    ]);
}

#[test]
fn basics_own_accesses_are_watched_too() {
    let listing = "10 LET a=1\n20 POKE 40000,0\n30 LET a=PEEK 40000\n40 OUT 119,5\n50 PRINT \"x\"\n60 STOP\n";
    for arguments in each_firmware("a.bas") {
        let script = [
            ("watch access *40000", ""),
            ("watch port 119", ""),
            ("watch *$4000..$47FF", ""),
            ("continue", "is written with 0 again\n  a = 1\n30:1 "),
            ("continue", "is read, as 0\n  a = 0\n40:1 "),
            ("continue", "is written with 5\n50:1 "),
            ("continue", "\n60:1 "),
            ("reverse-continue", "\n50:1 "),
            ("reverse-continue", "\n40:1 "),
            ("who *40000", "40000 was last written by 20:1"),
        ];
        check(&Folder::with_listing(listing), &borrowed(&arguments), &script);
    }
}

#[test]
fn who_finds_the_instruction_that_drew_a_cell() {
    let spectrum = "#machine spectrum\n#asm\ngo: ld a,255\n ld ($4121),a\n ld a,2\n call $1601\n ld a,65\n rst 16\n ret\n#endasm\n";
    let zx81 = "#machine zx81\n#asm\ngo: ld hl,(16396)\n ld de,35\n add hl,de\n ld (hl),128\n ld a,38\n rst 16\n ret\n#endasm\n";
    for (code, row) in [(spectrum, "ld ($4121),a  (a.bas:4)\n"), (zx81, "ld (hl),128  (a.bas:6)\n")] {
        for arguments in each_firmware("a.bas") {
            let folder = Folder::with_listing(format!("{code}10 LET A=USR @go\n20 PRINT AT 5,0;\"B\"\n30 STOP\n"));
            let script = [
                ("c", ""),
                ("who 5,0", "changed by 20:1"),
                ("who 0,0", ", for $"),
                ("stack", "rst 16"),
                ("who 1,1", row),
            ];
            check(&folder, &borrowed(&arguments), &script);
        }
    }
}

#[test]
fn a_bank_has_its_own_rows_breakpoints_and_bytes() {
    let main = "#machine spectrum128\n#code \"a.asm\" at 32768\n#code \"one.asm\" at 49152 bank 1\n\
        #code \"three.asm\" at 49152 bank 3\n10 RANDOMIZE USR @go\n";
    let go = "go: di\n ld (.back+1),sp\n ld sp,$9000\n ld bc,$7FFD\n ld a,$11\n out (c),a\n call one\n ld a,$13\n out (c),a\n\
        call three\n ld a,$10\n out (c),a\n.back: ld sp,0\n ei\n ret\n";
    let banked = |name: &str| format!("{name}: ld hl,.count\n inc (hl)\n ret\n.count: db 5\n").into_bytes();
    let folder = project(&[
        ("main.bas", main.as_bytes()),
        ("a.asm", go.as_bytes()),
        ("one.asm", &banked("one")),
        ("three.asm", &banked("three")),
    ]);
    for arguments in each_firmware("game") {
        let script = [
            ("break three", "at 3:$C000"),
            ("watch *@three.count", "now 5"),
            ("continue", "Breakpoint 1\n"),
            ("print BANK", "\n3\n"),
            ("list", "three: ld hl,.count"),
            ("print PEEK 1:$C005*10+PEEK .count", "\n65\n"),
            ("continue", "Watch 2: 3:$C005"),
            ("poke 1:5,9", ""),
            ("memory @one.count,1", "1:$C005  09"),
            ("who *1:$C005", "(game/one.asm:2)"),
        ];
        check(&folder, &borrowed(&arguments), &script);
    }
}

#[test]
fn code_with_no_source_is_stepped_by_instruction() {
    // LD B,2; CALL 40008; DJNZ; RET; INC C; RET.
    let listing = "10 FOR a=40000 TO 40009: READ b: POKE a,b: NEXT a\n20 RANDOMIZE USR 40000: STOP\n30 DATA 6,2,205,72,156,16,251,201,12,201\n";
    for arguments in each_firmware("a.bas") {
        let script = [
            ("until 20", ""),
            ("stepi 2", "CALL $9C48"),
            ("next", "DJNZ"),
            ("time", "\n31 T-states since the last stop"),
            ("stepi 2", "INC C"),
            ("stack", "#0 $9C48, in machine code\n#1 $9C42, in machine code\n#2 20:1 "),
            ("finish", "DJNZ"),
            ("reverse-nexti", "CALL $9C48"),
            ("step", "20:2 "),
            ("undoi", "RET"),
            ("back", "20:1 => RANDOMIZE USR 40000: STOP\n"),
        ];
        check(&Folder::with_listing(listing), &borrowed(&arguments), &script);
    }
}

#[test]
fn the_beam_is_where_the_frames_time_says() {
    // After the HALT and the interrupt's own routine, the loop takes the beam into the screen.
    let code = "#machine spectrum\n#asm at 40000\ngo: halt\n ld bc,1000\n.wait: dec bc\n ld a,b\n or c\n jr nz,.wait\ndone: ret\n#endasm\n10 LET a=USR @go\n";
    let output = debug(&Folder::with_listing(code), &["a.bas"], "until done\ntime\nprint TSTATE\nprint SCANLINE\n");
    let numbers = Vec::from_iter(output.stdout.lines().rev().take(2).map(|line| line.parse::<i64>().unwrap()));
    let [line, t_state] = numbers[..] else { panic!("{output:?}") };
    assert!((26_000..28_000).contains(&t_state) && line == (t_state - 14336) / 224, "{output:?}");
    assert!(output.stdout.contains(&format!("T-state {t_state} of the frame, with the beam")), "{output:?}");
}

#[test]
fn the_profile_and_the_trace_go_by_routine() {
    for computer in COMPUTERS {
        for mut arguments in each_firmware("game") {
            let plain = game(computer).zxrun(&[&arguments[..], &["--json".into()]].concat());
            arguments.extend(["--json", "--trace", "--profile"].map(String::from));
            let output = game(computer).zxrun(&arguments);
            assert_eq!(output.json(), plain.json());
            let rows = Vec::from_iter(output.stderr.lines().map(|row| Vec::from_iter(row.split_whitespace())));
            let lose =
                rows.iter().find(|row| row.len() == 8 && row[1] == "lose").unwrap_or_else(|| panic!("{output:?}"));
            assert_eq!(lose[2..4], ["2", "42"], "{computer}: {output:?}");
            assert_eq!(output.stderr.matches(" lose  (game/a.asm:9)\n").count(), 2, "{output:?}");
            assert!(output.stderr.contains("Never run: 2 of 12 instructions\n  game/a.asm:11-12  $"), "{output:?}");
        }
    }
}

#[test]
fn mistakes_name_their_cause() {
    let deep = format!("print {}HL", "(".repeat(100_000));
    let long = format!("print HL{}", "+1".repeat(20_000));
    let mistakes = [
        ("let A=256", "from 0 to 255"),
        ("let ZF=2", "from 0 to 1"),
        ("print PEEK $10000", "from 0 to 65535"),
        ("print 1:$C000", "only the 128 has banks"),
        ("print HL MOD 0", "divides by zero"),
        ("print HL<<31<<31", "too big"),
        ("poke $0,1", "no RAM at 0"),
        ("watch *$9000..$8000", "ends before it begins"),
        ("break a.asm:99", "no instruction in that row"),
        ("find \"\"", "nothing to search for"),
        ("cheat on 1", "there are no trainers"),
        ("cheat keep", "no such finding"),
        ("cheat 3", "usage: cheat"),
        (&deep[..50_000], "`((("),
        (&long, "`HL+1"),
    ];
    let output = debug(&game("spectrum"), &["game"], &format!("until lose\n{}\n", mistakes.map(|it| it.0).join("\n")));
    for ((command, hint), line) in mistakes.iter().zip(output.stderr.lines()) {
        assert!(line.contains(hint), "{}: {line}", &command[..command.len().min(30)]);
    }
    assert!(output.stderr.lines().count() >= mistakes.len() - 1 && output.status == 0, "{output:?}");
}

#[test]
fn the_released_prefixes_keep_their_meanings() {
    let script = [
        ("ne", "\n20:1 "),
        ("ste", "\n100:1 "),
        ("f", "\n30:1 "),
        ("rev", "start of the run"),
        ("l", "LET A=7"),
        ("co", "Report 9"),
    ];
    check(&game("zx81"), &["game"], &script);
}
