//! The time that the 128's BASIC spends in swapping its ROMs. Its loop over statements is in the first, and calls the
//! second for every character and operand.

use zx_syntax::{Node, Parsed, Word};

/// In T-states: a call of the second ROM and the return, with a share for the longer interrupt routine.
pub const SWAP: u32 = 600;
/// The calls that every statement makes.
const STATEMENT: u32 = 5;

pub fn cost_of_swaps(parsed: &Parsed) -> u32 {
    let count = |node: &Node| match node {
        Node::Begin(word) => of_command(*word),
        Node::Read(..) => 6,
        _ => 0,
    };
    SWAP * (STATEMENT + parsed.items.iter().map(|item| count(&item.node)).sum::<u32>())
}

fn of_command(word: Word) -> u32 {
    use Word::*;
    match word {
        Rem | Read | Play | Spectrum => 0,
        Return => 1,
        Stop | Cls | Data | DefFn | Continue => 2,
        Randomize | Restore | Ink | Paper | Flash | Bright | Inverse | Over => 3,
        GoSub | Print | Lprint | Dim => 5,
        Let | Input | Plot | Draw => 6,
        Circle => 7,
        For => 12,
        _ => 4,
    }
}
