//! What a program's page shows.

use std::collections::HashSet;

use serde_json::Value;

use super::site::{archive, code_tape, column, files_in, page, programs, tape, values, words};
use crate::support::{Folder, node, repository};

#[test]
fn the_site_works_in_a_browser() {
    node::test(&Folder::new(), node::WEB, "tests/gallery.test.js");
}

#[test]
fn every_link_leads_somewhere() {
    let read = |name: &str| std::fs::read_to_string(repository().join("programs").join(name)).unwrap();
    let listings = ["keno.bas", "bingo.bas", "dice.bas", "spinner.bas"].map(|name| (name, read(name)));
    let folder = archive(&listings.each_ref().map(|(name, text)| (*name, text.as_str())));
    folder.converted("in/keno.bas", "in/deep/keno.tzx");
    folder.write("in/code.tap", code_tape("picture", 16384, &[1; 6912]));
    folder.write("in/odd.bas", "10 GO TO 15: GO TO 9999\n20 LET a$=\"\": DIM a$(2): PRINT FN f(1),Long Name\n");
    folder.write("in/bad.z80", "\0");
    let mut pages = Vec::from_iter(column(&programs(&folder), "page").into_iter().map(str::to_owned));
    pages.push("index.html".to_owned());
    for name in pages {
        let text = folder.text(&format!("out/{name}"));
        let ids = values(&text, "id");
        assert_eq!(HashSet::<&&str>::from_iter(&ids).len(), ids.len(), "{name} has an anchor twice");
        for link in [values(&text, "href"), values(&text, "src")].concat() {
            let (address, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = folder.path("out").join(&name).with_file_name(address.split('?').next().unwrap());
            match address {
                "" => assert!(ids.contains(&anchor), "{name}: {link}"),
                _ => assert!(link.starts_with("data:") || file.is_file(), "{name}: {link}"),
            }
        }
    }
}

#[test]
fn jumps_lead_to_lines_and_variables_to_the_analysis() {
    let listing = "#machine spectrum\n10 DIM m(2): LET m=1: LET a$=\"20\"\n20 GO SUB 35: GO TO VAL \"10\"\n\
        40 DEF FN f(x\\{NUMBER 7})=x: GO TO 50\n50 PRINT FN f(M): RETURN\n";
    let folder = archive(&[("a.bas", listing)]);
    let page = page(&folder, &programs(&folder)[0]);
    for wanted in [
        r##"<div id="L20"><a class="at" href="#L20""##,
        r##"<a class="jump" href="#L40">35</a>"##,
        r##"<a class="jump" href="#L10">10</a>"##,
        r##"<a class="jump" href="#L50">50</a>"##,
        r##"<a href="#array-m">m</a>"##,
        r##"<a href="#number-m">M</a>"##,
        r##"<a href="#string-a">a$</a>"##,
        r##"<a href="#L40">f</a>"##,
        r#"<span class="s">&quot;20&quot;</span>"#,
        r#"<tr id="array-m"><td data-label="Name"><code>m(2)</code>"#,
    ] {
        assert!(page.contains(wanted), "{wanted} in {page}");
    }
    assert!(words(&page).contains("20 GO SUB 35: GO TO VAL &quot;10&quot;\n"));
}

#[test]
fn graphics_look_as_they_do_on_the_machine() {
    let spectrum = "#machine spectrum\n10 POKE USR \"b\",129: PRINT \"\\b▚\\{20}\\{1}on\\{20}\\{0}\\{16}\\{2}red\"\n\
        20 REM \\{1}\\{2}\\{3}\\{0}\\{201}\n";
    let folder = archive(&[("a.bas", spectrum), ("b.bas", "#machine zx81\n10 PRINT \"%H%I\\{9}\\{137}\"\n")]);
    let programs = programs(&folder);
    let [spectrum, zx81] = [0, 1].map(|index| page(&folder, &programs[index]));
    for wanted in [
        r#"<span class="udg u1" title="UDG B">"#,
        "d='M0 0h1v1h-1zM7 0h1v1h-1z",
        r#"<section id="graphics">"#,
        r#"<span class="block tl br">▚</span><span class="s inverse">on</span>"#,
        r#"style="color:#D70000;background-color:#D7D7D7">red"#,
        "5 bytes of code or data",
    ] {
        assert!(spectrum.contains(wanted), "{wanted} in {spectrum}");
    }
    for wanted in [r#"inverse">HI<"#, r#""block grey-bottom""#, r#""block tl tr grey-bottom""#] {
        assert!(zx81.contains(wanted), "{wanted} in {zx81}");
    }
}

#[test]
fn every_download_opens_and_runs_as_the_program_does() {
    let folder = archive(&[("a.bas", "10 print \"one\""), ("b.bas", "#machine zx81\n10 PRINT \"TWO\"")]);
    let both = ["three", "four"].map(|word| tape(&folder, &format!("10 PRINT \"{word}\""))).concat();
    folder.write("in/c.tap", &both);
    let programs = programs(&folder);
    let mut extensions = Vec::new();
    for program in &programs {
        let downloads = Vec::from_iter(program["downloads"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
        let original = folder.read(&format!("in/{}", program["file"].as_str().unwrap()));
        assert_eq!(folder.read(&format!("out/{}", downloads[0])), original);
        for download in &downloads[1..] {
            let run = folder.zxrun(&[&format!("out/{download}"), "--json"]).json();
            assert_eq!(run["screen"][0], program["screen"][0], "{download}");
            extensions.push(download.rsplit_once('.').unwrap().1);
        }
    }
    assert_eq!(extensions, ["bas", "tap", "bas", "p", "bas", "tap", "bas", "tap"]);
}

#[test]
fn a_project_is_named_after_its_folder_and_a_loaded_snapshot_has_no_tape() {
    let folder = archive(&[("deep/main.bas", "#include \"part.bas\"\n10 STOP"), ("deep/part.bas", "20 STOP")]);
    folder.write("loader.bas", "#machine spectrum\n10 LOAD \"\"CODE");
    folder.converted("loader.bas", "in/game.z80");
    let programs = programs(&folder);
    let names = |program: &Value| {
        let addresses = program["downloads"].as_array().unwrap().iter();
        Vec::from_iter(addresses.map(|it| it.as_str().unwrap().rsplit('/').next().unwrap().to_owned()))
    };
    assert!(column(&programs, "page")[0].starts_with("programs/deep-"));
    assert_eq!(names(&programs[0]), ["deep.zip", "deep.bas", "deep.tap"]);
    assert_eq!(names(&programs[1]), ["game.z80", "game.bas"]);
}

#[test]
fn the_analysis_has_what_a_run_shows() {
    let folder = archive(&[("a.bas", "10 INPUT a: GO SUB 100*a: STOP\n100 RETURN\n200 RETURN")]);
    let page = page(&folder, &programs(&folder)[0]);
    assert!(page.contains(r##"<a href="#L100">100</a> (in the run)"##), "{page}");
    assert!(page.contains(r#"<div class="diagram"><svg"#), "{page}");
}

#[test]
fn a_loading_screen_stands_for_its_program() {
    let folder = archive(&[]);
    let loader = tape(&folder, "#name \"BB\"\n#autostart 10\n10 LOAD \"\"SCREEN$ : CLS : PRINT \"go\"");
    folder.write("in/Barcode_Battle.tap", [loader, code_tape("title", 16384, &[0x55; 6912])].concat());
    let programs = programs(&folder);
    assert_eq!([column(&programs, "name"), column(&programs, "title")], [["BB"], ["Barcode Battle"]]);
    let page = page(&folder, &programs[0]);
    assert_eq!(values(&page, "alt")[0], "Barcode Battle: Loading screen");
    assert!(folder.text("out/index.html").contains(values(&page, "src")[1].trim_start_matches("../")));
}

#[test]
fn a_tape_of_code_or_data_shows_what_it_holds() {
    let folder = archive(&[("junk.tap", "\x09\0\x01\x02\x03\0\0\0")]);
    folder.write("a.bas", "10 DIM n$(2,5): LET n$(1)=\"Alice\": SAVE \"names\" DATA n$()");
    folder.zxrun(&["a.bas", "--headless"]);
    let parts = [
        code_tape("routine", 32768, b"\x3E\x02\xC9\0You have no lives\0"),
        code_tape("letter", 32000, b"Dear Sir, I am writing to you."),
        code_tape("udg", 65368, &[0x18; 168]),
        folder.read("names.tap"),
    ];
    folder.write("in/data.tap", parts.concat());
    let programs = programs(&folder);
    assert_eq!(column(&programs, "verdict"), ["unreadable"; 2]);
    assert!(programs[0]["kind"] == "data" && programs[0]["play"].is_null());
    assert!(programs[1]["kind"].is_null() && programs[1]["downloads"] == Value::Array(Vec::new()));
    let page = page(&folder, &programs[0]);
    for wanted in ["Code routine 22 bytes at 32768", "32770  RET", "You have no lives", "Dear Sir", "Alice"] {
        assert!(words(&page).contains(wanted), "{wanted} in {page}");
    }
    assert!(page.contains("alt=\"Its characters\"") && folder.text("out/search.js").contains("Dear Sir"));
}

#[test]
fn a_damaged_program_says_where_and_its_neighbours_are_sound() {
    let folder = archive(&[]);
    let mut tapes = ["first", "worn", "last"].map(|word| tape(&folder, &format!("10 PRINT \"{word}\"")));
    *tapes[1].last_mut().unwrap() ^= 1;
    folder.write("in/side.tap", tapes.concat());
    let pages = Vec::from_iter(programs(&folder).iter().map(|program| words(&page(&folder, program))));
    assert_eq!(Vec::from_iter(pages.iter().map(|page| page.contains("offset"))), [false, true, false]);
    assert!(pages[1].contains("This copy is damagedblock 4, offset") && pages[1].contains("10 PRINT"), "{}", pages[1]);
    assert!(pages[1].contains("R Tape loading error") && !pages[1].contains("65534"), "{}", pages[1]);
    assert_eq!(folder.text("out/index.html").matches(">Damaged<").count(), 1);
}

#[cfg(unix)]
#[test]
fn names_and_listings_stay_text() {
    const MARKUP: &str = "</script></pre></style><q9 a='#%41'>&lt;";
    let listing = format!(
        "#name \"<q9>'..\"\n10 REM {MARKUP}\n20 GO SUB 40: INPUT \"{MARKUP}\";a: GO TO 20\n\
        40 PRINT \"\"\" q9=\"\"{MARKUP}\": RETURN\n50 {MARKUP}\n"
    );
    let sound = listing.split("50 ").next().unwrap();
    let folder = archive(&[
        ("\" q9=\"><q9>&#%2e?\x1b.bas", &listing),
        ("<!--\n<li .bas", "1 STOP"),
        ("<q9>.doc", ""),
        ("...bas", sound),
    ]);
    let tape = [tape(&folder, sound), code_tape("\"><q9>", 32768, format!("a text {MARKUP}").as_bytes())].concat();
    folder.write_zip("in/z.zip", [("../../<q9>.tap".to_owned(), tape), ("/<q9>.z80".to_owned(), vec![0])]);
    let programs = programs(&folder);
    for (name, bytes) in files_in(&folder, "out") {
        assert!(
            name.chars().all(|it| it.is_ascii_alphanumeric() || "/.-_".contains(it)) && !name.contains(".."),
            "{name}"
        );
        if name.ends_with(".html") && name != "play.html" {
            let text = String::from_utf8(bytes).unwrap();
            let tags = Vec::from_iter(text.split('<').filter_map(|tag| Some(tag.split_once('>')?.0)));
            assert!(tags.iter().all(|tag| !tag.contains("\" q9=")), "{name}: {text}");
            assert!(!text.contains("<q9") && !text.contains('\x1b'), "{name}: {text}");
            assert_eq!(text.matches("</script>").count(), 1 + usize::from(name == "index.html"), "{name}");
        }
    }
    let escaped = MARKUP.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    assert!(words(&page(&folder, &programs[0])).contains(&format!("10 REM {escaped}\n")));
}
