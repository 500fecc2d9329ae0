//! Reads a file as a listing, renders its diagnostics and runs it.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|file: &[u8]| {
    let listing = match zx_listing::read(file, None) {
        Ok(listing) => listing,
        Err(unreadable) => return assert!(!unreadable.to_string().contains('\x1B')),
    };
    for diagnostic in &listing.diagnostics {
        assert!(!diagnostic.render(listing.files(), false, false).contains('\x1B'));
    }

    // Faulty lines are run too: a tape can bring the machine anything that a listing can.
    let mut machine = zxrun_fuzz::machine(listing.family);
    let entered = if listing.is_typable() && listing.variables.is_empty() {
        listing.lines.iter().try_for_each(|line| machine.enter_line(line.number, &line.tokens))
    } else {
        machine.install(&listing.program(), &listing.variables)
    };
    if entered.is_ok() {
        match listing.auto_start {
            Some(line) => machine.start_at(line),
            None => machine.start(),
        }
        zxrun_fuzz::run(machine);
    }
});
