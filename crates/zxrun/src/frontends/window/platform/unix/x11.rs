//! The window's keys and buttons, on a connection of our own. minifb reports only the keys whose first symbol it has a
//! name for, which leaves out the digits of a French keyboard and the letters of a Russian one.
//! It also loses short clicks.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xkb::{ConnectionExt as _, GetMapRequest, ID, MapPart, PerClientFlag};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask,
    KeyPressEvent, Window,
};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::keysyms::{Composer, Symbols};
use crate::frontends::window::keyboard::{KeyEvent, KeyId};
use crate::frontends::window::pointer::PointerEvent;

/// Where a key event's state has the number of the layout.
const GROUP_SHIFT: u16 = 13;

pub struct Watcher {
    server: Arc<RustConnection>,
    window: Window,
    /// Where the window was before it filled a screen that has no window manager.
    earlier_place: Option<ConfigureWindowAux>,
    pub events: Receiver<KeyEvent>,
    pub clicks: Receiver<PointerEvent>,
    /// It ends when the window or the server has gone.
    pub thread: JoinHandle<Result<()>>,
}

impl Watcher {
    pub fn start(window: Window) -> Result<Watcher> {
        let (server, _) = x11rb::connect(None)?;
        let wanted =
            EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE | EventMask::STRUCTURE_NOTIFY;
        ensure!(server.xkb_use_extension(1, 0)?.reply()?.supported, "the X server has no XKB");
        // Otherwise each repeat of a held key comes with a release.
        let flag = PerClientFlag::DETECTABLE_AUTO_REPEAT;
        let none = Default::default();
        server.xkb_per_client_flags(ID::USE_CORE_KBD.into(), flag, flag, none, none, none)?.reply()?;
        server.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(wanted))?.check()?;
        // Only one client can have the core protocol's clicks, and minifb has taken them.
        server.xinput_xi_query_version(2, 0)?.reply()?;
        let mask = vec![XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE];
        let of_all_mice = xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask };
        server.xinput_xi_select_events(window, &[of_all_mice])?.check()?;
        let (keys, events) = mpsc::channel();
        let (buttons, clicks) = mpsc::channel();
        let server = Arc::new(server);
        let shared = Arc::clone(&server);
        let thread = std::thread::spawn(move || watch(&shared, &keys, &buttons));
        Ok(Watcher { server, window, earlier_place: None, events, clicks, thread })
    }

    pub fn fill_screen(&mut self, is_full: bool) -> Result<()> {
        let server = &self.server;
        let window = self.window;
        let atom = |name: &str| anyhow::Ok(server.intern_atom(false, name.as_bytes())?.reply()?.atom);
        let own = server.get_geometry(window)?.reply()?;
        let manager = server.get_property(false, own.root, atom("_NET_SUPPORTING_WM_CHECK")?, AtomEnum::ANY, 0, 1)?;
        if manager.reply()?.value_len > 0 {
            let change = [is_full.into(), atom("_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
            let message = ClientMessageEvent::new(32, window, atom("_NET_WM_STATE")?, change);
            let managers = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            return Ok(server.send_event(false, own.root, managers, message)?.check()?);
        }
        let [own, screen] = [own, server.get_geometry(own.root)?.reply()?].map(|it| {
            let size = ConfigureWindowAux::new().width(u32::from(it.width)).height(u32::from(it.height));
            size.x(i32::from(it.x)).y(i32::from(it.y))
        });
        let earlier = std::mem::replace(&mut self.earlier_place, is_full.then_some(own));
        Ok(server.configure_window(window, &if is_full { screen } else { earlier.unwrap_or(own) })?.check()?)
    }
}

/// Returns when the window or the server has gone.
fn watch(server: &RustConnection, events: &Sender<KeyEvent>, clicks: &Sender<PointerEvent>) -> Result<()> {
    let mut composer = Composer::default();
    loop {
        match server.wait_for_event()? {
            Event::KeyPress(press) => {
                let stroke = symbols(server, &press)?.stroke(KeyId::Code(press.detail), &mut composer);
                events.send(KeyEvent::Down(stroke))?;
            }
            Event::KeyRelease(release) => events.send(KeyEvent::Up(KeyId::Code(release.detail)))?,
            Event::FocusOut(_) => events.send(KeyEvent::Unfocused)?,
            Event::XinputButtonPress(press) => {
                // They are in 65536ths of a pixel.
                let [x, y] = [press.event_x, press.event_y].map(|fixed| fixed as f32 / 65536.0);
                clicks.send(match press.detail {
                    1 => PointerEvent::Down(x, y),
                    3 => PointerEvent::Context,
                    4 => PointerEvent::Scroll(-1),
                    5 => PointerEvent::Scroll(1),
                    _ => continue,
                })?;
            }
            Event::XinputButtonRelease(release) if release.detail == 1 => clicks.send(PointerEvent::Up)?,
            Event::DestroyNotify(_) => return Ok(()),
            _ => {}
        }
    }
}

/// The server is asked at each press, so that any change of layout or keyboard is followed.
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
    let state = u16::from(press.state);
    let width = usize::from(key.width).max(1);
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
