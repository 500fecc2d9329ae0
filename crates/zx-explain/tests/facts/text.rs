//! Whatever a program holds, it is explained, and its text stays text.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use zx_explain::Explanation;
use zx_formats::{Basic, Program};
use zx_model::Family;

use crate::{explain, program};

const MARKUP: &str = "10 REM Hi <script>x</script> ]]> & \"q\" | *b*\n\
    20 PRINT \"<img src=x> [a](http://b) www.c.d\": LET a$=\"|<b>\"\n\
    30 GO SUB 50: GO TO 10\n\
    50 PRINT \"end\"\"] --> x[\"\"\": RETURN";

#[test]
fn markup_in_a_program_does_not_reach_markdown() {
    let markdown = explain(MARKUP).to_markdown();
    for markup in ["<script", "<img", "<b>", "[a](", "*b*", "http://", "www.c"] {
        assert!(!markdown.contains(markup), "{markup}: {markdown}");
    }
    for table in markdown.split("\n\n").filter(|block| block.starts_with('|')) {
        let bars = Vec::from_iter(table.lines().map(|row| row.matches('|').count()));
        assert!(bars.iter().all(|&count| count == bars[0]), "{table}");
    }
}

#[test]
fn markup_in_a_program_does_not_reach_a_diagram() {
    let it = explain(MARKUP);
    let svg = it.to_svg();
    assert!(svg.contains("Hi &lt;script&gt;") && !svg.contains("<script") && !svg.contains("]]>"), "{svg}");
    let mermaid = it.to_mermaid().unwrap();
    for node in mermaid.lines().filter(|row| row.contains("<br>")) {
        assert_eq!((node.matches('"').count(), node.matches('<').count(), node.matches('>').count()), (2, 1, 1));
    }
}

#[test]
fn a_diagram_that_mermaid_would_refuse_is_given_as_text() {
    let listing = String::from_iter((1..=600).map(|line| format!("{line} GO TO {}\n", (line * 37) % 600 + 1)));
    let it = explain(&listing);
    assert_eq!(it.to_mermaid(), None);
    assert!(it.to_markdown().contains("## Flow\n\n```text\n"));
}

fn assert_is_sound(it: &Explanation) {
    for text in [it.to_text(), it.to_markdown(), it.to_svg()] {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
    assert!(it.to_text().lines().all(|row| row.chars().count() <= 100), "{}", it.to_text());
    assert_eq!(it.sections.is_empty(), it.lines == 0);
}

#[test]
fn damaged_programs_are_explained() {
    let spectrum = "10 DIM a$(3,4): DEF FN f(x)=x*2: FOR i=1 TO 9 STEP 3: READ b: POKE USR \"a\"+i,b: NEXT i\n\
        20 LET k$=INKEY$: IF k$>\"a\" AND k$<\"e\" THEN GO SUB 30+10*CODE k$: RESTORE 40: GO TO VAL \"20+b\"\n\
        30 INPUT (b);a$(1,2 TO ): PRINT AT 1,2;a$(i)( TO 2);ATTR (1,FN f(2)): SAVE \"x\" LINE 10: RETURN\n\
        40 DATA 1,\"two\",PEEK 23672+256*PEEK 23673: REM three";
    let zx81 = "10 DIM A$(3,4)\n20 IF INKEY$=\"A\" THEN IF B THEN GOSUB 10*B\n30 LET A$(1,2 TO )=STR$ USR 16514\n\
        40 FOR I=1 TO VAL \"B\"\n50 NEXT I\n60 SAVE \"A\"\n70 RETURN";
    let mut random = StdRng::seed_from_u64(28);
    for (family, listing) in [(Family::Spectrum, spectrum), (Family::Ts2068, spectrum), (Family::Zx81, zx81)] {
        let sound = program(family, listing).basic().unwrap().lines.clone();
        for _ in 0..150 {
            let mut lines = sound.to_vec();
            for _ in 0..random.random_range(1..8) {
                let at = random.random_range(0..lines.len());
                lines[at] = if random.random() { random.random() } else { *sound.choose(&mut random).unwrap() };
            }
            let variables = Vec::from_iter((0..20).map(|_| random.random::<u8>()));
            let auto_start = Some(random.random_range(0..80));
            let basic = Basic { lines, variables, auto_start, ..Basic::default() };
            assert_is_sound(&zx_explain::explain(&Program::of_basic(family, None, basic), None, None));
        }
    }
}

#[test]
fn long_sums_and_long_chains_need_no_stack() {
    let sum = format!("10 LET a=1: GO TO a{}", "+(1 AND a=2)".repeat(2000));
    assert_eq!(explain(&sum).variables[0].used, [10]);
    let chain = String::from_iter((1..4000).map(|line| format!("{line} GO SUB {}: RETURN\n", line + 1)));
    assert_eq!(explain(&chain).routines.len(), 3998);
}
