//! A project runs with each of its parts in place.

use zx_project::pictures::cells;

use super::{assert_in_place, done, every_part, firmwares, noise, project, run, shown, word, zxrun};
use crate::support::media::zip;

#[test]
fn every_part_is_in_place_on_each_spectrum_and_the_ts2068() {
    for machine in ["spectrum", "spectrum128", "ts2068"] {
        let folder = every_part(machine);
        for firmware in firmwares() {
            assert_in_place(&run(&folder, &format!("game {firmware}")).1, &format!("{machine} {firmware}"));
            let (json, memory) = run(&folder, &format!("game/main.bas --steps=0 {firmware}"));
            assert_eq!((json["steps"].as_u64(), memory[50000], memory[40000]), (Some(0), 7, 0));
        }
    }
}

#[test]
fn code_with_no_address_goes_under_the_graphics_of_its_computer() {
    let folder = project(&[("main.bas", b"#asm\nstart: ld bc,start\n ret\n#endasm\n10 PRINT USR @start'@ENTRY")]);
    assert_eq!(shown(&folder, "game --machine=spectrum"), ["65364", "65364"]);
    assert_eq!(shown(&folder, "game --machine=spectrum --ram=16"), ["32596", "32596"]);
    assert_eq!(word(&run(&folder, "game --machine=spectrum").1, 23730), 65363);
}

#[test]
fn a_constant_keeps_its_meaning_in_any_expression() {
    let main = "#const HALF = 1/2\n#const LOW = -3\n#const BASE = $8000\n#const NEXT = @BASE + 8\n#const HI = \"a@b\"\n\
                #const ROLL = int (7/2)\n10 PRINT 4/@HALF'@LOW*@LOW'@NEXT'@HI'@ROLL'VAL \"@BASE\"'\"@BASE\"";
    let folder = project(&[("main.bas", main.as_bytes())]);
    assert_eq!(shown(&folder, "game"), ["8", "9", "32776", "a@b", "3", "32768", "@BASE"]);
}

#[test]
fn a_zx81_has_its_code_in_a_first_rem() {
    let main = "#machine zx81\n#screen \"title.txt\"\n#code \"say.asm\"\n#array \"n.csv\" as n()\n\
                @top: PRINT AT 2,0;@say;\" \";USR @say;\" \";PEEK (&top+1);\" \";N(1)";
    let code = "say:    ld a,(text)\n        ld c,a\n        ld b,0\n        ret\ntext:   zxtext \"%A\"\n";
    let files: [(&str, &[u8]); 4] =
        [("main.bas", main.as_bytes()), ("say.asm", code.as_bytes()), ("title.txt", b"  HI\r\n"), ("n.csv", b"3")];
    let folder = project(&files);
    for firmware in firmwares() {
        for ram in ["1", "16"] {
            assert_eq!(shown(&folder, &format!("game --ram={ram} {firmware}")), ["  HI", "16514 166 10 3"]);
        }
    }
    assert!(done(&folder, "info game").stdout.contains("16514   16521       8    in that, \"say.asm\""));
}

#[test]
fn a_zx81_takes_a_font_in_low_ram_and_code_above_ramtop() {
    let main = b"#machine zx81\n#font \"font.png\"\n#code \"data.bin\" at 30000\n10 PRINT PEEK @data";
    let folder = project(&[("main.bas", main), ("font.png", &cells::to_png(&noise(512)).unwrap()), ("data.bin", &[9])]);
    done(&folder, "convert game game.p");
    for file in ["game", "game.p"] {
        for firmware in firmwares() {
            let (json, memory) = run(&folder, &format!("{file} {firmware} --snapshot=end.z81"));
            assert_eq!((json["screen"][0].as_str(), word(&memory, 16388)), (Some("9"), 30000), "{file} {firmware}");
            assert_eq!(memory[8192..8704], noise(512));
            let board = crate::support::formats::board_in(&folder.read("end.z81"), zx_formats::Format::Z81);
            assert_eq!(board.cpu.i, 0x20);
        }
    }
}

