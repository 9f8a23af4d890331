//! Private arithmetic.
