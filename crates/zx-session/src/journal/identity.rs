//! Knowing a program by its content, whatever its file is called and however its listing is laid out.

use sha1_smol::Sha1;
use zx_board::Page;
use zx_board::signal::Segment;
use zx_formats::Content;

use crate::files::Chosen;

/// Sixteen hex digits. What users have stored is found by them, so they must never change.
pub fn fingerprint(chosen: Option<&Chosen>) -> String {
    let mut hash = Sha1::new();
    if let Some(chosen) = chosen {
        let program = &chosen.item.program;
        hash.update(&[program.family.is_zx81().into()]);
        hash.update(&(chosen.own_parts().start as u32).to_le_bytes());
        for part in program.parts() {
            match &part.content {
                Content::Basic(basic) => hash.update(&[&basic.lines[..], &basic.variables].concat()),
                Content::Placed(placed) => hash.update(&placed.bytes),
                Content::State(board) | Content::Cartridge(board) => {
                    for page in (0..16).map(Page::Ram).chain((0..8).map(Page::Dock)) {
                        hash.update(board.page_bytes(page));
                    }
                }
                _ => {}
            }
        }
        for recording in program.recordings() {
            match &recording.bytes {
                Some(bytes) => hash.update(bytes),
                None => recording.signal.iter().for_each(|segment| add_signal(&mut hash, segment)),
            }
        }
    }
    hash.digest().to_string()[..16].to_owned()
}

fn add_signal(hash: &mut Sha1, segment: &Segment) {
    match segment {
        Segment::Bits { bytes, .. } => hash.update(bytes),
        Segment::Pulses(lengths) => lengths.iter().for_each(|length| hash.update(&length.to_le_bytes())),
        Segment::Tone { .. } | Segment::Level(_) | Segment::Hold(_) => {}
    }
}
