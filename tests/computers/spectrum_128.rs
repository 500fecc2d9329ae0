//! The Spectrum 128's BASIC. The outcomes and the times are those of its ROM.

use serde_json::{Value, json};

use crate::support::Folder;

fn run(listing: &str) -> (Vec<String>, Value) {
    let outcome = Folder::with_listing(listing).zxrun(&["a.bas", "--json"]).json();
    assert_eq!(outcome["hardware"], "spectrum128", "{listing}");
    let lines = outcome["screen"].as_array().unwrap().iter().filter_map(Value::as_str);
    (lines.filter(|line| !line.is_empty()).map(String::from).collect(), outcome)
}

#[test]
fn a_tune_lasts_as_long_as_on_the_original() {
    for (strings, seconds) in [
        (r#""cdefgab""#, 3.43),
        (r#""T240O5N3c#d$e&5C","V10UX3000W2O3c9g","M56cc""#, 1.23),
        (r#""!hi!cH","(d))""#, 0.51),
        (r#""3_5_7c""#, 1.71),
    ] {
        let (screen, outcome) = run(&format!("10 PLAY {strings}"));
        assert_eq!(screen, ["0 OK, 10:1"]);
        assert!((outcome["seconds"].as_f64().unwrap() - seconds).abs() < 0.05, "{strings}: {outcome}");
    }
}

#[test]
fn a_note_has_its_pitch() {
    let folder = Folder::with_listing("10 PLAY \"9a\"");
    folder.zxrun(&["a.bas", "--headless", "--wav=a.wav"]);
    let samples: Vec<i16> = hound::WavReader::open(folder.path("a.wav")).unwrap().samples().flatten().collect();
    let cycles = samples[22_050..66_150].windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0).count();
    assert!(cycles.abs_diff(440) <= 1, "{cycles}");
}

#[test]
fn mistakes_get_the_128s_reports() {
    for (statements, report) in [
        (r#"PLAY "O9c""#, "n Out of range, 10:1"),
        (r#"PLAY "z""#, "k Invalid note name, 10:1"),
        (r#"PLAY "((((((c))))))""#, "d Too many brackets, 10:1"),
        (r#"PLAY "99999c""#, "l Number too big, 10:1"),
        (r#"LOAD !"q""#, "h File does not exist, 10:1"),
        (r#"SAVE !"a": SAVE !"a""#, "e File already exists, 10:2"),
        (r#"SAVE !"a" CODE 16384,5: LOAD !"a""#, "b Wrong file type, 10:2"),
        ("FOR i=1 TO 20: SAVE !STR$ i CODE 16384,16000: NEXT i", "4 Out of memory, 10:2"),
        ("SPECTRUM: PRINT 1", "0 OK, 10:1"),
    ] {
        assert_eq!(run(&format!("10 {statements}")).0, [report]);
    }
}

#[test]
fn the_ram_disk_keeps_each_kind_of_file() {
    let listing = r#"10 SAVE !"s" SCREEN$: SAVE !"a" CODE 30000,10: DIM a(3): LET a(2)=7: SAVE !"n" DATA a(): CLEAR
                     20 LOAD !"n" DATA b(): PRINT b(2): ERASE !"a": CAT !: PRINT PEEK 23427;" ";PEEK 23429+256*PEEK 23430"#;
    assert_eq!(run(listing).0, ["7", "n", "s", "196 4256", "0 OK, 20:5"]);
    assert_eq!(run("10 SAVE !\"p\" LINE 30: LOAD !\"p\"\n20 PRINT 2\n30 PRINT 3").0, ["3", "0 OK, 30:1"]);
}

#[test]
fn its_keywords_go_to_a_tape_and_back_and_mean_nothing_on_a_48k() {
    let line = r#"10 PLAY "c","g": SAVE !"a": CAT !: SPECTRUM"#;
    let folder = Folder::with_listing(line);
    folder.converted("a.bas", "a.tap");
    let listed = folder.zxrun(&["list", "a.tap"]);
    assert!(listed.shows(line) && listed.shows("#machine spectrum128"), "{listed:?}");
    let report = |options: &[&str]| folder.zxrun(&[&["a.tap", "--json"], options].concat()).json()["report"].clone();
    assert_eq!(report(&[]), json!({"code": "0", "line": 10, "statement": 4}));
    assert_eq!(report(&["--machine=spectrum"]), json!({"code": "C", "line": 10, "statement": 1}));
}

#[test]
fn its_basic_is_as_slow_as_the_originals() {
    let mut errors = Vec::new();
    for case in zx_cases::read("random-128").iter().filter(|case| case.record["seconds"].as_f64() > Some(0.5)) {
        let mut options = case.options();
        options.extend(["a.bas".into(), "--json".into(), format!("--steps={}", case.steps)]);
        let seconds = Folder::with_listing(&case.listing).zxrun(&options).json()["seconds"].as_f64().unwrap();
        errors.push((seconds / case.record["seconds"].as_f64().unwrap() - 1.0).abs());
    }
    errors.sort_by(f64::total_cmp);
    assert!(errors.len() > 50 && errors[errors.len() / 2] < 0.02, "{errors:?}");
}

#[test]
fn the_serial_printer_is_written_as_text_and_as_dots() {
    let folder = Folder::with_listing("#machine spectrum128\n10 LPRINT TAB 40;\"far\"");
    folder.zxrun(&["a.bas", "--headless", "--printer=a.txt"]);
    assert_eq!(folder.text("a.txt"), format!("{}far\n", " ".repeat(40)));
    folder.zxrun(&["a.bas", "--headless", "--printer=a.png"]);
    let picture = png::Decoder::new(std::io::Cursor::new(folder.read("a.png"))).read_info().unwrap();
    assert_eq!(picture.info().height * 256, picture.info().width * 16, "the line is folded into two");
}

#[test]
fn a_report_on_the_rom_names_no_false_callers() {
    let Ok(roms) = std::env::var("ZXRUN_ROMS") else {
        return eprintln!("skipped: ZXRUN_ROMS names no folder of ROMs");
    };
    let folder = Folder::with_listing("#machine spectrum128\n10 PRINT 1/0");
    let outcome = folder.zxrun(&["a.bas", "--json", "--rom", &roms]).json();
    assert_eq!((&outcome["report"]["code"], &outcome["source"]["calls"]), (&json!("6"), &json!([])));
}
