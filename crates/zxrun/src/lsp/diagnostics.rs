//! What is wrong with a listing, and the ways to mend it.

use lsp_types::{
    CodeActionContext, CodeActionKind, CodeActionTriggerKind, Diagnostic, DiagnosticSeverity, NumberOrString, Position,
    Range,
};
use serde_json::{Value, json};
use zx_ide::{Document, Finding, Scheme};

use super::buffers::path_of;
use super::built::{Built, File, Source};
use super::view::{View, range};

const RENUMBER: CodeActionKind = CodeActionKind::new("source.renumber");

fn diagnostic(range: Range, is_error: bool, message: String) -> Diagnostic {
    let severity = Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING });
    Diagnostic { range, severity, source: Some("zxrun".into()), message, ..Diagnostic::default() }
}

fn of_finding(document: &Document, finding: &Finding) -> Diagnostic {
    let code = Some(NumberOrString::String(finding.code.into()));
    Diagnostic { code, ..diagnostic(range(document, finding.span), false, finding.message.clone()) }
}

/// Each diagnostic, after its file.
pub fn all(built: &Built) -> Vec<(File, Diagnostic)> {
    match &built.sources {
        Ok(sources) => sources.iter().flat_map(of_source).collect(),
        Err(unreadable) => {
            let included = path_of(&built.uri).zip(unreadable.included.as_ref());
            let file =
                included.map_or_else(|| File::of_uri(&built.uri), |(main, path)| File::at(&main.with_file_name(path)));
            // With no row, it is only that nothing has been written yet.
            let start = unreadable.row.map(|row| Position::new(row.number as u32 - 1, 0));
            let row = start.map(|start| Range::new(start, Position::new(start.line + 1, 0)));
            Vec::from_iter(row.map(|row| (file, diagnostic(row, true, unreadable.to_string()))))
        }
    }
}

fn of_source(Source { document, files, .. }: &Source) -> impl Iterator<Item = (File, Diagnostic)> {
    let refusals =
        document.refusals().map(|(span, is_error, text)| (span, diagnostic(range(document, span), is_error, text)));
    let findings = document.lint().into_iter().map(|finding| (finding.span, of_finding(document, &finding)));
    refusals.chain(findings).map(|(span, diagnostic)| (files[&span.file].clone(), diagnostic))
}

pub fn actions(view: View, within: Range, context: &CodeActionContext) -> Vec<Value> {
    let document = &view.source.document;
    let [start, end] = [within.start, within.end].map(|at| view.position(at));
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
                    "edit": view.workspace_edit(std::slice::from_ref(&fix.edit)),
                })
            }));
        }
    }
    // An editor asks at every move of the cursor.
    if is_wanted(&RENUMBER) && context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC) {
        actions.extend(renumbering(view));
    }
    actions
}

/// The action that renumbers. If it might change how the program runs, it has no edit and says why.
fn renumbering(view: View) -> Option<Value> {
    let document = &view.source.document;
    let renumbered = document.renumber(&Scheme::default()).ok().filter(|it| !it.edits.is_empty())?;
    let refusal = match renumbered.warnings.first() {
        Some((span, reason)) => Some((format!("Cannot renumber, for {}", document.row_name(*span)), reason.clone())),
        None => view.try_out(&renumbered.edits, false).err().map(|reason| ("Cannot renumber".into(), reason)),
    };
    Some(match refusal {
        Some((title, reason)) => json!({"title": title, "kind": RENUMBER, "disabled": {"reason": reason}}),
        None => {
            let edit = view.workspace_edit(&renumbered.edits);
            json!({"title": "Renumber from 10 in steps of 10", "kind": RENUMBER, "edit": edit})
        }
    })
}
