//! The answer to each request about a listing.

use lsp_server::ErrorCode;
use lsp_types::*;
use serde_json::{Value, json};
use zx_ide::{Completion, Document, Topic};
use zx_listing::{FileId, FilePosition, Span};

use super::diagnostics;
use super::view::{View, range, text_edits};

/// One for each [`zx_ide::Colour`], in its order.
const TOKEN_TYPES: [&str; 5] = ["keyword", "number", "string", "comment", "label"];

pub type Refusal = (ErrorCode, String);

pub fn unknown(method: &str) -> Refusal {
    (ErrorCode::MethodNotFound, format!("zxrun has no {method}"))
}

pub fn capabilities() -> Value {
    json!({
        "textDocumentSync": TextDocumentSyncKind::FULL,
        "hoverProvider": true,
        "completionProvider": {"triggerCharacters": ["@", "#"]},
        "signatureHelpProvider": {"triggerCharacters": [" ", ",", "("]},
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
        "semanticTokensProvider": {"full": true, "legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": []}},
        "codeActionProvider": {"codeActionKinds": ["quickfix", "source.renumber", "source.fixAll"]},
    })
}

fn parse<T: serde::de::DeserializeOwned>(params: &Value) -> Result<T, Refusal> {
    T::deserialize(params).map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// Each parameter is read alone, since the types for a whole request would parse its URI.
pub fn answer(view: Option<View>, is_basic: bool, method: &str, params: &Value) -> Result<Value, Refusal> {
    let name = method.strip_prefix("textDocument/").unwrap_or(method);
    let Some(view) = view else {
        let commands = zx_ide::fallback_completions(None).into_iter().map(|it| item(it, None));
        return Ok(if name == "completion" && is_basic { json!(commands.collect::<Vec<_>>()) } else { Value::Null });
    };
    let document = &view.source.document;
    let at = || parse(&params["position"]).map(|at| view.position(at));
    let location = |span: Span| view.location(span);
    Ok(match name {
        "hover" => json!(document.hover(at()?).map(|(span, text)| Hover {
            contents: HoverContents::Markup(markdown(text)),
            range: Some(range(document, span)),
        })),
        "completion" => {
            let (span, offers) = document.completions(at()?);
            json!(offers.into_iter().map(|offer| item(offer, Some(range(document, span)))).collect::<Vec<_>>())
        }
        "signatureHelp" => json!(signature(document, at()?)),
        "definition" => json!(view.file_named_at(at()?).or(document.definition(at()?).map(location))),
        "references" => {
            let wants_all = parse::<ReferenceContext>(&params["context"])?.include_declaration;
            let definition = document.definition(at()?);
            let all = document.references(at()?).into_iter().map(|it| it.0);
            json!(all.filter(|span| wants_all || definition != Some(*span)).map(location).collect::<Vec<_>>())
        }
        "prepareRename" => json!(document.name_at(at()?).map(|span| range(document, span))),
        "rename" => {
            let edits = document.rename(at()?, &parse::<String>(&params["newName"])?);
            let edits = edits.and_then(|edits| view.try_out(&edits, true).map(|()| edits));
            view.workspace_edit(&edits.map_err(|cause| (ErrorCode::RequestFailed, cause))?)
        }
        "documentSymbol" => {
            let symbol = |it: zx_ide::Definition| {
                let kind = if it.topic == Topic::Variable { SymbolKind::VARIABLE } else { SymbolKind::FUNCTION };
                json!({"name": it.name, "kind": kind, "location": location(it.span)})
            };
            document.definitions().into_iter().filter(|it| it.span.file == view.file).map(symbol).collect()
        }
        "semanticTokens/full" => json!(SemanticTokens { result_id: None, data: semantic_tokens(document, view.file) }),
        "formatting" => text_edits(document, view.file, &document.format()),
        "codeAction" => {
            json!(diagnostics::actions(view, parse(&params["range"])?, &parse(&params["context"])?))
        }
        "zxrun/variableAt" => {
            let found = document.expression_at(at()?);
            json!(found.map(|(span, expression)| json!({"range": range(document, span), "expression": expression})))
        }
        "zxrun/mainFile" => json!(view.built.uri),
        _ => return Err(unknown(method)),
    })
}

/// The protocol places each token relative to the one before.
fn semantic_tokens(document: &Document, file: FileId) -> Vec<SemanticToken> {
    let mut last = Position::default();
    let tokens = document.colours().into_iter().filter(|(span, _)| span.file == file).map(|(span, colour)| {
        let Range { start, end } = range(document, span);
        let before = std::mem::replace(&mut last, start);
        SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - if start.line == before.line { before.character } else { 0 },
            length: end.character - start.character,
            token_type: colour as u32,
            token_modifiers_bitset: 0,
        }
    });
    tokens.collect()
}

fn item(offer: Completion, range: Option<Range>) -> CompletionItem {
    CompletionItem {
        label: offer.label,
        kind: Some(match offer.topic {
            Topic::Keyword => CompletionItemKind::KEYWORD,
            Topic::Variable => CompletionItemKind::VARIABLE,
            Topic::Function => CompletionItemKind::FUNCTION,
            Topic::Label | Topic::Subroutine | Topic::Address => CompletionItemKind::CONSTANT,
        }),
        documentation: (!offer.meaning.is_empty()).then(|| Documentation::MarkupContent(markdown(offer.meaning))),
        text_edit: range.map(|range| TextEdit::new(range, offer.text).into()),
        ..CompletionItem::default()
    }
}

fn signature(document: &Document, at: FilePosition) -> Option<SignatureHelp> {
    let found = document.signature(at)?;
    let parameter = |span: &std::ops::Range<usize>| ParameterInformation {
        label: ParameterLabel::LabelOffsets([span.start as u32, span.end as u32]),
        documentation: None,
    };
    let signature = SignatureInformation {
        parameters: Some(found.operands.iter().map(parameter).collect()),
        label: found.form,
        documentation: Some(Documentation::MarkupContent(markdown(found.meaning))),
        active_parameter: None,
    };
    Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter: Some(found.active as u32),
    })
}
