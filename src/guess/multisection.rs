//! A formula for each residue of n: for a(2n) and a(2n + 1), say.

use num_bigint::BigInt;

use super::answer::Guess;
use super::evidence::{Evidence, MARGIN};
use super::formula::{Formula, Rule, Shape};
use crate::budget::Budget;
use crate::error::Result;

const LARGEST_MODULUS: usize = 6;

pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    search(evidence, Guess::of_classic_shapes)
}

/// For terms that have a formula already, to which only closed forms would add anything.
pub(super) fn find_closed_forms(evidence: &Evidence) -> Result<Option<Formula>> {
    search(evidence, Guess::of_plain_closed_form)
}

fn search(evidence: &Evidence, guess: fn(&Evidence) -> Result<Guess>) -> Result<Option<Formula>> {
    'moduli: for modulus in 2..=LARGEST_MODULUS.min(evidence.len() / (MARGIN + 1)) {
        let mut sections = Vec::new();
        for place in 0..modulus {
            let terms: Vec<BigInt> =
                evidence.terms[place..].iter().step_by(modulus).cloned().collect();
            let first = evidence.index(place).div_euclid(modulus as i64);
            match guess(&Evidence::new(first, &terms, &evidence.budget.quiet()))? {
                found if found.is_found() => sections.push(found),
                _ => continue 'moduli,
            }
        }
        return Ok(written(sections, evidence));
    }
    Ok(None)
}

fn written(sections: Vec<Guess>, evidence: &Evidence) -> Option<Formula> {
    let modulus = sections.len() as i64;
    let (mut lines, mut expressions, mut skipped, mut spare) =
        (Vec::new(), Vec::new(), 0, usize::MAX);
    for residue in 0..modulus {
        let place = (residue - evidence.first).rem_euclid(modulus) as usize;
        let section = &sections[place];
        let name = if residue == 0 {
            format!("a({modulus}*n)")
        } else {
            format!("a({modulus}*n+{residue})")
        };
        let polynomial = section.polynomial().map(|it| (it.expression(), it.fit()));
        let closed = polynomial.or(section.closed_form().map(|it| (it.expression(), it.fit())));
        let (text, fit) = match &closed {
            Some((expression, fit)) => {
                (format!("{name} = {expression} for n >= {}", fit.first_index()), *fit)
            }
            None => {
                let (text, fit) = section.conjectures().into_iter().next()?;
                (format!("for b(n) = {name}, {}", text.replace("a(n", "b(n")), fit)
            }
        };
        let missed = (fit.first_index() - section.first_index()) as usize;
        skipped = skipped.max((missed * sections.len() + place + 1).saturating_sub(sections.len()));
        spare = spare.min(fit.spare());
        lines.push(text);
        expressions.push(closed.map(|(expression, _)| format!("(n->{expression})")));
    }
    let expressions: Option<Vec<_>> = expressions.into_iter().collect();
    let expression =
        expressions.map(|all| format!("[{}][n%{modulus}+1](n\\{modulus})", all.join(", ")));
    let fit = evidence.fit(skipped, spare * sections.len(), 0)?;
    Some(Formula {
        shape: Shape::Multisection,
        text: lines.join("; "),
        expression,
        fit,
        rule: Rule::Sections(sections),
    })
}

pub(super) fn extend(
    sections: &[Guess],
    terms: &mut Vec<BigInt>,
    count: usize,
    budget: &Budget,
) -> Result<()> {
    let (modulus, known) = (sections.len(), terms.len());
    let share = budget.apart(budget.room() / modulus as u64);
    let predict = |(place, section): (usize, &Guess)| {
        let own = (known..known + count).filter(|it| it % modulus == place).count();
        section.predict(own, &share).map(Vec::into_iter)
    };
    let mut further: Vec<_> = sections.iter().enumerate().map(predict).collect::<Result<_>>()?;
    terms.extend((known..known + count).filter_map(|place| further[place % modulus].next()));
    Ok(())
}
