//! The refusal to use a project whose parts cannot be built.

use std::fmt;
use std::sync::Arc;

use zx_listing::{Diagnostic, Listing};
use zx_project::Project;

/// It reads as the first error, and has the project so that a front end can show the rest.
pub struct Faulty(pub Arc<Project>);

impl Faulty {
    pub fn check(project: Option<&Arc<Project>>) -> Result<(), Faulty> {
        project.filter(|project| project.fault().is_some()).map_or(Ok(()), |project| Err(Faulty(project.clone())))
    }
}

/// A diagnostic on one line, after its file, its row and its column.
pub fn in_one_line(listing: &Listing, diagnostic: &Diagnostic) -> String {
    let name = &listing.files()[diagnostic.row.file].name;
    format!("{name}:{}:{}: {}", diagnostic.row.number, diagnostic.column(), diagnostic.reason())
}

impl fmt::Display for Faulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.fault().map(|(listing, error)| in_one_line(listing, error)).unwrap_or_default())
    }
}

impl fmt::Debug for Faulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Faulty {}
