//! Each fault is reported once, at its place.

use crate::support::{diagnostics, rows};

#[test]
fn faults_are_explained() {
    let file = include_str!("diagnostics.txt").replace("\r\n", "\n");
    let mut found = String::new();
    let mut wanted = String::new();
    for case in file.trim_end().split("\n\n").skip(1) {
        let (source, messages) = case.split_once('\n').unwrap();
        let given = diagnostics(&rows(source), &[]).join("\n");
        if given != messages {
            found += &format!("{source}\n{given}\n");
            wanted += &format!("{source}\n{messages}\n");
        }
    }
    assert!(found.is_empty(), "found:\n{found}\nwanted:\n{wanted}");
}

#[test]
fn only_the_first_fifty_errors_are_shown() {
    let found = diagnostics(&" ld\n".repeat(200_000), &[]);
    assert_eq!(found[50..], ["51:2 error: only the first 50 errors are shown, and the next is here"]);
}
