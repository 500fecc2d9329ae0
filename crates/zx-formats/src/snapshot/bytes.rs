//! Reading a file's fields, and saying where it is damaged.

use crate::problem::Problem;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub rest: &'a [u8],
    pub offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8]) -> Reader<'a> {
        Reader { rest: file, offset: 0 }
    }

    pub fn part(&mut self, length: usize, what: &str) -> Result<Reader<'a>, Problem> {
        let (offset, present) = (self.offset, self.rest.len());
        let cut = || Problem::at(offset, format!("{what} is cut short after {present} of its {length} bytes"));
        let rest = self.rest.split_off(..length).ok_or_else(cut)?;
        self.offset += length;
        Ok(Reader { rest, offset })
    }

    pub fn take<const N: usize>(&mut self, what: &str) -> Result<&'a [u8; N], Problem> {
        self.part(N, what).map(|part| &part.rest.as_chunks().0[0])
    }
}

pub fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

pub fn set_word(bytes: &mut [u8], at: usize, value: u16) {
    bytes[at..][..2].copy_from_slice(&value.to_le_bytes());
}
