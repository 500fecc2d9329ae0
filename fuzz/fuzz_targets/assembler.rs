//! Assembles a file and renders its diagnostics. Then the file, and the code that it gave, must each come back from
//! their disassembly.

#![no_main]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use libfuzzer_sys::fuzz_target;
use zx_asm::{Assembly, Block, Unit, assemble, disassemble};
use zx_listing::{FileId, Loader};
use zx_model::Family;

/// The disassembly of more is slow, and reaches nothing new.
const MOST_BYTES: usize = 2000;

/// The text may include itself as `a`, and has some data in `b`.
fn build(family: Family, text: &str, given: &[(String, String)]) -> (Assembly, Loader) {
    let folder = BTreeMap::from([("a".to_owned(), text.into()), ("b".to_owned(), b"data".to_vec())]);
    let mut loader = Loader::new("main.asm", text, Some(Arc::new(folder)));
    let unit = Unit { text: loader.files().whole(FileId::MAIN), origin: 0 };
    (assemble(family, &[unit], given, &mut loader), loader)
}

fn round_trip(family: Family, origin: u16, bytes: &[u8]) {
    let bytes = &bytes[..bytes.len().min(MOST_BYTES)];
    let addresses = Vec::from_iter(bytes.iter().rev().take(4).map(|&offset| origin.wrapping_add(offset.into())));
    let (entries, executed) = addresses.split_at(addresses.len() / 2);
    let text = disassemble(&Block {
        family,
        bytes,
        origin,
        writes_org: true,
        executed: &BTreeSet::from_iter(executed.iter().copied()),
        entries,
        names: &|address| Some(String::from_utf8_lossy(bytes.get(usize::from(address % 64)..)?.get(..3)?).into()),
        includes: &[],
    });
    let (assembly, _) = build(family, &text, &[]);
    assert_eq!(assembly.diagnostics, [], "{text}");
    assert_eq!(assembly.sections[0].binary().unwrap_or_default().1, bytes, "{text}");
}

fuzz_target!(|file: &[u8]| {
    let family = Family::ALL[file.len() % 3];
    let text = String::from_utf8_lossy(file);
    let last_row = text.lines().last().unwrap_or_default();
    let (assembly, loader) = build(family, &text, &[("g".into(), last_row.into())]);
    let files = loader.files();
    for diagnostic in &assembly.diagnostics {
        assert!(!diagnostic.render(files, false, false).contains('\x1B'));
    }
    let spans = assembly.statements.iter().map(|statement| statement.span);
    for span in spans.chain(assembly.references.iter().map(|&(span, _)| span)) {
        assert!(!files[span].is_empty());
    }
    let _ = assembly.evaluate(last_row);

    if let Some((origin, bytes)) = assembly.sections[0].binary() {
        round_trip(family, origin, &bytes);
    }
    round_trip(family, file.first_chunk().map_or(0, |&start| u16::from_le_bytes(start)), file);
});
