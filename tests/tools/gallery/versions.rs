//! Copies and versions of a program.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde_json::Value;

use super::site::{archive, code_tape, page, programs, tape, words};

/// Forty lines that are like no others. `step` spaces their numbers, and so many of the first are changed.
fn listing(seed: u64, step: usize, changed: usize) -> String {
    let mut random = StdRng::seed_from_u64(seed);
    let line = |index: usize| {
        let word = String::from_iter((0..12).map(|_| random.random_range('a'..='z')));
        let word = if index <= changed { word.to_uppercase() } else { word };
        format!("{} IF RND>2 THEN PRINT \"{word}\": GO TO {}\n", index * step, random.random_range(1..=40) * step)
    };
    format!("#machine spectrum\n{}", String::from_iter((1..=40).map(line)))
}

/// For each entry, the index of the first in its group.
fn groups(programs: &[Value]) -> Vec<usize> {
    let first = |own: &Value| {
        programs.iter().position(|it| it == own || (it["group"] == own["group"] && own["group"].is_string()))
    };
    programs.iter().map(|program| first(program).unwrap()).collect()
}

#[test]
fn copies_other_formats_and_near_versions_are_grouped() {
    let folder = archive(&[
        ("a.bas", &listing(1, 10, 0)),
        ("c.bas", &format!("{}#variables 610000010000\n", listing(1, 10, 0))),
        ("d.bas", &listing(1, 7, 0)),
        ("e.bas", &listing(1, 5, 4)),
        ("f.bas", &listing(2, 10, 0)),
        ("g.bas", "10 PRINT 1"),
        ("h.bas", "10 PRINT 2"),
    ]);
    folder.converted("in/a.bas", "in/b.tzx");
    folder.converted("in/f.bas", "in/i.z80");
    let programs = programs(&folder);
    assert_eq!(groups(&programs), [0, 0, 0, 0, 0, 5, 6, 7, 5]);
    assert_eq!(programs[0]["group"], programs[1]["page"]);
    let page = words(&page(&folder, &programs[0]));
    for wanted in ["The same bytesb.tzx", "The same linesc.bas", "renumberedd.bas", "% alikee.bas"] {
        assert!(page.contains(wanted), "{wanted} in {page}");
    }
}

#[test]
fn a_loader_is_known_by_what_it_loads() {
    let folder = archive(&[]);
    let [for_code, for_basic] = ["\"\"CODE", "\"\""].map(|what| tape(&folder, &format!("#autostart 1\n1 LOAD {what}")));
    let code = |seed| code_tape("game", 32768, &Vec::from_iter(StdRng::seed_from_u64(seed).random_iter().take(900)));
    folder.write("in/a.tap", [for_code.clone(), code(1)].concat());
    folder.write("in/b.tap", [for_code.clone(), code(2)].concat());
    folder.write("in/c.tap", [for_code, code(1)].concat());
    folder.write("in/d.tap", [for_basic.clone(), tape(&folder, &listing(1, 10, 0))].concat());
    folder.write("in/e.tap", [for_basic, tape(&folder, &listing(2, 10, 0))].concat());
    let programs = programs(&folder);
    assert_eq!(groups(&programs), [0, 1, 0, 3, 3, 5, 5]);
    assert_eq!(programs[4]["group"], programs[3]["page"]);
    assert!(page(&folder, &programs[4]).contains("The loader of this program"));
}

#[test]
fn the_pages_of_a_large_group_list_only_some_of_it() {
    let folder = archive(&[]);
    for number in 0..30 {
        folder.write(&format!("in/{number}.bas"), "10 STOP");
    }
    for program in programs(&folder) {
        let page = page(&folder, &program);
        assert!(page.matches("The same bytes").count() == 12 && page.contains("See all 30 versions"), "{page}");
    }
}
