//! A part of a program's page that is made while the program is at hand, and kept until the page is written.

use std::io::{self, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use maud::{Markup, PreEscaped};

pub struct Section {
    pub anchor: &'static str,
    pub heading: &'static str,
    /// Packed, since the markup of a whole archive is many times the size of its programs.
    body: Vec<u8>,
}

impl Section {
    pub fn new(anchor: &'static str, heading: &'static str, body: Markup) -> io::Result<Section> {
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(body.0.as_bytes())?;
        let mut body = packer.finish()?;
        body.shrink_to_fit();
        Ok(Section { anchor, heading, body })
    }

    pub fn body(&self) -> io::Result<Markup> {
        io::read_to_string(DeflateDecoder::new(&self.body[..])).map(PreEscaped)
    }
}
