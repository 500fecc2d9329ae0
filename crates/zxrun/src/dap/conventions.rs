//! What the editor says of itself in `initialize`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use url::Url;

use super::requests::Initialize;

#[derive(Clone, Copy)]
pub struct Conventions {
    /// The editor counts rows and columns from 0 or from 1.
    pub first_row: usize,
    pub first_column: usize,
    uses_uris: bool,
    pub takes_invalidated: bool,
}

impl Conventions {
    pub fn of(request: &Initialize) -> Conventions {
        Conventions {
            first_row: request.lines_start_at1.unwrap_or(true).into(),
            first_column: request.columns_start_at1.unwrap_or(true).into(),
            uses_uris: request.path_format.as_deref() == Some("uri"),
            takes_invalidated: request.supports_invalidated_event == Some(true),
        }
    }

    /// A launch configuration is the user's own, so it may hold a plain path even for an editor that uses URIs.
    pub fn read_path(self, text: &str) -> Result<PathBuf> {
        match Url::parse(text) {
            // A scheme of one letter is a drive.
            Ok(uri) if self.uses_uris && uri.scheme().len() > 1 => {
                let path = (uri.scheme() == "file").then(|| uri.to_file_path().ok()).flatten();
                path.with_context(|| format!("{text} is not the URI of a local file"))
            }
            _ => Ok(text.into()),
        }
    }

    /// `path` is absolute.
    pub fn write_path(self, path: &Path) -> String {
        let uri = self.uses_uris.then(|| Url::from_file_path(path).ok()).flatten();
        uri.map_or_else(|| path.to_string_lossy().into_owned(), String::from)
    }
}
