//! Gamepads, which may be plugged in and out at any time.

// gilrs would need libudev on Linux, both to build and to start.
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "portable.rs")]
#[cfg_attr(not(any(target_os = "linux", windows, target_os = "macos")), path = "none.rs")]
mod devices;
mod event;
mod pads;

pub use self::devices::Devices;
pub use self::pads::Pads;
