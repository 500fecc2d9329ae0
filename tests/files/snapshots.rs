//! Snapshots: writing, resuming, listing and converting them.

use crate::support::{Folder, OPENSE, installed, repository};

const SQUARES: &str = "10 FOR I=1 TO 9\n20 GOSUB 50\n30 NEXT I\n40 STOP\n50 PRINT I*I;\" \";RND\n60 RETURN";

#[test]
fn a_program_goes_on_from_any_statement_in_any_format() {
    let folder = Folder::with_listing(SQUARES);
    let formats = [("zx81", "z81"), ("spectrum", "sna z80 szx"), ("spectrum128", "sna z80 szx"), ("ts2068", "z80 szx")];
    for (machine, format) in
        formats.into_iter().flat_map(|(machine, all)| all.split(' ').map(move |one| (machine, one)))
    {
        let (whole, name) = (folder.zxrun(&["a.bas", "--machine", machine, "--json"]).json(), format!("a.{format}"));
        for steps in ["0", "6", "7", "8", "1000"] {
            folder.zxrun(&["a.bas", "--machine", machine, "--steps", steps, "--snapshot", &name]);
            let rest = folder.zxrun(&[&name, "--json"]).json();
            for field in ["screen", "hardware", "end"] {
                assert_eq!(rest[field], whole[field], "{machine} {format} {steps}");
            }
        }
        assert!(folder.zxrun(&["list", &name]).shows("60 RETURN"));
    }
}

#[test]
fn a_rom_resumes_exactly() {
    if !installed(&[OPENSE]) {
        return;
    }
    let folder = Folder::with_listing("10 PLOT RND*255,RND*175: GO TO 10");
    folder.zxrun(&["a.bas", "--rom", OPENSE, "--frames=20", "--snapshot=start.szx"]);
    // Each leg ends a few T-states late, which is why the whole run is measured from the same two ends.
    folder.zxrun(&["start.szx", "--rom", OPENSE, "--frames=30", "--snapshot=middle.szx"]);
    folder.converted("middle.szx", "middle.z80");
    let ends = ["middle.szx", "middle.z80"].map(|name| {
        folder.zxrun(&[name, "--rom", OPENSE, "--frames=30", "--dump-memory=m"]);
        folder.read("m")
    });
    folder.zxrun(&["start.szx", "--rom", OPENSE, "--frames=60", "--dump-memory=m"]);
    let whole = folder.read("m");
    assert!(whole[0x4000..0x5800].iter().filter(|&&byte| byte != 0).count() > 10);
    assert!(ends[0] == ends[1] && ends[0][..0x5B00] == whole[..0x5B00]);
}

#[test]
fn snapconv_reads_what_zxrun_writes_and_the_other_way() {
    if !installed(&["snapconv"]) {
        return;
    }
    let folder = Folder::with_listing(SQUARES);
    for machine in ["spectrum", "spectrum128"] {
        let whole = folder.zxrun(&["a.bas", "--machine", machine, "--headless"]).stdout;
        for (ours, theirs) in [("a.sna", "b.z80"), ("a.z80", "b.szx"), ("a.szx", "b.sna")] {
            // snapconv takes every 128K .sna for a Pentagon's.
            let theirs = if (machine, ours) == ("spectrum128", "a.sna") { "b.sna" } else { theirs };
            folder.zxrun(&["a.bas", "--machine", machine, "--steps=9", "--snapshot", ours]);
            folder.shell(&format!("snapconv {ours} {theirs}"));
            assert_eq!(folder.zxrun(&[theirs, "--headless"]).stdout, whole, "{machine} {ours}");
        }
    }
}

#[test]
fn a_tape_converts_to_a_snapshot_and_back() {
    let folder = Folder::with_listing("10 PRINT 6*7");
    let tape = folder.converted("a.bas", "a.tap");
    folder.converted("a.tap", "b.z80");
    assert!(folder.zxrun(&["b.z80", "--headless"]).shows("42"));
    assert_eq!(folder.converted("b.z80", "a.tap"), tape);
    assert!(folder.zxrun(&["info", "b.z80"]).stdout.contains("a snapshot of a Spectrum with 48K"));
    folder.zxrun(&["convert", "b.z80", "c.z81"]).assert_refused(&["a .z81 cannot hold a Spectrum"]);
}

#[test]
fn damage_and_other_computers_are_named() {
    let folder = Folder::with_listing("10 PRINT 1");
    let [sna, z80, szx] = ["a.sna", "a.z80", "a.szx"].map(|name| folder.converted("a.bas", name));
    let changed = |file: &[u8], at: usize, byte: u8| [&file[..at], &[byte], &file[at + 1..]].concat();
    for (name, bytes, words) in [
        ("b.sna", sna[..9000].to_vec(), "offset 27: the RAM is cut short after 8973"),
        ("b.sna", changed(&sna, 24, 0), "offset 23: the stack"),
        ("b.z80", z80[..100].to_vec(), "offset 89: page 8 is cut short"),
        ("b.z80", changed(&z80, 34, 7), "offset 34: the snapshot is of a Spectrum +3"),
        ("b.z80", changed(&z80, 34, 9), "Pentagon"),
        ("b.z80", b"  org 32768\n  ret\n".to_vec(), "assembler"),
        ("b.szx", changed(&szx, 6, 7), "offset 6: the snapshot is of a Pentagon"),
        ("b.szx", changed(&szx, szx.len() - 9, 0x55), "page 0 is damaged"),
        ("b.z81", b"[MACHINE]\nMODEL ZX80\n".to_vec(), "offset 16: the snapshot is of a ZX80"),
        ("b.z81", b"[CPU]\nMEMRANGE 4000 7FFF 00 ZZ".to_vec(), "offset 28: a hexadecimal number"),
        ("b.trd", vec![0; 100], "disk"),
    ] {
        folder.write(name, bytes);
        folder.zxrun(&[name, "--headless"]).assert_refused(&[name, words]);
    }
}

/// Each was taken on the 48K's ROM, with the typewriter font, while it ran `program.bas`.
#[test]
fn a_program_goes_on_from_within_the_roms_routines() {
    let screen = |name: &str| {
        let path = repository().join("tests/snapshots").join(name);
        Folder::new().zxrun(&[path.to_str().unwrap(), "--input=21", "--json"]).json()["screen"].clone()
    };
    let whole = screen("program.bas");
    assert_eq!(whole[4], "42");
    for place in ["statement", "calculator", "interrupt", "pause", "input"] {
        assert_eq!(screen(&format!("{place}.z80")), whole, "{place}");
    }
}
