//! `playcount._native`: carries questions to the library and answers back. The Python files beside
//! it hold the signatures, the docstrings and the types of results.

/// A Python dict with these keys.
macro_rules! record {
    ($py:expr, { $($key:ident: $value:expr),* $(,)? }) => {{
        let record = pyo3::types::PyDict::new($py);
        $(record.set_item(stringify!($key), $value)?;)*
        record
    }};
}

mod arrangements;
mod built_in;
mod compiled;
mod error;
mod exit;
mod footsteps;
mod foreign;
mod game;
mod guess;
mod inquiry;
mod job;
mod layered;
mod logging;
mod memo;
mod packing;
mod partisan;
mod pool;
mod position;
mod retrograde;
mod rounding;
mod rules;
mod score;
mod sequences;
mod solutions;
mod spot_check;
mod state;
mod strategy;
mod subject;
mod tailless;
mod terms;

// `pool.rs` and the states of a `Game` rely on the GIL.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        arrangements::{Arranged, Rows, orientations, placements, polyominoes},
        built_in::rules_file,
        exit::{end_questions, forget_questions},
        footsteps::{Arena, Equilibrium, footsteps_games, footsteps_solve},
        guess::{
            Formulas, function_expression, function_term, guess_computed, guess_fractions,
            guess_source, guess_terms,
        },
        inquiry::{Branch, Inquiry, Items},
        job::Job,
        partisan::{Thermograph, Value},
        position::{Position, count_by_recursion, games, period},
        retrograde::Table,
        sequences::{
            compare, format_bfile, identify, identities, read_bfile, read_terms, sequences, table,
            to_decimal, to_text, verify,
        },
        solutions::TokenSolutions,
        strategy::{Entrant, classic},
        tailless::{
            tailless_mean_entries, tailless_mean_sum, tailless_n3, tailless_nu, tailless_total,
        },
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::logging::logger(module.py()).map(drop)
    }
}
