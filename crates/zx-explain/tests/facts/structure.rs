//! Sections, subroutines, loops and computed jumps.

use zx_explain::{Explanation, SectionKind};
use zx_model::Family;

use crate::{explain, explain_on};

fn routines(it: &Explanation) -> Vec<(u16, u16, Vec<u16>)> {
    it.routines.iter().map(|routine| (routine.line, routine.last, routine.callers.clone())).collect()
}

fn possible(listing: &str) -> Vec<u16> {
    explain(listing).computed_jumps[0].possible.clone()
}

#[test]
fn a_call_arrives_at_the_next_line_that_is_there() {
    let it = explain("10 GO SUB 95: GO SUB VAL \"100\"\n20 GO SUB 50*2: STOP\n100 PRINT\n110 RETURN");
    assert_eq!(routines(&it), [(100, 110, vec![10, 20])]);
}

#[test]
fn a_subroutine_goes_on_past_an_early_return() {
    let it = explain(
        "10 GO SUB 100: GO SUB 130: STOP\n100 IF RND>.5 THEN GO TO 120\n110 RETURN\n120 CLS\n130 PRINT\n140 RETURN\n150 STOP",
    );
    assert_eq!(routines(&it), [(100, 140, vec![10]), (130, 140, vec![10])]);
    assert!(it.routines[0].does.contains(&"runs on into 130".to_owned()));
}

#[test]
fn a_variable_can_name_a_line() {
    let it = explain("10 LET s=100: GO SUB s\n20 LET s=200\n30 GO SUB s\n40 STOP\n100 RETURN\n200 RETURN");
    assert_eq!(routines(&it), [(100, 100, vec![10]), (200, 200, vec![30])]);
    assert_eq!(it.computed_jumps, []);
}

#[test]
fn a_let_settles_nothing_if_there_is_another_way_to_the_jump() {
    let ends = "\n90 STOP\n100 RETURN\n200 RETURN";
    for start in [
        "10 LET s=100\n20 IF RND>.5 THEN LET s=200\n30 GO SUB s",
        "10 LET s=100\n20 GO SUB s\n30 LET s=200: GO TO 20",
        "10 LET s=100: FOR i=1 TO 2: GO SUB s: LET s=200: NEXT i",
        "10 LET s=100: GO SUB 95: GO SUB s\n95 LET s=200: RETURN",
    ] {
        assert_eq!(possible(&format!("{start}{ends}")), [100, 200], "{start}");
    }
}

#[test]
fn a_table_of_subroutines_is_found_by_its_step() {
    let listing =
        "10 INPUT n: GO SUB 100*n: STOP\n100 RETURN\n200 PRINT\n210 RETURN\n250 RETURN\n300 RETURN\n9000 RETURN";
    assert_eq!(possible(listing), [100, 200, 300]);
    assert_eq!(explain(listing).routines[1].possible_callers, [10]);
}

#[test]
fn the_entries_of_a_table_may_run_on_into_each_other() {
    let listing = "10 INPUT n: GO SUB 100+n*100: STOP\n100 PRINT 1\n150 PRINT 2\n200 PRINT 3\n300 PRINT 4\n310 RETURN";
    assert_eq!(possible(listing), [100, 200, 300]);
}

#[test]
fn a_menu_goes_to_its_own_lines_and_not_to_their_sums() {
    let menu = "10 INPUT k: GO TO (100 AND k=1)+(200 AND k=2)+(400 AND k=3)+(800 AND k=4)";
    let lines = String::from_iter((1..16).map(|line| format!("\n{line}00 STOP")));
    assert_eq!(possible(&(menu.to_owned() + &lines)), [10, 100, 200, 400, 800]);
}

#[test]
fn a_variable_that_has_other_uses_goes_to_the_lines_that_it_is_given() {
    assert_eq!(possible("10 LET v=PEEK 0\n20 IF v THEN LET v=200\n30 GO SUB v: STOP\n100 RETURN\n200 RETURN"), [200]);
}

#[test]
fn lines_are_called_unreached_only_if_no_jump_could_go_there() {
    let last_kind = |listing: &str| explain(listing).sections.last().unwrap().kind;
    assert_eq!(last_kind("10 PRINT: GO TO 10\n20 PRINT"), SectionKind::Unreached);
    assert_eq!(last_kind("10 INPUT a: GO TO a\n20 PRINT"), SectionKind::Main);
    assert_eq!(last_kind("10 POKE 23618,20: POKE 23620,1: GO TO 10\n20 PRINT"), SectionKind::Main);
}

#[test]
fn saving_lines_that_hold_the_auto_start_are_no_anomaly() {
    let listing = "10 PRINT\n20 GOTO 10\n30 SAVE \"A\"\n40 RUN";
    assert_eq!(explain_on(Family::Zx81, listing).anomalies.len(), 1);
    let it = explain_on(Family::Zx81, &format!("#autostart 40\n{listing}"));
    assert_eq!(it.sections[1].kind, SectionKind::Saving);
    assert_eq!(it.anomalies, []);
}

#[test]
fn a_subroutine_is_not_within_a_loop_that_jumps_round_it() {
    let it =
        explain("10 FOR t=1 TO 5: GO SUB 20: GO TO 50\n20 FOR i=1 TO 9 STEP 4\n30 PRINT: NEXT i\n40 RETURN\n50 NEXT t");
    let loops = Vec::from_iter(it.loops.iter().map(|it| (it.first, it.last, it.depth, it.passes)));
    assert_eq!(loops, [(10, 50, 0, Some(5)), (20, 30, 0, Some(3))]);
}

#[test]
fn the_anomalies_are_those_of_lint_by_line() {
    let it = explain("10 PRINT total\n20 GO TO 15\n30 PRINT +");
    let found = Vec::from_iter(it.anomalies.iter().map(|it| (it.line.unwrap(), it.code)));
    for expected in [(10, "unset"), (20, "missing-line"), (30, "syntax"), (30, "unreachable")] {
        assert!(found.contains(&expected), "{expected:?}: {found:?}");
    }
}
