//! Each limit from both sides. Past one, there is a single error.

use crate::support::{bytes, diagnostics, rows};

#[track_caller]
fn assert_refused(source: &str, files: &[(&str, &[u8])], start: &str) {
    let found = diagnostics(source, files);
    assert!(found.len() == 1 && found[0].starts_with(start), "{found:?}");
}

#[test]
fn brackets_nest_a_hundred_deep() {
    let nested = |depth| format!(" db {}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(bytes(&nested(100)), [1]);
    for source in [nested(101), nested(100_000), format!(" db {}1", "-".repeat(100_000))] {
        assert_refused(&source, &[], "1:106 error: brackets and operators nest at most 100 deep");
    }
    assert_eq!(bytes(&format!(" dw 0{}", "+1".repeat(50_000))), 50_000u16.to_le_bytes());
}

#[test]
fn macros_nest_a_thousand_deep() {
    let source =
        |depth| rows(&format!("n defl {depth} | down macro | n defl n-1 | if n | down | endif | endm | down | nop"));
    assert_eq!(bytes(&source(1000)), [0]);
    assert_refused(&source(1001), &[], "5:2 error: macros, repeats and includes nest at most 1000 deep");
}

#[test]
fn an_expansion_that_never_ends_is_stopped() {
    assert_eq!(bytes(&rows("rept 65535,n | db (n*n/256+n) and 255 | endm")).len(), 65535);
    let doubling: String = (0..30).map(|at| format!(" define d{at} d{0}+d{0}\n", at + 1)).collect();
    for source in [
        rows("rept -1 | rept -1 | endm | endm"),
        rows("twice macro x | twice x+x | endm | twice 1"),
        rows("rept -1 | rept -1 | ld | endm | endm"),
        doubling + " db d0",
    ] {
        assert!(
            diagnostics(&source, &[]).pop().unwrap().contains("this expands too far, and may never end"),
            "{source}"
        );
    }
    assert_refused(&rows("rept -1 | org 0 | ds 60000 | endm"), &[], "3:2 error: a source gives at most 4 MiB");
}

#[test]
fn a_cycle_of_includes_is_an_error_unless_it_is_guarded() {
    let cycle: [(&str, &[u8]); 2] = [("a", b"one: include b"), ("b", b"\n include a")];
    assert_refused(" include a", &cycle, "2:10 error: \"a\" includes itself");
    let guarded: [(&str, &[u8]); 1] = [("a", b" ifndef one\none: include a\n endif")];
    assert_eq!(diagnostics(" include a", &guarded), [""; 0]);
}

#[test]
fn code_ends_with_memory() {
    assert_eq!(bytes(&rows("org 65534 | nop | ret")), [0, 0xC9]);
    let message = "2:2 error: the code passes address 65535, which is the end of memory";
    assert_refused(&rows("org 65534 | jp 0 | x: jr x | nop"), &[], message);
    assert_refused(&rows("rept -1 | jp 0 | endm"), &[], message);
}

#[test]
fn passes_settle_or_say_that_they_do_not() {
    let chain = |length| (0..length).map(|at| format!("n{at} equ n{}\n", at + 1)).collect::<String>();
    assert_eq!(bytes(&format!(" db n0\n{}n38 equ 7", chain(38))), [7]);
    let message = "error: the value of `n0` has not settled after 40 passes";
    assert_refused(&format!("{}n39 equ 7", chain(39)), &[], &format!("1:1 {message}"));
    assert_refused(&rows("ds n0=0 and 1 | n0:"), &[], &format!("2:2 {message}"));
}
