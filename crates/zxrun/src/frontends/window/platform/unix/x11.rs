//! The window's keys, on a connection of our own. minifb reports only those whose first symbol it has a name for,
//! which leaves out the digits of a French keyboard and the letters of a Russian one.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{ConnectionExt as _, GetMapRequest, ID, MapPart, PerClientFlag};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask, KeyPressEvent, Window};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::keysyms::{Composer, Symbols};
use crate::frontends::window::keyboard::{KeyEvent, KeyId};

/// Where a key event's state has the number of the layout.
const GROUP_SHIFT: u16 = 13;

pub struct Watcher {
    events: Receiver<KeyEvent>,
    thread: JoinHandle<Result<()>>,
}

impl Watcher {
    pub fn start(window: Window) -> Result<Watcher> {
        let (server, _) = x11rb::connect(None)?;
        let wanted =
            EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE | EventMask::STRUCTURE_NOTIFY;
        ensure!(server.xkb_use_extension(1, 0)?.reply()?.supported, "the X server has no XKB");
        // Otherwise each repeat of a held key comes with a release.
        let (flag, none) = (PerClientFlag::DETECTABLE_AUTO_REPEAT, Default::default());
        server.xkb_per_client_flags(ID::USE_CORE_KBD.into(), flag, flag, none, none, none)?.reply()?;
        server.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(wanted))?.check()?;
        let (sender, events) = mpsc::channel();
        Ok(Watcher { events, thread: std::thread::spawn(move || watch(&server, &sender)) })
    }

    pub fn events(&self) -> Vec<KeyEvent> {
        self.events.try_iter().collect()
    }

    pub fn has_ended(&self) -> bool {
        self.thread.is_finished()
    }
}

/// Returns when the window or the server has gone.
fn watch(server: &RustConnection, events: &Sender<KeyEvent>) -> Result<()> {
    let mut composer = Composer::default();
    loop {
        events.send(match server.wait_for_event()? {
            Event::KeyPress(press) => {
                KeyEvent::Down(symbols(server, &press)?.stroke(KeyId::Code(press.detail), &mut composer))
            }
            Event::KeyRelease(release) => KeyEvent::Up(KeyId::Code(release.detail)),
            Event::FocusOut(_) => KeyEvent::Unfocused,
            Event::DestroyNotify(_) => return Ok(()),
            _ => continue,
        })?;
    }
}

/// Asked afresh for each press, so that it follows any change of layout or keyboard.
fn symbols(server: &RustConnection, press: &KeyPressEvent) -> Result<Symbols> {
    let request = GetMapRequest {
        device_spec: ID::USE_CORE_KBD.into(),
        full: MapPart::KEY_TYPES,
        partial: MapPart::KEY_SYMS,
        first_key_sym: press.detail,
        n_key_syms: 1,
        ..GetMapRequest::default()
    };
    let map = server.send_trait_request_with_reply(request)?.reply()?.map;
    let key = map.syms_rtrn.and_then(|keys| keys.into_iter().next()).context("a key has no symbols")?;
    let (state, width) = (u16::from(press.state), usize::from(key.width).max(1));
    let mut all: Vec<Keysym> = key.syms.into_iter().map(Keysym::new).collect();
    let group = usize::from(state >> GROUP_SHIFT & 3) % (all.len() / width).max(1);
    all.rotate_left(group * width);
    // The key's type says which modifiers matter to it, and which of its symbols each set of them gives.
    let level = map.types_rtrn.unwrap_or_default().get(usize::from(key.kt_index[group])).and_then(|kind| {
        let modifiers = state & u16::from(kind.mods_mask);
        kind.map.iter().find(|entry| entry.active && u16::from(entry.mods_mask) == modifiers).map(|entry| entry.level)
    });
    Ok(Symbols { all, width, level: level.unwrap_or(0).into() })
}
