//! An unpacked tape or snapshot builds the same bytes, and follows an edit.

use std::fs;

use zx_project::pictures::{Image, screen};

use super::{done, edit, every_part, noise, picture, project, run, shown, zxrun};
use crate::support::media::{block, code, program_tape};
use crate::support::{Folder, repository};

/// Unpacks a file into `out`, and checks that this converts as the file does.
#[track_caller]
fn unpack(folder: &Folder, file: &str, forms: &[&str]) {
    let _ = fs::remove_dir_all(folder.path("out"));
    let unpacked = zxrun(folder, &format!("unpack {file} -o out"));
    assert!(unpacked.status < 2 && !unpacked.stderr.contains("leaves out"), "{file}: {unpacked:?}");
    for form in forms {
        let [direct, built] = [file, "out"].map(|input| {
            let _ = fs::remove_file(folder.path(&format!("again.{form}")));
            zxrun(folder, &format!("convert {input} again.{form}"));
            folder.read(&format!("again.{form}"))
        });
        assert!(direct == built, "{file} as a .{form}");
    }
}

#[test]
fn every_stored_file_comes_back() {
    let folder = Folder::new();
    let mut count = 0;
    for source in ["format-1", "format-2", "forms/inputs", "faults", "snapshots"] {
        for path in fs::read_dir(repository().join("tests").join(source)).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_name().unwrap().to_str().unwrap();
            let form = name.rsplit('.').next().unwrap();
            let is_version = name.matches('.').count() > 1;
            if !["tap", "tzx", "p", "sna", "z80", "szx", "z81"].contains(&form) || is_version || name == "tiny.z81" {
                continue;
            }
            folder.write(name, fs::read(&path).unwrap());
            unpack(&folder, name, &if form == "tap" || form == "p" { vec![form, "tzx"] } else { vec![form] });
            count += 1;
        }
    }
    assert!(count > 50, "{count}");
}

const GREETING: &[u8] = b"\x3E\x02\xCD\x01\x16\x21\x0F\x80\x7E\xA7\xC8\xD7\x23\x18\xF9HELLO THERE\0";

fn game() -> Folder {
    let loader = program_tape("game", "10 CLEAR 32767: LOAD \"\"CODE: LOAD \"\"SCREEN$: CLS: RANDOMIZE USR 32768");
    let mut flashing = picture();
    flashing[6144..6200].copy_from_slice(&noise(56));
    let folder = Folder::new();
    folder.write(
        "a.tap",
        [loader, code("code", 32768, GREETING), code("title", 16384, &flashing), block(7, b"abc")].concat(),
    );
    folder
}

#[test]
fn code_is_written_to_be_read_and_changed() {
    let folder = game();
    unpack(&folder, "a.tap", &["tap", "tzx", "wav"]);
    let source = folder.text("out/code.asm").to_lowercase();
    for text in ["call chan_open", "rst", "\"hello there\"", "ld hl,"] {
        assert!(source.split_whitespace().collect::<Vec<_>>().join(" ").contains(text), "{source}");
    }
    edit(&folder, "out/code.asm", "HELLO THERE", "A MUCH LONGER GREETING");
    edit(&folder, "out/main.bas", "USR 32768", "USR 32768: PRINT \"!\"");
    done(&folder, "convert out b.tap");
    assert_eq!(shown(&folder, "b.tap"), ["A MUCH LONGER GREETING!"]);
    assert_eq!(shown(&folder, "out"), ["A MUCH LONGER GREETING!"]);
}

#[test]
fn a_font_within_code_is_told_by_its_shapes() {
    let folder = Folder::new();
    let font = zx_roms_free::typewriter_font(zx_model::Family::Spectrum);
    folder.write("a.tap", code("all", 30000, &[&noise(1001), font, &noise(2000)].concat()));
    unpack(&folder, "a.tap", &["tap"]);
    assert_eq!(folder.converted("out/all-font.png", "font.bin"), font);
}

#[test]
fn a_change_to_a_picture_touches_only_its_cell() {
    let folder = game();
    unpack(&folder, "a.tap", &[]);
    let mut drawn = *screen::Screen::of(&Image::read(&folder.read("out/title.png")).unwrap(), None).bytes;
    drawn[6143] ^= 1;
    folder.write("out/title.png", screen::to_png(&drawn).unwrap());
    let [old, new] = [folder.read("a.tap"), folder.converted("out", "b.tap")];
    assert_eq!(old.iter().zip(&new).filter(|(old, new)| old != new).count(), 2, "the pixel and the checksum");
}

