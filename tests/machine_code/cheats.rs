//! POKEs, trainers and the finder.

use super::{COMPUTERS, borrowed, each_firmware};
use crate::projects::project;
use crate::support::Folder;
use crate::tools::debugging::{check, debug};

/// Each way in which a game loses a life. It goes on at `alive`.
const WAYS: [(&str, &str); 5] = [
    ("3", " ld hl,lives\n dec (hl)\n jr nz,alive\n"),
    ("3", " ld a,(lives)\n dec a\n ld (lives),a\n jr nz,alive\n"),
    ("2", " ld a,(lives)\n sub 1\n ld (lives),a\n jr nc,alive\n"),
    ("\"3\"", " ld hl,lives\n ld a,(hl)\n dec a\n ld (hl),a\n cp \"0\"\n jr nz,alive\n"),
    ("3", " ld hl,timer\n ld de,timer\n ld bc,50\n ldir\n ld hl,lives\n dec (hl)\n jr nz,alive\n"),
];

/// It loses a life in each of ten rounds, and prints how many it has played. Other bytes count down too.
fn game(computer: &str, (first, way): (&str, &str)) -> Folder {
    let code = format!(
        "round: ld bc,40000\n.wait: ld hl,timer\n dec (hl)\n dec bc\n ld a,b\n or c\n jr nz,.wait\n ld hl,timer\n ld (hl),3\n dec (hl)\n\
         {way} ld bc,0\n ret\nalive: ld a,(lives)\n ld (shown),a\n ld bc,1\n ret\nlives: db {first}\nshown: db {first}\ntimer: db 0\n"
    );
    let main =
        format!("#machine {computer}\n#code \"a.asm\"\n10 FOR R=1 TO 10\n20 IF USR @round THEN NEXT R\n30 PRINT R\n");
    project(&[("main.bas", main.as_bytes()), ("a.asm", code.as_bytes())])
}

#[test]
fn the_finder_gives_a_poke_that_keeps_the_lives_and_the_file_has_it() {
    for (computer, way) in COMPUTERS.iter().cycle().zip(WAYS) {
        for arguments in each_firmware("game") {
            let folder = game(computer, way);
            let run = |more: &[&str]| folder.zxrun(&[&borrowed(&arguments)[..], more, &["--headless"]].concat());
            assert!(run(&[]).shows("3"));
            let output =
                debug(&folder, &borrowed(&arguments), "break round if r=2\nc\ncheat 3 2\ncheat keep\ndelete\nc\np r\n");
            let first = output.stdout.lines().find(|line| line.starts_with("1 ")).unwrap_or_default();
            assert!(first.contains(" lives went from ") && output.stdout.ends_with("\n11\n"), "{computer}: {output:?}");
            assert!(folder.text("game/main.pok").starts_with("NInfinite lives\nZ  "));
            assert!(run(&["--poke=game/main.pok"]).shows("11"), "{computer}");
        }
    }
}

#[test]
fn it_finds_a_variable_of_basics() {
    for computer in ["zx81", "spectrum"] {
        for arguments in each_firmware("a.bas") {
            let listing = "10 LET L=3\n15 LET K=2\n20 FOR R=1 TO 10\n30 LET L=L-1\n40 IF L THEN NEXT R\n50 PRINT R\n";
            let found = "went from 3 to 2, 0.0 s ago, by 30:1 LET L=L-1\n  POKE ";
            let script = [("until 40", ""), ("cheat from 3 to 2", found), ("cheat try", ""), ("c", " = 11")];
            check(&Folder::with_listing(format!("#machine {computer}\n{listing}")), &borrowed(&arguments), &script);
        }
    }
}

const POK: &str = "NSeven\t\r\nZ 8 40000 7 0\r\nNTwo more\r\nM 8 40001 8 0\r\nZ  8 40002   9   0\r\nNYour own\r\nZ 8 40003 256 0\r\nY\r\n";
const SHOW: &str = "PRINT PEEK 40000;PEEK 40001;PEEK 40002;PEEK 40003";

