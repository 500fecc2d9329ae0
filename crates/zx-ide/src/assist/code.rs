//! What a row of assembler comes to: its address, its bytes, its time and its operands.

use zx_asm::{Assembly, Statement};
use zx_listing::{FilePosition, Files, Span};

/// A macro or a repeat may give more statements than a hover has room for.
const MOST_STATEMENTS: usize = 8;

/// A line for each statement that the row gives, and their sum if there are several.
pub fn describe_row(assemblies: &[Assembly], row: Span) -> Option<String> {
    let is_from_row = |it: &&Statement| it.call.iter().chain([&it.span]).any(|span| row.contains(span.position()));
    let mut by_assembly = assemblies.iter().map(|it| Vec::from_iter(it.statements.iter().filter(is_from_row)));
    let statements = by_assembly.find(|statements| !statements.is_empty())?;
    let mut lines = Vec::from_iter(statements.iter().take(MOST_STATEMENTS).map(|statement| describe(statement)));
    if statements.len() > 1 {
        let length: usize = statements.iter().map(|statement| statement.length).sum();
        let times = statements.iter().filter_map(|statement| statement.t_states);
        let (least, most) =
            times.fold((0, 0), |sum, (a, b)| (sum.0 + u64::from(a.min(b)), sum.1 + u64::from(a.max(b))));
        let time = match most {
            0 => String::new(),
            _ if least == most => format!(", {most} T-states"),
            _ => format!(", {least} to {most} T-states"),
        };
        lines.push(format!("In all: {} statements, {length} bytes{time}", statements.len()));
    }
    Some(lines.join("\n"))
}

fn describe(Statement { address, bytes, length, t_states, .. }: &Statement) -> String {
    let hex = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ");
    let more = if bytes.len() < *length { " ..." } else { "" };
    let cost = match *t_states {
        Some((short, long)) if short == long => format!("{long} T-states"),
        Some((short, long)) => format!("{long} T-states, or {short} if it goes straight on"),
        None => format!("{length} byte{}", if *length == 1 { "" } else { "s" }),
    };
    format!("${address:04X} ({address})  {hex}{more}  {cost}")
}

/// The register or the name at a place in assembler. With its brackets, a register is the memory that it points at.
pub fn operand_at(files: &Files, at: FilePosition) -> Option<Span> {
    let row = files.row_around(at);
    let (before, after) = files[row].split_at_checked(at.offset.checked_sub(row.start)?)?;
    let is_in_name = |it: char| it.is_ascii_alphanumeric() || "_.'".contains(it);
    let mut start = before.trim_end_matches(is_in_name).len();
    let mut end = files[row].len() - after.trim_start_matches(is_in_name).len();
    let name = files[row][start..end].to_ascii_lowercase();
    if before[..start].ends_with('(') && ["bc", "de", "hl", "sp", "ix", "iy"].contains(&name.as_str()) {
        end += files[row][end..].find(')')? + 1;
        start -= 1;
    }
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit()) && !before[..start].ends_with(['$', '#']);
    (is_name && !before.contains(';')).then(|| at.file.span(row.start + start..row.start + end))
}
