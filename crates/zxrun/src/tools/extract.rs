//! The part of `zxrun convert` that takes one block out of a program, or its screen.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use zx_formats::{Content, Part, Program, Role, SCREEN_SIZE};
use zx_listing::is_assembler;
use zx_project::pictures::screen;
use zx_session::files::{self, Chosen};
use zx_session::{Config, observe};

use super::chosen::report_faults;
use super::{snapshot, writing};
use crate::captures::screenshot;
use crate::opening;
use crate::options::ConvertOptions;

/// Some bytes of a program, and the address that it gives them.
struct Extract<'a> {
    bytes: &'a [u8],
    address: Option<u16>,
    is_screen: bool,
}

pub fn is_asked_for(path: &Path) -> bool {
    files::has_extension(path, &["bin", "png", "scr"]) || is_assembler(&path.to_string_lossy())
}

pub fn run(options: &ConvertOptions) -> Result<u8> {
    let path = &options.output;
    let config = options.source.config();
    let chosen = opening::choose(&options.input, &config)?;
    let program = if options.block.is_some() { chosen.whole() } else { chosen.program() };
    let name = &chosen.item.name;
    let extracts = match options.block {
        Some(number) => {
            vec![extract(&program, &program.parts()[part_with(&chosen, number)?]).context("it holds no bytes")?]
        }
        None => program
            .parts()
            .iter()
            .filter(|part| part.basic().is_none())
            .filter_map(|it| extract(&program, it))
            .collect(),
    };
    let bytes = if files::has_extension(path, &["png", "scr"]) {
        match extracts.iter().filter(|it| it.is_screen || options.block.is_some()).find_map(|it| it.bytes.first_chunk())
        {
            Some(screen) if files::has_extension(path, &["png"]) => screen::to_png(screen)?,
            Some(screen) => screen.to_vec(),
            None if options.block.is_some() => {
                bail!("{name}: that block has fewer bytes than a screen's {SCREEN_SIZE}")
            }
            None => shown_screen(&chosen, &config, path)?,
        }
    } else {
        let Extract { bytes, address, .. } = only_code(&extracts).with_context(|| name.clone())?;
        match files::has_extension(path, &["bin"]) {
            true => bytes.to_vec(),
            false => zx_project::disassemble(&program, &observe(&chosen, &config, &|| false), bytes, *address).into(),
        }
    };
    let status = report_faults(&chosen);
    writing::write(path, &bytes).map(|()| status)
}

/// The index of the part that has a block, by the number that `zxrun info` gives that.
pub fn part_with(chosen: &Chosen, number: usize) -> Result<usize> {
    let program = &chosen.item.program;
    let mut owners = program.parts().iter().enumerate().flat_map(|(index, part)| part.blocks().map(move |_| index));
    let count = program.blocks().count();
    let lack = || format!("{}: there is no block {number}: it has {count}, which `zxrun info` shows", chosen.item.name);
    number.checked_sub(1).and_then(|index| owners.nth(index)).with_context(lack)
}

fn extract<'a>(program: &Program, part: &'a Part) -> Option<Extract<'a>> {
    let last = part.blocks().last();
    let (bytes, address) = match &part.content {
        Content::Placed(placed) if program.family.is_zx81() && placed.role == Role::Screen => return None,
        Content::Placed(placed) => (&placed.bytes[..], Some(placed.address)),
        Content::Code(header) | Content::Screen(header) => (part.data()?, Some(header.parameter1)),
        _ if program.family.is_zx81() => (last?.bytes, Some(zx_formats::image::ORIGIN as u16)),
        _ => (last?.data(), None),
    };
    let is_screen = matches!(part.content, Content::Screen(_)) || bytes.len() == SCREEN_SIZE;
    Some(Extract { bytes, address, is_screen })
}

/// The one block that is no screen, or else the one block.
fn only_code<'a, 'b>(extracts: &'a [Extract<'b>]) -> Result<&'a Extract<'b>> {
    let code = Vec::from_iter(extracts.iter().filter(|extract| !extract.is_screen || extracts.len() == 1));
    ensure!(
        !extracts.is_empty(),
        "it has no block of code: `zxrun unpack` takes out code that is in a program or a snapshot"
    );
    let [only] = code[..] else {
        bail!("it has {} blocks of bytes: pick one with --block, as `zxrun info` numbers them", extracts.len())
    };
    Ok(only)
}

/// A snapshot and a ZX81's program hold the screen that the machine shows.
fn shown_screen(chosen: &Chosen, config: &Config, path: &Path) -> Result<Vec<u8>> {
    let has_screen = chosen.family.is_zx81() || chosen.item.program.state().is_some();
    ensure!(has_screen, "{}: it holds no screen: a run with --screenshot takes a picture of one", chosen.item.name);
    screenshot::encode(path, &snapshot::at_start(chosen, config)?)
}
