//! The words beside the screen: title, state, messages and keys.

use zx_session::{key_help, printable, wrapped};

const MOST_MESSAGES: usize = 3;

#[derive(PartialEq)]
pub struct Panel {
    /// The most needed first, since the end is lost when room is short.
    paragraphs: Vec<String>,
}

impl Panel {
    pub fn new(title: &str, state: Option<&str>, is_turbo: bool, is_at_prompt: bool, messages: &[String]) -> Panel {
        let state = state.unwrap_or(if is_turbo { "running, turbo" } else { "running" });
        let mut paragraphs = vec![title];
        paragraphs.extend(state.lines());
        paragraphs.extend(messages[messages.len().saturating_sub(MOST_MESSAGES)..].iter().map(String::as_str));
        paragraphs.push("");
        let keys = key_help::terminal(is_at_prompt);
        paragraphs.extend(keys.iter().map(String::as_str));
        Panel { paragraphs: paragraphs.into_iter().map(printable).collect() }
    }

    pub fn lines(&self, width: usize, height: usize) -> Vec<String> {
        self.paragraphs.iter().flat_map(|paragraph| wrapped(paragraph, width)).take(height).map(String::from).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_wrapped_cut_and_harmless() {
        let panel = Panel::new("ééééééé\x1b[2J", Some("0 OK, line 10"), false, true, &["saved a".into()]);
        assert_eq!(panel.lines(6, 5), ["éééééé", "é\u{fffd}[2J", "0 OK,", "line", "10"]);
    }
}
