//! `zxrun gallery`.

mod pages;
mod publishing;
mod recordings;
mod runs;
mod site;
mod versions;
