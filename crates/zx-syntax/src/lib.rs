//! Character sets, keywords and grammar of tokenised Sinclair BASIC.
