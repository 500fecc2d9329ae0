//! The symbols, and the scopes in which a name finds one.
//!
//! A symbol keeps its value from one pass into the next, which is how a name is used before its definition.
//!
//! For pasmo, `.loop`, `_loop` and `@loop` are names like any other. For other assemblers the first two belong to the
//! label before them, and the third is `loop`. So each is defined in the second way, and leaves an *alias* by which
//! it is found in the first way too, as long as there is only one of it.

use std::collections::HashMap;
use std::sync::Arc;

use zx_listing::Span;

use crate::syntax::names::{Name, NameMap, Names};
use crate::syntax::token::Token;

/// There is none while it depends on a name that has yet to be defined.
pub type Value = Option<i32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Label,
    Constant,
    /// It may be given another value.
    Variable,
}

#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub value: Value,
    pub role: Role,
    pub span: Span,
    pub unit: usize,
    /// As it is written.
    pub written: Name,
    /// The label before it, if it was declared LOCAL or is local to a macro.
    pub owner: Option<Name>,
}

/// A name that the listing supplies.
#[derive(Clone, Debug)]
pub struct Given {
    pub text: String,
    pub tokens: Arc<[Token]>,
    /// Its value or its fault, once this pass has needed it.
    pub result: Option<Result<Value, String>>,
}

#[derive(Debug, Default)]
struct Pass {
    definitions: NameMap<Definition>,
    /// The symbols in the order of their definitions.
    order: Vec<Name>,
    /// There is no symbol for an alias that several have left.
    aliases: NameMap<Option<Name>>,
}

/// Where in the source the assembler is, as far as names are concerned.
#[derive(Debug, Default)]
pub struct Scope {
    /// The modules' full names, innermost last.
    pub modules: Vec<Name>,
    /// The owner of the names that begin with a dot.
    pub dot_owner: Option<Name>,
    /// The owner of the names that begin with an underscore.
    pub underscore_owner: Option<Name>,
    /// TASM's `.module` owns those names, whatever labels follow it.
    pub is_in_tasm_module: bool,
    /// Whether a DEVICE has shown that the source is for sjasmplus.
    pub is_sjasmplus: bool,
    /// The serial number of the innermost call of a macro.
    pub expansion: Option<usize>,
    /// The symbol that each name declared LOCAL stands for.
    pub locals: NameMap<Name>,
    /// How often each numbered label has been defined.
    numbered: HashMap<i32, usize>,
}

impl Scope {
    /// Numbered labels go on being counted, so that each stays a symbol of its own.
    pub fn end_unit(&mut self) {
        *self = Scope { numbered: std::mem::take(&mut self.numbered), ..Scope::default() };
    }
}

#[derive(Debug, Default)]
pub struct Symbols {
    pub names: Names,
    pub scope: Scope,
    pub given: NameMap<Given>,
    now: Pass,
    before: Pass,
}

impl Symbols {
    pub fn begin_pass(&mut self) {
        self.before = std::mem::take(&mut self.now);
        self.scope = Scope::default();
        for name in Vec::from_iter(self.given.iter().map(|(name, _)| name)) {
            if let Some(given) = self.given.slot(name) {
                given.result = None;
            }
        }
    }

    /// A symbol to which this pass and the last have not given the same value.
    pub fn unsettled(&self) -> Option<&Definition> {
        let value = |pass: &Pass, name: Name| pass.definitions.get(name).map(|definition| definition.value);
        let mut all = self.now.order.iter().chain(&self.before.order);
        self.get(*all.find(|&&name| value(&self.now, name) != value(&self.before, name))?)
    }

    pub fn get(&self, symbol: Name) -> Option<&Definition> {
        self.now.definitions.get(symbol).or_else(|| self.before.definitions.get(symbol))
    }

    /// This pass's symbols, in order.
    pub fn defined(&self) -> impl Iterator<Item = (Name, &Definition)> {
        self.now.order.iter().filter_map(|&name| Some((name, self.now.definitions.get(name)?)))
    }

    /// Whether a name has been defined above this place, or is given.
    pub fn is_defined(&mut self, name: Name) -> bool {
        let symbol = self.find(name).filter(|&symbol| self.now.definitions.get(symbol).is_some());
        symbol.is_some() || self.find_given(name).is_some()
    }

    fn first_byte(&self, name: Name) -> u8 {
        self.names.text(name).bytes().next().unwrap_or(0)
    }

    fn without_at(&mut self, name: Name) -> Name {
        match self.names.text(name).strip_prefix('@').map(String::from) {
            Some(plain) => self.names.intern(&plain),
            None => name,
        }
    }

    fn owned(&mut self, owner: Option<Name>, name: Name) -> Name {
        match owner {
            Some(owner) => self.names.join(owner, name),
            // This must differ from the plain name, which is found from everywhere.
            None => self.names.numbered(name, 0),
        }
    }

    fn existing(&self, symbol: Name) -> Option<Name> {
        self.get(symbol).map(|_| symbol)
    }

