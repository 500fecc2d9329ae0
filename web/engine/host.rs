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

/// A worker cannot be interrupted, so a long job is given up once this is true.
#[cfg(feature = "playground")]
pub fn deadline(seconds: u64) -> impl Fn() -> bool {
    let end = now() + Duration::from_secs(seconds);
    move || now() > end
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Words an error as the command would, but for its advice.
pub fn complaint(error: anyhow::Error) -> JsError {
    JsError::new(&crate::advice::reworded(&format!("{error:#}")))
}
