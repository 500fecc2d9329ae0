//! What SAVE leaves on the disk.

use crate::support::Folder;

fn names(folder: &Folder, inside: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path(inside)).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_tap_holds_the_header_and_the_program() {
    let folder = Folder::with_listing("10 SAVE \"hi\" LINE 10");
    let output = folder.zxrun(&["a.bas", "--headless"]);
    assert!(output.status == 0 && output.stderr.contains("hi.tap"), "{output:?}");

    let program = b"\0\x0a\x0f\0\xf8\"hi\"\xca10\x0e\0\0\x0a\0\0\x0d";
    let block = |flag: u8, data: &[u8]| {
        [&[data.len() as u8 + 2, 0, flag], data, &[data.iter().fold(flag, |sum, byte| sum ^ byte)]].concat()
    };
    assert_eq!(folder.read("hi.tap"), [block(0, b"\0hi        \x13\0\x0a\0\x13\0"), block(255, program)].concat());
}

#[test]
fn a_zx81_saves_from_versn_to_e_line() {
    let folder = Folder::with_listing("#machine zx81\n10 SAVE \"HI\"");
    assert_eq!(folder.zxrun(&["a.bas", "--headless"]).status, 0);
    let image = folder.read("HI.p");
    assert_eq!(usize::from(u16::from_le_bytes([image[11], image[12]])), 16393 + image.len());
}

#[test]
fn a_name_cannot_leave_the_folder() {
    let folder = Folder::with_listing("10 SAVE \"../up\": SAVE CHR$ 27+\"[2J\"");
    let output = folder.zxrun(&["a.bas", "--headless", "--save-dir=new/tapes"]);
    assert_eq!(names(&folder, "new"), ["tapes"]);
    assert_eq!(names(&folder, "new/tapes").len(), 2);
    assert!(folder.path("new/tapes/___up.tap").exists() && !output.stderr.contains('\x1b'), "{output:?}");
}

#[test]
fn a_file_that_would_be_replaced_is_kept() {
    let folder = Folder::with_listing("10 SAVE \"x\": SAVE \"x\"");
    folder.write("x.tap", "newer");
    folder.write("x.1.tap", "older");
    let output = folder.zxrun(&["a.bas", "--headless"]);
    assert!(output.stderr.contains("x.2.tap"), "{output:?}");
    assert_eq!([folder.text("x.1.tap"), folder.text("x.2.tap")], ["older", "newer"]);
    // The second SAVE wrote the same bytes, so there was nothing to keep.
    assert_eq!(names(&folder, "."), ["a.bas", "stderr", "stdout", "x.1.tap", "x.2.tap", "x.tap"]);
}

#[test]
fn a_failed_save_is_reported_and_the_run_goes_on() {
    let output =
        Folder::with_listing("10 SAVE \"x\": PRINT \"on\"").zxrun(&["a.bas", "--headless", "--save-dir=a.bas"]);
    assert!(
        output.status == 2 && output.stderr.contains("cannot save") && output.stdout.starts_with("on\n"),
        "{output:?}"
    );
}
