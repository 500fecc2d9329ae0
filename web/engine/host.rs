//! What the worker lends, and how it is answered.

use std::time::Duration;

use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Words an error as the command would.
pub fn complaint(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}
