//! Faults whose cause lies elsewhere than where the machine's editor stops, so that its own reason would mislead.

use zx_syntax::Problem;

use crate::hint::{FaultSite, first_word};

/// An offset in the line's text, the reason, and a hint.
pub(crate) type Cause = (usize, String, Option<String>);

pub(crate) fn behind(site: FaultSite) -> Option<Cause> {
    escaped_quote(site)
        .or_else(|| disk_command(site))
        .or_else(|| comment(site))
        .or_else(|| else_branch(site))
        .or_else(|| false_exponent(site))
}

pub(crate) fn is_other_system(site: FaultSite) -> bool {
    disk_command(site).is_some() || else_branch(site).is_some() || site.foreign_word().is_some()
}

/// In `"100%"` the quotes pair up to the eye, but the second is part of an escape.
fn escaped_quote(FaultSite { problem, text, at, typed, .. }: FaultSite) -> Option<Cause> {
    let escape = typed.escaped_quote.filter(|&escape| problem == Problem::UnclosedString || escape < at)?;
    let (reason, hint) = match text.as_bytes()[escape] {
        b'%' => (
            "the ZX81 has no per cent sign: `%\"` is an inverse quote, which does not end the string",
            "on the ZX81, % makes the next character inverse: write PER CENT",
        ),
        _ => (
            "the ZX81 has no backslash: `\\\"` is an escape, which does not end the string",
            "the ZX81's escapes are \\{n} and block graphics such as \\:.",
        ),
    };
    text.matches('"').count().is_multiple_of(2).then(|| (escape, reason.into(), Some(hint.into())))
}

/// A disk system's own sign, straight after a command.
fn disk_command(site @ FaultSite { family, text, at, .. }: FaultSite) -> Option<Cause> {
    let (command, start) = site.last_word()?;
    let is_next = text[start..at].chars().filter(char::is_ascii_alphanumeric).count()
        == command.text(family).chars().filter(char::is_ascii_alphanumeric).count();
    let operands = &text[at..];
    let is_sign = command.is_command() && is_next && operands.starts_with(['/', '*']);
    let system = zx_syntax::disk_system(family, command, operands.as_bytes()).filter(|_| is_sign)?;
    Some((at, format!("this form of {} is for {system}, which zxrun does not emulate", command.text(family)), None))
}

/// Another language's comment, in the place of a statement or after one.
fn comment(FaultSite { problem, text, at, .. }: FaultSite) -> Option<Cause> {
    let (before, after) = text.split_at(at);
    let marks: &[&str] = match problem {
        Problem::ExpectedCommand => &["'", "//", ";", "#"],
        Problem::ExpectedEnd if before.ends_with(char::is_whitespace) => &["'"],
        _ => return None,
    };
    let mark = marks.iter().find(|&mark| after.starts_with(mark))?;
    let hint = "write REM, or give the comment a row of its own that begins with #";
    Some((at, format!("a comment in a numbered line cannot begin with `{mark}`"), Some(hint.into())))
}

/// The editor reads ELSE into the name or number before it, and stops at whatever follows.
fn else_branch(site: FaultSite) -> Option<Cause> {
    let rest = site.suspects().find(|rest| first_word(rest).eq_ignore_ascii_case("ELSE"))?;
    Some((site.text.len() - rest.len(), format!("the {} has no ELSE", site.family), Some("use a second IF".into())))
}

/// The editor takes the E of `1 END` for an exponent.
fn false_exponent(site @ FaultSite { text, at, .. }: FaultSite) -> Option<Cause> {
    let before = text[..at].strip_suffix(['e', 'E'])?;
    let start = before.len();
    let problem = Problem::ExpectedEnd;
    let is_word = before.trim_end().ends_with(|c: char| c.is_ascii_digit()) && first_word(&text[start..]).len() > 1;
    is_word.then(|| (start, problem.to_string(), FaultSite { problem, at: start, ..site }.hint()))
}
