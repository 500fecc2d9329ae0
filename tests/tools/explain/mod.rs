//! `zxrun explain`.

mod command;
mod descriptions;

use serde_json::Value;

/// Some fields of each entry of a list, as a list of lists.
fn columns(entries: &Value, fields: &[&str]) -> Value {
    let row = |entry: &Value| Value::from_iter(fields.iter().map(|&field| entry[field].clone()));
    entries.as_array().unwrap().iter().map(row).collect()
}

/// The first entry of a list that has this value in a field.
#[track_caller]
fn entry<'a>(entries: &'a Value, field: &str, value: impl Into<Value>) -> &'a Value {
    let value = value.into();
    let found = entries.as_array().unwrap().iter().find(|entry| entry[field] == value);
    found.unwrap_or_else(|| panic!("no {field} is {value}: {entries}"))
}
