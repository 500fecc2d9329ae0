//! What names a line. The outline of a text and the renumbering of stored lines both go by this.

use zx_syntax::Word;

/// Whether a command's last operand is a line. ON ERR GO TO, SAVE's LINE and DELETE name lines in forms of their own.
pub fn takes_line(command: Word) -> bool {
    matches!(command, Word::GoTo | Word::GoSub | Word::Run | Word::Restore | Word::List | Word::Llist)
}

/// Whether an operand, or the text of its VAL, is one number that another can replace.
pub fn is_literal(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '.') && text.parse::<f64>().is_ok()
}
