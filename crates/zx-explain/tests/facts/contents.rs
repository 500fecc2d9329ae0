//! Variables, keys and DATA.

use zx_explain::{Evidence, Explanation};
use zx_model::Family;

use crate::{explain, explain_on};

fn variables(it: &Explanation) -> Vec<String> {
    it.variables.iter().map(|it| format!("{} {:?} {:?}", it.name, it.set, it.used)).collect()
}

#[test]
fn names_are_one_in_any_case_and_with_any_spaces() {
    let it = explain("10 LET Hi Score=1\n20 PRINT hiscore;\"x\": REM y\n30 PRINT VAL \"HISCORE+z\"");
    assert_eq!(variables(&it), ["HiScore [10] [20, 30]", "z [] [30]"]);
}

#[test]
fn one_letter_can_name_four_variables() {
    let it = explain("10 LET a=1: LET a$=\"x\"\n20 PRINT a$(1)\n30 DIM a(2): DIM a$(2,3)\n40 LET a$(1)=STR$ a(a)");
    assert_eq!(variables(&it), ["a [10] [40]", "a$ [10] [20]", "a$() [30, 40] []", "a() [30] [40]"]);
}

#[test]
fn a_functions_parameters_are_not_variables() {
    let it = explain("10 DEF FN f(x,s$)=x+LEN s$+k\n20 LET k=FN f(1,\"\")");
    assert_eq!(variables(&it), ["k [20] [10]"]);
    assert_eq!((&it.functions[0].name[..], &it.functions[0].used[..]), ("FN f", &[20][..]));
}

#[test]
fn keys_are_found_in_each_way_of_reading_them() {
    for (listing, keys) in [
        ("10 IF INKEY$=\"q\" OR \"a\"=INKEY$ OR INKEY$=\"\" THEN STOP", "q a"),
        ("10 GO SUB 30: IF k$<>CHR$ 13 THEN GO TO 10\n20 STOP\n30 LET k$=INKEY$: RETURN", "ENTER"),
        ("10 LET k=CODE INKEY$-48: IF k>=1 AND k<4 THEN STOP", "1 2 3"),
        ("10 IF PEEK 23560=32 THEN STOP", "SPACE"),
        ("10 IF IN 57342=189 THEN STOP", "o"),
        ("10 LET l$=\"z\"\n20 IF INKEY$=l$ THEN STOP", "z"),
        ("10 LET k$=INKEY$: INPUT k$: IF k$=\"y\" THEN STOP", ""),
    ] {
        assert_eq!(explain(listing).keys.join(" "), keys, "{listing}");
    }
    assert_eq!(explain_on(Family::Zx81, "10 IF CODE INKEY$=38 OR CODE INKEY$=118 THEN STOP").keys, ["A", "ENTER"]);
}

#[test]
fn a_keys_action_is_given_only_if_that_key_brings_it_about() {
    let it = explain("10 IF INKEY$=\"p\" THEN LET a=1: STOP\n20 IF INKEY$<>\"q\" THEN GO TO 10");
    assert_eq!(it.key_tests[0].action.as_deref(), Some("LET a=1: STOP"));
    assert_eq!(it.key_tests[1].action, None);
    assert_eq!(it.key_tests[1].text, "IF INKEY$<>\"q\" THEN GO TO 10");
}

#[test]
fn a_read_takes_the_data_of_its_restore() {
    let it = explain("10 READ a,b\n20 RESTORE 110: GO SUB 50: STOP\n50 READ n$: RETURN\n100 DATA 1,2\n110 DATA \"x\"");
    let data = Vec::from_iter(it.data.iter().map(|it| (it.first, it.numbers, it.strings, it.restored_by.clone())));
    assert_eq!(data, [(100, 2, 0, vec![]), (110, 0, 1, vec![20])]);
    let readers = it.data.iter().flat_map(|it| &it.readers).map(|it| (it.line, it.variables.join(","), it.evidence));
    assert_eq!(Vec::from_iter(readers), [(10, "a,b".into(), Evidence::Written), (50, "n$".into(), Evidence::Written)]);
}
