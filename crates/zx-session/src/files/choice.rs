//! The programs and pictures that a file offers, and which of them `--program` means.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use zx_formats::Program;
use zx_model::{Computer, Family};

use super::contents::Contents;
use super::faulty::Faulty;
use super::item::Item;
use super::paths;
use super::shelf::Shelf;
use crate::config::Config;
use crate::text::printable;

/// How many names a message lists.
const MAX_NAMES: usize = 10;

/// A listing, a snapshot, a program on a tape, or the picture on a tape that has no program.
#[derive(Clone, Debug)]
pub struct Choice {
    /// An index into the members.
    pub item: usize,
    /// An index into that member's parts.
    pub part: usize,
    /// Its name on the tape, or else that of its file.
    pub name: String,
    pub is_picture: bool,
}

/// What one member offers, in the order that `--program N` counts them.
pub fn choices_in(index: usize, item: &Item) -> Vec<Choice> {
    let choice = |part, name: &str, is_picture| Choice { item: index, part, name: printable(name), is_picture };
    let program = &item.program;
    if program.board().is_some() || program.picture().is_some() {
        return vec![choice(0, &paths::stem(&item.file_name), program.is_tape())];
    }
    program.basics().map(|(part, basic)| choice(part, basic.name.trim(), false)).collect()
}

/// The same for a whole file.
pub fn choices(contents: &Contents) -> Result<Vec<Choice>> {
    Ok(contents.items()?.flat_map(|(index, item)| choices_in(index, &item)).collect())
}

/// A file, and the part of it to work on.
#[derive(Clone)]
pub struct Chosen {
    pub item: Arc<Item>,
    /// The BASIC that it is for.
    pub family: Family,
    /// The computer that the file and the options settle between them, if they do.
    pub computer: Option<Computer>,
    /// The one that the file declares.
    pub(crate) declared: Option<Computer>,
    /// The line to start from, if the file came with one.
    pub start: Option<u16>,
    /// `None` for a tape that has no program or picture.
    pub choice: Option<Choice>,
    /// Whether its archive has other members that can be read.
    pub has_others: bool,
    /// What the user should hear of the choosing.
    pub notes: Vec<String>,
    /// The folder that it is in, if many runs are to share one index of that and LOAD is to search no other.
    pub folder: Option<Arc<Shelf>>,
    pub(crate) archive: Arc<Shelf>,
    /// The item's index among the members.
    pub(crate) index: usize,
    /// Whether it was named, so that a tape is wound to it.
    pub(crate) is_picked: bool,
    pub(crate) path: PathBuf,
}

impl Chosen {
    /// The program that the config names in the file at `path`, or else the first.
    pub fn new(path: &Path, bytes: Vec<u8>, config: &Config) -> Result<Chosen> {
        Chosen::of(Contents::new(path, bytes, config)?, config)
    }

    /// The same of a file that has been opened with that config.
    pub fn of(contents: Contents, config: &Config) -> Result<Chosen> {
        let contents = Arc::new(contents);
        let (index, item, choice) = match &config.program {
            Some(wanted) => {
                let mut choices = choices(&contents)?;
                let choice = choices.swap_remove(find(wanted, &choices, &contents, &contents.path)?);
                (choice.item, contents.item(choice.item)?, Some(choice))
            }
            None => first(&contents)?,
        };
        Chosen::settle(contents, index, item, choice, config)
    }

    fn settle(
        contents: Arc<Contents>,
        index: usize,
        item: Item,
        choice: Option<Choice>,
        config: &Config,
    ) -> Result<Chosen> {
        let path = contents.path.clone();
        Faulty::check(item.project.as_ref())?;
        // A ROM settles the family where the file leaves it open. If they clash, opening the machine says so.
        let declared = item.program.computer.filter(|computer| config.machine.is_none() || computer.check().is_ok());
        let family = match config.machine {
            Some(_) => item.family(config.family())?,
            None if declared.is_some() => item.family(None)?,
            None => item.family(config.family()).or_else(|_| item.family(None))?,
        };
        if let Some(computer @ Computer { hardware, .. }) = declared {
            ensure!(
                computer.check().is_ok(),
                "{}: its #ram, #low-ram or #issue2 does not suit a {hardware}",
                item.name
            );
        }
        let usual =
            if item.tape().is_some() { Computer::for_tape(family.hardware()) } else { family.hardware().into() };
        let computer = config.declaration(declared, usual);
        let (is_picked, mut notes) = (config.program.is_some(), contents.problems());
        let has_others = (0..contents.members().len()).any(|other| other != index && contents.item(other).is_ok());
        if !is_picked && has_others && choice.is_some() {
            notes.push(format!("taking {}: `zxrun info` shows the rest, and --program picks one", item.name));
        }
        let (item, archive) = (Arc::new(item), Arc::new(Shelf::of_archive(contents)));
        Ok(Chosen {
            item,
            family,
            computer,
            declared,
            start: None,
            choice,
            has_others,
            notes,
            folder: None,
            archive,
            index,
            is_picked,
            path,
        })
    }

