//! What a gallery publishes, and what building it again does.

use std::fs;

use super::site::{GALLERY, archive, column, files_in, page, programs};

#[test]
fn a_page_keeps_its_address_and_its_bytes_when_other_programs_come() {
    let folder = archive(&[("m.bas", "10 PRINT 1"), ("deep/m.bas", "10 PRINT 2")]);
    let member = |name: &str, number: u8| (name.to_owned(), format!("10 PRINT {number}").into_bytes());
    folder.write_zip("in/z.zip", [member("m.bas", 3)]);
    let before = programs(&folder);
    let earlier_page = page(&folder, &before[1]);
    folder.write("in/a.bas", "10 PRINT 4");
    folder.write_zip("in/z.zip", [member("a.bas", 5), member("m.bas", 3)]);
    let after = programs(&folder);
    let pages = column(&after, "page");
    assert_eq!(column(&before, "page"), [pages[1], pages[2], pages[4]]);
    assert_eq!(pages[2], "programs/m-66f3cfeacbb5.html");
    assert_eq!(before[1]["play"], after[2]["play"]);
    assert_eq!(page(&folder, &after[2]), earlier_page);
}

#[test]
fn a_page_is_replaced_with_its_program_but_every_edit_of_it_is_kept() {
    let folder = archive(&[("a.bas", "10 STOP")]);
    let first = programs(&folder).remove(0);
    folder.write("in/a.bas", "10 CLS");
    programs(&folder);
    assert!(page(&folder, &first).contains("CLS"));
    assert_eq!(files_in(&folder, "out/programs").len(), 1);

    let own = format!("out/{}", first["page"].as_str().unwrap());
    for number in 1..=3 {
        let edited = page(&folder, &first).replace("<h1>", &format!("<h1>{number}"));
        folder.write(&own, &edited);
        let kept = own.replace(".html", &format!(".{number}.html"));
        assert!(folder.zxrun(&GALLERY).stderr.contains(kept.rsplit('/').next().unwrap()));
        assert_eq!(folder.text(&kept), edited);
    }
}

#[test]
fn other_files_in_the_output_folder_are_kept() {
    let folder = archive(&[("a.bas", "10 STOP")]);
    programs(&folder);
    for name in ["out/gallery.css", "out/search.js", "out/programs/notes.html"] {
        folder.write(name, "mine");
    }
    programs(&folder);
    for name in ["out/gallery.css.~first~", "out/search.js.~first~", "out/programs/notes.html"] {
        assert_eq!(folder.text(name), "mine", "{name}");
    }
}

#[test]
fn a_gallery_within_its_archive_does_not_take_its_own_files() {
    for output in ["in", "in/site"] {
        let folder = archive(&[("a.bas", "10 STOP")]);
        for name in ["programs", "downloads"] {
            fs::create_dir(folder.path(&format!("in/{name}"))).unwrap();
            folder.write(&format!("in/{name}/b.bas"), format!("10 REM {name}"));
        }
        let [first, second] =
            [(); 2].map(|()| (folder.zxrun(&["gallery", "in", "-o", output]), files_in(&folder, "in")));
        assert!(second.0.stdout.ends_with(": 3 finished\n") && second.0.stderr.is_empty(), "{:?}", second.0);
        assert!(first.1 == second.1);
    }
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_published_and_no_path_to_it() {
    let folder = archive(&[
        ("a.bas", "10 STOP"),
        ("deep/b.bas", "#include \"../../secret.bas\"\n"),
        ("deep/c.bas", "#include \"part.inc\"\n10 STOP"),
        ("deep/part.inc", "#code \"missing.asm\"\n20 PRINT (\n"),
        ("deep/d.bas", "10 LOAD \"link\""),
        ("e.zip", "PK\x03\x04"),
    ]);
    folder.write("secret.bas", "10 PRINT \"classified\"");
    std::os::unix::fs::symlink("../../secret.bas", folder.path("in/deep/link.bas")).unwrap();
    std::os::unix::fs::symlink("a.bas", folder.path("in/inner.bas")).unwrap();
    folder.write_zip("in/f.zip", [("a.bas".to_owned(), b"10 STOP".to_vec()), ("b.sna".to_owned(), vec![0])]);
    let whole = folder.path("in").display().to_string();
    assert_eq!(folder.zxrun(&["gallery", &whole, "-o", "out"]).status, 0);
    for (name, bytes) in files_in(&folder, "out") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("classified") && !text.contains(whole.trim_end_matches("/in")), "{name}: {text}");
    }
    let programs = programs(&folder);
    let outcome = |file: &str| &programs.iter().find(|program| program["file"] == file).unwrap()["outcome"];
    assert_eq!(outcome("deep/link.bas"), "it is a link that leads outside the gallery's folder");
    assert_eq!(outcome("inner.bas"), outcome("a.bas"));
}
