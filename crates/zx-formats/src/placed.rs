//! Bytes that a project puts in memory before its first statement.

#[derive(Clone, Debug)]
pub struct Placed {
    pub role: Role,
    /// The file that it came from.
    pub name: String,
    /// A ZX81's screen has none of its own, since it follows the program.
    pub address: u16,
    /// The bank of a 128 that holds whatever is from 49152 up.
    pub bank: u8,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Code,
    Screen,
    /// The machine prints with it.
    Font,
    /// They are the user-defined graphics.
    Graphics,
}

impl Placed {
    /// The address after its last byte.
    pub fn end(&self) -> usize {
        usize::from(self.address) + self.bytes.len()
    }

    /// A phrase that names it, such as `the font "tall.png"`.
    pub fn describe(&self) -> String {
        let kind = match self.role {
            Role::Code => "code",
            Role::Screen => "screen",
            Role::Font => "font",
            Role::Graphics => "graphics",
        };
        format!("the {kind} \"{}\"", self.name)
    }
}
