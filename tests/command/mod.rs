//! The command line, scripted runs and the library.

mod bad_input;
mod hangs;
mod library;
mod lost_work;
mod options;
mod ordinary_files;
mod pressing;
