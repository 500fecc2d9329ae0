//! EightyOne's .t81: after a signature, entries that each begin with a title and a decimal length, padded with zeros.

use zx_model::Family;

use crate::image;
use crate::tape::builder::TapeBuilder;
use crate::tape::p;

pub const SIGNATURE: &[u8] = b"EO81";
const TITLE_SIZE: usize = 32;
const LENGTH_SIZE: usize = 16;
/// Its length is in milliseconds, and no bytes follow. Other titles in angle brackets mark an application's own data.
const SILENCE: &[u8] = b"<Silence>";

pub fn read(file: &[u8], builder: &mut TapeBuilder) {
    let padding = file.iter().rev().take_while(|byte| matches!(byte, 0 | 0x1A)).count();
    let mut rest = file.get(SIGNATURE.len()..).unwrap_or_default();
    while rest.len() > padding && !builder.is_full {
        let offset = file.len() - rest.len();
        let Some(head) = rest.split_off(..TITLE_SIZE + LENGTH_SIZE) else {
            return builder.break_off(offset, "the file ends within the title of a .t81 entry");
        };
        let (title, length) = (unpadded(&head[..TITLE_SIZE]), unpadded(&head[TITLE_SIZE..]));
        if title == SILENCE {
            continue;
        }
        let Some(length) = str::from_utf8(length).ok().and_then(|digits| digits.trim().parse::<usize>().ok()) else {
            return builder.break_off(offset, "the length of a .t81 entry is damaged");
        };
        let bytes;
        (bytes, rest) = rest.split_at(length.min(rest.len()));
        match (title, bytes) {
            ([b'<', .., b'>'], _) => {}
            // VERSN comes first if the recording leaves its name to the title.
            (_, [0 | 1 | 0xFF, ..]) if image::is_image(bytes) => {
                let codes = title.iter().filter_map(|&letter| zx_syntax::code_of(Family::Zx81, letter.into()));
                p::add_image(builder, offset, &image::recorded_name(codes), bytes);
            }
            _ => p::add_recording(builder, offset, bytes),
        }
    }
}

fn unpadded(field: &[u8]) -> &[u8] {
    field.split(|&byte| byte == 0).next().unwrap_or_default()
}
