//! The bytes that a pass has given, and the address of the next.

use zx_listing::Span;

use crate::assembly::{Section, Segment, Statement};
use crate::limits::MAX_OUTPUT;
use crate::log::{Outcome, Problem, error};

const MEMORY: usize = 0x10000;
const SHOWN_BYTES: usize = 16;

#[derive(Default)]
pub struct Output {
    /// The last is being written.
    pub sections: Vec<Section>,
    pub statements: Vec<Statement>,
    /// Where the next byte is stored. It is past the end of memory after an error.
    address: usize,
    /// Under PHASE, what is added to that to give the address at which the code runs.
    phase: Option<u16>,
    is_in_segment: bool,
    size: usize,
}

impl Output {
    pub fn begin_unit(&mut self, origin: u16) {
        self.sections.push(Section::default());
        self.address = origin.into();
        self.phase = None;
        self.is_in_segment = false;
    }

    pub fn unit(&self) -> usize {
        self.sections.len() - 1
    }

    pub fn section(&mut self) -> &mut Section {
        self.sections.last_mut().expect("a statement is in a unit")
    }

    /// The value of `$`. After the last byte of memory it is 65536, so that a length still comes out right.
    pub fn here(&self) -> i32 {
        match self.phase {
            Some(phase) => phase.wrapping_add(self.address as u16).into(),
            None => self.address as i32,
        }
    }

    /// Under PHASE, an ORG changes only the address at which the code runs, as in sjasmplus.
    pub fn org(&mut self, address: u16) {
        if self.phase.is_some() {
            return self.set_phase(Some(address));
        }
        self.address = address.into();
        self.is_in_segment = false;
        let section = self.section();
        section.is_fixed |= section.segments.is_empty();
    }

    pub fn set_phase(&mut self, address: Option<u16>) {
        self.phase = address.map(|address| address.wrapping_sub(self.address as u16));
    }

    pub fn record(&mut self, bytes: &[u8], t_states: Option<(u8, u8)>, span: Span, call: Option<Span>) {
        if !bytes.is_empty() {
            let length = bytes.len();
            let bytes = bytes[..length.min(SHOWN_BYTES)].to_vec();
            let address = self.here() as u16;
            self.statements.push(Statement { span, call, unit: self.unit(), address, bytes, length, t_states });
        }
    }

    /// Of the statements that pass the end of memory, only the first fails.
    pub fn store(&mut self, bytes: &[u8], span: Span) -> Outcome {
        let start = self.address;
        self.address += bytes.len();
        self.size += bytes.len();
        if bytes.is_empty() || start > MEMORY {
            return Ok(());
        }
        if self.address > MEMORY {
            let problem = error(span, "the code passes address 65535, which is the end of memory");
            return Err(problem.hint(format!("this statement begins at {start}, and ends at {}", self.address - 1)));
        }
        let is_in_segment = std::mem::replace(&mut self.is_in_segment, true);
        let segments = &mut self.section().segments;
        match segments.last_mut() {
            Some(segment) if is_in_segment => segment.bytes.extend(bytes),
            _ => segments.push(Segment { address: start as u16, bytes: bytes.into(), span }),
        }
        Ok(())
    }

    pub fn is_past_memory(&self) -> bool {
        self.address > MEMORY
    }

    pub fn excess(&self, span: Span) -> Option<Box<Problem>> {
        (self.size > MAX_OUTPUT).then(|| error(span, format!("a source gives at most {} MiB", MAX_OUTPUT >> 20)))
    }
}
