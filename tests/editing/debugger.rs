//! The debugger tells the truth, whatever a program has done to memory or the screen.

use crate::support::Folder;
use crate::tools::debugging::{check, debug};

#[test]
fn memory_can_be_read_and_written_with_no_system_variables() {
    let commands = "break *40015\ncontinue\npoke 50000,123\npeek 50000\npoke 195*256+81,PEEK 50000+1\npeek 49999+1,2\n\
        print PEEK (49877+PEEK 50000)*2+POINT (3,4)\nprint RND\n";
    for machine in ["spectrum", "spectrum128", "ts2068"] {
        for byte in [0, 0x5C, 0x80, 0xFF] {
            // Fills the system variables, as games do, and then loops at 40015.
            let folder = Folder::with_listing(format!(
                "10 PLOT 3,4: FOR i=0 TO 16: READ b: POKE 40000+i,b: NEXT i: RANDOMIZE USR 40000\n\
                 20 DATA 243,33,0,92,17,1,92,1,255,0,54,{byte},237,176,0,24,254\n"
            ));
            let output = debug(&folder, &["a.bas", "--machine", machine], commands);
            let is_shown = ["50000: 123", "50000: 123 124", "247"].iter().all(|line| output.shows(line));
            assert!(is_shown && output.stderr.contains("`RND`: that needs BASIC's"), "{machine} {byte}: {output:?}");
        }
    }
}

#[test]
fn a_zx81_s_too() {
    // Fills 16384 to 16508 with 255, and loops at 30013.
    let code = [33, 0, 64, 17, 1, 64, 1, 124, 0, 54, 255, 237, 176, 24, 254];
    let pokes: String =
        code.iter().zip(0..).map(|(byte, at)| format!("{} POKE {},{byte}\n", 10 + at, 30000 + at)).collect();
    let folder = Folder::with_listing(format!("#machine zx81\n1 FAST\n{pokes}90 RAND USR 30000\n"));
    let script = [("break *30013", ""), ("continue", ""), ("poke 31000,7", ""), ("print PEEK 31000+PEEK 16400", "262")];
    check(&folder, &["a.bas"], &script);
}

#[test]
fn variables_can_be_read_when_memory_is_full() {
    for (machine, ram) in [("spectrum", "--ram=16"), ("zx81", "--ram=1")] {
        let folder = Folder::with_listing(format!("#machine {machine}\n10 LET A=6\n20 GOSUB 20\n"));
        let output = debug(&folder, &["a.bas", ram], "continue\nprint A*7\nprint PEEK 16384+A-PEEK 16384\n");
        assert!(output.stdout.contains("Report 4") && output.shows("42") && output.shows("6"), "{output:?}");
    }
}

/// A sprite that moves up a row is no scroll, and a scroll among equal rows is one.
#[test]
fn who_follows_a_cell_as_it_scrolls() {
    let spectrum =
        "10 FOR i=1 TO 16: PRINT i: NEXT i\n30 PRINT \"ok\"\n40 FOR i=1 TO 12: POKE 23692,255: PRINT \"ok\": NEXT i";
    let by_input = "10 PRINT AT 20,0;\"x\"\n20 INPUT \"a\"'\"b\"'\"c\"'\"d\"'\"e\"";
    let zx81 = "10 SCROLL\n20 PRINT \"OK\"\n30 FOR I=1 TO 5\n40 SCROLL\n50 PRINT \"OK\"\n60 NEXT I";
    let sprite = "10 PRINT AT 5,5;\"O\"\n20 PRINT AT 5,5;\" \";AT 4,5;\"O\"";
    let spectrums = ["spectrum", "spectrum128", "ts2068"];
    for (machines, listing, cell, author) in [
        (&spectrums[..], spectrum, "8,0", "by 10:2"),
        (&spectrums, spectrum, "9,0", "by 30:1"),
        (&spectrums, spectrum, "10,1", "by 40:3"),
        (&spectrums, by_input, "16,0", "by 10:1"),
        (&spectrums, sprite, "4,5", "by 20:1"),
        (&["zx81"], zx81, "16,0", "by 20:1"),
        (&["zx81"], zx81, "17,0", "by 50:1"),
    ] {
        for machine in machines {
            let script = [("continue", "Report 0"), (&format!("who {cell}"), author)];
            check(&Folder::with_listing(listing), &["a.bas", "--machine", machine], &script);
        }
    }
}
