//! The tuned count.
