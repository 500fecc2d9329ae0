use zx_model::Family;

use super::*;

fn stored(family: Family, text: &str) -> Vec<u8> {
    crate::read(text.as_bytes(), Some(family)).unwrap().program()
}

/// The listing without its first two lines, which name the machine and the dialect.
fn listed(family: Family, program: &[u8]) -> String {
    let text = write(&Stored { family, program, variables: &[], auto_start: None });
    assert_eq!(stored(family, &text), program, "{text}");
    text.splitn(3, '\n').last().unwrap().to_owned()
}

#[test]
fn plain_programs_list_as_they_were_typed() {
    for (family, text) in [
        (
            Family::Spectrum,
            "10 IF a<=1 AND NOT b THEN PRINT AT 1,2;\"\\a▙£\"\"\\{16}\\{2}\";RND*PI: GO TO 10\n20 REM a: \"b\n",
        ),
        (Family::Spectrum, "10 PLAY \"\\u\",a$: IF PLAY THEN SPECTRUM\n"),
        (Family::Ts2068, "10 ON ERR GO TO 10: SOUND 1, STICK (1,1): PRINT \"{|}\"; FREE\n"),
        (Family::Zx81, "10 PRINT \"%A\"\"█▒\";2**INT RND\n20 GOSUB 10\n"),
    ] {
        assert_eq!(listed(family, &stored(family, text)), text);
    }
}

#[test]
fn odd_programs_use_the_exact_forms() {
    for text in [
        "10 PRINT 1\\{NUMBER 21184};2\\{NUMBER $7D4CCCCCCD};3\\{NUMBER none}\n",
        "10 LET \\{84}O=\\{32}1\n",
        "#exact\n0 REM mine\n20 STOP\n20 CLS\n12000 NEW\n",
        "10 CLS\n#bytes FF0102\n",
    ] {
        assert_eq!(listed(Family::Spectrum, &stored(Family::Spectrum, &format!("#dialect zxrun\n{text}"))), text);
    }
}

#[test]
fn any_bytes_come_back() {
    let mut seed = 1u32;
    let mut next = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 24) as u8
    };
    for round in 0..600 {
        let (family, mut program) = (Family::ALL[round % 3], Vec::new());
        for _ in 0..3 {
            let length = next() % 24;
            program.extend([next() % 66, next(), length + 1, 0]);
            program.extend((0..length).map(|_| next()));
            program.push(zx_syntax::end_of_line(family));
        }
        let text = listed(family, &program);
        assert!(!text.chars().any(|c| c.is_control() && c != '\n'));
    }
}

#[test]
fn renumbering_mends_targets_and_warns_of_computed_ones() {
    let old = "1 GO SUB 7: IF a THEN GO TO 3\n5 RESTORE VAL \"7\": RUN : PRINT \"GO TO 1\": GO TO a*5\n\
        7 SAVE \"x\" LINE 5: INPUT LINE a$: ON ERR GO TO 1: DELETE 2,6: LIST #3,5: GO TO 9000\n";
    let new = "100 GO SUB 120: IF a THEN GO TO 110\n110 RESTORE VAL \"120\": RUN : PRINT \"GO TO 1\": GO TO a*5\n\
        120 SAVE \"x\" LINE 110: INPUT LINE a$: ON ERR GO TO 100: DELETE 110,110: LIST #3,110: GO TO 9000\n";
    let result = renumber(Family::Ts2068, &stored(Family::Ts2068, old), 100, 10).unwrap();
    assert_eq!(listed(Family::Ts2068, &result.program), new);
    assert_eq!(result.warnings, ["line 110 (was 5): the line after GO TO is computed, and was left as it is"]);
    assert!(renumber(Family::Ts2068, &result.program, 9990, 5).unwrap_err().contains("would reach 10000"));

    let zx81 = renumber(Family::Zx81, &stored(Family::Zx81, "1 IF A THEN GOTO 2\n2 GOSUB 1\n"), 10, 10).unwrap();
    assert_eq!(zx81.program, stored(Family::Zx81, "10 IF A THEN GOTO 20\n20 GOSUB 10\n"));
}

#[test]
fn variables_are_described() {
    let bytes = b"\x61\0\0\x05\0\0\xA2i\xE7\x80\0\0\0\0\x43\x02\0h\x1B\xC4\x05\0\x01\x02\0ab\x85\xFF";
    let lines = ["a = 5", "big = 0.5", "c$ = \"h\\{27}\"", "d$(2) = \"ab\"", "(2 bytes that are not a variable)"];
    assert_eq!(describe_variables(Family::Spectrum, bytes), lines);
}

#[test]
fn only_keywords_in_use_make_a_timex_program() {
    assert!(uses_timex_keywords(&stored(Family::Ts2068, "10 PRINT FREE")));
    assert!(!uses_timex_keywords(&stored(Family::Spectrum, "10 PRINT \"{~}\";124: REM |")));
}
