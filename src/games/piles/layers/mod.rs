//! Counting by layers.