    /// One member of a file, with all that it holds, whether or not it has a program to start.
    pub fn member(contents: Contents, index: usize) -> Result<Chosen> {
        let item = contents.item(index)?;
        let choice = choices_in(index, &item).into_iter().next();
        Chosen::settle(contents.into(), index, item, choice, &Config::default())
    }

    /// One of the [`choices`] of an archive that is already open, with the item that it is in.
    pub fn among(archive: &Arc<Shelf>, item: &Arc<Item>, choice: &Choice) -> Result<Chosen> {
        Faulty::check(item.project.as_ref())?;
        Ok(Chosen {
            item: item.clone(),
            family: item.family(None)?,
            computer: item.program.computer,
            declared: item.program.computer,
            start: None,
            choice: Some(choice.clone()),
            has_others: false,
            notes: Vec::new(),
            folder: None,
            archive: archive.clone(),
            index: choice.item,
            is_picked: true,
            path: archive.archive_path().to_owned(),
        })
    }

    /// What the files that zxrun names for its run begin with. Projects are told apart by their folders.
    pub fn stem_for_output(chosen: Option<&Chosen>) -> String {
        paths::stem_for_output(chosen.map(|chosen| paths::named_after(&chosen.path, chosen.item.project.as_deref())))
    }

    /// Makes the options that it was chosen with count as the file's own, as those in a page are.
    pub fn keep_options(&mut self) {
        self.declared = self.computer;
    }

    /// The program that was picked, with the parts that follow it. If none was picked, it is the whole file.
    pub fn program(&self) -> Program {
        if self.is_picked { self.settled(self.own_parts()) } else { self.whole() }
    }

    /// All that the file holds, whichever program was picked.
    pub fn whole(&self) -> Program {
        self.settled(0..self.item.program.parts().len())
    }

    /// Some of the file's parts, with the computer and the start that the options give them.
    fn settled(&self, parts: Range<usize>) -> Program {
        let mut program = self.item.parts_for(parts, self.family);
        program.computer = self.computer.or(program.computer);
        if let Some(basic) = program.basic_mut() {
            basic.auto_start = self.start.or(basic.auto_start);
        }
        program
    }

    /// The part that the tape is wound to.
    pub fn first_part(&self) -> usize {
        if self.is_picked { self.own_parts().start } else { 0 }
    }

    /// The chosen program's BASIC, and the parts between that and the next.
    pub fn own_parts(&self) -> Range<usize> {
        self.item.program.parts_with(self.choice.as_ref().map_or(0, |choice| choice.part))
    }

    /// Whether LOAD will pass over damage, and so may run another program than the one that was meant.
    pub fn skips_damage(&self) -> bool {
        let is_picture = self.choice.as_ref().is_some_and(|choice| choice.is_picture);
        !is_picture && self.item.program.has_damage_before_program(self.first_part())
    }
}

/// The first program, else the first picture, else the first member that can be read.
fn first(contents: &Contents) -> Result<(usize, Item, Option<Choice>)> {
    let mut best = None;
    for (index, item) in contents.items()? {
        match choices_in(index, &item).into_iter().next() {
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
        None => format!(
            "{}: there is no BASIC program in it: `zxrun info` shows what there is, and `zxrun unpack` takes it out",
            item.name
        ),
    }
}

/// A number counts first, so that every program can be reached whatever the names.
fn find(wanted: &str, choices: &[Choice], contents: &Contents, path: &Path) -> Result<usize> {
    let is_in_member = |choice: &Choice| {
        let item = &contents.members()[choice.item];
        [&item.file_name, &paths::stem(&item.file_name)].iter().any(|name| name.eq_ignore_ascii_case(wanted))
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
    bail!("{}: --program {wanted} names no program; the file has {offer}", paths::name(path))
}
