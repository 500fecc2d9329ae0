//! `check`, `fmt` and `renumber` on a project.

use super::{assert_in_place, done, edit, every_part, firmwares, project, run, shown, zxrun};
use crate::support::Folder;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_sound_project_gets_no_warning() {
    let main = "#const MENU = 100\n#const SIZE = 2\n#array \"n.csv\" as n()\n#asm in rem\nbusy: ret\n#endasm\n5 REM\n\
                #code \"a.asm\"\n10 PRINT n(@SIZE)/@step;n(@step);USR @busy;USR @start.again\n20 GOSUB @MENU\n\
                30 GOTO @done\n@resume:\n40 PRINT total\n50 STOP\n#include \"lib/menu.bas\"\n@done:\n";
    let code = b"step equ 1\nstart: nop\n.again: ld bc,resume\n ret\n";
    let files: [(&str, &[u8]); 4] = [
        ("main.bas", main.as_bytes()),
        ("n.csv", b"5\n6\n"),
        ("a.asm", code),
        ("lib/menu.bas", b"100 LET total=1\n110 RETURN\n"),
    ];
    let folder = project(&files);
    for machine in ["zx81", "spectrum"] {
        assert_eq!(done(&folder, &format!("check --strict game --machine={machine}")).stdout, "");
    }
    edit(&folder, "game/lib/menu.bas", "110 RETURN", "110 RETURN\n50 STOP");
    let said = done(&folder, "check game").stdout;
    assert!(said.contains("replaces that in row 14 of main.bas") && said.contains("menu.bas:3:1"), "{said}");
}

#[test]
fn a_missing_part_is_not_blamed_on_the_lines_that_use_it() {
    let folder = project(&[("main.bas", b"#array \"n.csv\" as n()\n10 PRINT n(1): GO SUB 500\n#include \"a.bas\"")]);
    let output = zxrun(&folder, "check game");
    assert!(output.status == 1 && !output.stdout.contains("warning"), "{output:?}");
}

#[test]
fn fmt_writes_each_file_in_its_own_encoding() {
    let main =
        "#const N = int (7/2)\n#asm\n  ret ; print\n#endasm\n10 print @N\n#include \"a.bas\"\n#include \"b.bas\"\n";
    let wide = utf16("20 print \"£\"\r\n");
    let folder = project(&[("main.bas", main.as_bytes()), ("a.bas", &wide), ("b.bas", b"30 print \"\xA3\"\r\n\x1A")]);
    let checked = zxrun(&folder, "fmt --check game");
    assert_eq!((checked.status, checked.stdout.lines().count()), (1, 3), "{checked:?}");
    let printed = done(&folder, "fmt game");
    assert_eq!(printed.stdout, main.replace("10 print", "10 PRINT"));
    assert!(printed.stderr.contains("a.bas:1: it is not tidy"), "{printed:?}");
    done(&folder, "fmt -i game");
    assert_eq!(folder.text("game/main.bas"), printed.stdout);
    assert_eq!(folder.read("game/a.bas"), utf16("20 PRINT \"£\"\r\n"));
    assert_eq!(folder.read("game/b.bas"), b"30 PRINT \"\xA3\"\r\n\x1A");
    done(&folder, "fmt --check game");
}

#[test]
fn renumbering_follows_includes_constants_and_the_assembler() {
    let main = "#const MENU = 7\n#const BOTH = 2\n#name \"A\"\n#asm\nget: ld bc,last\n ret\n#endasm\n1 GOSUB @MENU\n\
                2 PRINT USR @get-@last;@BOTH\n3 STOP\n#include \"lib/a.bas\"\n";
    for machine in ["zx81", "spectrum"] {
        let folder = project(&[("main.bas", main.as_bytes()), ("lib/a.bas", b"7 GOTO 8\r\n@last:\r\n8 RETURN\r\n")]);
        done(&folder, &format!("renumber game -o new.tzx --machine={machine}"));
        let printed = zxrun(&folder, &format!("renumber game --machine={machine}"));
        assert!(printed.shows("50 RETURN") && printed.stderr.contains("other files change too"), "{printed:?}");
        assert_eq!(folder.text("game/main.bas"), main);
        done(&folder, &format!("renumber -i game --machine={machine}"));
        assert_eq!(folder.text("game/lib/a.bas"), "40 GOTO 50\r\n@last:\r\n50 RETURN\r\n");
        assert!(folder.text("game/main.bas").starts_with("#const MENU = 40\n#const BOTH = 2\n#name"));
        done(&folder, &format!("convert game again.tzx --machine={machine}"));
        assert_eq!(folder.read("new.tzx"), folder.read("again.tzx"));
        for firmware in firmwares() {
            assert_eq!(shown(&folder, &format!("game --machine={machine} {firmware}")), ["02"]);
        }
    }
}