#[test]
fn a_font_may_be_drawn_light_on_dark() {
    let font = zx_roms_free::typewriter_font(zx_model::Family::Spectrum);
    let negative = cells::to_png(&Vec::from_iter(font.iter().map(|byte| !byte))).unwrap();
    let folder =
        project(&[("main.bas", b"#machine spectrum\n#font \"a.png\" at 40000\n10 STOP"), ("a.png", &negative)]);
    assert_eq!(run(&folder, "game").1[40000..40768], *font);
}

#[test]
fn code_in_a_rem_is_assembled_where_it_stands() {
    let main = b"#machine spectrum\n5 PRINT USR @here-(PEEK 23635+256*PEEK 23636)=@here-23755\n#asm in rem\n\
                 here: ld bc,$\n ret\n#endasm\n10 REM\n20 PRINT PEEK (@here-1)";
    assert_eq!(shown(&project(&[("main.bas", main)]), "game"), ["1", "234"]);
}

#[test]
fn a_zip_of_a_project_is_one_program() {
    let folder = project(&[("unused", b"")]);
    let members: [(&str, &[u8]); 3] = [
        ("rocks/a.bas", b"20 PRINT \"part\""),
        ("rocks/data.bin", &[42]),
        ("rocks/main.bas", b"#code \"DATA.BIN\"\r\n10 PRINT PEEK @DATA\r\n#include \"a.bas\"\r\n"),
    ];
    folder.write("rocks.zip", zip(&members));
    assert_eq!(shown(&folder, "rocks.zip --machine=spectrum"), ["42", "part"]);
    assert_eq!(folder.text("stderr"), "");
}

#[test]
fn a_file_of_assembler_runs_by_itself() {
    let spectrum = b" org 32768\n db 0\ngo: ld a,2\n call $1601\n ld a,'A'\n rst 16\n ret\n end go";
    let folder =
        project(&[("a.asm", spectrum), ("b.asm", b" org 16514\n ld a,(text)\n rst 16\n ret\ntext: zxtext \"B\"")]);
    assert_eq!(shown(&folder, "game/a.asm"), ["A"]);
    assert_eq!(shown(&folder, "game/b.asm"), ["B"]);
    done(&folder, "convert game/a.asm a.tap");
    assert_eq!(shown(&folder, "a.tap"), ["A"]);
}

#[test]
fn a_row_that_is_not_quite_a_directive_is_a_comment() {
    let quiet =
        "#screen set-up\n#code follows\n#name of the game\n#font by \"A\"\n#const values\n#tape this side up\n10 CLS";
    let folder = project(&[("main.bas", quiet.as_bytes())]);
    assert_eq!(done(&folder, "check --strict game").stdout, "");
    let misses =
        ["#screen title.png", "#include a.bas", "#scren \"a.png\"", "#const A 1", "#code \"a\" at the end", "#asm"];
    for row in misses {
        folder.write("game/main.bas", format!("{row}\n10 CLS"));
        assert!(done(&folder, "check game").stdout.contains("is taken for a comment"), "{row}");
    }
}

#[test]
fn info_shows_the_map_and_the_lengths_of_lines() {
    let folder = every_part("spectrum");
    let info = done(&folder, "info game");
    for row in
        ["50000   50002       3  the code \"level.bin\"", "65368   65383      16  the graphics \"art/ships.png\""]
    {
        assert!(info.shows(row), "{}", info.stdout);
    }
    folder.write("a.bas", "1 PRINT \"hi\"\n10 GO TO 1");
    let info = zxrun(&folder, "info a.bas");
    assert!(info.stdout.contains("line 1, of 7 characters with a keyword as one: 7, 5\n"), "{}", info.stdout);
    assert!(info.shows("23779   65367   41589  free"), "{}", info.stdout);
}

#[test]
fn a_gallery_has_one_entry_for_a_project() {
    let folder = every_part("spectrum");
    done(&folder, "gallery . -o site --seconds=1");
    let json: serde_json::Value = serde_json::from_slice(&folder.read("site/gallery.json")).unwrap();
    let programs = json["programs"].as_array().unwrap();
    assert_eq!(Vec::from_iter(programs.iter().map(|program| program["name"].as_str().unwrap())), ["Rocks"]);
}
