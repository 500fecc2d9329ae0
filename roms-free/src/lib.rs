//! What stands in for the Sinclair ROMs in zxrun.

mod art;
mod families;
mod lookup;
mod services;

pub use lookup::{interrupt_vectors, returns};
pub use services::Service;
use zx_model::Family;

static SPECTRUM: [u8; 768] = art::compile(include_str!("../fonts/spectrum.txt"));
static ZX81: [u8; 512] = art::compile(include_str!("../fonts/zx81.txt"));
static SPECTRUM_TYPEWRITER: [u8; 768] = art::compile(include_str!("../fonts/spectrum-typewriter.txt"));
static ZX81_TYPEWRITER: [u8; 512] = art::compile(include_str!("../fonts/zx81-typewriter.txt"));

/// The character set as the machine keeps it: eight bytes a glyph, top row first, bit 7 on the left.
///
/// It covers codes 32 to 127 on the Spectrum and TS2068 (768 bytes), and 0 to 63 on the ZX81 (512 bytes).
pub fn font(family: Family) -> &'static [u8] {
    match family {
        Family::Zx81 => &ZX81,
        Family::Spectrum | Family::Ts2068 => &SPECTRUM,
    }
}

/// The character set of `--font typewriter`, laid out as [`font`] is.
pub fn typewriter_font(family: Family) -> &'static [u8] {
    match family {
        Family::Zx81 => &ZX81_TYPEWRITER,
        Family::Spectrum | Family::Ts2068 => &SPECTRUM_TYPEWRITER,
    }
}
