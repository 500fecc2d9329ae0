//! The reference is whole, and `docs/reference/language.md` is made from it.
//! `UPDATE=1 cargo test -p zx-ide` writes that.

use zx_ide::reference::{keywords, reports, system_variables};
use zx_model::Family;
use zx_syntax::Word;

#[test]
fn every_keyword_has_a_record() {
    for family in Family::ALL {
        assert_eq!(keywords(family).count(), Word::all().filter(|word| word.code(family).is_some()).count());
    }
}

fn page() -> String {
    let mut page = String::from(
        "# The language\n\nMade from the records in `crates/zx-ide/src/reference`, which an [editor](../writing/editors.md) also shows.\n",
    );
    let mut table = |title: &str, header: &str, rows: Vec<String>| {
        page += &format!(
            "\n## {title}\n\n{header}\n|{}\n{}",
            "---|".repeat(header.matches('|').count() - 1),
            rows.concat()
        );
    };
    for (name, family, base) in [
        ("Spectrum", Family::Spectrum, None),
        ("TS2068", Family::Ts2068, Some(Family::Spectrum)),
        ("ZX81", Family::Zx81, None),
    ] {
        let own = |rows: &dyn Fn(Family) -> Vec<String>| {
            let shared = base.map(rows).unwrap_or_default();
            rows(family).into_iter().filter(|row| !shared.contains(row)).collect::<Vec<_>>()
        };
        let more = if base.is_some() { ", beside the Spectrum's" } else { "" };
        let words = own(&|family| {
            keywords(family).map(|it| format!("| `{}` | {} |\n", it.form_on(family), it.meaning)).collect()
        });
        table(&format!("The {name}'s keywords{more}"), "| Form | Meaning |", words);
        let variables = own(&|family| {
            system_variables(family)
                .map(|it| format!("| {} | {} | {} | {} |\n", it.address, it.name, it.size, it.meaning))
                .collect()
        });
        table(&format!("The {name}'s system variables{more}"), "| Address | Name | Bytes | Holds |", variables);
        if base.is_none() {
            let rows =
                reports(family).map(|it| format!("| {} | {} | {} |\n", it.code, it.message, it.meaning)).collect();
            table(&format!("The {name}'s reports"), "| Code | Name | Cause |", rows);
        }
    }
    page
}

#[test]
fn the_manual_has_the_same() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/language.md");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace('\r', "") == page(),
        "it is stale: see the top of this file"
    );
}
