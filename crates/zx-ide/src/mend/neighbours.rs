//! The numbers that a line could have, if the lines are to be in order.

use zx_listing::ProofLine;

use super::keywords;

pub const LAST_LINE: u32 = 9999;

/// The numbers of the nearest lines on each side of a line, among those that begin as a line should.
#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    above: Option<u32>,
    below: Option<u32>,
}

impl Neighbours {
    pub fn of_each(lines: &[ProofLine]) -> Vec<Neighbours> {
        let mut all = vec![Neighbours::default(); lines.len()];
        for index in 1..lines.len() {
            all[index].above = trusted_number(&lines[index - 1]).or(all[index - 1].above);
        }
        for index in (1..lines.len()).rev() {
            all[index - 1].below = trusted_number(&lines[index]).or(all[index].below);
        }
        all
    }

    /// Those of a row that is above all the lines.
    pub fn of_title(lines: &[ProofLine]) -> Neighbours {
        Neighbours { above: None, below: lines.iter().find_map(trusted_number) }
    }

    /// Those of a row that is between a line and the next.
    pub fn after(self, number: u32) -> Neighbours {
        Neighbours { above: Some(number), ..self }
    }

    pub fn allow(self, number: u32) -> bool {
        self.above < Some(number) && number < self.below.unwrap_or(LAST_LINE + 1)
    }
}

pub fn trusted_number(line: &ProofLine) -> Option<u32> {
    line.number.filter(|_| keywords::begins_with_command(line.body.trim_start()))
}
