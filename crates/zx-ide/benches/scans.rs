//! How much of a scan is mended: `cargo bench -p zx-ide --bench scans -- FIRST_SEED SEEDS FILE...`.
//!
//! The table goes to standard output, and each line that was not restored to standard error.

#[path = "../tests/scanning/mod.rs"]
mod scanning;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|argument| argument != "--bench"));
    let (first, count, paths) = match &arguments[..] {
        [first, count, paths @ ..] => (first.parse()?, count.parse()?, paths),
        _ => (0, 100u64, &[][..]),
    };
    let mut listings = Vec::new();
    for path in paths {
        listings.push((path.clone(), zx_listing::source_text(&std::fs::read(path)?)?));
    }
    if listings.is_empty() {
        listings.extend(zx_programs::ALL.iter().map(|program| (program.name.to_owned(), program.listing.to_owned())));
    }
    let mut tally = scanning::Tally::default();
    for seed in first..first + count {
        for ((name, text), index) in listings.iter().zip(0..) {
            tally.add(name, text, seed * 10_000 + index);
        }
    }
    for (title, cases) in [("", &tally.misses), ("Spoilt: ", &tally.spoilt), ("Unsettled: ", &tally.unsettled)] {
        for case in cases {
            eprintln!("{title}{case}");
        }
    }
    println!("{tally}");
    Ok(())
}