    /// The symbol that a name stands for here.
    pub fn find(&mut self, name: Name) -> Option<Name> {
        if let Some(&local) = self.scope.locals.get(name) {
            return self.existing(local);
        }
        let first = self.first_byte(name);
        if let (b'.', Some(expansion)) = (first, self.scope.expansion) {
            let symbol = self.names.numbered(name, expansion);
            if self.get(symbol).is_some() {
                return Some(symbol);
            }
        }
        let nearest = match first {
            b'.' => Some(self.owned(self.scope.dot_owner, name)),
            b'_' if self.scope.modules.is_empty() => Some(self.owned(self.scope.underscore_owner, name)),
            b'@' => None,
            _ => self.scope.modules.last().copied().map(|module| self.names.join(module, name)),
        };
        let found = nearest.and_then(|symbol| self.existing(symbol)).or_else(|| self.existing(name));
        let alias = || *self.before.aliases.get(name).or_else(|| self.now.aliases.get(name))?;
        found.or_else(alias).or_else(|| {
            let plain = self.without_at(name);
            self.existing(plain)
        })
    }

    pub fn find_given(&mut self, name: Name) -> Option<Name> {
        let plain = self.without_at(name);
        self.given.get(plain).map(|_| plain)
    }

    /// Defines a name in the present scope, and gives its symbol. It fails with the definition that is in the way.
    pub fn define(&mut self, mut definition: Definition) -> Result<Name, Definition> {
        let name = definition.written;
        let first = self.first_byte(name);
        let is_variable = definition.role == Role::Variable;
        let local = self.scope.locals.get(name).copied();
        let module = self.scope.modules.last().copied();
        let (symbol, alias) = match (first, local, self.scope.expansion) {
            (_, Some(local), _) => (local, None),
            (b'_', ..) if is_variable => (name, None),
            (b'.', _, Some(expansion)) => (self.names.numbered(name, expansion), Some(name)),
            (b'.', ..) => (self.owned(self.scope.dot_owner, name), Some(name)),
            (b'_', ..) if module.is_none() => (self.owned(self.scope.underscore_owner, name), Some(name)),
            (b'@', ..) => (name, Some(self.without_at(name))),
            _ => (module.map_or(name, |module| self.names.join(module, name)), None),
        };
        if local.is_some() || (first == b'.' && self.scope.expansion.is_some()) {
            definition.owner = self.scope.dot_owner;
        } else if definition.role == Role::Label && first != b'.' {
            let owner = Some(if first == b'@' { self.without_at(name) } else { symbol });
            self.scope.dot_owner = owner;
            if first != b'_' && !self.scope.is_in_tasm_module {
                self.scope.underscore_owner = owner;
            }
        }
        self.insert(symbol, definition)?;
        if let Some(alias) = alias {
            let slot = self.now.aliases.slot(alias);
            *slot = Some(slot.is_none_or(|other| other == Some(symbol)).then_some(symbol));
        }
        Ok(symbol)
    }

    /// Defines a symbol by its full name.
    pub fn insert(&mut self, symbol: Name, definition: Definition) -> Result<(), Definition> {
        match self.now.definitions.slot(symbol) {
            Some(old) => match (old.role, definition.role) {
                (Role::Variable, Role::Variable) => old.value = definition.value,
                // Two files may include the same constants.
                (Role::Constant, Role::Constant) if old.value == definition.value => {}
                _ => return Err(*old),
            },
            empty => {
                *empty = Some(definition);
                self.now.order.push(symbol);
            }
        }
        Ok(())
    }

    /// The symbol of the last label with a number, or of the next.
    pub fn numbered(&mut self, number: i32, is_next: bool) -> Name {
        let count = self.scope.numbered.get(&number).copied().unwrap_or(0);
        let name = self.names.intern(&number.to_string());
        self.names.numbered(name, count + usize::from(is_next))
    }

    pub fn define_numbered(&mut self, number: i32, value: Value, span: Span, unit: usize) {
        let symbol = self.numbered(number, true);
        *self.scope.numbered.entry(number).or_default() += 1;
        *self.now.definitions.slot(symbol) =
            Some(Definition { value, role: Role::Label, span, unit, written: symbol, owner: None });
        self.now.order.push(symbol);
    }

    /// The name by which a user knows a symbol. A numbered label has none.
    pub fn shown(&self, symbol: Name, definition: &Definition) -> Option<String> {
        let text = self.names.text(symbol);
        let written = self.names.text(definition.written);
        let is_unique = self.now.aliases.get(definition.written) == Some(&Some(symbol));
        Some(match definition.owner {
            _ if text.starts_with(|c: char| c.is_ascii_digit()) => return None,
            Some(owner) => format!("{}.{}", self.names.text(owner), text.trim_start_matches('.')),
            None if written.starts_with('_') && is_unique => written.into(),
            None => text.strip_prefix('@').unwrap_or(text).into(),
        })
    }
}
