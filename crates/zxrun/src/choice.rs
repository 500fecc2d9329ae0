//! The programs and pictures that a file offers, and which of them `--program` means.

use std::path::Path;

use anyhow::{Result, bail};
use zx_model::Model;

use crate::file::{self, Content, Item};
use crate::options::SourceOptions;
use crate::program::Program;
use crate::{console, names};

/// How many names a message lists.
const MAX_NAMES: usize = 10;

/// A listing, a program on a tape, or the picture on a tape that has no program.
pub struct Choice {
    /// An index into the items.
    pub item: usize,
    /// On a tape, the index of a program's first block.
    pub block: usize,
    pub name: String,
    pub is_picture: bool,
}

/// In the order that `--program N` counts them.
pub fn all(items: &[Item]) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let choice = |block, name: &str, is_picture| {
            let name = if name.trim().is_empty() { file::stem(&item.file_name) } else { name.trim().to_owned() };
            Choice { item: index, block, name: console::printable(&name), is_picture }
        };
        match &item.content {
            Content::Listing(_) => choices.push(choice(0, "", false)),
            Content::Tape(tape) => match tape.programs() {
                none if none.is_empty() => choices.extend(tape.picture().map(|_| choice(0, "", true))),
                programs => {
                    let model = if tape.is_zx81 { Model::Zx81 } else { Model::Spectrum };
                    choices.extend(
                        programs.iter().map(|found| choice(found.block, &names::to_text(model, found.name), false)),
                    );
                }
            },
        }
    }
    choices
}

/// A file, and the part of it to work on.
pub struct Chosen {
    pub item: Item,
    /// The other members of its archive.
    pub others: Vec<Item>,
    pub model: Model,
    /// `None` for a tape that has no program or picture.
    pub choice: Option<Choice>,
    /// How many programs and pictures the whole file has.
    pub count: usize,
}

impl Chosen {
    pub fn open(path: &Path, options: &SourceOptions) -> Result<Chosen> {
        let mut items = file::open(path, &options.reading)?;
        let mut choices = all(&items);
        let count = choices.len();
        let index = match &options.program {
            Some(wanted) => Some(find(wanted, &choices, &items, path)?),
            None => choices.iter().position(|choice| !choice.is_picture).or((count > 0).then_some(0)),
        };
        let choice = index.map(|index| choices.swap_remove(index));
        let item = items.remove(choice.as_ref().map_or(0, |choice| choice.item));
        let model = item.model(options.reading.model())?;
        if options.program.is_none() && !items.is_empty() && choice.is_some() {
            console::note(&format!("taking {}: `zxrun info` shows the rest, and --program picks one", item.name));
        }
        Ok(Chosen { item, others: items, model, choice, count })
    }

    /// The chosen program as the machine stores it.
    pub fn program(&self) -> Result<Program> {
        let choice = self.choice.as_ref().filter(|choice| !choice.is_picture);
        let program = choice.and_then(|choice| {
            let programs = Program::all_in(&self.item, self.model);
            programs.into_iter().find(|program| program.block == choice.block)
        });
        match program {
            Some(program) => Ok(program),
            None => bail!(lack_of_program(&self.item)),
        }
    }
}

/// One line on a tape that has no program.
pub fn lack_of_program(item: &Item) -> String {
    match item.problems().first() {
        Some(problem) => format!("{}: no program can be read: {problem}", item.name),
        None => format!("{}: there is no BASIC program in it: `zxrun info` shows what there is", item.name),
    }
}

/// A number counts first, so that every program can be reached whatever the names.
fn find(wanted: &str, choices: &[Choice], items: &[Item], path: &Path) -> Result<usize> {
    let is_in_member = |choice: &Choice| {
        let item = &items[choice.item];
        [&item.file_name, &file::stem(&item.file_name)].iter().any(|name| name.eq_ignore_ascii_case(wanted))
            || item.name.ends_with(&format!("/{wanted}"))
    };
    let found = (wanted.parse::<usize>().ok())
        .and_then(|number| number.checked_sub(1).filter(|&index| index < choices.len()))
        .or_else(|| choices.iter().position(|choice| choice.name == wanted.trim()))
        .or_else(|| choices.iter().position(|choice| choice.name.eq_ignore_ascii_case(wanted.trim())))
        .or_else(|| choices.iter().position(is_in_member));
    if let Some(index) = found {
        return Ok(index);
    }
    let names = (1..).zip(choices).take(MAX_NAMES).map(|(number, choice)| format!("{number} \"{}\"", choice.name));
    let offer = match choices.len() {
        0 => "none".to_owned(),
        count => names.collect::<Vec<_>>().join(", ") + if count > MAX_NAMES { " and more" } else { "" },
    };
    bail!("{}: --program {wanted} names no program; the file has {offer}", file::name(path))
}
