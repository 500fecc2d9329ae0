//! What the editors' protocols share: a `Content-Length` header, a blank line and that many bytes of JSON.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, ensure};

const MAX_HEADER: u64 = 4096;

pub fn framed(json: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{json}", json.len())
}

/// Reads one message, or returns `None` at the end of the input.
pub fn read(input: &mut impl BufRead, limit: u64) -> Result<Option<Vec<u8>>> {
    if input.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let (mut header, mut length) = (input.take(MAX_HEADER), None);
    loop {
        let mut line = Vec::new();
        header.read_until(b'\n', &mut line)?;
        ensure!(line.ends_with(b"\n"), "a message's header is cut short, or is longer than {MAX_HEADER} bytes");
        let line = String::from_utf8_lossy(&line);
        if line.trim().is_empty() {
            break;
        }
        let (name, value) = line.split_once(':').context("a message must begin with a Content-Length header")?;
        if name.trim().eq_ignore_ascii_case("Content-Length") {
            length = Some(value.trim().parse::<u64>().context("Content-Length is not a number of bytes")?);
        }
    }
    let length = length.context("a message has no Content-Length header")?;
    ensure!(length <= limit, "a message of {length} bytes is over the limit of {limit}");
    let mut bytes = vec![0; length as usize];
    input.read_exact(&mut bytes).context("a message is shorter than its Content-Length")?;
    Ok(Some(bytes))
}
