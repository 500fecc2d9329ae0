//! Files as other tools and people leave them.

use serde_json::{Value, json};

use crate::support::Folder;

fn run(folder: &Folder, name: &str) -> Value {
    folder.zxrun(&[name, "--json", "--frames", "200"]).json()
}

fn run_fault(name: &str) -> Value {
    run(&Folder::with_fault(name), name)
}

fn errors(listing: &str) -> String {
    Folder::with_listing(listing).zxrun(&["check", "a.bas"]).stdout
}

#[test]
fn a_tzx_in_eighty_ones_early_layout_loads() {
    let output = Folder::with_fault("old-general.tzx").zxrun(&["list", "old-general.tzx"]);
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
    assert!(output.stdout.contains("PRINT"), "{output:?}");
}

#[test]
fn an_nxtlin_of_zero_is_no_auto_start() {
    let result = run_fault("nxtlin-0.p");
    assert_eq!((&result["screen"][0], &result["screen"][1]), (&json!("A"), &json!("B")));
}

#[test]
fn a_program_for_1k_may_run_from_its_system_variables() {
    let mut image = vec![0; 0x4060 - 0x4009];
    let mut put = |address: usize, bytes: &[u8]| image[address - 0x4009..][..bytes.len()].copy_from_slice(bytes);
    put(0x400C, &[0x5E, 0x40]);
    put(0x4010, &[0x5F, 0x40, 0, 0, 0x60, 0x40]);
    put(0x4028, &[55, 0x3C, 0x40]);
    // In the printer's buffer: 1 RAND USR VAL "16460", and there LD A,38; LD (17000),A; JR $.
    put(0x403C, &[0, 1, 11, 0, 0xF9, 0xD4, 0xC5, 11, 29, 34, 32, 34, 28, 11, 0x76]);
    put(0x404C, &[0x3E, 38, 0x32, 0x68, 0x42, 0x18, 0xFE]);
    put(0x405E, &[0x76, 0x80]);
    let folder = Folder::new();
    folder.write("a.p", image);
    let output = folder.zxrun(&["a.p", "--frames", "20", "--dump-memory", "memory"]);
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
    assert_eq!(folder.read("memory")[17000], 38);
}

#[test]
fn the_readable_members_of_a_zip_run() {
    let output = Folder::with_fault("mixed-method.zip").zxrun(&["mixed-method.zip", "--json", "--steps=9"]);
    assert!(output.json()["screen"].to_string().contains("hello"));
    assert!(output.stderr.contains("readme.txt: it cannot be unzipped"), "{output:?}");
}

#[test]
fn names_in_a_zip_may_be_in_code_page_437() {
    let output = Folder::with_fault("cp437.zip").zxrun(&["info", "cp437.zip"]);
    assert!(output.stdout.contains("España.tap"), "{output:?}");
}

#[test]
fn a_program_with_a_plus_3_dos_header_runs() {
    assert_eq!(run_fault("plus3dos.bas")["screen"][2], "a");
}

#[test]
fn a_snapshot_is_not_taken_for_a_listing() {
    let folder = Folder::with_fault("tiny.z81");
    folder.write("renamed.txt", folder.read("tiny.z81"));
    for name in ["tiny.z81", "renamed.txt"] {
        folder.zxrun(&[name, "--json"]).assert_refused(&[name, "snapshot"]);
    }
}

#[test]
fn eighty_ones_t81_loads_with_the_name_in_either_place() {
    let folder = Folder::with_listing("#machine zx81\n10 PRINT \"OK\"");
    let image = folder.converted("a.bas", "a.p");
    let entry = |title: &str, length: usize| format!("{title:\0<32}{length:\0<16}").into_bytes();
    for recording in [image.clone(), [&[0xA6], &image[..]].concat()] {
        let head = [b"EO81".to_vec(), entry("<Silence>", 3000), entry("A", recording.len())].concat();
        folder.write("a.t81", [head, recording].concat());
        let output = folder.zxrun(&["a.t81", "--json"]);
        assert_eq!((&output.json()["screen"][0], output.stderr.as_str()), (&json!("OK"), ""));
    }
}

