//! Piles.

mod layers;
