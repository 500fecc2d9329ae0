//! A file from a Spectrum +3's disk, or from esxDOS: 128 bytes that hold a tape header's fields, then the data.

use crate::block::{DATA_FLAG, HEADER_FLAG, framed};
use crate::tape::builder::{TapeBuilder, cut_short};
use crate::{Block, Header, Problem};

pub const SIGNATURE: &[u8] = b"PLUS3DOS\x1A";
const HEADER_SIZE: usize = 128;
/// The kind of file, then its length and two parameters as on tape.
const KIND: usize = 15;
/// The name is in the disk's directory, and so is lost.
const NO_NAME: [u8; 10] = [b' '; 10];

pub fn read(file: &[u8], builder: &mut TapeBuilder) {
    let Some((head, data)) = file.split_at_checked(HEADER_SIZE) else {
        return builder.complain(Problem::new("the file ends within its +3DOS header"));
    };
    let bytes = framed(HEADER_FLAG, &[&[head[KIND]][..], &NO_NAME, &head[KIND + 1..KIND + 7]].concat());
    let Some(header) = Header::parse(&bytes) else {
        let cause = format!("the +3DOS header gives an unknown kind of file, {}", head[KIND]);
        return builder.complain(Problem::new(cause));
    };
    builder.add(Block::unnamed(0, &bytes));
    // A disk pads a file to whole records.
    let length = usize::from(header.length);
    let bytes = framed(DATA_FLAG, &data[..data.len().min(length)]);
    let fault = (data.len() < length).then(|| cut_short(data.len(), length));
    builder.add_judged(Block::unnamed(HEADER_SIZE, &bytes), fault);
}
