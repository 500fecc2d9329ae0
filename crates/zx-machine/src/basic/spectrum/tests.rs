//! The short cuts must leave the same bytes, and charge the same time, as the general paths.

use rand::prelude::*;
use zx_board::{Board, Memory};
use zx_model::{Family, Hardware};

use super::print::Channels;
use super::screen::Screen;
use crate::basic::control::Control;
use crate::basic::meter::Meter;
use crate::memory::{Layout, cell_address, codes, sv};
use crate::report::Flow;

#[derive(Clone)]
struct Rig {
    layout: &'static Layout,
    board: Board,
    meter: Meter,
    control: Control,
}

impl Rig {
    /// A computer whose screen, fonts and colours are noise.
    fn new(random: &mut StdRng) -> Rig {
        let machines = [(Family::Spectrum, Hardware::Spectrum48), (Family::Ts2068, Hardware::Ts2068)];
        let &(family, hardware) = machines.choose(random).unwrap();
        let board = Board::new(hardware.into());
        let meter = Meter::new(family, hardware.spec().frame());
        let mut rig = Rig { layout: Layout::of(family), board, meter, control: Control::default() };
        random.fill(&mut rig.board.memory.record_mut::<0x4000>(sv::SCREEN, 0)[..]);
        rig.board.memory.write(sv::FLAGS, &[0, 0]);
        rig.board.memory.set(sv::DF_SZ, 2);
        rig.board.memory.set_word(sv::CHARS, 0x7000);
        rig.board.memory.set_word(sv::UDG, 0x7800);
        rig.screen().create_channels(0x6840);
        rig.screen().cls().unwrap();
        random.fill(&mut rig.board.memory.record_mut::<6912>(sv::SCREEN, 0)[..]);
        rig.screen().open_stream(*[2, 2, 2, 1, 3].choose(random).unwrap()).unwrap();
        rig
    }

    fn screen(&mut self) -> Screen<'_> {
        Screen { layout: self.layout, memory: &mut self.board.memory, meter: &mut self.meter }
    }

    fn channels(&mut self) -> Channels<'_> {
        let Board { memory, paper, .. } = &mut self.board;
        let meter = &mut self.meter;
        let control = &mut self.control;
        Channels { layout: self.layout, memory, meter, paper, control, is_live: true }
    }

    fn compare(&mut self, quick: impl FnOnce(&mut Rig) -> Flow, general: impl FnOnce(&mut Rig) -> Flow) {
        let mut other = self.clone();
        assert_eq!((quick(self), self.meter.work), (general(&mut other), other.meter.work));
        assert!(self.board.memory.all() == other.board.memory.all());
    }
}

fn poke_print_state(memory: &mut Memory, random: &mut StdRng) {
    const TARGETS: [u16; 10] = [
        sv::FLAGS,
        sv::TV_FLAG,
        sv::DF_SZ,
        sv::DF_CC,
        sv::S_POSN,
        sv::CHARS,
        sv::UDG,
        sv::ATTR_T,
        sv::P_FLAG,
        sv::SCR_CT,
    ];
    let values = [random.random(), random.random_range(0..35), random.random_range(0x3F..0x5D), 0x5B, 0xFF];
    memory.set(TARGETS.choose(random).unwrap() + random.random_range(0..2), *values.choose(random).unwrap());
}

#[test]
fn runs_and_control_sequences_print_as_single_codes_do() {
    let random = &mut StdRng::seed_from_u64(1);
    for _ in 0..300 {
        let mut rig = Rig::new(random);
        for _ in 0..20 {
            if random.random_ratio(1, 4) {
                poke_print_state(&mut rig.board.memory, random);
            }
            let codes = match random.random_range(0..6) {
                0 => vec![
                    random.random_range(codes::AT..=codes::TAB),
                    random.random_range(0..24),
                    random.random_range(0..33),
                ],
                1 => vec![random.random_range(codes::INK..codes::AT), random.random_range(0..11)],
                2 => (0..4).map(|_| random.random()).collect(),
                _ => (0..random.random_range(0..70)).map(|_| random.random_range(b' '..0xA6)).collect(),
            };
            rig.compare(
                |rig| rig.channels().print_all(&codes),
                |rig| codes.iter().try_for_each(|&code| rig.channels().send(code)),
            );
            let code = *[codes::ENTER, b' ', 0x85].choose(random).unwrap();
            rig.compare(|rig| rig.channels().print(code), |rig| rig.channels().send(code));
        }
    }
}

#[test]
fn lines_are_drawn_as_pixel_by_pixel() {
    let random = &mut StdRng::seed_from_u64(2);
    let mut rig = Rig::new(random);
    for _ in 0..5000 {
        rig.board.memory.write(sv::ATTR_T, &random.random::<[u8; 3]>());
        rig.board.memory.write(sv::COORDS, &[random.random(), random.random_range(0..180)]);
        let mut distance = || (random.random::<u8>() >> random.random_range(0..6), random.random());
        let (across, up) = (distance(), distance());
        rig.compare(|rig| rig.screen().draw_line(across, up), |rig| rig.screen().draw_each_pixel(across, up));
    }
}

#[test]
fn any_number_of_rows_scrolls() {
    let random = &mut StdRng::seed_from_u64(3);
    for rows in 0..26 {
        let mut rig = Rig::new(random);
        let before = rig.board.memory.clone();
        rig.screen().scroll_rows(rows);
        for row in 0..23 {
            let source = row + u8::from(row + rows >= 23);
            let pixels = (0..8).map(|line| [row, source].map(|row| cell_address(row, 0) + 256 * line));
            for [to, from] in pixels.chain([[row, source].map(|row| sv::ATTRIBUTES + 32 * u16::from(row))]) {
                assert_eq!(rig.board.memory.bytes(to, 32), before.bytes(from, 32));
            }
        }
    }
}
