//! The five-byte number of Sinclair BASIC, bit for bit.
