//! The parts of a computer, and how its memory is wired.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zx_model::{Computer, Paging, Spec};
use zx_z80::Cpu;

use crate::add_ons::printer::Printer;
use crate::add_ons::sound_chip::SoundChip;
use crate::beam::{Beam, BeamPlace, ScreenData};
use crate::deck::Deck;
use crate::hints::Hints;
use crate::keys::Keys;
use crate::loader_detector::LoaderDetector;
use crate::memory::{CHUNK, Memory, RAM};
use crate::pages::{Page, Pages};
use crate::paper::Paper;
use crate::probe::{Location, Probe};
use crate::raster::{COLUMNS, LINES, Raster};
use crate::sound::SoundLog;
use crate::television::Television;
use crate::video::Video;

// Bits of the 128's port 7FFD.
const TOP_BANK: u8 = 0x07;
const SHADOW_SCREEN: u8 = 0x08;
const SECOND_ROM: u8 = 0x10;
// Bits of the TS2068's port FF.
const VIDEO_MODE: u8 = 0x3F;
const NO_INTERRUPTS: u8 = 0x40;
const EXROM: u8 = 0x80;

/// A ROM that came in a snapshot, and that takes the place of any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnRom {
    /// As many as the computer's own ROMs have.
    pub bytes: Arc<[u8]>,
    /// It is in an Interface 2.
    pub is_cartridge: bool,
}

/// What was last written to the ports that hold their values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Latches {
    /// Port FE.
    pub ula: u8,
    /// The 128's port 7FFD.
    pub paging: u8,
    /// The TS2068's port F4: a bit for each chunk that a cartridge or the EXROM replaces.
    pub banks: u8,
    /// The TS2068's port FF.
    pub control: u8,
}

/// A computer with nothing in its ROM. It has no file, thread or window, so a clone is a snapshot.
#[derive(Clone)]
pub struct Board {
    computer: Computer,
    /// T-states since power-on.
    pub clock: u64,
    pub cpu: Cpu,
    pub memory: Box<Memory>,
    pub video: Video,
    pub keys: Keys,
    /// The sound chip. It stays silent on a computer that has none.
    pub sound_chip: SoundChip,
    pub sounds: SoundLog,
    pub deck: Deck,
    /// Whether the tape plays at its real speed, and so is seen and heard.
    pub hears_tape: bool,
    pub paper: Paper,
    /// The hardware that a program has tried to use, and that this 48K Spectrum lacks.
    pub hints: Hints,
    /// The ROM that its snapshot held.
    pub own_rom: Option<OwnRom>,
    pub probe: Probe,
    pub(crate) printer: Printer,
    pub(crate) latches: Latches,
    pub(crate) pages: Pages,
    pub(crate) beam: Beam,
    pub(crate) television: Television,
    pub(crate) loader_detector: LoaderDetector,
    /// The tape's level when it was last heard.
    pub(crate) ear: bool,
}

impl Board {
    pub fn new(computer: Computer) -> Board {
        let mut memory = Memory::new();
        let pages = Pages::new(&mut memory);
        let mut board = Board {
            computer,
            clock: 0,
            cpu: Cpu::default(),
            memory,
            video: Video::new(computer.hardware.spec()),
            keys: Keys::default(),
            sound_chip: SoundChip::new(computer),
            sounds: SoundLog::default(),
            deck: Deck::default(),
            hears_tape: false,
            paper: Paper::default(),
            hints: Hints::default(),
            own_rom: None,
            probe: Probe::default(),
            printer: Printer::default(),
            latches: Latches { ula: 7, ..Latches::default() },
            pages,
            beam: Beam::default(),
            television: Television::new(computer.hardware.spec().top_lines),
            loader_detector: LoaderDetector::default(),
            ear: false,
        };
        board.page();
        board
    }

    /// Takes the processor, memory and ports of another, and keeps its own clock and what is plugged in.
    pub fn replace_computer(&mut self, other: Board) {
        let deck = self.deck.clone();
        let paper = self.paper.clone();
        let sounds = self.sounds.clone();
        let mut probe = std::mem::take(&mut self.probe);
        probe.calls.clear();
        *self = Board { clock: self.clock, deck, paper, sounds, probe, hears_tape: self.hears_tape, ..other };
    }

    #[inline]
    pub fn computer(&self) -> Computer {
        self.computer
    }

