//! INCLUDE and INCBIN.

use std::rc::Rc;

use zx_listing::{FileId, Span};

use super::frames::{Frame, FrameKind};
use super::state::Assembler;
use crate::log::{Outcome, error, shortened};
use crate::syntax::lexer::lex;
use crate::syntax::literal;
use crate::syntax::token::{Kind, Token, split};

/// The work of finding a file, in tokens.
const SEARCH: usize = 50;

impl Assembler<'_> {
    pub fn open_file(&mut self, text: Span, is_repeated: bool) {
        let read = || Rc::new(lex(&self.includes.files()[text], text, &mut self.symbols.names));
        let source = self.cache.sources.entry((text.file, text.range())).or_insert_with(read).clone();
        let body = 0..source.lines.len();
        self.push_frame(source, body, FrameKind::File { file: text.file, is_repeated });
    }

    /// A file's name, its place, and the tokens after it. It has no escapes, and with no quotes it ends at a blank.
    fn file_name<'t>(&mut self, operands: &'t [Token]) -> Outcome<(String, Span, &'t [Token])> {
        let first = operands.first().ok_or_else(|| error(self.span, "a file's name is missing after this"))?;
        if let Kind::Text(text) = first.kind {
            return Ok((literal::inside(self.symbols.names.text(text)).into(), first.span, &operands[1..]));
        }
        let rest = &self.includes.files()[first.span.file].text[first.span.start..];
        let name = rest.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).next().unwrap_or_default();
        let span = Span { end: first.span.start + name.len(), ..first.span };
        let name = name.trim_matches(['<', '>']).to_owned();
        self.added_work += name.len() / 8;
        // The lexer took any backslash in the name for the end of a statement.
        if let Some(frame) = self.frames.last_mut() {
            let is_in_name = |token: &Token| span.contains(token.span.position());
            while frame.next < frame.body.end
                && is_in_name(&frame.source.tokens[frame.source.lines[frame.next].tokens.start])
            {
                frame.next += 1;
            }
        }
        let length = operands.iter().take_while(|token| span.contains(token.span.position())).count();
        Ok((name, span, &operands[length..]))
    }

    /// The file of the unit that is being assembled.
    fn top_file(&self) -> FileId {
        self.frames.first().map_or(self.span, |frame| frame.span).file
    }

    pub fn include(&mut self, operands: &[Token]) -> Outcome {
        let (name, span, rest) = self.file_name(operands)?;
        if !rest.is_empty() {
            return Err(error(self.place(rest), "nothing should follow the file's name"));
        }
        self.added_work += SEARCH + self.frames.len() / 8;
        let top = self.top_file();
        let file = find(span.file, top, |from| self.includes.source(from, &name)).map_err(|reason| {
            self.gap = Some(0);
            error(span, reason)
        })?;
        // A file may come round once more, since an IFNDEF may then pass over it.
        let is_this_file = |frame: &&Frame| matches!(frame.kind, FrameKind::File { file: open, .. } if open == file);
        if self.frames.iter().filter(is_this_file).count() > 1 {
            self.log.problems.clear();
            self.halt(error(span, format!("\"{}\" includes itself, by this row", shortened(&name))));
            return Ok(());
        }
        let is_repeated = !self.included.insert(file);
        self.open_file(self.includes.files().whole(file), is_repeated);
        Ok(())
    }

    /// The name may be followed by an offset and a length. A negative one counts from the file's end.
    pub fn incbin(&mut self, operands: &[Token]) -> Outcome {
        let (name, span, rest) = self.file_name(operands)?;
        self.added_work += SEARCH;
        let top = self.top_file();
        let content = self.cache.binaries.entry((span.file, name));
        let content =
            content.or_insert_with_key(|(from, name)| find(*from, top, |from| self.includes.bytes(from, name))).clone();
        let content = content.map_err(|reason| error(span, reason))?;
        let mut bytes = &content[..];
        for (index, operand) in split(rest).enumerate() {
            match (index, operand) {
                (0..3, []) => continue,
                (1 | 2, _) => {}
                _ => return Err(error(self.place(operand), "only an offset and a length may follow the file's name")),
            }
            let Some(value) = self.value(operand)? else { return Ok(()) };
            let at = usize::try_from(value).ok().or_else(|| bytes.len().checked_sub(value.unsigned_abs() as usize));
            let (before, after) = at.and_then(|at| bytes.split_at_checked(at)).ok_or_else(|| {
                error(self.place(operand), format!("this reaches outside the file, which has {} bytes", content.len()))
            })?;
            bytes = if index == 1 { after } else { before };
        }
        self.emit(bytes, None)
    }
}

/// A name is looked for beside the file that has it. Failing that, it is looked for beside the `top` one, as in pasmo.
fn find<T>(from: FileId, top: FileId, mut read: impl FnMut(FileId) -> Result<T, String>) -> Result<T, String> {
    read(from).or_else(|reason| if from == top { Err(reason) } else { read(top).or(Err(reason)) })
}
