//! The programs and pictures that a file offers, and which of them `--program` means.

use std::path::Path;

use anyhow::{Context, Result, bail};
use zx_model::Model;

use crate::file::{self, Content, Contents, Item};
use crate::options::SourceOptions;
use crate::program::Program;
use crate::{console, names};

/// How many names a message lists.
const MAX_NAMES: usize = 10;

/// A listing, a program on a tape, or the picture on a tape that has no program.
pub struct Choice {
    /// An index into the members.
    pub item: usize,
    /// On a tape, the index of a program's first block.
    pub block: usize,
    pub name: String,
    pub is_picture: bool,
}

/// What one member offers, in the order that `--program N` counts them.
pub fn within(index: usize, item: &Item) -> Vec<Choice> {
    let choice = |block, name: &str, is_picture| {
        let name = if name.trim().is_empty() { file::stem(&item.file_name) } else { name.trim().to_owned() };
        Choice { item: index, block, name: console::printable(&name), is_picture }
    };
    let Content::Tape(tape) = &item.content else { return vec![choice(0, "", false)] };
    let model = if tape.is_zx81 { Model::Zx81 } else { Model::Spectrum };
    match tape.programs() {
        none if none.is_empty() => tape.picture().map(|_| choice(0, "", true)).into_iter().collect(),
        programs => {
            programs.iter().map(|found| choice(found.block, &names::to_text(model, found.name), false)).collect()
        }
    }
}

pub fn all(contents: &Contents) -> Result<Vec<Choice>> {
    Ok(contents.items()?.flat_map(|(index, item)| within(index, &item)).collect())
}

/// A file, and the part of it to work on.
pub struct Chosen {
    pub contents: Contents,
    /// The item's index among the members.
    pub index: usize,
    pub item: Item,
    pub model: Model,
    /// `None` for a tape that has no program or picture.
    pub choice: Option<Choice>,
    /// Whether its archive has other members that can be read.
    pub has_others: bool,
}

impl Chosen {
    pub fn open(path: &Path, options: &SourceOptions) -> Result<Chosen> {
        let contents = Contents::open(path, &options.reading)?;
        let (index, item, choice) = match &options.program {
            Some(wanted) => {
                let mut choices = all(&contents)?;
                let choice = choices.swap_remove(find(wanted, &choices, &contents, path)?);
                (choice.item, contents.item(choice.item)?, Some(choice))
            }
            None => first(&contents)?,
        };
        contents.report_problems();
        let model = item.model(options.reading.model())?;
        let has_others = (0..contents.members().len()).any(|other| other != index && contents.item(other).is_ok());
        if options.program.is_none() && has_others && choice.is_some() {
            console::note(&format!("taking {}: `zxrun info` shows the rest, and --program picks one", item.name));
        }
        Ok(Chosen { contents, index, item, model, choice, has_others })
    }

    /// The chosen program as the machine stores it.
    pub fn program(&self) -> Result<Program> {
        let choice = self.choice.as_ref().filter(|choice| !choice.is_picture);
        match choice.and_then(|choice| Program::at(&self.item, self.model, choice.block)) {
            Some(program) => Ok(program),
            None => bail!(lack_of_program(&self.item)),
        }
    }
}

/// The first program, else the first picture, else the first member that can be read.
fn first(contents: &Contents) -> Result<(usize, Item, Option<Choice>)> {
    let mut best = None;
    for (index, item) in contents.items()? {
        match within(index, &item).into_iter().next() {
            Some(choice) if !choice.is_picture => return Ok((index, item, Some(choice))),
            Some(choice) if !matches!(best, Some((_, _, Some(_)))) => best = Some((index, item, Some(choice))),
            _ => _ = best.get_or_insert((index, item, None)),
        }
    }
    best.context("nothing in the file can be read")
}

/// Fails for lack of a program if every member is so.
pub fn refuse_if_all(contents: &Contents, is_useless: impl Fn(&Item) -> bool) -> Result<()> {
    let mut items = contents.items()?.map(|(_, item)| item);
    match items.next() {
        Some(first) if is_useless(&first) && items.all(|item| is_useless(&item)) => bail!(lack_of_program(&first)),
        _ => Ok(()),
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
fn find(wanted: &str, choices: &[Choice], contents: &Contents, path: &Path) -> Result<usize> {
    let is_in_member = |choice: &Choice| {
        let item = &contents.members()[choice.item];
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
