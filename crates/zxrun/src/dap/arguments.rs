//! A request's arguments, each checked for its type.

use anyhow::{Context, Result};
use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a Value);

impl<'a> Arguments<'a> {
    fn get<T>(self, name: &str, kind: &str, read: impl Fn(&'a Value) -> Option<T>) -> Result<Option<T>> {
        let given = self.0.get(name).filter(|value| !value.is_null());
        given.map(|value| read(value).with_context(|| format!("`{name}` must be {kind}"))).transpose()
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>> {
        self.get(name, "true or false", Value::as_bool)
    }

    pub fn text(self, name: &str) -> Result<Option<&'a str>> {
        self.get(name, "a string", Value::as_str)
    }

    pub fn number(self, name: &str) -> Result<Option<usize>> {
        self.get(name, "a whole number from 0 up", |value| Some(u32::try_from(value.as_u64()?).ok()? as usize))
    }

    pub fn list(self, name: &str) -> Result<&'a [Value]> {
        Ok(self.get(name, "an array", Value::as_array)?.map_or(&[], Vec::as_slice))
    }

    pub fn needed_text(self, name: &str) -> Result<&'a str> {
        self.text(name)?.with_context(|| format!("`{name}` is missing"))
    }

    pub fn needed_number(self, name: &str) -> Result<usize> {
        self.number(name)?.with_context(|| format!("`{name}` is missing"))
    }

    /// The part of `items` that two arguments ask for. A count of 0 means all.
    pub fn page<T>(self, start: &str, count: &str, items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
        let count = self.number(count)?.filter(|&count| count > 0).unwrap_or(usize::MAX);
        Ok(items.into_iter().skip(self.number(start)?.unwrap_or(0)).take(count).collect())
    }
}
