//! Plain memory that both this processor and rustzx's can run on.

#[derive(Clone)]
pub struct Ram {
    pub bytes: Box<[u8; 65536]>,
    /// Counted only by rustzx.
    pub t_states: u64,
    /// A sum over every write and output.
    pub effects: u64,
}

impl Default for Ram {
    fn default() -> Ram {
        Ram { bytes: Box::new([0; 65536]), t_states: 0, effects: 0 }
    }
}

impl zx_z80::Bus for Ram {
    fn read(&mut self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.bytes[usize::from(address)] = value;
        self.effects = self.effects.wrapping_add((u64::from(address) + 1) * (u64::from(value) + 257));
    }

    fn input(&mut self, port: u16) -> u8 {
        (port.wrapping_mul(0x9E37) >> 8) as u8
    }

    fn output(&mut self, port: u16, value: u8) {
        self.effects = self.effects.wrapping_add(u64::from(port) << 40 | u64::from(value) << 32);
    }
}

impl rustzx_z80::Z80Bus for Ram {
    fn read_internal(&mut self, address: u16) -> u8 {
        zx_z80::Bus::read(self, address)
    }

    fn write_internal(&mut self, address: u16, value: u8) {
        zx_z80::Bus::write(self, address, value);
    }

    fn wait_mreq(&mut self, _: u16, t_states: usize) {
        self.wait_internal(t_states);
    }

    fn wait_no_mreq(&mut self, _: u16, t_states: usize) {
        self.wait_internal(t_states);
    }

    fn wait_internal(&mut self, t_states: usize) {
        self.t_states += t_states as u64;
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.wait_internal(4);
        zx_z80::Bus::input(self, port)
    }

    fn write_io(&mut self, port: u16, value: u8) {
        self.wait_internal(4);
        zx_z80::Bus::output(self, port, value);
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn int_active(&self) -> bool {
        false
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn pc_callback(&mut self, _: u16) {}
}
