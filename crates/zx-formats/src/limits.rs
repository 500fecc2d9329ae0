//! The limits on what is read.

/// The size of the largest file that is read. It also holds after unzipping, and after unrolling a TZX's loops.
pub const MAX_SIZE: usize = 32 << 20;
/// A recording that is held in memory may be larger: this is an hour and a half of a compact disc's sound.
pub const MAX_WAV_SIZE: usize = 1 << 30;
/// The limits on a recording that is read as a stream. The samples are counted as they are kept, at about 22 kHz.
pub const MAX_HOURS: u32 = 4;
pub const MAX_SAMPLES: usize = 700_000_000;
pub const MAX_CHANNELS: usize = 8;
/// Enough of a file to tell whether it is a recording.
pub const SIGNATURE_SIZE: usize = 12;
/// Real snapshots are under a tenth of this size.
pub const MAX_SNAPSHOT_SIZE: usize = 4 << 20;
/// The limits on an .rzx. Its frames would last for over two days.
pub const MAX_RZX_FRAMES: usize = 10_000_000;
pub const MAX_RZX_SNAPSHOTS: usize = 1000;
pub const MAX_RZX_BLOCKS: usize = 10_000;
pub const MAX_RZX_UNPACKED: usize = 256 << 20;
pub const MAX_BLOCKS: usize = 65536;
/// The most pulses that one file may hold: over two hours of the quickest loaders.
pub const MAX_PULSES: usize = 48 << 20;

pub fn too_many_pulses() -> String {
    format!("the sound passes the limit of {} million pulses", MAX_PULSES / 1_000_000)
}
