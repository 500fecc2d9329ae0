//! Writes the pages, with the index last.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::addresses::{self, CATALOGUE, INDEX, PLAYER, SCRIPT, SEARCH, STYLE};
use super::entry::{Entry, Gallery};
use super::{pages, seal, search, versions};
use crate::{interrupt, output, web};

/// Returns false if Ctrl-C came first, and then the index is as it was.
pub fn write(gallery: &Gallery, folder: &Path) -> Result<bool> {
    let script = web::bundle::file(SCRIPT)?;
    let groups = versions::groups(&gallery.entries);
    let mut leaders = vec![None; gallery.entries.len()];
    for group in groups.iter().filter(|group| group.len() > 1) {
        for &index in group {
            leaders[index] = Some(&gallery.entries[group[0]]);
        }
    }
    let groups = Vec::from_iter(groups.iter().map(|it| Vec::from_iter(it.iter().map(|&at| &gallery.entries[at]))));
    write_programs(&gallery.title, &groups, folder)?;
    if interrupt::requested() {
        return Ok(false);
    }

    let write = |name: &str, bytes: &[u8]| output::write(&folder.join(name), bytes).map(output::tell);
    write(STYLE, pages::STYLE_SHEET.as_bytes())?;
    write(SCRIPT, script.as_bytes())?;
    write(PLAYER, web::page::html(&gallery.title, "")?.as_bytes())?;
    write(CATALOGUE, &catalogue(gallery, &leaders)?)?;
    let texts = search::script(&Vec::from_iter(groups.iter().flatten().map(|entry| &entry.texts)))?;
    write(SEARCH, &texts)?;
    // A browser must not pair this index with the texts that it has kept from an earlier one.
    let search = format!("{SEARCH}?{}", addresses::content_name(&texts));
    write(INDEX, pages::index::html(gallery, &groups, &search).as_bytes())?;
    Ok(true)
}

fn write_programs(title: &str, groups: &[Vec<&Entry>], folder: &Path) -> Result<()> {
    let places = groups.par_iter().flat_map(|group| (0..group.len()).into_par_iter().map(move |own| (group, own)));
    places.filter(|_| !interrupt::requested()).try_for_each(|(group, own)| {
        seal::write(&folder.join(addresses::page(&group[own].id)), &pages::program::html(title, group, own)?)
    })
}

/// Each entry becomes JSON only as it is written, which spares a second copy of every listing.
fn catalogue(gallery: &Gallery, leaders: &[Option<&Entry>]) -> Result<Vec<u8>> {
    struct Program<'a>(&'a Entry, Option<&'a Entry>);

    impl Serialize for Program<'_> {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.0.to_json(self.1).serialize(serializer)
        }
    }

    #[derive(Serialize)]
    struct Catalogue<'a> {
        title: &'a str,
        seconds: u64,
        programs: Vec<Program<'a>>,
        skipped: Value,
    }

    let mut text = serde_json::to_vec_pretty(&Catalogue {
        title: &gallery.title,
        seconds: gallery.seconds,
        programs: gallery.entries.iter().zip(leaders).map(|(entry, &leader)| Program(entry, leader)).collect(),
        skipped: gallery.skipped.iter().map(|other| json!({"file": other.file, "reason": other.reason})).collect(),
    })?;
    text.push(b'\n');
    Ok(text)
}
