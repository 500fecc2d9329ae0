//! What is wrong with a listing, and the ways to mend it.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Diagnostic, DiagnosticSeverity, NumberOrString,
    Position, Range, WorkspaceEdit,
};
use zx_ide::{Document, Edit, Finding, Scheme};

use super::open_file::{OpenFile, offset, range, text_edits};

fn diagnostic(range: Range, is_error: bool, message: String) -> Diagnostic {
    let severity = Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING });
    Diagnostic { range, severity, source: Some("zxrun".into()), message, ..Diagnostic::default() }
}

fn of_finding(document: &Document, finding: &Finding) -> Diagnostic {
    let code = Some(NumberOrString::String(finding.code.into()));
    Diagnostic { code, ..diagnostic(range(document, &finding.span), false, finding.message.clone()) }
}

pub fn all(file: &OpenFile) -> Vec<Diagnostic> {
    let document = match &file.document {
        Ok(document) => document,
        Err(unreadable) => {
            // With no line, it is only that nothing has been written yet.
            let start = unreadable.line().map(|row| Position::new(row as u32 - 1, 0));
            let row = start.map(|start| Range::new(start, Position::new(start.line + 1, 0)));
            return Vec::from_iter(row.map(|row| diagnostic(row, true, unreadable.to_string())));
        }
    };
    let refusals = document.refusals().map(|(span, is_error, text)| diagnostic(range(document, &span), is_error, text));
    refusals.chain(document.lint().iter().map(|finding| of_finding(document, finding))).collect()
}

pub fn workspace_edit(file: &OpenFile, document: &Document, edits: &[Edit]) -> WorkspaceEdit {
    WorkspaceEdit::new([(file.uri.clone(), text_edits(document, edits))].into())
}

pub fn actions(file: &OpenFile, document: &Document, params: &CodeActionParams) -> Vec<CodeActionOrCommand> {
    let [start, end] = [params.range.start, params.range.end].map(|position| offset(document, position));
    let action = |title: String, kind: CodeActionKind, edits: &[Edit]| CodeAction {
        title,
        kind: Some(kind),
        edit: Some(workspace_edit(file, document, edits)),
        ..CodeAction::default()
    };
    let mut actions = Vec::new();
    for finding in document.lint().iter().filter(|finding| finding.span.start <= end && start <= finding.span.end) {
        actions.extend(finding.fixes.iter().map(|fix| CodeAction {
            diagnostics: Some(vec![of_finding(document, finding)]),
            ..action(fix.title.clone(), CodeActionKind::QUICKFIX, std::slice::from_ref(&fix.edit))
        }));
    }
    let only = params.context.only.as_ref();
    let is_wanted =
        |kind: &CodeActionKind| only.is_none_or(|only| only.iter().any(|it| kind.as_str().starts_with(it.as_str())));
    // An editor asks at every move of the cursor.
    let is_automatic = params.context.trigger_kind == Some(lsp_types::CodeActionTriggerKind::AUTOMATIC);
    let kind = CodeActionKind::new("source.renumber");
    let renumbered = (is_wanted(&kind) && !is_automatic).then(|| document.renumber(&Scheme::default()).ok()).flatten();
    if let Some(renumbered) = renumbered.filter(|renumbered| !renumbered.edits.is_empty()) {
        let risk = if renumbered.computed.is_empty() { "" } else { ", though computed jumps may break" };
        actions.push(action(format!("Renumber from 10 in steps of 10{risk}"), kind, &renumbered.edits));
    }
    actions
        .into_iter()
        .filter(|action| action.kind.iter().all(is_wanted))
        .map(CodeActionOrCommand::CodeAction)
        .collect()
}