#[test]
fn a_zx81s_rem_screen_and_pointers_follow_an_edit() {
    let main = b"#machine zx81\n#screen \"a.txt\"\n#asm\ngo: ld hl,text\n ld a,(hl)\n rst 16\n ret\ntext: zxtext \"QUITE SO\"\n#endasm\n\
                 #array \"n.csv\" as n()\n#autostart 20\n10 STOP\n20 PRINT AT 1,0;N(2)\n30 RAND USR @go";
    let folder = project(&[("main.bas", main), ("a.txt", b"SAVED"), ("n.csv", b"1\n2")]);
    done(&folder, "convert game a.p");
    unpack(&folder, "a.p", &["p", "tzx"]);
    edit(&folder, "out/program-0.asm", "QUITE SO", "ZOUNDS, A LONGER ONE");
    edit(&folder, "out/program-screen.txt", "SAVED", "CHANGED");
    edit(&folder, "out/program-n.csv", "2", "2.5");
    edit(&folder, "out/main.bas", "10 STOP", "10 PRINT \"NOT RUN\"");
    done(&folder, "convert out b.p");
    for firmware in super::firmwares() {
        assert_eq!(shown(&folder, &format!("b.p {firmware}")), ["CHANGED", "2.5", "Z"]);
    }
}

#[test]
fn code_after_a_zx81s_variables_can_grow() {
    let folder = Folder::with_listing("#machine zx81\n#autostart 10\n10 PRINT USR 17327");
    let mut image = folder.converted("a.bas", "a.p");
    assert_eq!(image.len() + 16393, 17327 - 6);
    image.extend([0, 0, 0, 0, 0, 0, 0x01, 42, 0, 0xC9]);
    let end = (image.len() as u16 + 16393).to_le_bytes();
    for pointer in [16404, 16410, 16412] {
        image[pointer - 16393..][..2].copy_from_slice(&end);
    }
    folder.write("a.p", image);
    unpack(&folder, "a.p", &["p"]);
    edit(&folder, "out/program.asm", "ret", "inc bc\n inc bc\n ret");
    edit(&folder, "out/main.bas", "PRINT", "PRINT -");
    assert_eq!(zxrun(&folder, "check out").status, 1, "a longer line would run into the code");
    edit(&folder, "out/main.bas", "PRINT -", "PRINT");
    assert_eq!(shown(&folder, "out"), ["44"]);
}

#[test]
fn a_snapshot_goes_on_with_a_longer_program() {
    let folder = Folder::with_listing("10 LET a=5\n20 PRINT \"A\"\n30 PRINT a\n40 PRINT \"END\"");
    for (machine, form) in [("spectrum", "z80"), ("spectrum128", "szx"), ("ts2068", "szx"), ("zx81", "z81")] {
        done(&folder, &format!("a.bas --machine={machine} --steps=2 --snapshot=a.{form}"));
        unpack(&folder, &format!("a.{form}"), &[form]);
        edit(&folder, "out/main.bas", "10 LET", "5 REM SOME MORE BYTES\n10 LET");
        edit(&folder, "out/main.bas", "\"END\"", "\"THE VERY END\"");
        assert_eq!(shown(&folder, "out"), ["A", "5", "THE VERY END"], "{machine}");
    }
}

#[test]
fn a_projects_own_tape_recording_and_cartridge_come_apart() {
    let folder = every_part("ts2068");
    for (form, again) in [("tzx", "tzx"), ("wav", "tzx"), ("dck", "dck")] {
        done(&folder, &format!("convert game a.{form}"));
        unpack(&folder, &format!("a.{form}"), &[again]);
        super::assert_in_place(&run(&folder, "out --frames=300").1, form);
    }
}

#[test]
fn a_tape_of_only_data_comes_apart() {
    let folder = Folder::new();
    folder.write("scores.csv", "\"=1+1\",b\n");
    let tape =
        [folder.converted("scores.csv", "s.tap"), code("../../x", 60000, &noise(768)), code("CON", 0, b"")].concat();
    folder.write("a.tap", tape);
    unpack(&folder, "a.tap", &["tap"]);
    let mut names = Vec::from_iter(fs::read_dir(folder.path("out")).unwrap().map(|it| it.unwrap().file_name()));
    names.sort();
    assert_eq!(names, ["con_.asm", "main.bas", "s.csv", "x.png"]);
    assert_eq!(folder.text("out/s.csv"), "\"'=1+1\",\"b\"\n");
}

#[test]
fn an_edited_project_is_not_unpacked_over() {
    let folder = game();
    unpack(&folder, "a.tap", &[]);
    done(&folder, "unpack a.tap -o out");
    edit(&folder, "out/code.asm", "HELLO", "MINE");
    zxrun(&folder, "unpack a.tap -o out").assert_refused(&["code.asm", "--force"]);
    assert!(done(&folder, "unpack a.tap -o out --force").stderr.contains("the earlier file is now"));
    assert!(folder.text("out/code.1.asm").contains("MINE"));
}