#[test]
fn a_renumbered_tape_has_every_part() {
    let folder = every_part("spectrum");
    done(&folder, "renumber game --from=10 --to=20 --first=100 -o new.tap");
    assert_in_place(&run(&folder, "new.tap").1, "the tape");
    let printed = zxrun(&folder, "renumber game --first=1000");
    assert!(printed.stderr.contains("leaves out") && printed.stderr.contains("level.bin"), "{printed:?}");
}

#[test]
fn a_constant_that_is_more_than_a_line_stops_renumbering() {
    for main in ["#const A = 2\n1 PRINT @A: GO TO @A\n2 STOP", "#const A = 1+1\n1 GO TO @A\n2 STOP"] {
        let folder = project(&[("main.bas", main.as_bytes())]);
        let output = zxrun(&folder, "renumber -i game");
        assert!(output.status == 2 && output.stderr.contains("main.bas:2: warning: line 10 (was 1): @A"), "{output:?}");
        assert_eq!(folder.text("game/main.bas"), main);
    }
}

#[test]
fn no_file_is_changed_unless_all_can_be() {
    let main = b"#include \"z.bas\"\n2 GO TO 1";
    let folder = project(&[("main.bas", main), ("z.bas", b"1 CLS")]);
    let mut permissions = folder.path("game/z.bas").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("game/z.bas"), permissions).unwrap();
    zxrun(&folder, "renumber -i game").assert_refused(&["z.bas", "read-only"]);
    assert_eq!(folder.read("game/main.bas"), main);
}

#[test]
fn saved_loops_are_found_in_the_order_of_reading() {
    let counter = "#variables E9 0000010000 0000020000 0000010000 0200 02\n";
    let main = format!("#machine spectrum\n#include \"a.bas\"\n{counter}1 CLS\n2 FOR i=1 TO 2: NEXT i\n");
    let folder = project(&[("main.bas", main.as_bytes()), ("a.bas", b"#variables 61 0000070000\n")]);
    done(&folder, "renumber -i game");
    assert!(folder.text("game/main.bas").contains("0000010000 1400 02\n"));
    assert_eq!(folder.text("game/a.bas"), "#variables 61 0000070000\n");
}

#[test]
fn the_names_of_lines_in_a_system_part_follow_them() {
    let folder = Folder::with_listing("#machine zx81\n#autostart 2\n1 PRINT \"A\"\n2 PRINT \"B\"\n3 PRINT \"C\"\n");
    done(&folder, "convert a.bas a.p");
    done(&folder, "unpack a.p -o game");
    let system =
        format!("game/{}", folder.text("game/main.bas").split("#system \"").nth(1).unwrap().split('"').next().unwrap());
    edit(&folder, &system, "dw AUTOSTART", "dw LINE_3");
    done(&folder, "renumber -i game --first=1 --step=2");
    assert!(folder.text(&system).contains("dw LINE_5"));
    for firmware in firmwares() {
        assert_eq!(shown(&folder, &format!("game {firmware}")), ["C"]);
    }
}

#[test]
fn lines_that_are_not_in_a_listing_are_not_renumbered_in_silence() {
    let folder = project(&[("main.bas", b"#machine zx81\n#tape image \"a.p\"")]);
    folder.write("a.bas", "#machine zx81\n1 CLS");
    done(&folder, "convert a.bas game/a.p");
    zxrun(&folder, "renumber -i game").assert_refused(&["not written in a listing"]);
    assert!(zxrun(&folder, "renumber game").shows("10 CLS"));
}

#[test]
fn each_listing_on_a_tape_can_be_changed() {
    let folder = super::debugging::two_programs();
    done(&folder, "renumber -i game --program=2 --first=500");
    assert!(folder.text("game/b/second.bas").starts_with("#autostart 500\n500 LET"));
    assert!(folder.text("game/main.bas").contains("\n10 LET"));
    edit(&folder, "game/b/second.bas", "RETURN", "return");
    done(&folder, "fmt -i game");
    assert!(folder.text("game/b/second.bas").contains("RETURN"));
}
