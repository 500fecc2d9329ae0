//! `--font`, and the fonts that are built in.

use zx_model::Family;
use zx_roms_free::{font, typewriter_font};

use crate::support::Folder;

fn installed(folder: &Folder, family: Family, options: &[&str]) -> Vec<u8> {
    let (machine, address) = if family.is_zx81() { ("--machine=zx81", 0x1E00) } else { ("--machine=spectrum", 0x3D00) };
    let output = folder.zxrun(&[&["a.bas", machine, "--dump-memory=memory"], options].concat());
    assert!(output.shows("HELLO"), "{output:?}");
    folder.read("memory")[address..][..font(family).len()].to_vec()
}

#[test]
fn the_typewriter_font_is_chosen_by_name_on_each_machine() {
    let folder = Folder::with_listing("10 PRINT \"HELLO\"");
    for family in [Family::Zx81, Family::Spectrum] {
        assert_ne!(font(family), typewriter_font(family));
        assert_eq!(installed(&folder, family, &[]), font(family));
        assert_eq!(installed(&folder, family, &["--font=typewriter"]), typewriter_font(family));
    }
}

#[test]
fn a_file_named_typewriter_comes_first() {
    let folder = Folder::with_listing("10 PRINT \"HELLO\"");
    let bold: Vec<u8> = font(Family::Spectrum).iter().map(|row| row | row >> 1).collect();
    folder.write("typewriter", &bold);
    assert_eq!(installed(&folder, Family::Spectrum, &["--font=typewriter"]), bold);
}

/// The machine's own, moved one pixel to the right and then one to the left, at 63000 and at 64000.
const OWN_FONTS: &str =
    "10 FOR i=0 TO 767: LET b=PEEK (15616+i): POKE 63000+i,INT (b/2): POKE 64000+i,2*b-256*(b>127): NEXT i\n";

#[test]
fn text_is_read_in_the_fonts_that_a_program_has_printed_in() {
    let printing = "20 POKE 23606,24: POKE 23607,245: PRINT \"SCORE 10\": LPRINT \"Paper!\"\n\
        30 POKE 23606,0: POKE 23607,249: PRINT INVERSE 1;\"Lives:3\"\n40 POKE 23607,60: PRINT \"plain\": PLOT 0,144";
    for machine in ["spectrum", "spectrum128", "ts2068"] {
        let folder = Folder::with_listing([OWN_FONTS, printing].concat());
        let json = folder.zxrun(&["a.bas", "--json", "--machine", machine]).json();
        assert_eq!(json["screen"].as_array().unwrap()[..4], ["SCORE 10", "Lives:3", "plain", "▒"], "{machine}");
        assert!(json["printer"][0] == "Paper!" || machine == "spectrum128", "{machine}: {json}");
    }
}

#[test]
fn a_snapshots_text_is_read_in_the_font_that_chars_names() {
    let folder = Folder::with_listing([OWN_FONTS, "20 POKE 23607,249: PRINT \"SCORE 10\"\n30 GO TO 30"].concat());
    folder.zxrun(&["a.bas", "--machine=spectrum", "--headless", "--steps=4000", "--snapshot=a.z80"]);
    assert!(folder.zxrun(&["a.z80", "--headless", "--steps=1"]).shows("SCORE 10"));
}
