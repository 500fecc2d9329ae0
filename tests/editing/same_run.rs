//! An edit by `renumber`, `fmt` or rename leaves the run as it was, or is refused.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use zx_ide::{Document, apply};
use zx_model::Hardware;

use crate::support::Folder;

const COMPUTERS: [Hardware; 4] = [Hardware::Zx81, Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068];
/// For each computer. `ZXRUN_ROUNDS` asks for more.
const ROUNDS: u64 = 12;

/// A generated program, in a folder, as each of the files that an edit may be given.
struct Subject {
    folder: Folder,
    random: StdRng,
    hardware: Hardware,
    files: [&'static str; 3],
}

impl Subject {
    fn all() -> impl Iterator<Item = Subject> {
        let rounds = crate::support::rounds(ROUNDS);
        (0..rounds).flat_map(|seed| COMPUTERS.map(|hardware| Subject::new(seed, hardware)))
    }

    /// The tape and its listing are saved within the program's outer loop, so they need their variables.
    fn new(seed: u64, hardware: Hardware) -> Subject {
        let mut random = StdRng::seed_from_u64(seed);
        let mut listing = zx_cases::generate(seed, hardware);
        if random.random_ratio(1, 3) {
            listing += mischief(hardware).choose(&mut random).unwrap();
        }
        let folder = Folder::with_listing(&listing);
        let (save, saved) = if hardware == Hardware::Zx81 { ("\"S\"", "S.p") } else { ("\"S\" LINE 100", "S.tap") };
        folder.write("saving.bas", format!("{listing}99 IF J=1 THEN SAVE {save}\n"));
        folder.zxrun(&["saving.bas", "--headless", "--seed=1"]);
        let subject = Subject { folder, random, hardware, files: ["a.bas", saved, "saved.bas"] };
        subject.folder.write("saved.bas", subject.zxrun(&["list", saved]).stdout);
        subject
    }

    fn zxrun(&self, arguments: &[&str]) -> crate::support::Output {
        let machine = if self.hardware == Hardware::Spectrum48 { "spectrum" } else { self.hardware.name() };
        self.folder.zxrun(&[arguments, &["--machine", machine]].concat())
    }

    /// All that the run shows, but for the number of its last line.
    fn outcome(&self, file: &str) -> Value {
        let json = self.zxrun(&[file, "--json", "--seed=1", "--steps=9999", "--save-dir=saves"]).json();
        let report = [&json["report"]["code"], &json["report"]["statement"]];
        json!([
            json["end"],
            report,
            json["steps"],
            json["screen"].as_array().unwrap()[..22],
            json["printer"],
            json["border"]
        ])
    }

    #[track_caller]
    fn assert_same(&self, old: &str, new: &str) {
        let [before, after] = [old, new].map(|file| self.zxrun(&["list", file]).stdout);
        assert_eq!(self.outcome(new), self.outcome(old), "{old} was\n{before}\nand is\n{after}");
    }
}

/// Lines that an edit cannot follow, and would break. They run just before the outer loop's NEXT.
fn mischief(hardware: Hardware) -> &'static [&'static str] {
    match hardware {
        Hardware::Zx81 => {
            &["7990 GOTO 7990+10\n", "7990 LET C=PEEK 16391\n", "7980 LET Z$=\"A+B\"\n7990 LET C=VAL Z$\n"]
        }
        _ => &[
            "7990 POKE 23618,64: POKE 23619,31: POKE 23620,1\n",
            "7990 LET Z=23621: LET C=PEEK Z\n",
            "7990 LET Z$=\"A+B+LONG\": LET C=VAL Z$\n",
            "7990 GO TO 8000 THN\n",
        ],
    }
}

/// Most edits must be made, or the property would hold for a tool that refused them all.
#[derive(Default)]
struct Tally {
    made: u32,
    refused: u32,
}

impl Tally {
    fn count(&mut self, is_made: bool) -> bool {
        self.made += u32::from(is_made);
        self.refused += u32::from(!is_made);
        is_made
    }

    #[track_caller]
    fn assert_fair(&self) {
        assert!(self.made > self.refused && self.refused > 0, "{} made, {} refused", self.made, self.refused);
    }
}

#[test]
fn renumbering() {
    let mut tally = Tally::default();
    for mut subject in Subject::all() {
        for file in subject.files {
            let random = &mut subject.random;
            let (from, first) =
                *[(0, random.random_range(1..500)), (100, random.random_range(100..999))].choose(random).unwrap();
            let scheme = format!("--from={from} --first={first} --step={}", random.random_range(1..60));
            let scheme = scheme.split(' ').filter(|&option| option != "--from=0");
            // A program shows its name as it loads, so the new file has the same.
            std::fs::create_dir_all(subject.folder.path("new")).unwrap();
            let new = format!("new/{file}");
            let output = subject.zxrun(&["renumber", file, "-o", &new].into_iter().chain(scheme).collect::<Vec<_>>());
            if tally.count(output.status != 2) {
                subject.assert_same(file, &new);
            } else {
                assert!(!subject.folder.path(&new).exists());
            }
        }
    }
    tally.assert_fair();
}

#[test]
fn formatting() {
    for mut subject in Subject::all() {
        let mut is_quoted = false;
        let mut untidy = String::new();
        for character in subject.folder.text("a.bas").chars() {
            is_quoted ^= character == '"';
            untidy.push(if is_quoted { character } else { character.to_ascii_lowercase() });
            if !is_quoted && ",;(".contains(character) && subject.random.random() {
                untidy.push(' ');
            }
        }
        subject.folder.write("untidy.bas", &untidy);
        let tidy = subject.zxrun(&["fmt", "untidy.bas"]).stdout;
        assert_ne!(tidy, untidy);
        subject.folder.write("tidy.bas", tidy);
        subject.assert_same("untidy.bas", "tidy.bas");
    }
}

#[test]
fn renaming() {
    let mut tally = Tally::default();
    for mut subject in Subject::all() {
        for file in ["a.bas", "saved.bas"].repeat(2) {
            let text = subject.folder.text(file);
            let document = Document::new(&text, &Default::default()).unwrap();
            let old = document.definitions().choose(&mut subject.random).unwrap().span.position();
            let new = ["p", "Q", "r", "u", "w", "a", "total"].choose(&mut subject.random).unwrap();
            let edits = document.rename(old, new);
            if tally.count(edits.is_ok()) {
                subject.folder.write("renamed.bas", apply(&text, &edits.unwrap()));
                subject.assert_same(file, "renamed.bas");
            }
        }
    }
    tally.assert_fair();
}
