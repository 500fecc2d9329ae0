//! What the adapter sends, under the protocol's own names.

use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Message<'a> {
    Response {
        request_seq: u64,
        command: &'a str,
        success: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
        body: Body,
    },
    Event(Event),
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum Body {
    Empty {},
    Error { error: Failure },
    Capabilities(Capabilities),
    Threads { threads: [Thread; 1] },
    Breakpoints { breakpoints: Vec<Breakpoint> },
    StackTrace { stack_frames: Vec<StackFrame>, total_frames: usize },
    Source { content: String },
    Scopes { scopes: Vec<Scope> },
    Variables { variables: Vec<Variable> },
    SetVariable { value: String },
    Evaluate(Evaluation),
    Disassembly { instructions: Vec<Instruction> },
    Memory { address: String, data: String, unreadable_bytes: u64 },
    Written { bytes_written: usize },
    DataBreakpointInfo { data_id: Option<String>, description: String, access_types: &'static [&'static str] },
    ExceptionInfo { exception_id: String, description: String, break_mode: &'static str },
}

impl Body {
    /// The result of an `evaluate`, with nothing to expand.
    pub fn result(result: String) -> Body {
        Body::Evaluate(Evaluation { result, ..Evaluation::default() })
    }

    pub fn error(text: String) -> Body {
        // Braces in `format` are placeholders, so the text goes in a variable.
        Body::Error { error: Failure { id: 1, format: "{_text}", variables: FailureText { text } } }
    }
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Instruction {
    pub address: String,
    pub instruction_bytes: String,
    pub instruction: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbol: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presentation_hint: Option<&'static str>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    pub result: String,
    pub variables_reference: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub indexed_variables: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_reference: Option<String>,
}

#[derive(Serialize)]
pub struct Failure {
    id: u8,
    format: &'static str,
    variables: FailureText,
}

#[derive(Serialize)]
struct FailureText {
    #[serde(rename = "_text")]
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Capabilities {
    supports_configuration_done_request: bool,
    supports_conditional_breakpoints: bool,
    supports_evaluate_for_hovers: bool,
    supports_exception_info_request: bool,
    supports_set_variable: bool,
    supports_step_back: bool,
    supports_terminate_request: bool,
    supports_data_breakpoint_bytes: bool,
    supports_data_breakpoints: bool,
    supports_disassemble_request: bool,
    supports_function_breakpoints: bool,
    supports_instruction_breakpoints: bool,
    supports_read_memory_request: bool,
    supports_stepping_granularity: bool,
    supports_write_memory_request: bool,
}

pub const CAPABILITIES: Capabilities = Capabilities {
    supports_configuration_done_request: true,
    supports_conditional_breakpoints: true,
    supports_evaluate_for_hovers: true,
    supports_exception_info_request: true,
    supports_set_variable: true,
    supports_step_back: true,
    supports_terminate_request: true,
    supports_data_breakpoint_bytes: true,
    supports_data_breakpoints: true,
    supports_disassemble_request: true,
    supports_function_breakpoints: true,
    supports_instruction_breakpoints: true,
    supports_read_memory_request: true,
    supports_stepping_granularity: true,
    supports_write_memory_request: true,
};

#[derive(Serialize)]
pub struct Thread {
    pub id: u8,
    pub name: &'static str,
}

pub const THREAD: Thread = Thread { id: 1, name: "BASIC" };

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Breakpoint {
    Set {
        verified: bool,
        id: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<usize>,
    },
    Refused {
        verified: bool,
        message: String,
    },
}

impl Breakpoint {
    pub fn refused(reason: impl ToString) -> Breakpoint {
        Breakpoint::Refused { verified: false, message: reason.to_string() }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StackFrame {
    pub id: usize,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    pub line: usize,
    pub column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instruction_pointer_reference: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum Source {
    File { name: String, path: String },
    Listing { name: String, source_reference: usize },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scope {
    pub name: &'static str,
    pub variables_reference: usize,
    pub expensive: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Variable {
    pub name: String,
    pub value: String,
    pub variables_reference: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluate_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub indexed_variables: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_reference: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presentation_hint: Option<PresentationHint>,
}

#[derive(Serialize)]
pub struct PresentationHint {
    pub attributes: &'static [&'static str],
}

#[derive(Serialize)]
#[serde(tag = "event", content = "body", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Initialized {},
    Output { category: &'static str, output: String },
    Stopped(Stopped),
    Continued { thread_id: u8, all_threads_continued: bool },
    Invalidated { areas: &'static [&'static str] },
    Exited { exit_code: u8 },
    Terminated {},
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stopped {
    #[serde(flatten)]
    pub cause: Cause,
    pub thread_id: u8,
    pub all_threads_stopped: bool,
}

#[derive(Serialize)]
#[serde(tag = "reason", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Cause {
    Entry,
    Step,
    Pause,
    /// The program waits for an answer or a key.
    #[serde(rename = "pause")]
    Waiting {
        description: String,
    },
    Breakpoint {
        hit_breakpoint_ids: [u32; 1],
    },
    #[serde(rename = "instruction breakpoint")]
    InstructionBreakpoint {
        hit_breakpoint_ids: [u32; 1],
    },
    #[serde(rename = "function breakpoint")]
    FunctionBreakpoint {
        hit_breakpoint_ids: [u32; 1],
    },
    #[serde(rename = "data breakpoint")]
    DataBreakpoint {
        hit_breakpoint_ids: [u32; 1],
        description: String,
    },
    Exception {
        description: String,
        text: String,
    },
}
