//! Opening a window, if this build can.

use std::path::Path;

use zx_model::Family;
use zx_session::files;

use super::frontend::{Frontend, Owner};

/// Readies the process. It must come first, since it may start zxrun again.
pub fn prepare_for_window() {
    #[cfg(feature = "window")]
    super::window::prepare();
}

#[cfg(feature = "window")]
pub fn window(title: &str, owner: Owner) -> Option<Box<dyn Frontend>> {
    Some(Box::new(super::window::Window::open(title, owner)?))
}

#[cfg(not(feature = "window"))]
pub fn window(_: &str, _: Owner) -> Option<Box<dyn Frontend>> {
    None
}

pub fn title(path: &Path, family: Family) -> String {
    format!("{} ({family})", files::name(path.file_name().map_or(path, Path::new)))
}
