//! The files of a project that is being unpacked.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use zx_formats::{Header, Program, names::file_stem};
use zx_model::Family;

use super::names::names;
use super::observation::Observation;
use crate::arrays::{self, Array, Wanted};
use crate::pictures::cells;
use crate::pictures::screen::{self, Bytes};
use crate::project::MAIN_FILE;

pub struct Writer<'a> {
    pub family: Family,
    pub observation: &'a Observation,
    /// The addresses that the program is seen to call.
    pub entries: Vec<u16>,
    pub names: HashMap<u16, &'static str>,
    /// Whether code in lines and variables gets a file of its own.
    pub frees_code: bool,
    pub files: BTreeMap<String, Vec<u8>>,
    /// How many files have had each name.
    counts: HashMap<String, usize>,
}

impl<'a> Writer<'a> {
    pub fn new(program: &Program, observation: &'a Observation, frees_code: bool) -> Writer<'a> {
        let family = program.family;
        Writer {
            family,
            observation,
            entries: program
                .basics()
                .flat_map(|(_, basic)| zx_listing::called_addresses(family, &basic.lines))
                .collect(),
            names: names(observation.family),
            frees_code,
            files: BTreeMap::new(),
            counts: HashMap::from([(MAIN_FILE.into(), 1)]),
        }
    }

    /// Adds a file under a plain name that no other has, and returns that.
    pub fn add(&mut self, name: &str, extension: &str, bytes: impl Into<Vec<u8>>) -> String {
        let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem = file_stem(&Vec::from_iter(words).join("-")).to_ascii_lowercase();
        let count = self.counts.entry(format!("{stem}.{extension}")).or_default();
        *count += 1;
        // A plain name has no point of its own, so this cannot be another's.
        let path = if *count == 1 { format!("{stem}.{extension}") } else { format!("{stem}.{count}.{extension}") };
        self.files.insert(path.clone(), bytes.into());
        path
    }

    pub fn add_screen(&mut self, name: &str, bytes: &Bytes) -> Result<String> {
        let (png, hidden) = screen::to_files(bytes)?;
        let path = self.add(name, "png", png);
        self.files.extend(hidden.map(|hidden| (screen::hidden_path(&path), hidden)));
        Ok(path)
    }

    pub fn add_cells(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        Ok(self.add(name, "png", cells::to_png(bytes)?))
    }

    /// The path of an array's CSV and its declaration, if that gives the same dimensions and elements back.
    pub fn add_array(&mut self, name: &str, header: &Header, body: &[u8]) -> Option<(String, String)> {
        let array = Array::of_block(self.family, header, Some(body)).ok()?;
        let csv = arrays::to_csv(&array, !self.family.is_zx81()).ok()?;
        let mut wanted = Wanted::parse("", Some(&array.declaration())).ok()?;
        wanted.keeps_forms = true;
        let is_exact = arrays::import(&csv, &wanted, self.family).is_ok_and(|again| again.body == body);
        is_exact.then(|| (self.add(name, "csv", csv), array.declaration()))
    }
}
