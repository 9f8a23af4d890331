//! Counting numbers.
