//! How Sinclair BASIC lays out its memory. Native BASIC and the ROMs keep it alike, so this serves both.

pub mod codes;
pub mod codes_zx81;
pub mod display;
pub mod edit;
pub mod layout;
pub mod map;
pub mod screen_trail;
pub mod sysvars;
pub mod values;
