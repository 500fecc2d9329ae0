//! Machine code, as the command and its console show it.

use crate::support::Folder;
use crate::tools::debugging::{check, debug};

/// At 23760: LD BC,7; INC BC; LD (40000),BC; LD A,"*"; RST 10h; RET.
const CALL: &str = r"1 REM \{1}\{7}\{0}\{3}\{237}\{67}\{64}\{156}\{62}\{42}\{215}\{201}
10 PRINT ;: LET a=USR 23760: STOP";

/// Loops at 40001 with interrupts on and off, and a HALT that nothing ends.
fn endless() -> [Folder; 3] {
    [[251, 24, 254], [243, 24, 254], [243, 118, 0]].map(|[first, second, third]| {
        let pokes = format!("POKE 40000,{first}: POKE 40001,{second}: POKE 40002,{third}");
        Folder::with_listing(format!("10 {pokes}: SAVE \"x\": RANDOMIZE USR 40000"))
    })
}

#[test]
fn a_call_is_stepped_into_and_back_across() {
    let script = [
        ("until 10:2", "=> LET a=USR"),
        ("stepi", "\n=> $5CD0 23760  010700    LD BC,$0007\n"),
        ("si 2", "LD ($9C40),BC"),
        ("regs", " BC=$0008 "),
        ("disassemble", "RST $10  ; ROM service Print\n"),
        ("disassemble $5cd3 1", "\n   $5CD3 23763  03        INC BC\n"),
        ("disassemble 65535,9", "$FFFF"),
        ("break *0x10", "Breakpoint 1 at $0010 (16)"),
        ("continue", "\n=> $0010    16  ROM service Print\n"),
        ("info", "1 break *$0010 (16) (hits: 1)"),
        ("info registers", "PC=$0010"),
        ("delete", "Deleted 1"),
        ("step", "=> STOP"),
        ("peek 40000", "40000: 8"),
        ("back", "=> LET a=USR"),
        ("peek 40000", "40000: 0"),
        ("break *23763", "Breakpoint 2"),
        ("continue", "INC BC"),
        ("back", "=> LET a=USR"),
        ("help", "disassemble [ADDRESS [COUNT]]"),
    ];
    check(&Folder::with_listing(CALL), &["a.bas", "--machine=spectrum"], &script);
}

#[test]
fn mistakes_about_machine_code_get_hints() {
    let mistakes = [
        ("regs", "no machine code"),
        ("disassemble", "give an address"),
        ("disassemble 1 0", "the count"),
        ("disassemble 1 2 3", "usage"),
        ("break *65536", "an address is"),
        ("break *$", "expected a value"),
        ("break *1 if a$", "must be a number"),
        ("stepi 0", "usage"),
    ];
    let output = debug(&Folder::with_listing(CALL), &["a.bas"], &mistakes.map(|(command, _)| command).join("\n"));
    assert_eq!(output.stderr.lines().count(), mistakes.len(), "{output:?}");
    assert!(mistakes.iter().zip(output.stderr.lines()).all(|((_, hint), line)| line.contains(hint)), "{output:?}");
}

#[test]
fn an_address_with_no_service_is_named_with_its_caller() {
    let folder = Folder::with_listing("10 POKE 40000,205: POKE 40001,210: POKE 40002,4: RANDOMIZE USR 40000");
    let output = folder.zxrun(&["a.bas", "--json"]);
    assert_eq!(output.json()["unsupported"], serde_json::json!({"address": 1234, "caller": 40000}));
    assert!(output.stderr.contains("$04D2 (1234), called from $9C40 (40000)"), "{output:?}");
    assert!(Folder::with_listing("10 STOP").zxrun(&["a.bas", "--json"]).json()["unsupported"].is_null());
}

#[test]
fn frames_end_endless_code() {
    for folder in endless() {
        let output = folder.zxrun(&["a.bas", "--json", "--frames=1000"]);
        assert_eq!((output.json()["end"].as_str(), output.json()["steps"].as_u64()), (Some("frames"), Some(5)));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_endless_code_or_breaks_into_it() {
    use crate::support::{Process, wait_until};

    let interrupt = |folder: &Folder, zxrun: Process| {
        // The message comes at the end of a slice of emulated time, which is longer than the SAVE.
        wait_until("the program runs", || folder.text("stderr").contains("saved"));
        zxrun.signal("INT");
        folder.finish(zxrun)
    };
    for folder in endless() {
        let output = interrupt(&folder, Process::start(&mut folder.command(&["a.bas", "--json"])));
        assert_eq!((output.json()["end"].as_str(), output.status), (Some("interrupted"), 130));
        assert_eq!(output.json()["steps"], 5);
    }
    for folder in endless() {
        let output = interrupt(&folder, crate::tools::debugging::start(&folder, &["a.bas"], "continue\nregs\n"));
        assert!(output.status == 0 && output.stdout.contains("\n=> $") && output.stdout.contains("PC=$"), "{output:?}");
    }
}
