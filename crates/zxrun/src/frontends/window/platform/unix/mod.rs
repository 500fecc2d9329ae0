//! X11 and Wayland.

mod keysyms;
mod x11;

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Result, bail};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{Event, WlRegistry};
use wayland_client::{Connection, Dispatch, QueueHandle};

use crate::console;
use crate::frontends::window::callbacks::Callbacks;
use crate::frontends::window::keyboard::KeyEvent;
use crate::frontends::window::pointer::{Buttons, PointerEvent};

const NO_INPUT_METHOD: &str = "@im=none";

/// Steers minifb, which takes its choices from the environment alone. Only a new process can safely be given another,
/// so this may start zxrun again in place: call it before anything is read or written.
pub fn prepare() {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    // minifb crashes if the input method does not answer. None has anything to type that the machines could show.
    let has_input_method = env::var_os("XMODIFIERS").is_some_and(|value| !value.is_empty() && value != NO_INPUT_METHOD);
    // XWayland has what minifb's Wayland lacks: a title bar and a clipboard everywhere, and the keys of every layout.
    let leaves_wayland = is_set("WAYLAND_DISPLAY") && is_set("DISPLAY") && x11rb::connect(None).is_ok();
    if is_set("DISPLAY")
        && (has_input_method || leaves_wayland)
        && let Ok(program) = env::current_exe()
    {
        let mut again = Command::new(program);
        let mut arguments = env::args_os();
        again.arg0(arguments.next().unwrap_or_default()).args(arguments).env("XMODIFIERS", NO_INPUT_METHOD);
        if leaves_wayland {
            again.env_remove("WAYLAND_DISPLAY");
        }
        // If it fails, this process is as it was.
        let _ = again.exec();
    }
}

struct Registry;

impl Dispatch<WlRegistry, GlobalListContents> for Registry {
    fn event(_: &mut Self, _: &WlRegistry, _: Event, _: &GlobalListContents, _: &Connection, _: &QueueHandle<Self>) {}
}

/// Whether the window will be on a Wayland compositor that leaves title bars to its clients.
pub fn lacks_title_bars() -> bool {
    let connection = env::var_os("WAYLAND_DISPLAY").and_then(|_| Connection::connect_to_env().ok());
    let Some((globals, _)) = connection.and_then(|connection| registry_queue_init::<Registry>(&connection).ok()) else {
        return false;
    };
    let offers = |name: &str| globals.contents().with_list(|list| list.iter().any(|global| global.interface == name));
    if !offers("wl_seat") {
        console::note("the Wayland compositor has no keyboard or pointer, so a window needs XWayland");
    }
    !offers("zxdg_decoration_manager_v1")
}

pub enum Input {
    X11(x11::Watcher),
    Wayland(Callbacks, Buttons),
}

impl Input {
    pub fn attach(window: &mut minifb::Window) -> Result<Input> {
        Ok(match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Xlib(handle)) => Input::X11(x11::Watcher::start(handle.window as u32)?),
            _ => Input::Wayland(Callbacks::attach(window), Buttons::default()),
        })
    }

    pub fn events(&mut self, window: &mut minifb::Window) -> Vec<KeyEvent> {
        match self {
            Input::X11(watcher) => watcher.events.try_iter().collect(),
            Input::Wayland(callbacks, _) => callbacks.events(window.is_active()),
        }
    }

    pub fn pointer_events(&mut self, window: &minifb::Window) -> Vec<PointerEvent> {
        match self {
            Input::X11(watcher) => watcher.clicks.try_iter().collect(),
            Input::Wayland(_, buttons) => buttons.events(window),
        }
    }

    pub fn fill_screen(&mut self, is_full: bool) -> Result<()> {
        match self {
            Input::X11(watcher) => watcher.fill_screen(is_full),
            Input::Wayland(..) => bail!("with no XWayland, only the desktop's own key can fill the screen"),
        }
    }

    /// Whether the window or its server has gone. Xlib would end the process at its next call.
    pub fn is_lost(&self) -> bool {
        matches!(self, Input::X11(watcher) if watcher.thread.is_finished())
    }
}
