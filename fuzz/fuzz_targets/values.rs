//! A value that is accepted reads back as it is printed, and its negative cancels it.
#![no_main]

use playcount::partisan::Value;
use playcount::{Budget, Context};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let context = &mut Context::with_budget(Budget::new().with_memory(1 << 20));
    let Ok(value) = context.parse_value(text) else { return };
    let printed = format!("{value:.10000}");
    if !printed.ends_with("...") {
        assert_eq!(printed.parse(), Ok(value.clone()));
    }
    if let Ok(sum) = context.add_values(&value, &-&value) {
        assert_eq!(sum, Value::from(0));
    }
    if let Ok(graph) = context.thermograph(&value) {
        assert_eq!((value.mean(), value.temperature()), (Ok(graph.mean), Ok(graph.temperature)));
    }
});
