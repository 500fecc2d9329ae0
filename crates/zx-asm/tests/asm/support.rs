//! Assembles a text, here and in pasmo.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use zx_asm::{Assembly, Unit, assemble};
use zx_listing::{Diagnostic, FileId, Loader};
use zx_model::Family;

/// `files` are the others in its folder.
pub fn loader(text: &str, files: &[(&str, &[u8])]) -> Loader {
    let folder: BTreeMap<_, _> = files.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())).collect();
    Loader::new("main.asm", text, Some(Arc::new(folder)))
}

pub fn assemble_at(family: Family, origin: u16, loader: &mut Loader) -> Assembly {
    assemble(family, &[Unit { text: loader.files().whole(FileId::MAIN), origin }], &[], loader)
}

/// The bytes of a source that has no errors.
#[track_caller]
pub fn binary(assembly: &Assembly, loader: &Loader) -> Vec<u8> {
    if let Some(error) = assembly.errors().next() {
        panic!("{}", error.render(loader.files(), false, false));
    }
    assembly.sections[0].binary().unwrap_or_default().1
}

#[track_caller]
pub fn bytes(text: &str) -> Vec<u8> {
    let mut loader = loader(text, &[]);
    binary(&assemble_at(Family::Spectrum, 0, &mut loader), &loader)
}

/// pasmo's bytes, unless it is not installed.
pub fn pasmo(text: &str) -> Option<Vec<u8>> {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("zx-asm-{test}.asm"));
    let binary = source.with_extension("bin");
    std::fs::write(&source, text).unwrap();
    let Ok(output) = Command::new("pasmo").arg("--bin").args([&source, &binary]).output() else {
        assert!(std::env::var_os("CI").is_none(), "pasmo is not installed");
        // Not eprintln!, which the test harness would hide.
        let _ = writeln!(std::io::stderr(), "skipped part of {test}: pasmo is not installed");
        return None;
    };
    assert!(output.status.success(), "{}: {}", source.display(), String::from_utf8_lossy(&output.stderr));
    Some(std::fs::read(binary).unwrap())
}

/// A source from its rows, which are parted by ` | `. Each is indented unless it begins with `^`.
pub fn rows(text: &str) -> String {
    text.split(" | ").map(|row| row.strip_prefix('^').map_or(format!(" {row}\n"), |row| format!("{row}\n"))).collect()
}

/// Each diagnostic as `ROW:COLUMN error: REASON (HINT)`.
pub fn diagnostics(text: &str, files: &[(&str, &[u8])]) -> Vec<String> {
    let assembly = assemble_at(Family::Spectrum, 0, &mut loader(text, files));
    let describe = |diagnostic: &Diagnostic| {
        let severity = if diagnostic.is_error() { "error" } else { "warning" };
        let hint = diagnostic.hint.as_ref().map_or(String::new(), |hint| format!(" ({hint})"));
        format!("{}:{} {severity}: {}{hint}", diagnostic.row.number, diagnostic.column(), diagnostic.reason())
    };
    assembly.diagnostics.iter().map(describe).collect()
}
