//! The comment in which a .wav declares its computer: an ICMT chunk, in a LIST chunk of the kind INFO.

use zx_model::Computer;

/// The name and the body of each chunk.
fn chunks(mut rest: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let (name, length) = rest.split_off(..8)?.split_at(4);
        let body = rest.split_off(..u32::from_le_bytes(length.try_into().ok()?) as usize)?;
        rest = rest.get(body.len() % 2..).unwrap_or_default();
        Some((name, body))
    })
}

fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

/// `list` is the body of a LIST chunk.
pub fn read(list: &[u8]) -> Option<Computer> {
    chunks(list.strip_prefix(b"INFO")?).find_map(|(_, text)| Computer::from_note(text))
}

/// It goes after the sound, which so stays where the simplest players look for it.
pub fn append(file: &mut Vec<u8>, computer: Computer) {
    let comment = chunk(b"ICMT", format!("{}\0", computer.to_note()).as_bytes());
    file.extend(chunk(b"LIST", &[b"INFO", &comment[..]].concat()));
    let length = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&length.to_le_bytes());
}
