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
    Next(Stepping),
    StepIn(Stepping),
    StepOut,
    StepBack(Stepping),
    ReverseContinue,
    Pause,
    Terminate,
    StackTrace(StackTrace),
    Source(SourceRequest),
    Scopes(InFrame),
    Variables(Variables),
    SetVariable(SetVariable),
    Evaluate(Evaluate),
    ExceptionInfo,
    Disassemble(Disassemble),
    ReadMemory(ReadMemory),
    WriteMemory(WriteMemory),
    SetInstructionBreakpoints(Points<InstructionBreakpoint>),
    SetFunctionBreakpoints(Points<FunctionBreakpoint>),
    SetDataBreakpoints(Points<DataBreakpoint>),
    DataBreakpointInfo(DataBreakpointInfo),
}

impl Command {
    pub fn parse(name: &str, arguments: &Value) -> Result<Command> {
        use Command::*;
        Ok(match name {
            "configurationDone" => ConfigurationDone,
            "setBreakpoints" => SetBreakpoints(typed(arguments)?),
            "continue" => Continue,
            "next" => Next(typed(arguments)?),
            "stepIn" => StepIn(typed(arguments)?),
            "stepOut" => StepOut,
            "stepBack" => StepBack(typed(arguments)?),
            "reverseContinue" => ReverseContinue,
            "pause" => Pause,
            "terminate" => Terminate,
            "stackTrace" => StackTrace(typed(arguments)?),
            "source" => Source(typed(arguments)?),
            "scopes" => Scopes(typed(arguments)?),
            "variables" => Variables(typed(arguments)?),
            "setVariable" => SetVariable(typed(arguments)?),
            "evaluate" => Evaluate(typed(arguments)?),
            "exceptionInfo" => ExceptionInfo,
            "disassemble" => Disassemble(typed(arguments)?),
            "readMemory" => ReadMemory(typed(arguments)?),
            "writeMemory" => WriteMemory(typed(arguments)?),
            "setInstructionBreakpoints" => SetInstructionBreakpoints(typed(arguments)?),
            "setFunctionBreakpoints" => SetFunctionBreakpoints(typed(arguments)?),
            "setDataBreakpoints" => SetDataBreakpoints(typed(arguments)?),
            "dataBreakpointInfo" => DataBreakpointInfo(typed(arguments)?),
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

/// A breakpoint's condition, unless it is blank.
pub fn condition(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.trim().is_empty())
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
    pub symbols: Option<Vec<String>>,
    pub pokes: Option<Vec<String>>,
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
#[serde(rename_all = "camelCase")]
pub struct Evaluate {
    pub expression: String,
    pub context: Option<String>,
    pub frame_id: Option<usize>,
}

#[derive(Deserialize)]
pub struct Stepping {
    pub granularity: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InFrame {
    pub frame_id: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Disassemble {
    pub memory_reference: String,
    pub offset: Option<i64>,
    pub instruction_offset: Option<i64>,
    pub instruction_count: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReadMemory {
    pub memory_reference: String,
    pub offset: Option<i64>,
    pub count: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WriteMemory {
    pub memory_reference: String,
    pub offset: Option<i64>,
    pub data: String,
}

#[derive(Deserialize)]
pub struct Points<T> {
    pub breakpoints: Vec<T>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InstructionBreakpoint {
    pub instruction_reference: String,
    pub offset: Option<i64>,
    pub condition: Option<String>,
}

#[derive(Deserialize)]
pub struct FunctionBreakpoint {
    pub name: String,
    pub condition: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DataBreakpoint {
    pub data_id: String,
    pub access_type: Option<String>,
    pub condition: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DataBreakpointInfo {
    pub name: String,
    pub variables_reference: Option<usize>,
    pub frame_id: Option<usize>,
    pub bytes: Option<usize>,
    pub as_address: Option<bool>,
}
