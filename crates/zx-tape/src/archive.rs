//! Taking files out of a zip, in memory.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::{MAX_SIZE, Problem};

const MAX_MEMBERS: usize = 10_000;

/// Each file's name and content, in the archive's order. A name is for showing only: it may be any path at all.
pub fn unzip(file: &[u8]) -> Result<Vec<(String, Vec<u8>)>, Problem> {
    if file.len() > MAX_SIZE {
        return Err(Problem::too_large("the zip archive is"));
    }
    let mut archive = ZipArchive::new(Cursor::new(file))
        .map_err(|error| Problem::new(printable(&format!("the zip archive is damaged or cut short ({error})"))))?;
    if archive.len() > MAX_MEMBERS {
        return Err(Problem::new(format!("the zip archive passes the limit of {MAX_MEMBERS} members")));
    }
    let mut members = Vec::new();
    let mut room = MAX_SIZE;
    for index in 0..archive.len() {
        let unreadable = |error: &dyn std::error::Error| {
            Problem::new(printable(&format!("member {} of the zip archive cannot be read ({error})", index + 1)))
        };
        let member = archive.by_index(index).map_err(|error| unreadable(&error))?;
        let name = printable(&String::from_utf8_lossy(member.name_raw()));
        if member.is_dir() || name.starts_with("__MACOSX/") {
            continue;
        }
        // The size that a member declares may be false, so count what comes out.
        let mut content = Vec::new();
        member.take(room as u64 + 1).read_to_end(&mut content).map_err(|error| unreadable(&error))?;
        room = room.checked_sub(content.len()).ok_or_else(|| Problem::too_large("the zip archive's content is"))?;
        members.push((name, content));
    }
    Ok(members)
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}
