//! `zxrun gallery`: every program in a folder, run and published as a static site.
//!
//! `finding` lists the files, `survey` takes each apart, and `examine` runs and describes one program. All that a
//! program's page says of the program itself is settled there, on all cores. Then `versions` groups the programs, and
//! `publish` writes the `pages`.

mod addresses;
mod assets;
mod build;
mod downloads;
mod entry;
mod examine;
mod faults;
mod finding;
mod guard;
mod likeness;
mod listing;
mod loaders;
mod opened;
mod pages;
mod parts;
mod play;
mod publish;
mod seal;
mod search;
mod section;
mod survey;
mod title;
mod trial;
mod verdict;
mod versions;

pub use build::run;
