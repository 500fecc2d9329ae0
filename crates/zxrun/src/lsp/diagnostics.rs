//! What is wrong with a listing, and the ways to mend it.

use lsp_types::{
    CodeActionContext, CodeActionKind, CodeActionTriggerKind, Diagnostic, DiagnosticSeverity, NumberOrString, Position,
    Range,
};
use serde_json::{Value, json};
use zx_ide::{Document, Finding, Scheme};

use super::open_file::{OpenFile, position, range};

const RENUMBER: CodeActionKind = CodeActionKind::new("source.renumber");

fn diagnostic(range: Range, is_error: bool, message: String) -> Diagnostic {
    let severity = Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING });
    Diagnostic { range, severity, source: Some("zxrun".into()), message, ..Diagnostic::default() }
}

fn of_finding(document: &Document, finding: &Finding) -> Diagnostic {
    let code = Some(NumberOrString::String(finding.code.into()));
    Diagnostic { code, ..diagnostic(range(document, finding.span), false, finding.message.clone()) }
}

pub fn all(file: &OpenFile) -> Vec<Diagnostic> {
    let document = match &file.document {
        Ok(document) => document,
        Err(unreadable) => {
            // With no row, it is only that nothing has been written yet.
            let start = unreadable.row.map(|row| Position::new(row.number as u32 - 1, 0));
            let row = start.map(|start| Range::new(start, Position::new(start.line + 1, 0)));
            return Vec::from_iter(row.map(|row| diagnostic(row, true, unreadable.to_string())));
        }
    };
    let refusals = document.refusals().map(|(span, is_error, text)| diagnostic(range(document, span), is_error, text));
    refusals.chain(document.lint().iter().map(|finding| of_finding(document, finding))).collect()
}

pub fn actions(file: &OpenFile, document: &Document, within: Range, context: &CodeActionContext) -> Vec<Value> {
    let [start, end] = [within.start, within.end].map(|at| position(document, at));
    let is_within = |Finding { span, .. }: &&Finding| span.position() <= end && start <= span.file.at(span.end);
    let is_wanted = |kind: &CodeActionKind| {
        context.only.as_ref().is_none_or(|only| only.iter().any(|it| kind.as_str().starts_with(it.as_str())))
    };
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QUICKFIX) {
        for finding in document.lint().iter().filter(is_within) {
            actions.extend(finding.fixes.iter().map(|fix| {
                json!({
                    "title": fix.title,
                    "kind": CodeActionKind::QUICKFIX,
                    "diagnostics": [of_finding(document, finding)],
                    "edit": file.workspace_edit(document, std::slice::from_ref(&fix.edit)),
                })
            }));
        }
    }
    // An editor asks at every move of the cursor.
    if is_wanted(&RENUMBER) && context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC) {
        actions.extend(renumbering(file, document));
    }
    actions
}

/// The action that renumbers. If it might change how the program runs, it has no edit and says why.
fn renumbering(file: &OpenFile, document: &Document) -> Option<Value> {
    let renumbered = document.renumber(&Scheme::default()).ok().filter(|it| !it.edits.is_empty())?;
    Some(match renumbered.warnings.first() {
        Some((span, reason)) => {
            let title = format!("Cannot renumber, for row {}", document.row_number(*span));
            json!({"title": title, "kind": RENUMBER, "disabled": {"reason": reason}})
        }
        None => {
            let edit = file.workspace_edit(document, &renumbered.edits);
            json!({"title": "Renumber from 10 in steps of 10", "kind": RENUMBER, "edit": edit})
        }
    })
}
