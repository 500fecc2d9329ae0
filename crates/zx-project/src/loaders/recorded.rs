//! A program on tape.

use zx_formats::Program;

pub struct Recorded {
    pub tape: Program,
    /// What it cannot hold, each as words that can follow "leaves out".
    pub losses: Vec<String>,
}
