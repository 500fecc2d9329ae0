//! The programs that come with zxrun.

mod bingo;
mod games;
mod rocks;
