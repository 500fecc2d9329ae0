//! One page that plays a program.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use zx_formats::Program;
use zx_session::files::{self, Chosen};
use zx_session::{Config, printable};

use super::{bundle, portable};
use crate::html::escape;

/// A script that gives the page a file. It is all base64, so nothing in the file or its name can end the script.
pub fn program_script(path: &Path, bytes: &[u8], config: &Config) -> Result<String> {
    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let options = json!({
        "machine": config.machine.map(|machine| machine.name()),
        "dialect": config.dialect.map(|dialect| dialect.to_string()),
        "program": config.program,
        "start": config.start,
    });
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(portable::rewritten(&name, bytes)?.as_deref().unwrap_or(bytes))?;
    let about = STANDARD.encode(json!({"name": name, "options": options}).to_string());
    Ok(format!("zxrunProgram=[\"{about}\",\"{}\"];", STANDARD.encode(packer.finish()?)))
}

/// The same for the recording at `path`, from which `tape` was read.
pub fn recording_script(path: &Path, tape: &Program, config: &Config) -> Result<String> {
    program_script(&path.with_extension("tzx"), &portable::to_tzx(tape)?, config)
}

/// With no script, the page fetches the one that its address names, as a gallery's does.
pub fn html(title: &str, program_script: &str) -> Result<String> {
    let template = bundle::file("player.html")?;
    let parts = [
        ("title", escape(title)),
        ("program", program_script.to_owned()),
        ("engine", bundle::file("player-engine.js")?),
    ];
    let (mut page, mut rest) = (String::new(), template.as_str());
    // In one pass, since a title may itself look like a place to fill.
    for (name, text) in parts {
        let (before, after) = rest.split_once(&format!("{{{{{name}}}}}")).unwrap_or((rest, ""));
        page.extend([before, &text]);
        rest = after;
    }
    Ok(page + rest)
}

/// `bytes` are those of the file that `chosen` is from.
pub fn of(path: &Path, bytes: &[u8], chosen: &Chosen, config: &Config) -> Result<String> {
    let script = if zx_formats::is_recording(&path.to_string_lossy(), bytes) {
        recording_script(path, &chosen.item.program, config)
    } else {
        program_script(path, bytes, config)
    };
    html(&files::stem(path), &script?)
}
