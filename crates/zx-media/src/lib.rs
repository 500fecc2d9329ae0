//! Pictures and sound from a zxrun machine.
