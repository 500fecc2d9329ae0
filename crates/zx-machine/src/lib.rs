//! A ZX81, Spectrum or TS2068 that runs BASIC with no ROM.
