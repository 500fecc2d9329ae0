//! What an editor may ask, with the arguments that zxrun reads. A null counts as left out.

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The requests that need a launched program.
pub enum Command {
    ConfigurationDone,
    SetBreakpoints(SetBreakpoints),
    Continue,
    Next,
    StepIn,
    StepOut,
    StepBack,
    ReverseContinue,
    Pause,
    Terminate,
    StackTrace(StackTrace),
    Source(SourceRequest),
    Scopes,
    Variables(Variables),
    SetVariable(SetVariable),
    Evaluate(Evaluate),
    ExceptionInfo,
}

impl Command {
    pub fn parse(name: &str, arguments: &Value) -> Result<Command> {
        use Command::*;
        Ok(match name {
            "configurationDone" => ConfigurationDone,
            "setBreakpoints" => SetBreakpoints(typed(arguments)?),
            "continue" => Continue,
            "next" => Next,
            "stepIn" => StepIn,
            "stepOut" => StepOut,
            "stepBack" => StepBack,
            "reverseContinue" => ReverseContinue,
            "pause" => Pause,
            "terminate" => Terminate,
            "stackTrace" => StackTrace(typed(arguments)?),
            "source" => Source(typed(arguments)?),
            "scopes" => Scopes,
            "variables" => Variables(typed(arguments)?),
            "setVariable" => SetVariable(typed(arguments)?),
            "evaluate" => Evaluate(typed(arguments)?),
            "exceptionInfo" => ExceptionInfo,
            _ => bail!("`{name}` is not supported"),
        })
    }
}

pub fn typed<T: DeserializeOwned>(arguments: &Value) -> Result<T> {
    let none = Value::Object(Default::default());
    let arguments = if arguments.is_object() { arguments } else { &none };
    serde_path_to_error::deserialize(arguments).map_err(|error| match error.path().iter().next() {
        Some(_) => anyhow!("`{}`: {}", error.path(), error.inner()),
        None => anyhow!("{}", error.inner()),
    })
}

/// The part of `items` that a request asks for. A count of 0 means all.
pub fn page<T>(start: Option<usize>, count: Option<usize>, items: Vec<T>) -> Vec<T> {
    items.into_iter().skip(start.unwrap_or(0)).take(count.filter(|&count| count > 0).unwrap_or(usize::MAX)).collect()
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Initialize {
    pub lines_start_at1: Option<bool>,
    pub columns_start_at1: Option<bool>,
    pub path_format: Option<String>,
    pub supports_invalidated_event: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    pub program: String,
    pub no_debug: Option<bool>,
    pub stop_on_entry: Option<bool>,
    pub machine: Option<String>,
    pub rom: Option<String>,
    pub seed: Option<u16>,
    pub headless: Option<bool>,
    pub keys: Option<String>,
    pub inputs: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceArgument {
    pub path: Option<String>,
    pub source_reference: Option<usize>,
}

#[derive(Deserialize)]
pub struct SetBreakpoints {
    pub source: Option<SourceArgument>,
    pub breakpoints: Option<Vec<SourceBreakpoint>>,
}

#[derive(Deserialize)]
pub struct SourceBreakpoint {
    pub line: u32,
    pub condition: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StackTrace {
    pub start_frame: Option<usize>,
    pub levels: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceRequest {
    pub source: Option<SourceArgument>,
    pub source_reference: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Variables {
    pub variables_reference: usize,
    pub filter: Option<String>,
    pub start: Option<usize>,
    pub count: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SetVariable {
    pub variables_reference: usize,
    pub name: String,
    pub value: String,
}

#[derive(Deserialize)]
pub struct Evaluate {
    pub expression: String,
    pub context: Option<String>,
}
