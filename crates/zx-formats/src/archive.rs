//! Files in a zip, in memory.

use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::limits::MAX_SIZE;
use crate::problem::Problem;

const MAX_MEMBERS: usize = 10_000;

/// A file in a zip.
#[derive(Clone, Debug)]
pub struct Member {
    /// For showing only: it may be any path at all.
    pub name: String,
    /// Its bytes, unless it is damaged, encrypted, or packed by a method other than deflate.
    pub content: Result<Vec<u8>, Problem>,
}

/// Each file, in the archive's order. It fails only if the archive's directory is damaged, or a limit is passed.
pub fn unzip(file: &[u8]) -> Result<Vec<Member>, Problem> {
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
        let name = printable(&archive.name_for_index(index).and_then(Result::ok).unwrap_or_default());
        if name.ends_with(['/', '\\']) || name.starts_with("__MACOSX/") {
            continue;
        }
        // The size that a member declares may be false, so count what comes out.
        let mut bytes = Vec::new();
        let outcome: ZipResult<usize> =
            archive.by_index(index).and_then(|member| Ok(member.take(room as u64 + 1).read_to_end(&mut bytes)?));
        room = room.checked_sub(bytes.len()).ok_or_else(|| Problem::too_large("the zip archive's content is"))?;
        let unreadable = |error| Problem::new(printable(&format!("it cannot be unzipped ({error})")));
        members.push(Member { name, content: outcome.map(|_| bytes).map_err(unreadable) });
    }
    Ok(members)
}

/// A zip of files, each after its path. The same files always give the same bytes.
pub fn zip(files: &[(&str, &[u8])]) -> ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(*path, SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated))?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}
