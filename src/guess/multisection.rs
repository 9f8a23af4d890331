//! A formula for each residue of n: for a(2n) and a(2n + 1), say.

use num_bigint::BigInt;

use super::answer::Finder;
use super::evidence::{Evidence, MARGIN};
use super::formula::{Formula, Shape};
use super::rule::Rule;
use super::{classic, closed_form, polynomial};
use crate::error::Result;

const LARGEST_MODULUS: usize = 6;

/// The terms whose indices have one residue, as a sequence of their own.
#[derive(Clone)]
struct Section {
    first: i64,
    terms: Vec<BigInt>,
    formula: Formula,
}

fn is_closed(formula: &Formula) -> bool {
    matches!(formula.shape, Shape::Polynomial { .. } | Shape::ClosedForm)
}

/// Each section gets a closed form if it has one, and otherwise its simplest classic formula.
pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    search(evidence, |section| {
        Ok(classic::find(section, &mut Vec::new())?.into_iter().min_by_key(|it| !is_closed(it)))
    })
}

/// For terms that have a formula already, to which only closed forms would add anything.
pub(super) fn find_closed_forms(evidence: &Evidence) -> Result<Option<Formula>> {
    search(evidence, |section| match polynomial::find(section)? {
        None => closed_form::find_plain(section),
        polynomial => Ok(polynomial),
    })
}

fn search(evidence: &Evidence, find: Finder) -> Result<Option<Formula>> {
    'moduli: for modulus in 2..=LARGEST_MODULUS.min(evidence.len() / (MARGIN + 1)) {
        let mut sections = Vec::new();
        for place in 0..modulus {
            let terms: Vec<_> = evidence.terms[place..].iter().step_by(modulus).cloned().collect();
            let first = evidence.index(place).div_euclid(modulus as i64);
            match find(&Evidence::new(first, &terms, &evidence.budget.quiet()))? {
                Some(formula) => sections.push(Section { first, terms, formula }),
                None => continue 'moduli,
            }
        }
        return Ok(written(sections, evidence));
    }
    Ok(None)
}

/// The `sections` start at the first term, at the second, and so on.
fn written(mut sections: Vec<Section>, evidence: &Evidence) -> Option<Formula> {
    let (modulus, mut lines, mut functions, mut skipped) = (sections.len(), vec![], vec![], 0);
    for residue in 0..modulus as i64 {
        let place = (residue - evidence.first).rem_euclid(modulus as i64) as usize;
        let Section { first, formula, .. } = &sections[place];
        let offset = if residue == 0 { String::new() } else { format!("+{residue}") };
        let name = format!("a({modulus}*n{offset})");
        if is_closed(formula) {
            lines.push(formula.text.replace("a(n)", &name));
            functions.push(format!("(n->{})", formula.expression));
        } else {
            lines.push(format!("for b(n) = {name}, {}", formula.text.replace("a(n", "b(n")));
        }
        let missed = (formula.fit.from - first) as usize;
        skipped = skipped.max((missed * modulus + place + 1).saturating_sub(modulus));
    }
    let choice = format!("[{}][n%{modulus}+1](n\\{modulus})", functions.join(", "));
    let expression = if functions.len() == modulus { choice } else { String::new() };
    let spare = sections.iter().map(|section| section.formula.fit.spare).min()?;
    let fit = evidence.fit(skipped, spare * modulus, 0)?;
    let rule = Rule::new(move |_, earlier, budget| {
        let Section { first, terms, formula } = &mut sections[earlier.len() % modulus];
        formula.rule.push(*first + terms.len() as i64, terms, budget)
    });
    Some(Formula { shape: Shape::Multisection, fit, text: lines.join("; "), expression, rule })
}
