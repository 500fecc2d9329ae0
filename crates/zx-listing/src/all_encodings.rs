//! Text in any country's encoding.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The text, and whether it was in Unicode.
pub fn decode(file: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, encoding, _) = detect(file);
    (text, encoding.output_encoding() == UTF_8)
}

/// `text` in the encoding that `file` has, with its byte order mark if it has one.
pub fn encode_like(text: &str, file: &[u8]) -> Vec<u8> {
    let mark = &file[..Encoding::for_bom(file).map_or(0, |(_, length)| length)];
    // encoding_rs writes no UTF-16.
    let body: Vec<u8> = match detect(file).1 {
        encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding => encoding.encode(text).0.into(),
    };
    [mark, &body].concat()
}

fn detect(file: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    match file {
        // The format allows UTF-16 with no byte order mark, which the detector never proposes.
        [1..0x80, 0, ..] => UTF_16LE.decode(file),
        [0, 1..0x80, ..] => UTF_16BE.decode(file),
        // With no country to go by, it takes £ for Ł.
        _ => detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(file),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common_encodings;

    #[test]
    fn the_common_encodings_read_alike_without_the_tables() {
        let text = "10 PRINT \"£1 or €1, “café” ©\"\n";
        let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
        let marked = format!("\u{FEFF}{text}");
        let mut files = vec![text.into(), marked.clone().into_bytes(), encoding_rs::WINDOWS_1252.encode(text).0.into()];
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            files.extend([wide(text, order), wide(&marked, order)]);
        }
        for file in files {
            assert_eq!(common_encodings::decode(&file), decode(&file));
            assert_eq!(decode(&file).0, text);
        }
        let high = Vec::from_iter(0x80..=0xFF);
        assert_eq!(common_encodings::decode(&high).0, encoding_rs::WINDOWS_1252.decode(&high).0);
    }
}
