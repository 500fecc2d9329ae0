//! `convert` on one part: a block, a picture or a file of assembler.

use zx_project::pictures::Image;

use super::{done, noise, picture, project, zxrun};
use crate::support::Folder;
use crate::support::media::{code, program_tape};

#[test]
fn a_block_comes_out_of_a_tape() {
    let folder = Folder::new();
    let parts = [program_tape("a", "10 CLS"), code("title", 16384, &picture()), code("code", 30000, &noise(99))];
    folder.write("a.tap", parts.concat());
    assert_eq!(folder.converted("a.tap", "code.bin"), noise(99));
    assert_eq!(folder.converted("a.tap", "title.scr"), picture());
    for number in [3, 4] {
        done(&folder, &format!("convert a.tap one.tap --block={number}"));
        assert_eq!(folder.read("one.tap"), parts[1]);
    }
    folder.converted("a.tap", "code.asm");
    assert_eq!(folder.converted("code.asm", "again.bin"), noise(99));
    zxrun(&folder, "convert a.tap x.bin --block=7").assert_refused(&["no block 7", "it has 6"]);
    folder.write("b.tap", [&parts[2][..], &parts[2]].concat());
    zxrun(&folder, "convert b.tap x.bin").assert_refused(&["--block"]);
}

#[test]
fn a_screen_becomes_a_png_and_comes_back() {
    let folder = Folder::new();
    folder.write("a.scr", picture());
    folder.converted("a.scr", "a.png");
    assert_eq!(folder.converted("a.png", "b.scr"), picture());
    folder.write("a.bas", "#machine zx81\n10 CLS");
    folder.converted("a.bas", "a.p");
    assert_eq!(Image::read(&folder.converted("a.p", "zx81.png")).unwrap().width, 640);
}

#[test]
fn assembler_becomes_bytes_unless_it_is_faulty() {
    let folder =
        project(&[("a.asm", b" org 5\n db 2\n include \"b.inc\""), ("b.inc", b" org 2\n db 1"), ("c.asm", b" ld q,1")]);
    assert_eq!(folder.converted("game/a.asm", "a.bin"), [1, 0, 0, 2]);
    for command in ["convert game/c.asm c.bin", "check game/c.asm"] {
        let output = zxrun(&folder, command);
        assert!(output.status == 1 && (output.stdout + &output.stderr).contains("c.asm:1:"), "{command}");
    }
    assert!(!folder.path("c.bin").exists());
}
