//! The loop over a unit's statements.

use super::frames::FrameKind;
use super::state::Assembler;
use crate::assembly::Unit;
use crate::expression::unexpected;
use crate::limits::MAX_EXPANSION;
use crate::log::{Outcome, Problem, Unknown, error};
use crate::symbols::Role;
use crate::syntax::head::Head;
use crate::syntax::keyword::{Directive, Operator};
use crate::syntax::token::{Kind, Token, weight};

impl Assembler<'_> {
    pub fn assemble_unit(&mut self, unit: &Unit) {
        self.output.begin_unit(unit.origin);
        self.span = unit.text;
        self.open_file(unit.text, false);
        while self.halt.is_none() && !self.frames.is_empty() {
            self.step();
            if self.is_overworked() {
                self.refuse_expansion();
            }
        }
        if self.halt.is_none() {
            self.report_open_blocks();
        }
        self.close_blocks(0);
        self.conditions.clear();
        self.symbols.scope.end_unit();
    }

    fn refuse_expansion(&mut self) {
        let span = self.frames.iter().find(|frame| frame.is_block()).map_or(self.span, |frame| frame.span);
        let problem = error(span, "this expands too far, and may never end");
        self.log.call = None;
        self.halt(problem.hint(format!("macros, repeats and defines add at most {MAX_EXPANSION} tokens to a source")));
    }

    fn report_open_blocks(&mut self) {
        if let Some(condition) = self.conditions.last() {
            self.log.report(error(condition.span, "this IF has no ENDIF"));
            if !condition.is_active {
                self.gap = Some(0);
            }
        }
        if let Some(open) = self.open_struct.take() {
            self.log.report(error(open.name.span, "this STRUCT has no ENDS"));
        }
    }

    fn step(&mut self) {
        let Some(frame) = self.frames.last_mut() else { return };
        if frame.next == frame.body.end {
            return self.end_round();
        }
        let source = frame.source.clone();
        let line = &source.lines[frame.next];
        let written = &source.tokens[line.tokens.clone()];
        frame.next += 1;
        let has_defines = !self.defines.is_empty() && !matches!(frame.kind, FrameKind::Define);
        let has_parameters = frame.first_binding < self.bindings.len() || frame.is_block();
        let is_plain = matches!(frame.kind, FrameKind::File { is_repeated: false, .. });
        let reports = self.log.work;
        if is_plain {
            self.plain_work += weight(written);
        } else {
            self.added_work += weight(written);
        }
        let skipped = self.is_skipping().then(|| self.head(written, line.is_indented));
        let result = match skipped {
            Some(head) if !self.may_resume(&head) => return self.skip(&head),
            _ if has_parameters || has_defines => self.expand(written, line.is_indented, has_defines),
            _ => self.statement(written, written, line.is_indented),
        };
        if let Err(problem) = result {
            self.log.report(problem);
        }
        // A long source with a fault in every row is no runaway expansion.
        if is_plain {
            self.log.work = reports;
        }
    }

    fn expand(&mut self, written: &[Token], is_indented: bool, has_defines: bool) -> Outcome {
        self.span = self.place(written);
        let mut tokens = self.substitute(written)?;
        if has_defines && !tokens.is_empty() && !self.shuns_defines(&tokens, is_indented) {
            tokens = self.expand_defines(&tokens)?;
            if tokens.iter().any(|token| token.kind == Kind::Separator) {
                self.open_define(tokens, is_indented);
                return Ok(());
            }
        }

        if tokens.is_empty() || self.is_overworked() { Ok(()) } else { self.statement(&tokens, written, is_indented) }
    }

    /// `tokens` are what the `written` ones have become.
    fn statement(&mut self, tokens: &[Token], written: &[Token], is_indented: bool) -> Outcome {
        // sjasmplus writes `count+1: ld b,0` for a label of the instruction's operand.
        if let [label, plus, Token { kind: Kind::Number(offset), .. }, rest @ ..] = tokens
            && plus.kind == Kind::Operator(Operator::Plus)
            && !is_indented
            && self.head(tokens, is_indented).label.is_some()
        {
            let rest = &rest[usize::from(rest.first().is_some_and(|colon| colon.kind == Kind::Colon))..];
            self.define(*label, Some(self.output.here().wrapping_add(*offset)), Role::Constant);
            return if rest.is_empty() { Ok(()) } else { self.plain_statement(rest, written, true) };
        }
        self.plain_statement(tokens, written, is_indented)
    }

    fn plain_statement(&mut self, tokens: &[Token], written: &[Token], is_indented: bool) -> Outcome {
        let head = self.head(tokens, is_indented);
        let operation = head.rest.first().and_then(|first| written.iter().position(|token| token.span == first.span));
        self.span = self.place(&written[operation.unwrap_or(0)..]);
        if self.open_struct.is_some() {
            return self.field(&head);
        }
        let word = head.label.filter(|_| is_indented && !head.has_colon).and_then(|label| label.name());
        let Some(word) = word else { return self.operate(&head) };
        // sjasmplus writes `.4 rrca` for four of an instruction, where pasmo sees a label.
        let count = self.symbols.names.text(word).strip_prefix('.').and_then(|digits| digits.parse::<u16>().ok());
        let unlabelled = Head { label: None, ..head };
        let is_instruction = head.rest.first().is_some_and(|word| word.keyword(&self.symbols.names).mnemonic.is_some());
        match count.filter(|_| is_instruction || matches!(head.directive, Some(Directive::Bytes | Directive::Words))) {
            Some(count) if self.symbols.scope.is_sjasmplus => self.repeat(count, &unlabelled),
            None if !head.rest.is_empty() => self.operate(&head),
            _ => {
                let symbol = self.define_label(head.label);
                self.lone_words.extend(symbol.map(|symbol| (tokens[0].span, symbol)));
                self.operate(&unlabelled)
            }
        }
    }

    fn repeat(&mut self, count: u16, head: &Head) -> Outcome {
        for _ in 0..count {
            self.added_work += weight(head.rest);
            if self.is_overworked() {
                break;
            }
            self.operate(head)?;
        }
        Ok(())
    }

    pub fn operate(&mut self, head: &Head) -> Outcome {
        if let Some(directive) = head.directive {
            return self.directive(directive, head);
        }
        let label = self.define_label(head.label);
        let [operation, operands @ ..] = head.rest else { return Ok(()) };
        let Some(name) = operation.name() else {
            return Err(match head.label {
                Some(label) if !head.has_colon => self.unknown_operation(&label),
                _ => unexpected(operation, "an instruction or a directive should be here"),
            });
        };
        if let Some(called) = self.macros.get(name).cloned() {
            self.call(&called, operands);
            return Ok(());
        }
        if let Some(layout) = self.structs.get(name).cloned() {
            return self.instance(&layout, label, operands);
        }
        let keyword = operation.keyword(&self.symbols.names);
        match (keyword.mnemonic, head.label) {
            (Some(mnemonic), _) => self.instruction(mnemonic, operands),
            (None, Some(label)) if keyword.register.is_some() && !head.has_colon => Err(self.unknown_operation(&label)),
            (None, _) => Err(self.unknown_operation(operation)),
        }
    }

    fn unknown_operation(&self, word: &Token) -> Box<Problem> {
        let Some(name) = word.name() else { return unexpected(word, "an instruction should be here") };
        let text = self.symbols.names.text(name);
        error(word.span, format!("`{text}` is not an instruction, a directive or a macro"))
            .about(Unknown::Operation(name))
    }
}