    #[inline]
    pub fn spec(&self) -> &'static Spec {
        self.computer.hardware.spec()
    }

    /// Whether it has a sound chip, of its own or in an add-on.
    pub fn has_sound_chip(&self) -> bool {
        self.spec().sound_ports.is_some() || self.computer.sound_box.is_some()
    }

    /// The time in the frame by the ULA's picture, which the table of timings counts in.
    pub(crate) fn beam_time(&self) -> u64 {
        (self.clock % self.spec().frame()).saturating_sub(self.computer.has_late_timings.into())
    }

    /// Where the beam is, on a Spectrum or a TS2068. A ZX81's follows its processor, and is known only while that makes the picture.
    pub fn beam_place(&self) -> BeamPlace {
        let spec = self.spec();
        let Some(first) = spec.first_contention.filter(|_| !self.computer.hardware.is_zx81()) else {
            return self.television.place(self.clock);
        };
        let since = self.beam_time() as i64 - (first + 1) as i64;
        let length = spec.line as i64;
        BeamPlace {
            t_state: self.clock % spec.frame(),
            line: since.div_euclid(length),
            pixel: 2 * since.rem_euclid(length) as u64,
        }
    }

    pub fn latches(&self) -> Latches {
        self.latches
    }

    pub fn set_latches(&mut self, latches: Latches) {
        self.latches = latches;
        self.video.set_border(latches.ula & 7, self.clock);
        self.page();
    }

    pub(crate) fn page(&mut self) {
        use Page::{Dock, Missing, Ram, Rom};
        let Latches { paging, banks, control, .. } = self.latches;
        let mut pages = [Rom(0), Rom(1), Ram(10), Ram(11), Ram(4), Ram(5), Ram(0), Ram(1)];
        match self.spec().paging {
            Paging::Spectrum128 => {
                let rom = if paging & SECOND_ROM == 0 { 0 } else { 2 };
                let top = 2 * (paging & TOP_BANK);
                [pages[0], pages[1], pages[6], pages[7]] = [Rom(rom), Rom(rom + 1), Ram(top), Ram(top + 1)];
            }
            Paging::Timex => {
                for chunk in (0..8).filter(|chunk| banks >> chunk & 1 != 0) {
                    pages[usize::from(chunk)] = if control & EXROM == 0 { Dock(chunk) } else { Rom(2) };
                }
            }
            Paging::Fixed if self.computer.has_low_ram => pages[1] = Ram(2),
            // A ZX81's RAM repeats instead, which `decode` sees to.
            Paging::Fixed if self.computer.ram == 16 && !self.computer.hardware.is_zx81() => pages[4..].fill(Missing),
            Paging::Fixed => {}
        }
        self.pages.map(&mut self.memory, pages);
    }

    pub fn page_at(&self, address: u16) -> Page {
        self.pages.mapped(address)
    }

    /// A page's bytes, whether or not it is paged in.
    pub fn page_bytes(&self, page: Page) -> &[u8; CHUNK] {
        self.pages.read(&self.memory, page)
    }

    /// Fills a page, even of ROM.
    pub fn fill_page(&mut self, page: Page, bytes: &[u8; CHUNK]) {
        self.pages.write(&mut self.memory, page, bytes);
    }

    /// Writes into RAM, however that is paged. From 49152 up it is in a bank of the 128, which is 0 on any other computer.
    pub fn store(&mut self, address: u16, bank: u8, mut bytes: &[u8]) {
        let mut address = usize::from(address);
        while let Some(part) = bytes.split_off(..bytes.len().min(CHUNK - address % CHUNK)).filter(|it| !it.is_empty()) {
            let Some(page) = Page::of_ram(address, bank) else { return };
            let mut chunk = *self.page_bytes(page);
            chunk[address % CHUNK..][..part.len()].copy_from_slice(part);
            self.fill_page(page, &chunk);
            address += part.len();
        }
    }

    /// Changes bytes of the ROM that holds BASIC, which on the 128 is the second.
    pub fn patch_rom(&mut self, at: u16, bytes: &[u8]) {
        let mut rom = [0, 1].map(|half| *self.page_bytes(self.basic_rom(half)));
        rom.as_flattened_mut()[at.into()..][..bytes.len()].copy_from_slice(bytes);
        for (half, page) in (0..).zip(&rom) {
            self.fill_page(self.basic_rom(half), page);
        }
    }

    /// The lower or upper 8K of the ROM that holds BASIC.
    pub fn basic_rom(&self, half: u8) -> Page {
        match self.spec().paging {
            Paging::Spectrum128 => Page::Rom(2 + half),
            Paging::Fixed | Paging::Timex => Page::Rom(half),
        }
    }

    /// A bit for each chunk of a TS2068's cartridge that is RAM.
    pub fn dock_ram(&self) -> u8 {
        self.pages.dock_ram
    }

    /// Says which chunks of a TS2068's cartridge are RAM, with a bit for each.
    pub fn set_dock_ram(&mut self, chunks: u8) {
        self.pages.dock_ram = chunks;
        self.page();
    }

    /// Where an address leads. The ZX81 does not decode every line, so its ROM and RAM repeat.
    #[inline(always)]
    pub fn decode(&self, address: u16) -> u16 {
        if !self.computer.hardware.is_zx81() {
            return address;
        }
        let size = 1024 * u16::from(self.computer.ram);
        match address {
            RAM.. if address - RAM < size => address,
            _ if address & RAM != 0 => RAM | address & (size.min(RAM) - 1),
            _ => address & if self.computer.has_low_ram { 0x3FFF } else { 0x1FFF },
        }
    }

    /// Whether a ZX81's ULA takes an opcode here for a character. With more than 16K, only the top 16K is so.
    #[inline(always)]
    pub fn is_picture(&self, address: u16) -> bool {
        address >= if self.computer.ram > 16 { 0xC000 } else { 0x8000 }
    }

    pub(crate) fn timex_banks(&self) -> (u8, u8) {
        (self.latches.banks, self.latches.control & EXROM)
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.memory.byte(self.decode(address))
    }

    pub fn write(&mut self, address: u16, value: u8) {
        let address = self.decode(address);
        self.memory.set(address, value);
        self.memory.set(address ^ self.pages.twins[usize::from(address >> 13)], value);
    }

    /// The lower address of a byte whose bank is paged in twice. Any other address stays as it is.
    pub fn lower_twin(&self, address: u16) -> u16 {
        address.min(address ^ self.pages.twins[usize::from(address >> 13)])
    }

    /// Gives each copy of a bank that is paged in twice what firmware has written straight into the other.
    #[inline]
    pub fn join_twins(&mut self) {
        if self.memory.has_twins() {
            self.pages.join_twins(&mut self.memory);
        }
    }

    /// A bit for each 16K whose accesses wait for the ULA. On the 128 that is every odd bank.
    pub(crate) fn contended(&self) -> u8 {
        0b0010 | (self.latches.paging & 1) << 3
    }

    pub fn masks_interrupts(&self) -> bool {
        self.latches.control & NO_INTERRUPTS != 0
    }

    /// The TS2068's video mode. It is 0 on the other computers.
    pub fn video_mode(&self) -> u8 {
        self.latches.control & VIDEO_MODE
    }

    fn screen_bank(&self) -> u8 {
        if self.latches.paging & SHADOW_SCREEN == 0 { 5 } else { 7 }
    }

    /// The display file that is shown, and the TS2068's second.
    pub fn display_files(&self) -> [&[u8; CHUNK]; 2] {
        [0, 1].map(|half| self.page_bytes(Page::Ram(2 * self.screen_bank() + half)))
    }

    /// Where the picture comes from in the place of an address in the usual screen.
    pub fn shown_at(&self, address: u16) -> Location {
        match (self.screen_bank(), self.video_mode()) {
            (7, _) => Location::new(address + 0x8000, Some(7)),
            (_, 1) => (address + 0x2000).into(),
            _ => address.into(),
        }
    }

    pub(crate) fn is_on_screen(&self, address: u16) -> bool {
        let is_shown = |page| page == 2 * self.screen_bank() || (page == 11 && self.video_mode() != 0);
        matches!(self.page_at(address), Page::Ram(page) if is_shown(page)) && usize::from(address) % CHUNK < 6912
    }

    pub(crate) fn screen_data(&self) -> ScreenData<'_> {
        ScreenData { files: self.display_files(), mode: self.video_mode(), border: self.video.border() }
    }

    /// Call before a change to what is shown.
    pub(crate) fn catch_up_with_beam(&mut self) {
        if self.beam.drawing.is_some() {
            let mut beam = std::mem::take(&mut self.beam);
            beam.catch_up(self.spec(), self.beam_time(), &self.screen_data());
            self.beam = beam;
        }
    }

    pub(crate) fn turn_frame(&mut self, draws_next: bool) {
        let mut beam = std::mem::take(&mut self.beam);
        beam.end_frame(self.spec(), &self.screen_data());
        if draws_next {
            beam.begin_frame(self.clock / self.spec().frame());
        }
        self.beam = beam;
    }

    /// The last frame, if the processor ran through the whole of it and it was drawn.
    pub fn raster(&self) -> Option<&Raster> {
        self.beam.before(self.clock / self.spec().frame()).or(self.television.shown.as_deref())
    }

    /// What a Spectrum or a TS2068 would show if nothing changed for a frame.
    pub fn still_raster(&self) -> Box<Raster> {
        let mut raster = Raster::blank(0);
        let screen_data = self.screen_data();
        for line in 0..LINES {
            screen_data.draw(&mut raster, line, 0..COLUMNS);
        }
        raster
    }

    /// Drops the frames that have been drawn: they are out of date, or not worth their room.
    pub fn forget_pictures(&mut self) {
        self.beam = Beam::default();
        self.television.forget_pictures();
    }
}
