//! Sinclair BASIC as text: reading and checking listings.
