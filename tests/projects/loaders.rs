//! What `convert` writes of a project brings the same state about.

use super::{assert_in_place, done, every_part, firmwares, noise, project, run, shown, zxrun};

#[test]
fn each_form_of_a_project_has_its_parts_in_place() {
    for machine in ["spectrum", "spectrum128", "ts2068"] {
        let folder = every_part(machine);
        let forms = ["a.tzx", "a.szx", "a.html", "a.dck"];
        for form in forms.into_iter().filter(|&form| form != "a.dck" || machine == "ts2068") {
            done(&folder, &format!("convert game {form}"));
            for firmware in firmwares() {
                let memory = run(&folder, &format!("{form} --frames=600 {firmware}")).1;
                assert_in_place(&memory, &format!("{machine} {form} {firmware}"));
            }
        }
        assert!(done(&folder, "info a.tzx").stdout.contains("Program: \"Rocks\""));
    }
}

#[test]
fn a_listing_of_a_project_names_what_it_leaves_out() {
    let folder = every_part("spectrum");
    for command in ["convert game a.bas", "list game"] {
        let output = zxrun(&folder, command);
        assert!(output.stderr.contains("the screen \"title.png\", the font \"tall.ch8\""), "{output:?}");
    }
}

#[test]
fn a_bank_is_loaded_and_paged_out_again() {
    let main = b"#code \"tune.bin\" bank 3\n#code \"b.bin\" at 49152\n#asm\npeek: di\n ld bc,32765\n ld a,19\n out (c),a\n\
                 ld hl,(tune)\n ld a,16\n out (c),a\n ei\n ld b,h\n ld c,l\n ret\n#endasm\n10 PRINT USR @peek'PEEK 49152";
    let folder = project(&[("main.bas", main), ("tune.bin", &[1, 2]), ("b.bin", &[9])]);
    done(&folder, "convert game a.tzx");
    for file in ["game", "a.tzx"] {
        for firmware in firmwares() {
            assert_eq!(shown(&folder, &format!("{file} {firmware}")), ["513", "9"], "{file} {firmware}");
        }
    }
}

#[test]
fn code_at_24000_gets_a_smaller_loader() {
    let folder = project(&[("a.asm", b" org 24000\n ld a,7\n ld (40000),a\n ret")]);
    assert!(zxrun(&folder, "convert game/a.asm a.tap").stderr.contains("leaves out a clean screen"));
    for firmware in firmwares() {
        assert_eq!(run(&folder, &format!("a.tap {firmware}")).1[40000], 7);
    }
}

#[test]
fn a_cartridge_holds_more_than_its_upper_half() {
    let main = b"#machine ts2068\n#code \"big.bin\" at 28000\n#screen \"a.scr\"\n10 DEF FN a(x)=x+1\n20 POKE 65535,FN a(4): PAUSE 0";
    let folder = project(&[("main.bas", main), ("big.bin", &noise(37000)), ("a.scr", &super::picture())]);
    done(&folder, "convert game a.dck");
    for firmware in firmwares() {
        let memory = run(&folder, &format!("a.dck --frames=400 {firmware}")).1;
        assert!(memory[28000..65000] == noise(37000) && memory[16384..23296] == super::picture(), "{firmware}");
        assert_eq!(memory[65535], 5);
    }
    zxrun(&every_part("spectrum"), "convert game a.dck").assert_refused(&["TS2068"]);
}

#[test]
fn blocks_can_follow_a_project_on_its_tape() {
    let main =
        b"#machine spectrum\n#code \"own.bin\"\n10 CLEAR 39999: LOAD \"two\" CODE: CLS: PRINT PEEK @own'USR @level\n\
                 #tape code \"level.asm\" name \"two\" at 40000";
    let folder = project(&[("main.bas", main), ("own.bin", &[5]), ("level.asm", b"level: ld bc,own\n ret")]);
    assert_eq!(shown(&folder, "game"), ["5", "65367"]);
}
