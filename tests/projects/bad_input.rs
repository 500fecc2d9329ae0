//! A project that cannot be built says why and where, and writes nothing.

use super::{project, zxrun};
use crate::support::Folder;
use crate::support::media::zip;

#[track_caller]
fn assert_faulty(folder: &Folder, file: &str, words: &[&str]) {
    for (command, status) in [("check {}", 1), ("convert {} a.tap", 1), ("convert {} a.html", 1), ("{} --headless", 2)]
    {
        let output = zxrun(folder, &command.replace("{}", file));
        let text = format!("{}{}", output.stdout, output.stderr);
        assert!(output.status == status && words.iter().all(|word| text.contains(word)), "{command}: {output:?}");
    }
    assert!(!folder.path("a.tap").exists() && !folder.path("a.html").exists());
}

#[test]
fn each_fault_is_named_in_its_own_file_and_row() {
    let cases: [(&str, &[&str]); 17] = [
        ("#include \"b.bas\"", &["b.bas:2:", "cycle: main.bas, then b.bas, then main.bas"]),
        ("#screen \"none.png\"", &["main.bas:2:", "none.png", "no such file"]),
        ("#code \"loop.asm\"", &["loop.asm:"]),
        ("#code \"../secret\"", &["outside the project"]),
        ("#asm\n incbin \"/etc/passwd\"\n#endasm", &["main.bas:3:", "outside the project"]),
        (
            "#code \"a.bin\" at 50000\n#code \"b.bin\" at 50002",
            &["\"b.bin\" (50002 to 50004) overlaps the code \"a.bin\""],
        ),
        ("#code \"a.bin\" at 23760", &["\"a.bin\"", "overlaps the BASIC program"]),
        ("#code \"a.bin\" at 23600", &["overlaps the system variables"]),
        ("#ram 16K\n#code \"a.bin\" at 40000", &["past the end of 16K"]),
        ("#code \"a.bin\" at 65534", &["past 65535"]),
        ("#code \"a.bin\" at @nowhere", &["nowhere"]),
        ("#font \"a.bin\"", &["each character has 8"]),
        ("#code \"a.bin\" in rem", &["must have a REM"]),
        ("#const A = @B+1\n#const B = 2", &["main.bas:2:", "only those above it"]),
        ("#const A = @A", &["only those above it"]),
        ("#font \"b.png\"", &["b.png: it is not a PNG"]),
        ("#const A = 1\n#const A = 2", &["main.bas:3:", "defined twice"]),
    ];
    for (rows, words) in cases {
        let folder = project(&[
            ("main.bas", format!("#machine spectrum\n{rows}\n10 CLS").as_bytes()),
            ("b.bas", b"20 CLS\n#include \"main.bas\""),
            ("loop.asm", b"again macro\n again\n endm\n again"),
            ("a.bin", b"abc"),
            ("b.bin", b"abc"),
            ("b.png", b"8 bytes."),
        ]);
        folder.write("secret", "x");
        assert_faulty(&folder, "game", words);
    }
}

#[test]
fn a_name_that_is_misspelt_or_hidden_is_pointed_out() {
    let main =
        b"#machine spectrum\n#asm\nclear_field:\nfly: ret\n#endasm\n@fly: PRINT USR @fly\nPRINT USR @clear_feild";
    let said = zxrun(&project(&[("main.bas", main)]), "check game").stdout;
    assert!(said.contains("did you mean @clear_field?") && said.contains("hides the assembler's label"), "{said}");
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_project() {
    let folder = project(&[("main.bas", b"#code \"up/secret\"\n#code \"near\"\n10 CLS"), ("real", b"x")]);
    folder.write("secret", "a secret");
    std::os::unix::fs::symlink("..", folder.path("game/up")).unwrap();
    std::os::unix::fs::symlink("real", folder.path("game/near")).unwrap();
    assert_faulty(&folder, "game", &["main.bas:1:", "a link leads outside"]);
    assert!(!folder.text("stderr").contains("near"));
}

#[test]
fn a_project_in_a_zip_reads_nothing_beside_that() {
    let folder = Folder::new();
    folder.write("data.bin", "x");
    folder.write("a.zip", zip(&[("main.bas", b"#code \"data.bin\"\n10 CLS")]));
    assert_faulty(&folder, "a.zip", &["a.zip/main.bas:1:", "no such file"]);
}

#[test]
fn a_folder_needs_its_main_listing() {
    zxrun(&project(&[("a.bas", b"10 CLS")]), "game --headless").assert_refused(&["game", "main.bas"]);
}
