//! `--press`.

use crate::support::Folder;

fn screen(listing: &str, options: &[&str]) -> String {
    let output = Folder::with_listing(listing).zxrun(&[&["a.bas"], options].concat());
    output.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_key_is_down_for_its_frames_and_no_longer() {
    let listing = "10 PAUSE 20: POKE 23672,0\n20 IF INKEY$=\"\" THEN GO TO 20\n30 PRINT INKEY$,INT (PEEK 23672/10)\n\
        40 IF INKEY$<>\"\" THEN GO TO 40\n50 PRINT INT (PEEK 23672/10)";
    assert_eq!(screen(listing, &["--press=55-94:p"]), "p 3 7 0 OK, 50:1");
    assert_eq!(screen("10 FOR i=1 TO 200: NEXT i: PRINT LEN INKEY$;PEEK 23560", &["--press=5:a"]), "097 0 OK, 10:3");
}

#[test]
fn pause_and_input_wait_while_a_key_is_to_come() {
    let listing = "10 PAUSE 0: INPUT a: PRINT a*2: PAUSE 0: PRINT \"never\"";
    assert_eq!(screen(listing, &["--press=10:x,30:2,40:1,50:\\n"]), "42");
    assert_eq!(screen("10 INPUT A\n20 PRINT A*2", &["--machine=zx81", "--press=100:4,200:\\n"]), "8 0/20");
}

#[test]
fn machine_code_sees_keys_held_together() {
    // Waits for 1 and 2, and returns.
    let code = "62,247,219,254,230,3,32,248,201";
    let listing = format!("10 FOR a=40000 TO 40008: READ b: POKE a,b: NEXT a: RANDOMIZE USR 40000\n20 DATA {code}");
    assert_eq!(screen(&listing, &["--press=20:1,30:2", "--frames=60"]), "");
    assert_eq!(screen(&listing, &["--press=20:12", "--frames=60"]), "0 OK, 20:1");
}

#[test]
fn two_keys_at_once_are_no_key() {
    let listing = "10 FOR I=1 TO 4\n20 PAUSE 20\n30 PRINT \"<\";INKEY$;\">\";\n40 NEXT I";
    for machine in ["--machine=spectrum", "--machine=spectrum128", "--machine=ts2068"] {
        assert_eq!(screen(listing, &[machine, "--press=1-200:qp"]), "<><><><> 0 OK, 40:1");
    }
    let listing = "10 FOR I=1 TO 30\n20 NEXT I\n30 PRINT \"<\";INKEY$;\">\"";
    assert_eq!(screen(listing, &["--machine=zx81", "--press=1-200:qp"]), "<> 0/30");
    assert_eq!(screen(listing, &["--machine=zx81", "--press=1-200:q"]), "<Q> 0/30");
    // LAST K has neither, until one is let go.
    let listing = "10 POKE 23560,0: FOR i=1 TO 100: NEXT i: PRINT PEEK 23560: PAUSE 0: PRINT PEEK 23560";
    assert_eq!(screen(listing, &["--press=5-100:q,5-60:p"]), "0 113 0 OK, 10:6");
}

/// The bytes are those that the ROMs leave.
#[test]
fn the_interrupt_keeps_kstate() {
    for machine in ["--machine=spectrum", "--machine=ts2068"] {
        let state = |listing: &str, frames: &str| {
            let folder = Folder::with_listing(listing);
            folder.zxrun(&["a.bas", machine, frames, "--press=20-79:a", "--dump-memory=m"]);
            folder.read("m")[23556..23560].to_vec()
        };
        for listing in ["10 POKE 40000,24: POKE 40001,254: RANDOMIZE USR 40000", "10 GO TO 10"] {
            let [held, repeating, freed] = ["--frames=40", "--frames=70", "--frames=90"].map(|it| state(listing, it));
            assert!(matches!(held[..], [65, 5, 15..=17, 97]), "{held:?}");
            assert!(matches!(repeating[..], [65, 5, 1..=5, 97]), "{repeating:?}");
            assert_eq!(freed[..2], [255, 0]);
        }
    }
}

#[test]
fn a_program_that_reads_the_joystick_gets_the_arrows_as_that_alone() {
    let options = ["--joystick", "--press=5-90:\\{right}"];
    let steering = "10 IF IN 31=0 THEN GO TO 10\n20 PRINT IN 31,IN 65278,IN 61438,CODE INKEY$";
    assert_eq!(screen(steering, &options), "1 191 191 9 0 OK, 20:1");
    let typing = "10 IF INKEY$=\"\" THEN GO TO 10\n20 PRINT IN 65278,IN 61438";
    assert_eq!(screen(typing, &options), "190 187 0 OK, 20:1");
}
