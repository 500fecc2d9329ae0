//! Where everything stands in the output folder.

use std::path::Path;

pub const INDEX: &str = "index.html";
pub const PLAYER: &str = "play.html";
pub const CATALOGUE: &str = "gallery.json";
pub const STYLE: &str = "gallery.css";
pub const SCRIPT: &str = "gallery.js";
pub const SEARCH: &str = "search.js";
pub const PAGES: &str = "programs";
pub const SCREENS: &str = "screens";
pub const PLAYABLE: &str = "playable";
pub const DOWNLOADS: &str = "downloads";
/// The way from a program's page back to the output folder.
pub const ROOT: &str = "../";

const MAX_SLUG: usize = 48;
/// With 48 bits, two of 100,000 programs share a name about once in 50,000 galleries, and must share a slug as well.
const ID_BYTES: usize = 6;
const CONTENT_BYTES: usize = 8;

/// A program's place in the archive. No other program can change it, whereas its `--program` number in a .zip can.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// From the gallery's folder.
    pub file: &'a Path,
    /// Its path in a .zip, and how many earlier members have that path.
    pub member: Option<(&'a str, usize)>,
    /// How many programs come before it on its tape.
    pub position: usize,
}

impl Place<'_> {
    /// The name of its page, and of its card in the index. It has only small letters, digits and hyphens.
    pub fn id(&self) -> String {
        let mut hash = hmac_sha256::Hash::new();
        for component in self.file {
            hash.update(component.as_encoded_bytes());
            hash.update("/");
        }
        let (member, repeats) = self.member.unwrap_or_default();
        hash.update(format!("\0{member}\0{repeats}\0{}", self.position));
        let named = if self.member.is_some() { Path::new(member) } else { self.file };
        let slug = slug(&stem(named));
        format!("{slug}-{}", hex(&hash.finalize()[..ID_BYTES]))
    }
}

/// A file's name without its extension. A project's main listing goes by its folder.
pub fn stem(path: &Path) -> String {
    let folder = path.parent().and_then(Path::file_name).filter(|_| path.ends_with(zx_project::MAIN_FILE));
    folder.or(path.file_stem()).unwrap_or_default().to_string_lossy().into_owned()
}

fn slug(name: &str) -> String {
    let words = name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = Vec::from_iter(words).join("-").to_ascii_lowercase();
    slug.truncate(MAX_SLUG);
    if slug.is_empty() { "program".to_owned() } else { slug.trim_end_matches('-').to_owned() }
}

fn hex(bytes: &[u8]) -> String {
    zx_listing::write_hex(bytes).to_ascii_lowercase()
}

pub fn page(id: &str) -> String {
    format!("{PAGES}/{id}.html")
}

/// A play address that also tells the player which page leads back.
pub fn play_from(play: &str, id: &str) -> String {
    play.replacen('#', &format!("?from={id}#"), 1)
}

pub fn content_name(bytes: &[u8]) -> String {
    hex(&hmac_sha256::Hash::hash(bytes)[..CONTENT_BYTES])
}

pub fn is_content_name(name: &[u8]) -> bool {
    name.len() == 2 * CONTENT_BYTES && name.iter().all(u8::is_ascii_hexdigit)
}
