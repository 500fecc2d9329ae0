//! Ordinary things to open that are not quite programs: a mistyped directive, a PNG and a page.

use super::{done, outcome, zxrun};
use crate::support::Folder;
use crate::support::media::{code, program_tape, zip};

#[test]
fn a_directive_that_does_nothing_is_pointed_out() {
    for (row, hint) in [
        ("#autostrat 10", "did you mean #autostart?"),
        ("#auto-start 10", "did you mean #autostart?"),
        ("#MACHNIE zx81", "did you mean #machine?"),
        ("#sped max", "did you mean #speed?"),
        ("#control left=o right=p", "did you mean #controls?"),
        ("#lowram", "did you mean #low-ram?"),
        ("#machine spectrum 128K", "did you mean #machine spectrum128?"),
        ("#autostart 10 please", "did you mean #autostart 10?"),
        ("#autostart @nowhere", "names no line or label"),
        ("#ram 16KB", "#ram 16K"),
        ("#include more.bas", "write it as #include \"more.bas\""),
        ("#D_FILE=\\76\\1c", "`zxrun unpack`"),
    ] {
        let folder = Folder::with_listing(format!("10 CLS\n{row}\n"));
        let said = done(&folder, "check a.bas").stdout;
        assert!(said.contains(hint) && said.contains("a.bas:2:1"), "{row}: {said}");
        assert!(done(&folder, "a.bas --headless").stderr.contains(hint), "{row}");
    }
}

#[test]
fn a_comment_is_left_alone() {
    let comments = "# autostrat 10\n#machine code follows\n#speeds up the game\n#notes\n#rem x\n#author me\n#\n";
    assert_eq!(done(&Folder::with_listing(format!("{comments}10 CLS")), "check a.bas").stdout, "");
}

#[test]
fn a_png_is_shown() {
    let folder = Folder::with_listing("10 PAPER 6: INK 1: CLS: CIRCLE 99,99,50: PRINT \"ring\": PAUSE 0");
    done(&folder, "a.bas --headless --screenshot=a.png");
    folder.write("misnamed.bas", folder.read("a.png"));
    for name in ["a.png", "misnamed.bas"] {
        assert_eq!(done(&folder, &format!("{name} --json --screenshot=b.png")).json()["end"], "pause");
        assert_eq!(folder.converted("b.png", "b.scr"), folder.converted("a.png", "a.scr"));
    }
}

#[test]
fn a_png_of_any_size_is_shown_in_the_middle() {
    let folder = Folder::new();
    for (width, height, inked) in [(8, 8, 64), (1000, 375, 256 * 96), (1, 1, 1)] {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, width, height).write_header().unwrap();
        writer.write_image_data(&vec![0; (width * height) as usize]).unwrap();
        writer.finish().unwrap();
        folder.write("a.png", file);
        done(&folder, "a.png --headless --dump-memory=memory");
        let memory = folder.read("memory");
        let is_black = |at: usize| {
            let attribute = memory[22528 + (at / 8 / 2048 * 8 + at / 8 / 32 % 8) * 32 + at / 8 % 32];
            let is_ink = memory[16384 + at / 8] << (at % 8) & 0x80 != 0;
            attribute >> if is_ink { 0 } else { 3 } & 7 == 0
        };
        assert_eq!((0..8 * 6144).filter(|&at| is_black(at)).count(), inked, "{width} by {height}");
    }
}

#[test]
fn a_page_gives_back_its_program_and_its_options() {
    let folder = Folder::new();
    let second = [program_tape("two", "10 LOAD \"\" CODE: PRINT PEEK 40000"), code("c", 40000, &[77])].concat();
    folder.write("a.zip", zip(&[("a.tap", &[program_tape("one", "10 PRINT 1"), second].concat())]));
    let options = "--program=two --machine=spectrum128";
    done(&folder, &format!("convert a.zip a.html {options}"));
    done(&folder, "convert a.html b.html");
    for page in ["a.html", "b.html"] {
        assert_eq!(outcome(&folder, page), outcome(&folder, &format!("a.zip {options}")));
        assert!(done(&folder, &format!("list {page}")).stdout.contains("PRINT PEEK 40000"));
    }
    assert!(done(&folder, "a.html --headless --program=one").shows("1"));
    done(&folder, "check a.html");
}

#[test]
fn any_other_page_is_refused() {
    let folder = Folder::with_listing("10 PRINT 1");
    let page = String::from_utf8(folder.converted("a.bas", "a.html")).unwrap();
    folder.write("b.html", page.replace("zxrunProgram=[\"", "zxrunProgram=[\"!"));
    zxrun(&folder, "b.html").assert_refused(&["b.html", "damaged"]);
    folder.write("c.html", "<!DOCTYPE html>\n<p>\n10 PRINT 1\n");
    zxrun(&folder, "c.html").assert_refused(&["c.html", "web page"]);
}
