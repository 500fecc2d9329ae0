//! What is wrong with a listing, and the ways to mend it.

use lsp_types::{
    CodeActionContext, CodeActionKind, CodeActionTriggerKind, Diagnostic, DiagnosticSeverity, NumberOrString, Position,
    Range,
};
use serde_json::{Value, json};
use zx_ide::{Document, Finding, Fix, Scheme};
use zx_listing::Span;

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
    let [start, end] = [within.start, within.end].map(|at| view.position(at).offset);
    let is_wanted = |kind: &CodeActionKind| {
        context.only.as_ref().is_none_or(|only| only.iter().any(|it| kind.as_str().starts_with(it.as_str())))
    };
    // An editor asks at every move of the cursor, and then gets only what is quick to find.
    let is_asked = context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC);
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QUICKFIX) {
        actions.extend(quick_fixes(view, view.file.span(start..end), is_asked));
    }
    if is_wanted(&RENUMBER) && is_asked {
        actions.extend(renumbering(view));
    }
    // On saving a file, an editor asks for this kind by its name.
    if is_wanted(&CodeActionKind::SOURCE_FIX_ALL) && (is_asked || context.only.is_some()) {
        actions.extend(mending_all(view));
    }
    actions
}

/// The mends come first, and then the fixes of lint.
fn quick_fixes(view: View, within: Span, is_asked: bool) -> Vec<Value> {
    let document = &view.source.document;
    let is_within = |span: Span| span.file == within.file && span.start <= within.end && within.start <= span.end;
    let is_in_row = |span: Span| is_within(document.files().row_around(span.position()));
    let action = |fix: &Fix| {
        let edit = view.workspace_edit(std::slice::from_ref(&fix.edit));
        json!({"title": fix.title, "kind": CodeActionKind::QUICKFIX, "edit": edit})
    };
    let findings = document.lint();
    let mut marked = document.refusals().map(|(span, ..)| span).chain(findings.iter().map(|finding| finding.span));
    let mut actions = Vec::new();
    if is_asked || marked.any(is_in_row) {
        actions.extend(document.mends_at(within).iter().map(action));
    }
    for finding in findings.iter().filter(|finding| is_within(finding.span)) {
        for mut action in finding.fixes.iter().map(action) {
            action["diagnostics"] = json!([of_finding(document, finding)]);
            actions.push(action);
        }
    }
    actions
}

/// The action that does what `zxrun check --fix` does.
fn mending_all(view: View) -> Option<Value> {
    let mends = &view.source.document.quick_mending().mends;
    let title = "Mend every misread or mistyped line";
    let action = || json!({"title": title, "kind": CodeActionKind::SOURCE_FIX_ALL, "edit": view.workspace_edit(mends)});
    (!mends.is_empty()).then(action)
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
