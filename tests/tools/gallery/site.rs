//! An archive in the folder `in`, and its gallery in `out`.

use std::fs;

use serde_json::Value;

use crate::support::Folder;

pub const GALLERY: [&str; 4] = ["gallery", "in", "-o", "out"];

pub fn archive(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("in/deep")).unwrap();
    for (name, text) in files {
        folder.write(&format!("in/{name}"), text);
    }
    folder
}

/// Builds the gallery, and returns its entries.
pub fn programs(folder: &Folder) -> Vec<Value> {
    let output = folder.zxrun(&GALLERY);
    assert_eq!(output.status, 0, "{}", output.stderr);
    let json: Value = serde_json::from_str(&folder.text("out/gallery.json")).unwrap();
    json["programs"].as_array().unwrap().clone()
}

pub fn column<'a>(programs: &'a [Value], field: &str) -> Vec<&'a str> {
    programs.iter().map(|program| program[field].as_str().unwrap()).collect()
}

pub fn page(folder: &Folder, program: &Value) -> String {
    folder.text(&format!("out/{}", program["page"].as_str().unwrap()))
}

/// What a reader sees of some markup, with its entities left as they are.
pub fn words(markup: &str) -> String {
    markup.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect()
}

/// The value of an attribute, wherever a page has it.
pub fn values<'a>(page: &'a str, attribute: &str) -> Vec<&'a str> {
    page.split(&format!(" {attribute}=\"")).skip(1).map(|rest| rest.split_once('"').unwrap().0).collect()
}

/// The path and the bytes of every file in a folder and its subfolders.
pub fn files_in(folder: &Folder, name: &str) -> Vec<(String, Vec<u8>)> {
    let root = folder.path(name);
    let found = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().map(|found| found.unwrap().into_path());
    let file =
        |path: std::path::PathBuf| (path.strip_prefix(&root).unwrap().display().to_string(), fs::read(path).unwrap());
    found.filter(|path| path.is_file()).map(file).collect()
}

/// A Spectrum's tape of one block of code.
pub fn code_tape(name: &str, address: u16, bytes: &[u8]) -> Vec<u8> {
    let program = zx_formats::Program::of_code(name.as_bytes(), address, bytes);
    zx_formats::write(&program, zx_formats::Format::Tap).unwrap().bytes
}

pub fn tape(folder: &Folder, listing: &str) -> Vec<u8> {
    let name = format!("{:08x}", crc32fast::hash(listing.as_bytes()));
    folder.write(&format!("{name}.bas"), listing);
    folder.converted(&format!("{name}.bas"), &format!("{name}.tap"))
}
