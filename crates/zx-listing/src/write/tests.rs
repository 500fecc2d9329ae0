use zx_model::Family;

use super::*;
use crate::uses_timex_keywords;

fn stored(family: Family, text: &str) -> Vec<u8> {
    crate::read(text.as_bytes(), Some(family)).unwrap().program()
}

/// The listing without its first two lines, which name the machine and the dialect.
fn listed(family: Family, program: &[u8]) -> String {
    let text = write_for(None, &Stored { family, program, variables: &[], auto_start: None });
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

#[test]
fn the_walk_over_lines_leaves_out_no_byte() {
    let walk = |program: &[u8]| {
        Vec::from_iter(lines(program).map(|line| (line.offset, line.number, line.bytes.len(), line.is_whole)))
    };
    assert_eq!(walk(b"\0\x0A\x02\0\xFB\r\x80\0\0\0\0"), [(0, Some(10), 6, true), (6, None, 5, false)]);
    assert_eq!(walk(b"\0\x0A\x09\0\xFB\r"), [(0, Some(10), 6, false)]);
    assert_eq!(walk(b"\0\x0A"), [(0, None, 2, false)]);
}
