//! Variables and arrays.

pub mod area;
pub mod arrays;
pub mod assign;
