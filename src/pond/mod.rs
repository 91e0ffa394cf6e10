//! The pond. So far it is its waves, with no picture.
//!
//! Metres and seconds throughout. +y is up, the still water is y = 0, and a place on it is (x, z).

pub mod world;
