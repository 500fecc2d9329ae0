//! What a program needs, as JSON.

use serde_json::{Value, json};
use zx_machine::{Lack, Need};

pub fn to_json(need: Need) -> Value {
    let what = match need.lack {
        Lack::AddOn(_) => "add-on",
        Lack::Routine | Lack::HalfDone | Lack::RecordedCode | Lack::InputRoutine | Lack::Crash(_) => "rom-routine",
        _ => "rom-bytes",
    };
    json!({"what": what, "address": need.address, "caller": need.caller, "message": format!("the program {need}")})
}
