//! Many bytes as a little text: zlib, in base64.

use std::io::{Read, Write};

use anyhow::{Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

/// This is done between two frames, so it is quick and not thorough.
pub fn pack(bytes: &[u8]) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(2));
    // A vector takes whatever is written to it.
    STANDARD.encode(packer.write_all(bytes).and_then(|()| packer.finish()).unwrap_or_default())
}

pub fn unpack(text: &str, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(&STANDARD.decode(text)?[..]).take(limit as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, "it unpacks to more than {limit} bytes");
    Ok(bytes)
}
