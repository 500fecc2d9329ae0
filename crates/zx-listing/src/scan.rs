//! The result of the parsers of text, which say nothing of why they fail.

pub(crate) type Scan<'a, T> = nom::IResult<&'a str, T, ()>;
