//! Holds zxrun against outcomes recorded from the original ROMs.
//!
//! Set `CASES` to run only the cases whose `topic/name/machine` contains it, and `ZXRUN_ROMS` to a folder to run them on
//! the ROMs there.

use std::sync::Mutex;

use base64::Engine;
use serde_json::Value;

use crate::support::Folder;

struct Case(zx_cases::Case);

#[test]
fn every_case_matches_the_original() {
    let filter = std::env::var("CASES").unwrap_or_default();
    let cases: Vec<Case> = zx_cases::all().into_iter().filter(|case| case.label.contains(&filter)).map(Case).collect();
    assert!(!cases.is_empty(), "no case matches {filter:?}");

    let (queue, failures) = (Mutex::new(cases.iter()), Mutex::new(Vec::new()));
    let take = || queue.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(2, usize::from) {
            scope.spawn(|| {
                while let Some(case) = take() {
                    // A crash or a hang of zxrun panics in here, and must still be put down to its case.
                    let verdict =
                        std::panic::catch_unwind(|| case.judge()).unwrap_or(Err("see the panic above".into()));
                    failures.lock().unwrap().extend(verdict.err().map(|reason| format!("{}: {reason}", case.0.label)));
                }
            });
        }
    });
    let mut failures = failures.into_inner().unwrap();
    failures.sort();
    assert!(failures.is_empty(), "{}\n{} of {} cases failed", failures.join("\n"), failures.len(), cases.len());
}

impl Case {
    /// The first difference from the original, if there is one.
    fn judge(&self) -> Result<(), String> {
        let folder = Folder::with_listing(&self.0.listing);
        let is_refused = self.0.record["end"] == "rejected";
        let check = folder.zxrun(&["check", "a.bas", "--machine", &self.0.machine]);
        if check.status != i32::from(is_refused) {
            return Err(format!("check exits {}, but the line refused is {}", check.status, self.0.record["line"]));
        }
        if is_refused {
            return Ok(());
        }
        folder.write("font", test_font(self.is_zx81()));
        self.compare("program", self.run(&folder, "0")?.1.program())?;

        let (got, memory) = self.run(&folder, &self.0.steps.to_string())?;
        for field in ["end", "report", "steps", "printer", "border"] {
            if got[field] != self.0.record[field] && !(field == "border" && self.is_zx81()) {
                return Err(format!("{field}: {}, expected {}", got[field], self.0.record[field]));
            }
        }
        // The text is the easier to read, and covers the JSON's own rendering of the display.
        let mut rows = self.0.record["screen"].as_str().unwrap().split('\n');
        for (number, row) in got["screen"].as_array().unwrap().iter().enumerate() {
            let wanted = rows.next().unwrap_or_default();
            if row != wanted {
                return Err(format!("row {number}: {row}, expected {wanted:?}"));
            }
        }
        self.compare("display", &memory.display())?;
        self.compare("variables", memory.variables())
    }

    fn is_zx81(&self) -> bool {
        self.0.family.is_zx81()
    }

    fn run(&self, folder: &Folder, steps: &str) -> Result<(Value, Memory), String> {
        let mut arguments = vec!["a.bas", "--headless", "--json", "--font=font", "--dump-memory=memory"];
        arguments.extend(["--steps", steps]);
        let mut options = self.0.options();
        options.extend(std::env::var("ZXRUN_ROMS").map(|folder| format!("--rom={folder}")));
        arguments.extend(options.iter().map(String::as_str));
        let output = folder.zxrun(&arguments);
        if output.status > 1 {
            return Err(format!("exit {}: {}", output.status, output.stderr.trim()));
        }
        Ok((output.json(), Memory { bytes: folder.read("memory"), is_zx81: self.is_zx81() }))
    }

    /// Compares bytes with a recorded field, which is zlib in base64.
    fn compare(&self, field: &str, got: &[u8]) -> Result<(), String> {
        let packed = base64::engine::general_purpose::STANDARD.decode(self.0.record[field].as_str().unwrap()).unwrap();
        let wanted = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
        if got == wanted {
            return Ok(());
        }
        let at = got.iter().zip(&wanted).take_while(|(got, wanted)| got == wanted).count();
        let near = |bytes: &[u8]| format!("{:02x?}", &bytes[at.saturating_sub(4)..bytes.len().min(at + 6)]);
        Err(format!("{field} byte {at}: {}, expected {}", near(got), near(&wanted)))
    }
}

/// Arbitrary, distinct glyphs, so that the recorded screens hold no ROM data.
fn test_font(is_zx81: bool) -> Vec<u8> {
    let glyphs = (1..if is_zx81 { 64 } else { 96 }).flat_map(|code: u8| hmac_sha256::Hash::hash(&[code])[..8].to_vec());
    [0; 8].into_iter().chain(glyphs).collect()
}

struct Memory {
    bytes: Vec<u8>,
    is_zx81: bool,
}

impl Memory {
    const D_FILE: usize = 16396;
    const ZX81_VARS: usize = 16400;
    const ZX81_E_LINE: usize = 16404;
    const ZX81_PROGRAM: usize = 16509;
    const VARS: usize = 23627;
    const PROG: usize = 23635;
    const E_LINE: usize = 23641;

    fn word(&self, at: usize) -> usize {
        u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]).into()
    }

    /// Empty if a case has poked the pointers out of order.
    fn between(&self, start: usize, end: usize) -> &[u8] {
        self.bytes.get(start..end).unwrap_or_default()
    }

    fn program(&self) -> &[u8] {
        if self.is_zx81 {
            self.between(Self::ZX81_PROGRAM, self.word(Self::D_FILE))
        } else {
            self.between(self.word(Self::PROG), self.word(Self::VARS))
        }
    }

    fn variables(&self) -> &[u8] {
        let (start, end) = if self.is_zx81 { (Self::ZX81_VARS, Self::ZX81_E_LINE) } else { (Self::VARS, Self::E_LINE) };
        self.between(self.word(start), self.word(end).checked_sub(1).unwrap_or(0xFFFF))
    }

    /// Pixels and attributes, or on the ZX81 24 full rows of character codes.
    fn display(&self) -> Vec<u8> {
        if !self.is_zx81 {
            return self.between(16384, 23296).to_vec();
        }
        let rows = self.between(self.word(Self::D_FILE) + 1, self.word(Self::ZX81_VARS)).split(|&code| code == 0x76);
        let padded = rows.flat_map(|row| row.iter().copied().chain([0; 32]).take(32));
        padded.chain([0; 768]).take(768).collect()
    }
}
