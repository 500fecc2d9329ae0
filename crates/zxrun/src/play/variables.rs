//! The program's variables, as `--json` gives them.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use zx_float::Number;
use zx_listing::Variable;
use zx_machine::Machine;
use zx_model::Family;

const NUMBER_SIZE: usize = 5;

/// An array is written straight from its bytes, since its lists may be 255 deep for each element.
#[derive(Clone, Copy)]
pub struct Content<'a> {
    family: Family,
    is_text: bool,
    /// The lengths of the lists that it is nested in, the outermost first.
    sizes: &'a [usize],
    bytes: &'a [u8],
}

/// There are none if the system variables no longer describe BASIC's memory.
pub fn read(machine: &Machine) -> Vec<Variable> {
    if machine.has_basic() { zx_debug::variables(machine) } else { Vec::new() }
}

/// Of variables that have the same name, BASIC finds the first.
pub fn by_name(family: Family, variables: &[Variable]) -> BTreeMap<String, Content<'_>> {
    let contents = variables.iter().rev().filter_map(|it| Some((it.name.to_lowercase(), Content::of(family, it)?)));
    let mut named = BTreeMap::new();
    named.extend(contents);
    named
}

impl Content<'_> {
    /// An array whose dimensions do not match its length has none.
    fn of(family: Family, variable: &Variable) -> Option<Content<'_>> {
        let is_text = variable.name.contains('$');
        let bytes = variable.content();
        let unit = if is_text { 1 } else { NUMBER_SIZE };
        let length = variable.sizes.iter().try_fold(unit, |length, &size| length.checked_mul(size));
        let is_sound = !variable.sizes.is_empty() && !bytes.is_empty() && length == Some(bytes.len());
        let sizes = &variable.sizes[..variable.sizes.len().saturating_sub(is_text.into())];
        (is_sound || !variable.name.ends_with("()")).then_some(Content { family, is_text, sizes, bytes })
    }
}

impl Serialize for Content<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if let Some((count, sizes)) = self.sizes.split_first() {
            let items = self.bytes.chunks(self.bytes.len() / count);
            return out.collect_seq(items.map(|bytes| Content { sizes, bytes, ..*self }));
        }
        match self
            .bytes
            .try_into()
            .ok()
            .filter(|_| !self.is_text)
            .map(|bytes| Number::from_bytes(bytes).to_f64(self.family))
        {
            Some(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => out.serialize_i64(whole as i64),
            Some(number) => out.serialize_f64(number),
            None => out.serialize_str(&zx_listing::write_text(self.family, self.bytes)),
        }
    }
}
