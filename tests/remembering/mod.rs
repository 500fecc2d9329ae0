//! Saved states, replays, and what is remembered of a program between runs.

mod damage;
mod exactness;
mod live;
mod memory;
mod released;
mod replays;
