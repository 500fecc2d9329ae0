//! How a block reads once it is source.

use std::collections::BTreeSet;

use zx_asm::{Block, disassemble};
use zx_model::Family;

use crate::support::{assemble_at, binary, loader, rows};

const ORIGIN: u16 = 0x8000;

fn name(address: u16) -> Option<String> {
    [(0x0D6B, "CLS"), (23560, "LAST K"), (0x4025, "LAST-K")].iter().find(|own| own.0 == address).map(|own| own.1.into())
}

/// The rows that a source comes back as, parted by ` | `, and with no addresses in their comments.
fn again(family: Family, source: &str, executed: &[u16], entries: &[u16]) -> String {
    let mut loader = loader(&rows(source), &[]);
    let bytes = &binary(&assemble_at(family, ORIGIN, &mut loader), &loader);
    let executed = &BTreeSet::from_iter(executed.iter().copied());
    let block =
        Block { family, bytes, origin: ORIGIN, writes_org: false, executed, entries, names: &name, includes: &[] };
    let plain = |row: &str| {
        let words = row.split_whitespace().filter(|word| word.len() != 4 || !word.starts_with("80"));
        Vec::from_iter(words).join(" ").trim_end_matches(" ;").to_owned()
    };
    Vec::from_iter(disassemble(&block).lines().filter(|row| !row.is_empty()).map(plain)).join(" | ")
}

#[test]
fn code_has_labels_and_names_and_data_has_strings() {
    let source = "call $0D6B | ld hl,text | again: ld (again+1),a | bit 5,(iy-50) | jr z,again | ret | \
        text: dc \"Game over\" | ds 20,7 | db 1,2";
    let wanted = "CLS equ $0D6B | start_8000: | call CLS | ld hl,data_8010 | at_8006: | ld (at_8006+1),a | \
        bit 5,(iy-50) ; LAST K | jr z,at_8006 | ret | data_8010: | db \"Game ove\",\"r\"+128 | ds 20,$07 | db $01,$02";
    assert_eq!(again(Family::Spectrum, source, &[], &[ORIGIN]), wanted);
}

#[test]
fn the_bytes_after_a_restart_are_each_familys_own() {
    let spectrum = again(Family::Spectrum, "rst $28 | db $34,$40,$B0,0,10,$38 | rst 8 | db 10,1", &[ORIGIN], &[]);
    let wanted = "rst $28 | db $34,$40,$B0,$00,$0A ; stack a number | db $38 ; end of the calculation | rst $08 | \
        db $0A ; report B | db $01";
    assert_eq!(spectrum, wanted);
    let zx81 = again(Family::Zx81, "rst $28 | db $34 | ld a,(iy+37) | ret | zxtext \"YOU %WIN\"", &[ORIGIN], &[]);
    assert_eq!(
        zx81,
        "rst $28 | db $34 ; end of the calculation | ld a,(iy+37) ; LAST-K | ret | zxtext \"YOU %WIN\" ; YOU WIN"
    );
}

#[test]
fn a_run_wins_over_an_entry() {
    let found = again(Family::Spectrum, "db $21 | db $ED,$4C | ret", &[ORIGIN + 1], &[ORIGIN]);
    assert_eq!(found, "data_8000: | db $21 | db $ED,$4C ; neg | ret");
}

#[test]
fn a_path_stops_at_text_and_at_empty_memory() {
    let found = again(Family::Spectrum, "call 5 | db \"Press any key\"", &[], &[ORIGIN]);
    assert_eq!(found, "start_8000: | call $0005 | db \"Press any key\"");
    assert_eq!(again(Family::Spectrum, "di | ds 100", &[], &[ORIGIN]), "start_8000: | di | ds 100");
}

#[test]
fn with_no_entry_the_start_is_code_only_if_it_reads_as_code() {
    assert_eq!(again(Family::Spectrum, "ld bc,1 | ret", &[], &[]), "ld bc,$0001 | ret");
    let picture = again(Family::Spectrum, "db $3C,$42,$81,$FF,$FF,$81,$C9,$3C", &[], &[]);
    assert_eq!(picture, "db $3C,$42,$81,$FF,$FF,$81,$C9,$3C");
}

#[test]
fn a_routine_that_only_calls_known_code_is_found() {
    let found = again(Family::Spectrum, "ret | di | jp $8000", &[ORIGIN], &[]);
    assert_eq!(found, "at_8000: | ret | di | jp at_8000");
}