#[test]
fn bytes_after_a_lines_enter_say_nothing_of_the_machine() {
    let result = run_fault("code-after-enter.tap");
    assert_eq!((&result["machine"], &result["screen"][0]), (&json!("spectrum"), &json!("ok")));
}

#[test]
fn numbered_comments_do_not_make_a_listing_a_zx81s() {
    let errors = errors("1 ' title\n1 ' author\n1 ' notes\n10 border 1: paper 5\n20 print ink 2;\"hi\"\n");
    assert_eq!(errors.matches("cannot begin with `'`").count(), 3, "{errors}");
    assert_eq!(errors.matches("error").count(), 3, "{errors}");
}

#[test]
fn a_list_of_hex_bytes_makes_a_listing_a_zx81s() {
    assert_eq!(run(&Folder::with_listing("10 REM [HEX:3E,00,C9]\n"), "a.bas")["machine"], "zx81");
}

#[test]
fn a_zx81_rem_may_have_a_comment_after_it() {
    let folder = Folder::with_listing("#machine zx81\n10 REM AB\t'note\n20 PRINT \"OK\"\n");
    assert_eq!(folder.zxrun(&["check", "a.bas"]).status, 0);
    assert_eq!(run(&folder, "a.bas")["screen"][0], "OK");
}

#[test]
fn variables_end_at_the_first_end_marker() {
    assert_eq!(run_fault("vars-end-marker.tap")["report"]["code"], "2");
}

#[test]
fn a_listing_and_a_csv_in_windows_1252_are_decoded_alike() {
    let folder = Folder::with_listing(b"10 PRINT \"\x80\"\n");
    assert!(folder.zxrun(&["check", "a.bas"]).stdout.contains('€'));
    folder.write("a.csv", b"\x80\n");
    folder.zxrun(&["convert", "a.csv", "a.tap"]).assert_refused(&["€"]);
    folder.write("b.bas", b"10 PRINT \"\xA3\xA3\xA3\xA3\xA3\xA3\xA3\xA3\"\n");
    assert_eq!(run(&folder, "b.bas")["screen"][0], "££££££££");
}

#[test]
fn an_error_names_its_cause_and_not_where_the_editor_stopped() {
    for (listing, cause) in [
        ("#machine zx81\n10 PRINT \"100%\"", "no per cent sign"),
        ("10 IF a THEN PRINT 1 ELSE PRINT 2", "has no ELSE"),
        ("10 IF a THEN PRINT b ELSE PRINT 2", "has no ELSE"),
    ] {
        assert!(errors(listing).contains(cause), "{}", errors(listing));
    }
}

#[test]
fn digits_in_a_string_array_stay_text_through_a_csv() {
    for (first, second) in [("007", "01632"), ("7", "1.5")] {
        let fill = format!("10 DIM a$(2,5): LET a$(1)=\"{first}\": LET a$(2)=\"{second}\": SAVE \"z\" DATA a$()");
        let folder = Folder::with_listing(fill);
        assert_eq!(folder.zxrun(&["a.bas", "--headless"]).status, 0);
        folder.converted("z.tap", "z.csv");
        folder.converted("z.csv", "b.tap");
        folder.write("b.bas", "10 LOAD \"\" DATA a$(): CLS: PRINT a$(1)'a$(2)");
        let result = run(&folder, "b.bas");
        assert_eq!((&result["screen"][0], &result["screen"][1]), (&json!(first), &json!(second)));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_members_of_a_zip_are_not_all_held_at_once() {
    let folder = Folder::new();
    let listing = b"Var a$: StrArray(65000) = \"\"\n10 STOP\n";
    folder.write_zip("a.zip", (0..4000).map(|number| (format!("{number}.bas"), listing.to_vec())));
    for choice in ["", "--program 3999.bas"] {
        assert!(folder.shell(&format!(r#"ulimit -v 150000; exec "$0" list a.zip {choice}"#)).contains("STOP"));
    }
}
