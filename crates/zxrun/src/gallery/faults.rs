//! What is wrong with a listing or a tape.

use std::ops::Range;

use zx_formats::{Part, Problem, Program};
use zx_listing::FileId;
use zx_session::files::Item;

const MAX_FAULTS: usize = 10;

/// The first few of the whole item.
pub fn of_item(item: &Item) -> Vec<String> {
    let Some(listing) = item.listing() else { return item.problems() };
    let faults = listing.diagnostics.iter().take(MAX_FAULTS);
    let file =
        |file: FileId| if file == FileId::MAIN { String::new() } else { format!("{}:", listing.files()[file].path) };
    faults.map(|it| format!("{}{}:{}: {}", file(it.row.file), it.row.number, it.column(), it.reason())).collect()
}

/// The first few that touch some parts of a tape. One that has no place among the blocks may touch any.
pub fn of_parts(tape: &Program, parts: Range<usize>) -> Vec<String> {
    if tape.problems.is_empty() {
        return Vec::new();
    }
    let blocks_before = |part: usize| tape.parts().iter().take(part).flat_map(Part::blocks).count();
    let own = blocks_before(parts.start)..blocks_before(parts.end);
    let all = 0..tape.blocks().count();
    let touches = |problem: &&Problem| problem.is_loss_among(own.clone()) || !problem.is_loss_among(all.clone());
    let mut problems = tape.problems.iter().filter(touches);
    let mut faults = Vec::from_iter(problems.by_ref().take(MAX_FAULTS).map(ToString::to_string));
    let more = problems.count();
    if more > 0 {
        faults.push(format!("and {more} more"));
    }
    faults
}
