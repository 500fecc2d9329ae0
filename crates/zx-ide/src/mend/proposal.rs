//! What one round of mending has to say about one line.

use zx_listing::{Edit, Files, Span};

pub struct Proposal {
    /// The whole rows that it is about.
    pub rows: Span,
    /// The edits for each reading, the likeliest first.
    pub readings: Vec<Vec<Edit>>,
    /// Whether the first is to be made.
    pub is_certain: bool,
}

impl Proposal {
    pub fn certain(rows: Span, edits: Vec<Edit>) -> Proposal {
        Proposal { rows, readings: vec![edits], is_certain: true }
    }

    /// Its rows with the edits of a reading made. A line break in one becomes the kind that the file has.
    pub fn text(&self, files: &Files, edits: &[Edit]) -> String {
        let Span { file, start, end } = self.rows;
        let whole = &files[file].text;
        let line_break = match whole[..start].trim_end_matches(['\r', '\n']).len() {
            above if above < start => &whole[above..start],
            _ => &whole[end..],
        };
        let line_break = ["\r\n", "\r"].into_iter().find(|it| line_break.starts_with(it)).unwrap_or("\n");
        let local = |Edit { span, text }: &Edit| {
            Edit::new(file.span(span.start - start..span.end - start), text.replace('\n', line_break))
        };
        zx_listing::apply_to(file, &files[self.rows], &Vec::from_iter(edits.iter().map(local)))
    }
}
