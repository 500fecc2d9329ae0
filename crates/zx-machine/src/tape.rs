//! What goes onto a tape, and comes off it.

use std::sync::Arc;

use zx_board::Deck;
use zx_board::signal::Recording;

#[derive(Clone, Debug)]
pub struct Saved {
    /// The program's own text, which may not be safe as the name of a file.
    pub name: String,
    /// A header and its data. On the ZX81, one: the image in a .p file.
    pub recordings: Vec<Arc<Recording>>,
}

/// A ZX81's name, or a header's flag, kind and name.
fn file_name(recording: &Recording) -> Option<&[u8]> {
    match recording.bytes.as_deref()? {
        _ if !recording.name.is_empty() => Some(&recording.name),
        header @ [0, ..] if header.len() == 19 => Some(&header[..12]),
        _ => None,
    }
}

/// A tape with a file in the place of the first one of its kind and name, and without any more of them. There is none
/// if it has no such file.
pub fn recorded_over<'a>(
    tape: impl IntoIterator<Item = &'a Arc<Recording>>,
    file: &[Arc<Recording>],
) -> Option<Vec<Arc<Recording>>> {
    let name = file_name(file.first()?)?;
    let mut recordings = Vec::new();
    let mut is_found = false;
    let mut awaits_data = false;
    for recording in tape {
        match file_name(recording) {
            Some(own) if own == name => {
                recordings.extend(file.iter().filter(|_| !is_found).cloned());
                is_found = true;
                awaits_data = file.len() > 1;
            }
            None if awaits_data => awaits_data = recording.bytes.is_none(),
            _ => {
                recordings.push(recording.clone());
                awaits_data = false;
            }
        }
    }
    is_found.then_some(recordings)
}

/// Does so to what has yet to play. Returns whether that changed anything.
pub(crate) fn record_over(deck: &mut Deck, file: &[Arc<Recording>]) -> bool {
    let position = deck.position();
    let ahead = || deck.recordings().skip(position);
    let Some(rest) = recorded_over(ahead(), file).filter(|rest| !rest.iter().eq(ahead())) else { return false };
    let mut new = Deck::default();
    for recording in deck.recordings().take(position).cloned().chain(rest) {
        new.append(recording);
    }
    new.wind_to(position);
    *deck = new;
    true
}
