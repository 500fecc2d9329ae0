//! What a file declares decides the computer, and every form that can keeps the declaration.

use super::{done, with_input, zxrun};
use crate::support::Folder;
use crate::support::media::program_tape;

/// Only a run that gets past its INPUT could show that it wants a 128.
const SOUND_CHIP: &str = "#machine spectrum128\n10 INPUT a\n20 OUT 65533,0: OUT 49149,77: PRINT IN 65533\n";

fn hardware(folder: &Folder, line: &str) -> String {
    zxrun(folder, &format!("{line} --json")).json()["hardware"].as_str().unwrap().into()
}

#[test]
fn a_128_survives_list_and_convert() {
    let folder = Folder::with_listing(SOUND_CHIP);
    folder.write("listed.bas", done(&folder, "list a.bas").stdout);
    for name in ["b.bas", "b.tzx", "b.wav", "b.z80", "b.html"] {
        assert_eq!(done(&folder, &format!("convert a.bas {name}")).stderr, "", "{name}");
        assert!(done(&folder, &format!("{name} --input=1")).shows("77"), "{name}");
        assert!(done(&folder, &format!("list {name}")).shows("#machine spectrum128"), "{name}");
    }
    assert!(done(&folder, "listed.bas --input=1").shows("77"));
}

#[test]
fn a_tap_names_the_computer_that_it_cannot_hold_unless_its_program_shows_that() {
    let folder = Folder::with_listing(SOUND_CHIP);
    assert!(done(&folder, "convert a.bas a.tap").stderr.contains("a.tap leaves out its computer, a Spectrum 128"));
    folder.write("b.bas", "#machine spectrum128\n10 PLAY \"c\"");
    assert_eq!(done(&folder, "convert b.bas b.tap").stderr, "");
}

#[test]
fn directives_give_the_memory_and_options_override_them() {
    for (header, statement, shown, option, otherwise) in [
        ("#machine zx81\n#ram 2K", "PRINT PEEK 16389", "72", "--ram=16", "128"),
        ("#machine ts1000", "PRINT PEEK 16424", "31", "--machine=zx81", "55"),
        ("#ram 16K", "PRINT PEEK 23733", "127", "--ram=48", "255"),
        ("#ram 16K", "PRINT PEEK 23733", "127", "--machine=ts2068", "255"),
        ("#machine spectrum\n#issue2", "PRINT IN 65278", "255", "--machine=ts2068", "31"),
    ] {
        let folder = Folder::with_listing(format!("{header}\n10 {statement}"));
        assert!(done(&folder, "a.bas --headless").shows(shown), "{header}");
        assert!(done(&folder, &format!("a.bas --headless {option}")).shows(otherwise), "{header}");
    }
    Folder::with_listing("#machine zx81\n#ram 7K\n10 CLS").zxrun(&["a.bas"]).assert_refused(&["a.bas", "#ram", "ZX81"]);
}

#[test]
fn low_ram_goes_from_a_tape_to_its_listing_and_its_lack_the_other_way() {
    let folder = Folder::with_listing(
        "#machine zx81\n10 POKE 15880,1\n20 LET A=PEEK 15880\n30 POKE 15880,2\n40 PRINT PEEK 15880-A",
    );
    done(&folder, "convert a.bas without.p");
    done(&folder, "convert a.bas with.p --low-ram");
    for (name, shown) in [("without", "0"), ("with", "1")] {
        done(&folder, &format!("convert {name}.p {name}.bas"));
        for extension in ["p", "bas"] {
            assert!(done(&folder, &format!("{name}.{extension} --headless")).shows(shown), "{name}.{extension}");
        }
    }
}

#[test]
fn a_zx81_program_over_16k_keeps_its_memory() {
    let remarks: String = (1..=20).map(|number| format!("{number} REM {}\n", "X".repeat(700))).collect();
    let folder =
        Folder::with_listing(format!("#machine zx81\n#ram 48K\n{remarks}30 PRINT 6*7\n40 REM {}", "X".repeat(3000)));
    done(&folder, "convert a.bas b.p");
    done(&folder, "convert b.p c.bas");
    for name in ["a.bas", "b.p", "c.bas"] {
        assert!(done(&folder, &format!("{name} --headless")).shows("42"), "{name}");
    }
}

#[test]
fn a_computer_that_a_tape_was_found_to_need_goes_into_its_listing() {
    let folder = Folder::new();
    folder.write("a.tap", program_tape("a", "10 IF PEEK 23636<100 THEN RANDOMIZE USR 0\n20 CLS: CLS"));
    done(&folder, "convert a.tap a.bas");
    assert_eq!([hardware(&folder, "a.tap"), hardware(&folder, "a.bas")], ["ts2068"; 2]);
}

#[test]
fn a_48k_that_might_be_taken_for_another_computer_is_named() {
    let folder = Folder::with_listing("10 OUT 65533,8: OUT 49149,15");
    done(&folder, "a.bas --machine=spectrum --steps=0 --snapshot=a.z80");
    for name in ["b.bas", "b.tzx"] {
        done(&folder, &format!("convert a.z80 {name}"));
        assert_eq!(hardware(&folder, name), "spectrum48", "{name}");
    }
}

#[test]
fn a_tzx_gets_the_computer_that_its_hardware_block_declares() {
    assert_eq!(hardware(&with_input("hw-128.tzx"), "hw-128.tzx"), "spectrum128");
    let folder = Folder::with_listing("10 PRINT PEEK 23733");
    let plain = folder.converted("a.bas", "a.tzx");
    let cases: [(&[[u8; 3]], _, _); 8] = [
        (&[[0, 1, 0], [0, 3, 1]], "spectrum128", "255"),
        (&[[0, 3, 2], [0, 1, 0]], "spectrum48", "255"),
        (&[[0, 1, 3]], "spectrum128", "255"),
        (&[[0, 4, 0]], "spectrum128", "255"),
        (&[[0, 1, 0], [3, 0, 1]], "spectrum128", "255"),
        (&[[0, 7, 1], [0, 1, 3]], "ts2068", "255"),
        (&[[0, 0, 0]], "spectrum48", "127"),
        (&[[4, 0, 1], [0, 0, 3]], "spectrum48", "255"),
    ];
    for (claims, wanted, top) in cases {
        folder.write("b.tzx", [&plain[..], &[0x33, claims.len() as u8], claims.as_flattened()].concat());
        let json = done(&folder, "b.tzx --json").json();
        assert_eq!([&json["hardware"], &json["screen"][0]], [wanted, top], "{claims:?}");
        assert_eq!(hardware(&folder, "b.tzx --machine=spectrum"), "spectrum48");
    }
}

#[test]
fn a_rom_for_another_computer_does_not_overrule_a_declaration() {
    let folder = with_input("hw-128.tzx");
    folder.write("48.rom", [0; 16384]);
    folder.write("timex.bas", "#machine ts2068\n10 PRINT 1");
    for name in ["hw-128.tzx", "timex.bas"] {
        zxrun(&folder, &format!("{name} --rom=48.rom --frames=1"))
            .assert_refused(&["48.rom", "the ROM is for a Spectrum"]);
    }
    assert_eq!(hardware(&folder, "hw-128.tzx --rom=48.rom --frames=1 --machine=spectrum"), "spectrum48");
}
