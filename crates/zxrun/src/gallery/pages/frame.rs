//! What all the pages have around their content.

use maud::{DOCTYPE, Markup, html};

use crate::gallery::addresses::{SCRIPT, STYLE};

/// A second guard, behind the escaping. `file:` is for the files beside a page that is opened from a disk.
const POLICY: &str = "default-src 'none'; script-src 'self' file:; style-src 'self' file: 'unsafe-inline'; \
    img-src 'self' file: data:; base-uri 'none'; form-action 'none'";
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'%3E\
    %3Cpath d='M0 0h2v2H0z' fill='%23fff'/%3E%3Cpath d='M0 0h1v2h1V1H0z'/%3E%3C/svg%3E";

/// `root` leads from the page to the index's folder.
pub fn page(root: &str, title: &str, description: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                meta name="description" content=(description);
                link rel="icon" href=(ICON);
                link rel="stylesheet" href={ (root) (STYLE) };
                script src={ (root) (SCRIPT) } {}
            }
            body { (body) }
        }
    };
    page.0.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}") + "\n"
}
