//! Reading strategies. Each gets its name in the standard form, however it was typed.

use super::Entrant;
use super::named::{FAMILIES, Rule, classic_names};
use super::recipe::Recipe;
use crate::error::{Error, Result, quoted};
use crate::games::notation::{expected, number, numbers, unknown_name};

const MAX_DEPTH: usize = 8;
const MAX_PARTS: usize = 256;
const MAX_WEIGHT: u64 = 1_000_000_000;
const MAX_SCRIPT: usize = 1000;
const MIX_EXAMPLE: &str = "inner(1*fractor:4+3*die:8)";

pub(super) fn strategy(text: &str) -> Result<Entrant> {
    if text.matches('+').count() >= MAX_PARTS {
        return Err(Error::too_large(format_args!("a mix has at most {MAX_PARTS} parts in all")));
    }
    nested(&text.to_lowercase(), 0)
}

fn nested(text: &str, depth: usize) -> Result<Entrant> {
    let text = text.trim();
    let Some((kind, rest)) = text.split_once('(') else {
        let (name, rule) = single(text)?;
        return Ok(Entrant { name: name.into(), recipe: Recipe::Rule(rule) });
    };
    let (kind, malformed) = (kind.trim(), || expected(text, "a mix", MIX_EXAMPLE));
    if !["inner", "outer"].contains(&kind) {
        return Err(malformed());
    }
    if depth == MAX_DEPTH {
        return Err(Error::too_large(format_args!(
            "mixes nest at most {MAX_DEPTH} deep; list the parts in one mix"
        )));
    }
    let mut parts = Vec::new();
    for part in rest.strip_suffix(')').and_then(split_parts).ok_or_else(malformed)? {
        let (weight, part) = match part.split_once('*') {
            Some((weight, part)) if !weight.contains('(') => (number(weight, "a weight")?, part),
            _ => (1, part),
        };
        if !(1..=MAX_WEIGHT).contains(&weight) {
            return Err(Error::invalid(format_args!("a weight runs from 1 to 10^9, not {weight}")));
        }
        parts.push((weight, nested(part, depth + 1)?));
    }
    let names: Vec<_> = parts.iter().map(|(weight, part)| format!("{weight}*{part}")).collect();
    let recipe = if kind == "outer" { Recipe::Outer(parts.into()) } else { inner(parts)? };
    Ok(Entrant { name: format!("{kind}({})", names.join("+")).into(), recipe })
}

fn inner(parts: Vec<(u64, Entrant)>) -> Result<Recipe> {
    let rules = parts.into_iter().map(|(weight, part)| match part.recipe {
        Recipe::Rule(rule) => Ok((weight, rule)),
        _ => Err(Error::invalid(
            "an inner mix cannot hold an outer one: write an outer mix of inner mixes",
        )),
    });
    Ok(Recipe::Rule(Rule::Inner(rules.collect::<Result<_>>()?)))
}

/// Splits at each `+` outside brackets. `None` if the brackets do not pair up.
fn split_parts(text: &str) -> Option<Vec<&str>> {
    let (mut parts, mut start, mut open) = (Vec::new(), 0, 0usize);
    for (place, character) in text.char_indices() {
        match character {
            '(' => open += 1,
            ')' => open = open.checked_sub(1)?,
            '+' if open == 0 => {
                parts.push(&text[start..place]);
                start = place + 1;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    (open == 0).then_some(parts)
}

fn single(text: &str) -> Result<(String, Rule)> {
    if text.is_empty() {
        return Err(Error::invalid("a strategy is missing: write one like `fractor:4`"));
    }
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let place = number::<u64>(text, "a strategy's number")?;
        return match (1..).zip(classic_names()).find(|(number, _)| *number == place) {
            Some((_, name)) => single(&name),
            None => Err(Error::invalid(format_args!(
                "the strategies are numbered from 1 to 64, so there is no {place}"
            ))),
        };
    }
    let (name, argument) = match text.split_once(':') {
        Some((name, argument)) => (name.trim(), Some(argument)),
        None => (text, None),
    };
    let takes_none = || Error::invalid(format_args!("`{name}` takes no number: write it alone"));
    match (name, argument) {
        ("optimal", None) => return Ok((name.into(), Rule::Optimal)),
        ("optimal", Some(_)) => return Err(takes_none()),
        ("script", Some(bids)) => return script(bids),
        ("script", None) => return Err(expected(text, "a whole script", "script:20,5,5")),
        ("inner" | "outer", _) => return Err(expected(text, "a mix", MIX_EXAMPLE)),
        _ => {}
    }
    let Some(family) = FAMILIES.iter().find(|family| family.name == name) else {
        let names = FAMILIES.iter().map(|family| family.name);
        return Err(unknown_name("strategy", name, names.chain(["script", "optimal"])));
    };
    match (family.largest, argument) {
        (0, None) => Ok((name.into(), Rule::Member(family, 0))),
        (0, Some(_)) => Err(takes_none()),
        (_, None) => Err(Error::invalid(format_args!("`{name}` needs a number, as in `{name}:2`"))),
        (largest, Some(k)) => match number(k, &format!("the number after `{name}:`"))? {
            k if (1..=largest).contains(&k) => Ok((format!("{name}:{k}"), Rule::Member(family, k))),
            _ => {
                let limit = if largest == u64::MAX { "up".into() } else { format!("to {largest}") };
                Err(Error::invalid(format_args!(
                    "there is no strategy {}: its number runs from 1 {limit}",
                    quoted(text)
                )))
            }
        },
    }
}

fn script(text: &str) -> Result<(String, Rule)> {
    if text.matches(',').count() >= MAX_SCRIPT {
        return Err(Error::too_large(format_args!("a script has at most {MAX_SCRIPT} bids")));
    }
    let bids: Vec<u64> = numbers(text, "a bid")?;
    let shown: Vec<String> = bids.iter().map(u64::to_string).collect();
    Ok((format!("script:{}", shown.join(",")), Rule::Script(bids.into())))
}