#[test]
fn pokes_are_made_once_the_program_has_loaded() {
    let main = format!("#machine spectrum\n#code \"a.bin\" at 40000\n10 {SHOW}\n");
    let folder = project(&[("main.bas", main.as_bytes()), ("a.bin", &[1; 4])]);
    folder.write("a.pok", POK);
    folder.converted("game", "a.tap");
    folder.converted("game", "a.szx");
    for file in ["game", "a.tap", "a.szx"] {
        for arguments in each_firmware(file) {
            for (pokes, shown) in
                [("40000,5 $9C41,6", "5611"), ("a.pok", "7891"), ("a.pok:two", "1891"), ("a.pok:3=4", "1114")]
            {
                let pokes = pokes.split(' ').map(|poke| format!("--poke={poke}"));
                let output =
                    folder.zxrun(&Vec::from_iter(arguments.iter().cloned().chain(pokes).chain(["--headless".into()])));
                assert!(output.shows(shown), "{arguments:?}: {output:?}");
            }
        }
    }
    let output = folder.zxrun(&["a.tap", "--real-loading", "--poke=a.pok", "--headless"]);
    assert!(output.shows("7891") && output.stderr.contains("\"Your own\" is left off"), "{output:?}");
}

#[test]
fn a_game_that_unpacks_itself_is_poked_after_that() {
    let code = " org 40000\n ds 100,1\nunpack: ld hl,40000\n ld b,100\n.next: ld a,(hl)\n add a,a\n ld (hl),a\n inc hl\n djnz .next\n\
        halt\n halt\n halt\n ret\n";
    let main =
        format!("#machine spectrum\n#code \"a.asm\"\n10 RANDOMIZE USR @unpack: {SHOW}\n").replace("4000", "4005");
    let folder = project(&[("main.bas", main.as_bytes()), ("a.asm", code.as_bytes())]);
    folder.converted("game", "a.tap");
    let output = folder.zxrun(&["a.tap", "--poke=40050,3", "--headless"]);
    assert!(output.shows("3222"), "{output:?}");
}

#[test]
fn trainers_beside_the_program_are_switched_on_and_off() {
    let folder = Folder::with_listing(format!("#machine spectrum\n10 POKE 40001,1\n20 {SHOW}\n"));
    folder.write("a.pok", POK);
    let script = [
        ("step", ""),
        ("cheat", "1 off Seven  (POKE 40000,7)\n2 off Two more  (POKE 40001,8: POKE 40002,9)\n"),
        ("cheat on two", "Switched on Two more"),
        ("cheat on 3 42", ""),
        ("peek 40000,4", "0 8 9 42"),
        ("cheat off 2", ""),
        ("peek 40000,4", "0 1 0 42"),
        ("cheat", "\n3 on  Your own"),
    ];
    check(&folder, &["a.bas"], &script);
}

#[test]
fn a_bad_poke_is_refused_with_its_cause() {
    let folder = Folder::with_listing("10 PRINT 1\n");
    for (name, text) in
        [("a.pok", POK), ("b.pok", "Nx\nZ 8 70000 1 0\n"), ("c.pok", "hello"), ("d.pok", "Nx\nZ 3 50000 1 0\nY")]
    {
        folder.write(name, text);
    }
    let cases = [
        ("40000", "ADDRESS,VALUE"),
        ("40000,256", "from 0 to 255"),
        ("0,1", "no RAM"),
        ("a.pok:9", "from 1 to 3"),
        ("b.pok", "row 2: an address"),
        ("c.pok", "row 1"),
        ("d.pok", "only the 128"),
        ("e.pok", "e.pok"),
    ];
    for (poke, cause) in cases {
        folder.zxrun(&["a.bas", "--headless", "--poke", poke]).assert_refused(&["--poke", cause]);
    }
}
