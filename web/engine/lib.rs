//! zx-session and zx-ide, as a worker in a page calls them. Anything with structure goes in and out as JSON, in the
//! shapes that `src/engine/protocol.ts` declares.

mod actions;
mod computer;
mod conversions;
mod debugging;
mod folder;
mod host;
mod listing;
mod options;
mod printer;
mod view;
